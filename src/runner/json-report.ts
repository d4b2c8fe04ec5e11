import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSpec, JSONReportSuite } from '@playwright/test/reporter';
import { withoutCredentials } from '../secrets/credentials.js';
import { runPlaywright, type FinishedRun, type RunOptions } from './playwright.js';
import { readText } from '../store/read-text.js';

export interface ReportedRun {
  /** Absent when the config did not load. */
  readonly report: JSONReport | undefined;
  readonly specs: readonly (JSONReportSpec & { readonly titles: readonly string[] })[];
  readonly output: string;
}

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'mendwright-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Runs `playwright test` with `json` among its reporters. The report goes to a file in `folder`. */
export async function runReporting(
  folder: string,
  args: readonly string[],
  options: RunOptions,
): Promise<FinishedRun & Pick<ReportedRun, 'report'>> {
  const file = join(folder, 'report.json');
  const run = await runPlaywright(['test', ...args], {
    ...options,
    env: { ...options.env, PLAYWRIGHT_JSON_OUTPUT_FILE: file },
  });
  // An interrupted run may leave half a report.
  const text = run.exitCode === 130 || options.signal?.aborted ? undefined : readText(file);
  return { ...run, report: text === undefined ? undefined : (JSON.parse(text) as JSONReport) };
}

export const runForReport = (root: string, args: readonly string[], mode: string): Promise<ReportedRun> =>
  inTemporaryFolder(async (folder) => {
    const { report, output } = await runReporting(folder, ['--reporter=json', ...args], {
      root,
      env: { MENDWRIGHT: mode },
    });
    return { report, specs: report?.suites.flatMap((suite) => specsOf(suite, [])) ?? [], output };
  });

/** The line of an error, or of a crashed run's output, that names the cause. */
export function causeIn(text: string): string {
  const lines = withoutCredentials(stripVTControlCharacters(text)).trim().split('\n');
  return (lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0] ?? '').replace(/^Error: /, '');
}

export const specsOf = ({ specs, suites = [] }: JSONReportSuite, titles: readonly string[]): ReportedRun['specs'] => [
  ...specs.map((spec) => ({ ...spec, titles: [...titles, spec.title] })),
  ...suites.flatMap((suite) => specsOf(suite, suite.title ? [...titles, suite.title] : titles)),
];
