import { realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { withoutCredentials } from '../secrets/credentials.js';
import { COMMAND_RUN_VARIABLE, type CommandRun } from '../model/trial.js';
import type { Mode } from '../model/options.js';
import type { ListedTest } from '../model/patch.js';
import { plural } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { readText } from '../store/read-text.js';
import type { FoundConfig } from './find-config.js';
import { inTemporaryFolder, runReporting } from './json-report.js';
import { resultsIn, testId, type TestResult } from './test-results.js';

const INTERRUPTED = 'interrupted. No test was changed.';
const FLAGS = ['--reporter=line,json', '--retries=0', '--max-failures=0', '--update-snapshots=none', '--trace=off'];

export interface RunnerOptions {
  /** Called as each run starts, and with `done` and `total` as its tests do. */
  readonly onProgress?: ((step: string, done?: number, total?: number) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface SuiteRequest {
  /** What the run is for, in words. */
  readonly purpose: string;
  readonly mode: Mode;
  /** Default: every test that `args` selects. */
  readonly tests?: readonly ListedTest[] | undefined;
  readonly except?: readonly ListedTest[] | undefined;
  readonly args?: readonly string[] | undefined;
  /** Texts that the run reads in place of the files on disk. */
  readonly texts?: ReadonlyMap<string, string> | undefined;
  readonly commandRun?: CommandRun | undefined;
}

export interface SuiteRun {
  readonly results: readonly TestResult[];
  /** What went wrong outside any test, such as a syntax error or a web server that did not start. */
  readonly errors: readonly string[];
  /** Patched files that the run never read. */
  readonly unserved: readonly string[];
  /** A test that did not run is not found. */
  find(test: ListedTest): TestResult | undefined;
}

/** Runs a project's tests without leaving a trace: no retry, no memory, no snapshot, and no change to its results folder. */
export class SuiteRunner {
  readonly config: FoundConfig;
  readonly #options: RunnerOptions;

  constructor(config: FoundConfig, options: RunnerOptions = {}) {
    this.config = config;
    this.#options = options;
  }

  run(request: SuiteRequest): Promise<SuiteRun> {
    const {
      purpose,
      mode,
      tests,
      except = [],
      args = [],
      texts = new Map<string, string>(),
      commandRun = {},
    } = request;
    const { file, root } = this.config;
    const { onProgress, signal } = this.#options;
    if (signal?.aborted) throw new UserError(INTERRUPTED);
    onProgress?.(tests ? `${purpose} (${plural(tests.length, 'test')})` : purpose);
    return inTemporaryFolder(async (folder) => {
      const pathOf = (name: string): string => realpathSync(resolve(root, name));
      const patches = [...texts].map(([name, text]) => [pathOf(name), text] as const);
      const env = {
        MENDWRIGHT: mode,
        MENDWRIGHT_RUN: undefined,
        [COMMAND_RUN_VARIABLE]: JSON.stringify(commandRun),
        ...servePatches(patches, folder),
      };
      const onOutput = (text: string): void => {
        const [, started, total] = /.*\[(\d+)\/(\d+)\]/s.exec(text) ?? [];
        if (total) onProgress?.(purpose, Number(started) - 1, Number(total));
      };
      const selection = [...(tests ? this.#selection(tests, folder) : []), ...exclusion(except, folder)];
      const flags = ['-c', file, ...FLAGS, `--output=${join(folder, 'output')}`, ...args, ...selection];
      const { exitCode, output, report } = await runReporting(folder, flags, { root, signal, env, onOutput });
      if (exitCode === 130 || signal?.aborted) throw new UserError(INTERRUPTED);

      const results = report ? resultsIn(report, root) : [];
      const served = new Set(readText(join(folder, 'served'))?.split('\n'));
      const byId = new Map(results.map((result) => [testId(result), result]));
      return {
        results,
        errors: (report?.errors.map(({ message, value }) => message ?? value ?? '') ?? [output]).map((error) =>
          withoutCredentials(stripVTControlCharacters(error)),
        ),
        unserved: [...texts.keys()].filter((name) => !served.has(pathOf(name))),
        find: (test) => byId.get(testId(test)),
      };
    });
  }

  /** A serial test needs the tests before it, and a test that a list cannot name needs its file to be named. */
  #selection(tests: readonly ListedTest[], folder: string): string[] {
    const files = [...new Set(tests.map(({ file }) => resolve(this.config.root, file)))];
    // A project with `default: false` runs only where it is named.
    const projects = [...new Set(tests.map(({ project }) => `--project=${project}`))];
    if (files.some(isSerial) || tests.some(({ listing }) => !listing)) return [...projects, ...files.map(fileFilter)];
    const list = join(folder, 'tests.txt');
    writeFileSync(list, tests.map(({ listing }) => listing).join('\n'));
    return [...projects, `--test-list=${list}`];
  }
}

/** The variables that have a run read these texts in place of the files at their paths. */
function servePatches(patches: readonly (readonly [path: string, text: string])[], folder: string): NodeJS.ProcessEnv {
  if (patches.length === 0) return {};
  writeFileSync(join(folder, 'patches.json'), JSON.stringify(patches));
  const preload = `--require ${JSON.stringify(createRequire(import.meta.url).resolve('#serve-patches'))}`;
  return { MENDWRIGHT_PATCHES: folder, NODE_OPTIONS: `${process.env['NODE_OPTIONS'] ?? ''} ${preload}` };
}

function exclusion(tests: readonly ListedTest[], folder: string): string[] {
  const [list, listings] = [join(folder, 'left-out.txt'), tests.flatMap(({ listing }) => listing ?? [])];
  if (listings.length === 0) return [];
  writeFileSync(list, listings.join('\n'));
  return [`--test-list-invert=${list}`];
}

/** Whether a spec has tests that build on one another. */
export const isSerial = (path: string): boolean => /\.serial\b|mode:\s*['"`]serial/.test(readText(path) ?? '');

/** Playwright reads a file on its command line as a pattern. */
export const fileFilter = (path: string): string =>
  `${path.replaceAll('\\', '/').replace(/[$()*+.?[\]^{|}]/g, '\\$&')}$`;
