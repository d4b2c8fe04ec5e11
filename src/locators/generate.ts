import type { Frame } from '@playwright/test';
import { callPage } from '../browser/page-call.js';
import { type Chain, distinctChains, isNestedChain, link, printChain, sameLink } from '../model/chain.js';
import type { Candidate, ElementFacts } from '../model/fingerprint.js';
import type { Comparison } from '../model/page-api.js';
import { type Anchor, byAnchor, elementLocators, memberLocators } from './element-locators.js';
import { locate } from './locate.js';
import { atPosition, fromOutline, inLabelledBox, itemLocators, itemsAt, pathsTo, scopesOf } from './scopes.js';

/** After the first, locators are confirmed this many at a time. */
const BATCH = 4;
const MAX_CONFIRMATIONS = 120;
/** One way to the element, in ever other containers, must not crowd out the others. */
const MAX_SCOPES_OF_A_WAY = 3;

export const VISIBLE = link('filter', { visible: true });

/** The element, or the members of a list, that a locator is wanted for. */
export interface LocatorTarget {
  readonly frame: Frame;
  readonly refs: readonly number[];
  readonly element: ElementFacts;
  readonly isList: boolean;
  /** Innermost first. */
  readonly ancestors: readonly ElementFacts[];
}

export interface GenerateOptions {
  /** Every locator starts with this. */
  readonly within?: Chain | undefined;
  /** Tried before the generated ones, and after `within` like them. */
  readonly preferred?: readonly Chain[] | undefined;
  /** Every generated locator ends with this. */
  readonly narrowing?: Chain | undefined;
  /** The element's own text may not find it. */
  readonly withoutText?: boolean | undefined;
  /** The element is meant by this, which it holds. */
  readonly anchor?: Anchor | undefined;
  /** The element is meant by the place of its row: from 0, or from -1 at the end. */
  readonly position?: number | undefined;
  /** Hidden namesakes may be filtered out. */
  readonly onlyVisible?: boolean | undefined;
  /** Cheaper locators come first, and one that costs `Infinity` is left out.  */
  readonly costOf?: ((chain: Chain) => number) | undefined;
  /** How many are wanted. The default is one. */
  readonly limit?: number | undefined;
}

export const targetOf = (frame: Frame, element: Candidate): LocatorTarget => ({
  frame,
  refs: [element.ref],
  element,
  isList: !!element.collection,
  ancestors: (element.trail ?? []).map(fromOutline),
});

/** Undefined unless Playwright matches the whole target with the locator. */
export const compareWith = async ({ frame, refs }: LocatorTarget, chain: Chain): Promise<Comparison | undefined> =>
  (await callPage(frame, 'compareWithRefs', refs, locate(frame, chain))) ?? undefined;

/** `refines` is a simpler locator, which must match the target and others for this one to be worth a try. */
interface Attempt {
  readonly chain: Chain;
  readonly refines?: Chain;
}

/** `getByRole('tab').and(getByRole('tab', { selected: true }))` says no more than its second half. */
export function narrow(chain: Chain, narrowing: Chain): Chain {
  const [last, [first, ...others]] = [chain.at(-1), narrowing];
  const [inner] = first?.method === 'and' && isNestedChain(first.args[0]) ? first.args[0].chain : [];
  return inner && sameLink(last, link(inner.method, ...inner.args.slice(0, 1)))
    ? [...chain.slice(0, -1), inner, ...others]
    : [...chain, ...narrowing];
}

function attemptsFor({ element, isList, ancestors }: LocatorTarget, options: GenerateOptions): Attempt[] {
  const { preferred = [], narrowing = [], withoutText, anchor, position } = options;
  const narrowed = (chains: readonly Chain[]): Chain[] => chains.map((chain) => narrow(chain, narrowing));
  const alone = (chains: readonly Chain[]): Attempt[] => chains.map((chain) => ({ chain }));
  const inside = (scopes: readonly Chain[], ways: readonly Chain[]): Attempt[] =>
    scopes.flatMap((scope) => ways.map((way) => ({ chain: [...scope, ...way], refines: way })));
  if (position !== undefined) {
    // A button is called the same in every row. Any other name is the row's data.
    const facts = element.role === 'button' ? element : { ...element, name: '', attributes: {}, label: '' };
    const ways = elementLocators(facts, facts !== element);
    const inItems = itemsAt(element, position).flatMap((item) => [item, ...ways.map((way) => [...item, ...way])]);
    return alone([...preferred, ...inItems, ...ways.map((way) => [...way, atPosition(position)])]);
  }
  const own = isList
    ? memberLocators(element)
    : [...inLabelledBox(element, ancestors), ...elementLocators(element, withoutText)];
  const ways = distinctChains([...preferred, ...narrowed(anchor ? byAnchor(element, anchor) : own)]);
  return [
    ...alone([...ways, ...narrowed(element.item?.own && !withoutText ? itemLocators(element, ancestors) : [])]),
    ...inside(scopesOf(element, ancestors), ways),
    ...alone(narrowed(anchor ? [] : pathsTo(element, ancestors))),
  ];
}

/** Locators that Playwright resolves to exactly the target, best first. Only the last resort counts among namesakes. */
export async function generateLocators(target: LocatorTarget, options: GenerateOptions = {}): Promise<Chain[]> {
  const { within = [], narrowing = [], costOf = () => 0, limit = 1 } = options;
  const asked = new Map<string, Promise<Comparison | undefined>>();
  const compare = (chain: Chain): Promise<Comparison | undefined> => {
    const answer = asked.get(printChain(chain)) ?? compareWith(target, [...within, ...chain]);
    asked.set(printChain(chain), answer);
    return answer;
  };
  const scoped: Chain[] = [];
  const confirm = async ({ chain, refines }: Attempt): Promise<Chain[]> => {
    const hasEnough = scoped.filter((way) => way === refines).length >= MAX_SCOPES_OF_A_WAY;
    if (refines && (hasEnough || !(await compare(refines))?.others)) return [];
    const { others, areOthersHidden } = (await compare(chain)) ?? {};
    if (others && areOthersHidden && options.onlyVisible && chain.at(-1) !== VISIBLE)
      return confirm({ chain: [...chain, VISIBLE] });
    if (others === 0 && refines) scoped.push(refines);
    return others === 0 ? [[...within, ...chain]] : [];
  };
  // A bare role is a control's own only by chance, unless something has narrowed the search.
  const isBare = ([first, next]: Chain): boolean => first?.method === 'getByRole' && first.args.length === 1 && !next;
  const bareCost = within.length > 0 || options.withoutText || target.isList ? 0 : 0.5;
  const attempts = attemptsFor(target, options)
    .map((attempt) => ({ ...attempt, cost: costOf(attempt.chain) + (isBare(attempt.chain) ? bareCost : 0) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);

  const found: Chain[] = [];
  for (let size = 1; attempts.length > 0 && found.length < limit && asked.size < MAX_CONFIRMATIONS; size = BATCH)
    found.push(...(await Promise.all(attempts.splice(0, size).map(confirm))).flat());
  if (found.length > 0 || target.isList || options.position !== undefined) return distinctChains(found).slice(0, limit);

  const rows = [...itemLocators(target.element, target.ancestors).slice(0, 1), []];
  const namesakes = elementLocators(target.element, options.withoutText)
    .flatMap((way) => rows.map((row) => narrow([...row, ...way], narrowing)))
    .filter((chain) => costOf([...chain, link('first')]) < Infinity);
  for (const chain of namesakes.sort((a, b) => costOf(a) - costOf(b))) {
    const index = (await compare(chain))?.index;
    if (index !== undefined) return [[...within, ...chain, link('nth', index)]];
  }
  return [];
}
