// A figure may stand in an element of its own, apart from the words that give it its sense: "<b>£75</b> overdrawn".
import { labelOf } from './neighbours.js';
import { isControl } from './role.js';
import { textOf, tidy } from './text.js';
import { is, isRendered, lineOf } from './tree.js';

const VALUE = 'dd, td, output, [role=cell], [role=gridcell], [role=definition]';
const MAX_LENGTH = 40;
const MAX_DEPTH = 4;

const isInline = (element: Element): boolean => getComputedStyle(element).display.startsWith('inline');

const isFigure = (text: string): boolean => /\d/.test(text) && text.length <= MAX_LENGTH;

/** The cell or definition around a figure, if all else in it is a few words. */
export function valueAround(element: Element): Element {
  const cell = lineOf(element)
    .slice(0, MAX_DEPTH)
    .find((node) => is(node, VALUE));
  if (!cell || !isFigure(textOf(element)) || cell.querySelector('a, button, input, select')) return element;
  const rest = textOf(cell).replace(textOf(element), '');
  return /\d/.test(rest) || rest.length > MAX_LENGTH ? element : cell;
}

/** What runs on beside the element in its line, up to a control or another figure. */
function runOn(element: Element, side: 'previousSibling' | 'nextSibling'): string {
  const texts: string[] = [];
  for (let part: Element | null = element; part && isInline(part); part = part.parentElement)
    for (let node = part[side]; node; node = node[side]) {
      if (node instanceof Element && !isRendered(node)) continue;
      const text = node instanceof Element ? textOf(node) : node instanceof Text ? node.data : '';
      const ends =
        node instanceof Element && (!isInline(node) || isControl(node) || is(node, 'br, label, input, select'));
      if (ends) return texts.join('');
      // The words before another figure are its caption.
      if (/\d/.test(text)) return '';
      if (side === 'nextSibling') texts.push(text);
      else texts.unshift(text);
    }
  return texts.join('');
}

function drawn(element: Element, side: '::before' | '::after'): string {
  const text = /^"(.*)"$/.exec(getComputedStyle(element, side).content)?.[1] ?? '';
  return /[\p{L}\p{Sc}%−-]/u.test(text) && !/[\ue000-\uf8ff]|:\s*$/u.test(text) ? text : '';
}

/** A figure with its sign, its unit and the words that follow it. Its caption is no part of it. */
export function withQualifiers(element: Element, text: string): string {
  if (!isFigure(text) || is(element, 'input, select, textarea')) return text;
  const before = runOn(element, 'previousSibling');
  const lead =
    /(?:\b(?:minus|about|up to|from|over|under|at least|at most) |[-−(<>~≈])?\p{Sc}?$/iu.exec(before)?.[0] ?? '';
  const after = runOn(element, 'nextSibling').replace(/[\s.,;:|·]+$/, '');
  // A word that follows in an element of its own, with none before, is the caption of a tile: "5 Open tickets".
  const isCaption = tidy(after) === labelOf(element) && /^\p{Lu}\p{Ll}/u.test(tidy(after));
  const tail = after.length > MAX_LENGTH || isCaption ? '' : after.replace(/^(?=\p{L}{2})/u, ' ');
  const whole = [lead, drawn(element, '::before'), text, drawn(element, '::after'), tail].join('');
  return whole === text ? text : tidy(whole);
}
