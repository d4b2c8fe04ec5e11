import type { ViewElement } from '../../model/view.js';
import type { Attempt, FormUse } from './ownership.js';
import type { PlannedResult, PlannedStep } from './scenario.js';
import type { Screen } from './screen.js';

/** One thing that a user can do on a screen. */
export interface Move extends Partial<Pick<Attempt, 'isForOwn' | 'isMeantToAdd'>> {
  /** Equal for moves that would show the same, wherever they are offered. */
  readonly key: string;
  /** The key of the list that it would be an item of. If that list has been tried, so has this. */
  readonly alias?: string | undefined;
  readonly title: string;
  /** With the results that the page declares. */
  readonly steps: readonly PlannedStep[];
  /** A `link` only leads somewhere. A `limit` tries what a form declares, and leads nowhere. */
  readonly kind: 'link' | 'use' | 'limit';
  /** The name of the control that it ends with. */
  readonly control?: string | undefined;
  /** That control, or the first field of a form without one. */
  readonly element: ViewElement;
  readonly form?: FormUse | undefined;
  readonly href?: string | undefined;
  /** What it is meant to bring about. Without this, a case expects whatever changed. */
  readonly results?: ((before: Screen, after: Screen) => PlannedResult[]) | undefined;
  /** It uses its control in a way that is meant to come to nothing, so a test of the control does not cover it. */
  readonly isNegative?: boolean | undefined;
  /** It may change a password, which ends other sessions. */
  readonly locksOut?: boolean | undefined;
  /** If the browser asks a question at its last step, the answer is yes. */
  readonly confirms?: boolean | undefined;
}

export const declared = (...texts: readonly string[]): PlannedResult[] => texts.map((text) => ({ text }));

export const observed = (...texts: readonly string[]): PlannedResult[] =>
  texts.map((text) => ({ text, observed: true }));

export const step = (text: string, ...expected: string[]): PlannedStep => ({ text, expected: declared(...expected) });
