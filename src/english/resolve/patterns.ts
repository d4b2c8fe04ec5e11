import { type Chain, link, type Pattern } from '../../model/chain.js';
import { escapePattern } from '../../model/escape-pattern.js';
import { plainWords, senses, singular, waysToSay } from '../../match/vocabulary.js';
import type { Extent, Written } from '../read/intent.js';

// No pattern has the `u` flag, which Playwright's selectors do not take inside a chain.

/** The text as a pattern that allows any spacing, either kind of quotation mark, and what an editor has made a dash of. */
export const literal = (text: string): string =>
  escapePattern(text.trim())
    .replace(/\s+/g, '\\s+')
    .replace(/['‘’]/g, '[\\x27‘’]')
    .replace(/["“”]/g, '[\\x22“”]')
    .replace(/[–—]/g, '[-–—]')
    .replaceAll('…', '(?:…|\\.{3})')
    .replaceAll('`', '\\x60')
    .replaceAll('>', '\\x3e');

/** "1" is not part of "11", "1.5" or "-1", nor "£5" of "£5k", nor "paid" of "unpaid". */
function bounded(source: string, text: string): string {
  const before = /^\d/.test(text)
    ? '(?<!\\d[.,]?|\\B[-−][$£€]?)'
    : /^[$£€]/.test(text)
      ? '(?<!\\B[-−])'
      : /^\w/.test(text)
        ? '\\b'
        : '';
  const after = /\d$/.test(text)
    ? `(?![.,]?\\d${/^[$£€]/.test(text) ? '|[kKmM]\\b|bn' : ''})`
    : /\p{Ll}$/u.test(text)
      ? '(?![a-zß-ž])'
      : /\p{Lu}$/u.test(text)
        ? '(?![A-Za-z])'
        : '';
  return before + source + after;
}

const DENIAL =
  '(?:\\b[Nn](?:ot|ever|o longer)|cannot|n[\\x27’]t|[Ff]ailed to|[Uu]nable to|[Pp]art(?:ial)?ly)(?: yet| be| been| being)* |\\b[Nn]on-';

/** "12" is not the month or the day of 2024-12-05. */
const OUTSIDE_DATE = '(?!(?<=\\d[-/]\\d+[-/])|(?<=\\d[-/])\\d+[-/]\\d|\\d+[-/]\\d+[-/]\\d)';

/** Nor is "paid" part of "not paid" or "hasn't been paid". A quoted capital starts its sentence, unless in a title. */
function affirmed(source: string, { text, quoted }: Written): string {
  const denial = !quoted ? `\\bno |${DENIAL}` : /^\p{Lu}/u.test(text) ? '\\b[Nn]ot ' : DENIAL;
  const before = /^\p{L}/u.test(text) ? `(?<!${denial})` : /^\d\d?$/.test(text) ? OUTSIDE_DATE : '';
  return before + bounded(source, text.trim());
}

/** The text in any case, even after a "not". */
export const anyCase = (text: string): Pattern => ({ regex: bounded(literal(text), text.trim()), flags: 'i' });

/** To Playwright, the lines around a `br` run together, so their words have no edges. */
export const acrossLines = (text: string): Pattern => ({
  regex: (/^\p{Lu}/u.test(text) ? '' : '\\b') + literal(text).replaceAll('\\s+', '\\s*'),
  flags: '',
});

interface TextOptions {
  /** The element starts with this label, as "Total: £5" does. */
  readonly label?: string | undefined;
  readonly ignoreCase?: boolean | undefined;
}

/** An amount with or without its commas and its final zeros. Undefined for any other text. */
function anyDigits(text: string): string | undefined {
  const [, currency = '', whole, fraction = ''] = /^([$£€]?)(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+?)0*)?$/.exec(text) ?? [];
  const digits = whole?.replaceAll(',', '').replace(/\B(?=(?:\d{3})+$)/g, ',?');
  return digits && literal(currency) + digits + (/^0?$/.test(fraction) ? '(?:\\.0+)?' : `\\.${fraction}0*`);
}

/** What a value from a sentence matches. Quoted, it matches as written; unquoted, in any case, and 5 is £5.00. */
export function expectedText(
  { text, quoted }: Written,
  extent: Extent,
  { label, ignoreCase }: TextOptions = {},
): Pattern {
  const source = (!quoted && anyDigits(text)) || literal(text);
  const start = `^\\s*${label ? `(?:${literal(label)}[\\s:=(]*)?` : ''}${!quoted && /^[\d.,]+$/.test(text) ? '[$£€]?' : ''}`;
  const end = `${label ? '\\)?' : ''}${quoted ? '' : '[.!]?'}\\s*$`;
  const regex = {
    whole: start + source + end,
    start: start + source,
    end: source + end,
    part: affirmed(source, { text, quoted }),
  }[extent];
  return { regex, flags: quoted && !ignoreCase ? '' : 'i' };
}

export const containing = (text: string): Pattern => expectedText({ text, quoted: false }, 'part');

export const matches = ({ regex, flags }: Pattern, text = ''): boolean => new RegExp(regex, flags).test(text);

const eitherNumber = (word: string): string =>
  `${literal(singular(word)).replace(/(?<=[^aeiou])y$/, '(?:y|ie)')}(?:e?s)?`;

/** "3 items", in the singular or the plural. */
export function countOf(count: number, noun: string): Pattern {
  const words = noun.split(/\s+/).map((word) => `${eitherNumber(word.toLowerCase())}(?:\\(s\\))?`);
  return { regex: `${bounded(`(?<![$£€])${digitsOf(count)}`, '0')}\\s*${words.join('\\s+')}\\b`, flags: 'i' };
}

const digitsOf = (count: number): string => count.toLocaleString('en').replaceAll(',', ',?');

/** A text whose only number, prices aside, is this one. */
export function counterOf(count: number, besidePrice: boolean): Pattern {
  if (!besidePrice) return { regex: `^\\D*(?<!-)${digitsOf(count)}(?!\\+)\\D*$`, flags: '' };
  const other = '(?:[^\\d$£€+-]|[$£€]\\s?[\\d.,]+(?![\\d.,])|[+-](?=\\s))*';
  return { regex: `^${other}${digitsOf(count)}${other}$`, flags: '' };
}

/** Any text with these words or their synonyms, in any order. An absence has to be sought widely. */
export function anyWording(text: string): Pattern {
  const word = (sense: string): string =>
    waysToSay(sense)
      .map((way) => bounded(way.split(' ').map(eitherNumber).join('[\\s-]?'), way))
      .join('|');
  const all =
    /\p{L}/u.test(text) && plainWords(text).length > 0
      ? senses(text)
          .map((sense) => `(?=[^]*(?:${word(sense)}))`)
          .join('')
      : '(?!)';
  return {
    regex: `${bounded(literal(text), text)}|^${senses(text).length > 1 ? '(?=[^]{0,80}$)' : ''}${all}`,
    flags: 'i',
  };
}

export function expectedAddress({ text }: Written, extent: Extent): Pattern {
  const forms = [...new Set([text, encodeURI(text.toWellFormed()).replaceAll('%25', '%')])].map((form) =>
    literal(form.replace(/(?<=.)\/$/, extent === 'whole' ? '' : '/')),
  );
  const source = forms.length > 1 ? `(?:${forms.join('|')})` : (forms[0] ?? '');
  const origin = /^https?:/i.test(text)
    ? '^'
    : text.startsWith('#')
      ? ''
      : `^\\w+:\\/\\/[^/]+${text.startsWith('/') ? '' : '\\/'}`;
  const end = /[?#]/.test(text) ? '$' : '\\/?(?:\\?[^#]*)?(?:#(?!\\/.).*)?$';
  const edge = (side: RegExp, guard: string): string => (side.test(text) ? guard : '');
  const part = edge(/^\w/, '(?<![a-zA-Z\\d])') + source + edge(/\w$/, '(?![a-zA-Z\\d])');
  return {
    regex: { whole: origin + source + end, start: origin + source, end: edge(/^\w/, '\\b') + source + end, part }[
      extent
    ],
    flags: '',
  };
}

/** A name whose numbers may be others next time. */
export const anyCount = (name: string): Pattern => ({
  regex: `^${name
    .split(/\s*[([]?\d[\d.,]*\+?[)\]]?\s*/)
    .map((part) => literal(part).replace(/s$/, 's?'))
    .join('\\W*[\\d.,]*\\W*')}${/\d\W*\w+$/.test(name) ? 's?' : ''}$`,
  flags: '',
});

const UNDONE = '\\b(?:not|no|never|cannot|fail\\w*|unable|errors?|will|would|could|should|must|to be)\\b|n[\\x27’]t\\b';

/** The words of reported speech in their order, with nothing before or between them that denies or postpones them. */
export function reported(words: string): Pattern {
  const gap = `(?:(?!${UNDONE})[^])*?`;
  const telling = words
    .split(/\s+/)
    .filter((word) => !/^(?:the|an?|my|your|it|is|are|was|were|has|have|been)$/i.test(word));
  return { regex: `^${telling.map((word) => gap + bounded(literal(word), word)).join('') || '(?!)'}`, flags: 'i' };
}

/** A closed list shows its chosen option, and no other. */
export const withChosen = (text: Pattern): Chain => [
  link('locator', 'select'),
  link('filter', { has: { chain: [link('locator', 'option:checked'), link('filter', { hasText: text })] } }),
];
