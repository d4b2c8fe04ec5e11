// What one run of one test shows.
import { keyText } from '../match/align.js';
import { printChain, type SourceLocation } from '../model/chain.js';
import type { LateStep, Observed, RanStep, Trial, TrialCandidate } from '../model/trial.js';
import type { Heal, Refusal } from '../model/records.js';
import type { TestResult } from '../runner/test-results.js';
import { contentHash } from '../store/content-hash.js';

export const healsOf = ({ records }: TestResult): Heal[] => records.flatMap(({ heals }) => heals);

export const refusalOf = ({ records }: TestResult): Refusal | undefined =>
  records.flatMap(({ refusals }) => refusals).at(-1);

export const unprovenHealOf = (result: TestResult): Heal | undefined => healsOf(result).find(({ proven }) => !proven);

export const allObserved = ({ records }: TestResult): Observed[] => records.flatMap(({ observed }) => observed ?? []);

/** That of the test or hook that failed, or else the test's own. */
export function observedOf(result: TestResult): Observed | undefined {
  const all = allObserved(result);
  return all.find(({ error }) => error) ?? all.find(({ screenshot }) => screenshot) ?? all.at(-1);
}

export const trialOf = (result: TestResult, { key }: Heal): Trial | undefined =>
  allObserved(result)
    .flatMap(({ trials }) => trials)
    .find((trial) => trial.key === keyText(key) && trial.pick !== undefined);

/** The broken step that a trial did not get past. */
export const failedTrialOf = (result: TestResult): Trial | undefined =>
  allObserved(result)
    .flatMap(({ trials }) => trials)
    .findLast(({ outcome }) => outcome !== 'passed');

export const pickOf = ({ candidates, pick }: Trial): TrialCandidate | undefined => candidates[pick ?? -1];

export const abortedIn = (result: TestResult): string[] => allObserved(result).flatMap(({ aborted }) => aborted);

/** The first write that was stopped in the browser, whether a trial or an automatic heal led to it. */
export function stoppedWriteIn(result: TestResult): string | undefined {
  const { failure, proof = '' } = unprovenHealOf(result) ?? {};
  const isStopped = failure === 'extra-write' || failure === 'other-write';
  return abortedIn(result)[0] ?? (isStopped ? proof.replace(/^it tried to send |; that was stopped$/g, '') : undefined);
}

/** A negative check that followed a re-found element is at once true of its own locator, so it is never merely late. */
export function lateStepOf(result: TestResult): LateStep | undefined {
  const { late } = observedOf(result) ?? {};
  return late?.kind === 'absence' && healsOf(result).length > 0 ? undefined : late;
}

/** A trial that had to be stopped from writing has not passed, whatever its checks say. */
export const hasPassed = (result: TestResult | undefined): result is TestResult & { readonly status: 'passed' } =>
  result?.status === 'passed' && abortedIn(result).length === 0;

/** The server errors of a run, in words. */
export const serverErrorsOf = (result: TestResult): string[] =>
  (observedOf(result)?.failedRequests ?? []).flatMap(({ request, status = 0 }) =>
    status >= 500 ? `${request} answered ${status}` : [],
  );

/** The step that a run failed on, in words that are equal in every run. */
export function failedStepOf(result: TestResult): string {
  const [heal, stuck] = [unprovenHealOf(result), observedOf(result)?.stuck];
  if (heal) return `${heal.key.action} ${printChain(heal.key.locator)} ${heal.remembered.screen.path}`;
  if (stuck) return `${stuck.action} ${stuck.lasting} ${stuck.screen}`;
  const [headline = ''] = (observedOf(result)?.error ?? result.error ?? '').split('\n');
  return `${headline.replace(/\d+/g, '')} ${result.file} ${result.titles.join()} ${observedOf(result)?.steps.at(-1)?.lasting}`;
}

/** Equal as long as a test fails in the same way. */
export const signatureOf = (result: TestResult): string =>
  contentHash(JSON.stringify([failedStepOf(result), !!refusalOf(result), serverErrorsOf(result).sort()]));

/** Steps that are repeated until they pass count once. */
const countDistinct = (steps: readonly RanStep[]): number =>
  new Set(steps.map(({ action, lasting, usedAt }) => JSON.stringify([action, lasting, usedAt]))).size;

const stepsOf = (result: TestResult): RanStep[] => allObserved(result).flatMap(({ steps }) => steps);

const indexOfStep = (result: TestResult, key: string): number => stepsOf(result).findIndex((step) => step.key === key);

/** The steps before the one that the run failed on. Clean-up comes after that one, and does not count. */
export function passedStepsOf(result: TestResult): RanStep[] {
  const { stuck } = observedOf(result) ?? {};
  return stuck ? stepsOf(result).slice(0, Math.max(indexOfStep(result, stuck.key), 0)) : stepsOf(result);
}

/** How far a run got. A repair changes locators, and leaves this number as it is. */
export const stepsPassedIn = (result: TestResult): number => countDistinct(passedStepsOf(result));

/** What `stepsPassedIn` is at least, once a run has got past the step with this key. */
export const stepsThrough = (result: TestResult, key: string): number =>
  countDistinct(stepsOf(result).slice(0, indexOfStep(result, key) + 1)) || Infinity;

/** The test's own file, and those in which its locators are written. */
export const filesUsedIn = (result: TestResult): string[] => [
  result.file,
  ...new Set(stepsOf(result).flatMap(({ locator }) => locator.flatMap(({ at }) => at?.file ?? []))),
];

/** Where the locator of the step that a run failed on is written. */
export const failedStepPlaces = (result: TestResult): SourceLocation[] =>
  ((unprovenHealOf(result) ?? refusalOf(result) ?? observedOf(result)?.stuck)?.locator ?? []).flatMap(
    ({ at }) => at ?? [],
  );
