import { resolve } from 'node:path';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { causeIn } from '../runner/json-report.js';
import type { SuiteRequest, SuiteRunner } from '../runner/suite-runner.js';
import { isGreen, type TestResult } from '../runner/test-results.js';
import { healsOf } from './run-facts.js';
import { checkRan } from './check-ran.js';
import { readFinishedRun } from './finished-run.js';

export interface FirstRun {
  /** The tests that ran here. */
  readonly results: readonly TestResult[];
  /** Those that are not plainly green, as they first ran. */
  readonly suspects: readonly TestResult[];
  /** Selects the tests that ran together. */
  readonly company: Pick<SuiteRequest, 'args' | 'tests'>;
  readonly total: number;
  readonly warnings: readonly string[];
}

/** A known bug that fails is looked at too: it may be failing in another way. */
export const isSuspect = (result: TestResult): boolean =>
  result.status !== 'skipped' && (!isGreen(result) || result.isKnownBug || healsOf(result).length > 0);

/** Runs the suite, or with `from`, only the tests that were not plainly green in that finished run. */
export async function runFirst(
  runner: SuiteRunner,
  args: readonly string[],
  from: string | undefined,
  folder: string,
): Promise<FirstRun> {
  const finished = from === undefined ? undefined : await readFinishedRun(runner.config, from);
  if (finished) checkRan(finished);
  const earlier = finished?.results;
  const tests = earlier?.filter(isSuspect);
  if (earlier && tests?.length === 0)
    return { results: [], suspects: [], company: {}, total: earlier.length, warnings: [] };
  const purpose = earlier ? 'running the tests that failed or healed' : 'running the suite';
  const run = await runner.run({ purpose, mode: 'heal', args, tests, commandRun: { folder } });
  checkRan(run);
  const { results } = run;
  const warnings = [
    ...run.errors.map((error) => `outside any test: ${causeIn(error)}`),
    ...(results.some(({ records }) => records.length > 0) || results.every(({ status }) => status === 'skipped')
      ? []
      : ['no test ran under withMendwright, so there is no memory to repair from. Run "npx mendwright doctor".']),
    ...results.flatMap(({ records }) => records.flatMap((record) => record.warnings)),
  ];
  if (!earlier || !tests)
    return { results, suspects: results.filter(isSuspect), company: { args }, total: results.length, warnings };
  const suspects = tests.flatMap((then) => {
    const now = run.find(then);
    if (!now) return [];
    const failedOnlyThere = !isGreen(then) && now.status === 'passed' && !isSuspect(now);
    return failedOnlyThere ? { ...then, line: now.line, column: now.column } : isSuspect(now) ? now : [];
  });
  const gone = args.length > 0 ? [] : tests.filter((then) => !run.find(then));
  warnings.push(...gone.map(({ file, titles }) => `"${titles.join(' › ')}" is no longer in ${file}.`));
  return { results, suspects, company: { tests: earlier }, total: earlier.length, warnings };
}

/** Playwright passes over a filter that matches no file, as long as another matches one. */
export function checkFilters(root: string, filters: readonly string[], files: readonly string[]): void {
  const paths = files.map((file) => resolve(root, file)).flatMap((path) => [path, path.replaceAll('\\', '/')]);
  for (const filter of filters) {
    const pattern = filter.replace(/(?::\d+){1,2}$/, '');
    const [, source = pattern, flags = 'i'] = /^\/(.*)\/([gi]*)$/.exec(pattern) ?? [];
    if (!paths.some((path) => new RegExp(source, flags).test(path)))
      throw new UserError(`no file matches "${plainText(filter)}", so nothing was changed.`);
  }
}
