import { callPage } from '../../browser/page-call.js';
import { compareWith, targetOf } from '../../locators/generate.js';
import { countOf, enter, locate } from '../../locators/locate.js';
import { Ranking } from '../../locators/ranking.js';
import { membersOf } from '../../match/chain/segments.js';
import { areNested } from '../../match/rules/context.js';
import { anotherRecord } from '../../match/rules/record.js';
import { recordOfChoice } from '../../match/trial/chosen-record.js';
import { pointedAt } from '../../match/trial/pointed-at.js';
import { rankForTrial } from '../../match/trial/rank.js';
import type { Chain } from '../../model/chain.js';
import type { StepChoice } from '../../model/choice.js';
import { printElementInContext } from '../../model/print-element.js';
import { REASONS } from '../../model/reasons.js';
import type { TrialHints } from '../../model/trial.js';
import type { WideCandidate } from '../../model/wide-search.js';
import { brokenClaim } from '../find/holds.js';
import type { Assessment } from '../heal/evidence.js';
import type { GuessRequest, HealableStep } from '../heal/healable-step.js';
import { candidateId } from './describe-trial.js';
import { searchInTrial, type TrialSearch } from './search.js';
import { slotOf } from './slot.js';
import { lookForTargets, namedTargets } from './step-targets.js';

const NOT_THERE = 'that element is not on the page in this run';

/** The element that a person chose for one step. It need not be likely, but every veto holds for it too. */
export class ChosenElement {
  /** Why the step could not run on it, at the latest look. */
  problem: string | undefined;
  readonly #choice: StepChoice;

  constructor(choice: StepChoice) {
    this.#choice = choice;
  }

  isFor(step: HealableStep): boolean {
    return slotOf(step) === this.#choice.slot;
  }

  /** A search in which nothing else can be tried. */
  async search(step: HealableStep, request: GuessRequest, hints?: TrialHints): Promise<TrialSearch | undefined> {
    const choice = this.#choice;
    const alsoRef = await this.#refIn(step);
    if (typeof alsoRef === 'string') return this.#refuse(alsoRef);
    const search = await searchInTrial(step, { ...request, alsoRef }, hints);
    if (!search) return undefined;
    const { sought, sighting } = search;
    const candidate = sighting.candidates.find((each) =>
      choice.kind === 'candidate'
        ? candidateId(step, { candidate: each }) === choice.id
        : each.variants?.includes(sought.variants.length),
    );
    if (!candidate) return this.#refuse(NOT_THERE);

    // A wrapper or a part would otherwise stand in for it.
    const isApart = (other: WideCandidate): boolean => other === candidate || !areNested(other, candidate);
    const { fingerprint } = sought;
    const record = choice.kind === 'locator' ? recordOfChoice(candidate, fingerprint, sighting.candidates) : 'another';
    const item = record === 'another' ? fingerprint.item : { ...fingerprint.item, texts: candidate.item?.texts ?? [] };
    const ranked = rankForTrial(
      { ...sought, fingerprint: { ...fingerprint, item } },
      { ...sighting, candidates: sighting.candidates.filter(isApart) },
    );
    const judged = ranked.find((each) => each.candidate === candidate);
    if (!judged) return this.#refuse(NOT_THERE);
    const isUnsure = record === 'unknown' && anotherRecord(candidate, sought, sighting)?.veto;
    const chosen = isUnsure ? { ...judged, doubts: [...judged.doubts, 'item-reworded' as const] } : judged;
    const finding = search.findingFor(chosen);
    const veto = chosen.veto ?? (await brokenClaim(finding.place.frame, candidate, finding.sought));
    const told = step.readOptions.live.redact(printElementInContext(candidate));
    if (veto) return this.#refuse(`${told} cannot be the step's element: ${REASONS[veto]}`);
    if (/^(?:html|body|main)$/.test(candidate.tag)) return this.#refuse('that is the whole page');
    this.problem = undefined;
    return {
      ...search,
      choice: { outcome: 'triable', triable: [chosen], isClear: true },
      replacedLocatorOf: (each) => (choice.kind === 'locator' ? choice.chain : search.replacedLocatorOf(each)),
    };
  }

  /** What a repair may write, where the person gave a locator: that one, if it finds just the step's element. */
  async ownLocators(
    step: HealableStep,
    { finding, permission: { element } }: Assessment,
  ): Promise<Chain[] | undefined> {
    if (this.#choice.kind !== 'locator' || !element) return undefined;
    const { chain } = this.#choice;
    const { local = [] } = (await enter(step.call.frame, chain)) ?? {};
    const found = await compareWith(
      targetOf(finding.place.frame, element),
      element.collection ? membersOf(local) : local,
    );
    this.problem =
      flawOf(step, chain) ?? (found?.others === 0 ? undefined : 'it finds another element than memory does');
    return this.problem ? [] : [chain];
  }

  #refuse(problem: string): undefined {
    this.problem = problem;
    return undefined;
  }

  /** The ref of what was pointed at or located, or in words why there is none. A candidate is known by its id. */
  async #refIn(step: HealableStep): Promise<number | string | undefined> {
    const choice = this.#choice;
    const { frame, use } = step.call;
    if (choice.kind === 'candidate') return undefined;
    if (choice.kind === 'target') {
      const seen = await lookForTargets(step);
      const now = seen && namedTargets(step, seen);
      return (now && pointedAt(choice, now.targets, now.scroll)?.ref) ?? NOT_THERE;
    }
    const flaw = flawOf(step, choice.chain);
    if (flaw) return flaw;
    const [place, count] = await Promise.all([enter(frame, choice.chain), countOf(frame, choice.chain)]);
    if (!place || !count) return 'that locator finds nothing at this step';
    if (count > 1 && !use.collection) return `that locator finds ${count} elements at this step`;
    const members = locate(place.frame, use.collection ? membersOf(place.local) : place.local);
    return (await callPage(place.frame, 'refOfAll', null, members)) ?? NOT_THERE;
  }
}

/** Style is the person's own affair. A locator that keeps its check from failing is not. */
function flawOf({ call: { chain: written, use } }: HealableStep, chain: Chain): string | undefined {
  const ranking = new Ranking({ written, asserted: use.expected, isPresenceCheck: use.kind === 'presence' });
  if (chain.some((made) => ranking.flawOf([made]) === 'asserted-text'))
    return 'that locator finds its element by the value that the check expects, so the check would say nothing';
  return ranking.flawOf(chain) === 'says-nothing' ? 'a check that a bare tag is there would say nothing' : undefined;
}
