import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { causeIn } from '../runner/json-report.js';
import type { SuiteRun } from '../runner/suite-runner.js';
import type { TestResult } from '../runner/test-results.js';
import { observedOf } from './run-facts.js';

const UNREACHABLE =
  /net::ERR_(?:CONNECTION_|NAME_NOT|ADDRESS_UNREACHABLE|INTERNET_DISC|EMPTY_RESPONSE)|NS_ERROR_(?:CONNECTION_REFUSED|UNKNOWN_HOST)|Could not connect|ECONNREFUSED|ENOTFOUND/;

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
