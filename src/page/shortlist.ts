import { memoize } from '../match/memoize.js';
import { tokensOf } from '../match/tokens.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { DIGEST } from '../model/plain-text.js';
import { roleOf } from './role.js';
import { hasOwnText, hasWords } from './text.js';
import { isRendered, parentOf, perLook, queryAll, shadowRootsOf } from './tree.js';

const POINTS = { role: 4, tag: 1, words: 6, tokens: 3, context: 6, rendered: 3 };
const CONTEXT_LEVELS = 6;
const STEP_DOWN = 0.5;
const WRAPPER_LEVELS = 5;
const WRAPPER_CHILDREN = 6;
const MAX_WORDS = 12;
const MAX_TEXT_LENGTH = 600;
const NOT_A_TARGET = new Set([
  'html',
  'head',
  'script',
  'style',
  'meta',
  'link',
  'title',
  'template',
  'br',
  'path',
  'g',
  'defs',
  'option',
]);
const NAMING_ATTRIBUTES = ['aria-label', 'placeholder', 'title', 'alt', 'value'];
const ROLE_VARIES = new Set(['a', 'area', 'input', 'select', 'img', 'section', 'form', 'th']);

export const isNoTarget = ({ localName }: Element): boolean => NOT_A_TARGET.has(localName);

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+|[^\s\p{L}\p{N}]/gu) ?? [];

/** The elements whose own text holds this one. Many searches share one reading of the page. */
export function holdersOf(text: string): { readonly element: Element; readonly isExact: boolean }[] {
  const wanted = text.toLowerCase();
  return textNodes(document).flatMap(({ node, lower }) =>
    lower.includes(wanted) && node.parentElement
      ? { element: node.parentElement, isExact: lower.trim() === wanted }
      : NONE,
  );
}

const NONE: readonly never[] = [];

export const textNodes = perLook((root: Document): readonly { node: Text; lower: string }[] => {
  const found: { node: Text; lower: string }[] = [];
  for (const tree of [root, ...shadowRootsOf(root)]) {
    const walker = root.createTreeWalker(tree, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode() as Text | null; node; node = walker.nextNode() as Text | null) {
      // Frameworks split one text over several nodes.
      const text = node.nextSibling ? node.wholeText : node.data;
      if (text.length < MAX_TEXT_LENGTH) found.push({ node, lower: text.toLowerCase() });
    }
  }
  return found;
});

/** The elements worth describing in full, by evidence that is cheap to read on a very large page. */
export function shortlist(elements: readonly Element[], hint: Fingerprint, size: number): Element[] {
  const wordShare = wordShareOf(hint);
  const tokenShare = tokenShareOf(hint);
  const closeness = contextCloseness(hint);
  const scored: { element: Element; score: number; order: number }[] = [];
  for (const element of elements) {
    const tag = element.localName;
    if (isNoTarget(element) && tag !== hint.tag) continue;
    const role = quickRoleOf(element, tag);
    const sameRole = role === hint.role || (role !== undefined && role === hint.hostRole);
    const own = POINTS.words * wordShare(element) + POINTS.tokens * tokenShare(element);
    if (!sameRole && own === 0 && role === undefined && element.firstElementChild) continue;
    const evidence = own + POINTS.context * closeness(element);
    if (!sameRole && evidence === 0) continue;
    const isBare = role === undefined && !hasOwnText(element);
    const score = evidence + (sameRole ? POINTS.role / (isBare ? 2 : 1) : 0) + (tag === hint.tag ? POINTS.tag : 0);
    scored.push({ element, score, order: scored.length });
  }
  const best = (list: typeof scored, count: number): typeof scored =>
    list.sort((a, b) => b.score - a.score).slice(0, count);
  // Whether an element is rendered costs more to ask, so only the leaders are asked.
  const leaders = best(scored, size * 8).map((entry) => ({
    ...entry,
    score: entry.score + (isRendered(entry.element) === !hint.hidden ? POINTS.rendered : 0),
  }));
  return best(leaders, size)
    .sort((a, b) => a.order - b.order)
    .map(({ element }) => element);
}

const rolesByTag = new Map<string, string | undefined>();

/** For most tags, the tag alone gives the role. */
function quickRoleOf(element: Element, tag: string): string | undefined {
  if (ROLE_VARIES.has(tag) || element.hasAttribute('role')) return roleOf(element);
  if (!rolesByTag.has(tag)) rolesByTag.set(tag, roleOf(element));
  return rolesByTag.get(tag);
}

/** How much of the remembered wording an element has, in its text or a naming attribute, from 0 to 1. */
function wordShareOf(hint: Fingerprint): (element: Element) => number {
  const words = [...new Set(wordsIn((hint.name || hint.text || '').replace(DIGEST, ' ')))].slice(0, MAX_WORDS);
  const shareIn = memoize((text): number => {
    const lower = text.toLowerCase();
    const shared = words.filter((word) => lower.includes(word)).length;
    return shared && shared / Math.max(words.length, Math.min(wordsIn(lower).length, MAX_WORDS));
  });
  const shares = new Map<Element, number>();
  const asked = new Set<Element>();
  const note = (element: Element, share: number): void =>
    void shares.set(element, Math.max(share, shares.get(element) ?? 0));
  for (const { node, lower } of words.length > 0 ? textNodes(document) : []) {
    if (shareIn(lower) === 0) continue;
    // Reading the whole text of every container would take quadratic time, so only small wrappers inherit.
    let wrapper: Element | undefined = node.parentElement ?? undefined;
    for (let level = 0; wrapper && level < WRAPPER_LEVELS && !asked.has(wrapper); level++) {
      // Counting a list's children takes as long as the list, so it is done once.
      asked.add(wrapper);
      if (wrapper.childElementCount > WRAPPER_CHILDREN) break;
      const text = wrapper.textContent ?? '';
      if (level > 0 && text.length > MAX_TEXT_LENGTH) break;
      note(wrapper, shareIn(text || lower));
      wrapper = parentOf(wrapper);
    }
  }
  for (const name of words.length > 0 ? NAMING_ATTRIBUTES : []) {
    const selector = name === 'value' ? 'input[type=submit], input[type=button]' : `[${name}]`;
    for (const element of queryAll(selector)) note(element, shareIn(element.getAttribute(name) ?? ''));
  }
  return (element) => shares.get(element) ?? 0;
}

/** How many of the words in the remembered id, classes, attributes and icon an element has, from 0 to 1. */
function tokenShareOf({ classes = [], attributes = {}, icon }: Fingerprint): (element: Element) => number {
  const tokens = [...new Set([...classes, ...Object.values(attributes), ...(icon ?? [])].flatMap(tokensOf))];
  return (element) => {
    if (tokens.length === 0 || !element.hasAttributes()) return 0;
    let values = icon ? (element.firstElementChild?.getAttribute('class') ?? '') : '';
    for (const name of element.getAttributeNames()) if (name !== 'style') values += ` ${element.getAttribute(name)}`;
    const lower = values.toLowerCase();
    return tokens.reduce((count, token) => count + Number(lower.includes(token)), 0) / tokens.length;
  };
}

/** A digest that is left stands for words that the page does not show on their own. */
const longestClearPart = (text: string): string =>
  text
    .split(DIGEST)
    .filter(hasWords)
    .reduce((longest, part) => (part.length > longest.length ? part : longest), '')
    .trim();

/** How close an element stands to the texts of the remembered row, label and section, from 0 to 1. */
function contextCloseness(hint: Fingerprint): (element: Element) => number {
  const isField = hint.text === undefined && hint.name !== undefined;
  const anchors = [
    ...(hint.item?.texts.slice(0, 2) ?? []),
    hint.label,
    isField ? hint.name : undefined,
    hint.sections?.[0],
    hint.near?.[0],
  ]
    .flatMap((text) => longestClearPart(text ?? '').toLowerCase() || [])
    .map(distancesFrom)
    .filter((distances) => distances.size > 0);
  const reach = anchors.map((distances) => ({ distances, costs: new Map<Element, number>() }));
  return (element) => {
    const parent = reach.length > 0 ? parentOf(element) : undefined;
    return (
      reach.reduce((sum, { distances, costs }) => sum + 2 / (2 + costOf(element, parent, distances, costs)), 0) /
      (reach.length || 1)
    );
  };
}

function costOf(
  element: Element,
  parent: Element | undefined,
  distances: ReadonlyMap<Element, number>,
  costs: Map<Element, number>,
): number {
  const own = distances.get(element);
  if (own !== undefined || !parent) return own ?? Infinity;
  const above = costs.get(parent) ?? costOf(parent, parentOf(parent), distances, costs);
  costs.set(parent, above);
  return above + STEP_DOWN < CONTEXT_LEVELS * 1.5 ? above + STEP_DOWN : Infinity;
}

/** For each ancestor of a place where the text stands, how many levels up it is. */
function distancesFrom(text: string): Map<Element, number> {
  const distances = new Map<Element, number>();
  const holders = holdersOf(text);
  const exact = holders.filter(({ isExact }) => isExact);
  for (const { element } of exact.length > 0 ? exact : holders) {
    let node: Element | undefined = element;
    for (let level = 0; node && level < CONTEXT_LEVELS && (distances.get(node) ?? Infinity) > level; level++) {
      distances.set(node, level);
      node = parentOf(node);
    }
  }
  return distances;
}
