import { type Chain, distinctChains } from '../../model/chain.js';
import type { Fingerprint } from '../../model/fingerprint.js';
import { type Hook, matchesHook, printHook, type WrittenHook } from '../../model/hook.js';
import { compareNames } from '../names.js';
import { isLastingData, isTestHook, stableClass } from '../tokens.js';
import { hookWords, isSameSpelling, prefixOf, valueWords, wordsOfName } from './words.js';
import { hooksIn, replaceHooks, withoutLayoutTags } from './written-hooks.js';

/** A prefix is no word once it has changed on this many other hooks. */
const SEVERAL = 2;
const MAX_LOCATORS = 12;

export interface HookEvidence {
  readonly testIdAttribute: string;
  /** The hooks on the page that share a word with a written one. */
  readonly onPage: readonly Hook[];
  /** The written hooks that the page's styles and scripts still hold, as `printHook` gives them. */
  readonly inCode: readonly string[];
  /** Classes that were elsewhere on the green page, with the prefix of a written one. */
  readonly prefixed: readonly string[];
  /** What the element had when it was green. Absent for a negative check, which has no element. */
  readonly remembered?: Fingerprint | undefined;
}

/** Locators that say all that `chain` says and nothing more, in the page's present spelling. None is confirmed yet. */
export function respelledLocators(chain: Chain, evidence: HookEvidence): Chain[] {
  const { testIdAttribute, onPage } = evidence;
  const written = new Map(hooksIn(chain, testIdAttribute).map((hook) => [printHook(hook), hook]));
  const chains = [...written].reduce<Chain[]>(
    (sofar, [name, hook]) => {
      const stays = onPage.some((other) => matchesHook(hook, other));
      const respellings = stays && (hook.negated || !evidence.remembered) ? [] : respellingsOf(hook, evidence);
      const options = stays || respellings.length === 0 ? [undefined, ...respellings] : respellings;
      const swap = (each: Chain, next: readonly Hook[] | undefined): Chain =>
        replaceHooks(each, testIdAttribute, (other) => (printHook(other) === name ? next : undefined));
      return options.flatMap((next) => sofar.map((each) => swap(each, next))).slice(0, MAX_LOCATORS);
    },
    [chain],
  );
  return distinctChains([chain, ...chains, ...(evidence.remembered ? chains.map(withoutLayoutTags) : [])]).slice(1);
}

/** Each entry holds the hooks that together have every word of the written one, and no other word. */
function respellingsOf(written: WrittenHook, evidence: HookEvidence): Hook[][] {
  const { remembered, testIdAttribute } = evidence;
  const words = hookWords(written);
  const identifies = ({ attribute }: Hook): boolean =>
    attribute === 'id' || attribute === testIdAttribute || isTestHook(attribute);
  // Without an element to confirm it on, only a hook of the same kind is the written one's successor.
  const others = evidence.onPage.filter(
    (hook) =>
      !matchesHook(written, hook) &&
      (remembered || hook.attribute === written.attribute || (identifies(hook) && identifies(written))),
  );
  const whole = others.filter((hook) => [valueWords, hookWords].some((read) => isSameSpelling(words, read(hook))));
  const options = [
    ...whole.toSorted((a, b) => Number(identifies(b)) - Number(identifies(a))).map((hook) => [hook]),
    ...(remembered ? pairsSaying(words, others) : []),
    ...withAnotherPrefix(written, evidence).map((hook) => [hook]),
  ];
  // A class comes and goes with a state, so a word that stood beside it all along does not speak for it.
  const isNew = (hook: Hook): boolean => !mayHaveStoodBeside(written, hook, evidence);
  return options.filter((hooks) => identifies(written) || hooks.some(isNew));
}

/** `alert-success` may become `alert` and `data-variant="success"`. */
function pairsSaying(words: readonly string[], hooks: readonly Hook[]): Hook[][] {
  const parts = hooks.filter((hook) => valueWords(hook).every((word) => words.includes(word)));
  return parts.flatMap((first, index) =>
    parts.slice(index + 1).flatMap((second) => {
      const said = [valueWords(first), valueWords(second)];
      const isWhole = [said, said.toReversed()].some((order) => isSameSpelling(words, order.flat()));
      return said.every(({ length }) => length > 0) && isWhole ? [[first, second]] : [];
    }),
  );
}

/** A class that the page's code still knows is a state that the element is not in, whatever became of its fellows. */
function withAnotherPrefix(written: WrittenHook, { onPage, prefixed, inCode }: HookEvidence): Hook[] {
  const old = prefixOf(written);
  const classes = onPage.filter(({ attribute }) => attribute === 'class');
  if (
    !old ||
    inCode.includes(printHook(written)) ||
    classes.some(({ value }) => prefixed.includes(value) && value.startsWith(old))
  )
    return [];
  const restOf = (name: string, prefix: string): string[] => wordsOfName(name.slice(prefix.length));
  const fellows = prefixed.filter((name) => name.startsWith(old) && name !== written.value);
  return classes.filter((hook) => {
    const next = prefixOf(hook);
    if (!next || compareNames(old, next) === 'conflicting') return false;
    const succeeds = (name: string, { value }: Hook): boolean =>
      value.startsWith(next) && isSameSpelling(restOf(name, old), restOf(value, next));
    const changed = fellows.filter((name) => classes.some((other) => succeeds(name, other)));
    return succeeds(written.value, hook) && changed.length >= SEVERAL;
  });
}

/** Memory keeps an element's lasting attributes, and the classes around it. Any other hook may have been there. */
function mayHaveStoodBeside(written: WrittenHook, hook: Hook, { remembered, inCode }: HookEvidence): boolean {
  if (!remembered) return false;
  const { classes = [], trail = [], attributes = {}, role } = remembered;
  const around = trail.flatMap((outline) => outline.split('.').slice(1));
  if (hook.attribute === 'class') return [...classes, ...around].includes(stableClass(hook.value) ?? '');
  // `aria-selected="true"` takes a class's place only once the page's code has no more use for the class.
  if (hook.value === 'true') return inCode.includes(printHook(written)) || attributes[hook.attribute] === 'true';
  const isOwn = written.attribute !== 'class' || classes.includes(stableClass(written.value) ?? '');
  const isKept = /^(?:id|role|name)$/.test(hook.attribute) || isLastingData(hook.attribute);
  return !isOwn || !isKept || [...Object.values(attributes), role].includes(hook.value);
}

/** What the page is asked for: every hook that holds one of these. */
export const fragmentsFor = (hooks: readonly Hook[], prefixed: readonly string[] = []): string[] => [
  ...new Set([...hooks.flatMap(hookWords), ...prefixed.flatMap(wordsOfName)]),
];
