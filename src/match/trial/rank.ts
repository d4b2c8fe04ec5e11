import type { Reason } from '../../model/reasons.js';
import type { Replacement, TrialCandidate } from '../../model/trial.js';
import type { WideCandidate, WideSighting } from '../../model/wide-search.js';
import { sharesId } from '../identity.js';
import { judge, type Judged, traitsOf } from '../match.js';
import { areNested } from '../rules/context.js';
import { similarity } from '../similarity.js';
import {
  type Evidence,
  EVIDENCE,
  kindShare,
  matchesLastPart,
  rememberedWordingShare,
  replacementFor,
  type Seen,
  type TrialSought,
} from './evidence.js';
import { TEST_ID, wordsIn } from './clues.js';
import { isChoice, isKindWord } from './kinds.js';
import { keepsWording, onlyDismisses, TRIAL_RULES, UNTRIABLE } from './objections.js';
import { hasAnywhere, hasOwn, hasState, phrasesOf } from './words.js';

/** What a doubt costs, as a share of the score. */
const COSTS: Partial<Record<Reason, number>> = {
  'cannot-act': 0.4,
  'another-item': 0.3,
  'another-column': 0.3,
  'another-dialog': 0.15,
  'another-section': 0.15,
  'other-surroundings': 0.1,
  'role-differs': 0.25,
  'state-differs': 0.1,
};
/** Of an element and its wrappers, the one with a role is what a person would name. */
const ROLE_MERIT = 0.05;
/** These vetoes say nothing about what is around the element or inside it. */
const ONLY_ITSELF: readonly Reason[] = ['cannot-act', 'state-differs'];
const WHOLES = /^(?:alert|status|option|menuitem|tab|button|link|heading)$/;
/** Doubts that keep memory from identifying a candidate. Libraries differ in what counts as a section. */
const ELSEWHERE: readonly Reason[] = [
  'another-item',
  'another-column',
  'another-dialog',
  'another-screen',
  'another-frame',
];
/** Evidence below this share is not worth telling. */
const WORTH_SAYING = 0.38;
/** The remembered wording, or the likeness as a whole, from which memory identifies a candidate. */
const IDENTIFYING = { wording: 0.85, likeness: 0.7 };
/** Where at most this many controls could take the action, being one of them is reason enough to be tried. */
const FEW = 3;

export interface Ranked extends Judged {
  readonly candidate: WideCandidate;
  readonly backing: TrialCandidate['backing'];
  readonly evidence: readonly string[];
  readonly replacement?: Replacement | undefined;
  /** Something ties it to the sought element. Others are only listed as the nearest. */
  readonly isPlausible: boolean;
  readonly keepsWording: boolean;
}

/** Every word that says what the element is for is still on it or around it, and one at least is its own. */
function keepsLocatorWords(seen: Seen, sought: TrialSought): boolean {
  const { wording, words, states, containerWords } = sought.clues;
  const { phrases, candidate } = seen;
  // The locator itself still matches it, or its wrapper.
  if (sought.broken.length === 0) return true;
  if (!states.every((word) => hasState(word, candidate, phrases))) return false;
  if (wording) return keepsWording(seen, sought);
  const telling = words.filter((word) => !isKindWord(word) && !states.includes(word));
  // `#profile_email` needs no "profile" on the page at `/profile`.
  const isKept = (word: string): boolean =>
    hasAnywhere(word, phrases) || wordsIn(sought.fingerprint.screen.path).includes(word);
  if (telling.length > 0) return telling.every(isKept) && telling.some((word) => hasOwn(word, phrases));
  const isOfItsKind = matchesLastPart(candidate, sought) || words.some((word) => hasOwn(word, phrases));
  return isOfItsKind && containerWords.every((word) => isKindWord(word) || hasAnywhere(word, phrases));
}

function backingOf(seen: Seen, judged: Judged, sought: TrialSought): Ranked['backing'] {
  const { candidate } = seen;
  const isRemembered =
    sought.hasMemory &&
    !judged.doubts.some((doubt) => ELSEWHERE.includes(doubt)) &&
    (sharesId(sought.fingerprint, candidate) ||
      (rememberedWordingShare(candidate, sought) ?? 0) >= IDENTIFYING.wording ||
      judged.score >= IDENTIFYING.likeness);
  if (replacementFor(candidate, sought)) return 'commit';
  return isRemembered ? 'memory' : keepsLocatorWords(seen, sought) ? 'words' : 'guess';
}

/** The rules of an ordinary run, but for two that only describe how a library nests its markup. */
function judgedByMemory(candidate: WideCandidate, sought: TrialSought, sighting: WideSighting): Judged {
  const { item, rank, name, text, label } = sought.fingerprint;
  // An option or a field in a box of its own was taken for a record, whose only text is its own.
  const isOwnBox = item?.texts.every((each) => each === name || each === text || each === label);
  const keepsName = (rememberedWordingShare(candidate, sought) ?? 0) >= IDENTIFYING.wording;
  const fingerprint =
    isOwnBox && keepsName && sought.use.kind === 'action'
      ? { ...sought.fingerprint, item: undefined }
      : sought.fingerprint;
  // A row has its place in its list, whether or not the header row is of the same make.
  const placed =
    candidate.role === 'row' && rank ? { ...candidate, rank: { fromStart: -1, fromEnd: -1, ...rank } } : candidate;
  return judge(placed, similarity(traitsOf(sought), candidate), { ...sought, fingerprint }, sighting);
}

function judgedInTrial(seen: Seen, sought: TrialSought, sighting: WideSighting, all: readonly Seen[]): Judged {
  const { candidate } = seen;
  const byMemory: Judged = sought.hasMemory
    ? judgedByMemory(candidate, sought, sighting)
    : { candidate, score: 0, name: 'different', sameRole: candidate.role === sought.clues.role, doubts: [] };
  const objections = TRIAL_RULES.flatMap((rule) => rule(seen, sought, all) ?? []);
  const doubts = [...byMemory.doubts, ...objections.flatMap(({ veto, reason }) => (veto ? [] : reason))];
  const isInRecord = /^(?:tr|li|article)\b/.test(candidate.item?.outline ?? '') && sought.use.kind === 'action';
  const vetoes = [
    byMemory.veto ?? [],
    objections.flatMap(({ veto, reason }) => (veto ? reason : [])),
    byMemory.doubts.filter((reason) => UNTRIABLE.includes(reason) || (reason === 'another-item' && isInRecord)),
  ].flat();
  const veto = vetoes.find((reason) => reason !== 'name-conflicts' || !onlyDismisses(seen, sought));
  return { ...byMemory, veto, doubts: [...new Set([...doubts, ...(veto ? [] : vetoes)])] };
}

/** What lies behind a modal dialog is seldom meant, nor is a live region that has no message. */
const prominenceOf = ({ ariaHidden, isNew, announced, text, isClickable }: WideCandidate): number =>
  announced && !text && !isClickable ? 0.7 : ariaHidden && !isNew ? 0.9 : 1;

/** Likeliest first, an element and its wrappers as one. Vetoed candidates keep their place, so that one can see what they outrank. */
export function rankForTrial(sought: TrialSought, sighting: WideSighting): Ranked[] {
  const all = sighting.candidates.map((candidate) => ({ candidate, phrases: phrasesOf(candidate, sought.asserted) }));
  const weighed = EVIDENCE.map((evidence) => ({
    evidence,
    shares: all.map((seen) => evidence.share(seen, sought, all)),
  })).filter(({ evidence, shares }) => shares.some((share) => (evidence.isOptional ? share : share !== undefined)));
  const total = weighed.reduce((sum, { evidence }) => sum + evidence.weight, 0) || 1;

  const ranked = all.map((seen, index): Ranked => {
    const judged = judgedInTrial(seen, sought, sighting, all);
    const own = weighed.map(({ evidence, shares }) => ({ evidence, share: shares[index] ?? 0 }));
    const points = own.reduce((sum, { evidence, share }) => sum + evidence.weight * share, 0);
    const kept = judged.doubts.reduce(
      (share, doubt) => share * (1 - (COSTS[doubt] ?? 0)),
      prominenceOf(seen.candidate),
    );
    const yields = ({ yieldsToWording }: Evidence): boolean =>
      !!sought.clues.wording && (yieldsToWording === 'always' || (!!yieldsToWording && isChoice(seen.candidate)));
    return {
      ...judged,
      candidate: seen.candidate,
      score: (points / total) * kept,
      backing: backingOf(seen, judged, sought),
      evidence: own.flatMap(({ evidence, share }) => (share >= WORTH_SAYING && evidence.says(seen, sought)) || []),
      replacement: replacementFor(seen.candidate, sought),
      isPlausible: own.some(({ evidence, share }) => share >= (evidence.tiesFrom ?? Infinity) && !yields(evidence)),
      keepsWording: keepsWording(seen, sought),
    };
  });
  const distinct = withoutWrappers(ranked, sought).sort((a, b) => b.score - a.score);
  const fitting = fitByKindAlone(distinct, sought);
  return distinct.map((each) => (fitting.includes(each) ? { ...each, isPlausible: true } : each));
}

/** The few controls that could take an action, or the one message that the last action brought for a check of text. */
function fitByKindAlone(ranked: readonly Ranked[], sought: TrialSought): Ranked[] {
  const { use, hasMemory } = sought;
  const standing = ranked.filter(({ veto, doubts }) => !veto && !doubts.includes('cannot-act'));
  if (use.kind === 'action') {
    const controls = standing.filter(
      ({ candidate }) => (kindShare(candidate, sought) ?? 1) === 1 && !isChoice(candidate),
    );
    return controls.length <= FEW ? controls : [];
  }
  const messages = standing.filter(({ candidate }) => candidate.announced && candidate.isNew);
  const isOnlyLead = messages.length === 1 && !standing.some(({ isPlausible }) => isPlausible);
  return isOnlyLead && use.aboutText && !hasMemory ? messages : [];
}

/** Of an element and its wrappers, the likeliest stands for all. If that is ruled out as another element, so are they. */
function withoutWrappers(ranked: readonly Ranked[], { clues, use }: TrialSought): Ranked[] {
  const merit = ({ score, veto, candidate: { role, inside = [], collection } }: Ranked): number =>
    score -
    (veto && ONLY_ITSELF.includes(veto) ? 1 : 0) +
    (role ? ROLE_MERIT : 0) +
    (collection ? 0 : inside.length / 1000);
  const kept: Ranked[] = [];
  for (const each of ranked.toSorted((a, b) => merit(b) - merit(a))) {
    // A region that happens to hold a vetoed element must not hide it.
    const isSameWidget = (other: Ranked): boolean =>
      areNested(other.candidate, each.candidate) && (!each.veto || other.score >= each.score / 2);
    if (!kept.some(isSameWidget)) kept.push(each);
  }
  // A bare box inside an alert, or around an option or a switch, is an accident of the library's markup.
  const withRole = (bare: Ranked): Ranked => {
    const { role, text, control, attributes = {}, classes = [] } = bare.candidate;
    const hooks = [...Object.values(attributes), ...classes].flatMap(wordsIn);
    const hasOwnHook = attributes[TEST_ID] || clues.words.some((word) => !isKindWord(word) && hooks.includes(word));
    const isItsWhole = ({ candidate, veto }: Ranked): boolean =>
      !veto &&
      !candidate.isCovered &&
      areNested(candidate, bare.candidate) &&
      (control ? candidate.role === control.role : WHOLES.test(candidate.role ?? '') && candidate.text === text) &&
      (!use.aboutText || candidate.text === text);
    const whole = !role && !hasOwnHook && !bare.veto && !bare.replacement && ranked.find(isItsWhole);
    return whole ? { ...whole, score: bare.score, backing: bare.backing, isPlausible: bare.isPlausible } : bare;
  };
  return kept.map(withRole);
}
