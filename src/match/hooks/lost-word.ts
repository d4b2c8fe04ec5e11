import { type Chain, printChain } from '../../model/chain.js';
import type { Candidate, ElementFacts } from '../../model/fingerprint.js';
import type { Hook, WrittenHook } from '../../model/hook.js';
import { childStepsIn, isChildStep } from '../chain/children.js';
import { claimsOf, claimsOfKind, linksOf, type Segment, tagsIn } from '../chain/segment.js';
import { branchesOf } from '../chain/segments.js';
import { captionOf } from '../identity.js';
import { sameText } from '../names.js';
import type { Sought } from '../sought.js';
import { hookWords, isSameSpelling, valueWords, wordsOfName } from './words.js';
import { hooksIn, replaceHooks } from './written-hooks.js';

/** Fingerprints keep the project's test id under this name, whichever attribute holds it. */
const TEST_ID = 'testId';

const writtenIn = (chain: Chain): WrittenHook[] =>
  hooksIn(chain, TEST_ID)
    .filter(({ negated }) => !negated)
    .map((hook) => (hook.attribute === 'data-testid' ? { ...hook, attribute: TEST_ID } : hook));

const hooksOn = ({ classes = [], attributes = {} }: ElementFacts): Hook[] => [
  ...classes.map((value) => ({ attribute: 'class', value })),
  ...Object.entries(attributes).map(([attribute, value]) => ({ attribute, value })),
];

const hooksAbove = ({ trail = [], item, ancestorStates = [] }: Candidate): Hook[] =>
  [...[...trail, item?.outline ?? ''].flatMap((outline) => outline.split(/[.#]/).slice(1)), ...ancestorStates].map(
    (value) => ({ attribute: 'class', value }),
  );

const lost = (word: string): string => `its locator has lost the word "${word}"`;
const LOST_PARENT = 'its locator would no longer say what the element stands directly in';
const gains = (word: string): string => `its locator would gain the word "${word}"`;

/** Why a check that ran on this candidate would no longer say all that it did. Undefined if it is only respelled. */
export function whyNotRespelled(candidate: Candidate, sought: Sought): string | undefined {
  const { broken, respelled, fingerprint } = sought;
  const target = broken.at(-1);
  if (!target) return 'its locator no longer names this element alone';
  const caption = captionWords(candidate, sought);
  const own = hooksOn(candidate);
  const gained = own.filter(({ value }) => !hooksOn(fingerprint).some((old) => old.value === value));
  const written = writtenIn([target.base]);
  const replaced = written.flatMap((hook) => replacementOf(hook, gained, respelled ? [] : caption) ?? []);
  const [gain] = written.flatMap((hook) => gainOf(hook, gained) ?? []);
  if (respelled || gain) return gain ?? replaced[0];

  const missing = broken.flatMap((segment) => {
    const isTarget = segment === target;
    const tags = isTarget ? [candidate.tag] : (candidate.trail ?? []).map((outline) => outline.replace(/[.#].*/, ''));
    return [
      ...writtenIn(linksOf([segment])).flatMap((hook) => unsaid(hook, isTarget ? own : hooksAbove(candidate), caption)),
      ...tagsIn(segment).filter((tag) => !tags.includes(tag)),
    ];
  });
  // A word that only a prefix or a wrapper lost is less telling than the last one.
  const word = missing.at(-1);
  if (word !== undefined) return lost(word);
  if (hasAnotherParent(candidate, sought)) return LOST_PARENT;
  const leansOnCaption = writtenIn(linksOf(broken)).some((hook) =>
    hookWords(hook).some((own) => caption.includes(own)),
  );
  const isPlain = broken.flatMap(claimsOf).every(({ kind }) => kind !== 'opaque' && kind !== 'conjunct');
  // A class that the page's code still knows is a state that the element has left, whatever its label says.
  const state = sought.classesInCode?.find(
    (name) => ![...own, ...hooksAbove(candidate)].some(({ value }) => value === name),
  );
  if (leansOnCaption && isPlain) return state ? lost(wordsOfName(state).at(-1) ?? state) : replaced[0];
  return keepsItsWording(candidate, broken) ? undefined : (replaced[0] ?? 'its locator would say something else');
}

/** Each `>` that no longer matches may have been broken by a wrapper, unless the ancestors are as they were. */
function hasAnotherParent({ trail = [] }: Candidate, { broken, fingerprint }: Sought): boolean {
  const first = broken.findIndex(isChildStep);
  const [levels, before = []] = [first < 0 ? 0 : broken.length - first, fingerprint.trail];
  // A bare wrapper inside a bare parent shows only one level further up.
  const compared = levels + Number(levels > 0 && !/[.#]/.test(before[levels - 1] ?? ''));
  return String(trail.slice(0, compared)) !== String(before.slice(0, compared));
}

/** Only a check on a value may find a word in the element's label or column header. */
const captionWords = (candidate: Candidate, { use }: Sought): string[] =>
  use.kind === 'presence' || (use.collection && !use.aboutText)
    ? []
    : wordsOfName(`${captionOf(candidate) ?? ''} ${candidate.column ?? ''}`);

/** The words of a hook that are neither in the caption nor in a present hook that adds none of its own. */
function unsaid(hook: Hook, present: readonly Hook[], caption: readonly string[]): string[] {
  const words = hookWords(hook);
  if (words.length === 0) return [hook.value];
  const carriers = present.map(valueWords).filter((own) => own.every((word) => words.includes(word)));
  const rest = words.filter((word) => !caption.includes(word) && !carriers.flat().includes(word));
  const anywhere = present.flatMap(hookWords);
  return rest.toSorted((a, b) => Number(anywhere.includes(b)) - Number(anywhere.includes(a)));
}

const successorsOf = (hook: Hook, gained: readonly Hook[]): string[][] =>
  gained.flatMap((next) => (next.attribute === hook.attribute ? [hookWords(next)] : []));

/** The hook has become a longer form of itself. */
function gainOf(hook: Hook, gained: readonly Hook[]): string | undefined {
  const words = hookWords(hook);
  const longer = successorsOf(hook, gained).filter(
    (now) => words.length > 0 && words.every((word) => now.includes(word)),
  );
  const added = longer.flat().find((word) => !words.includes(word));
  return added && !longer.some((now) => isSameSpelling(words, now)) ? gains(added) : undefined;
}

/** An element has one id and one test id, so another value there replaces the word, wherever else it still stands. */
function replacementOf(hook: Hook, gained: readonly Hook[], caption: readonly string[]): string | undefined {
  const words = hookWords(hook);
  const [now] = hook.attribute === 'class' ? [] : successorsOf(hook, gained);
  const gone =
    now && !isSameSpelling(words, now) && words.findLast((word) => !now.includes(word) && !caption.includes(word));
  return gone ? lost(gone) : undefined;
}

/** The star of a required field says something, as the colon after a label does not. */
const keepsMarks = (written: string, wording: string): boolean =>
  (written.match(/[^\p{L}\p{M}\p{N}\p{Pd}\p{Pi}\p{Pf}\s.,:;…'"]/gu) ?? []).every((mark) => wording.includes(mark));

/** `getByLabel('Search:')` on a field that is now labelled "Search". */
function keepsItsWording({ name, text, label, attributes = {} }: Candidate, broken: readonly Segment[]): boolean {
  const wordings = [name, text, label, attributes['placeholder'], attributes['title'], attributes['alt']];
  const texts = claimsOfKind(broken, 'text');
  return (
    broken.length === 1 &&
    texts.length > 0 &&
    writtenIn(linksOf(broken)).length === 0 &&
    texts.every(({ written }) =>
      wordings.some((wording) => wording && sameText(written, wording) && keepsMarks(written, wording)),
    )
  );
}

/** The same question, of two locators alone. The names and texts in a locator are words of it too. */
export function whyEditIsNoRespelling(before: Chain, after: Chain): string | undefined {
  const wordsIn = (chain: Chain): string[] => {
    const segments = branchesOf(chain).flat();
    return [
      ...segments.flatMap(tagsIn),
      ...writtenIn(chain).flatMap(hookWords),
      ...claimsOfKind(segments, 'text').flatMap(({ written }) => wordsOfName(written)),
    ];
  };
  const [old, now] = [wordsIn(before), wordsIn(after)];
  const gone = old.findLast((word) => !now.includes(word));
  const added = writtenIn(after)
    .flatMap(hookWords)
    .find((word) => !old.includes(word));
  if (gone) return lost(gone);
  if (added) return gains(added);
  return childStepsIn(after).length < childStepsIn(before).length ? LOST_PARENT : undefined;
}

/** Whether two locators differ only in how their hooks are spelt. */
export function isRespellingOf(before: Chain, after: Chain): boolean {
  const [old, now] = [hooksIn(before, TEST_ID), hooksIn(after, TEST_ID)];
  const blank = (chain: Chain): string =>
    printChain(replaceHooks(chain, TEST_ID, () => [{ attribute: 'class', value: 'x' }]));
  const keeps = (hook: WrittenHook, next: WrittenHook | undefined): boolean =>
    !!next &&
    hookWords(hook).length > 0 &&
    isSameSpelling(hookWords(hook), hookWords(next)) &&
    // Only the hash of a CSS module may be left open.
    (!next.partial || !!hook.partial || /__$|^_.*_$/.test(next.value));
  return old.length > 0 && old.every((hook, index) => keeps(hook, now[index])) && blank(before) === blank(after);
}
