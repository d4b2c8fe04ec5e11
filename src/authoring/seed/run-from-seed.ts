import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { JSONReport } from '@playwright/test/reporter';
import { specBeside } from '../../runner/place-specs.js';
import { importPath, seededSpec } from '../../runner/seeded-spec.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { causeIn, inTemporaryFolder, runReporting } from '../../runner/json-report.js';
import { fileFilter } from '../../runner/suite-runner.js';
import { resultsIn } from '../../runner/test-results.js';
import { readText } from '../../store/read-text.js';
import { type Job, JOB_FILE, NEWS, RESULT_FILE, RUN_VARIABLE } from './job.js';
import type { Seed } from './seed.js';

export interface SeedRunOptions {
  /** `withdraw` takes the job away, which ends one that only holds the page. */
  readonly onNews?: ((news: string, withdraw: () => void) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly env?: Readonly<Record<string, string>> | undefined;
}

export interface SeedRun<Result> {
  readonly result: Result;
  /** Why the run ended before the job did. */
  readonly problem: string | undefined;
}

const MODULE = '#seed-spec';
const FLAGS = ['--workers=1', '--retries=0', '--repeat-each=1', '--max-failures=1', '--trace=off'];

/** Does a job where the seed test ends, after its global set-up, project dependencies, fixtures and hooks. */
export function runFromSeed<Result>(seed: Seed, job: Job, options: SeedRunOptions): Promise<SeedRun<Result>> {
  const { file: config, root } = seed.config;
  const path = resolve(root, seed.file);
  const spec = specBeside(path, 0);
  return inTemporaryFolder(async (folder) => {
    const removeSpec = (): void => rmSync(spec, { force: true });
    const withdraw = (): void => rmSync(join(folder, JOB_FILE), { force: true });
    const prepare = `import { prepareFile as mendwrightPrepare } from ${importPath(spec, MODULE)}; mendwrightPrepare(${JSON.stringify(folder)}); `;
    const args = [
      fileFilter(spec),
      '-c',
      config,
      '--reporter=dot,json',
      ...FLAGS,
      `--output=${join(folder, 'output')}`,
    ];
    let unread = '';
    const onOutput = (text: string): void => {
      const lines = (unread + text).split('\n');
      unread = lines.pop() ?? '';
      for (const news of lines.flatMap((line) => line.split(NEWS).slice(1, 2))) {
        // A held page can outlast other runs, which must not find the spec.
        if (job.kind === 'hold') removeSpec();
        options.onNews?.(JSON.parse(/^".*"/.exec(news)?.[0] ?? '""') as string, withdraw);
      }
    };
    writeFileSync(join(folder, JOB_FILE), JSON.stringify(job));
    writeFileSync(spec, prepare + seededSpec(spec, { folder, spec }, path, MODULE));
    const { exitCode, output, report } = await runReporting(folder, [...args, `--project=${seed.project}`], {
      root,
      onOutput,
      signal: options.signal,
      env: { ...options.env, MENDWRIGHT: 'off', [RUN_VARIABLE]: folder },
    }).finally(removeSpec);
    if (exitCode === 130 || options.signal?.aborted) throw new UserError('interrupted.');
    const result = readText(join(folder, RESULT_FILE));
    const problem = exitCode === 0 ? undefined : problemIn(report, output, root);
    if (result === undefined)
      throw new UserError(`could not start from the seed test ${seed.file}: ${problem ?? 'it was skipped.'}`);
    return { result: JSON.parse(result) as Result, problem };
  });
}

function problemIn(report: JSONReport | undefined, output: string, root: string): string {
  const failed = report && resultsIn(report, root).find(({ error }) => error);
  return plainText(causeIn(failed?.error ?? report?.errors[0]?.message ?? output));
}
