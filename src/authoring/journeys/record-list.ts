// The records that a screen lists.
import { columnOf, isInNotice, itemAround, possibleCollections, quote, titleOf } from '../../english/engine.js';
import { isChrome, under, type ViewElement } from '../../model/view.js';
import { firstWordsOf } from '../explore/attempt.js';
import { declared } from '../explore/move.js';
import type { PlannedResult } from '../explore/scenario.js';
import { isAppText, type Screen } from '../explore/screen.js';

/** A record that was there before exploring, and so will be there for a test. */
export interface Row {
  readonly element: ViewElement;
  readonly title: string;
  /** Its title is a link. */
  readonly isLinked: boolean;
}

export interface Cell {
  readonly text: string;
  readonly column: string | undefined;
}

const rowOf = (element: ViewElement, title: string): Row => ({
  element,
  title,
  isLinked: under(element).some(({ role, name }) => role === 'link' && name === title),
});

/** The rows of the screen's longest list. A title that two rows share tells neither. */
export function rowsOn(screen: Screen): Row[] {
  const [list] = possibleCollections(screen.elements, 'entries').toSorted(
    (a, b) => b.members.length - a.members.length,
  );
  const members = list?.members ?? [];
  return members.flatMap((element) => {
    const title = titleOf(element)?.text;
    const isOwnTitle =
      isAppText(title, screen) && !members.some((other) => other !== element && other.text?.includes(title));
    return isOwnTitle && !screen.marks.areIn(element.text) ? rowOf(element, title) : [];
  });
}

export const cellsOf = (row: ViewElement): Cell[] =>
  row.role === 'row'
    ? row.children.flatMap((cell) => (cell.text ? { text: cell.text, column: columnOf(cell) } : []))
    : under(row).flatMap(({ hasOwnText, text }) => (hasOwnText && text ? { text, column: undefined } : []));

export const titleColumnOf = ({ element, title }: Row): string | undefined =>
  cellsOf(element).find(({ text }) => text === title)?.column;

/** The row of the record that this visit made, and the text that names it there. */
export function ownRowOn({ elements, marks }: Screen): Row | undefined {
  for (const each of elements) {
    const isOurs = each.hasOwnText && marks.isCurrentIn(each.text) && !isChrome(each) && !isInNotice(each);
    const element = isOurs ? itemAround(each) : undefined;
    // Its name in another record's row, such as in a log or as an owner, does not make that row ours.
    if (element && each.text && [titleOf(element)?.text, firstWordsOf(element)].includes(each.text))
      return rowOf(element, each.text);
  }
  return undefined;
}

export const isListed = (title: string): string => `${quote(title)} is listed`;

/** The title may also stand elsewhere on the page, as that of the account that is signed in does. */
export const waysToBeGone = ({ title, isLinked }: Pick<Row, 'title' | 'isLinked'>): PlannedResult[] =>
  declared(
    isNotListed(title),
    ...(isLinked ? [`the ${quote(title)} link is not shown`] : []),
    `${quote(title)} is not shown`,
  );

export const isNotListed = (title: string): string => `${quote(title)} is not listed`;
