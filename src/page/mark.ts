import { type MarkRequest, MARKS_KEY, type Relatives } from '../model/page-api.js';
import { itemAround, peersOf } from './items.js';
import { elementsOf } from './refs.js';
import { ancestorsOf, elementsUnder, lineOf } from './tree.js';

// The selector engine reads this. Two calls at once may both load the script, and the first copy is the one in use.
const marked = new Map<string, readonly Element[]>();
if (!(Symbol.for(MARKS_KEY) in globalThis)) Object.defineProperty(globalThis, Symbol.for(MARKS_KEY), { value: marked });

const RELATIVES: Readonly<Record<Relatives, (element: Element) => readonly Element[]>> = {
  self: (element) => [element],
  item: (element) => [itemAround(element) ?? []].flat(),
  'within-item': (element) => {
    const line = lineOf(element);
    return line.slice(0, line.indexOf(itemAround(element) as Element) + 1);
  },
  'other-items': (element) => RELATIVES.item(element).flatMap(peersOf),
  ancestors: ancestorsOf,
};

export function mark({ token, refs, relatives }: MarkRequest): number {
  const chosen = new Set(refs.flatMap(elementsOf).flatMap(RELATIVES[relatives]));
  // A position in a locator counts in the order of the document.
  const elements =
    chosen.size > 1
      ? elementsUnder(document).filter((element) => chosen.has(element))
      : [...chosen].filter((element) => element.isConnected);
  if (elements.length > 0) marked.set(token, elements);
  else marked.delete(token);
  return elements.length;
}
