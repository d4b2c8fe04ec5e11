import type { Frame } from '@playwright/test';
import { callPage } from '../../browser/page-call.js';
import { countOf, locate, type Place } from '../../locators/locate.js';
import { atAnyDepth } from '../../match/chain/children.js';
import { linksOf, type Segment } from '../../match/chain/segment.js';
import { type Branch, branchesOf, membersOf } from '../../match/chain/segments.js';
import { replaceHooks } from '../../match/hooks/written-hooks.js';
import { filled, masked, recognised } from '../../match/mask-facts.js';
import { type Choice, chooseForTrial } from '../../match/trial/choose.js';
import { cluesOf, fingerprintFrom, stemsOf, wordsIn } from '../../match/trial/clues.js';
import type { TrialSought, Variant } from '../../match/trial/evidence.js';
import { isInOpenedPopup } from '../../match/trial/kinds.js';
import { rankForTrial } from '../../match/trial/rank.js';
import type { Ranked } from '../../match/trial/ranked.js';
import { classesIn } from '../../match/trial/screen.js';
import { asTestedInTrial, mayBeRenamed, withKeptStates, withoutWording } from '../../match/trial/written.js';
import { type Argument, type Chain, isOptions, printChain, printLocation } from '../../model/chain.js';
import type { Replacement, TrialHints } from '../../model/trial.js';
import type { WideSighting } from '../../model/wide-search.js';
import { type Finding, placesFor, resolvedPart, soughtIn } from '../find/find.js';
import { brokenClaim } from '../find/holds.js';
import type { GuessRequest, HealableStep } from '../heal/healable-step.js';

/** Playwright tests what the locator says against this many of the likeliest candidates. */
const MAX_TESTED = 6;

interface SearchRequest extends Pick<GuessRequest, 'memory' | 'where' | 'assessment'> {
  /** It is described too, however unlikely it is, as the variant after those that are sought. */
  readonly alsoRef?: number | undefined;
}

/** One look at the page for a broken step, with or without memory. */
export interface TrialSearch {
  readonly sought: TrialSought;
  readonly sighting: WideSighting;
  readonly ranked: readonly Ranked[];
  readonly choice: Choice;
  /** What a heal on one of the ranked candidates goes by. */
  findingFor(chosen: Ranked): Finding;
  /** The test's own locator with a commit's replacement, where that finds just this candidate. */
  replacedLocatorOf(chosen: Ranked): Chain | undefined;
}

/** Undefined where the page gave no answer. */
export async function searchInTrial(
  step: HealableStep,
  request: SearchRequest,
  hints: TrialHints | undefined,
): Promise<TrialSearch | undefined> {
  const { frame, chain } = step.call;
  const searches: TrialSearch[] = [];
  for (const place of await placesFor({ frame, chain, fingerprint: request.memory?.step.fingerprint }))
    for (const branch of branchesOf(place.local).slice(0, request.where === 'page' ? undefined : 1)) {
      const search = await searchIn(place, branch, step, request, hints);
      if (search) searches.push(search);
      const mayBeInPopup = search?.sought.isScoped && step.call.use.kind === 'action' && !rememberedIn(search);
      // The row that still matches need no longer hold its menu.
      const outside = mayBeInPopup ? await searchIn(place, branch.slice(-1), step, request, hints) : undefined;
      const entry = outside && rememberedIn(outside);
      if (entry && isInOpenedPopup(entry.candidate)) return outside;
    }
  const merit = ({ choice }: TrialSearch): number =>
    choice.outcome === 'triable' ? (choice.triable[0]?.score ?? 0) : -1;
  return searches.sort((a, b) => merit(b) - merit(a))[0];
}

/** The candidate that memory identifies, if it is the only one worth a try. */
function rememberedIn({ choice }: TrialSearch): Ranked | undefined {
  const [best, ...rivals] = choice.outcome === 'triable' ? choice.triable : [];
  return best?.backing === 'memory' && rivals.length === 0 ? best : undefined;
}

function withReplacement(chain: Chain, { old, new: next }: Replacement, testIdAttribute: string): Chain {
  const reworded = (argument: Argument): Argument =>
    isOptions(argument)
      ? (Object.fromEntries(Object.entries(argument).map(([name, value]) => [name, reworded(value)])) as Argument)
      : argument === old
        ? next
        : argument;
  return replaceHooks(chain, testIdAttribute, (hook) =>
    hook.value === old ? [{ ...hook, value: next }] : undefined,
  ).map((each) =>
    each.method === 'getByRole' && each.args[0] === old ? each : { ...each, args: each.args.map(reworded) },
  );
}

/** The locator without as few of its broken containers as need be: `tbody tr` of `.orders tbody tr`. */
async function matchingEnd(frame: Frame, scope: Chain, broken: readonly Segment[]): Promise<Chain | undefined> {
  for (const [index, first] of broken.entries()) {
    if (index === 0 || first.sideways) continue;
    const chain = [...scope, ...linksOf([atAnyDepth(first), ...broken.slice(index + 1)])];
    if (await countOf(frame, chain)) return chain;
  }
  return undefined;
}

async function searchIn(
  place: Place,
  branch: Branch,
  { call, readOptions }: HealableStep,
  { memory, where, assessment, alsoRef = -1 }: SearchRequest,
  hints: TrialHints | undefined,
): Promise<TrialSearch | undefined> {
  const { frame, local } = place;
  const { use, usedAt } = call;
  const { testIdAttribute } = readOptions;
  const bounds = where === 'page' ? await resolvedPart(frame, branch) : { resolved: branch.length, count: 0 };
  const scope = where === 'page' ? linksOf(branch.slice(0, bounds.resolved)) : local;
  const broken = branch.slice(bounds.resolved);
  const hint = memory && filled(readOptions, memory.step.fingerprint);
  const places = [call.chain.findLast(({ at, method }) => at && /^(?:getBy|locator)/.test(method))?.at, usedAt];
  const sources = {
    testIdAttribute,
    names: [...new Set(places.flatMap((at) => (at && hints?.names[printLocation(at)]) ?? []))],
    replacements: hints?.replacements ?? [],
  };
  // A locator that matches several elements, or a wrapper, has no broken part. Its last one still says what is meant.
  const telling = where === 'page' ? broken : branch.slice(-1);
  const earlierClasses = [...classesIn(hint ?? {}), ...(hint?.prefixed ?? []), ...(hints?.classes ?? [])];
  const rough = cluesOf(telling, { ...sources, classes: earlierClasses });

  const lastPart = await matchingEnd(frame, scope, broken);
  const tried: { readonly variant: Variant; readonly chain: Chain }[] = [
    ...(lastPart ? [{ variant: { kind: 'last-part' } as const, chain: lastPart }] : []),
    ...rough.replacements
      .map((replacement) => ({
        variant: { kind: 'replaced', replacement } as const,
        chain: withReplacement(local, replacement, testIdAttribute),
      }))
      .filter(({ chain }) => printChain(chain) !== printChain(local)),
  ];
  const refs = await Promise.all(
    tried.map(({ chain }) =>
      callPage(frame, 'refOfAll', null, locate(frame, use.collection ? membersOf(chain) : chain)),
    ),
  );
  const { match } = assessment?.finding.place.frame === frame ? assessment.finding : {};
  const remembered = match?.outcome === 'found' ? match.best.candidate.ref : -1;
  const seen = await callPage(
    frame,
    'searchWidely',
    {
      testIdAttribute,
      where: where === 'matches' ? 'among' : scope.length > 0 ? 'inside' : 'document',
      use: { kind: use.kind, needs: use.needs, collection: use.collection },
      stems: [...stemsOf(rough), ...(use.aboutText ? [] : wordsIn(hint?.name ?? '').slice(0, 4))],
      containerTexts: rough.containerTexts,
      variants: [...refs.map((ref) => ref ?? -1), remembered, alsoRef],
      hint,
    },
    scope.length > 0 ? locate(frame, scope) : undefined,
  );
  if (!seen) return undefined;

  const { classes = [], ...described } = seen;
  const screen = { ...seen.screen, frame: frame.parentFrame() ? 'frame' : undefined };
  const shown = masked(readOptions, { ...described, screen });
  const sighting = { ...filled(readOptions, shown), classes };
  const clues = cluesOf(telling, { ...sources, classes: [...classes, ...earlierClasses] });
  const fingerprint = memory
    ? recognised(readOptions, memory.step.fingerprint, shown)
    : fingerprintFrom(clues, sighting.screen);
  const plain = soughtIn({ branch, ...bounds, fingerprint, sighting, use }, readOptions);
  const sought: TrialSought = {
    ...plain,
    broken: asTestedInTrial(plain.broken, !!memory),
    lookAlikesUnknown: !memory?.isOwn,
    clues,
    hasMemory: !!memory,
    isScoped: scope.length > 0,
    asserted: use.aboutText ? (call.expected ?? []) : [],
    variants: [...tried.map(({ variant }) => variant), { kind: 'remembered' }],
  };

  const soughtFor = (chosen: Ranked): TrialSought => {
    const target = sought.broken.at(-1);
    if (!target) return sought;
    const worded = mayBeRenamed(chosen, clues, target) ? withoutWording(target) : target;
    const stated = use.kind === 'action' ? worded : withKeptStates(worded, chosen.candidate, clues);
    return { ...sought, broken: sought.broken.with(-1, stated) };
  };
  const ranked: Ranked[] = [];
  let tested = 0;
  for (const each of rankForTrial(sought, sighting)) {
    const isOpen = !each.veto && each.isPlausible;
    if (isOpen && ++tested > MAX_TESTED) continue;
    ranked.push(isOpen ? { ...each, veto: await brokenClaim(frame, each.candidate, soughtFor(each)) } : each);
  }
  const isMatchedBy = (index: number, { candidate }: Ranked): boolean => !!candidate.variants?.includes(index);
  return {
    sought,
    sighting,
    ranked,
    choice: chooseForTrial(ranked, sought, memory?.step.effect),
    findingFor: (best) => ({
      place,
      branch,
      resolved: bounds.resolved,
      sought: soughtFor(best),
      screen: sighting.screen,
      match: { outcome: 'found', best, ranked },
    }),
    replacedLocatorOf(chosen) {
      const isItsOwn = (index: number): boolean =>
        isMatchedBy(index, chosen) &&
        sighting.candidates.filter(({ variants }) => variants?.includes(index)).length === 1;
      const found = tried.find(({ variant }, index) => variant.kind === 'replaced' && isItsOwn(index));
      return found && [...place.entry, ...found.chain];
    },
  };
}
