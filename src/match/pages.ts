// Whether a list goes on beyond what is on show.
import type { PagerPart } from '../model/route-api.js';

export interface MoreRows {
  /** What shows it. */
  readonly sign: string;
  /** The ref of the control that brings them, where that is certain. */
  readonly next?: number | undefined;
}

export interface ListState {
  /** How many rows are on show. */
  readonly rows: number;
  /** The page that is on show, counted from 1 at the first that was read. */
  readonly page: number;
}

const NEXT = /^(?:(?:go to )?(?:the )?next(?: page| \d+)?|older(?: \p{L}+)?)?[\s>›»→]*$/iu;
const LOADS_MORE = /^(?:(?:load|show|view|see) )?(?:\d+ )?more(?: results| rows| items)?[\s.…]*$|^load more\b/i;
const RANGE = /(\d+) ?(?:[-–—…]|\.{2,3}|to) ?(\d+) (?:\p{L}+ ){1,2}(\d+)/u;
const PAGE_OF = /\bpage (\d+) ?(?:of|\/) ?(\d+)|^(\d+) ?\/ ?(\d+)$/i;
const SOME_OF = /(\d+) (?:\p{L}+ )?(?:out )?of (\d+)(?!\d| (?:\S+ )?selected)/iu;
const TOTAL = /^(\d+) (?:results|rows|records|entries|matches)\b/i;
const CUT = /\b(?:only|showing) the (?:first|last|latest) (\d+)/i;
/** A table may have a row of sums, or of filters, that its count leaves out. */
const EXTRA_ROWS = 2;

function figuresIn(pattern: RegExp, text: string): number[] {
  const [, ...found] = pattern.exec(text.replace(/(?<=\d)[,.\s](?=\d{3}\b)/g, '')) ?? [];
  return found.filter(Boolean).map(Number);
}

/** What a count, such as "1–100 of 250", says of the rows before and after those on show. */
function countIn(text: string, { rows }: ListState): { before: boolean; after: boolean } | undefined {
  const fits = (count: number): boolean => count > 0 && count <= rows && count >= rows - EXTRA_ROWS;
  const [from = 0, to = 0, all = 0] = figuresIn(RANGE, text);
  // Group titles make a table longer than its count, and "of" says by itself that it is one.
  if (all && (fits(to - from + 1) || /\bof\b/.test(text))) return { before: from > 1, after: to < all };
  const [page = 0, pages] = figuresIn(PAGE_OF, text);
  if (pages) return { before: page > 1, after: page < pages };
  const [some = 0, total = 0] = figuresIn(SOME_OF, text);
  return fits(some) ? { before: false, after: some < total } : undefined;
}

const numberOf = ({ text }: PagerPart): number => Number(/^(?:(?:go to )?page )?(\d{1,6})$/i.exec(text)?.[1] ?? NaN);

/** Two numbers in a row that count up, one of which can be clicked, and the numbers beside them. */
function pageNumbers(parts: readonly PagerPart[]): PagerPart[] {
  const numbers = parts.filter((part) => numberOf(part) > 0);
  const countsUp = numbers.some((part) => {
    const following = parts[parts.indexOf(part) + 1];
    return following && numberOf(following) === numberOf(part) + 1 && (part.isOperable || following.isOperable);
  });
  return countsUp ? numbers : [];
}

const currentAmong = (numbers: readonly PagerPart[]): PagerPart | undefined =>
  numbers.find(({ isCurrent }) => isCurrent) ?? numbers.find(({ isOperable, isInPager }) => isInPager && !isOperable);

/** What shows that the rows on show are not the first. */
export function rowsBefore(parts: readonly PagerPart[], state: ListState): string | undefined {
  const current = currentAmong(pageNumbers(parts));
  if (current && numberOf(current) > 1) return `the list was on page ${numberOf(current)}`;
  const count = parts.find(({ text }) => countIn(text, state)?.before);
  return count && `the page says "${count.text}"`;
}

export function rowsAfter(parts: readonly PagerPart[], state: ListState): MoreRows | undefined {
  const numbers = pageNumbers(parts);
  const current = currentAmong(numbers);
  const page = current ? numberOf(current) : state.page;
  const later = numbers.filter((part) => part.isOperable && numberOf(part) > page);
  const counts = parts.flatMap((part) => ({ ...part, count: countIn(part.text, state) })).filter(({ count }) => count);
  const count = counts.find((each) => each.count?.after);
  const operable = parts.filter(({ isOperable }) => isOperable);
  const nexts = operable.filter(({ text, isNext }) => isNext || (text !== '' && NEXT.test(text)));
  // "Next" may as well be the next step of a form, and "»" the last page.
  const sure = nexts.filter(({ text, isInPager }) => (isInPager || count) && !/^[»\s]+$|^>>$/.test(text));
  const control =
    later.find((part) => numberOf(part) === page + 1) ??
    // A pager may leave "Next" enabled on its last page.
    (count || later.length > 0 || (counts.length === 0 && !current) ? sure[0] : undefined) ??
    operable.find(({ text }) => LOADS_MORE.test(text) && /\s/.test(text));
  const unsure = later[0] ?? (counts.length === 0 && !current ? nexts[0] : undefined);
  const isCut = ({ text }: PagerPart): boolean =>
    state.page === 1 && ((figuresIn(TOTAL, text)[0] ?? 0) > state.rows || figuresIn(CUT, text)[0] === state.rows);
  const said = count ?? parts.find(isCut);
  const offered = control ?? unsure;
  if (said) return { sign: `the page says "${said.text}"`, next: control?.ref };
  return offered && { sign: `the page offers "${offered.text || 'next'}"`, next: control?.ref };
}

/** The rows so far with those now on show. A list that grew still starts with the rows that it had. */
export function withPage<Row>(all: readonly Row[], before: readonly Row[], now: readonly Row[]): Row[] {
  const hasGrown = now.length > before.length && JSON.stringify(now.slice(0, before.length)) === JSON.stringify(before);
  return [...all, ...(hasGrown ? now.slice(before.length) : now)];
}
