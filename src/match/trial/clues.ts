// What a broken locator and its place in the source say about its element, with no memory at all.
import { type Chain, isNestedChain, printChain } from '../../model/chain.js';
import type { Fingerprint, Screen } from '../../model/fingerprint.js';
import type { Hook } from '../../model/hook.js';
import type { Replacement } from '../../model/trial.js';
import { type Claim, claimsOfKind, linksOf, type Segment } from '../chain/segment.js';
import { hookWords, prefixOf, wordsOfName } from '../hooks/words.js';
import { hooksIn, hooksInPatterns } from '../hooks/written-hooks.js';
import { readsAsState } from '../tokens.js';
import { plainWords, singular } from '../vocabulary.js';
import { OPPOSED_SIDES } from '../word-lists.js';

/** A class prefix that this many classes share names a library, and not an element. */
const LIBRARY_CLASSES = 8;
/** Fingerprints keep the project's test id under this name, whichever attribute holds it. */
export const TEST_ID = 'testId';
/** An attribute that no standard knows, and whose name says that it identifies: `col-id`, `field`, `row-key`. */
const OWN_IDENTIFIER =
  /^\[\s*((?!aria-)(?:[\w-]+[-_])?(?:id|key|name|field|col|column))\s*=\s*["']?([^"'\]]+)["']?\s*\]$/i;
const OUTCOMES = OPPOSED_SIDES.filter((sides) => sides.some((side) => side.has('error'))).flat();

export interface Clues {
  /** The hooks of the target, and their words. */
  readonly hooks: readonly Hook[];
  readonly words: readonly string[];
  /** Those words that name a state or an outcome, such as "active" or "error". */
  readonly states: readonly string[];
  /** The name or text that the locator gives the target. */
  readonly wording?: string | undefined;
  readonly role?: string | undefined;
  readonly tag?: string | undefined;
  /** Of the containers that no longer match. */
  readonly containerWords: readonly string[];
  readonly containerTexts: readonly string[];
  /** The words of each name in the source: variable, method, step. */
  readonly names: readonly (readonly string[])[];
  readonly replacements: readonly Replacement[];
}

export interface ClueSources {
  readonly testIdAttribute: string;
  readonly names: readonly string[];
  readonly replacements: readonly Replacement[];
  /** The classes of the page, now and as it is remembered, and those that the suite names. */
  readonly classes: readonly string[];
}

export const wordsIn = (name: string): string[] => wordsOfName(name).map(singular);

/** The attribute in a state claim that only identifies, although the chain's reader could not know it. */
export function ownIdentifierIn(claim: Claim): Hook | undefined {
  const [nested] = claim.kind === 'state' ? claim.link.args : [];
  const [selector] = isNestedChain(nested) ? (nested.chain[0]?.args ?? []) : [];
  const [, attribute, value] = (typeof selector === 'string' && OWN_IDENTIFIER.exec(selector)) || [];
  return attribute && value ? { attribute, value } : undefined;
}

function hooksOf(segments: readonly Segment[], testIdAttribute: string): Hook[] {
  const chain: Chain = segments.map(({ base }) => base);
  return [
    ...hooksIn(chain, testIdAttribute).filter(({ negated }) => !negated),
    ...hooksInPatterns(chain, testIdAttribute),
    ...claimsOfKind(segments, 'state').flatMap((claim) => ownIdentifierIn(claim) ?? []),
  ].map(({ attribute, value }) => ({ attribute: attribute === testIdAttribute ? TEST_ID : attribute, value }));
}

/** A pattern stands for the words that it spells out. */
function textsIn(segments: readonly Segment[]): string[] {
  const isPattern = (claim: Extract<Claim, { kind: 'text' }>): boolean =>
    printChain([claim.link]).includes(`/${claim.written}/`);
  return claimsOfKind(segments, 'text')
    .map((claim) =>
      isPattern(claim) ? claim.written.replace(/\\[a-z]|\[.*?\]|\{.*?\}|[\\^$.*+?()|]/gi, ' ') : claim.written,
    )
    .map((text) => text.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

export function cluesOf(broken: readonly Segment[], sources: ClueSources): Clues {
  const { testIdAttribute, names, replacements, classes } = sources;
  const [target, containers] = [broken.slice(-1), broken.slice(0, -1)];
  const [hooks, containerHooks] = [hooksOf(target, testIdAttribute), hooksOf(containers, testIdAttribute)];
  const written = [...hooks, ...containerHooks];
  const isLibraryPrefix = (prefix: string): boolean =>
    new Set(classes.filter((name) => name.startsWith(prefix))).size >= LIBRARY_CLASSES;
  const wordsOf = (some: readonly Hook[]): string[] => [
    ...new Set(
      some.flatMap((hook) => {
        const prefix = prefixOf(hook);
        const own = prefix && isLibraryPrefix(prefix) && !/^(?:is|has|btn|col)\W/.test(prefix) ? prefix.length : 0;
        return hookWords({ ...hook, value: hook.value.slice(own) }).map(singular);
      }),
    ),
  ];
  const words = wordsOf(hooks);
  const stateOf = ({ attribute, value }: Hook): string[] =>
    wordsIn(value).filter(
      (word, index, all) =>
        OUTCOMES.some((side) => side.has(word)) ||
        (attribute === 'class' && index === all.length - 1 && readsAsState(value)),
    );
  const spelt = [...written.map(({ value }) => value), ...textsIn(broken)];
  const tags = claimsOfKind(target, 'identifier').filter(({ selector }) => /^[a-z][\w-]*$/i.test(selector));
  return {
    hooks,
    words,
    states: hooks.flatMap(stateOf),
    wording: textsIn(target)[0],
    role: claimsOfKind(target, 'role')[0]?.role,
    tag: tags[0]?.selector.toLowerCase(),
    containerWords: wordsOf(containerHooks),
    containerTexts: textsIn(containers),
    names: names.map((name) => plainWords(wordsOfName(name).join(' '))).filter((each) => each.length > 0),
    replacements: replacements.filter(
      ({ old }) => spelt.includes(old) || printChain(linksOf(broken)).includes(`'${old}'`),
    ),
  };
}

/** What the page script looks for. The beginning of a word also finds its plural and its longer forms. */
export function stemsOf({
  words,
  wording = '',
  containerWords,
  containerTexts,
  names,
  replacements,
  role,
  tag,
}: Clues): string[] {
  const texts = [wording, ...containerTexts, ...replacements.map((each) => each.new)];
  const all = [...words, ...containerWords, ...names.flat(), ...texts.flatMap(wordsIn), role ?? '', tag ?? ''];
  return [
    ...new Set(all.filter((word) => word.length > 1 || /\P{ASCII}|\d/u.test(word)).map((word) => word.slice(0, 6))),
  ];
}

/** All that is known of an element that was never remembered. */
export const fingerprintFrom = ({ tag, role, wording }: Clues, screen: Screen): Fingerprint => ({
  tag: tag ?? '*',
  role,
  name: wording,
  screen,
});

/** Such as `button "Save"`, or `an element known by "save", "btn"`. */
export function printClues({ role, tag, wording, words, containerWords }: Clues): string {
  const known = [...containerWords, ...words].map((word) => `"${word}"`).join(', ');
  const kind = role ?? (tag ? `<${tag}>` : 'an element');
  return `${kind}${wording ? ` "${wording}"` : ''}${known ? ` known by ${known}` : ''}`;
}
