import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { browserPath } from './browser.js';
import { ScratchFolder } from './folder.js';
import { installPackage } from './install-package.js';
import { runProcess } from './run-process.js';

/**
 * The text of a Playwright config. `config` and `options` must survive JSON; `plain` leaves Mendwright out.
 * The address of the app is `baseURL`, or BASE_URL in a run's environment.
 */
export function configSource({ baseURL, config = {}, options, plain = false } = {}) {
  const use = { baseURL, ...config.use, launchOptions: { executablePath: browserPath, ...config.use?.launchOptions } };
  const settings = JSON.stringify({ workers: 1, reporter: 'line', ...config, use }, null, 2);
  const defined = `defineConfig(${settings}, { use: process.env.BASE_URL ? { baseURL: process.env.BASE_URL } : {} })`;
  return [
    `import { defineConfig } from '@playwright/test';`,
    ...(plain ? [] : [`import { withMendwright } from 'mendwright';`]),
    `export default ${plain ? defined : `withMendwright(${defined}, ${JSON.stringify(options ?? {})})`};\n`,
  ].join('\n');
}

/**
 * A Playwright project in a temporary folder, with the built package installed. `files` maps paths to text, and
 * `null` leaves a default file out. Settings: those of `configSource`, and
 * - `from`: a folder to copy first, whose files replace the defaults;
 * - `name`: the folder's name;
 * - `env`: variables for every run;
 * - `packages`: more of the repository's packages to make importable;
 * - `install: false`: leave node_modules to the caller.
 */
export function createProject(files = {}, settings = {}) {
  const { from, name = 'project', env, packages, install = true } = settings;
  const project = new ScratchProject(name, env);
  const hasConfig = Object.keys(files).some((path) => path.startsWith('playwright.config.'));
  project.write({
    'package.json': '{ "private": true, "type": "module" }\n',
    '.gitignore': 'node_modules\ntest-results\n',
    ...(!hasConfig && !from && { 'playwright.config.ts': configSource(settings) }),
  });
  const filter = (path) => !/[/\\](?:node_modules|\.mendwright|test-results)$/.test(path);
  if (from) fs.cpSync(from, project.root, { recursive: true, filter });
  project.write(files);
  if (install) installPackage(project.root, packages);
  return project;
}

class ScratchProject extends ScratchFolder {
  #env;

  constructor(name, env) {
    super(name);
    this.#env = { MENDWRIGHT_BROWSER: browserPath, ...env };
  }

  /** Runs any program in the project: see `runProcess`. */
  run(command, args = [], env = {}) {
    return runProcess(command, args, { cwd: this.root, env: { ...this.#env, ...env } });
  }

  /** Runs `mendwright ...args`. With `--json`, the result's `json` is the parsed output. */
  cli(args = [], env = {}) {
    const running = this.run(process.execPath, [this.path('node_modules/mendwright/dist/cli.js'), ...args], env);
    const finished = running.then((run) => ({ ...run, json: args.includes('--json') ? parseJson(run) : undefined }));
    return Object.assign(finished, { child: running.child });
  }

  /** Runs `playwright ...args`, such as `merge-reports`. */
  playwright(args = [], env = {}) {
    return this.run(process.execPath, [this.path('node_modules/@playwright/test/cli.js'), ...args], env);
  }

  /**
   * Runs `playwright test ...args`. The result adds `tests` (the last attempt of each: see results-reporter.cjs),
   * `test(title)`, and `statuses`, a map from title to status.
   */
  test(args = [], env = {}) {
    const resultsFile = join(this.parent, `${randomUUID()}.json`);
    const reporter = join(import.meta.dirname, 'results-reporter.cjs');
    const running = this.playwright(['test', ...args], {
      PW_TEST_REPORTER: reporter,
      SCRATCH_RESULTS_FILE: resultsFile,
      ...env,
    });
    const finished = running.then((run) => withResults(run, resultsFile));
    return Object.assign(finished, { child: running.child });
  }
}

function parseJson({ stdout, output }) {
  try {
    return JSON.parse(stdout);
  } catch {
    throw new Error(`stdout is not one JSON document:\n${output}`);
  }
}

function withResults(run, resultsFile) {
  const tests = fs.existsSync(resultsFile) ? JSON.parse(fs.readFileSync(resultsFile, 'utf8')) : [];
  const test = (title) => {
    const found = tests.filter((each) => each.title === title);
    if (found.length !== 1) throw new Error(`${found.length} tests ran with the title "${title}":\n${run.output}`);
    return found[0];
  };
  return { ...run, tests, test, statuses: Object.fromEntries(tests.map(({ title, status }) => [title, status])) };
}
