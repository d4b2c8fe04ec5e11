import type { Reason } from '../../model/reasons.js';
import type { WideCandidate, WideSighting } from '../../model/wide-search.js';
import { sharesId } from '../identity.js';
import { judge, type Judged, traitsOf } from '../match.js';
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
import { wordsIn } from './clues.js';
import { isChoice, isInOpenedPopup, isKindWord } from './kinds.js';
import { keepsWording, onlyDismisses, TRIAL_RULES, UNTRIABLE } from './objections.js';
import type { Ranked } from './ranked.js';
import { hasAnywhere, hasOwn, hasState, meansOwn, phrasesOf } from './words.js';
import { withoutWrappers } from './wrappers.js';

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
    hasAnywhere(word, phrases) || meansOwn(word, phrases) || wordsIn(sought.fingerprint.screen.path).includes(word);
  if (telling.length > 0) return telling.every(isKept) && telling.some((word) => meansOwn(word, phrases));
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

/** The rules of an ordinary run, but for those that only describe how a library nests its markup. */
function judgedByMemory(candidate: WideCandidate, sought: TrialSought, sighting: WideSighting): Judged {
  const { item, rank, name, text, label, column } = sought.fingerprint;
  // An option or a field in a box of its own was taken for a record, whose only text is its own.
  const isOwnBox = item?.texts.every((each) => each === name || each === text || each === label);
  const keepsName = (rememberedWordingShare(candidate, sought) ?? 0) >= IDENTIFYING.wording;
  const fingerprint =
    (isOwnBox || isInOpenedPopup(candidate)) && keepsName && sought.use.kind === 'action'
      ? { ...sought.fingerprint, item: undefined }
      : sought.fingerprint;
  // A row has its place in its list, whether or not the header row is of the same make. A cell has its column.
  const isInItsColumn = !!column && column === candidate.column && !!candidate.role?.endsWith('cell');
  const keepsPlace = isInItsColumn || (candidate.role === 'row' && !!rank);
  const placed = keepsPlace ? { ...candidate, rank: rank && { fromStart: -1, fromEnd: -1, ...rank } } : candidate;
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
  const distinct = withoutWrappers(ranked, sought);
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
