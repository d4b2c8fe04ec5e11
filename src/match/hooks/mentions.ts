// What a locator names besides its hooks. Each can be changed by a redesign, and then matches nothing for ever.
import {
  type Argument,
  type Chain,
  isNestedChain,
  isOptions,
  isPattern,
  link,
  optionsOf,
  type Pattern,
} from '../../model/chain.js';
import type { Contents } from '../../model/contents.js';
import { escapePattern } from '../../model/escape-pattern.js';
import { matchesHook, printHook, type WrittenHook } from '../../model/hook.js';
import { claimsOfKind, holdsAuthorsValue, linksOf, type Segment, tagsIn } from '../chain/segment.js';
import { branchesOf } from '../chain/segments.js';
import { hooksIn } from './written-hooks.js';

/** `source` is the part of the locator that says it. */
export type Mention =
  | { readonly kind: 'value'; readonly hook: WrittenHook }
  | { readonly kind: 'role'; readonly role: string; readonly wording?: Wording | undefined; readonly source: Chain }
  | { readonly kind: 'tag'; readonly tag: string; readonly source: Chain }
  | { readonly kind: 'text'; readonly wording: Wording; readonly source: Chain };

type Wording = string | Pattern;

/** Memory knows a mention by its place in this list. */
export const mentionsIn = (chain: Chain, testIdAttribute: string): Mention[] => [
  ...branchesOf(chain).flat().flatMap(saidBy),
  ...hooksIn(chain, testIdAttribute, holdsAuthorsValue)
    .filter(({ attribute, value }) => value && attribute !== testIdAttribute)
    .map((hook): Mention => ({ kind: 'value', hook })),
];

export function wordingPattern(
  text: string,
  how: { readonly isWhole: boolean; readonly ignoresCase?: boolean | undefined },
): Pattern {
  const words = text.trim().split(/\s+/).map(escapePattern).join('\\s+');
  return { regex: how.isWhole ? `^${words}$` : words, flags: how.ignoresCase ? 'i' : '' };
}

function saidBy(segment: Segment): Mention[] {
  const source = linksOf([segment]);
  const [{ role } = { role: undefined }] = claimsOfKind([segment], 'role');
  const texts = claimsOfKind([segment], 'text');
  const wordingOf = (text: (typeof texts)[number]): Wording =>
    patternsIn(text.link.args)[0] ??
    (optionsOf(segment.base)['exact'] === true && !role && segment.baseClaims.includes(text)
      ? wordingPattern(text.written, { isWhole: true })
      : text.written);
  const name =
    segment.base.method === 'getByRole' ? texts.find((each) => segment.baseClaims.includes(each)) : undefined;
  return [
    ...(role ? [{ kind: 'role', role, wording: name && wordingOf(name), source: [segment.base] } as const] : []),
    ...texts.flatMap((each): Mention[] => (each === name ? [] : [{ kind: 'text', wording: wordingOf(each), source }])),
    ...tagsIn(segment).map((tag): Mention => ({ kind: 'tag', tag, source: [link('locator', tag)] })),
  ];
}

const patternsIn = (args: readonly Argument[]): Pattern[] =>
  args.flatMap((each) => {
    if (isNestedChain(each)) return each.chain.flatMap((nested) => patternsIn(nested.args));
    return isOptions(each) ? patternsIn(Object.values(each)) : isPattern(each) ? [each] : [];
  });

const squeezed = (text: string): string => text.replace(/\s+/g, '').toLowerCase();

function testOf(wording: Wording): (text: string) => boolean {
  if (typeof wording === 'string') return (text) => squeezed(text).includes(squeezed(wording));
  const pattern = new RegExp(wording.regex, wording.flags);
  return (text) => text.search(pattern) >= 0;
}

export function isAmong(mention: Mention, { texts, roles, tags, values }: Contents): boolean {
  if (mention.kind === 'value') return values.some((value) => matchesHook(mention.hook, value));
  if (mention.kind === 'tag') return tags.includes(mention.tag);
  const fits = testOf(mention.wording ?? '');
  return mention.kind === 'text'
    ? texts.some(fits)
    : roles.some(({ role, name }) => role === mention.role && fits(name));
}

/** Equal for two locators that name the same thing. */
export function printMention(mention: Mention): string {
  if (mention.kind === 'value') return printHook(mention.hook);
  if (mention.kind === 'tag') return mention.tag;
  return JSON.stringify([mention.kind === 'role' && mention.role, mention.wording]).toLowerCase();
}

/** A wording that never matched may be one that the app never had. An attribute's value is a hook, and is in its code. */
export const mustBeShownLive = (mention: Mention, matchedWhenGreen: boolean): 'on-page' | 'in-code' | undefined =>
  matchedWhenGreen ? 'on-page' : mention.kind === 'value' ? 'in-code' : undefined;
