import type { Hook } from '../../model/hook.js';
import { oddnessOf } from '../../secrets/shapes.js';
import { isTestHook } from '../tokens.js';

/** What a styling library makes up as a whole. */
const GENERATED_CLASS = /^(?:css|sc|jsx|svelte|emotion|astro)-(?=[a-z]*[A-Z\d])\w+$/;
/** What CSS modules append to a name. */
const MODULE_SUFFIX = /(?<=__)(?![a-z]{3,}\d+$)(?=[\w-]*(?:[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]+[a-z]?(?![a-z])))[\w-]{5}$/;
/** The same where the hash is all letters. Only its place, after a file's name and a class, tells it from a word. */
const MODULE_LETTERS = /(?<=^[A-Z][A-Za-z\d]*_[A-Za-z\d-]+__)[A-Za-z]{5}$/;
/** The form of postcss-modules, whose hash is followed by a line number: `_total_1hx7q_12`. */
const HASH_AND_LINE = /(?<=^_[\w-]+_)(?:[a-z\d]{5}|\*)_\d+$/;
/** Letters and digits in turn. A number with a unit or a name, such as `1080p` or `step12`, is not one. */
const HASH =
  /(?<![A-Za-z\d])(?=[A-Za-z\d]*(?:[A-Za-z]\d+[A-Za-z]+\d|\d[A-Za-z]+\d+[A-Za-z]|[A-Z]\d+[a-z]|\d[a-z]?[A-Z][a-z]))[A-Za-z\d]{5,10}(?![A-Za-z\d])/g;

/** Only a build makes up parts of classes. In any other hook, such a part may name a record. */
export const withoutGenerated = (className: string): string =>
  GENERATED_CLASS.test(className)
    ? ''
    : className
        .replace(HASH_AND_LINE, '')
        .replace(MODULE_SUFFIX, '')
        .replace(MODULE_LETTERS, (end) => (oddnessOf(end) > 0 ? '' : end))
        .replace(HASH, '');

/** In lower case. Single letters, numbers and symbols count: they tell `plan-a` from `plan-b`. */
export const wordsOfName = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4')
    .toLowerCase()
    .match(/[\p{L}\p{M}]+|(?:(?<![\p{L}\p{N}_-])-)?\p{N}+|\p{S}/gu) ?? [];

const saysOnlyThatItIs = ({ value }: Hook): boolean => value === '' || value === 'true';

/** The words of `data-sort`, unlike those of `class` or `data-testid`, are the author's own. */
const attributeWords = ({ attribute }: Hook): string[] =>
  /^(?:data|aria)-/.test(attribute) && !isTestHook(attribute) ? wordsOfName(attribute).slice(1) : [];

/** What a hook says. `data-paid="true"` says "paid". */
export const valueWords = (hook: Hook): string[] =>
  saysOnlyThatItIs(hook)
    ? attributeWords(hook)
    : wordsOfName(hook.attribute === 'class' ? withoutGenerated(hook.value) : hook.value);

export const hookWords = (hook: Hook): string[] =>
  saysOnlyThatItIs(hook) ? valueWords(hook) : [...attributeWords(hook), ...valueWords(hook)];

/**
 * `save-button`, `saveButton` and `button-save` are spellings of one name. `eur-to-usd` and `usd-to-eur` are not,
 * and nor are `eur-usd` and `usd-eur`, whose words are of one length.
 */
export function isSameSpelling(words: readonly string[], others: readonly string[]): boolean {
  const joined = (parts: readonly string[]): string =>
    parts.map((part) => (/\p{L}/u.test(part) ? part : ` ${part} `)).join('');
  const isRotatable =
    words.filter((word) => /\p{N}/u.test(word)).length < 2 && new Set(words.map(({ length }) => length)).size > 1;
  return words.some(
    (_, start) =>
      (start === 0 || isRotatable) && joined([...words.slice(start), ...words.slice(0, start)]) === joined(others),
  );
}

/** `ant-` in `ant-table-row`. */
export const prefixOf = ({ attribute, value }: Hook): string | undefined =>
  attribute === 'class' ? /^[A-Za-z][A-Za-z\d]*[-_]+(?=[A-Za-z])/.exec(value)?.[0] : undefined;

export const prefixesOf = (hooks: readonly Hook[]): string[] => [
  ...new Set(hooks.flatMap((hook) => prefixOf(hook) ?? [])),
];
