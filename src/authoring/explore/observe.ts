import { isChrome, lineOf, type ViewElement, widgetAround } from '../../model/view.js';
import { isInNotice, quote } from '../../english/engine.js';
import { observed } from './move.js';
import type { PlannedResult } from './scenario.js';
import { hasMoved, isQuotable, routeOf, type Screen } from './screen.js';
import { nameOf, phraseFor, withoutCount } from './wording.js';
import { hasPrivateShape } from '../../secrets/shapes.js';

/** `lasts` says whether a text of the page will be the same in a test. */
type Observation = (before: Screen, after: Screen, lasts: (text: string) => boolean) => string[];

/** Dates, times and long numbers would be different next time. */
const VARYING = /\d{4}|\d[:/-]\d|\b(?:ago|today|yesterday)\b|\b(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{6,}\b/i;
const AMOUNT = /^\p{Sc}\s?[\d.,]+$|^[\d.,]+\s?\p{Sc}$/u;
/** Where cases make records, ids and counts keep changing. None stays none. */
const COUNTED = /[1-9]/;
const MOST_TEXTS = 2;

const isSteady = (text: string | undefined): text is string =>
  isQuotable(text) && !VARYING.test(text) && !hasPrivateShape(text);

const isAnnounced = (element: ViewElement): boolean =>
  lineOf(element).some(({ role, isDialog }) => role === 'alert' || role === 'status' || isDialog);

/** The texts of one screen that the other lacks, the most telling first. */
function textsOnlyOn(screen: Screen, other: Screen): string[] {
  const known = new Set(other.elements.map(({ text }) => text));
  const weight = (element: ViewElement): number =>
    isAnnounced(element) ? 0 : element.level ? 1 : widgetAround(element) ? 3 : 2;
  const telling = screen.elements
    .filter((element) => element.hasOwnText && element.text !== screen.heading?.text && !known.has(element.text))
    .filter((element) => !/^(?:dt|th)$/.test(element.tag) && !isChrome(element) && /\p{L}{2}/u.test(element.text ?? ''))
    .filter(({ labelFor, text }) => labelFor === undefined && !text?.endsWith(':'))
    .sort((a, b) => weight(a) - weight(b));
  return [...new Set(telling.map(({ text }) => text).filter(isSteady))];
}

const OBSERVATIONS: readonly Observation[] = [
  function heading(before, after, lasts) {
    const text = after.heading?.text;
    return isSteady(text) && lasts(text) && text !== before.heading?.text
      ? [`the ${quote(text)} heading is shown`]
      : [];
  },
  function address(before, after, lasts) {
    const route = routeOf(after.url);
    const isLasting = !/\d/.test(route) && lasts(route) && isQuotable(route) && !hasPrivateShape(route);
    return hasMoved(before, after) && isLasting ? [`the URL contains ${quote(route)}`] : [];
  },
  function newTexts(before, after, lasts) {
    return textsOnlyOn(after, before)
      .filter(lasts)
      .slice(0, hasMoved(before, after) ? 1 : MOST_TEXTS)
      .map((text) => `${quote(text)} is shown`);
  },
  function counters(before, after) {
    return after.elements
      .filter((element) => element.href && withoutCount(nameOf(element)) !== nameOf(element) && isSteady(element.name))
      .filter((link) => !before.elements.some((old) => old.href && old.name === link.name))
      .filter((link) =>
        before.elements.some((old) => old.href && withoutCount(nameOf(old)) === withoutCount(nameOf(link))),
      )
      .map((link) => `${phraseFor(link)} is shown`);
  },
  function amounts(before, after) {
    return after.elements
      .flatMap(({ text = '', hasOwnText, parent, index, column }) => {
        const label = parent?.children.find(({ end }) => end === index);
        const isNew = hasMoved(before, after) || !before.elements.some((old) => old.text === text);
        return hasOwnText && !column && isNew && AMOUNT.test(text) && label?.hasOwnText && isSteady(label.text)
          ? `the ${quote(label.text)} is ${quote(text)}`
          : [];
      })
      .slice(0, MOST_TEXTS);
  },
  function goneTexts(before, after, lasts) {
    const isSamePage = before.url.pathname === after.url.pathname && before.name === after.name;
    const isSearch = after.url.search !== '' && after.url.search !== before.url.search;
    return isSamePage || isSearch
      ? textsOnlyOn(before, after)
          .filter(lasts)
          .slice(0, 1)
          .map((text) => `${quote(text)} is not shown`)
      : [];
  },
];

/** What a move changed, as sentences that a test could check. */
export function observe(before: Screen, after: Screen, makesRecords: boolean): PlannedResult[] {
  const lasts = (text: string): boolean => !after.marks.isLeftOver(text) && !(makesRecords && COUNTED.test(text));
  return observed(...OBSERVATIONS.flatMap((each) => each(before, after, lasts)));
}

/** The app's own word on what was just done, without the link to the record, whose id may differ next time. */
export function noticeAfter({ before, screen }: { readonly before: Screen; readonly screen: Screen }): PlannedResult[] {
  const { elements, marks } = screen;
  const isNew = ({ text }: ViewElement): boolean =>
    !before.elements.some((old) => old.text === text && isInNotice(old));
  const notice = elements.find((each) => each.hasOwnText && isInNotice(each) && !isChrome(each) && isNew(each));
  const own = notice?.children.reduce((rest, { text }) => (text ? rest.replace(text, '\n') : rest), notice.text ?? '');
  const parts = own?.split('\n').map((part) => part.replace(/^[\s"“”'‘’]+|[\s"“‘]+$/g, '')) ?? [];
  const [text] = parts
    .filter((part) => isSteady(part) && !marks.isLeftOver(part) && !COUNTED.test(part))
    .sort((a, b) => b.length - a.length);
  return text ? observed(`${quote(text)} is shown`) : [];
}
