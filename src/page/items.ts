import type { Item, Position } from '../model/fingerprint.js';
import { groupBy } from '../model/group-by.js';
import { outlineOf } from './attributes.js';
import { perMarkup } from './markup-cache.js';
import { hostOf, isControl, isDialog, roleOf } from './role.js';
import { chunksIn, hasWords, tidy } from './text.js';
import { childrenOf, is, isRendered, lineOf, perLook } from './tree.js';

const ITEM = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';
const NOT_AN_ITEM = 'td, th, [role=cell], [role=gridcell], tbody, thead, main';
const MAX_DEPTH = 8;
const MAX_TEXTS = 30;
/** Enough to tell whether siblings repeat, without reading a list of thousands. */
const SAMPLE = 6;

const shapeOf = (element: Element): string => `${element.localName} ${is(element, ITEM) ? '' : element.classList[0]}`;

const sameShape = (a: Element, b: Element): boolean => a.localName === b.localName && shapeOf(a) === shapeOf(b);

/** A parent's children by shape, so that a list of thousands is read once. */
const listsIn = perMarkup((parent: ParentNode | null) => groupBy(childrenOf(parent), shapeOf));

const listOf = (item: Element): Element[] => listsIn(item.parentNode).get(shapeOf(item)) ?? [item];

/** The siblings of an item that are items too. */
export const peersOf = (item: Element): Element[] => listOf(item).filter((peer) => peer !== item);

function placeInList(item: Element): Position {
  const fromStart = listOf(item).indexOf(item);
  return { fromStart, fromEnd: listOf(item).length - 1 - fromStart };
}

function nearbyPeers(node: Element): Element[] {
  const peers: Element[] = [];
  for (const direction of ['previousElementSibling', 'nextElementSibling'] as const) {
    let sibling = node[direction];
    for (let step = 0; sibling && step < SAMPLE; step++, sibling = sibling[direction]) {
      if (sameShape(node, sibling)) peers.push(sibling);
    }
  }
  return peers;
}

/** Whether `node` is one of several alike, each holding something like `element`. */
function repeats(node: Element, element: Element): boolean {
  if (is(node, ITEM)) return true;
  if (node === element) return node.classList.length > 0 && nearbyPeers(node).length > 0;
  const isCounterpart = (other: Element): boolean =>
    other.classList[0] === element.classList[0] && (!isControl(element) || other.textContent === element.textContent);
  return nearbyPeers(node).some(
    (peer) =>
      Array.from(peer.getElementsByTagName(element.localName)).some(isCounterpart) ||
      (node.classList.length > 0 && peer.firstElementChild?.matches('h2, h3, h4, h5, img') === true),
  );
}

function textsOf(item: Element, element: Element): string[] {
  const own = hostOf(element) ?? element;
  const labels = Array.from<Element>((element as HTMLInputElement).labels ?? []);
  const skip = (part: Element): boolean =>
    (part === own && own !== item) || labels.includes(part) || roleOf(part) === 'button';
  const texts = chunksIn(item, { limit: MAX_TEXTS, skip, includeHidden: !isRendered(item) }).map(({ text }) => text);
  if (texts.length === 0)
    texts.push(
      ...Array.from(item.querySelectorAll('img[alt]'), (image) =>
        image === element ? '' : tidy(image.getAttribute('alt') ?? ''),
      ),
    );
  return texts.filter(hasWords);
}

/** The nearest repeated ancestor that has texts of its own. An element with several texts can be its own item. */
export const itemAround = perLook((element: Element): Element | undefined => {
  for (const node of lineOf(element).slice(0, MAX_DEPTH)) {
    if (isDialog(node)) break;
    if (
      node.localName === 'label' ||
      is(node, NOT_AN_ITEM) ||
      (node !== element && node === hostOf(element)) ||
      !repeats(node, element)
    )
      continue;
    if (node === element ? !isControl(node) && textsOf(node, element).length > 1 : textsOf(node, element).length > 0)
      return node;
  }
  return undefined;
});

export function itemOf(element: Element, withDistinct: boolean): Item | undefined {
  const item = itemAround(element);
  if (!item) return undefined;
  const texts = textsOf(item, element);
  // A row's number says where it is, not which it is.
  if (
    texts.length > 1 &&
    /^\d+\.?$/.test(texts[0] ?? '') &&
    parseInt(texts[0] ?? '') === placeInList(item).fromStart + 1
  )
    texts.shift();
  return {
    texts,
    outline: outlineOf(item),
    own: item === element || undefined,
    distinct: withDistinct ? distinctTexts(item, texts) : undefined,
  };
}

const textsOfList = perMarkup((list: readonly Element[]): string[] => list.map(({ textContent }) => textContent));

function distinctTexts(item: Element, texts: readonly string[]): string[] | undefined {
  if (listOf(item).length < 2) return undefined;
  const others = textsOfList(listOf(item));
  const isShared = (text: string): boolean =>
    listOf(item).some(
      (peer, index) =>
        peer !== item &&
        others[index]?.includes(text) &&
        chunksIn(peer, { limit: MAX_TEXTS }).some((chunk) => chunk.text === text),
    );
  return texts.slice(0, 8).filter((text) => !isShared(text));
}

/** The element's place among the rows or list entries that it belongs to, if it does. */
export function listPosition(element: Element): Position | undefined {
  const item =
    itemAround(element) ??
    lineOf(element)
      .slice(0, 3)
      .find((node) => is(node, `${ITEM}, option, [role=option], [role=tab]`));
  if (item) return placeInList(item);
  return !isControl(element) && repeats(element, element) ? placeInList(element) : undefined;
}

export function placeAmong(element: Element, others: readonly Element[]): Position {
  const fromStart = others.filter(
    (other) => other.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING,
  ).length;
  return { fromStart, fromEnd: others.length - fromStart };
}
