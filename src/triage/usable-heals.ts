import { isDeepStrictEqual } from 'node:util';
import type { Heal } from '../model/records.js';
import type { TestResult } from '../runner/test-results.js';
import { hasPassed, healsOf, pickOf, stoppedWriteIn, trialOf, unprovenHealOf } from './run-facts.js';

export interface UsableHeals {
  /** Each mended its step, whatever became of the test. */
  readonly fixes: readonly Heal[];
  /** They follow the fixes, and lead to a write that was stopped. Only a person can let it through. */
  readonly unjudged: readonly Heal[];
}

/** A fix must not turn a test green while a negative check in it cannot fail. `written` are the heals that get an edit. */
export const leavesDeadCheck = ({ records }: TestResult, written: readonly Heal[]): boolean =>
  records
    .flatMap(({ refusals }) => refusals)
    .filter(({ reason }) => reason === 'check-dead')
    .some(({ createdAt }) => !written.some((heal) => isDeepStrictEqual(heal.createdAt, createdAt)));

/** Patches that other tests bear out may take this one to the write that its trial stopped. A proof would send that. */
export function reachesStoppedWrite(run: TestResult, isPatched: (heal: Heal) => boolean): boolean {
  const [heals, blamed] = [healsOf(run), unprovenHealOf(run)];
  return !!blamed && !!stoppedWriteIn(run) && heals.slice(0, heals.indexOf(blamed) + 1).every(isPatched);
}

/** The heals of a run that are worth offering. */
export function usableHeals(run: TestResult): UsableHeals {
  const heals = healsOf(run);
  if (hasPassed(run)) return { fixes: heals, unjudged: [] };
  const failed = unprovenHealOf(run);
  const before = failed ? heals.slice(0, heals.indexOf(failed)) : heals;
  const isGuess = (heal: Heal): boolean => {
    const trial = trialOf(run, heal);
    return !!trial && pickOf(trial)?.backing === 'guess';
  };
  const isStopped = stoppedWriteIn(run) !== undefined;
  // A guess is borne out only by a later step that is none, or by a person.
  const isBacked = (heal: Heal): boolean => !isGuess(heal) || !!trialOf(run, heal)?.isChosen;
  if (!isStopped) return { fixes: before.slice(0, before.findLastIndex(isBacked) + 1), unjudged: [] };

  // The proof of a fix is not guarded, so none may lead up to the stopped write.
  const firstGuess = before.findIndex(isGuess);
  const fixes = firstGuess < 0 ? (failed ? before : []) : before.slice(0, firstGuess);
  // A guess that sends something else than the remembered step did is simply another control.
  const isAnotherControl = failed?.failure === 'other-write' && isGuess(failed) && trialOf(run, failed)?.hasMemory;
  return { fixes, unjudged: isAnotherControl ? [] : heals.slice(fixes.length) };
}
