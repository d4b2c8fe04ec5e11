import { conflictsWithDigest } from './digest-marks.js';
import { memoize } from './memoize.js';
import { FILLERS, NEGATING_PREFIXES, NEGATIONS, OPPOSED_SIDES, WIDENERS } from './word-lists.js';

export type NameRelation = 'equivalent' | 'conflicting' | 'different';

export interface NameRules {
  /** The page's language tag. English is assumed where there is none. */
  readonly language?: string | undefined;
  /** What the test wrote in its locator. A number in there is never decoration. */
  readonly written?: string | undefined;
}

const COUNTER = /[([]\s*(\d[\d.,]*)\+?\s*[)\]]/gu;
const NUMBERING = /^\s*(\d{1,2})[.)]\s+(?=\p{L})/gu;
const SHORTCUT =
  /[([]\s*(?:(?:ctrl|cmd|alt|shift|meta)\s*[+-]|[⌘⌥⇧⌃]|esc\b|enter\b|f\d{1,2}\b)[^)\]]{0,12}[)\]]|[⌘⌥⌃]⇧?\s?\w\b/giu;
// A placeholder, a number with its sign, a word, or a symbol that changes an amount or a name (C++, C#, <Link />).
const TOKEN =
  /\{\{[^}]*\}\}|(?:(?<![\p{L}\p{N}])[-−+](?=\p{Sc}?\d)\p{Sc}?)?\d+(?:[.,]\d+)*|\p{N}+|[\p{L}\p{M}]+(?:\+\+|[+#](?!\S))?|[\p{Sc}%]|[<>≤≥](?=\s?\p{Sc}?\d)|<(?=\/?\p{L}[\w.-]*\s*\/?>)/gu;
const AMOUNT = /^[-+\p{N}\p{Sc}%<>≤≥]/u;

/** Every script has its ten digits in a row, starting with zero. */
function digitOf(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

const withPlainDigits = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/(?!\d)\p{Nd}/gu, digitOf)
    .replaceAll('٬', ',')
    .replaceAll('٫', '.');

/** The words and amounts of a text, in lower case and without punctuation. */
export const wordsOf = memoize((text): readonly string[] => {
  const plain = withPlainDigits(text).toLowerCase().replace(/['’]/g, '').replaceAll('&', ' and ');
  return (plain.match(TOKEN) ?? []).map((token) => token.replace('−', '-').replace(/^(\d+)\.0$/, '$1'));
});

/** Whether two texts differ in nothing but case, spacing, punctuation and decorative symbols. */
export function sameText(before: string, after: string): boolean {
  return before === after || (sameWords(meaningOf(before), meaningOf(after)) && !replacesSymbol(before, after));
}

export function compareNames(before: string, after: string, rules: NameRules = {}): NameRelation {
  if (before === after) return 'equivalent';
  if (conflictsWithDigest(before, after)) return 'conflicting';
  const isWritten = (decoration: RegExp): boolean =>
    [...withPlainDigits(before).matchAll(decoration)].some(([, number = '']) => numbersIn(rules.written).has(number));
  const decorations = [SHORTCUT, ...[COUNTER, NUMBERING].filter((decoration) => !isWritten(decoration))];
  const undecorated = (name: string): string => {
    const bare = decorations.reduce((text, decoration) => text.replace(decoration, ' '), withPlainDigits(name));
    return wordsOf(bare).length > 0 ? bare : name;
  };
  const [old, now] = [meaningOf(undecorated(before)), meaningOf(undecorated(after))];
  if (!sameWords(old, now) && conflict(old, now)) return 'conflicting';
  if (replacesSymbol(undecorated(before), undecorated(after))) return 'different';
  if (sameWords(old, now)) return 'equivalent';
  const english = !rules.language || /^en\b/i.test(rules.language);
  return english && sameWords(withoutFillers(old), withoutFillers(now)) ? 'equivalent' : 'different';
}

/** Whether two titles or sentences speak of one thing: one says all that the other does, and nothing against it. */
export function related(before: string, after: string): boolean {
  const relation = compareNames(before, after);
  if (relation !== 'different') return relation === 'equivalent';
  if (replacesSymbol(before, after)) return false;
  const [old, now] = [withoutFillers(wordsOf(before)), withoutFillers(wordsOf(after))];
  const [shorter, longer] = old.length <= now.length ? [old, now] : [now, old];
  return shorter.length > 0 && shorter.every((word) => longer.includes(word));
}

const numbersIn = (written = ''): ReadonlySet<string> => new Set(withPlainDigits(written).match(/\d+(?:[.,]\d+)*/g));

/** A dash inside a name is punctuation; at either end it is a minus. */
const symbolsIn = memoize(
  (name): readonly string[] =>
    name
      .replace(/\{\{[^}]*\}\}|(?<=\S\s*)[-–](?=\s*\S)/g, ' ')
      .replace(/[−–]/g, '-')
      .match(/[\p{S}\p{Co}‹›«»•†‡-]/gu) ?? [],
);

/** A symbol may come or go as decoration. One that turns into another, or is shown more or less often, says something. */
function replacesSymbol(before: string, after: string): boolean {
  const [old, now] = [symbolsIn(before), symbolsIn(after)];
  const count = (symbols: readonly string[], symbol: string): number => symbols.filter((own) => own === symbol).length;
  return (
    (old.some((symbol) => !now.includes(symbol)) && now.some((symbol) => !old.includes(symbol))) ||
    old.some((symbol) => now.includes(symbol) && count(old, symbol) !== count(now, symbol))
  );
}

/** A name made of symbols alone means those symbols. */
function meaningOf(name: string): readonly string[] {
  const words = wordsOf(name);
  return words.length > 0 ? words : (name.replace(/[−–]/g, '-').match(/[^\s\ufe0f]/gu) ?? []);
}

/** Whether `after` has a word, number or symbol that `before` lacks. */
export const addsTo = (before: string, after: string): boolean =>
  replacesSymbol(before, after) || meaningOf(after).some((word) => !meaningOf(before).includes(word));

/** Spacing does not count between letters ("Log in", "Login"), but does between digits ("1 1", "11"). */
function sameWords(old: readonly string[], now: readonly string[]): boolean {
  const joined = (words: readonly string[]): string =>
    words.map((word) => (AMOUNT.test(word) ? ` ${word} ` : word)).join('');
  return joined(old) === joined(now);
}

function withoutFillers(words: readonly string[]): readonly string[] {
  // A last "a" is a label, as in "Plan A".
  const kept = words.filter((word, index) => !FILLERS.has(word) || (word === 'a' && index === words.length - 1));
  return kept.length > 0 ? kept : words;
}

function conflict(old: readonly string[], now: readonly string[]): boolean {
  const lost = old.filter((word) => !now.includes(word));
  const gained = now.filter((word) => !old.includes(word));
  const shareWords = lost.length < old.length;
  const flips = (list: ReadonlySet<string>): boolean =>
    old.some((word) => list.has(word)) !== now.some((word) => list.has(word));
  return (
    (shareWords && (flips(NEGATIONS) || flips(WIDENERS))) ||
    (lost.some((word) => AMOUNT.test(word)) && gained.some((word) => AMOUNT.test(word))) ||
    lost.some((a) => gained.some((b) => opposed(a, b)))
  );
}

function opposed(a: string, b: string): boolean {
  if (NEGATING_PREFIXES.some((prefix) => a === prefix + b || b === prefix + a)) return true;
  return OPPOSED_SIDES.some((sides) => {
    const [sideOfA, sideOfB] = [a, b].map((word) => sides.find((side) => side.has(word)));
    return sideOfA !== undefined && sideOfB !== undefined && sideOfA !== sideOfB;
  });
}
