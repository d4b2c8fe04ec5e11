import type { Case } from '../cases/case.js';
import { findCase } from '../cases/find-case.js';
import { printEffect } from '../match/proof.js';
import { printChain, printLocation } from '../model/chain.js';
import type { LateStep, RanStep, TrialCandidate } from '../model/trial.js';
import { printElementInContext } from '../model/print-element.js';
import { REASONS } from '../model/reasons.js';
import type { BrokenStep } from '../model/records.js';
import type { Evidence, Oracle } from '../model/triage.js';
import type { TestResult } from '../runner/test-results.js';
import { projectPath } from '../store/paths.js';
import { readSpecMemory } from '../store/read-memory.js';
import { type TestRuns, mendedRun, lastFailure } from './test-runs.js';
import { failedTrialOf, healsOf, observedOf, refusalOf, stoppedWriteIn, trialOf, unprovenHealOf } from './run-facts.js';

const MAX_ERROR_LINES = 12;
const MAX_STEPS = 30;
const MAX_CANDIDATES = 3;

export function oracleOf(root: string, test: TestResult): { readonly oracle: Oracle; readonly case?: Case } {
  const link = findCase(root, test);
  if (link.state === 'found') {
    const { file, title, status } = link.case;
    return { oracle: { kind: 'case', file, title, status }, case: link.case };
  }
  const wasGreen = readSpecMemory(root, test.file).memory.tests.some(
    ({ titles }) => titles.join('\n') === test.titles.join('\n'),
  );
  return {
    oracle: { kind: wasGreen ? 'last-green-run' : 'test', problem: link.state === 'broken' ? link.problem : undefined },
  };
}

const seconds = (ms: number): string => `${Math.round(ms / 100) / 10} s`;

export const printTiming = ({ tookMs, timeoutMs, rememberedMs }: LateStep): string =>
  `${rememberedMs ? `within ${seconds(rememberedMs)} when green, ` : ''}${seconds(tookMs)} now; ` +
  (timeoutMs ? `the deadline is ${seconds(timeoutMs)}` : "the deadline is the test's own");

/** Only the worker knows what the test typed, so an error from elsewhere is cut to its first line. */
export function errorOf(run: TestResult): string | undefined {
  const error = run.status === 'passed' ? undefined : (observedOf(run)?.error ?? run.error?.split('\n')[0]);
  return error
    ?.replace(/\n[\s-]*mendwright: (?:did not heal|could not prove)[^]*/, '')
    .trim()
    .split('\n')
    .slice(0, MAX_ERROR_LINES)
    .join('\n');
}

function printCandidate({ element, veto, doubts }: TrialCandidate): string {
  const against = veto ?? doubts[0];
  return against ? `${element}: ${REASONS[against]}` : element;
}

export function evidenceOf(root: string, runs: TestRuns, isUndecided: boolean): Evidence {
  const mended = mendedRun(runs);
  const run = mended ?? lastFailure(runs);
  const observed = observedOf(run);
  const heals = healsOf(run);
  const step: BrokenStep | undefined = mended
    ? (heals.find((heal) => trialOf(run, heal)) ?? refusalOf(runs.first) ?? heals[0])
    : (unprovenHealOf(run) ?? refusalOf(run));
  const [missing] = mended ? (observed?.missingSteps ?? []) : [];
  const trial = mended
    ? heals.flatMap((heal) => (heal === step ? (trialOf(run, heal) ?? []) : []))[0]
    : failedTrialOf(run);
  const isRemembered = trial?.hasMemory !== false;
  const effect = step?.effect && printEffect(step.effect);
  const locator = step?.locator ?? observed?.stuck?.locator;
  const at = step?.createdAt ?? observed?.stuck?.usedAt ?? run.errorAt;
  const failed = mended ? runs.first : run;
  const screenshot = observedOf(failed)?.screenshot ?? observed?.screenshot;
  return {
    error: errorOf(failed),
    locator: locator && printChain(locator),
    at: at && printLocation(at),
    remembered:
      step && isRemembered ? printElementInContext(step.remembered) + (effect ? `, ${effect}` : '') : undefined,
    sought: isRemembered ? undefined : trial?.sought,
    present: missing
      ? `${missing.revealed}, behind ${missing.control}`
      : step?.present && printElementInContext(step.present) + (step.present.hidden ? ', hidden' : ''),
    candidates: isUndecided ? (trial?.candidates ?? []).slice(0, MAX_CANDIDATES).map(printCandidate) : undefined,
    failedRequests: (observed?.failedRequests ?? []).map(
      ({ request, status }) => `${request} ${status ? `answered ${status}` : 'failed'}`,
    ),
    consoleErrors: observed?.consoleErrors ?? [],
    // A request that we stop makes the page throw.
    pageErrors: stoppedWriteIn(run) ? [] : (observed?.pageErrors ?? []),
    timing: observed?.late
      ? printTiming(observed.late)
      : run.status === 'timedOut'
        ? `the test ran into its timeout of ${seconds(run.timeoutMs)}`
        : undefined,
    screenshot: screenshot && projectPath(root, screenshot),
  };
}

/** What the test did up to its failure. What it typed is left out. */
export function stepsToReproduce(runs: TestRuns): string[] {
  const { steps = [], stuck } = observedOf(lastFailure(runs)) ?? {};
  const isStuck = ({ action, lasting }: RanStep): boolean => action === stuck?.action && lasting === stuck.lasting;
  const taken = stuck ? steps.slice(0, steps.findLastIndex(isStuck) + 1) : steps;
  const told = taken.flatMap((step, index) => {
    const place =
      step.screen === taken[index - 1]?.screen ? [] : [`${index === 0 ? 'Open' : 'The page is now'} ${step.screen}`];
    if (step.kind !== 'action' && index < taken.length - 1) return place;
    return [...place, `${step.kind === 'action' ? '' : 'Check '}${printChain(step.locator)}: ${step.action}`];
  });
  return told.slice(-MAX_STEPS);
}
