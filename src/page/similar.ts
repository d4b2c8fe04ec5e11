import { readsAsState, stableClass } from '../match/tokens.js';
import type { Position } from '../model/fingerprint.js';
import type { SimilarSelectors } from '../model/page-api.js';
import { itemAround } from './items.js';
import { dialogAround } from './sections.js';
import { ancestorsOf, parentOf, perLook, queryAll, is, siblingsOf } from './tree.js';

export function similarSelectors([element]: readonly Element[]): SimilarSelectors | null {
  if (!element) return null;
  const box = ancestorsOf(element).find((node) => is(node, 'form, section, aside, nav, fieldset, table, ul, ol'));
  const container = itemAround(element) ?? dialogAround(element) ?? box ?? parentOf(element) ?? element;
  return { self: selectorFor(element), container: selectorFor(container) };
}

const allMatching = perLook(queryAll);

/** The element's place among those with its tag and classes. The ones that share a row or card count as one. */
export function rankOf(element: Element, isCounted: (other: Element) => boolean = () => true): Position {
  const all = allMatching(selectorFor(element)).filter((other) => other === element || isCounted(other));
  const item = itemAround(element) ?? element;
  const own = all.filter((other) => item.contains(other));
  const before = all.indexOf(own[0] ?? element);
  const inItems = (count: number): number => Math.ceil(count / Math.max(own.length, 1));
  return { fromStart: inItems(before), fromEnd: inItems(all.length - before - own.length) };
}

/** Only classes that the element's similar siblings share, since any other is a state. */
function selectorFor(element: Element, depth = 2): string {
  const lasting = Array.from(element.classList).filter((name) => stableClass(name) && !readsAsState(name));
  const siblings = siblingsOf(element).filter(
    (other) => other.localName === element.localName && lasting.some((name) => other.classList.contains(name)),
  );
  const shared = lasting.filter((name) => siblings.every((other) => other.classList.contains(name)));
  const own =
    CSS.escape(element.localName) +
    (shared.length > 0 ? shared : lasting).map((name) => `.${CSS.escape(name)}`).join('');
  const parent = element.parentElement;
  return lasting.length > 0 || !parent || depth === 0 ? own : `${selectorFor(parent, depth - 1)} > ${own}`;
}
