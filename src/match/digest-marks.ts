// A digest says only whether a text is the same. Its marks also tell a contradiction from a rewording.
import { DIGEST } from '../model/plain-text.js';
import { digestsIn, hashOfText, hashOfWords, piecesOf, printHash, soleDigestOf, wordsIn } from '../secrets/digest.js';
import { memoize } from './memoize.js';
import { NEGATING_PREFIXES, NEGATIONS, OPPOSED_SIDES, WIDENERS } from './word-lists.js';

const MARK_LENGTH = 4;
/** Short, so that an edge says little about the name in it. */
const EDGE_LENGTH = 2;
const SENTENCE_WORDS = 3;
const NEGATING_PREFIX = new RegExp(`^(?:${NEGATING_PREFIXES.join('|')})+(?=.{4})`);

const plainWords = (text: string): string[] => wordsIn(text.replace(/['’]/g, '')).map(({ plain }) => plain);

/** The same for two texts that differ only in amounts, negations and opposites. */
const outlineOf = memoize((text): number =>
  hashOfWords(
    plainWords(text).flatMap((plain) => {
      if (plain.startsWith(' ')) return /\p{N}/u.test(plain) ? '0' : [];
      const [firstOfRow] = OPPOSED_SIDES.find((sides) => sides.some((side) => side.has(plain)))?.[0] ?? [];
      return firstOfRow ?? (NEGATIONS.has(plain) || WIDENERS.has(plain) ? [] : plain.replace(NEGATING_PREFIX, ''));
    }),
  ),
);

/** Undefined where the digest itself says as much. */
export const conflictMarkOf = (text: string): string | undefined =>
  outlineOf(text) === hashOfText(text) ? undefined : printHash(outlineOf(text), MARK_LENGTH);

/** Whether `now` is the digested text with another amount, a negation or an opposite. */
export function conflictsWithDigest(before: string, now: string): boolean {
  const digest = soleDigestOf(before);
  const text = digest && piecesOf(now).join(' ');
  if (!digest || !text || digest.hash === hashOfText(text)) return false;
  return (digest.marks['c'] ?? printHash(digest.hash, MARK_LENGTH)) === printHash(outlineOf(text), MARK_LENGTH);
}

const edgeOf = (words: readonly string[]): string => printHash(hashOfWords(words), EDGE_LENGTH);

export function edgeMarkOf(text: string): string | undefined {
  const words = plainWords(text);
  return words.length < SENTENCE_WORDS ? undefined : edgeOf(words.slice(0, 2)) + edgeOf(words.slice(-2));
}

/**
 * Hashes of the first two and the last two words of a sentence, equal for it and its digest. A shorter text, such as a
 * name, has none.
 */
export function edgesOf(text: string): string[] {
  const [digests, clear] = [digestsIn(text), text.split(DIGEST).map(plainWords)];
  if (clear.flat().length + digests.length < SENTENCE_WORDS && !digests.some(({ marks }) => marks['e'])) return [];
  const edgesAt = (index: number): string => {
    const { hash = 0, marks = {} } = digests.at(index) ?? {};
    return marks['e'] ?? printHash(hash, EDGE_LENGTH).repeat(2);
  };
  const [first = [], last = []] = [clear[0], clear.at(-1)];
  return [
    `^${first.length > 0 ? edgeOf(first.slice(0, 2)) : edgesAt(0).slice(0, EDGE_LENGTH)}`,
    `${last.length > 0 ? edgeOf(last.slice(-2)) : edgesAt(-1).slice(EDGE_LENGTH)}$`,
  ];
}
