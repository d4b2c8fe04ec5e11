import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { causeIn } from '../runner/json-report.js';
import type { SuiteRequest, SuiteRun, SuiteRunner } from '../runner/suite-runner.js';
import { isGreen, type TestResult } from '../runner/test-results.js';
import { healsOf, observedOf } from './dossier.js';
import { readFinishedRun } from './finished-run.js';

export interface Survey {
  /** The tests that ran here. */
  readonly results: readonly TestResult[];
  /** Those that are not plainly green, as they first ran. */
  readonly suspects: readonly TestResult[];
  /** Selects the tests that ran together. */
  readonly company: Pick<SuiteRequest, 'args' | 'tests'>;
  readonly total: number;
  readonly warnings: readonly string[];
}

const UNREACHABLE =
  /net::ERR_(?:CONNECTION_|NAME_NOT|ADDRESS_UNREACHABLE|INTERNET_DISC|EMPTY_RESPONSE)|NS_ERROR_(?:CONNECTION_REFUSED|UNKNOWN_HOST)|Could not connect|ECONNREFUSED|ENOTFOUND/;

/** A known bug that fails is looked at too: it may be failing in another way. */
const isSuspect = (result: TestResult): boolean =>
  result.status !== 'skipped' && (!isGreen(result) || result.isKnownBug || healsOf(result).length > 0);

/** Runs the suite, or with `from`, only the tests that were not plainly green in that finished run. */
export async function survey(
  runner: SuiteRunner,
  args: readonly string[],
  from: string | undefined,
  folder: string,
): Promise<Survey> {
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

/** A suite that could not run, or an app that is down, is one fault and not a hundred bugs. */
export function checkRan({ results, errors }: Pick<SuiteRun, 'results' | 'errors'>): void {
  const ran = results.filter(({ status }) => status !== 'skipped');
  if (ran.length === 0 && (errors.length > 0 || results.length === 0)) {
    const [error = 'No tests found'] = errors;
    const lines = error
      .trim()
      .split('\n')
      .slice(0, 8)
      .map((line) => `  ${plainText(line)}`);
    throw new UserError(['the suite could not run:', ...lines].join('\n'));
  }
  const unlaunched = ran.find(({ error = '' }) => /^(?:Error: )?browserType\.(?:launch|connect)/.test(error));
  if (unlaunched) throw new UserError(`the browser did not start: ${plainText(causeIn(unlaunched.error ?? ''))}`);
  const outages = ran.flatMap((result) => outageIn(result) ?? []);
  if (outages.length * 2 > ran.length)
    throw new UserError(`the app seems to be down, so no test was judged: ${plainText(outages[0] ?? '')}`);
}

function outageIn(result: TestResult): string | undefined {
  const { status, error = '' } = result;
  if (status === 'passed') return undefined;
  if (UNREACHABLE.test(error)) return causeIn(error);
  const { failedRequests = [], steps = [] } = observedOf(result) ?? {};
  const gateway = failedRequests.find(
    ({ request, status: code = 0 }) =>
      code >= 502 && code <= 504 && (steps[0] === undefined || request === `GET ${steps[0].screen}`),
  );
  return gateway && `${gateway.request} answered ${gateway.status}`;
}
