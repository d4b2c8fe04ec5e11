import { addsTo, sameText } from '../match/names.js';
import { type Reason, REASONS } from '../model/reasons.js';

/** A step that passed, in a trial, on an element that the policy leaves to a person. */
export interface TriedChange {
  /** Why a check's locator is more than respelled. Absent for an action. */
  readonly notRespelled?: string | undefined;
  readonly isCheck: boolean;
  readonly repeatedEffect: boolean;
  /** Its effect was only that a field took a value, as any field does. */
  readonly onlySetField?: boolean | undefined;
  readonly sameRole: boolean;
  readonly oldName: string;
  readonly newName: string;
  readonly doubts: readonly Reason[];
}

/** Why a proposal may be approved by its id only. Undefined for one that bulk approval may take. */
export function cautionFor(change: TriedChange): string | undefined {
  const { notRespelled, isCheck, repeatedEffect, onlySetField, sameRole, oldName, newName, doubts } = change;
  if (isCheck) return notRespelled ? `it changes what a check says: ${notRespelled}` : 'a check looks at this element';
  if (!repeatedEffect) return 'the trial had no remembered effect to repeat';
  if (!sameRole) return 'the element has another role';
  if (addsTo(oldName, newName)) return `its name says more, or something else: "${oldName}" became "${newName}"`;
  // An element that had a name, and has none now, is known by nothing.
  if (!newName) return 'the element has no name to be known by';
  if (onlySetField && !sameText(oldName, newName))
    return `any field takes a value, and this one has another name: "${oldName}" became "${newName}"`;
  return doubts[0] && REASONS[doubts[0]];
}
