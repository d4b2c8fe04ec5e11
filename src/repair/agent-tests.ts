// The suite as an agent sees it: short, and with nothing written to it.
import { printTestName } from '../model/patch.js';
import { UserError } from '../model/user-error.js';
import { briefly } from '../routes/browser/failure.js';
import type { FoundConfig } from '../runner/find-config.js';
import { inTemporaryFolder } from '../runner/json-report.js';
import { type RunnerOptions, SuiteRunner } from '../runner/suite-runner.js';
import { isGreen, type TestResult } from '../runner/test-results.js';
import { errorOf } from '../triage/describe-failure.js';
import { healsOf } from '../triage/run-facts.js';
import { checkRan } from '../triage/check-ran.js';
import { heal } from './heal.js';

const MAX_LISTED = 100;
const MAX_FAILURES = 20;

export interface Selection {
  /** As `playwright test` takes them. */
  readonly files?: readonly string[] | undefined;
  readonly grep?: string | undefined;
  readonly project?: string | undefined;
}

function filtersOf({ files = [] }: Selection): readonly string[] {
  const option = files.find((file) => file.trim().startsWith('-'));
  if (option) throw new UserError(`"${option}" is not a file. Options cannot be passed to Playwright.`);
  return files;
}

const argumentsOf = (selection: Selection): string[] => [
  ...(selection.project ? [`--project=${selection.project}`] : []),
  ...(selection.grep ? [`--grep=${selection.grep}`] : []),
  ...filtersOf(selection),
];

const nameOf = ({ file, line, titles }: Pick<TestResult, 'file' | 'line' | 'titles'>): string =>
  printTestName({ file: `${file}:${line}`, titles });

const omitted = (count: number, shown: number): string | undefined =>
  count > shown ? `${count - shown} more. Narrow it down with files or grep.` : undefined;

export async function listTests(config: FoundConfig, selection: Selection, options: RunnerOptions): Promise<object> {
  const run = await new SuiteRunner(config, options).run({
    purpose: 'listing the tests',
    mode: 'off',
    args: ['--list', ...argumentsOf(selection)],
  });
  if (run.results.length === 0) checkRan(run);
  const names = [...new Set(run.results.map(nameOf))];
  const projects = [...new Set(run.results.map(({ project }) => project))].filter(Boolean);
  return {
    tests: names.slice(0, MAX_LISTED),
    projects: projects.length > 0 ? projects : undefined,
    omitted: omitted(names.length, MAX_LISTED),
  };
}

export async function runTests(config: FoundConfig, selection: Selection, options: RunnerOptions): Promise<object> {
  // With a folder for evidence, each worker tells its errors without what the test typed.
  const run = await inTemporaryFolder((folder) =>
    new SuiteRunner(config, options).run({
      purpose: 'running the tests',
      mode: 'heal',
      args: argumentsOf(selection),
      commandRun: { folder },
    }),
  );
  checkRan(run);
  const ran = run.results.filter(({ status }) => status !== 'skipped');
  const failed = ran.filter((result) => !isGreen(result));
  const healed = ran.filter((result) => isGreen(result) && healsOf(result).length > 0);
  return {
    passed: ran.length - failed.length,
    skipped: run.results.length - ran.length,
    passedOnlyByHealing: healed.slice(0, MAX_FAILURES).map(nameOf),
    failed: failed.slice(0, MAX_FAILURES).map((result) => ({
      test: nameOf(result),
      project: result.project || undefined,
      error: briefly(errorOf(result) ?? result.status),
    })),
    omitted: omitted(failed.length, MAX_FAILURES),
    errors: run.errors.length > 0 ? run.errors.map(briefly) : undefined,
    next: failed.length + healed.length > 0 ? 'Run triage for a verdict before you edit anything.' : undefined,
  };
}

export async function triageTests(config: FoundConfig, selection: Selection, options: RunnerOptions): Promise<object> {
  const { grep, project } = selection;
  const { tests, failures, patches, warnings } = await heal(config, {
    ...options,
    filters: filtersOf(selection),
    grep,
    project: project ? [project] : [],
  });
  const shown = failures.slice(0, MAX_FAILURES);
  const withoutEmpty = (data: object): object =>
    Object.fromEntries(Object.entries(data).filter(([, value]) => !Array.isArray(value) || value.length > 0));
  return withoutEmpty({
    tests,
    failures: shown.map(({ verdict, confidence, summary, evidence, advice, patches: ids, ...test }) =>
      withoutEmpty({
        test: nameOf(test),
        verdict,
        confidence,
        summary,
        evidence: withoutEmpty({ ...evidence, error: evidence.error && briefly(evidence.error) }),
        advice,
        patches: ids,
      }),
    ),
    patches: patches
      .filter(({ id }) => shown.some((failure) => failure.patches.includes(id)))
      .map(({ id, status, reason, caution, diff }) => ({ id, status, reason, caution, diff })),
    omitted: omitted(failures.length, MAX_FAILURES),
    warnings,
    next:
      failures.length > 0
        ? 'Make a "ready" patch with test_edit. A "proposed" one waits for a person. Report a product-bug or an undecided test to the user, and leave it red.'
        : 'Nothing needs attention.',
  });
}
