// After some guesses, the rest of a test may send only what it sent when it was green. Without memory that is nothing.
import type { Effect } from '../../model/effect.js';
import type { TrialCandidate } from '../../model/trial.js';
import type { WideCandidate } from '../../model/wide-search.js';
import { sameText } from '../names.js';
import { isProvable } from '../proof.js';
import { wordingOf } from '../similarity.js';
import { wordsIn } from './clues.js';
import { matchesLastPart, type TrialSought, wordingsOf } from './evidence.js';
import { isKindWord, widgetRoleOf } from './kinds.js';
import { hasAnywhere, phrasesOf } from './words.js';

/** An action that is about to run on a candidate. */
interface Guess {
  readonly candidate: WideCandidate;
  readonly backing: TrialCandidate['backing'];
  /** No other candidate comes near it. */
  readonly isClear: boolean;
  /** The remembered one. */
  readonly effect?: Effect | undefined;
}

type Risk = (guess: Guess, sought: TrialSought) => boolean;

const isUnbacked: Risk = ({ backing, isClear }) => backing === 'guess' || !isClear;

/** These show something else, and leave the data as it is. */
const onlyLeadsOn = (candidate: WideCandidate): boolean => /^(?:link|tab)$/.test(widgetRoleOf(candidate) ?? '');

/** "Reset database" has the words of `#reset-btn`, and is another command. `#reset-button` is not, whatever it is called. */
const commandsMore: Risk = ({ candidate, backing }, sought) => {
  const { wording = '', words, containerWords, names } = sought.clues;
  const isStillMatched = sought.broken.length === 0 || matchesLastPart(candidate, sought);
  if (backing === 'commit' || isStillMatched || candidate.accepts || onlyLeadsOn(candidate)) return false;
  const [name, telling] = [wordsIn(wordingOf(candidate)), words.filter((word) => !isKindWord(word))];
  const known = [wordsIn(wording), words, containerWords, ...names].flat();
  const isExtended = [...wordsIn(wording), ...telling].some((word) => name.includes(word));
  const added = name.filter((word) => isExtended && /\p{L}/u.test(word) && !isKindWord(word) && !known.includes(word));
  const isItsHook = (hook: readonly string[]): boolean =>
    telling.every((word) => hook.includes(word)) && !added.some((word) => hook.includes(word));
  return added.length > 0 && (!!wording || !phrasesOf(candidate, []).hooks.some(isItsHook));
};

/** The "Delete" of `#published-post` is not that of `#draft-post`. A mere link counts where its container is of a kind with the lost one. */
const leavesContainer: Risk = ({ candidate, backing }, { clues }) => {
  const phrases = phrasesOf(candidate, []);
  const telling = clues.containerWords.filter((word) => !isKindWord(word));
  const kept = telling.filter((word) => hasAnywhere(word, phrases));
  const isCommand = !candidate.accepts && !onlyLeadsOn(candidate);
  return backing !== 'commit' && kept.length < telling.length && (isCommand || kept.length > 0 || !!candidate.item);
};

const isUnprovable: Risk = ({ effect }) => !isProvable(effect);

/** Any field takes a value, so only what its form then sends shows that it was the right one. */
const isAnotherField: Risk = ({ candidate, backing, effect }, { fingerprint }) =>
  !!effect?.change?.field &&
  backing !== 'commit' &&
  !(wordingOf(fingerprint)
    ? wordingsOf(candidate).some((now) => sameText(now, wordingOf(fingerprint)))
    : backing !== 'guess');

const WITHOUT_MEMORY: readonly Risk[] = [isUnbacked, commandsMore, leavesContainer];
const WITH_MEMORY: readonly Risk[] = [isUnprovable, isAnotherField];

export const risksWrongWrite = (guess: Guess, sought: TrialSought): boolean =>
  (sought.hasMemory ? WITH_MEMORY : WITHOUT_MEMORY).some((risk) => risk(guess, sought));
