// What speaks for a candidate in a trial. Nothing here reads the value that a check asserts.
import type { ElementFacts } from '../../model/fingerprint.js';
import type { Replacement } from '../../model/trial.js';
import type { WideCandidate } from '../../model/wide-search.js';
import { captionOf } from '../identity.js';
import { traitsOf } from '../match.js';
import { sameText } from '../names.js';
import { similarity, textSimilarity } from '../similarity.js';
import { isKnownByPlace, type Sought } from '../sought.js';
import { type Clues, TEST_ID, wordsIn } from './clues.js';
import { areOfOneFamily, isKindWord, widgetRoleOf, wordsForRole } from './kinds.js';
import { coverageAround, coverageOf, hasOwn, hasState, type Phrases } from './words.js';

/** A locator that differs from the broken one, and that Playwright has run. */
export type Variant =
  /** The broken containers are left out. */
  | { readonly kind: 'last-part' }
  /** Not a locator, but the element that memory alone would propose. */
  | { readonly kind: 'remembered' }
  /** It names what a commit put in a hook's or a wording's place. */
  | { readonly kind: 'replaced'; readonly replacement: Replacement };

export interface TrialSought extends Sought {
  readonly clues: Clues;
  /** Without it, the fingerprint is only what the locator says. */
  readonly hasMemory: boolean;
  /** A part of the locator still matches, and bounds the search. */
  readonly isScoped?: boolean | undefined;
  /** The texts that the step expects. */
  readonly asserted: readonly string[];
  readonly variants: readonly Variant[];
}

export interface Seen {
  readonly candidate: WideCandidate;
  readonly phrases: Phrases;
}

export interface Evidence {
  readonly weight: number;
  /** The share from which it alone ties a candidate to the element. */
  readonly tiesFrom?: number;
  /** It is no tie where the locator also gives a text, since all options of a list have the same hooks. */
  readonly yieldsToWording?: 'always' | 'for-choices';
  /** Where no candidate has any of it, it is left out of every score. */
  readonly isOptional?: boolean;
  /** From 0 to 1. Undefined where there is nothing to compare. */
  share(seen: Seen, sought: TrialSought, all: readonly Seen[]): number | undefined;
  says(seen: Seen, sought: TrialSought): string | undefined;
}

const quoted = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(', ');

const variantsOf = ({ variants = [] }: WideCandidate, sought: TrialSought): Variant[] =>
  variants.flatMap((index) => sought.variants[index] ?? []);

export const wordingsOf = ({ name, text, label, control, attributes = {} }: WideCandidate): string[] =>
  [name, text, label, control?.name, attributes['placeholder'], attributes['title'], attributes['alt']].flatMap(
    (each) => each || [],
  );

/** The commit that put one of the candidate's hooks or wordings where the locator's stood. */
export function replacementFor(candidate: WideCandidate, sought: TrialSought): Replacement | undefined {
  const { hooks, wording, replacements } = sought.clues;
  const own = [...Object.values(candidate.attributes ?? {}), ...(candidate.classes ?? [])];
  const isOnTarget = (each: Replacement): boolean =>
    each.old === wording
      ? wordingsOf(candidate).some((text) => sameText(text, each.new))
      : hooks.some(({ value }) => value === each.old) && own.includes(each.new);
  const [matched] = variantsOf(candidate, sought).flatMap((each) => (each.kind === 'replaced' ? each.replacement : []));
  return matched ?? replacements.find(isOnTarget);
}

export const matchesLastPart = (candidate: WideCandidate, sought: TrialSought): boolean =>
  variantsOf(candidate, sought).some(({ kind }) => kind === 'last-part');

const commit: Evidence = {
  weight: 12,
  tiesFrom: 1,
  isOptional: true,
  share: ({ candidate }, sought) => Number(!!replacementFor(candidate, sought)),
  says({ candidate }, sought) {
    const found = replacementFor(candidate, sought);
    return found && `\`${found.old}\` became \`${found.new}\` in ${found.commit ?? found.file}`;
  },
};

const likeRemembered: Evidence = {
  weight: 9,
  tiesFrom: 0.5,
  share: ({ candidate }, sought) => (sought.hasMemory ? similarity(traitsOf(sought), candidate) : undefined),
  says: () => 'it is like the remembered element',
};

const proposedByMemory: Evidence = {
  weight: 4,
  tiesFrom: 1,
  isOptional: true,
  share: ({ candidate }, sought) => Number(variantsOf(candidate, sought).some(({ kind }) => kind === 'remembered')),
  says: () => undefined,
};

/** A library may move what an element is called between its name, its text and its label. */
export function rememberedWordingShare(candidate: WideCandidate, sought: TrialSought): number | undefined {
  const { fingerprint } = sought;
  const [before, now] = isKnownByPlace(sought)
    ? [
        [captionOf(fingerprint), fingerprint.column],
        [captionOf(candidate), candidate.column],
      ]
    : [
        [
          fingerprint.name,
          fingerprint.text,
          fingerprint.name || fingerprint.text ? undefined : (fingerprint.label ?? fingerprint.column),
        ],
        [...wordingsOf(candidate), candidate.column],
      ];
  const shares = before.flatMap((old) => (old ? now.map((each) => textSimilarity(old, each ?? '')) : []));
  return sought.hasMemory && before.some(Boolean) ? Math.max(0, ...shares) : undefined;
}

const rememberedWording: Evidence = {
  weight: 5,
  tiesFrom: 0.5,
  share: ({ candidate }, sought) => rememberedWordingShare(candidate, sought),
  says: () => 'it is called as the remembered element was',
};

/** The values by which scripts know a control, without their separators. Short ones, such as `true`, say nothing. */
const scriptHooksOf = ({ attributes = {} }: ElementFacts): string[] =>
  Object.entries(attributes)
    .flatMap(([name, value]) => (name.startsWith('data-') ? value.toLowerCase().replaceAll(/[-_]/g, '') : []))
    .filter((value) => value.length > 6);

/** A control that has lost its name may still be the only one with the remembered value, under another attribute. */
const rememberedHook: Evidence = {
  weight: 5,
  tiesFrom: 1,
  isOptional: true,
  share({ candidate }, { fingerprint, hasMemory, use }, all) {
    const keepsHook = (each: WideCandidate): boolean =>
      each.role === fingerprint.role && scriptHooksOf(each).some((hook) => scriptHooksOf(fingerprint).includes(hook));
    const isKept = hasMemory && use.kind === 'action' && keepsHook(candidate);
    return Number(isKept && all.filter((seen) => keepsHook(seen.candidate)).length === 1);
  },
  says: () => 'it alone has a value that the remembered element had in an attribute',
};

const hookWords: Evidence = {
  weight: 5,
  tiesFrom: 0.38,
  yieldsToWording: 'always',
  share: ({ candidate, phrases }, { clues: { words, states } }) =>
    words.length > 0
      ? coverageOf(words, phrases, (word) => (states.includes(word) ? hasState(word, candidate, phrases) : undefined))
      : undefined,
  says({ phrases }, { clues }) {
    const kept = clues.words.filter((word) => hasOwn(word, phrases));
    return kept.length > 0 ? `it keeps ${quoted(kept)} of the locator` : undefined;
  },
};

const writtenWording: Evidence = {
  weight: 6,
  tiesFrom: 0.38,
  share: ({ phrases }, { clues: { wording } }) => (wording ? coverageOf(wordsIn(wording), phrases) : undefined),
  says: (_, { clues }) => `it is called much like "${clues.wording}"`,
};

/** Playwright matches part of a name, so "Save" also finds a new "Save as". */
const wholeWording: Evidence = {
  weight: 2,
  isOptional: true,
  share: ({ candidate }, { clues: { wording }, use }) =>
    Number(!!wording && !use.aboutText && wordingsOf(candidate).some((text) => sameText(text, wording))),
  says: () => undefined,
};

/** An element that had a test id or an id is likely to have one still. */
const sameKindOfHook: Evidence = {
  weight: 2,
  isOptional: true,
  share({ candidate: { attributes = {} } }, { clues: { hooks, words, names } }) {
    const named = hooks.filter(({ attribute }) => attribute !== 'class');
    const now = named.flatMap(({ attribute }) => attributes[attribute] ?? []);
    const sharesWord = now.flatMap(wordsIn).some((word) => [...words, ...names.flat()].includes(word));
    const isTestId = named.some(({ attribute }) => attribute === TEST_ID);
    return named.length === 0 ? undefined : sharesWord ? 1 : now.length > 0 && isTestId ? 0.6 : 0;
  },
  says: () => 'it has the same kind of hook',
};

/** `user-menu` may have become `account-menu`. A word that only repeats the role, as "button" does, ties nothing. */
const halfOfTestId: Evidence = {
  weight: 1,
  tiesFrom: 0.5,
  yieldsToWording: 'always',
  isOptional: true,
  share({ candidate }, { clues, hasMemory }) {
    const before = clues.hooks.flatMap(({ attribute, value }) => (attribute === TEST_ID ? wordsIn(value) : []));
    const now = wordsIn(candidate.attributes?.[TEST_ID] ?? '');
    const kept = before.filter((word) => now.includes(word) && !wordsForRole(candidate.role).includes(word));
    return hasMemory ? 0 : kept.length / Math.max(before.length, now.length, 1);
  },
  says: () => undefined,
};

const lastPart: Evidence = {
  weight: 4,
  tiesFrom: 1,
  isOptional: true,
  share: ({ candidate }, sought) => Number(matchesLastPart(candidate, sought)),
  says: () => 'the last part of the locator still matches it',
};

const containerWords: Evidence = {
  weight: 3,
  share: ({ phrases }, { clues }) =>
    clues.containerWords.length > 0 ? coverageAround(clues.containerWords, phrases) : undefined,
  says: () => 'what is around it keeps the words of the locator',
};

const containerText: Evidence = {
  weight: 4,
  isOptional: true,
  share: ({ candidate: { containerSize } }, _, all) =>
    containerSize
      ? Math.sqrt(Math.min(...all.map(({ candidate }) => candidate.containerSize ?? Infinity)) / containerSize)
      : 0,
  says: (_, { clues }) => `it stands with ${quoted(clues.containerTexts)}`,
};

const sourceNames: Evidence = {
  weight: 2.5,
  tiesFrom: 0.6,
  yieldsToWording: 'for-choices',
  isOptional: true,
  // A name further out, such as a step's title, speaks of more than this element.
  share: ({ phrases }, { clues }) =>
    Math.max(0, ...clues.names.map((words, index) => coverageOf(words, phrases) * 0.8 ** index)),
  says({ phrases }, { clues }) {
    const kept = [...new Set(clues.names.flat())].filter((word) => !isKindWord(word) && hasOwn(word, phrases));
    return kept.length > 0 ? `it has ${quoted(kept)}, as the test calls it` : undefined;
  },
};

/** From 0 to 1: it is the kind of thing that was written, or remembered, or that the action needs. */
export function kindShare(candidate: WideCandidate, { fingerprint, clues, use }: TrialSought): number | undefined {
  const role = clues.role ?? fingerprint.role ?? fingerprint.hostRole;
  const now = widgetRoleOf(candidate);
  const shares = [
    ...(role ? [role === candidate.role ? 1 : role === now ? 0.8 : areOfOneFamily(role, now) ? 0.6 : 0] : []),
    ...(clues.tag ? [Number(clues.tag === candidate.tag)] : []),
    ...(use.needs === 'pointer' ? [candidate.isClickable ? 1 : now && now !== 'heading' ? 0.6 : 0] : []),
  ];
  return shares.length > 0 ? shares.reduce((sum, share) => sum + share) / shares.length : undefined;
}

const kind: Evidence = {
  weight: 2.5,
  share: ({ candidate }, sought) => kindShare(candidate, sought),
  says: () => undefined,
};

/** Options, menus, dialogs and messages are drawn by the action before, often far from it in the document. */
const appeared: Evidence = {
  weight: 2,
  isOptional: true,
  share: ({ candidate }) => Number(!!candidate.isNew),
  says: () => 'it appeared with the last action',
};

/** Strongest first. */
export const EVIDENCE: readonly Evidence[] = [
  likeRemembered,
  proposedByMemory,
  rememberedWording,
  rememberedHook,
  commit,
  writtenWording,
  wholeWording,
  hookWords,
  sameKindOfHook,
  halfOfTestId,
  lastPart,
  containerWords,
  containerText,
  sourceNames,
  kind,
  appeared,
];
