import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { caseFilesIn, readCaseFile } from '../../cases/read-cases.js';
import { ROOT_VARIABLE } from '../../hook/project-root.js';
import { modelSettings } from '../../llm/settings.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { parseMode } from '../../policy/settings.js';
import { findBrowser } from '../../runner/find-browser.js';
import { configIn, findConfig, type FoundConfig } from '../../runner/find-config.js';
import { runPlaywright } from '../../runner/playwright.js';
import { makeRunsFolder } from '../../store/journal.js';
import { isScript, projectPath, runsFolder } from '../../store/paths.js';
import { readText } from '../../store/read-text.js';
import { testsOf } from '../read/read-tests.js';
import { findSeed, sampleSpec, specBeside } from '../../runner/place-specs.js';
import { RUN_VARIABLE, type SpecPlan } from '../run/spec-plan.js';
import type { RunResults, TestOutcome } from './reporter.js';
import { importPath, plainSpec, seededSpec } from '../../runner/seeded-spec.js';

export interface RunRequest {
  readonly paths: readonly string[];
  readonly url?: string | undefined;
  readonly config?: string | undefined;
  readonly json?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Options of `playwright test`, by their names there. */
  readonly playwright: Readonly<Record<string, string | boolean | undefined>>;
}

export interface EnglishRun {
  readonly passed: boolean;
  readonly tests: readonly TestOutcome[];
}

/** Playwright holds a filter against each spec, and then against each test's own file, which here is not code. */
const OUR_TESTS = String.raw`mendwright-${process.pid}-|(?<!\.[cm]?[jt]sx?)$`;

/** Runs plain-English files on Playwright Test. Throws a UserError if they could not run. */
export async function runFiles(request: RunRequest): Promise<EnglishRun> {
  parseMode(process.env.MENDWRIGHT);
  modelSettings();
  const project = request.config === undefined ? configIn(process.cwd()) : findConfig(request.config);
  const root = project?.root ?? process.cwd();
  const url = request.url === undefined ? undefined : addressOf(request.url);
  const files = [...new Set(request.paths.flatMap(filesAt))].map((path) => ({
    file: projectPath(root, path),
    tests: testsOf(readCaseFile(root, path)),
  }));
  makeRunsFolder(root);
  const scratch = mkdtempSync(join(runsFolder(root), 'english-'));
  const run = join(scratch, 'results.json');
  const specs: string[] = [];
  const stop = new AbortController();
  // Playwright gets a terminal's Ctrl+C itself; we only have to live long enough to remove the specs.
  const interrupt = (): void => stop.abort();
  const ignore = (): void => void setTimeout(interrupt, 3_000).unref();
  process.on('SIGTERM', interrupt).on('SIGINT', ignore);
  try {
    // A folder without a config may be any folder, so a seed further down may be another app's.
    const usualSeed = project ? findSeed(root) : findSeed(root, 0);
    let sample = project ? undefined : join(scratch, 'english.spec.mjs');
    for (const { file, tests } of files) {
      const seeds = tests.map(({ seed }) => (seed ? resolve(root, seed) : usualSeed));
      for (const seed of new Set(seeds)) {
        const beside =
          seed ??
          (sample ??= await sampleSpec(project as FoundConfig, request.playwright.project as string | undefined));
        const spec = specBeside(beside, specs.length);
        const plan: SpecPlan = {
          run,
          root,
          file,
          url,
          prints: !request.json,
          tests: [...seeds.keys()].filter((at) => seeds[at] === seed),
        };
        const source = seed ? seededSpec(spec, plan, seed) : plainSpec(spec, plan);
        mkdirSync(dirname(spec), { recursive: true });
        specs.push(spec);
        writeFileSync(spec, source);
      }
    }
    const config = project?.file ?? writeConfig(scratch, root, specs);
    const options = Object.entries(request.playwright).flatMap(([name, value]) =>
      value === undefined ? [] : value === true ? `--${name}` : `--${name}=${value}`,
    );
    const { exitCode, output } = await runPlaywright(['test', OUR_TESTS, '--config', config, ...options], {
      root: project ? root : dirname(createRequire(import.meta.url).resolve('mendwright/package.json')),
      cwd: process.cwd(),
      stdio: request.json ? 'capture' : 'inherit',
      signal: AbortSignal.any([stop.signal, request.signal ?? []].flat()),
      env: {
        [RUN_VARIABLE]: run,
        [ROOT_VARIABLE]: project ? undefined : root,
        PW_TEST_REPORTER: createRequire(import.meta.url).resolve('#english-reporter'),
      },
    });
    return judged(readText(run), exitCode, output);
  } finally {
    process.off('SIGTERM', interrupt).off('SIGINT', ignore);
    for (const path of [...specs, scratch]) rmSync(path, { recursive: true, force: true });
  }
}

function filesAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`there is no file ${plainText(path)}.`);
  if (isScript(path)) throw new UserError(`${plainText(path)} is code. Run it with "npx playwright test".`);
  const files = statSync(path).isDirectory() ? caseFilesIn(resolve(path)) : [resolve(path)];
  if (files.length === 0) throw new UserError(`there is no .md, .txt or .feature file in ${plainText(path)}.`);
  return files;
}

function addressOf(url: string): string {
  if (/\.html?$/i.test(url) && existsSync(url)) return pathToFileURL(url).href;
  const address = /^[a-z]+:\/\//i.test(url)
    ? url
    : `${/^(?:localhost|[\d.]+|\[)/i.test(url) ? 'http' : 'https'}://${url}`;
  if (!URL.canParse(address) || !/^(?:https?|file):/i.test(address))
    throw new UserError(`--url "${plainText(url)}" is not an address such as http://localhost:3000.`);
  return address;
}

function folderAround(folder: string, files: readonly string[]): string {
  const holdsAll = folder === dirname(folder) || files.every((file) => file.startsWith(folder + sep));
  return holdsAll ? folder : folderAround(dirname(folder), files);
}

function writeConfig(scratch: string, root: string, specs: readonly string[]): string {
  const file = join(scratch, 'playwright.config.mjs');
  const config = {
    testDir: folderAround(scratch, specs),
    testMatch: `mendwright-${process.pid}-*`,
    outputDir: join(runsFolder(root), 'test-results'),
    reporter: 'list',
    fullyParallel: true,
    timeout: 120_000,
    use: { actionTimeout: 10_000, navigationTimeout: 30_000, launchOptions: { executablePath: findBrowser().path } },
  };
  writeFileSync(
    file,
    `import { withMendwright } from ${importPath(file, 'mendwright')};\nexport default withMendwright(${JSON.stringify(config)});\n`,
  );
  return file;
}

const CANNOT_START =
  /net::ERR_(?:CONNECTION_REFUSED|NAME_NOT_RESOLVED|FILE_NOT_FOUND|UNSAFE_PORT)\S* at \S+|no address to start from.*|browserType\.launch: .*/;

function judged(text: string | undefined, exitCode: number, output: string): EnglishRun {
  const { tests = [], errors = [] } = text ? (JSON.parse(text) as RunResults) : {};
  if (exitCode === 130) throw new UserError('the run was interrupted.');
  if (tests.length === 0 && exitCode !== 0)
    throw new UserError(`no test ran. ${errors.join('\n') || output.trim()}`.trim());
  const causes = tests.map(({ error = '' }) => CANNOT_START.exec(error)?.[0]);
  if (causes.some(Boolean) && tests.every(({ steps }) => !steps.some(({ status }) => status === 'passed')))
    throw new UserError(`the tests could not start: ${causes.find(Boolean)}`);
  return { passed: exitCode === 0, tests };
}
