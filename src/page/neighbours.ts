import { hostOf, inputOf, isControl, isDialog, isHeading } from './role.js';
import { type Chunk, chunksBeside, hasLetters, hasWords, joinChunks } from './text.js';
import { ancestorsOf, lineOf, parentOf, is } from './tree.js';

const MAX_LABEL_LENGTH = 40;
const HOLDS_A_VALUE = /:\s*\S|\p{Sc}\s?\d/u;
const MAX_LEVELS = 5;
/** A box with more texts than this is a page or a panel, and says little about one element. */
const SMALL_BOX = 6;
const NEAR_TEXTS = 3;
const VICINITY = 6;

export const isLive = (element: Element): boolean =>
  is(element, '[role=status], [role=alert], [aria-live], [role=timer]');

/** Text that describes its neighbours, and is not itself a control, a title or a passing message. */
const isNotProse = (element: Element): boolean =>
  isControl(element) || element.localName === 'a' || isHeading(element) || isLive(element) || isDialog(element);

interface Ring {
  readonly box: Element;
  readonly before: readonly Chunk[];
  readonly after: readonly Chunk[];
}

/** The texts around an element, one enclosing box after the other. */
function* ringsAround(element: Element, limit: number, skip: (element: Element) => boolean): Generator<Ring> {
  let node = hostOf(element) ?? element;
  for (let level = 0; level < MAX_LEVELS && !isDialog(node); level++) {
    const box = parentOf(node);
    if (!box || box === document.documentElement) return;
    const side = (backwards: boolean): Chunk[] =>
      chunksBeside(box, node, { limit, skip, backwards }).filter(({ text }) => hasWords(text));
    yield { box, before: side(true), after: side(false) };
    node = box;
  }
}

/** The short text that names a value or a bare field: the one before it, or the one after it in a box of their own. */
export function labelOf(element: Element): string | undefined {
  if (isHeading(element) || isLive(element)) return undefined;
  for (const { box, before, after } of ringsAround(element, 2, (part) => isLive(part) || isDialog(part))) {
    if (is(box, 'tr, [role=row]') && box.childElementCount > 2) return undefined;
    if (before.length + after.length === 0) continue;
    const labelFollows = before.length === 0 ? after.length === 1 : inputOf(element) === 'tick' && after.length > 0;
    const chunk = labelFollows ? after[0] : before[0];
    if (!chunk || !hasLetters(chunk.text) || chunk.text.length > MAX_LABEL_LENGTH || HOLDS_A_VALUE.test(chunk.text))
      return undefined;
    const line = lineOf(chunk.parent);
    const holders = line.slice(0, Math.max(line.indexOf(box), 0));
    const isListEntry = holders.some((holder) => is(holder, 'li, tr, [role=row], [role=listitem]'));
    return isListEntry || holders.some(isNotProse) || (is(box, 'body') && holders.length > 1) ? undefined : chunk.text;
  }
  return undefined;
}

export function nearTexts(element: Element): string[] {
  const ownLabels = Array.from<Element>((element as HTMLInputElement).labels ?? []);
  const wrappingLabel = ancestorsOf(element).find((node) => ownLabels.includes(node));
  const skip = (part: Element): boolean => isNotProse(part) || ownLabels.includes(part);
  for (const { box, before, after } of ringsAround(wrappingLabel ?? element, SMALL_BOX + 1, skip)) {
    const count = before.length + after.length;
    if (count > SMALL_BOX || is(box, 'ul, ol, tbody, table')) break;
    if (count > 0)
      return [...before, ...after]
        .map(({ text }) => text)
        .filter(hasLetters)
        .slice(0, NEAR_TEXTS);
    if (is(box, 'main, nav, aside, header, footer, section, article, form, li, tr')) break;
  }
  return [];
}

export function vicinityOf(element: Element): string[] {
  const texts: string[] = [];
  for (const { box, before, after } of ringsAround(element, VICINITY, (part) => isControl(part) || isDialog(part))) {
    texts.push(...[...before, ...after].map(({ text }) => text));
    // A box with prose of its own speaks for the element; what lies beyond it belongs to others.
    if (texts.length >= VICINITY || (texts.length > 0 && is(box, 'aside, section, article, form, li, tr'))) break;
  }
  return texts;
}

export function wordsBeside(element: Element): string {
  const sides = { before: [] as Chunk[], after: [] as Chunk[] };
  for (const { before, after } of ringsAround(element, 1, isDialog)) {
    sides.before.push(...before);
    sides.after.push(...after);
    if (sides.before.length > 0 && sides.after.length > 0) break;
  }
  return joinChunks([...sides.before.slice(0, 1), ...sides.after.slice(0, 1)]);
}
