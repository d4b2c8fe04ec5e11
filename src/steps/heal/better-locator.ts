import type { Frame } from '@playwright/test';
import { claimsOfKind, linksOf } from '../../match/chain/segment.js';
import { cssSelectors, locatorOptions, containerLinks } from '../../match/ranked-locators.js';
import { type Chain, distinctChains, link, printChain } from '../../model/chain.js';
import type { Candidate } from '../../model/fingerprint.js';
import type { Finding } from '../find/find.js';
import { filtersOf, testsIn } from '../find/holds.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import { locate } from '../../locators/locate.js';
import { callPage } from '../../browser/page-call.js';

/** After the first, options are confirmed this many at a time. */
const BATCH = 4;
const MAX_OPTIONS = 80;

/** The first of the chains that Playwright resolves to exactly this element or collection. */
export async function firstConfirmed(frame: Frame, ref: number, options: readonly Chain[]): Promise<Chain | undefined> {
  const distinct = distinctChains(options).slice(0, MAX_OPTIONS);
  for (let start = 0, size = 1; start < distinct.length; start += size, size = BATCH) {
    const batch = distinct.slice(start, start + size);
    const confirmed = await Promise.all(batch.map((option) => callPage(frame, 'areRef', ref, locate(frame, option))));
    const found = batch[confirmed.indexOf(true)];
    if (found) return found;
  }
  return undefined;
}

/**
 * The locator that should stand in the test: the links that still match, then the best way to the element,
 * with the filters, positions and states that the test wrote. `earlier` is what worked last time.
 */
export async function betterLocator(
  finding: Finding,
  element: Candidate,
  readOptions: ReadOptions,
  earlier?: Chain,
): Promise<Chain | undefined> {
  const { place } = finding;
  const options = betterOptions(finding, element, readOptions);
  const proven = options.filter((option) => earlier && printChain([...place.entry, ...option]) === printChain(earlier));
  const confirmed =
    (await firstConfirmed(place.frame, element.ref, [...proven, ...options])) ?? (await byMake(place.frame, element));
  return confirmed && completed(finding, confirmed);
}

/** An option with the links that lead into its frame, and a collection's filters. */
export function completed({ place, sought: { use, broken } }: Finding, option: Chain): Chain {
  const target = broken.at(-1);
  return [...place.entry, ...option, ...(use.collection && target ? filtersOf(target) : [])];
}

/** The ways to the element within its frame, best first. None is confirmed yet. */
export function betterOptions(finding: Finding, element: Candidate, readOptions: ReadOptions): Chain[] {
  const { branch, resolved, sought } = finding;
  const { use, broken } = sought;
  const target = broken.at(-1);
  const withoutText =
    use.aboutText === true || (use.kind !== 'action' && claimsOfKind(branch.slice(-1), 'text').length === 0);
  const holdsNoData = (option: Chain): boolean => !readOptions.live.holdsSecret(printChain(option));
  // A locator is committed, so one that quotes private data comes just before those that count.
  const orderOf = (option: Chain): number =>
    option.at(-1)?.method === 'nth' ? 2 : Number(readOptions.live.holdsData(printChain(option)));
  const generated = locatorOptions(element, withoutText)
    .filter(holdsNoData)
    .map((option) => ({ option, order: orderOf(option) }))
    .sort((a, b) => a.order - b.order)
    .map(({ option }) => option);
  const scope = linksOf(branch.slice(0, Math.min(resolved, branch.length - 1)));
  const checksText = use.kind === 'presence' || use.aboutText;
  const claims =
    target && !use.collection ? [...(checksText ? testsIn(target, 'text') : []), ...testsIn(target, 'state')] : [];

  // A filtered container keeps its filter, which may hold a variable, and gets a new base.
  const filtered = broken.slice(0, -1).findLast(({ refinements }) => refinements.length > 0);
  const containers = filtered
    ? [element.item?.outline ?? [], element.trail ?? []].flat().flatMap(containerLinks).slice(0, 6)
    : [];
  const byRole = element.role && !use.collection ? [[link('getByRole', element.role)]] : [];
  const singles = generated.filter((option) => option.length === 1);
  const isCss = ([first]: Chain): boolean => first?.method === 'locator';
  const short = [...singles.filter((option) => !isCss(option)), ...byRole, ...singles.filter(isCss)].slice(0, 5);
  const tails = target
    ? [use.collection ? [target.base] : linksOf([target]), ...short.map((option) => [...option, ...claims])]
    : [];
  const refiltered = containers.flatMap((container) =>
    tails.map((tail) => [...container, ...(filtered?.refinements ?? []), ...tail]),
  );

  // So does a filtered or counted target.
  const bases = [...cssSelectors(element), element.tag]
    .map((selector) => [link('locator', selector)])
    .filter(holdsNoData);
  const refined =
    target?.refinements.length && !use.collection ? bases.map((base) => [...base, ...filtersOf(target)]) : [];

  return [...refiltered, ...refined, ...generated.map((option) => [...option, ...claims])].map((option) => [
    ...scope,
    ...option,
  ]);
}

/** The last resort, for an element that nothing but its place sets apart. */
export async function byMake(frame: Frame, { ref, collection }: Candidate): Promise<Chain | undefined> {
  const make = await callPage(frame, 'makeOf', ref);
  if (!make) return undefined;
  const all = [link('locator', make.self)];
  return firstConfirmed(
    frame,
    ref,
    collection ? [all, [link('locator', make.container), ...all]] : [all, [...all, link('nth', make.index)]],
  );
}
