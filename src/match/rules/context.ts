// Context tells namesakes apart. Where there are none, only context that contradicts is a doubt.
import type { Candidate, Sighting } from '../../model/fingerprint.js';
import { captionOf, isSame, likenessOf } from '../identity.js';
import { compareNames, sameText } from '../names.js';
import { wordingOf } from '../similarity.js';
import { isKnownByPlace, type Sought } from '../sought.js';

export const equivalent = (a: string, b: string): boolean => compareNames(a, b) === 'equivalent';

/** A redesign may split one text over neighbouring elements. */
export const holds = (texts: readonly string[], wanted: string): boolean =>
  texts.some((_, start) => [1, 2, 3].some((length) => sameText(wanted, texts.slice(start, start + length).join(' '))));

export const tightTexts = (candidate: Candidate): string[] =>
  [candidate.near ?? [], candidate.label ?? [], candidate.sections?.[0] ?? []].flat();

export const areNested = (a: Candidate, b: Candidate): boolean =>
  a.ref === b.ref || !!a.inside?.includes(b.ref) || !!b.inside?.includes(a.ref);

/** The element was the only one of its name on its screen, and the candidate is so now. */
export function hasNoNamesake(candidate: Candidate, sought: Sought, { candidates }: Sighting): boolean {
  const { fingerprint, lookAlikesUnknown, respelled } = sought;
  // A respelled locator still says by itself which element it means.
  if (respelled) return true;
  const name = isKnownByPlace(sought) ? captionOf(fingerprint) : wordingOf(fingerprint);
  if (!name || lookAlikesUnknown || fingerprint.item || fingerprint.lookAlikes?.some(({ twin }) => twin)) return false;
  const isNamesake = (other: Candidate): boolean =>
    !other.hidden && other.role === candidate.role && isSame(likenessOf(fingerprint, other, sought));
  return isNamesake(candidate) && !candidates.some((other) => !areNested(other, candidate) && isNamesake(other));
}
