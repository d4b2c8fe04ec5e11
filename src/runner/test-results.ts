import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportTestResult } from '@playwright/test/reporter';
import type { SourceLocation } from '../model/chain.js';
import { withoutCredentials } from '../secrets/credentials.js';
import type { ListedTest } from '../model/patch.js';
import { RECORD_ATTACHMENT, RECORD_VERSION, type TestRecord } from '../model/records.js';
import { parseVersioned } from '../store/json-lines.js';
import { projectPath } from '../store/paths.js';
import { specsOf } from './json-report.js';

/** One test of a finished run. Where it was retried, this is its first attempt that went wrong. */
export interface TestResult extends ListedTest {
  readonly status: 'passed' | 'failed' | 'timedOut' | 'skipped';
  /** It did not run, because a set-up project or an earlier test of its serial group failed. */
  readonly isBlocked: boolean;
  /** It is marked with `test.fail`. */
  readonly isKnownBug: boolean;
  readonly annotations: readonly { readonly type: string; readonly description?: string | undefined }[];
  readonly error: string | undefined;
  readonly errorAt: SourceLocation | undefined;
  readonly startedAt: number;
  readonly durationMs: number;
  readonly timeoutMs: number;
  /** Its own, and those of the `beforeAll` and `afterAll` hooks that ran with it. */
  readonly records: readonly TestRecord[];
}

export const testId = ({ project, file, titles }: Pick<ListedTest, 'project' | 'file' | 'titles'>): string =>
  JSON.stringify([project, file, titles]);

/** Only what names the test, to be stored. */
export const listed = ({ file, titles, project, listing, line, column }: ListedTest): ListedTest => ({
  file,
  titles,
  project,
  listing,
  line,
  column,
});

/** It did what Playwright expects of it. */
export const isGreen = ({ status, isKnownBug }: TestResult): boolean => status === (isKnownBug ? 'failed' : 'passed');

/** `root` is the folder that the run's config lay in. */
export function resultsIn(report: JSONReport, root: string): TestResult[] {
  return report.suites.flatMap((suite) =>
    specsOf(suite, []).flatMap((spec) =>
      spec.tests.map((test): TestResult => {
        const result = test.results.find(({ status }) => status !== test.expectedStatus) ?? test.results.at(-1);
        const { titles, line, column } = spec;
        const isListable =
          spec.file === suite.file && titles.every((title) => /^[^›\r\n]+$/.test(title) && title === title.trim());
        const location = result?.errors.findLast((error) => error.location)?.location ?? result?.errorLocation;
        return {
          file: projectPath(root, resolve(report.config.rootDir, suite.file)),
          titles,
          project: test.projectName,
          listing: isListable ? [`[${test.projectName}]`, suite.file, ...titles].join(' › ') : undefined,
          line,
          column,
          status: !result?.status || result.status === 'interrupted' ? 'skipped' : result.status,
          isBlocked: (result?.status ?? 'skipped') === 'skipped' && test.expectedStatus !== 'skipped',
          isKnownBug: test.expectedStatus === 'failed',
          annotations: result?.annotations ?? test.annotations,
          error:
            result?.error &&
            withoutCredentials(stripVTControlCharacters(result.error.message ?? result.error.value ?? '')),
          errorAt: location && { ...location, file: projectPath(root, location.file) },
          startedAt: Date.parse(result?.startTime ?? ''),
          durationMs: result?.duration ?? 0,
          timeoutMs: test.timeout,
          records: recordsIn(result),
        };
      }),
    ),
  );
}

const recordsIn = (result: JSONReportTestResult | undefined): TestRecord[] =>
  (result?.attachments ?? []).flatMap(({ name, body }) =>
    name === RECORD_ATTACHMENT
      ? (parseVersioned<TestRecord>(Buffer.from(body ?? '', 'base64').toString(), RECORD_VERSION) ?? [])
      : [],
  );
