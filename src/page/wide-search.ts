import type { Grouping } from '../model/fingerprint.js';
import type { WideCandidate, WideSearchRequest, WideSighting } from '../model/wide-search.js';
import { classesOf } from './attributes.js';
import { describeGroup, groupsOf, sameMembers } from './collections.js';
import { isLive } from './neighbours.js';
import { isNew } from './new-elements.js';
import { elementsOf } from './refs.js';
import { revealHint } from './reveal-hint.js';
import { hostOf, inputOf, isHeading, nameOf, roleOf } from './role.js';
import { describeCandidates, elementsIn, sightingOf } from './search.js';
import { isNoTarget, shortlist } from './shortlist.js';
import { hasOwnText, textOf } from './text.js';
import { elementsUnder, isRendered, parentOf } from './tree.js';
import { controlOf, isLabelOfUsableControl, isOperable, opensList, widgetAround, widgetFacts } from './widgets.js';

/** How many elements are described: by their words, by memory, and for each variant of the locator. */
const MOST = { byWords: 40, byMemory: 20, byVariant: 12, groups: 40, classes: 3_000 };
const POINTS = { hook: 3, text: 3, above: 1, fit: 0.5, isNew: 0.5 };
/** An element with more text than this does not get the points for its words. */
const MAX_TEXT_LENGTH = 120;
/** The share of a word's points that an element passes on to its children. */
const INHERITED = 0.8;

export function searchWidely(scope: readonly Element[], request: WideSearchRequest): WideSighting {
  const { where, use, testIdAttribute } = request;
  const hint = request.hint && revealHint(request.hint);
  const elements = elementsIn(scope, where);
  const variants = request.variants.map(elementsOf);
  const found = [
    ...variants.flatMap((members) => members.slice(0, MOST.byVariant)),
    ...(hint ? shortlist(elements, { ...hint, text: hint.collection?.texts[0] ?? hint.text }, MOST.byMemory) : []),
    ...likeliest(elements, request),
  ];
  const inScope = new Set(elements);
  const wholes = found
    .flatMap((element) =>
      [controlOf(element) ?? hostOf(element) ?? [], widgetAround(element, testIdAttribute) ?? []].flat(),
    )
    .filter((each) => inScope.has(each));
  const chosen = [...new Set([...found, ...wholes])].filter(
    (element) => use.kind !== 'action' || !isLabelOfUsableControl(element),
  );
  const widened = (element: Element, matches: (variant: readonly Element[]) => boolean): Partial<WideCandidate> => ({
    ...widgetFacts(element, request),
    variants: variants.flatMap((variant, index) => (matches(variant) ? index : [])),
  });
  const describeSingles = (): WideCandidate[] =>
    describeCandidates(chosen, testIdAttribute, inScope).map((candidate, index) => {
      const element = chosen[index] as Element;
      return { ...candidate, ...widened(element, (variant) => variant.includes(element)) };
    });
  const describeGroups = (): WideCandidate[] => {
    const groups = groupsAround(chosen, elements, variants).map(({ members, grouping }) => ({
      members,
      first: members[0] as Element,
      facts: describeGroup(members, grouping, testIdAttribute),
    }));
    return groups.map(({ members, first, facts }) => ({
      ...facts,
      ...widened(first, (variant) => sameMembers(variant, members)),
      inside: groups
        .filter((other) => other.facts !== facts && other.members.some((member) => member.contains(first)))
        .map((other) => other.facts.ref),
    }));
  };
  return {
    ...sightingOf(use.collection ? describeGroups() : describeSingles(), hint),
    classes: [...new Set(elementsUnder(document).flatMap(classesOf))].slice(0, MOST.classes),
  };
}

/** By evidence that is cheap to read. A word that few elements have counts for more. */
function likeliest(elements: readonly Element[], { stems, use }: WideSearchRequest): Element[] {
  const { needs, kind } = use;
  const needsField = !!needs && needs !== 'pointer';
  const fits = (element: Element): boolean => {
    if (needsField) return inputOf(element) === needs || (needs === 'option' && opensList(element));
    return kind === 'action' ? isOperable(element) : isLive(element) || isHeading(element);
  };
  const hooks = inLowerCase((element) =>
    [
      element.localName,
      roleOf(element),
      ...Array.from(element.attributes, ({ name, value }) => hookText(name, value)),
    ].join(' '),
  );
  const texts = inLowerCase((element) => {
    const isShort = (hasOwnText(element) || fits(element)) && (element.textContent ?? '').length <= MAX_TEXT_LENGTH;
    return inputOf(element) ? nameOf(element) : isShort ? textOf(element) : '';
  });
  const pool = elements.filter((element) => !isNoTarget(element) && (!needsField || fits(element)));
  const weights = stems.map((stem) => {
    const holders = pool.filter((element) => hooks(element).includes(stem) || texts(element).includes(stem));
    return 1 / Math.log2(2 + holders.length);
  });
  const pointsIn = (text: string): number =>
    text ? stems.reduce((sum, stem, index) => sum + (text.includes(stem) ? (weights[index] ?? 0) : 0), 0) : 0;
  const inherited = new Map<Element, number>();
  const pointsAbove = (element: Element): number => {
    const parent = parentOf(element);
    if (!parent) return 0;
    if (!inherited.has(parent))
      inherited.set(parent, Math.max(pointsIn(hooks(parent)), INHERITED * pointsAbove(parent)));
    return inherited.get(parent) ?? 0;
  };
  const scored = pool.map((element) => {
    const neighbour = element.previousElementSibling;
    const isShownText = hasOwnText(element) || fits(element);
    const score =
      POINTS.hook * pointsIn(hooks(element)) +
      POINTS.text * Math.max(pointsIn(texts(element)), neighbour ? pointsIn(texts(neighbour)) / 2 : 0) +
      POINTS.above * pointsAbove(element) +
      (fits(element) ? POINTS.fit : 0) +
      (isShownText && isNew(element, kind) ? POINTS.isNew : 0);
    return { element, score };
  });
  const best = (list: typeof scored, count: number): typeof scored =>
    list.sort((a, b) => b.score - a.score).slice(0, count);
  // Whether an element is rendered costs more to ask, so only the leaders are asked.
  const leaders = best(
    scored.filter(({ score }) => score > 0),
    MOST.byWords * 8,
  ).map(({ element, score }) => ({ element, score: isRendered(element) ? score : score / 2 }));
  return best(leaders, MOST.byWords).map(({ element }) => element);
}

const hookText = (name: string, value: string): string =>
  name === 'style' || value.length > 2 * MAX_TEXT_LENGTH ? '' : name.startsWith('data-') ? `${name} ${value}` : value;

function inLowerCase(read: (element: Element) => string): (element: Element) => string {
  const known = new Map<Element, string>();
  return (element) => known.get(element) ?? known.set(element, read(element).toLowerCase()).get(element) ?? '';
}

interface Group {
  readonly members: readonly Element[];
  readonly grouping: Grouping;
}

/** The lists that the seeds belong to, each once. */
function groupsAround(
  seeds: readonly Element[],
  elements: readonly Element[],
  variants: readonly (readonly Element[])[],
): Group[] {
  const groups: Group[] = [];
  const add = (members: readonly Element[], grouping: Grouping): void => {
    if (members.length > 0 && !groups.some((other) => sameMembers(other.members, members)))
      groups.push({ members, grouping });
  };
  const byPath = new Map<string, Element[][]>();
  for (const members of variants) add(members, 'class');
  for (const seed of seeds) {
    const make = `${seed.localName} ${roleOf(seed)}`;
    const isKin = (other: Element): boolean => other.localName === seed.localName && roleOf(other) === roleOf(seed);
    if (!byPath.has(make)) byPath.set(make, groupsOf(elements.filter(isKin), 'path'));
    const holdsSeed = (members: readonly Element[]): boolean => members.includes(seed);
    const onPath = byPath.get(make)?.find(holdsSeed) ?? [];
    for (const grouping of ['section', 'class'] as const)
      for (const members of groupsOf(onPath, grouping).filter(holdsSeed)) add(members, grouping);
  }
  return groups.slice(0, MOST.groups);
}
