import { callPage } from '../browser/page-call.js';
import { renamings } from '../match/chain/marks.js';
import { filtersOf, linksOf } from '../match/chain/segment.js';
import { filled, masked, type ReadOptions } from '../match/mask-facts.js';
import { type Chain, distinctChains, link, type Link, optionsOf, printChain } from '../model/chain.js';
import type { Candidate } from '../model/fingerprint.js';
import { compareWith, generateLocators, targetOf } from './generate.js';
import { ownAttributesIn, type Ranking } from './ranking.js';
import { type BrokenLocator, keepingOptions, LAST, rankedOptions, selectorEnds } from './replacement-options.js';

const MAX_CHOICES = 16;

/** With the links that lead into its frame, and a collection's filters. */
function completed({ place, sought: { use, broken } }: BrokenLocator, chain: Chain): Chain {
  const target = broken.at(-1);
  return [...place.entry, ...chain, ...(use.collection && target ? filtersOf(target) : [])];
}

/** A locator is committed, so one that quotes private data comes last. What the test wrote itself is not counted. */
function privacyCost({ live }: ReadOptions, { sought }: BrokenLocator, chain: Chain): number {
  const own = sought.broken.flatMap((segment) => [segment.base, ...filtersOf(segment)]).map((old) => printChain([old]));
  const printed = printChain(chain.filter((made) => !own.includes(printChain([made]))));
  return live.holdsSecret(printed) ? Infinity : live.holdsData(printed) ? 2 * LAST : 0;
}

/** The locators that may be written, within the element's frame. */
async function writableLocators(
  locator: BrokenLocator,
  element: Candidate,
  readOptions: ReadOptions,
  limit: number,
): Promise<{ chains: Chain[]; ranking?: Ranking }> {
  const { frame } = locator.place;
  const attributes = ownAttributesIn(linksOf(locator.sought.broken.slice(-1)));
  const request = { ref: element.ref, testIdAttribute: readOptions.testIdAttribute, attributes };
  const seen = await callPage(frame, 'locatorEvidence', request);
  if (!seen) return { chains: [] };
  const ancestors = filled(readOptions, masked(readOptions, seen.ancestors));
  const { subject, options, ranking } = rankedOptions(locator, element, { ...seen, ancestors });
  const costOf = (chain: Chain): number => options.costOf(chain) + privacyCost(readOptions, locator, chain);
  const target = { ...targetOf(frame, element), ...subject };
  return { chains: await generateLocators(target, { ...options, costOf, limit }), ranking };
}

/** Any locator for the element that `accepts` takes, whatever a reviewer would say of it. */
export async function anyReplacement(
  locator: BrokenLocator,
  element: Candidate,
  readOptions: ReadOptions,
  accepts: (chain: Chain) => boolean = () => true,
): Promise<Chain | undefined> {
  const target = targetOf(locator.place.frame, element);
  const options = keepingOptions(locator, target);
  const costOf = (chain: Chain): number =>
    accepts(completed(locator, [...(options.within ?? []), ...chain]))
      ? privacyCost(readOptions, locator, chain)
      : Infinity;
  const [found] = await generateLocators(target, { ...options, costOf });
  return found && completed(locator, found);
}

/** The locator to show for a heal: the best that may be written, or else any. `earlier` is what was shown last time. */
export async function bestReplacement(
  locator: BrokenLocator,
  element: Candidate,
  readOptions: ReadOptions,
  earlier?: Chain,
): Promise<Chain | undefined> {
  const { frame, entry } = locator.place;
  const local = earlier?.slice(entry.length) ?? [];
  if (local.length > 0 && (await compareWith(targetOf(frame, element), local))?.others === 0)
    return [...entry, ...local];
  const [best] = (await writableLocators(locator, element, readOptions, 1)).chains;
  return best ? completed(locator, best) : anyReplacement(locator, element, readOptions);
}

/** The same link as a selector, for a place in the source that only takes text. */
function asSelector(made: Link, testIdAttribute: string): Link {
  const [subject] = made.args;
  const { name } = optionsOf(made);
  if (typeof subject !== 'string' || made.at) return made;
  if (made.method === 'getByTestId') return link('locator', `[${testIdAttribute}=${JSON.stringify(subject)}]`);
  return made.method === 'getByRole' && typeof name === 'string'
    ? link('locator', `role=${subject}[name=${JSON.stringify(name)}]`)
    : made;
}

/**
 * All that a repair may write, best first. It needs a choice: one place in the source may serve several elements,
 * hold a variable, or be a constant.
 */
export async function allReplacements(
  locator: BrokenLocator,
  element: Candidate,
  readOptions: ReadOptions,
): Promise<Chain[]> {
  const { place, sought, respelled } = locator;
  const target = targetOf(place.frame, element);
  const confirmed = async (chains: readonly Chain[]): Promise<Chain[]> => {
    const answers = await Promise.all(chains.map((chain) => compareWith(target, chain)));
    return chains.filter((_, index) => answers[index]?.others === 0);
  };
  const { chains, ranking } = await writableLocators(locator, element, readOptions, MAX_CHOICES);
  // All steps that build on one list of rows must be able to agree on it.
  const onOwnRows = selectorEnds(sought.broken).flatMap((end) =>
    chains.flatMap(([, ...rest]) => (rest[0]?.method === 'filter' ? [[...end, ...rest]] : [])),
  );
  const spellings = [...chains, ...onOwnRows].flatMap((chain) => [
    chain,
    chain.map((made) => asSelector(made, readOptions.testIdAttribute)),
  ]);
  const renamed = sought.fingerprint && ranking ? renamings(place.local, sought.fingerprint, element) : [];
  const [found, kept] = await Promise.all([
    confirmed(distinctChains(spellings)),
    confirmed(renamed.filter((chain) => !ranking?.flawOf(chain))),
  ]);
  const inFrame = (chain: Chain): Chain => [...place.entry, ...chain];
  return [
    ...(respelled ? [inFrame(respelled)] : []),
    ...found.map((chain) => completed(locator, chain)),
    ...kept.map(inFrame),
  ];
}
