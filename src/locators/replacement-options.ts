// Turns a broken locator into options for the generator: only the broken part may change.
import { claimsOfKind, filtersOf, linksOf, type Segment, testsIn } from '../match/chain/segment.js';
import { type Chain, link, sameLink } from '../model/chain.js';
import type { ElementFacts } from '../model/fingerprint.js';
import type { LocatorEvidence } from '../model/locator-evidence.js';
import type { StepUse } from '../model/step.js';
import { byKind, css, cssString, elementLocators } from './element-locators.js';
import { type GenerateOptions, type LocatorTarget, narrow } from './generate.js';
import type { Place } from './locate.js';
import { Ranking } from './ranking.js';
import { containerLocators, itemOf } from './scopes.js';

const MAX_CONTAINERS = 10;
const MAX_WAYS = 5;
/** More than any rank. */
export const LAST = 20;
/** A container with a test id or a name is worth keeping in place of a broken one. A bare role or tag is not. */
const LOST_CONTAINER = 0.3;

/** A locator of a test that no longer finds its element. */
export interface BrokenLocator {
  readonly place: Place;
  readonly branch: readonly Segment[];
  /** How many leading segments of the branch still match. */
  readonly resolved: number;
  readonly sought: {
    readonly use: StepUse;
    readonly broken: readonly Segment[];
    /** Absent without memory. */
    readonly fingerprint?: ElementFacts | undefined;
  };
  /** The links in the last frame, where they only had to be respelled. */
  readonly respelled?: Chain | undefined;
}

type Written = Pick<BrokenLocator, 'branch' | 'resolved' | 'sought'>;
type Subject = Pick<LocatorTarget, 'element' | 'ancestors'>;

/** The texts and states that the test wrote of its element. A collection gets its filters afterwards. */
function narrowingOf({ sought: { use, broken } }: Written): Chain {
  const target = use.collection ? undefined : broken.at(-1);
  const checksText = use.kind === 'presence' || use.aboutText;
  return target ? [...(checksText ? testsIn(target, 'text') : []), ...testsIn(target, 'state')] : [];
}

/** Each of the test's own selectors without its outer parts: `tbody tr` of `.orders tbody tr`. */
export function selectorEnds(broken: readonly Segment[]): Chain[] {
  const parts: string[] = [];
  return broken.flatMap(({ base: { method, args }, endsLink }) => {
    parts.push(method === 'locator' && typeof args[0] === 'string' ? args[0].replace(/^:scope /, '') : '');
    const whole = endsLink ? parts.splice(0) : [];
    const ends = whole.slice(1, -1).map((_, index) => whole.slice(index + 1).join(' '));
    return whole.every((part) => /^[^=/]+$/.test(part)) ? ends.map((end) => css(end.replace(/^> /, ''))) : [];
  });
}

/** Keeps the links that still match, and the filters, positions and states that the test wrote. */
export function keepingOptions(locator: Written, { element, ancestors }: Subject): GenerateOptions {
  const { branch, resolved, sought } = locator;
  const { use, broken } = sought;
  const target = broken.at(-1);
  const single = use.collection ? undefined : target;
  const narrowing = narrowingOf(locator);
  const withoutText =
    use.aboutText === true || (use.kind !== 'action' && claimsOfKind(branch.slice(-1), 'text').length === 0);

  // A broken container gets a new base and keeps its filter, which may hold a variable. So does a filtered target.
  const filters = broken.slice(0, -1).findLast(({ refinements }) => refinements.length > 0)?.refinements ?? [];
  const outer = [...(filters.length > 0 && element.item ? [itemOf(element, ancestors)] : []), ...ancestors];
  const ends = selectorEnds(broken);
  const containers = [...ends, ...outer.flatMap(filters.length > 0 ? byKind : containerLocators)];
  const ways = (single ? elementLocators(element, withoutText) : byKind(element)).slice(0, MAX_WAYS);
  const tails = [
    single ? linksOf([single]) : target ? [target.base] : [],
    ...ways.map((way) => narrow(way, narrowing)),
  ];
  const dialog = element.dialog === undefined ? [] : [[link('getByRole', 'dialog')]];
  const scopes = broken.length > 1 ? [...dialog, ...containers].slice(0, MAX_CONTAINERS) : [];
  const bases = single?.refinements.length ? [...byKind(element), css(element.tag)] : [];
  // The first of several namesakes stays that, under their new name.
  const isNamed = bases.length > 0 && !withoutText && branch.at(-1)?.baseClaims.some(({ kind }) => kind === 'text');
  // A position may be right only within the element's own list, as the first row is below the header.
  const lists =
    single && claimsOfKind([single], 'position').length > 0 ? ancestors.slice(0, 1).flatMap(containerLocators) : [];
  const inLists = lists.flatMap((list) => bases.slice(0, 2).map((base) => [...list, ...base]));
  return {
    within: linksOf(branch.slice(0, Math.min(resolved, branch.length - 1))),
    preferred: [
      ...ends.map((end) => narrow(end, single ? filtersOf(single) : [])),
      ...scopes.flatMap((scope) => tails.map((tail) => [...scope, ...filters, ...tail])),
      ...[...(isNamed ? ways : []), ...bases, ...inLists].map((base) => narrow(base, single ? filtersOf(single) : [])),
    ],
    narrowing,
    withoutText,
  };
}

export interface RankedOptions {
  /** Without the classes that may not be written. */
  readonly subject: Subject;
  readonly options: GenerateOptions & { readonly costOf: (chain: Chain) => number };
  readonly ranking: Ranking;
}

/** The same in a reviewer's order, and without what a reviewer would refuse. */
export function rankedOptions(
  locator: Written,
  element: ElementFacts & { readonly collection?: { readonly texts: readonly string[] } | undefined },
  evidence: LocatorEvidence,
): RankedOptions {
  const { use, broken } = locator.sought;
  const narrowing = narrowingOf(locator);
  const ownTexts = use.aboutText ? (element.collection?.texts ?? [element.text ?? '']) : [];
  const ranking = new Ranking({
    written: [...linksOf(locator.branch), ...narrowing],
    asserted: [...(use.expected ?? []), ...ownTexts],
    isPresenceCheck: use.kind === 'presence',
    classes: evidence.classes,
    classLists: [element, ...evidence.ancestors].map(({ classes = [] }) => classes),
  });
  const writable = (facts: ElementFacts): ElementFacts => ({
    ...facts,
    classes: facts.classes?.filter((name) => !ranking.flawOfClass(name)),
  });
  const subject = { element: writable(element), ancestors: evidence.ancestors.map(writable) };
  // A check that something is there asserts no text, so it may name its element as an action does.
  const options = { ...keepingOptions(locator, subject), ...(use.kind === 'presence' && { withoutText: false }) };
  const byAttribute = Object.entries(evidence.attributes).map(([name, value]) =>
    narrow(css(`[${name}=${cssString(value)}]`), narrowing),
  );
  // The text by which the test chose its element may become the element's name. Any other refinement has to stay.
  const binding = broken.flatMap(({ refinements }, index) =>
    index < broken.length - 1
      ? refinements
      : refinements.filter(({ method }) => !use.collection && method !== 'filter'),
  );
  const hadContainer = broken.slice(0, -1).some(({ endsLink }) => endsLink);
  const costOf = (chain: Chain): number =>
    ranking.rankOf(chain) +
    (binding.every((old) => chain.some((made) => sameLink(old, made))) ? 0 : LAST) +
    (hadContainer && linksOf(broken.slice(-1)).length >= chain.length ? LOST_CONTAINER : 0);
  return {
    subject,
    ranking,
    options: { ...options, preferred: [...byAttribute, ...(options.preferred ?? [])], costOf },
  };
}
