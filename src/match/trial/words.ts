// How far a candidate has the words that a locator, or a name in the source, has.
import type { WideCandidate } from '../../model/wide-search.js';
import { withoutGenerated } from '../hooks/words.js';
import { compareNames } from '../names.js';
import { senses } from '../vocabulary.js';
import { wordsIn } from './clues.js';
import { declaredStateFor, isKindWord, kindWordsOf, wordsForRole } from './kinds.js';

/** A text with more words than this is content, and no name. */
const MAX_WORDS = 12;
const WEIGHTS = { kindWord: 0.5, inside: 0.6, near: 0.5, far: 0.3, synonym: 0.8, beginning: 0.9 };
/** Ancestors up to this level may be part of the same widget. */
const NEAR_LEVELS = 3;

type Phrase = readonly string[];

/** A candidate's words, one phrase for each hook or text. */
export interface Phrases {
  readonly hooks: readonly Phrase[];
  readonly texts: readonly Phrase[];
  readonly kind: Phrase;
  readonly inside: readonly Phrase[];
  readonly near: readonly Phrase[];
  readonly far: readonly Phrase[];
}

/** The words of `asserted` are blanked in every text, so that neither they nor their lack speak for a check's subject. */
export function phrasesOf(candidate: WideCandidate, asserted: readonly string[]): Phrases {
  const { attributes = {}, classes = [], icon = [], hooksAbove = [], rolesAbove = [], hooksInside = [] } = candidate;
  const { placeholder, title, alt, ...hooks } = attributes;
  const leftOut = asserted.flatMap(wordsIn);
  const ofTexts = (texts: readonly (string | undefined)[]): Phrase[] =>
    texts
      .map((text) => wordsIn(text ?? '').map((word) => (leftOut.includes(word) ? '' : word)))
      .filter(({ length }) => length > 0 && length <= MAX_WORDS);
  const { name, text, label, column, control, dialog, sections = [], item } = candidate;
  return {
    hooks: [
      ...Object.entries(hooks).map(([key, value]) => (key.startsWith('data-') ? `${key.slice(5)} ${value}` : value)),
      ...(candidate.tag.includes('-') ? [candidate.tag] : []),
      ...classes.map(withoutGenerated),
      ...icon.filter((part) => !part.startsWith('#')),
    ].map(wordsIn),
    texts: [
      ...ofTexts([name, text, title, control?.name]),
      ...[label, column, placeholder, alt].map((each) => wordsIn(each ?? '')),
    ],
    kind: kindWordsOf(candidate),
    inside: hooksInside.map(wordsIn),
    near: [...hooksAbove.slice(0, NEAR_LEVELS).map(wordsIn), ...rolesAbove.slice(0, 1).map(wordsForRole)],
    far: [
      ...hooksAbove.slice(NEAR_LEVELS).map(wordsIn),
      ...rolesAbove.map(wordsForRole),
      ...ofTexts([dialog, ...sections, ...(item?.own ? [] : (item?.texts.slice(0, 2) ?? []))]),
    ],
  };
}

/** `btn` is "button" without its vowels, and `stat` is the beginning of "statistic". */
function likenessOf(word: string, other: string): number {
  if (word === other) return 1;
  const [short = '', long = ''] = [word, other].sort((a, b) => a.length - b.length);
  if (!/^\p{L}{3,}$/u.test(short)) return 0;
  const isContraction = short === long.replace(/(?<!^)[aeiou]/g, '').replace(/(.)\1/g, '$1');
  const sharesBeginning = short.length >= 4 && long.startsWith(short.length > 6 ? short.slice(0, -1) : short);
  return isContraction ? 1 : sharesBeginning ? WEIGHTS.beginning : 0;
}

/** "Log in" holds "login", as `login` holds "log" and "in". */
function shareIn(word: string, phrases: readonly Phrase[]): number {
  const withPairs = (phrase: Phrase): string[] => [...phrase, ...phrase.slice(1).map((next, at) => phrase[at] + next)];
  return Math.max(0, ...phrases.flatMap(withPairs).map((other) => likenessOf(word, other)));
}

const ownPhrases = ({ hooks, texts, kind }: Phrases): Phrase[] => [...hooks, ...texts, kind];

const meaningsOf = (phrases: Phrases): Phrase[] => ownPhrases(phrases).map((phrase) => senses(phrase.join(' ')));

/** From 0 to 1: the word is on the candidate itself, or counts for less on a part or an ancestor. */
const shareOn = (word: string, phrases: Phrases): number =>
  Math.max(
    shareIn(word, ownPhrases(phrases)),
    WEIGHTS.inside * shareIn(word, phrases.inside),
    WEIGHTS.near * shareIn(word, phrases.near),
    WEIGHTS.far * shareIn(word, phrases.far),
  );

export const hasOwn = (word: string, phrases: Phrases): boolean => shareIn(word, ownPhrases(phrases)) > 0;

/** A hook never had to spell its element's name: `#login` is the button "Sign in". */
export const meansOwn = (word: string, phrases: Phrases): boolean =>
  hasOwn(word, phrases) || senses(word).some((sense) => meaningsOf(phrases).flat().includes(sense));

export const hasAnywhere = (word: string, phrases: Phrases): boolean => shareOn(word, phrases) > 0;

/** A state is in a hook or in ARIA. The tab that is called "Active" need not be the active one. */
export const hasState = (word: string, candidate: WideCandidate, { hooks }: Phrases): boolean =>
  shareIn(word, hooks) > 0 || !!declaredStateFor(word, candidate);

function weightedShare(words: Phrase, shareOf: (word: string) => number): number {
  const weightOf = (word: string): number => (isKindWord(word) ? WEIGHTS.kindWord : 1);
  const total = words.reduce((sum, word) => sum + weightOf(word), 0);
  return total && words.reduce((sum, word) => sum + weightOf(word) * shareOf(word), 0) / total;
}

/** From 0 to 1. Most of it is for having the words, and the rest for a hook or text that says little else. */
export function coverageOf(
  words: Phrase,
  phrases: Phrases,
  isState: (word: string) => boolean | undefined = () => undefined,
): number {
  const own = [...phrases.hooks, ...phrases.texts];
  const literal = weightedShare(words, (word) => Number(isState(word) ?? shareOn(word, phrases)));
  const meanings = meaningsOf(phrases);
  const meant = weightedShare(senses(words.join(' ')), (sense) => Number(isState(sense) ?? shareIn(sense, meanings)));
  const dice = (phrase: Phrase): number =>
    (2 * words.reduce((sum, word) => sum + shareIn(word, [phrase]), 0)) / (words.length + phrase.length || 1);
  return 0.8 * Math.max(literal, WEIGHTS.synonym * meant) + 0.2 * Math.min(1, Math.max(0, ...own.map(dice)));
}

/** From 0 to 1: the words of a container are on the candidate or around it. */
export const coverageAround = (words: Phrase, phrases: Phrases): number =>
  weightedShare(words, (word) =>
    Math.max(shareIn(word, [...ownPhrases(phrases), ...phrases.near]), WEIGHTS.synonym * shareIn(word, phrases.far)),
  );

/** The word is gone, and its opposite stands in these phrases. */
export const hasOpposite = (word: string, phrases: readonly Phrase[]): boolean =>
  /\p{L}{3}/u.test(word) &&
  shareIn(word, phrases) === 0 &&
  phrases.flat().some((other) => /\p{L}{3}/u.test(other) && compareNames(word, other) === 'conflicting');
