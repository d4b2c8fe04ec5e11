import { groupBy } from '../../model/group-by.js';
import {
  hasRole,
  holds,
  isChrome,
  isOperable,
  isWidget,
  lineOf,
  mainHeading,
  markupOf,
  under,
  widgetAround,
  type ViewElement,
} from '../../model/view.js';
import { markupSenses, senses } from '../../match/vocabulary.js';

const isListed = (element: ViewElement): boolean => hasRole(element, 'row listitem article');

const shapeOf = (element: ViewElement): string =>
  isListed(element) ? `${element.role}` : `${element.tag} ${element.classes?.[0]} ${element.children[0]?.tag}`;

const partsOf = (element: ViewElement): ViewElement[] =>
  under(element).filter((part) => isWidget(part) || (part.hasOwnText && (isWidget(element) || !widgetAround(part))));

const groups = new WeakMap<ViewElement, readonly (readonly ViewElement[])[]>();

/** The rows, cards or entries that an element holds directly, by shape. */
function groupsIn(parent: ViewElement): readonly (readonly ViewElement[])[] {
  const known = groups.get(parent);
  if (known) return known;
  const entries = parent.children.filter(
    (each) =>
      each.text &&
      !isHeaderRow(each) &&
      !/^t(?:[hd]|head|body|foot)$/.test(each.tag) &&
      !hasRole(each, 'cell gridcell rowgroup columnheader'),
  );
  const repeats = (members: readonly ViewElement[]): boolean =>
    members.some(isListed) ||
    (members.length > 1 && !members.every(isFormLine) && members.some((member) => partsOf(member).length > 1)) ||
    members.some(
      (member) => /(?:^|[\s_-])(?:card|result|tile|item)(?:\s|$)/.test(markupOf(member)) && partsOf(member).length > 1,
    );
  const found = [...groupBy(entries, shapeOf).values()].filter(repeats);
  groups.set(parent, found);
  return found;
}

const isHeaderRow = (element: ViewElement): boolean =>
  element.role === 'row' &&
  (/^t(?:head|foot)$/.test(element.parent?.tag ?? '') ||
    element.children.every(({ tag }) => tag === 'th') ||
    (element.children.some(({ role }) => role === 'columnheader') &&
      !element.children.some((cell) => cell.tag === 'td' && cell.text)));

const isFormLine = (element: ViewElement): boolean =>
  under(element).some((part) => part.accepts === 'text' || part.accepts === 'option') &&
  !under(element).some((part) => hasRole(part, 'button link') || part.level);

export const peersOf = (element: ViewElement): readonly ViewElement[] =>
  (element.parent && groupsIn(element.parent).find((group) => group.includes(element))) ?? [];

export const isItem = (element: ViewElement): boolean => peersOf(element).length > 0;

export const itemAround = (element: ViewElement): ViewElement | undefined => {
  const line = lineOf(element);
  const edge = line.findIndex((outer) => outer.isDialog);
  const items = line.slice(0, edge < 0 ? undefined : edge).filter(isItem);
  // The lines of a cell are not items of their own.
  return items.find((item) => isListed(item) && (item.role === 'row' || partsOf(item).length > 1)) ?? items[0];
};

/** The text that an item goes by. */
export function titleOf(item: ViewElement): ViewElement | undefined {
  const texts = under(item).filter((part) => /\p{L}/u.test(part.text ?? ''));
  const own = texts.filter((part) => part.hasOwnText && widgetAround(part)?.role !== 'button');
  return (
    texts.find((part) => part.level) ??
    (item.role === 'row' ? undefined : own.find((part) => widgetAround(part)?.role === 'link')) ??
    own[0]
  );
}

/** The link that opens an item. */
export function linkOf(item: ViewElement): ViewElement | undefined {
  const title = titleOf(item);
  const links = under(item).filter((part) => part.role === 'link');
  const opens = (part: ViewElement): boolean =>
    isOperable(part) && /^(?:view|open|details|show|read more|more)\b/i.test(part.name ?? '');
  return (
    links.find((link) => title && (holds(link, title) || holds(title, link))) ??
    under(item).find(opens) ??
    (links.length === 1 && !/\p{L}{3}/u.test(links[0]?.text ?? '') && /\d/.test(links[0]?.text ?? '')
      ? links[0]
      : undefined)
  );
}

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
}

/** A wrapper may leave the naming to its only child. */
const markupWithin = (item: ViewElement): string =>
  [item, ...(item.children.length === 1 ? item.children : [])].map(markupOf).join(' ');

/** The lists that a noun such as "result" or "invoice" could mean, if they are equally likely. */
export function collectionsIn(elements: readonly ViewElement[], noun: string): Collection[] {
  const sought = senses(noun).filter(
    (sense, _, all) => all.length === 1 || !/^(?:search|list|table|data)$/.test(sense),
  );
  const says = (words: readonly string[]): boolean => sought.every((sense) => words.includes(sense));
  const inChrome = elements[0] !== undefined && isChrome(elements[0]);
  const scored = elements.flatMap((holder) => {
    const isEmptyList = holder.children.length === 0 && (holder.tag === 'tbody' || holder.role === 'list');
    return (isEmptyList ? [[]] : groupsIn(holder)).flatMap((group) => {
      if (!inChrome && isChrome(holder)) return [];
      const members = group.filter((member) => group.length > 1 || !NOTHING.test(member.text ?? ''));
      const [first] = group;
      const listed = first ? isListed(first) : true;
      const isRows = first ? first.role === 'row' : holder.tag === 'tbody';
      const own = group.length > 0 && group.every((member) => says(markupSenses(markupWithin(member))));
      const named = sought.join() === 'row' ? isRows : own || says(titlesAround(holder));
      if (!named && !isAnyItem(noun)) return [];
      const nested = lineOf(holder).some(
        (outer) =>
          elements.includes(outer) &&
          outer !== elements[0] &&
          isItem(outer) &&
          (isListed(outer) || peersOf(outer).length > 2),
      );
      const isLayout =
        !listed && group.some((member) => under(member).some((part) => hasRole(part, 'table list form')) && !own);
      const score =
        (named ? 4 : 0) +
        (own && !isAnyItem(noun) ? 2 : 0) +
        (listed ? 2 : 0) -
        (nested ? 5 : 0) -
        (isLayout ? 5 : 0) +
        (members.length > 0 ? 0.5 : 0);
      return [{ holder, members, named, score }];
    });
  });
  const best = Math.max(0, ...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === best);
}

/** What the page says of a list: its markup, its caption, its first column, and the heading before it. */
function titlesAround(holder: ViewElement): string[] {
  const line = lineOf(holder)
    .slice(0, 3)
    .filter((outer) => outer.parent);
  const { elements } = holder.view;
  const heading = elements.slice(0, holder.index).findLast((element) => element.level && !isChrome(element));
  const governs =
    heading &&
    (heading === mainHeading(elements) ||
      lineOf(holder)
        .slice(0, 8)
        .some((outer) => holds(outer, heading)));
  const between = heading ? elements.slice(heading.end, holder.index) : [];
  const firstColumn = under(holder).find((part) => part.column)?.column;
  const texts = [
    ...line.map(({ name }) => name),
    firstColumn,
    governs &&
    !between.some((element) => element.tag === 'tbody' || (element.role === 'listitem' && !isChrome(element)))
      ? heading.text
      : '',
  ];
  return [...markupSenses(line.map(markupOf).join(' ')), ...senses(texts.join(' '))];
}
