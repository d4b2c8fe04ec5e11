import type { Candidate, LookAlike } from '../../model/fingerprint.js';
import { captionOf, isSame, likenessOf, sharesId } from '../identity.js';
import { sameText } from '../names.js';
import { leaning, wordingOf } from '../similarity.js';
import { isKnownByPlace, type Rule, type Sought, veto } from '../sought.js';

/** The points by which a candidate must lean to the target, and away from a twin. */
const CLEAR_LEANING = 0.4;

/** Assigns the candidate to whichever remembered element it is most like, and keeps it only if that is the target. */
export const rememberedLookAlike: Rule = (candidate, sought) =>
  sought.fingerprint.lookAlikes?.some((other) => isRather(candidate, other, sought)) ? veto('look-alike') : undefined;

function isRather(candidate: Candidate, other: LookAlike, sought: Sought): boolean {
  const target = sought.fingerprint;
  if (sharesId(other, candidate) && !sharesId(other, target)) return true;
  if (isKnownByPlace(sought)) return isRatherByPlace(candidate, other, sought);
  if (!isSame(likenessOf(other, candidate, sought)) || !(wordingOf(other) || other.icon || other.label || other.twin))
    return false;
  const likeness = likenessOf(target, candidate, sought);
  // "Save" beside "Save changes": an exact name beats an equivalent one.
  if (!isSame(likeness) || (likeness === 'equivalent' && wordingOf(other) === wordingOf(candidate))) return true;
  if (wordingOf(target) === wordingOf(candidate) && wordingOf(other) !== wordingOf(candidate)) return false;
  const lean = leaning(candidate, target, other, other.twin === true);
  return lean < CLEAR_LEANING && !(lean > -CLEAR_LEANING && isToldByPosition(candidate, sought));
}

/** The test counts among twins, and they are as many as they were. */
function isToldByPosition({ position }: Candidate, { fingerprint }: Sought): boolean {
  const twins = fingerprint.lookAlikes?.filter(({ twin }) => twin).length;
  return (
    fingerprint.position !== undefined && position !== undefined && position.fromStart + position.fromEnd === twins
  );
}

function isRatherByPlace(candidate: Candidate, other: LookAlike, { fingerprint: target }: Sought): boolean {
  const placeOf = (facts: LookAlike): string => `${captionOf(facts) ?? ''} ${facts.column ?? ''}`.trim();
  const textOf = (facts: LookAlike): string => facts.collection?.texts.join(' ') ?? facts.text ?? '';
  const [otherPlace, targetPlace, place] = [placeOf(other), placeOf(target), placeOf(candidate)];
  if (!sameText(otherPlace, targetPlace)) {
    if (targetPlace && sameText(targetPlace, place)) return false;
    if (otherPlace && sameText(otherPlace, place)) return true;
  }
  if (!sameText(textOf(other), textOf(target)))
    return textOf(other) !== '' && sameText(textOf(other), textOf(candidate));
  const blind = { name: undefined, text: undefined };
  return (
    leaning(candidate, { ...target, ...blind }, { ...other, ...blind }, other.twin === true) < CLEAR_LEANING &&
    !target.position
  );
}
