import { keyText } from '../match/align.js';
import type { TestResult } from '../runner/test-results.js';
import { allObserved, hasPassed, healsOf, observedOf, refusalOf, trialOf, unprovenHealOf } from './run-facts.js';

/** Another test that gets in this one's way. */
export interface Interference {
  readonly other?: TestResult | undefined;
  readonly value?: string | undefined;
  /** The test passed alone, and failed again with the others. */
  readonly isReproduced: boolean;
}

/** Everything that the runs have shown about one test. */
export interface TestRuns {
  /** As it ran with the suite. */
  readonly first: TestResult;
  /** As it ran again, apart from the tests that passed, and with trials. */
  readonly again?: TestResult | undefined;
  readonly interference?: Interference | undefined;
}

/** The run that a repair can be made from. Unless a locator was what failed the test, a second go does not mend it. */
export function mendedRun({ first, again, interference }: TestRuns): TestResult | undefined {
  if (hasPassed(first)) return first;
  if (!hasPassed(again) || interference) return undefined;
  const disproved = unprovenHealOf(first);
  // A heal that came at the step's deadline had no time to act. It has lost no effect, and a trial gives it that time.
  const wasOnlyLate = disproved?.failure === 'not-done' && healsOf(again).some(({ id }) => id === disproved.id);
  if (disproved) return wasOnlyLate || trialOf(again, disproved) ? again : undefined;
  const known = healsOf(first).map(({ key }) => keyText(key));
  const hasNewHeal = healsOf(again).some(({ key }) => !known.includes(keyText(key)));
  const foundStep = allObserved(again).some(({ missingSteps }) => missingSteps.length > 0);
  const healedStuckStep = healsOf(again).some(({ key }) => keyText(key) === observedOf(first)?.stuck?.key);
  return foundStep || (hasNewHeal && (refusalOf(first) || healedStuckStep)) ? again : undefined;
}

/** The failed run that got furthest. */
export const lastFailure = ({ first, again }: TestRuns): TestResult => (again && !hasPassed(again) ? again : first);
