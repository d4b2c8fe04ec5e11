// What stands around a list and may tell of more rows. `match/pages.ts` says what it means.
import type { PagerPart } from '../model/route-api.js';
import { refOf } from './refs.js';
import { hostOf, isControl, isDisabled, nameOf } from './role.js';
import { holdsData, isToolRow, TABLE } from './tables.js';
import { hasOwnText, textOf } from './text.js';
import { elementsUnder, is, isRendered, lineOf } from './tree.js';

const ITEM = 'tbody > tr, [role=row], li, article';
const MAX_TEXT = 120;
const PAGER_DEPTH = 5;

const markupOf = (element: Element): string =>
  ['class', 'id', 'aria-label'].map((name) => element.getAttribute(name) ?? '').join(' ');

/** From the table before the list to the table after it. What follows an earlier table belongs to that one. */
function elementsAround(list: Element): Element[] {
  const all = elementsUnder(list.closest('main, dialog, [role=main], [role=dialog]') ?? document).filter(isRendered);
  const at = all.indexOf(list);
  const isOther = (element: Element): boolean =>
    is(element, TABLE) &&
    holdsData(element) &&
    !element.contains(list) &&
    !list.contains(element) &&
    !element.closest('nav, aside');
  const next = all.findIndex((element, index) => index > at && isOther(element));
  const isEntry = (element: Element): boolean => {
    const entry = lineOf(element).findLast((node) => node !== list && list.contains(node) && is(node, ITEM));
    return !!entry && !isToolRow(entry);
  };
  return all
    .slice(all.slice(0, at).some(isOther) ? at : 0, next < 0 ? undefined : next)
    .filter((element) => !isEntry(element) && !element.closest('aside, thead'));
}

function partOf(element: Element, list: Element): PagerPart {
  const line = lineOf(element).slice(0, PAGER_DEPTH);
  const own = line.slice(0, element.parentElement?.childElementCount === 1 ? 2 : 1);
  const isMarked = (words: RegExp): boolean => own.some((node) => words.test(markupOf(node)));
  const isOperable = isControl(element) || (element.localName === 'a' && is(element, '[onclick], [tabindex]'));
  const link = element instanceof HTMLAnchorElement ? element : undefined;
  const withoutPage = (path: string): string => path.replace(/\/page\/\d+\/?$|\/$/, '');
  const text = (isOperable && (nameOf(element) || element.getAttribute('title'))) || textOf(element);
  const isNext = is(element, '[rel~=next]') || isMarked(/(?<![a-z])next(?![a-z])/i);
  const pager = line.find((node) => /pagina|pager|paging/i.test(markupOf(node)));
  const keepsPath =
    !!link && /\d/.test(link.search + link.pathname) && withoutPage(link.pathname) === withoutPage(location.pathname);
  // Only its place says what a control without a name does, and a box around the whole list also holds its tools.
  const isArrow = !!pager && !pager.contains(list) && !is(element, 'input, select, [role=combobox], [aria-haspopup]');
  return {
    ref: refOf(element),
    text,
    isOperable: isOperable && !isDisabled(element) && !isMarked(/(?<![\w:])disabled(?![\w:])/),
    isCurrent: is(element, '[aria-current]:not([aria-current=false])') || isMarked(/\b(?:active|current|selected)\b/),
    isNext,
    isInPager: text || isNext ? !!pager || keepsPath : isArrow,
  };
}

export function pagerOf(list: Element): PagerPart[] {
  return elementsAround(list)
    .filter((element) => isControl(element) || (hasOwnText(element) && !hostOf(element)))
    .map((element) => partOf(element, list))
    .filter(({ text }) => text.length <= MAX_TEXT);
}

/** A list that loads as it is scrolled brings more once its last entry is in view. */
export function scrollToEnd(list: Element): null {
  Array.from(list.querySelectorAll(ITEM)).at(-1)?.scrollIntoView({ behavior: 'instant' });
  return null;
}
