import type { Suite } from '../source/suite/suite.js';
import type { SuiteRunner } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import {
  type Dossier,
  hasPassed,
  mendedRun,
  observedOf,
  refusalOf,
  serverErrorsOf,
  unprovenHealOf,
} from './dossier.js';
import { collisionIn, findInterference } from './isolation.js';
import type { Survey } from './survey.js';
import { runTrials } from './trials.js';

const MAX_SOLO_RUNS = 5;

export interface Investigation {
  readonly runner: SuiteRunner;
  readonly suite: Suite;
  /** Where screenshots go. */
  readonly folder: string;
  readonly warn: (warning: string) => void;
}

/** Runs what failed again until it is known whether it recurs, whether a trial mends it, and whether another test is to blame. */
export async function investigate({ runner, suite, folder, warn }: Investigation, survey: Survey): Promise<Dossier[]> {
  const failed = survey.suspects.filter(({ status, isKnownBug }) => status !== 'passed' && !isKnownBug);
  const again = await runTrials(runner, folder, failed, warn);

  // One failed test may have left behind what makes the next one fail.
  const writers = [...again.values()].filter((result) => observedOf(result)?.wrote);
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

  const dossiers: Dossier[] = survey.suspects.map((first) => ({ first, again: again.get(testId(first)) }));
  const passedAlone = dossiers.filter((dossier) => hasPassed(dossier.again) && !mendedRun(dossier));
  const company =
    passedAlone.length > 0 && survey.total > 1
      ? await runner.run({
          purpose: 'running them with the others again',
          mode: 'heal',
          ...survey.company,
          commandRun: { folder },
        })
      : undefined;
  const finished: Dossier[] = [];
  for (const dossier of dossiers) {
    const among = passedAlone.includes(dossier) ? company?.find(dossier.first) : undefined;
    const interference =
      company && among && (among.status === 'failed' || among.status === 'timedOut')
        ? await findInterference(runner, suite, among, company.results)
        : mendedRun(dossier) || dossier.first.isKnownBug
          ? undefined
          : collisionIn(suite, dossier.first, survey.results);
    finished.push({ ...dossier, interference });
  }
  return finished;
}

const hasSignature = (result: TestResult): boolean =>
  !!refusalOf(result) || !!unprovenHealOf(result) || !!observedOf(result)?.late || serverErrorsOf(result).length > 0;
