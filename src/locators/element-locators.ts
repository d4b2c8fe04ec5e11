// The ways in which a locator can name an element, best first. None is known to be unique until a page confirms it.
import { captionOf } from '../match/identity.js';
import { readsAsState } from '../match/tokens.js';
import { type Chain, link, type Link } from '../model/chain.js';
import type { ElementFacts } from '../model/fingerprint.js';

const MAX_NAME_LENGTH = 80;
const FIELD_ROLES = /^(?:textbox|searchbox|combobox|listbox|checkbox|radio|switch|slider|spinbutton)$/;
const EXACT = { exact: true };

export const css = (selector: string): Chain => [link('locator', selector)];

export const cssString = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A text with a placeholder is different in each run. */
const isUsable = (text: string | undefined): text is string =>
  !!text && text.length <= MAX_NAME_LENGTH && !text.includes('{{');

const isIdentifier = (name: string): boolean => /^[A-Za-z_][\w-]*$/.test(name);

const by = (method: string, text: string | undefined): Chain[] =>
  isUsable(text) ? [[link(method, text)], [link(method, text, EXACT)]] : [];

const byTestId = ({ attributes }: ElementFacts): Chain[] => by('getByTestId', attributes?.['testId']).slice(0, 1);

export const byRoleAndName = ({ role, name }: ElementFacts): Chain[] =>
  role && isUsable(name) ? [[link('getByRole', role, { name, ...EXACT })]] : [];

const byRole = ({ role, tag }: ElementFacts): Chain[] =>
  role ? [[link('getByRole', role, ...(/^h\d$/.test(tag) ? [{ level: Number(tag[1]) }] : []))]] : [];

/** Selectors from the words that the page's author chose: id, attributes, then classes, the most particular first. */
export function cssSelectors({ tag, attributes = {}, classes = [] }: ElementFacts): string[] {
  const { id = '' } = attributes;
  const byId = isIdentifier(id) ? [`#${id}`] : [];
  const byAttribute = Object.entries(attributes)
    .filter(([name, value]) => /^(?:name|data-[\w-]+)$/.test(name) && isUsable(value))
    .map(([name, value]) => `${name === 'name' ? tag : ''}[${name}=${cssString(value)}]`);
  const byClass = classes.filter((name) => isIdentifier(name) && !readsAsState(name)).map((name) => `.${name}`);
  const hashed = classes.find((name) => /^[A-Za-z][\w-]{3,}\*$/.test(name));
  const others = [...byAttribute.slice(0, 2), ...byClass.sort((a, b) => b.length - a.length).slice(0, 3)];
  return [
    // A widget hands out its numbered ids in the order in which it happens to draw.
    ...(/\d/.test(id) ? [...others, ...byId] : [...byId, ...others]),
    ...(hashed ? [`[class*=${cssString(hashed.slice(0, -1))}]`] : []),
  ];
}

/** The ways that also fit other elements of its kind, as for a container or the members of a list. */
export const byKind = (element: ElementFacts): Chain[] => [
  ...byTestId(element),
  ...byRole(element),
  ...cssSelectors(element).map(css),
  ...(/^(?:div|span)$/.test(element.tag) ? [] : [css(element.tag)]),
];

export const isCell = ({ tag, role }: ElementFacts): boolean => tag === 'td' || !!role?.endsWith('cell');

/** The cells under the element's column header, wherever the column moves. Only XPath can say that. */
export function byColumn(element: ElementFacts): Chain[] {
  const { tag, column } = element;
  if (!isUsable(column) || column.includes('"')) return [];
  const under = (cell: string, headers: string): Chain => {
    const header = `${headers}[normalize-space()="${column}"]`;
    return css(`xpath=.//${cell}[${header} and count(preceding-sibling::*)=count(${header}/preceding-sibling::*)]`);
  };
  const inTable = under('td', 'ancestor::table[1]//th');
  const grid = 'ancestor::*[@role="grid" or @role="treegrid" or @role="table"][1]';
  const inGrid = under('*[@role="gridcell" or @role="cell"]', `${grid}//*[@role="columnheader"]`);
  return tag === 'td' ? [inTable] : isCell(element) ? [inGrid] : [inTable, inGrid];
}

const climb = (levels: number): Chain => (levels > 0 ? css(Array(levels).fill('..').join('/')) : []);

/** The element beside a text, or beside the box that is `levels` above that text. */
export function besideLabel({ tag, label }: ElementFacts, levels = 0, side: 'after' | 'before' = 'after'): Chain[] {
  const sibling = css(side === 'after' ? ':scope + *' : 'xpath=preceding-sibling::*[1]');
  const beside = isUsable(label) && [link('getByText', label, EXACT), ...climb(levels), ...sibling];
  return beside ? [beside, [...beside, ...css(tag)]] : [];
}

/** The ways to one element. `withoutText` leaves out those that lean on its own text, which a check may be about. */
export function elementLocators(element: ElementFacts, withoutText = false): Chain[] {
  const { tag, role = '', attributes = {} } = element;
  const name = withoutText && captionOf(element) !== element.name ? undefined : element.name;
  // "Cart (2)" and "Cart 2" are the cart, whatever is in it.
  const uncounted = isUsable(name) && name.replace(/(?<=\p{L})\s*(?:\(\d+\)|\s\d+)$/u, '');
  const isLabelled = (FIELD_ROLES.test(role) || tag === 'input') && name !== attributes['placeholder'];
  const { href } = attributes;
  return [
    ...byTestId(element),
    ...(isLabelled ? by('getByLabel', name) : []),
    ...(role && uncounted && uncounted !== name ? [[link('getByRole', role, { name: uncounted })]] : []),
    ...byRoleAndName({ ...element, name }),
    ...by('getByPlaceholder', attributes['placeholder']),
    ...by('getByAltText', attributes['alt']),
    ...by('getByTitle', attributes['title']),
    ...(withoutText ? [] : by('getByText', element.text).slice(1)),
    ...(isCell(element) ? byColumn(element) : []),
    ...(!withoutText && isUsable(href) && !href.includes(':id') ? [css(`a[href=${cssString(href)}]`)] : []),
    ...byRole(element),
    // Behind a modal dialog, as a toast may be, `getByRole` finds nothing.
    ...(role && 'ariaHidden' in element && element.ariaHidden ? [css(`[role=${cssString(role)}]`)] : []),
    ...cssSelectors(element).map(css),
    ...besideLabel(element),
    css(tag),
  ];
}

export const BODY_ROWS = css('tbody > tr:has(td)');

/** The ways to the members of a list, and to those that may join them. `shared` is what they all have. */
export function memberLocators(shared: ElementFacts): Chain[] {
  const members = { ...shared, attributes: { ...shared.attributes, id: '' } };
  const { tag } = members;
  return [
    ...byTestId(members),
    ...(tag === 'tr' ? [BODY_ROWS] : []),
    ...byRoleAndName(members),
    ...(isCell(members) ? byColumn(members) : []),
    ...byKind(members),
    ...['', ...cssSelectors(members)].map((selector) => css(`:scope > ${tag}${selector.replace(/^\w+/, '')}`)),
    css(tag),
  ];
}

/** A text or picture that an element is known by. */
export interface Anchor {
  /** Links that match it, best first. */
  readonly links: readonly Link[];
  readonly text?: string | undefined;
  /** How many levels it lies below the element. */
  readonly depth: number;
}

export function byAnchor(element: ElementFacts, { links, text, depth }: Anchor): Chain[] {
  const filters = links.map((each) => link('filter', { has: { chain: [each] } }));
  if (text) filters.push(link('filter', { hasText: text }));
  const fromText = text && depth >= 0 ? [[link('getByText', text, EXACT), ...climb(depth)]] : [];
  const holding = byKind(element).flatMap((kind) => filters.map((filter) => [...kind, filter]));
  return [
    ...(element.role === 'row' ? [] : byRoleAndName(element)),
    ...(depth === 0 ? [...fromText, ...holding] : [...holding, ...fromText]),
  ];
}
