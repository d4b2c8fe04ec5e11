import type { Effect } from '../../model/effect.js';
import { isProvable } from '../proof.js';
import type { TrialSought } from './evidence.js';
import { declaredStateFor } from './kinds.js';
import type { Ranked } from './ranked.js';

/** The share of its score by which a candidate must lead where nothing else can tell it from the next. */
const CLEAR_LEAD = 0.08;
/** A candidate with less than this share of the best score is not worth a run. A guess behind a better-backed or less doubted one needs more. */
const WORTH_A_RUN = { guess: 0.8, other: 0.55 };
const MAX_TRIABLE = 4;

export type Choice =
  | { readonly outcome: 'no-candidate' | 'ambiguous' }
  | {
      readonly outcome: 'triable';
      /** Likeliest first. */
      readonly triable: readonly Ranked[];
      /** The first is clearly ahead of the next. */
      readonly isClear: boolean;
    };

const shown = ({ candidate }: Ranked): string => String(candidate.collection?.texts ?? candidate.text);

/** Which candidates a trial may run the step on. `effect` is the remembered one. */
export function chooseForTrial(ranked: readonly Ranked[], sought: TrialSought, effect: Effect | undefined): Choice {
  const standing = ranked.filter(({ veto, isPlausible }) => !veto && isPlausible);
  const [best, ...others] = standing;
  if (!best) return { outcome: 'no-candidate' };
  const rivals = others.filter(({ score }) => score > best.score * (1 - CLEAR_LEAD));
  // The element itself is there, but disabled, hidden or turned into its opposite. A lesser one is no stand-in for it.
  const isItself = ({ veto, backing, score }: Ranked): boolean =>
    score > best.score * (1 + CLEAR_LEAD) &&
    (veto === 'cannot-act' ? backing !== 'guess' : veto === 'state-differs' || veto === 'text-differs');
  const isDisabled = (each: Ranked): boolean => isItself(each) && !!each.candidate.disabled;
  // `.active` with an expected text asks which one is active, and the page declares that.
  const { states } = sought.clues;
  const isDeclared =
    sought.use.aboutText && states.length > 0 && states.every((word) => declaredStateFor(word, best.candidate));
  if (ranked.some(best.backing === 'guess' && !isDeclared ? isItself : isDisabled)) return { outcome: 'no-candidate' };

  const { kind, needs, aboutText } = sought.use;
  // A check must not pick the subject that makes it pass, so it gets one. Two that show the same text are one message.
  if (kind !== 'action') {
    // Where the locator itself matches both, showing it twice may be the bug.
    const mayBeOne = sought.broken.length > 0 && (aboutText || sought.clues.wording);
    const isClear = rivals.every((rival) => mayBeOne && shown(rival) === shown(best));
    return isClear ? { outcome: 'triable', triable: [best], isClear } : { outcome: 'ambiguous' };
  }
  // A test may pass whichever of two fields it fills, and twins may send the same write for two records.
  const entersValue = (!!needs && needs !== 'pointer') || (isProvable(effect) && !!effect.change?.field);
  const hasTwins = rivals.some(
    ({ candidate }) => candidate.name === best.candidate.name && shown({ ...best, candidate }) === shown(best),
  );
  if ((entersValue && rivals.length > 0) || (hasTwins && (!isProvable(effect) || effect.writes?.length)))
    return { outcome: 'ambiguous' };
  // What memory or a commit identifies is the element. If that fails, another one would only work around a bug.
  const isKnown = rivals.length === 0 && (best.backing === 'memory' || best.backing === 'commit');
  const isWorthARun = ({ score, backing, doubts }: Ranked): boolean =>
    score >=
    best.score *
      (backing === 'guess' && (best.backing !== 'guess' || doubts.length > best.doubts.length)
        ? WORTH_A_RUN.guess
        : WORTH_A_RUN.other);
  const triable = isKnown ? [best] : standing.filter(isWorthARun);
  return { outcome: 'triable', triable: triable.slice(0, MAX_TRIABLE), isClear: rivals.length === 0 };
}
