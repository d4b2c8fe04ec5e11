import { resolve } from 'node:path';
import { escapePattern } from '../model/escape-pattern.js';
import { printTestName } from '../model/patch.js';
import type { Failure, Triage } from '../model/triage.js';
import { UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import { fileFilter, type RunnerOptions } from '../runner/suite-runner.js';
import { testId } from '../runner/test-results.js';
import { stuckStepOf } from '../triage/open-steps.js';
import { heal } from './heal.js';

/** Once a person's choice is written, its tests go on to their next broken steps. Says in words how each now stands. */
export async function goOn(config: FoundConfig, tests: readonly Failure[], options: RunnerOptions): Promise<string[]> {
  if (tests.length === 0) return [];
  const distinct = (pick: (test: Failure) => string): string[] => [...new Set(tests.map(pick))];
  try {
    const triage = await heal(config, {
      ...options,
      filters: distinct(({ file }) => fileFilter(resolve(config.root, file))),
      grep: distinct(({ title }) => escapePattern(title)).join('|'),
      project: distinct(({ project }) => project),
    });
    return [...new Set(tests.map((test) => `"${printTestName(test)}" ${standingOf(test, triage)}`))];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return ['The choice is written, but its tests did not run to their end again. Run "npx mendwright heal".'];
  }
}

function standingOf(test: Failure, { failures, patches }: Triage): string {
  const failure = failures.find((each) => testId(each) === testId(test));
  if (!failure) return 'passes.';
  const waiting = patches.filter(({ id, status }) => failure.patches.includes(id) && status !== 'withheld');
  const ids = [...waiting.map(({ id }) => id), ...(stuckStepOf([failure]) ? [failure.cause] : [])];
  return `is now ${failure.verdict}: ${failure.summary}${ids.length > 0 ? ` To decide: ${ids.join(', ')}.` : ''}`;
}
