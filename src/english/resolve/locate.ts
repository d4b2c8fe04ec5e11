import type { Page } from '@playwright/test';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import { outOfSight } from '../../hook/english-support.js';
import { cssSelectors } from '../../match/ranked-locators.js';
import { link, type Chain, type Link, printChain } from '../../model/chain.js';
import { INVENTORY_KEY, type InventoryApi } from '../../model/inventory.js';
import { locate as locatorOf } from '../../locators/locate.js';
import type { Found } from '../ground/find.js';
import type { Waypoint } from '../ground/scopes.js';
import { holds, isWidget, lineOf, under, type ViewElement } from '../ground/view.js';
import { byAnchor, byItself, byMake } from './locator-options.js';
import { withoutPrivateShapes } from '../../secrets/public-prose.js';

/** The page changed between the look at it and the locator's confirmation. */
export class PageMoved extends Error {}

export const VISIBLE = link('filter', { visible: true });

export const withVisible = (chain: Chain): Chain =>
  chain
    .slice(-2)
    .some(({ method, args }) => method === 'filter' && JSON.stringify(args) === JSON.stringify(VISIBLE.args))
    ? chain
    : [...chain, VISIBLE];

const placesIn = (page: Page, chain: Chain): Promise<number[]> =>
  outOfSight(page, () =>
    evaluateIsolated(
      page.mainFrame(),
      locatorOf(page.mainFrame(), chain),
      (elements, key) =>
        (Reflect.get(globalThis, Symbol.for(key)) as InventoryApi | undefined)?.placesOf(elements) ?? [],
      INVENTORY_KEY,
    ),
  );

/**
 * A locator that Playwright confirms, and that says what the sentence said: a row is found by its text, and
 * "the first" by its place. A check's subject is found `withoutText`, since its text is what is being checked.
 */
export async function locate(
  page: Page,
  found: Pick<Found, keyof Waypoint | 'path' | 'namedBy'>,
  withoutText = false,
): Promise<Chain> {
  const path = found.among
    ? found.path.filter(({ element }) => found.among?.every((member) => holds(element, member)))
    : found.path;
  const outer = await locatePath(page, path, found.element);
  const last = path.at(-1)?.element;
  if (last === found.element) return outer;
  const chain = await reach(page, outer, last, found, withoutText);
  const underHeading = [...chain, ...headingLimit(path)];
  return underHeading.length > chain.length && (await placesIn(page, underHeading)).includes(found.element.index)
    ? underHeading
    : chain;
}

/** A section with no element of its own is what follows its heading. */
export function headingLimit(path: readonly Waypoint[]): Link[] {
  const { element, anchor } = path.at(-1) ?? {};
  if (!element || !anchor || !/^h\d$/.test(anchor.tag) || anchor.text?.includes('"')) return [];
  if (element.parent && !under(element).some((other) => other !== anchor && other.tag === anchor.tag)) return [];
  const words =
    /\p{L}[\p{L} ]*\p{L}/u.exec(
      anchor.children.length > 0 ? (anchor.text?.split(' ')[0] ?? '') : (anchor.text ?? ''),
    )?.[0] ?? '';
  return [
    link('and', {
      chain: [
        link(
          'locator',
          `xpath=//*[(preceding::${anchor.tag} | ancestor-or-self::${anchor.tag})[last()][contains(normalize-space(), "${words}")]]`,
        ),
      ],
    }),
  ];
}

/** The locator of the innermost container, or of the frame if there is none. */
export async function locatePath(page: Page, path: readonly Waypoint[], within: ViewElement): Promise<Chain> {
  let [chain, root] = [within.view.frame, undefined as ViewElement | undefined];
  for (const waypoint of path) {
    if (!waypoint.element.parent || waypoint.element === root) continue;
    if (root && !holds(root, waypoint.element)) [chain, root] = [within.view.frame, undefined];
    [chain, root] = [await reach(page, chain, root, waypoint, true), waypoint.element];
  }
  return chain;
}

async function reach(
  page: Page,
  base: Chain,
  root: ViewElement | undefined,
  to: Waypoint & Pick<Found, 'namedBy'>,
  withoutText: boolean,
): Promise<Chain> {
  // To Playwright, what a component shows through a slot lies in the component, and not in the part that shows it.
  const host =
    to.among || isWidget(to.element) || to.element.tag === 'label'
      ? undefined
      : to.element.view.elements[to.element.host ?? -1];
  if (host) return host === root ? base : reach(page, base, root, { ...to, element: host }, withoutText);
  const { element, among, position = 0 } = to;
  if (among) {
    const all = await locateAll(page, base, root, among);
    return [...all, position === 0 ? link('first') : position === -1 ? link('last') : link('nth', position)];
  }
  const options = to.anchor ? byAnchor(to, to.anchor) : byItself(to, withoutText);
  // Remembered steps and generated tests are committed, so what is private and not in the sentence comes last.
  const isFit = (option: Chain): boolean =>
    withoutPrivateShapes(printChain(option), (found) => !!to.said?.includes(found)) === printChain(option);
  const ordered = [...options.filter(isFit), ...options.filter((option) => !isFit(option))];
  const confirmed = await firstConfirmed(page, base, root, ordered, [element]);
  if (confirmed) return confirmed;
  const kin = [...base, link('locator', element.tag)];
  const index = (await placesIn(page, kin)).indexOf(element.index);
  if (index < 0 && root) return reach(page, element.view.frame, undefined, to, withoutText);
  if (index < 0) throw new PageMoved();
  return [...kin, link('nth', index)];
}

/** A locator for exactly these, and for others of their make that may come. */
export async function locateAll(
  page: Page,
  base: Chain,
  root: ViewElement | undefined,
  members: readonly ViewElement[],
): Promise<Chain> {
  const [first] = members as [ViewElement];
  const sameName = members.every(({ name }) => name === first.name) && members.length > 1;
  const isRow = first.tag === 'tr' && first.parent?.tag === 'tbody';
  const options: Chain[] = [
    ...(isRow ? [[link('locator', 'tbody > tr:has(td)')]] : []),
    ...(first.role && first.name && sameName
      ? [[link('getByRole', first.role, { name: first.name, exact: true })]]
      : []),
    ...byMake(first).filter(() => !isRow),
    [link('locator', `:scope > ${first.tag}`)],
    ...cssSelectors(first).map((selector) => [link('locator', `:scope > ${first.tag}${selector.replace(/^\w+/, '')}`)]),
  ];
  const confirmed = await firstConfirmed(page, base, root, options, members);
  if (confirmed) return confirmed;
  const holder = lineOf(first).find((outer) => outer !== first && members.every((member) => holds(outer, member)));
  const inHolder =
    holder?.parent &&
    holder !== root &&
    (await firstConfirmed(page, await reach(page, base, root, { element: holder }, true), holder, options, members));
  if (inHolder) return inHolder;
  const each = await Promise.all(members.map((element) => reach(page, base, root, { element }, false)));
  return each.reduce((all, chain) => [...all, link('or', { chain })]);
}

const MAX_ANCESTORS = 6;

/** Tries the options as they are, and then inside each ancestor that has a locator of its own. */
async function firstConfirmed(
  page: Page,
  base: Chain,
  root: ViewElement | undefined,
  options: readonly Chain[],
  elements: readonly ViewElement[],
): Promise<Chain | undefined> {
  const wanted = elements.map(({ index }) => index);
  const tooWide: Chain[] = [];
  const confirm = async (chain: Chain, expected: readonly number[]): Promise<Chain | 'too wide' | undefined> => {
    const places = await placesIn(page, chain);
    if (places.join() === expected.join()) return chain;
    if (
      places.filter((place) => place >= 0).join() === expected.join() &&
      (await placesIn(page, [...chain, VISIBLE])).join() === expected.join()
    )
      return [...chain, VISIBLE];
    return expected.every((index) => places.includes(index)) ? 'too wide' : undefined;
  };
  for (const option of options) {
    const result = await confirm([...base, ...option], wanted);
    if (result === 'too wide') tooWide.push(option);
    else if (result) return result;
  }
  const ancestors = lineOf(elements[0] as ViewElement)
    .slice(1)
    .filter((outer) => outer.parent && (!root || (outer !== root && holds(root, outer))));
  for (const outer of tooWide.length > 0
    ? ancestors.filter((each) => elements.every((element) => holds(each, element))).slice(0, MAX_ANCESTORS)
    : []) {
    const own =
      outer.role && outer.name && outer.role !== 'row'
        ? [[link('getByRole', outer.role, { name: outer.name, exact: true })]]
        : [];
    for (const prefix of [...own, ...byMake(outer)]) {
      const within = await confirm([...base, ...prefix], [outer.index]);
      if (!within || within === 'too wide') continue;
      for (const option of tooWide) {
        const result = await confirm([...within, ...option], wanted);
        if (result && result !== 'too wide') return result;
      }
      break;
    }
  }
  return undefined;
}
