// What a screen shows of whose record a move concerns.
import { isChrome, rowAround, under, type ViewElement } from '../../model/view.js';
import type { Move } from './move.js';
import type { Attempt, OwnRecords } from './ownership.js';
import { routeOf, type Screen } from './screen.js';

/** A row is called by its first words. A marked comment further down does not make the post ours. */
function isInOwnRow(own: OwnRecords, element: ViewElement): boolean {
  const row = rowAround(element);
  return !!row && own.isMarked(under(row).find(({ hasOwnText, text = '' }) => hasOwnText && /\p{L}/u.test(text))?.text);
}

export function noteOwn(own: OwnRecords, { elements, url, heading }: Screen): void {
  const links = elements.flatMap(({ href, text }) => {
    const target = href && URL.parse(href);
    return target ? { target, name: text } : [];
  });
  // An address with a query or an anchor, such as a filter or a comment, leads to a part of another record's page.
  const isPart = (target: URL): boolean => routeOf(target) !== target.pathname + target.search + target.hash;
  own.note(
    [...links, { target: url, name: heading?.text }].map(({ target, name }) => ({
      address: routeOf(target),
      name: isPart(target) ? undefined : name,
    })),
  );
}

export const concernsOwn = (own: OwnRecords, element: ViewElement, { url }: Screen): boolean =>
  !isChrome(element) && (isInOwnRow(own, element) || own.isAt(routeOf(url)));

export const attemptOf = ({ control = '', element, form }: Move, url: URL, own: OwnRecords): Attempt => ({
  control,
  screen: routeOf(url),
  isInOwnRow: isInOwnRow(own, element),
  form,
});
