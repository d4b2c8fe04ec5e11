import { memoize } from '../../match/memoize.js';
import { compareNames, wordsOf } from '../../match/names.js';
import { isQuoted, unquote } from '../read/quotes.js';
import { DEEDS } from '../read/verbs.js';
import { columnAround } from './cells.js';
import { hasRole, isField, isOperable, lineOf, markupOf, under, type ViewElement } from '../../model/view.js';
import { markupSenses, plainWords, senses } from '../../match/vocabulary.js';

/** How well words name an element. */
export const FIT = { exact: 10, decorated: 9, synonym: 8, part: 5, markup: 3, none: 0 } as const;

/** What an element loses for only passing as the kind that was named. */
export const NEAR_KIND = 0.5;

export interface Wording {
  readonly text: string;
  readonly quoted: boolean;
  readonly words: readonly string[];
  readonly plain: readonly string[];
  readonly senses: readonly string[];
}

const CACHE_SIZE = 20_000;

export const wording = memoize((phrase): Wording => {
  const text = unquote(phrase);
  return { text, quoted: isQuoted(phrase), words: wordsOf(text), plain: plainWords(text), senses: senses(text) };
}, CACHE_SIZE);

const same = (a: readonly string[], b: readonly string[]): boolean => a.length > 0 && a.join('') === b.join('');
const isAmount = (word: string): boolean => /^[-+]?[\d\p{Sc}%]/u.test(word);
const sameExactly = (a: readonly string[], b: readonly string[]): boolean =>
  a.some(isAmount) ? a.join(' ') === b.join(' ') : same(a, b);

/** Verbs that only lead somewhere, so that "Go to checkout" is a way to say "checkout". */
const LEADING = new Set([
  'go',
  'view',
  'open',
  'show',
  'continue',
  'browse',
  'toggle',
  'select',
  'choose',
  'return',
  'try',
]);
const isDeed = (sense: string): boolean =>
  (DEEDS.has(sense) || /^sign(?:in|out|up)$/.test(sense)) && !LEADING.has(sense);
export const DRASTIC = new Set(
  'delete cancel discard reset clear revoke deactivate close signout reject pay buy empty'.split(' '),
);

export function fitText(sought: Wording, text: string): number {
  const name = wording(text);
  if (sought.words.length === 0) return sought.text === text.trim() ? FIT.exact : FIT.none;
  if (sameExactly(sought.words, name.words)) return FIT.exact;
  const undecorated = (words: readonly string[]): readonly string[] =>
    sought.words.some(isAmount)
      ? words
      : words.filter((word) => !isAmount(word) && word !== 'required' && word !== 'optional');
  if (sameExactly(sought.plain, undecorated(name.plain))) return FIT.decorated;
  const shares = sought.senses.every((sense) => name.senses.includes(sense));
  const within = shares || sought.plain.every((word) => name.plain.includes(word));
  if (!within && !name.senses.every((sense) => sought.senses.includes(sense))) return FIT.none;
  const relation = compareNames(sought.text, text);
  if (relation === 'equivalent') return FIT.decorated;
  if (!sought.quoted && sameExactly(sought.senses, undecorated(name.senses))) return FIT.synonym;
  if (!within || relation === 'conflicting') return FIT.none;
  return !sought.quoted || ` ${name.words.join(' ')} `.includes(` ${sought.words.join(' ')} `) ? FIT.part : FIT.none;
}

const SYMBOLS: Readonly<Record<string, string>> = {
  '×': 'close',
  '✕': 'close',
  '✖': 'close',
  x: 'close',
  X: 'close',
  '🗑': 'delete',
  '✎': 'edit',
  '✏': 'edit',
  '🔍': 'search',
  '🛒': 'cart',
  '☰': 'menu',
  '⚙': 'settings',
  '+': 'plus',
  '−': 'minus',
  '-': 'minus',
  '›': 'next',
  '>': 'next',
  '→': 'next',
  '‹': 'previous',
  '<': 'previous',
  '←': 'previous',
};

/** What a person could call an element by reading it. */
export function namesOf(element: ViewElement): string[] {
  const { name, text, label, attributes = {} } = element;
  const names = [name, label, attributes.placeholder, attributes.title, attributes.alt];
  if (isField(element) && !name) names.push(columnAround(element));
  if (
    !isField(element) &&
    (isOperable(element) || element.hasOwnText || element.level || element.role === 'columnheader')
  )
    names.push(text);
  if (isOperable(element) && !isField(element))
    names.push(
      ...under(element).map((part) => (part.hasOwnText && /\p{L}/u.test(part.text ?? '') ? part.text : undefined)),
    );
  if (isOperable(element)) names.push(SYMBOLS[text?.replace('\ufe0f', '') ?? '']);
  return [...new Set(names.filter((each) => each !== undefined))];
}

export function fitElement(sought: Wording, element: ViewElement): number {
  const fits = namesOf(element).map((name) => {
    const fit = fitText(sought, name);
    return fit === FIT.part && isOperable(element) && !isField(element) && saysMore(sought, name, element)
      ? FIT.none
      : fit;
  });
  const best = Math.max(FIT.none, ...fits);
  return best || (fitsMarkup(sought, element) ? FIT.markup : FIT.none);
}

/** "the account" is not "Delete account", nor is "delete" unless the rest of the name says where the control is. */
function saysMore(sought: Wording, name: string, element: ViewElement): boolean {
  const all = wording(name).senses;
  const extra = all.filter((sense) => !sought.senses.includes(sense));
  const [first = ''] = all;
  if (new RegExp(`\\b(?:with|using|via) ${sought.words.join(' ').replace(/[^\p{L} ]/gu, '')}$`, 'i').test(name))
    return false;
  if (all.length > 6) return element.role === 'button';
  if (extra.includes(first) && isDeed(first) && (element.role !== 'link' || DRASTIC.has(first) || all.length < 4))
    return true;
  const row = lineOf(element).find((outer) => hasRole(outer, 'row listitem article'));
  const around = senses(row?.text?.replace(element.text ?? '', '') ?? '');
  const explained = extra.every((sense) => around.includes(sense));
  if (extra.some((sense) => DRASTIC.has(sense) || (isDeed(sense) && isDeed(first))) && !explained) return true;
  return !explained && isDeed(first) && (sought.quoted || DRASTIC.has(first)) && sought.senses.length === 1;
}

/** Markup speaks for a control only where the control does not speak for itself. */
function fitsMarkup(sought: Wording, element: ViewElement): boolean {
  if (sought.senses.length === 0 || sought.quoted) return false;
  if (isOperable(element) && !isField(element) && /\p{L}{2}/u.test(element.text ?? '')) return false;
  const type = isField(element)
    ? `${element.attributes?.type ?? ''} ${element.role === 'searchbox' ? 'search' : ''}`
    : '';
  const markup = `${markupOf(element)} ${type} ${element.icon?.join(' ') ?? ''}`;
  if (!markup.trim()) return false;
  const found = markupSenses(markup);
  const contrary =
    isOperable(element) &&
    found.some((sense) => DRASTIC.has(sense) && !sought.senses.some(isDeed) && !sought.senses.includes(sense));
  return !contrary && sought.senses.every((sense) => found.includes(sense));
}
