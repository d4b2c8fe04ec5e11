// What one run of one test shows.
import { keyText } from '../match/align.js';
import { printChain } from '../model/chain.js';
import type { Observed, Trial } from '../model/trial.js';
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

export const abortedIn = (result: TestResult): string[] => allObserved(result).flatMap(({ aborted }) => aborted);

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
