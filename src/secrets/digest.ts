// Digests are a stored format: a change to the words or to the hash makes every committed digest unknown.
import { DIGEST } from '../model/plain-text.js';

/** A run of letters, a number, a sign, or a symbol that belongs to an amount. All else is spacing and punctuation. */
const WORD = /[\p{L}\p{M}]+|\p{N}+(?:[.,]\p{N}+)*|(?<![\p{L}\p{N}])[-−+](?=\p{Sc}?\p{N})|[\p{Sc}%&]/gu;
/** Placeholders, symbols and a closing counter stay in clear, so that the rules for them still apply. */
const KEPT = /(\{\{[^}]*\}\}|[\p{So}←-⇿<>≤≥]|[([]\d{1,3}\+?[)\]]$)/u;
const ASCII_WORD = /^[A-Za-z]+$/;
const HASH_LENGTH = 8;
/** No stored text is longer. */
const MAX_SPAN_LENGTH = 130;

export interface Word {
  /** The same in any case and width. A number is padded, since "1 1" is not "11" though "Log in" is "Login". */
  readonly plain: string;
  readonly start: number;
  readonly end: number;
}

export function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    if (ASCII_WORD.test(word)) return { plain: word.toLowerCase(), start: index, end: index + word.length };
    const lower = word === '&' ? 'and' : word.normalize('NFKC').toLowerCase().replace('−', '-');
    const plain = /^[\p{L}\p{M}]/u.test(lower) ? lower : ` ${lower.replace(/^(\d+)\.0$/, '$1')} `;
    return { plain, start: index, end: index + word.length };
  });
}

/** A 41-bit hash that can be read after each word, so that all the runs of words in a text cost little. */
class Hash {
  #low = 0xdeadbeef;
  #high = 0x41c6ce57;

  add(text: string): this {
    for (let at = 0; at < text.length; at++) {
      const low = Math.imul(this.#low ^ text.charCodeAt(at), 2654435761);
      const high = Math.imul(this.#high ^ text.charCodeAt(at), 1597334677);
      this.#low = low ^ (high >>> 15);
      this.#high = high ^ (low >>> 13);
    }
    return this;
  }

  get value(): number {
    const low = Math.imul(this.#low ^ (this.#low >>> 16), 2246822507) ^ Math.imul(this.#high, 3266489909);
    const high = Math.imul(this.#high ^ (this.#high >>> 16), 2246822507) ^ Math.imul(low, 3266489909);
    return (high >>> 23) * 2 ** 32 + (low >>> 0);
  }
}

export const hashOfWords = (words: readonly string[]): number => new Hash().add(words.join('')).value;

/** Equal for texts that differ only in case, spacing and punctuation. */
export const hashOfText = (text: string): number => hashOfWords(wordsIn(text).map(({ plain }) => plain));

export const printHash = (hash: number, length = HASH_LENGTH): string =>
  hash.toString(36).padStart(HASH_LENGTH, '0').slice(-length);

/** Calls `visit` for every run of neighbouring words. */
export function forEachSpan(text: string, visit: (hash: number, start: number, end: number) => void): void {
  const words = wordsIn(text);
  for (const [first, { start }] of words.entries()) {
    const hash = new Hash();
    for (let at = first, word = words[at]; word && word.end - start <= MAX_SPAN_LENGTH; word = words[++at])
      visit(hash.add(word.plain).value, start, word.end);
  }
}

/** Changes each stretch of words between the parts that stay in clear. Punctuation at its ends stays too. */
const mapPieces = (text: string, change: (piece: string) => string): string =>
  text
    .split(KEPT)
    .map((part, index) => {
      const words = index % 2 || !/[\p{L}\p{N}]/u.test(part) ? [] : wordsIn(part);
      const [start, end] = [words[0]?.start, words.at(-1)?.end];
      return start === undefined ? part : part.slice(0, start) + change(part.slice(start, end)) + part.slice(end);
    })
    .join('');

export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  mapPieces(text, (piece) => String(pieces.push(piece)));
  return pieces;
}

/** Short hashes of something about a text, each under a letter. */
export type Marks = Readonly<Record<string, string | undefined>>;

/** The text with its words as digests, such as `{{#0k3f9x2a}}?`. A text that is digested already stays as it is. */
export const digested = (text: string, marksOf: (piece: string) => Marks = () => ({})): string =>
  mapPieces(text, (piece) => {
    const marks = Object.entries(marksOf(piece)).map(([letter, mark]) => (mark ? `-${letter}${mark}` : ''));
    return `{{#${printHash(hashOfText(piece))}${marks.join('')}}}`;
  });

export interface Digest {
  readonly hash: number;
  readonly marks: Marks;
}

function parseDigest(digest: string): Digest {
  const [hash = '', ...marks] = digest.slice(3, -2).split('-');
  return { hash: parseInt(hash, 36), marks: Object.fromEntries(marks.map((mark) => [mark.charAt(0), mark.slice(1)])) };
}

export const digestsIn = (text: string): Digest[] => (text.match(DIGEST) ?? []).map(parseDigest);

/** The digest that stands for all the words of a text, if one does. */
export function soleDigestOf(text: string): Digest | undefined {
  const [digest, other] = text.includes('{{#') ? digestsIn(text) : [];
  return digest && !other && piecesOf(text).length === 0 ? digest : undefined;
}

/** The text with those of its digests in clear that `wordingOf` knows. */
export const undigested = (text: string, wordingOf: (hash: number) => string | undefined): string =>
  text.includes('{{#') ? text.replace(DIGEST, (digest) => wordingOf(parseDigest(digest).hash) ?? digest) : text;

export type Range = readonly [start: number, end: number];

/** Where the runs of words stand that `isSought` accepts, in order and without overlaps. Placeholders are passed over. */
export function spansIn(text: string, isSought: (hash: number) => boolean): Range[] {
  const ranges: [number, number][] = [];
  const placeholders = Array.from(text.matchAll(/\{\{[^}]*\}\}/g), ({ 0: { length }, index }) => [
    index,
    index + length,
  ]);
  forEachSpan(text, (hash, start, end) => {
    if (!isSought(hash) || placeholders.some(([from = 0, to = 0]) => from < end && start < to)) return;
    const last = ranges.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  });
  return ranges;
}

/** Changes the parts of a text within the ranges, and those between them. */
export function mapRanges(
  text: string,
  ranges: readonly Range[],
  change: (part: string, isInside: boolean) => string,
): string {
  const cuts = [0, ...ranges.flat(), text.length];
  return cuts
    .slice(1)
    .map((end, index) => change(text.slice(cuts[index], end), index % 2 === 1))
    .join('');
}
