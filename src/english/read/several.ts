import { LIST } from './clauses.js';
import type { Phrase } from './intent.js';
import { cutsAt, shape, splitAt } from './quotes.js';

const KINDS = '(?:check ?|tick ?)?boxes|buttons|links|fields|rows|tabs|options|columns|items|icons';
const withHead = shape(
  `(?<head>the (?:\\w+ ){1,2}?(?:for|of|next to|beside)|(?:the )?(?:${KINDS})(?: for| of| next to| beside)?) (?<rest>.+)`,
);
const withKind = shape(`(?<rest>.+) (?<kind>${KINDS})`);
const PLACE = /\s(?:in|inside|under|from|on|among)\s(?=the |["“])/gi;

const singular = (words: string): string =>
  words.replace(/(?<=box)es\b|(?<=button|link|field|row|tab|option|column|item|icon)s\b/i, '');

/** "the checkboxes for A and B" as "the checkbox for A" and "the checkbox for B". Undefined for a phrase about one thing. */
export function apart(phrase: Phrase): Phrase[] | undefined {
  const parts = splitAt(phrase.replace(/^both /i, ''), LIST);
  if (parts.length < 2 || parts.includes('')) return undefined;
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  const [place] = parts.slice(0, -1).some((part) => cutsAt(part, PLACE).length > 0) ? [] : cutsAt(last, PLACE);
  const { rest: end = place?.before ?? last, kind } = withKind(place?.before ?? last) ?? {};
  const { head, rest: start = first } = (parts.slice(1).some(withHead) ? undefined : withHead(first)) ?? {};
  return [start, ...parts.slice(1, -1), end].map((part) =>
    [head && singular(head), part, kind && singular(kind), place?.at, place?.after].filter(Boolean).join(' '),
  );
}
