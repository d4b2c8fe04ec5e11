import { type Chain, link, type Link } from '../model/chain.js';
import type { Candidate, ElementFacts } from '../model/fingerprint.js';
import { captionOf } from './identity.js';
import { readsAsState } from './tokens.js';

const MAX_NAME_LENGTH = 80;
const FIELD_ROLES = /^(?:textbox|searchbox|combobox|listbox|checkbox|radio|switch|slider|spinbutton)$/;

const cssString = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** "Cart (2)" and "Cart 2" are the cart, whatever is in it. */
const uncounted = (name: string): string => name.replace(/(?<=\p{L})\s*(?:\(\d+\)|\s\d+)$/u, '');

const isPlainWord = (identifier: string): boolean => /^[A-Za-z_][\w-]*$/.test(identifier);

/**
 * The locators that a fingerprint implies, best first. None is known to be unique until a page confirms it.
 * `withoutText` leaves out those that lean on the element's own text, which a check may be about.
 */
export function rankedLocators(facts: ElementFacts, withoutText = false): Chain[] {
  const { tag, role, attributes = {} } = facts;
  const usable = (text: string | undefined): text is string =>
    !!text && text.length <= MAX_NAME_LENGTH && !text.includes('{{');
  const name = withoutText && captionOf(facts) !== facts.name ? undefined : facts.name;
  const by = (method: string, text: string | undefined): Link[] =>
    usable(text) ? [link(method, text), link(method, text, { exact: true })] : [];
  const isField = FIELD_ROLES.test(role ?? '') || tag === 'input';
  const links: Link[] = [
    ...(usable(attributes['testId']) ? [link('getByTestId', attributes['testId'])] : []),
    ...(isField && name !== attributes['placeholder'] ? by('getByLabel', name) : []),
    ...(role && usable(name) && uncounted(name) !== name ? [link('getByRole', role, { name: uncounted(name) })] : []),
    ...(role && usable(name) ? [link('getByRole', role, { name, exact: true })] : []),
    ...by('getByPlaceholder', attributes['placeholder']),
    ...by('getByAltText', attributes['alt']),
    ...by('getByTitle', attributes['title']),
    ...(!withoutText && usable(facts.text) ? [link('getByText', facts.text, { exact: true })] : []),
    ...(usable(attributes['href']) && !attributes['href'].includes(':id')
      ? [link('locator', `a[href=${cssString(attributes['href'])}]`)]
      : []),
    ...cssSelectors(facts).map((selector) => link('locator', selector)),
    ...(role
      ? [link('getByRole', role, ...(/^h\d$/.test(tag) ? [{ level: Number(tag[1]) }] : []))]
      : [link('locator', tag)]),
  ];
  const afterLabel = usable(facts.label)
    ? [[link('getByText', facts.label, { exact: true }), link('locator', ':scope + *')]]
    : [];
  return [...links.map((only) => [only]), ...afterLabel];
}

/** Selectors from the words that the page's author chose: id, attributes, then classes, the most particular first. */
export function cssSelectors({ tag, attributes = {}, classes = [] }: ElementFacts): string[] {
  const id = attributes['id'];
  const named = Object.entries(attributes).filter(
    ([name, value]) => /^(?:name|data-[\w-]+)$/.test(name) && !value.includes('{{'),
  );
  const lasting = classes
    .filter((name) => isPlainWord(name) && !readsAsState(name))
    .toSorted((a, b) => b.length - a.length);
  const byId = id && isPlainWord(id) ? [`#${id}`] : [];
  // A widget hands out its numbered ids in the order in which it happens to draw.
  const isNumbered = /\d/.test(id ?? '');
  return [
    ...(isNumbered ? [] : byId),
    ...named.slice(0, 2).map(([name, value]) => `${name === 'name' ? tag : ''}[${name}=${cssString(value)}]`),
    ...lasting.slice(0, 3).map((name) => `.${name}`),
    ...(isNumbered ? byId : []),
    ...classes
      .filter((name) => /^[A-Za-z][\w-]{3,}\*$/.test(name))
      .slice(0, 1)
      .map((name) => `[class*=${cssString(name.slice(0, -1))}]`),
  ];
}

/** The selectors for an ancestor that was kept as `tag#id.class`. */
function outlineSelectors(outline: string): string[] {
  const [head = '', ...classes] = outline.split('.');
  const [tag = '', id] = head.split('#');
  const selectors = cssSelectors({ tag, classes, attributes: id ? { id } : {} }).slice(0, 2);
  return /^(?:div|span)$/.test(tag) ? selectors : [...selectors, tag];
}

const ITEM_ROLES: Readonly<Record<string, string>> = { tr: 'row', li: 'listitem', article: 'article' };

export function containerLinks(outline: string): Chain[] {
  const role = ITEM_ROLES[/^\w+/.exec(outline)?.[0] ?? ''];
  return [
    ...(role ? [[link('getByRole', role)]] : []),
    ...outlineSelectors(outline).map((selector) => [link('locator', selector)]),
  ];
}

/** Locators for an element on the page: alone, then within its row, dialog and ancestors, and last by position. */
export function locatorOptions(element: Candidate, withoutText: boolean): Chain[] {
  const { item, collection } = element;
  const own = collection
    ? [
        ...rankedLocators(element, true).filter(([first]) => first?.method === 'getByTestId'),
        ...[...cssSelectors(element), element.tag].map((selector) => [link('locator', selector)]),
      ]
    : rankedLocators(element, withoutText);
  const keys = item?.texts.filter((text) => !text.includes('{{') && /\p{L}/u.test(text)).slice(0, 2) ?? [];
  const items = keys.flatMap((hasText) =>
    containerLinks(item?.outline ?? '').map((container) => [...container, link('filter', { hasText })]),
  );
  const [section] = element.sections ?? [];
  const scopes: Chain[] = [
    ...(item?.own ? [] : items),
    ...(element.dialog === undefined ? [] : [[link('getByRole', 'dialog')]]),
    ...(element.trail ?? []).flatMap(containerLinks),
    ...(section ? [[link('getByRole', 'heading', { name: section }), link('locator', ':scope + *')]] : []),
  ];
  const few = [...own.slice(0, 2), ...own.slice(-3)];
  return [
    ...own,
    ...(item?.own && !withoutText ? items : []),
    ...scopes.flatMap((scope) => few.map((option) => [...scope, ...option])),
    ...(collection
      ? []
      : own.slice(0, 1).flatMap((best) => [0, 1, 2, 3, 4, 5].map((index) => [...best, link('nth', index)]))),
  ];
}
