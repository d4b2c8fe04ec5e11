import { keyText } from '../match/align.js';
import type { TestResult } from '../runner/test-results.js';
import { abortedIn, allObserved, hasPassed, healsOf, refusalOf, trialOf, unprovenHealOf } from './run-facts.js';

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
  if (disproved) return trialOf(again, disproved) && again;
  const known = healsOf(first).map(({ key }) => keyText(key));
  const hasNewHeal = healsOf(again).some(({ key }) => !known.includes(keyText(key)));
  const foundStep = allObserved(again).some(({ missingSteps }) => missingSteps.length > 0);
  return foundStep || (hasNewHeal && refusalOf(first)) ? again : undefined;
}

/** The failed run that got furthest on steps that were proven. */
export function furthestFailure({ first, again }: TestRuns): TestResult {
  if (!again || again.status === 'passed' || abortedIn(again).length > 0) return first;
  const heal = unprovenHealOf(again);
  return heal && trialOf(again, heal) ? first : again;
}
