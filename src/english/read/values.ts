import { UnclearStep, type Written } from './intent.js';
import { hasQuotation, isQuoted, shape, unquote } from './quotes.js';

const VARIABLE = /(?<![\w$])\$([A-Z][A-Z0-9_]+)\b|\$\{(\w+)\}|\{\{\s*(\w+)\s*\}\}|%([A-Z][A-Z0-9_]{2,})%/g;
const ENVIRONMENT = '(?:env(?:ironment)?(?: var(?:iable)?)?)';
const NAMED_VARIABLE = [
  shape(`(?:the )?(?:\\w+ (?:from|of|in) )?(?:the )?${ENVIRONMENT}[ :.]\\$?(?<name>\\w+|QUOTE)`),
  shape(`(?:the )?(?:\\w+ (?:from|of|in) )?(?:the )?\\$?(?<name>\\w+|QUOTE) (?:from (?:the )?)?${ENVIRONMENT}`),
];
const introduced = shape(
  '(?:the |an? )?(?:exact )?(?:text|value|words?|term|keyword|number|string|option|file|phrase|message):? (?<value>QUOTE)|(?:the )?(?<option>QUOTE) (?:option|file|text)',
);

export function written(phrase: string): Written {
  const name =
    NAMED_VARIABLE.map((read) => read(phrase)?.name).find(Boolean) ??
    /^(?:[Tt]he|my) \w+ (?:from|in) \$?([A-Z][A-Z0-9_]{2,})$/.exec(phrase)?.[1];
  if (name) return { text: `\${${unquote(name)}}`, quoted: true, variable: true };
  const inner = introduced(phrase);
  const bare = inner?.value ?? inner?.option ?? phrase;
  const text = unquote(bare);
  const marked = markVariables(text);
  return marked.includes('${') ? { text: marked, quoted: true, variable: true } : { text, quoted: isQuoted(bare) };
}

/** Starts the name of a value that an earlier step noted. */
export const REMEMBERED = /\bthe (?:remembered|noted) /i;

/** A value to type. "a valid email" describes one, and typing those words would only seem to work. */
export function typed(phrase: string): Written {
  const value = written(phrase);
  if (
    !value.quoted &&
    !REMEMBERED.test(phrase) &&
    (hasQuotation(phrase) ||
      /^(?:an?|the|some|any|my|your|valid|invalid|random)\s|^(?:it|that|something|anything)$/.test(phrase))
  )
    throw new UnclearStep(
      'it does not say what to type. Put the exact text in quotes, or name a variable such as $PASSWORD.',
    );
  return value;
}

export const markVariables = (text: string): string =>
  text.replace(VARIABLE, (_, ...names: (string | undefined)[]) => `\${${names.slice(0, 4).find(Boolean)}}`);

export const variablesIn = (text: string): string[] =>
  [...markVariables(text).matchAll(/\$\{(\w+)\}/g)].map(([, name = '']) => name);

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');

export const NUMBER = `(?:\\d{1,3}(?:,\\d{3})+|\\d+|${NUMBERS.join('|')}|a single)`;

export const numberOf = (word: string): number =>
  /^\d/.test(word) ? Number(word.replaceAll(',', '')) : /single/i.test(word) ? 1 : NUMBERS.indexOf(word.toLowerCase());

export const ORDINAL = `(?:(?:second|next)[ -](?:to[ -])?last|${ORDINALS.join('|')}|last|final|\\d+(?:st|nd|rd|th))`;

/** From 0, or from -1 for the last. */
export function indexOf(ordinal: string): number {
  const word = ordinal.toLowerCase();
  if (/last|final|bottom/.test(word)) return /^(?:second|next)/.test(word) ? -2 : -1;
  if (word.startsWith('top')) return 0;
  return /^\d/.test(word) ? parseInt(word) - 1 : ORDINALS.indexOf(word);
}

export const ordinalWord = (index: number): string =>
  ORDINALS[index] ??
  `${index + 1}${(index % 100 > 18 || index % 100 < 9 ? ['st', 'nd', 'rd'][index % 10] : undefined) ?? 'th'}`;

const KEYS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    'Enter Tab Escape Space Backspace Delete Home End PageUp PageDown Shift Alt Control Meta'
      .split(' ')
      .map((key) => [key.toLowerCase(), key]),
  ),
  ...Object.fromEntries(
    ['Up', 'Down', 'Left', 'Right'].flatMap((side) =>
      [side, `${side}arrow`, `arrow${side}`].map((name) => [name.toLowerCase(), `Arrow${side}`]),
    ),
  ),
  return: 'Enter',
  esc: 'Escape',
  spacebar: 'Space',
  del: 'Delete',
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
};

/** Playwright's name for a key or a combination, such as "ctrl + a". */
export function keyNamed(phrase: string): string | undefined {
  const keys = unquote(phrase)
    .toLowerCase()
    .split(/\s*[+-]\s*(?=.)/)
    .map((part) => part.replaceAll(' ', ''))
    .map((part) =>
      Object.hasOwn(KEYS, part) ? KEYS[part] : /^f\d\d?$/.test(part) ? part.toUpperCase() : /^[a-z/?]$/.exec(part)?.[0],
    );
  return keys.every(Boolean) ? keys.join('+') : undefined;
}
