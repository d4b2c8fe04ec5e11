import type { Candidate } from '../../model/fingerprint.js';
import { edgesOf } from '../digest-marks.js';
import { doubt, isKnownByPlace, type Rule, veto } from '../sought.js';
import { hasNoNamesake, holds, tightTexts } from './context.js';

const textsAround = (candidate: Candidate): string[] =>
  [tightTexts(candidate), candidate.vicinity ?? [], candidate.item?.texts ?? [], candidate.dialog ?? []].flat();

export const otherSurroundings: Rule = (candidate, sought, sighting) => {
  const { near = [], item, label, dialog } = sought.fingerprint;
  // An item's texts, or a value's label, have already said where the element belongs.
  if (near.length === 0 || item || (isKnownByPlace(sought) && label)) return undefined;
  const lost = near.filter((text) => !holds(textsAround(candidate), text));
  const gained = (candidate.near ?? []).filter((text) => !holds(near, text));
  const isReplaced = (test: (before: string[], now: string[]) => boolean): boolean =>
    lost.some((text) => gained.some((other) => test(edgesOf(text), edgesOf(other))));

  // "Remove Ines from the team" became "Remove Omar from the team": the same sentence, about something else.
  if (sought.use.kind === 'action' && isReplaced((before, now) => before.some((edge) => now.includes(edge))))
    return (dialog === undefined ? doubt : veto)('other-surroundings');
  if (lost.length < near.length) return undefined;
  if (!candidate.near && near.some((text) => sighting.remainingTexts.includes(text))) return undefined;
  // A dialog's text is its question, and a short text is the name of something.
  const contradicts = isReplaced((before, now) => dialog !== undefined || before.length === 0 || now.length === 0);
  return !contradicts && hasNoNamesake(candidate, sought, sighting) ? undefined : doubt('other-surroundings');
};
