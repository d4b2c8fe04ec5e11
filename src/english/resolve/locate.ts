import type { Page } from '@playwright/test';
import { outOfSight } from '../../hook/english-support.js';
import { atPosition } from '../../locators/scopes.js';
import {
  compareWith,
  generateLocators,
  type GenerateOptions,
  type LocatorTarget,
  VISIBLE,
} from '../../locators/generate.js';
import { link, type Chain, type Link, sameLink } from '../../model/chain.js';
import type { Found } from '../ground/find.js';
import type { Waypoint } from '../ground/scopes.js';
import { holds, isWidget, lineOf, under, type ViewElement } from '../../model/view.js';
import { asSaid } from './as-said.js';

/** The page changed between the look at it and the locator's confirmation. */
export class PageMoved extends Error {}

export const withVisible = (chain: Chain): Chain =>
  chain.slice(-2).some((each) => sameLink(each, VISIBLE)) ? chain : [...chain, VISIBLE];

const generate = async (page: Page, target: LocatorTarget, options: GenerateOptions): Promise<Chain | undefined> =>
  (await outOfSight(page, () => generateLocators(target, { ...options, onlyVisible: true })))[0];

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
  const keepsIt = (): Promise<unknown> => compareWith(targetOf(page, [found.element]), underHeading);
  return underHeading.length > chain.length && (await outOfSight(page, keepsIt)) ? underHeading : chain;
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
  if (among) return [...(await locateAll(page, base, root, among)), atPosition(position)];
  const chain = await generate(page, targetOf(page, [element], root), { within: base, ...asSaid(to, withoutText) });
  if (!chain && !root) throw new PageMoved();
  return chain ?? reach(page, element.view.frame, undefined, to, withoutText);
}

/** A locator for exactly these, and for others of their kind that may come. */
export async function locateAll(
  page: Page,
  base: Chain,
  root: ViewElement | undefined,
  members: readonly ViewElement[],
): Promise<Chain> {
  const [first] = members as [ViewElement];
  const sameName = members.length > 1 && members.every(({ name }) => name === first.name);
  const shared = { ...first, name: sameName ? first.name : undefined };
  const target = { ...targetOf(page, members, root), element: shared, isList: true };
  const inside = (within: Chain): Promise<Chain | undefined> => generate(page, target, { within });
  const [element] = target.ancestors;
  const all = (await inside(base)) ?? (element && (await inside(await reach(page, base, root, { element }, true))));
  if (all) return all;
  const each = await Promise.all(members.map((member) => reach(page, base, root, { element: member }, false)));
  return each.reduce((chains, chain) => [...chains, link('or', { chain })]);
}

function targetOf(page: Page, members: readonly ViewElement[], root?: ViewElement) {
  const [element] = members as [ViewElement];
  const holdsAll = (outer: ViewElement): boolean => members.every((each) => each !== outer && holds(outer, each));
  const isInRoot = (outer: ViewElement): boolean => !!outer.parent && (!root || (outer !== root && holds(root, outer)));
  const ancestors = lineOf(element).filter((outer) => holdsAll(outer) && isInRoot(outer));
  return { frame: page.mainFrame(), refs: members.map(({ ref }) => ref), element, isList: false, ancestors };
}
