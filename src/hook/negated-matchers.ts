// What a negated matcher names besides its locator. A redesign can change that too, and the check then cannot fail.
import { holdsAuthorsValue, namesElement } from '../match/chain/segment.js';
import { wordingPattern } from '../match/hooks/mentions.js';
import { hooksSpeltBy } from '../match/hooks/written-hooks.js';
import { type Chain, link, type Pattern } from '../model/chain.js';
import type { WrittenHook } from '../model/hook.js';

export interface ExpectedText {
  readonly string?: string;
  readonly regexSource?: string;
  readonly regexFlags?: string;
  readonly matchSubstring?: boolean;
  readonly ignoreCase?: boolean;
}

const ATTRIBUTES: Readonly<Record<string, string>> = {
  'to.have.class': 'class',
  'to.have.class.array': 'class',
  'to.contain.class': 'class',
  'to.contain.class.array': 'class',
  'to.have.id': 'id',
};

const attributeOf = (expression: string, argument: unknown): string =>
  ATTRIBUTES[expression] ?? (expression.startsWith('to.have.attribute') ? String(argument) : '');

/** A pattern names the values that it spells out. */
const valuesOf = (attribute: string, texts: readonly ExpectedText[]): WrittenHook[] =>
  texts.flatMap(({ string, regexSource = '' }): WrittenHook[] => {
    if (string === undefined) return hooksSpeltBy(attribute, regexSource);
    return (attribute === 'class' ? (string.match(/\S+/g) ?? []) : [string]).map((value) => ({ attribute, value }));
  });

/** A matcher is stricter than `getByText`: it minds case, and may want the whole text. */
const patternOf = ({ string = '', regexSource, regexFlags = '', matchSubstring, ignoreCase }: ExpectedText): Pattern =>
  regexSource === undefined
    ? wordingPattern(string, { isWhole: !matchSubstring, ignoresCase: ignoreCase })
    : { regex: regexSource, flags: regexFlags };

export function deniedHooks(expression: string, argument: unknown, texts: readonly ExpectedText[]): WrittenHook[] {
  const attribute = attributeOf(expression, argument);
  if (!namesElement(attribute)) return [];
  return texts.length === 0 ? [{ attribute, value: '' }] : valuesOf(attribute, texts);
}

export function deniedContent(expression: string, argument: unknown, texts: readonly ExpectedText[]): Chain[] {
  const attribute = attributeOf(expression, argument);
  if (/\.(?:text|accessible)\b/.test(expression))
    return texts.filter(({ string }) => string?.trim() !== '').map((text) => [link('getByText', patternOf(text))]);
  if (!attribute || !holdsAuthorsValue(attribute)) return [];
  return valuesOf(attribute, texts).map(({ value, partial }) => [
    link('locator', `[${attribute}${partial ? '*' : ''}=${JSON.stringify(value)}]`),
  ]);
}
