import { groupBy } from '../../model/group-by.js';
import {
  hasRole,
  holds,
  isField,
  isOperable,
  isWidget,
  lineOf,
  markupOf,
  under,
  widgetAround,
  type ViewElement,
} from '../../model/view.js';
import { DEEDS } from '../read/verbs.js';
import { columnOf, isColumnHeader } from './cells.js';

export const isListed = (element: ViewElement): boolean => hasRole(element, 'row listitem article');

const shapeOf = (element: ViewElement): string =>
  isListed(element) ? `${element.role}` : `${element.tag} ${element.classes?.[0]} ${element.children[0]?.tag}`;

export const partsOf = (element: ViewElement): ViewElement[] =>
  under(element).filter((part) => isWidget(part) || (part.hasOwnText && (isWidget(element) || !widgetAround(part))));

const groups = new WeakMap<ViewElement, readonly (readonly ViewElement[])[]>();

/** The rows, cards or entries that an element holds directly, by shape. */
export function groupsIn(parent: ViewElement): readonly (readonly ViewElement[])[] {
  const known = groups.get(parent);
  if (known) return known;
  const entries = parent.children.filter(
    (each) =>
      (each.text || (each.role === 'row' && under(each).some(isField))) &&
      !isHeaderRow(each) &&
      !isControlRow(each) &&
      !/^t(?:[hd]|head|body|foot)$/.test(each.tag) &&
      !hasRole(each, 'cell gridcell rowgroup columnheader'),
  );
  const repeats = (members: readonly ViewElement[]): boolean =>
    members.some(isListed) ||
    (members.length > 1 &&
      !members.every(isFormLine) &&
      !isLayout(members) &&
      members.some((member) => partsOf(member).length > 1)) ||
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
    element.children.some(isColumnHeader));

/** One control across a table, such as "Add another". */
const isControlRow = (element: ViewElement): boolean =>
  element.role === 'row' &&
  element.children.length === 1 &&
  under(element).some((part) => isWidget(part) && part.text === element.text) &&
  element.parent?.children.some((other) => other.children.length > 1) === true;

/** The parts of a page's layout each have a name of their own, and no class in common. */
const isLayout = (members: readonly ViewElement[]): boolean =>
  members.every(({ classes }) => !classes?.length) &&
  members.filter(({ attributes }) => /^\D+$/.test(attributes?.id ?? '')).length > 1 &&
  members.some((member) =>
    under(member).some((part) => part.level === 1 || part.role === 'list' || part.tag === 'form'),
  );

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

/** A link such as "Edit" does something to its row. A record of that name has a column, and no twin beside it. */
function isAction(part: ViewElement, item: ViewElement): boolean {
  if (item.role !== 'row' || !widgetAround(part) || !DEEDS.has(part.text?.toLowerCase() ?? '')) return false;
  const neighbour = item.parent?.children.find((other) => other !== item && !isHeaderRow(other));
  return neighbour
    ? under(neighbour).some(({ text }) => text === part.text)
    : !lineOf(part).some((outer) => columnOf(outer));
}

/** The text that an item goes by. */
export function titleOf(item: ViewElement): ViewElement | undefined {
  const texts = under(item).filter((part) => /\p{L}/u.test(part.text ?? ''));
  const own = texts.filter((part) => part.hasOwnText && widgetAround(part)?.role !== 'button' && !isAction(part, item));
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
