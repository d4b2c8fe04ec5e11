import { groupBy } from '../../model/group-by.js';
import {
  hasRole,
  holds,
  isChrome,
  isField,
  isWidget,
  lineOf,
  mainHeading,
  markupOf,
  under,
  type ViewElement,
} from '../../model/view.js';
import { markupSenses, senses } from '../../match/vocabulary.js';
import { groupsIn, isItem, isListed, partsOf, peersOf } from './items.js';

/** Says that there is nothing to list. */
export const NOTHING =
  /^\s*(?:no|nothing|0)\s+\p{L}+(?:\s+\p{L}+)*?\s*\b(?:found|yet|here|match\w*|available|to show|results?|items?|data|left)\b|^\s*(?:no (?:results?|items?|data|matches)|nothing)\b|\bis empty\b/iu;

const ANY_ITEM = new Set([
  'result',
  'item',
  'row',
  'entry',
  'record',
  'line',
  'card',
  'tile',
  'one',
  'hit',
  'match',
  'thing',
  'element',
  'product',
]);

export const isAnyItem = (noun: string): boolean =>
  ANY_ITEM.has(
    senses(noun)
      .filter((sense) => !/^(?:search|list|table|data)$/.test(sense))
      .join(' '),
  );

export interface Collection {
  readonly holder: ViewElement;
  readonly members: readonly ViewElement[];
  /** The page itself calls them by the noun. */
  readonly named: boolean;
  /** It does so in the list itself, and not only in a heading that may be about something else. */
  readonly sure: boolean;
}

/** How well each sign shows that a list is the one meant. */
const POINTS = { members: 6, holder: 4, heading: 3, screen: 2, entries: 2, inner: -5 } as const;

/** A wrapper may leave the naming to its only child. */
const markupWithin = (item: ViewElement): string =>
  [item, ...(item.children.length === 1 ? item.children : [])].map(markupOf).join(' ');

export const tableAround = (element: ViewElement): ViewElement | undefined =>
  lineOf(element).find((outer) => hasRole(outer, 'table grid treegrid'));

/** Part of what the app says about an action, and no entry of its data. */
export const isInNotice = (element: ViewElement): boolean =>
  lineOf(element)
    .slice(0, 4)
    .some(
      (outer) =>
        outer.parent &&
        (hasRole(outer, 'alert status') || /message|error|alert|toast|flash|notice|snackbar/i.test(markupOf(outer))) &&
        !under(outer).some((part) => isField(part) || part.role === 'row'),
    );

/** Links or buttons that do something to the screen, and are no entries of it. */
function isControlBar(holder: ViewElement, members: readonly ViewElement[]): boolean {
  const markup = lineOf(holder)
    .slice(0, 2)
    .filter(({ parent }) => parent)
    .map(markupOf)
    .join(' ');
  return (
    members.length > 0 &&
    members.every((member) => member.role !== 'row' && partsOf(member).length <= 1) &&
    members.some((member) => under(member).some(isWidget)) &&
    (/tools\b|toolbar|action|button|tabs|pag(?:er|ing|ination)|menu|nav|filter|crumb/i.test(markup) ||
      (members.length === 1 && /^(?:add|edit)$/.test(senses(members[0]?.text ?? '')[0] ?? '')))
  );
}

const isCard = (member: ViewElement): boolean =>
  under(member).some((part) => part.level) && under(member).some(isWidget);

/** The words with which a page says that it has none of these. */
export function noneOf(noun: string): RegExp {
  const word = (senses(noun).at(-1) ?? '').replace(/[^a-z]/g, '').replace(/y$/, '(?:y|ie)');
  const nouns = `(?:${word && `${word}|`}result|match)(?:e?s)?`;
  return new RegExp(`(?:^|[^\\w.,]\\s?)(?:0|no) (?:matching )?${nouns}\\b(?! selected)|^\\s*${nouns}:? ?\\(0\\)`, 'i');
}

export const noticeOfNone = (elements: readonly ViewElement[], noun: string): ViewElement | undefined => {
  const none = noneOf(noun);
  return elements.findLast(
    (element) =>
      (element.hasOwnText || element.level) &&
      (element.text?.length ?? 0) < 120 &&
      none.test(element.text ?? '') &&
      !isChrome(element) &&
      !lineOf(element).some((outer) => isListed(outer) && peersOf(outer).length > 1),
  );
};

/** The lists that a noun such as "result" or "invoice" could mean. Where the page says that it has none, no list is guessed. */
export function collectionsIn(elements: readonly ViewElement[], noun: string): Collection[] {
  const lists = possibleCollections(elements, noun);
  const isGuess = ({ sure, members }: Collection): boolean => !sure && members.length > 0;
  return lists.some(isGuess) && noticeOfNone(elements, noun) ? lists.filter((list) => !isGuess(list)) : lists;
}

/** All that are equally likely, whatever the page says of their number. */
export function possibleCollections(elements: readonly ViewElement[], noun: string): Collection[] {
  const sought = senses(noun).filter(
    (sense, _, all) => all.length === 1 || !/^(?:search|list|table|data)$/.test(sense),
  );
  const says = (words: readonly string[]): boolean => sought.every((sense) => words.includes(sense));
  const [top] = elements;
  const inChrome = top !== undefined && isChrome(top);
  const isAboutRows = sought.join() === 'row';
  const isAboutScreen = top && says(senses(`${top.view.title} ${mainHeading(top.view.elements)?.text ?? ''}`));
  const scored = elements.flatMap((holder) => {
    const isEmptyList = holder.children.length === 0 && (holder.tag === 'tbody' || holder.role === 'list');
    return (isEmptyList ? [[]] : groupsIn(holder)).flatMap((group) => {
      const members = group.filter((member) => group.length > 1 || !NOTHING.test(member.text ?? ''));
      const [first] = group;
      const listed = first ? isListed(first) : true;
      const isRows = first ? first.role === 'row' : holder.tag === 'tbody';
      const own = !isAboutRows && group.length > 0 && group.every((member) => says(markupSenses(markupWithin(member))));
      const sure = isAboutRows ? isRows : own || says(ownTitles(holder));
      const isAside = isInNotice(holder) || isControlBar(holder, group) || (!inChrome && isChrome(holder));
      if (
        !listed &&
        group.some((member) => under(member).some((part) => part.labelFor !== undefined)) &&
        !own &&
        !group.every(isCard)
      )
        return [];
      if (isAside && (!sure || isAnyItem(noun) || isChrome(holder))) return [];
      const byHeading = !isAboutRows && says([...ownTitles(holder), ...senses(headingOver(holder))]);
      const byScreen = isAboutScreen && isRows && !isAboutRows && !isAnyItem(noun);
      const named = sure || byHeading || byScreen === true;
      if (!named && !isAnyItem(noun)) return [];
      const nested = lineOf(holder).some(
        (outer) =>
          elements.includes(outer) && outer !== top && isItem(outer) && (isListed(outer) || peersOf(outer).length > 2),
      );
      const isLayout =
        !listed && group.some((member) => under(member).some((part) => hasRole(part, 'table list form')) && !own);
      const score =
        (own && !isAnyItem(noun)
          ? POINTS.members
          : sure
            ? POINTS.holder
            : byHeading
              ? POINTS.heading
              : named
                ? POINTS.screen
                : 0) +
        (listed || group.every(isCard) ? POINTS.entries : 0) +
        (nested ? POINTS.inner : 0) +
        (isLayout ? POINTS.inner : 0) +
        (members.length > 0 || isRows ? 0.5 : 0) +
        // Under one heading, a table of records comes before the bullets that explain it.
        (named && isRows ? 0.25 : 0);
      return [{ holder, members, named, sure, score, table: isRows ? tableAround(holder) : undefined }];
    });
  });
  const best = Math.max(0, ...scored.map(({ score }) => score));
  const likeliest = scored.filter(({ score }) => score === best);
  return [...groupBy(likeliest, (list) => list.table ?? list).values()].flatMap(([list, ...bodies]) =>
    list?.table && bodies.length > 0
      ? { ...list, holder: list.table, members: [list, ...bodies].flatMap(({ members }) => members) }
      : (list ?? []),
  );
}

/** What a list says of itself: its markup, its caption and its first column. */
function ownTitles(holder: ViewElement): string[] {
  const line = lineOf(holder)
    .slice(0, 3)
    .filter((outer) => outer.parent && outer.tag !== 'main');
  const firstColumn = under(tableAround(holder) ?? holder).find(
    (part) => part.role === 'columnheader' && part.text,
  )?.text;
  return [
    ...markupSenses(line.map(markupOf).join(' ')),
    ...senses([...line.map(({ name }) => name), firstColumn].join(' ')),
  ];
}

/** The heading before a list, unless another list lies between. */
function headingOver(holder: ViewElement): string {
  const { elements } = holder.view;
  const heading = elements.slice(0, holder.index).findLast((element) => element.level && !isChrome(element));
  if (!heading) return '';
  const governs =
    heading === mainHeading(elements) ||
    lineOf(holder)
      .slice(0, 8)
      .some((outer) => holds(outer, heading));
  const isOtherList = (element: ViewElement): boolean =>
    (element.tag === 'tbody' && tableAround(element) !== tableAround(holder)) ||
    (element.role === 'list' &&
      element.children.length > 0 &&
      !holds(element, holder) &&
      !isChrome(element) &&
      !isControlBar(element, element.children));
  return governs && !elements.slice(heading.end, holder.index).some(isOtherList) ? (heading.text ?? '') : '';
}
