import type { Candidate, Fingerprint, Sighting } from '../model/fingerprint.js';
import type { Reason } from '../model/reasons.js';
import type { StepUse } from '../model/step.js';
import type { Segment } from './chain/segment.js';

/** Everything that is known about an element that has to be found again. */
export interface Sought {
  /** With this run's live values in place of its placeholders. */
  readonly fingerprint: Fingerprint;
  readonly use: StepUse;
  /** The segments of the locator that no longer match. The last one is the target's. */
  readonly broken: readonly Segment[];
  /** The part of the locator that still matches is one single element, and it lies within one row or card. */
  readonly pinned?: boolean | undefined;
  /** The fingerprint was taken on another occasion, so an element that has its name may have been there all along. */
  readonly lookAlikesUnknown?: boolean | undefined;
  /** The candidates are what the locator matches once its hooks are respelled. */
  readonly respelled?: boolean | undefined;
  /** The classes in the broken segments that the page's styles or scripts still hold. */
  readonly classesInCode?: readonly string[] | undefined;
  /** The parts of the remembered address that the test's source spells. */
  readonly writtenInPath?: readonly string[] | undefined;
  /** The live values in the broken segments. */
  readonly values?: readonly string[] | undefined;
}

/** A veto removes a candidate. A doubt lowers its rank, and leaves it for a person to decide. */
export interface Objection {
  readonly reason: Reason;
  readonly veto: boolean;
}

export type Rule = (candidate: Candidate, sought: Sought, sighting: Sighting) => Objection | undefined;

export const veto = (reason: Reason): Objection => ({ reason, veto: true });

export const doubt = (reason: Reason): Objection => ({ reason, veto: false });

/** The element is known by its label and place, because its text is the thing checked, or is many texts. */
export const isKnownByPlace = ({ use }: Sought): boolean => use.aboutText === true || use.collection === true;
