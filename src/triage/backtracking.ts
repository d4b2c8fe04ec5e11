// Which guess of a failed trial to take back, and which of two trials of a test to keep.
import { NO_PICK, type Trial } from '../model/trial.js';
import type { TestResult } from '../runner/test-results.js';
import { allObserved, hasPassed, observedOf, serverErrorsOf } from './run-facts.js';

const guessesIn = (result: TestResult): Trial[] =>
  allObserved(result)
    .flatMap(({ trials }) => trials)
    .filter(({ kind, pick }) => kind === 'action' && pick !== undefined);

/** The guesses that may be why a trial failed, the latest first. A check is never among them: it gets one subject. */
export function suspectsIn(result: TestResult, all: readonly TestResult[]): Trial[] {
  if (hasPassed(result)) return [];
  const guesses = guessesIn(result).reverse();
  // Without memory, a stopped write says nothing against a guess. It is a question for a person.
  if (guesses.some(({ outcome, hasMemory }) => outcome === 'stopped' && !hasMemory)) return [];
  const wrong = guesses.filter(({ outcome }) => outcome !== 'passed');
  // A test that ran to its end, or met a server error, did not fail for a guess that went well.
  const isExplained = !observedOf(result)?.error || serverErrorsOf(result).length > 0;
  const borneOut = all.filter(hasPassed).flatMap(guessesIn);
  const isOpen = ({ slot, hasMemory, caution }: Trial): boolean =>
    (!hasMemory || !!caution) && !borneOut.some((other) => other.slot === slot);
  return [...new Set([...wrong, ...(isExplained ? [] : guesses.filter(isOpen))])];
}

/** The steps that passed before the first guess that went wrong. */
function progressOf(result: TestResult): number {
  const steps = allObserved(result).flatMap((observed) => observed.steps);
  const wrong = guessesIn(result).filter(({ outcome }) => outcome !== 'passed');
  const end = steps.findIndex(({ key }) => wrong.some((trial) => trial.key === key));
  return hasPassed(result)
    ? Infinity
    : steps.slice(0, end < 0 ? undefined : end).filter(({ failed }) => !failed).length;
}

export const getsFurther = (result: TestResult, than: TestResult): boolean => progressOf(result) > progressOf(than);

/** The locators that a test went on without, as after `click().catch()`, and that no test ended on. */
export function optionalSlots(results: readonly TestResult[]): Record<string, string> {
  const observed = results.flatMap(allObserved);
  const fatal = observed.flatMap(({ stuck }) => stuck?.slot ?? []);
  const optional = observed
    .flatMap(({ steps }) => steps)
    .filter(({ failed, slot, action }) => failed && !action.startsWith('to') && !fatal.includes(slot));
  return Object.fromEntries(optional.map(({ slot }) => [slot, NO_PICK]));
}
