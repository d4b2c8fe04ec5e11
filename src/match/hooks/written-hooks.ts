// Reads the hooks in a locator, and writes others in their place. All else in the locator stays as it was written.
import {
  type Argument,
  type Chain,
  isNestedChain,
  isOptions,
  isPattern,
  link,
  type Link,
  printChain,
} from '../../model/chain.js';
import type { Hook, WrittenHook } from '../../model/hook.js';
import { compoundsOf } from '../chain/css.js';
import { editCss, parseCss, pseudosAround, written } from '../chain/parse-css.js';
import { namesElement } from '../chain/segment.js';
import { branchesOf } from '../chain/segments.js';
import { selectorParts } from '../chain/split.js';
import { withoutGenerated } from './words.js';

/** The hooks that together stand for a written one, or undefined to leave it. */
type Replace = (hook: WrittenHook, isAlternative?: boolean) => readonly Hook[] | undefined;

/** Which attributes count. */
type IsHook = (attribute: string) => boolean;

const XPATH_PART = /@([\w:-]+)\)?(?:,\s*(?:" "|' ')\))?\s*(?:!?=|,)\s*(["'])\s*(.*?)\s*\2/g;

export function hooksIn(chain: Chain, testIdAttribute: string, isHook?: IsHook): WrittenHook[] {
  const hooks: WrittenHook[] = [];
  replaceHooks(chain, testIdAttribute, (hook) => void hooks.push(hook), isHook);
  return hooks;
}

/** The parts that a pattern spells out, each of which a value must hold. */
export function hooksSpeltBy(attribute: string, pattern: string): WrittenHook[] {
  const literal = pattern.replaceAll('\\-', '-').replace(/\\[a-z]|\[.*?\]|\{.*?\}|\(\?\W+/gi, ' ');
  return (literal.match(/[\p{L}\p{N}_-]{2,}/gu) ?? []).map((value) => ({ attribute, value, partial: true }));
}

/** Those of `getByTestId(/^error-/)`, which cannot be respelled. */
export const hooksInPatterns = (chain: Chain, testIdAttribute: string): WrittenHook[] =>
  chain.flatMap(({ method, args: [first] }) =>
    method === 'getByTestId' && isPattern(first) ? hooksSpeltBy(testIdAttribute, first.regex) : [],
  );

/** The hooks that must be on the page for the locator to match. Of alternatives, none is certain. */
export function certainHooksIn(chain: Chain, testIdAttribute: string): WrittenHook[] {
  let hasAlternatives = branchesOf(chain).length > 1 || /\sor\s|\s\|\s/.test(printChain(chain));
  replaceHooks(chain, testIdAttribute, (_, isAlternative) => void (hasAlternatives ||= !!isAlternative));
  return hasAlternatives ? [] : hooksIn(chain, testIdAttribute).filter(({ negated }) => !negated);
}

/** The hooks that the locator's elements must lack. Every step asks this, so only a negation starts the parser. */
export const excludedHooksIn = (chain: Chain, testIdAttribute: string): WrittenHook[] =>
  /not\s*\(|hasNot|!=/i.test(printChain(chain)) ? hooksIn(chain, testIdAttribute).filter(({ negated }) => negated) : [];

export function replaceHooks(
  chain: Chain,
  testIdAttribute: string,
  replace: Replace,
  isHook: IsHook = namesElement,
): Chain {
  const inArgument = (argument: Argument, within: Replace): Argument => {
    if (isNestedChain(argument)) return { chain: replaceHooks(argument.chain, testIdAttribute, within, isHook) };
    if (!isOptions(argument)) return argument;
    const options = Object.entries(argument).map(([name, value]) => [
      name,
      inArgument(value, name === 'hasNot' ? (hook) => within({ ...hook, negated: true }) : within),
    ]);
    return Object.fromEntries(options) as Argument;
  };
  return chain.map((each): Link => {
    const [first, ...others] = each.args.map((argument) => inArgument(argument, replace));
    if (typeof first !== 'string') return first === undefined ? each : { ...each, args: [first, ...others] };
    if (each.method === 'locator') return { ...each, args: [inSelector(first, replace, isHook), ...others] };
    const next = each.method === 'getByTestId' && replace({ attribute: testIdAttribute, value: first });
    if (!next) return { ...each, args: [first, ...others] };
    const isTestId = next.length === 1 && next[0]?.attribute === testIdAttribute;
    return isTestId ? { ...each, args: next.map(({ value }) => value) } : link('locator', selectorFor(next));
  });
}

const inSelector = (selector: string, replace: Replace, isHook: IsHook): string =>
  selectorParts(selector)
    .map(({ before, lead, engine, body }) => {
      if (engine === 'css') return before + lead + inCss(body, replace, isHook);
      if (engine === 'xpath') return before + lead + inXPath(body, replace, isHook);
      const next = namesElement(engine) && isHook(engine) && replace({ attribute: engine, value: unquoted(body) });
      return before + (next ? selectorFor(next) : lead + body);
    })
    .join('');

const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/s, '$2');

const inCss = (selector: string, replace: Replace, isHook: IsHook): string =>
  editCss(selector, (part) => {
    const attribute = part.type === 'attribute' ? part.attribute.toLowerCase() : part.type;
    if (!isHook(attribute)) return undefined;
    const around = pseudosAround(part);
    const traits = {
      partial: (part.type === 'attribute' && /[|^$*]/.test(part.operator ?? '')) || undefined,
      negated: around.some(({ name }) => name === ':not') || undefined,
    };
    const hooks = valuesOf(attribute, part.value ?? '').map((value) => ({ attribute, value, ...traits }));
    const isAlternative = around.some(({ name, length }) => length > 1 && /^:(?:is|where|has)$/.test(name));
    const next = hooks.map((hook) => replace(hook, isAlternative));
    return next.some(Boolean) ? selectorFor(hooks.flatMap((hook, index) => next[index] ?? hook)) : undefined;
  });

/** An XPath keeps its attribute, so only another value of that attribute can be written there. */
const inXPath = (path: string, replace: Replace, isHook: IsHook): string =>
  path.replace(XPATH_PART, (part, attribute: string, _quote: string, text: string, at: number) => {
    if (!isHook(attribute)) return part;
    const lead = path.slice(0, at).replace(/^.*(?:\[|\sand\s|\sor\s)/s, '');
    const traits = {
      partial: /contains|starts-with/.test(lead) || undefined,
      negated: /not\s*\(/.test(lead) || part.includes('!=') || undefined,
    };
    const values = valuesOf(attribute, text).map((value) => {
      const [next, ...more] = replace({ attribute, value, ...traits }) ?? [];
      return next?.attribute === attribute && more.length === 0 && !/["']/.test(next.value) ? next.value : value;
    });
    const start = part.lastIndexOf(text);
    return part.slice(0, start) + values.join(' ') + part.slice(start + text.length);
  });

const valuesOf = (attribute: string, text: string): string[] =>
  attribute === 'class' ? text.split(/\s+/).filter(Boolean) : [text];

/** A class is written without the part that the next build changes. */
const selectorFor = (hooks: readonly Hook[]): string =>
  hooks
    .map(({ attribute, value }) => {
      const lasting = attribute === 'class' ? withoutGenerated(value) : value;
      if (lasting !== value && /^(?:[\w-]+__|_[\w-]+_)$/.test(lasting)) return `[class*="${lasting}"]`;
      const isPlain = /^[A-Za-z_][\w-]*$/.test(value);
      if (isPlain && (attribute === 'class' || attribute === 'id')) return (attribute === 'id' ? '#' : '.') + value;
      return `[${attribute}${value && `${attribute === 'class' ? '~' : ''}=${JSON.stringify(value)}`}]`;
    })
    .join('');

/** The locator without `div` and `span`, which say nothing about what an element is. A `>` says where it is, and stays. */
export const withoutLayoutTags = (chain: Chain): Chain =>
  chain.map((each) => {
    const [selector] = each.args;
    if (each.method !== 'locator' || typeof selector !== 'string' || /:(?:nth|first|last|only)-/.test(selector))
      return each;
    const isCss = selectorParts(selector).every(({ before, lead, engine }) => engine === 'css' && !before && !lead);
    const list = (isCss ? parseCss(selector) : undefined)?.map((one) =>
      compoundsOf(one)
        .flatMap(({ combinator, parts }, index, all) => {
          const text = parts.map(written).join('');
          const isWrapper = index < all.length - 1 && /^(?:div|span)$/.test(text);
          if (!isWrapper) return [combinator, text.replace(/^(?:div|span)(?=[.#[])/, '')];
          return combinator || all[index + 1]?.combinator ? [combinator, '*'] : [];
        })
        .filter(Boolean)
        .join(' '),
    );
    return list ? { ...each, args: each.args.with(0, list.join(', ')) } : each;
  });
