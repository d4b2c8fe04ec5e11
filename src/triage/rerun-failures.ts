import { plural } from '../model/plain-text.js';
import type { TrialHints } from '../model/trial.js';
import type { Suite } from '../source/suite/suite.js';
import type { SuiteRunner } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { type TestRuns, mendedRun } from './test-runs.js';
import { failedTrialOf, hasPassed, observedOf, refusalOf, serverErrorsOf, unprovenHealOf } from './run-facts.js';
import { collisionIn, findInterference } from './isolation.js';
import type { FirstRun } from './first-run.js';
import { runTrials } from './trials.js';

const MAX_SOLO_RUNS = 5;

export interface RerunContext {
  readonly runner: SuiteRunner;
  readonly suite: Suite;
  /** Where screenshots go. */
  readonly folder: string;
  readonly hints: TrialHints;
  readonly warn: (warning: string) => void;
}

/** Runs what failed again until it is known whether it recurs, whether a trial mends it, and whether another test is to blame. */
export async function rerunFailures(
  { runner, suite, folder, warn, hints }: RerunContext,
  firstRun: FirstRun,
): Promise<{ readonly results: readonly TestResult[]; readonly reruns: readonly TestRuns[] }> {
  const failed = firstRun.suspects.filter(({ status, isKnownBug }) => status !== 'passed' && !isKnownBug);
  // Once a trial gets past what blocked them, they run too, and their drift is found in the same round.
  const blocked = failed.length > 0 ? firstRun.results.filter(({ isBlocked }) => isBlocked) : [];
  const again = await runTrials(runner, folder, [...failed, ...blocked], warn, hints);
  const stillBlocked = blocked.filter((test) => !again.has(testId(test))).length;
  if (stillBlocked > 0)
    warn(`${plural(stillBlocked, 'test')} could not run after an earlier failure. Run heal again once that is mended.`);

  // One failed test may have left behind what makes the next one fail.
  const writers = [...again.values()].filter((result) => observedOf(result)?.writes.length);
  const mayBeSpoilt = (result: TestResult): boolean =>
    !hasPassed(result) &&
    !hasSignature(result) &&
    writers.some((other) => other !== result && other.startedAt < result.startedAt + result.durationMs);
  for (const result of [...again.values()].filter(mayBeSpoilt).slice(0, MAX_SOLO_RUNS)) {
    const alone = (
      await runner.run({ purpose: 'running a failure alone', mode: 'heal', tests: [result], commandRun: { folder } })
    ).find(result);
    if (hasPassed(alone)) again.set(testId(result), alone);
  }

  const allRuns: TestRuns[] = firstRun.suspects.map((first) => {
    const second = again.get(testId(first));
    return wasNeverRed(first, second) ? { first: second } : { first, again: second };
  });
  allRuns.push(...blocked.flatMap((test) => again.get(testId(test)) ?? []).map((first) => ({ first })));
  const passedAlone = allRuns.filter((runs) => hasPassed(runs.again) && !mendedRun(runs));
  const company =
    passedAlone.length > 0 && firstRun.total > 1
      ? await runner.run({
          purpose: 'running them with the others again',
          mode: 'heal',
          ...firstRun.company,
          commandRun: { folder },
        })
      : undefined;
  const finished: TestRuns[] = [];
  for (const runs of allRuns) {
    const among = passedAlone.includes(runs) ? company?.find(runs.first) : undefined;
    const interference =
      company && among && (among.status === 'failed' || among.status === 'timedOut')
        ? await findInterference(runner, suite, among, company.results)
        : mendedRun(runs) || runs.first.isKnownBug || hasPassed(runs.first)
          ? undefined
          : collisionIn(suite, runs.first, firstRun.results);
    finished.push({ ...runs, interference });
  }
  const results = firstRun.results.map((first) => {
    const second = again.get(testId(first));
    return second && (first.isBlocked || wasNeverRed(first, second)) ? second : first;
  });
  return { results, reruns: finished };
}

/** The first run gave a step up too soon. */
const wasNeverRed = (first: TestResult, again: TestResult | undefined): again is TestResult =>
  !!observedOf(first)?.gaveUp && hasPassed(again) && !mendedRun({ first, again });

const hasSignature = (result: TestResult): boolean =>
  !!failedTrialOf(result) ||
  !!refusalOf(result) ||
  !!unprovenHealOf(result) ||
  !!observedOf(result)?.late ||
  serverErrorsOf(result).length > 0;
