// What a screen shows of whose record a move concerns.
import { senses } from '../../match/vocabulary.js';
import { isChrome, lineOf, rowAround, under, type ViewElement } from '../../model/view.js';
import type { Move } from './move.js';
import type { Attempt, OwnRecords } from './ownership.js';
import { routeOf, type Screen } from './screen.js';
import { nameOf } from './wording.js';

/** A row is called by its first words. A marked comment further down does not make the post ours. */
export const firstWordsOf = (row: ViewElement): string | undefined =>
  under(row).find(({ hasOwnText, text = '' }) => hasOwnText && /\p{L}/u.test(text))?.text;

function isInOwnRow({ marks }: OwnRecords, element: ViewElement): boolean {
  const row = rowAround(element);
  return !!row && marks.areIn(firstWordsOf(row));
}

/** What a control does to a record, by its first word. A word that is missing here costs a case, and no data. */
export function actionOf(control: ViewElement): 'edit' | 'delete' | 'view' | undefined {
  const [word = ''] = senses(nameOf(control));
  if (/^(?:edit|change|rename|update)$/.test(word)) return 'edit';
  return word === 'delete' ? word : /^(?:view|show|open|details?)$/.test(word) ? 'view' : undefined;
}

/** A bare "Edit" or an id is for its row's record. Any other link in a row may lead to a record that the row refers to. */
const actsOnRow = (link: ViewElement): boolean =>
  (senses(nameOf(link)).length === 1 && actionOf(link) !== undefined) || isIdLink(link);

/** The link in a row's column of ids. */
export const isIdLink = (link: ViewElement): boolean =>
  !!link.href && lineOf(link).some(({ column = '' }) => /^(?:id|#|no\.?|number)$/i.test(column));

export function noteOwn(own: OwnRecords, screen: Screen): Screen {
  const { elements, url, heading } = screen;
  const links = elements.flatMap((link) => {
    const [target, row] = [link.href && URL.parse(link.href), link.href && actsOnRow(link) && rowAround(link)];
    return target ? { target, name: row ? firstWordsOf(row) : link.text } : [];
  });
  // An address with a query or an anchor, such as a filter or a comment, leads to a part of another record's page.
  const isPart = (target: URL): boolean => routeOf(target) !== target.pathname + target.search + target.hash;
  own.note(
    [...links, { target: url, name: heading?.text }].map(({ target, name }) => ({
      address: routeOf(target),
      name: isPart(target) ? undefined : name,
    })),
  );
  return screen;
}

export const concernsOwn = (own: OwnRecords, element: ViewElement, { url }: Screen): boolean =>
  !isChrome(element) && (isInOwnRow(own, element) || own.isAt(routeOf(url)));

export const attemptOf = (move: Move, url: URL, own: OwnRecords): Attempt => ({
  control: move.control ?? '',
  screen: routeOf(url),
  isForOwn: move.isForOwn ?? isInOwnRow(own, move.element),
  form: move.form && { ...move.form, typed: move.form.typed.map((text) => own.marks.asCurrent(text)) },
  isMeantToAdd: move.isMeantToAdd,
});
