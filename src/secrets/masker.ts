// The one way to take known values out of a text, for tests, plain English and routes alike.
import { escapePattern } from '../model/escape-pattern.js';

/**
 * Where a value is looked for.
 * - `anywhere`: in every spelling and case, inside words, and cut short. For secrets.
 * - `distinctive`: the same for a long value, and a short one only as a word. For what a test types.
 * - `words`: as whole words or numbers, so "Ada" is not in "Adam", nor "12" in "12.50". For parameters.
 * - `verbatim`: only as it is, so that it can be put back.
 */
export type Reach = 'anywhere' | 'distinctive' | 'words' | 'verbatim';

export interface MaskedValue {
  readonly value: string;
  readonly placeholder: string;
}

/** Shorter values turn up in any text by chance. */
export const MIN_VALUE_LENGTH = 3;
const DISTINCTIVE_LENGTH = 6;
/** A page may show only the beginning of a long value. Typed values often begin alike, so it takes more of them. */
const BEGINNING = { anywhere: 16, distinctive: 24 };
const MAX_SPELLING_LENGTH = 400;
const MAX_PATTERNS = 2_000;
const PLACEHOLDER = '(\\{\\{[\\w#*.-]+\\}\\})';

const tidy = (value: string): string => value.replace(/\s+/g, ' ').trim();

/** Inside a longer text, as in `user:password`, base64 spells a value in one of three ways. */
function inBase64(value: string): string[] {
  const bytes = Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join('');
  const inside = [0, 1, 2].map((shift) =>
    btoa('\0'.repeat(shift) + bytes).slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  );
  return [btoa(bytes).replace(/=+$/, ''), ...inside].flatMap((each) => [
    each,
    each.replaceAll('+', '-').replaceAll('/', '_'),
  ]);
}

/** How a page, an address, JSON or a pattern may spell a value. */
export function spellingsOf(value: string): string[] {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const whole = value.toWellFormed();
  const escaped = [
    ...[value, tidy(value), escapePattern(value), escapePattern(value).replaceAll('/', '\\/')].flatMap((each) => [
      each,
      inJson(each),
    ]),
    encodeURIComponent(whole),
    encodeURI(whole),
    new URLSearchParams({ '': value }).toString().slice(1),
  ];
  const recoded = [value.replace(/[^\p{L}\p{N}]+/gu, '-'), ...inBase64(whole)];
  return [...new Set([...escaped, ...recoded.filter(({ length }) => length >= DISTINCTIVE_LENGTH)])];
}

/** Finds a value as a whole word or number. */
export function wordPattern(value: string): RegExp {
  const spellings = new Set([tidy(value), encodeURIComponent(value.toWellFormed())]);
  const [before, after] = ['(?<![\\p{L}\\p{N}\\p{Sc}]|\\d[.,])', '(?![\\p{L}\\p{N}]|[.,]\\d)'];
  return new RegExp(`${before}(?:${[...spellings].map(escapePattern).join('|')})${after}`, 'giu');
}

function patternFor(value: string, reach: Reach): RegExp {
  if (reach === 'words') return wordPattern(value);
  if (reach === 'verbatim') return new RegExp(escapePattern(value), 'g');
  if (reach === 'distinctive' && value.length < DISTINCTIVE_LENGTH)
    return new RegExp(`(?<![\\p{L}\\p{N}])${escapePattern(value)}(?![\\p{L}\\p{N}])`, 'gu');
  const whole = spellingsOf(value)
    .sort((a, b) => b.length - a.length)
    .map((each) => escapePattern(each.slice(0, MAX_SPELLING_LENGTH)) + (each[MAX_SPELLING_LENGTH] ? '.*' : ''));
  const rest = reach === 'anywhere' ? '[^\\s"]*' : '.*';
  const beginning = value.length > BEGINNING[reach] ? [escapePattern(value.slice(0, BEGINNING[reach])) + rest] : [];
  return new RegExp([...whole, ...beginning].join('|'), 'gi');
}

const patterns = new Map<string, RegExp>();

/** Matches the value, or else a whole placeholder, so that nothing is found inside one. */
function cachedPattern(value: string, reach: Reach): RegExp {
  const key = `${reach} ${value}`;
  const known = patterns.get(key);
  if (known) return known;
  if (patterns.size > MAX_PATTERNS) patterns.clear();
  const { source, flags } = patternFor(value, reach);
  const pattern = new RegExp(`${source}|${PLACEHOLDER}`, flags);
  patterns.set(key, pattern);
  return pattern;
}

/** The text with each value as its placeholder, the longest first. */
export const maskValues = (text: string, values: readonly MaskedValue[], reach: Reach): string =>
  values
    .filter(({ value }) => value.trim().length >= (reach === 'words' ? 1 : MIN_VALUE_LENGTH))
    .sort((a, b) => b.value.length - a.value.length)
    .reduce(
      (result, { value, placeholder }) =>
        result.replace(cachedPattern(value, reach), (_, kept: string | undefined) => kept ?? placeholder),
      text,
    );
