import { readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { auditTests } from '../../audit/audit-tests.js';
import { UserError } from '../../model/user-error.js';
import { causeIn, runForReport } from '../../runner/json-report.js';
import { fileFilter, type RunnerOptions } from '../../runner/suite-runner.js';
import { resultsIn } from '../../runner/test-results.js';
import { writeText } from '../../store/write-text.js';
import type { Seed } from '../seed/seed.js';
import type { Outcome } from './outcome.js';

export interface Candidate {
  readonly file: string;
  readonly text: string;
  readonly replaces: boolean;
}

const selecting = ({ config, project }: Seed, files: readonly string[]): string[] => [
  ...files.map((file) => fileFilter(resolve(config.root, file))),
  `--project=${project}`,
];

/** Writes the tests and runs them without healing, which also remembers them. One that fails is taken back, with its error. */
export async function writeAndRun(
  seed: Seed,
  candidates: readonly Candidate[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const { root, file: config } = seed.config;
  const before = new Map(
    candidates.map(({ file, replaces }) => [file, replaces ? readFileSync(resolve(root, file)) : undefined]),
  );
  const errors = new Map(candidates.map(({ file }) => [file, 'it did not run']));
  try {
    for (const { file, text } of candidates) writeText(resolve(root, file), text);
    const args = ['-c', config, '--retries=0', '--max-failures=0', ...selecting(seed, [...errors.keys()])];
    const { report, output } = await runForReport(root, args, 'record');
    if (signal?.aborted) throw new UserError('interrupted.');
    const results = report ? resultsIn(report, root) : [];
    const general = causeIn(
      report ? (report.errors[0]?.message ?? 'the config does not take this file for a test') : output,
    );
    for (const { file } of candidates) {
      const result = results.find((each) => each.file === file);
      if (result?.status === 'passed' && !result.isKnownBug) errors.delete(file);
      else errors.set(file, result?.error ?? (result ? 'it was skipped' : general));
    }
    return errors;
  } finally {
    for (const file of errors.keys()) {
      const bytes = before.get(file);
      if (bytes) writeText(resolve(root, file), bytes);
      else rmSync(resolve(root, file), { force: true });
    }
  }
}

/** What `audit` says of each test, by its file. */
export async function auditFiles(
  seed: Seed,
  files: readonly string[],
  { onProgress, signal }: RunnerOptions,
): Promise<Map<string, Partial<Outcome>>> {
  try {
    const { tests } = await auditTests(seed.config, { filters: selecting(seed, files), onProgress, signal });
    return new Map(
      tests.map(({ file, status, reason, breakages }) => {
        const cannotFail = status === 'weak' && !breakages.some(({ outcome }) => outcome === 'noticed');
        const verdict = cannotFail ? 'weak' : status === 'failing' ? 'failed' : undefined;
        return [file, { audit: { status, reason, breakages }, ...(verdict && { status: verdict }) }];
      }),
    );
  } catch (error) {
    if (!(error instanceof UserError) || signal?.aborted) throw error;
    return new Map(files.map((file) => [file, { message: `not audited: ${error.message}` }]));
  }
}
