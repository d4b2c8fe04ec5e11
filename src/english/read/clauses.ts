import { cutsAt, isQuoted, mask, shape } from './quotes.js';
import { asOrder, CHECK_LEAD, isOrder, isStatement, PERSON, PREPOSITION } from './verbs.js';

export interface Clause {
  /** As written. */
  readonly text: string;
  /** Where it starts in the text that it was cut from. */
  readonly offset: number;
  /** What stood between it and the clause before. */
  readonly joint: 'sentence' | 'comma' | 'and';
}

const SENTENCE_END =
  /(?<!\b(?:mr|mrs|ms|dr|st|no|vs|inc|ltd|e\.g|i\.e)|\s[a-z])[.!?]+(?:\s+(?!is |are |appears|should |in the |into )|$)|[.!]+$|\s*;\s*|\s+(?:->|=>|→)\s+/gi;
const JOINT =
  /\s*,(?!\d)\s*(?:(?:and|but)\s+)?(?:then\s+)?|\s+(?:(?:and|but)\s+(?:then\s+)?|then\s+|&\s+|[-–—]\s+|to (?=verify |check that |make sure ))/gi;
const LEAD_IN =
  /^(?:(?:given(?: that)?|when|then|and|but|please|also|now|finally|lastly|afterwards|after that|(?:once|after)(?= the | ["“]))\b[,:]?(?:\s+|$)|(?:first|next)(?:,\s*|$))+/i;

/** What stands between the items of "a, b and c". */
export const LIST = /\s*,\s+(?:and\s+)?|\s+and\s+/gi;

export const withoutLeadIn = (text: string): string => {
  const rest = text.replace(LEAD_IN, '');
  const [, order = ''] = /^(?:first|next) (.*)$/is.exec(rest) ?? [];
  return isOrder(order) ? order : rest;
};

const startsCheck = shape(`(?:${CHECK_LEAD}|${PERSON} (?:should|sees?|am|can|cannot|do|don't))\\b.*`);
const isCondition = (text: string): boolean => /^(?:if|in case)\s/i.test(text);
const standsAlone = (text: string): boolean =>
  isOrder(asOrder(text)) || startsCheck(text) !== undefined || isStatement(text);

/** Cuts a text into clauses. Only separators, such as commas, "and" and "then", are left out. */
export function clausesOf(text: string): Clause[] {
  const flat = text.replace(/\s/g, ' ');
  return piecesOf(flat, SENTENCE_END, 0).flatMap((sentence) => {
    const pieces = piecesOf(sentence.text, JOINT, sentence.offset);
    const clauses: Clause[] = [];
    for (const piece of pieces) {
      const last = clauses.at(-1);
      if (last && !startsClause(last.text, piece))
        clauses.splice(-1, 1, { ...last, text: flat.slice(last.offset, piece.offset + piece.text.length) });
      else clauses.push({ text: piece.text, offset: piece.offset, joint: jointOf(piece.after, !last) });
    }
    return clauses;
  });
}

const jointOf = (separator: string, first: boolean): Clause['joint'] =>
  first ? 'sentence' : /^(?:and|&)$/.test(separator) ? 'and' : 'comma';

interface Piece {
  readonly text: string;
  readonly offset: number;
  /** The separator before it. */
  readonly after: string;
}

function piecesOf(text: string, separator: RegExp, offset: number): Piece[] {
  const pieces: Piece[] = [];
  let [start, after] = [0, ''];
  const add = (end: number): void => {
    const raw = text.slice(start, end);
    if (raw.trim()) pieces.push({ text: raw.trim(), offset: offset + start + raw.search(/\S/), after });
  };
  for (const { 0: found, index } of mask(text).matchAll(separator)) {
    add(index);
    [start, after] = [index + found.length, found.trim().toLowerCase()];
  }
  add(text.length);
  return pieces;
}

function startsClause(previous: string, piece: Piece): boolean {
  const [before, text] = [withoutLeadIn(previous), withoutLeadIn(piece.text)];
  if (!before) return false;
  // "in the row for Ada, click Edit" and "if a banner appears, accept it" are one clause each.
  if ((PREPOSITION.test(before) || isCondition(before)) && !hasMainPart(before)) return false;
  if (/^if (?:it|they|there is one|any|present|shown|visible|needed)\b/i.test(text)) return false;
  if (piece.after.endsWith('then') || isCondition(text) || !text) return true;
  if (startsCheck(before) && !isStatement(before) && !/\bsees?\b|"/i.test(mask(before)) && !isOrder(text)) return false;
  // "Save and Cancel are disabled" clicks nothing.
  if (
    /^\p{Lu}\S*$/u.test(before) &&
    /^(?!I |The |There |It |No )\p{Lu}\S*(?: \S+)? (?:are|aren't|should)\b/u.test(text) &&
    piece.after === 'and'
  )
    return false;
  // In "Ada, Bob and Cy are listed", the names before the last are no steps.
  if (
    !standsAlone(before) &&
    /^[^a-z]/.test(before) &&
    isStatement(text) &&
    !startsCheck(text) &&
    !/^(?:the|an?|no|there|it) /i.test(text)
  )
    return false;
  if (standsAlone(text) || isQuoted(text)) return standsAlone(text);
  // What follows a comma is never swallowed by an unquoted value: it fails as a step of its own.
  return piece.after.startsWith(',') && (PREPOSITION.test(text) || /^(?:search|look)\b/i.test(asOrder(before)));
}

/** Ends a place that stands in front without a comma. */
export const MAIN_VERB = /\s(?=(?:click|type|press|enter|select|tick|choose|untick) )/gi;

const hasMainPart = (text: string): boolean =>
  cutsAt(text, /,\s*|\s+then\s+/gi).length > 0 || cutsAt(text, MAIN_VERB).length > 0;
