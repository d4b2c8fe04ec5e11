// What the rows of tables say that may be an error. Only a comparison with an earlier look tells it from their data.
import { complains } from '../match/notices.js';
import type { Row } from '../model/route-api.js';
import { holdersOf, hasErrorHook, isAlert, isRed, MAX_LENGTH, NO_PROSE, ROW } from './notices.js';
import { refOf } from './refs.js';
import { hasLetters, hasOwnText, textOf } from './text.js';
import { elementsUnder, isRendered } from './tree.js';

function looksLikeError(element: Element, row: Element): boolean {
  const text = textOf(element);
  if (!hasLetters(text) || text.length > MAX_LENGTH || element.closest(NO_PROSE)) return false;
  // A class on a row of several cells colours its data.
  const holders = holdersOf(element).filter((node) => node !== row || row.children.length === 1);
  return hasErrorHook(holders) || isAlert(holders) || complains(text) || (isRed(element) && !/\d/.test(text));
}

export function rows(): Row[] {
  const textsByRow = new Map<Element, Element[]>();
  for (const element of elementsUnder(document)) {
    const row = hasOwnText(element) && element.closest(ROW);
    if (row && isRendered(element)) (textsByRow.get(row) ?? textsByRow.set(row, []).get(row))?.push(element);
  }
  return [...textsByRow].map(([row, texts]) => {
    const errors = texts.filter((element) => looksLikeError(element, row));
    const first = texts.find((element) => !errors.includes(element));
    return {
      key: row.children.length > 1 && first ? ownTextOf(first) : '',
      errors: errors.map((element) => ({ kind: 'error', text: textOf(element), ref: refOf(element) })),
    };
  });
}

/** Without its children, since an error may be put into the cell that names the row. */
const ownTextOf = ({ childNodes }: Element): string =>
  [...childNodes]
    .flatMap((node) => (node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '') : []))
    .join('')
    .trim();
