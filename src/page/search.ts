import type { Candidate, Collection, Fingerprint, Sighting } from '../model/fingerprint.js';
import { MAX_CANDIDATES, type SearchRequest } from '../model/page-api.js';
import { describeGroup, groupsOf } from './collections.js';
import { describeElement, describeScreen } from './describe.js';
import { listPosition, placeAmong } from './items.js';
import { rankOf } from './similar.js';
import { refOf } from './refs.js';
import { revealHint } from './reveal-hint.js';
import { nameOf, roleOf } from './role.js';
import { holdersOf, shortlist } from './shortlist.js';
import { textOf } from './text.js';
import { ancestorsOf, elementsUnder, isRendered } from './tree.js';

export function search(scope: readonly Element[], asked: SearchRequest): Sighting {
  const request = { ...asked, hint: revealHint(asked.hint) };
  const { hint, where, testIdAttribute } = request;
  const elements = elementsIn(scope, where);
  const candidates = hint.collection
    ? findGroups(elements, hint.collection, request)
    : describeCandidates(shortlist(elements, hint, MAX_CANDIDATES), testIdAttribute, hint.rank && new Set(elements));
  return sightingOf(candidates, hint);
}

export const elementsIn = (scope: readonly Element[], where: SearchRequest['where']): readonly Element[] =>
  where === 'among'
    ? scope
    : where === 'document'
      ? elementsUnder(document)
      : [...new Set(scope.flatMap((root) => elementsUnder(root)))];

export function sightingOf<Seen extends Candidate>(
  candidates: readonly Seen[],
  hint: Fingerprint | undefined,
): Sighting & { readonly candidates: readonly Seen[] } {
  const isOnPage = (text: string): boolean => holdersOf(text).some(({ element }) => isRendered(element));
  return { screen: describeScreen(), candidates, remainingTexts: (hint?.near ?? []).filter(isOnPage) };
}

/** With a `scope`, each also gets its rank among the elements of its make. */
export function describeCandidates(
  chosen: readonly Element[],
  testIdAttribute: string,
  scope: ReadonlySet<Element> | undefined,
): Candidate[] {
  return chosen.map((element) => {
    const facts = describeElement(element, testIdAttribute, 'candidate');
    return {
      ...facts,
      position: listPosition(element) ?? placeAmong(element, twinsAmong(chosen, element)),
      rank: scope && rankOf(element),
      rankInScope: scope && rankOf(element, (other) => scope.has(other)),
      inside: ancestorsOf(element)
        .filter((ancestor) => chosen.includes(ancestor))
        .map(refOf),
    };
  });
}

export const twinsAmong = (elements: readonly Element[], element: Element): Element[] =>
  elements.filter(
    (other) =>
      other !== element &&
      other.localName === element.localName &&
      !other.contains(element) &&
      !element.contains(other) &&
      textOf(other) === textOf(element) &&
      nameOf(other) === nameOf(element) &&
      isRendered(other),
  );

function findGroups(
  elements: readonly Element[],
  { grouping }: Collection,
  { hint, testIdAttribute, where }: SearchRequest,
): Candidate[] {
  if (where === 'among') return elements.length > 0 ? [describeGroup(elements, grouping, testIdAttribute)] : [];
  const groups = groupsOf(
    elements.filter((element) => roleOf(element) === hint.role),
    grouping,
  );
  const leaders = new Set(
    shortlist(
      [...new Set(groups.flatMap((group) => group.slice(0, 1)))],
      { ...hint, text: hint.collection?.texts[0] },
      MAX_CANDIDATES,
    ),
  );
  return groups
    .filter((group) => leaders.has(group[0] as Element))
    .map((group) => describeGroup(group, grouping, testIdAttribute));
}
