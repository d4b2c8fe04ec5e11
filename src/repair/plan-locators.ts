// Chooses, for each broken place in the source, a locator that is right for everything that uses it.
import { keyText } from '../match/align.js';
import { marksIn } from '../match/chain/marks.js';
import { whyEditIsNoRespelling } from '../match/hooks/lost-word.js';
import { readsAsState } from '../match/tokens.js';
import { type Chain, optionsOf, printChain } from '../model/chain.js';
import type { RanStep } from '../model/trial.js';
import type { Edit } from '../model/patch.js';
import type { Heal } from '../model/records.js';
import type { Suite } from '../source/suite/suite.js';
import type { TestResult } from '../runner/test-results.js';
import { clash, distinctEdits } from '../source/edits.js';
import {
  difference,
  foldFilters,
  rewriteLocator,
  type RewriteScope,
  samePlace,
  sameShape,
} from '../source/rewrite-locator.js';
import { definitionsIn } from '../source/suite/test-facts.js';
import { allObserved, hasPassed, healsOf, passedStepsOf } from '../triage/run-facts.js';
import { followerOf, leansOn } from './absence-checks.js';

export interface HealPlan {
  readonly heal: Heal;
  readonly run: TestResult;
  readonly better: Chain;
  readonly edits: readonly Edit[];
  /** Why a person should look at it, although the heal was automatic. */
  readonly doubt?: string | undefined;
}

/** A heal that no edit can stand for has no plan. */
export function planLocators(
  suite: Suite,
  heals: readonly Pick<HealPlan, 'run' | 'heal'>[],
  all: readonly TestResult[],
  mayEdit: (file: string) => boolean,
): HealPlan[] {
  const everyAbsence = all.flatMap(absencesIn);
  const byPlace = new Map<string, HealPlan[][]>();
  for (const { run, heal } of heals) {
    const plans = plansFor(suite, run, heal, everyAbsence).filter(
      ({ edits }) => edits.length > 0 && edits.every(({ file }) => mayEdit(file)),
    );
    const place = JSON.stringify(heal.createdAt);
    if (plans.length > 0) byPlace.set(place, [...(byPlace.get(place) ?? []), plans]);
  }
  // The heals of tests that passed choose first. Those of others follow where they agree.
  const ofPassing = (choices: readonly HealPlan[][]): HealPlan[][] => choices.filter(([plan]) => hasPassed(plan?.run));
  const places = [...byPlace.values()].sort((a, b) => Math.sign(ofPassing(b).length) - Math.sign(ofPassing(a).length));
  const chosen: HealPlan[] = [];
  for (const choices of places) {
    const passing = ofPassing(choices);
    const agreed = agree([...passing, ...choices.filter((plans) => !passing.includes(plans))], chosen);
    chosen.push(...(agreed.length > 0 ? agreed : agree(passing, chosen)));
  }
  return chosen;
}

/** One plan for each heal, such that none contradicts another. Without that, none. */
function agree([own = [], ...others]: readonly (readonly HealPlan[])[], settled: readonly HealPlan[]): HealPlan[] {
  for (const plan of own) {
    const picked: HealPlan[] = [];
    let edits = distinctEdits(settled.flatMap((each) => each.edits));
    for (const plans of [[plan], ...others]) {
      const next = plans.find((each) => !each.edits.some((edit) => edits.some((other) => clash(edit, other))));
      if (!next) break;
      picked.push(next);
      edits = distinctEdits([...edits, ...next.edits]);
    }
    if (picked.length > others.length) return picked;
  }
  return [];
}

function plansFor(suite: Suite, run: TestResult, heal: Heal, everyAbsence: readonly RanStep[]): HealPlan[] {
  const scope: RewriteScope = {
    project: suite.project,
    definitionsOf: (site, text) => definitionsIn(suite, run, site, text),
  };
  const observed = allObserved(run);
  const absences = absencesIn(run);
  const servesAbsence = everyAbsence.some(({ locator }) =>
    locator.some((own) => heal.locator.some((other) => samePlace(own, other))),
  );
  // The locator that a heal shows may be a last resort, which a repair must not write.
  const options = observed.map(({ locators }) => locators[keyText(heal.key)]).find(Boolean) ?? [heal.better];
  const plans = options.flatMap((option) => {
    const better = foldFilters(heal.locator, option);
    const rewrite = rewriteLocator(scope, heal.locator, better);
    const followers = absences.filter((step) => leansOn(step, heal, better));
    const followed = followers.map((step) => {
      const target = followerOf(step.locator, heal.locator, better);
      const own = target && rewriteLocator(scope, step.locator, target);
      return own && !own.bypasses ? own.edits : undefined;
    });
    if (!rewrite || !followed.every((edits) => edits !== undefined)) return [];
    const edits = distinctEdits([...rewrite.edits, ...followed.flat()]);
    if (edits.some((edit) => edits.some((other) => clash(edit, other)))) return [];
    const doubt = doubtAbout(heal, option);
    // A check that something is gone should stay as broad as it was written.
    const narrows = (servesAbsence || followers.length > 0) && !sameShape(heal.locator, better);
    const movesScope = !rewrite.bypasses && changesWorkingScope(run, heal, better);
    const drawbacks = [movesScope, doubt, dropsClass(heal, better), rewrite.bypasses, narrows];
    return {
      cost: drawbacks.reduce((sum, has) => 2 * sum + Number(!!has), 0),
      plan: { heal, run, better, edits, doubt },
    };
  });
  return plans.sort((a, b) => a.cost - b.cost).map(({ plan }) => plan);
}

/** Whether the edit is to a container that served another step of the test as it was written. */
function changesWorkingScope(run: TestResult, { locator }: Heal, better: Chain): boolean {
  const containers = difference(locator, better).old.filter((link) => !samePlace(link, locator.at(-1) ?? link));
  const healed = healsOf(run).map(({ key }) => keyText(key));
  return passedStepsOf(run)
    .filter(({ kind, key }) => kind === 'action' && !healed.includes(key))
    .some((step) => step.locator.some((own) => containers.some((container) => samePlace(own, container))));
}

const absencesIn = (run: TestResult): RanStep[] =>
  allObserved(run).flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'absence' || kind === 'probe'));

/** A check that healed because it was only respelled must be written that way too. */
function doubtAbout({ kind, respelled, better }: Heal, option: Chain): string | undefined {
  if (kind === 'action' || !respelled || printChain(option) === printChain(better)) return undefined;
  return `it changes what a check says: ${whyEditIsNoRespelling(better, option) ?? 'it is found in another way'}`;
}

/** `li.done` that became `li` would pass on an item that is not done, so a check keeps as many hooks as it named. */
const dropsClass = ({ locator, kind }: Heal, better: Chain): boolean =>
  (marksIn(locator).some(readsAsState) || (kind !== 'action' && marksIn(locator).length > 1)) &&
  marksIn(better).length + better.filter((made) => 'selected' in optionsOf(made)).length < marksIn(locator).length;
