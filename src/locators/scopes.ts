// What a locator can start from when the element's own ways fit others too.
import { type Chain, link, type Link } from '../model/chain.js';
import type { ElementFacts } from '../model/fingerprint.js';
import { BODY_ROWS, byColumn, byKind, byRoleAndName, css, isCell } from './element-locators.js';

const MAX_ANCESTORS = 10;
const MAX_DEPTH = 3;
const ITEM_ROLES: Readonly<Record<string, string>> = { tr: 'row', li: 'listitem', article: 'article' };

/** An ancestor that was kept as `tag#id.class`. */
export function fromOutline(outline = ''): ElementFacts {
  const [head = '', ...classes] = outline.split('.');
  const [tag = '', id] = head.split('#');
  return { tag: tag || 'div', role: ITEM_ROLES[tag], classes, attributes: id ? { id } : {} };
}

export const atPosition = (position: number): Link =>
  position === 0 ? link('first') : position === -1 ? link('last') : link('nth', position);

/** An outline has no role, so that is taken from the ancestor itself, or from the column that the element stands in. */
export function itemOf({ item, column }: ElementFacts, ancestors: readonly ElementFacts[]): ElementFacts {
  const facts = fromOutline(item?.outline);
  const own = ancestors.find(({ tag, role = '' }) => tag === facts.tag && Object.values(ITEM_ROLES).includes(role));
  return { ...facts, role: facts.role ?? own?.role ?? (column ? 'row' : undefined) };
}

/** The element's row or card, by a text that tells it from the others. */
export function itemLocators(element: ElementFacts, ancestors: readonly ElementFacts[]): Chain[] {
  const { item } = element;
  const texts = [...new Set([...(item?.distinct ?? []), ...(item?.texts ?? [])])];
  const keys = texts.filter((text) => !text.includes('{{') && /\p{L}/u.test(text)).slice(0, 2);
  const kinds = byKind(itemOf(element, ancestors)).slice(0, 3);
  return keys.flatMap((hasText) => kinds.map((kind) => [...kind, link('filter', { hasText })]));
}

/** The row or card at a position in its list, which may be one of the first few lists on the page. */
export function itemsAt({ item, trail }: ElementFacts, position: number): Chain[] {
  const facts = fromOutline(item?.outline ?? trail?.[0]);
  const [list, kinds] = facts.tag === 'tr' ? ['table', [BODY_ROWS]] : ['ul, ol', byKind(facts).slice(0, 3)];
  const lists = [[], ...[0, 1, 2].map((index) => [...css(list), link('nth', index)])];
  return lists.flatMap((each) => kinds.map((kind) => [...each, ...kind, atPosition(position)]));
}

export const containerLocators = (container: ElementFacts): Chain[] =>
  [...(container.role === 'row' ? [] : byRoleAndName(container)), ...byKind(container)].slice(0, 4);

/** A field that only stands beside its label is the one in the box that has the label. */
export function inLabelledBox({ tag, label = '' }: ElementFacts, ancestors: readonly ElementFacts[]): Chain[] {
  const box = label && ancestors.find(({ text }) => text?.includes(label));
  return box
    ? [...byKind(box), css(box.tag)].map((kind) => [...kind, link('filter', { hasText: label }), ...css(tag)])
    : [];
}

/** The row and column, the dialog, the ancestors and the section. `ancestors` are innermost first. */
export function scopesOf(element: ElementFacts, ancestors: readonly ElementFacts[]): Chain[] {
  const { item, dialog, sections: [section] = [] } = element;
  const items = item?.own ? [] : itemLocators(element, ancestors);
  const cells = isCell(element) ? [] : byColumn(element);
  return [
    ...items,
    ...[[], ...items.slice(0, 1)].flatMap((row) => cells.map((cell) => [...row, ...cell])),
    ...(dialog === undefined ? [] : [[link('getByRole', 'dialog')]]),
    ...ancestors.slice(0, MAX_ANCESTORS).flatMap(containerLocators),
    ...(section ? [[link('getByRole', 'heading', { name: section }), ...css(':scope + *')]] : []),
  ];
}

/** The tags on the way down from an ancestor, for an element that has nothing else. */
export const pathsTo = (element: ElementFacts, ancestors: readonly ElementFacts[]): Chain[] =>
  ancestors.slice(0, MAX_DEPTH).flatMap((ancestor, depth) => {
    const tags = [element, ...ancestors.slice(0, depth)].map(({ tag }) => tag).reverse();
    return containerLocators(ancestor).map((start) => [...start, ...css([':scope', ...tags].join(' > '))]);
  });
