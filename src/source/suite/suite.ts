import { posix } from 'node:path';
import { isSourceFile } from '../parse.js';
import { isOtherRunner, isPlaywright } from '../playwright/packages.js';
import type { Project } from '../project.js';
import { traceSpec, type TracedSpec } from './trace.js';
import { isConfigFile, readConfig, type Config } from './read-config.js';
import { traceReuser } from './reuse-traces.js';

/** The Playwright tests of one version of a project. */
export interface Suite {
  readonly project: Project;
  readonly configs: readonly Config[];
  /** Files that use Playwright, themselves or through their imports. */
  readonly testCode: ReadonlySet<string>;
  /** Test code that may declare tests. */
  isSpec(file: string): boolean;
  trace(file: string): TracedSpec;
}

const USES_A_PAGE =
  /\b(?:page|frame)\s*\.\s*(?:getBy[A-Z]\w+|locator|goto|waitFor\w+|click|fill)\(|\(\s*\{\s*page\b[^)]*\}\s*\)\s*=>\s*\{?\s*await\b/;
const DEFINES_CONFIG = /\bdefineConfig\b[^;]*['"]@playwright\/[^]*\bexport default\b/;
const SPEC_NAME = /\.(spec|test|setup|e2e)\.\w+$/;
// `test('…'`, under any name, or `test.describe(`.
const DECLARES_TESTS =
  /\b(?:test|it|setup)(?:\s*\.\s*(?:describe|only|skip|fixme|fail|serial|parallel))*\s*\(|\(\s*['"`].*['"`]\s*,\s*async\s*\(\s*\{/;

/** `named` are files that count as test code whatever they import. `earlier` is the version before this one. */
export function openSuite(
  project: Project,
  named: readonly string[],
  namedConfigs: readonly string[],
  earlier?: Suite,
): Suite {
  const reuse = earlier && traceReuser(earlier.project, project, (file) => earlier.trace(file));
  const isConfig = (file: string): boolean =>
    isConfigFile(file) ||
    namedConfigs.includes(file) ||
    (/config/i.test(file) && DEFINES_CONFIG.test(project.read(file) ?? ''));
  const sources = project.files().filter((file) => isSourceFile(file) && project.read(file) !== undefined);
  const belongsToOtherRunner = (file: string): boolean =>
    project.specifiersOf(file).some(isOtherRunner) && !project.specifiersOf(file).some(isPlaywright);
  const usesPlaywright = (file: string): boolean =>
    project.specifiersOf(file).some((specifier) => specifier.includes('playwright')) ||
    USES_A_PAGE.test(project.read(file) ?? '');
  const testCode = project.dependentsOf([
    ...named,
    ...sources.filter((file) => usesPlaywright(file) || isConfig(file)),
  ]);
  for (const file of testCode) if (belongsToOtherRunner(file)) testCode.delete(file);
  const traces = new Map<string, TracedSpec>();
  return {
    project,
    testCode,
    configs: sources.filter(isConfig).map((file) => readConfig(project, file)),
    isSpec: (file) =>
      testCode.has(file) &&
      project.read(file) !== undefined &&
      !isConfig(file) &&
      (SPEC_NAME.test(posix.basename(file)) || DECLARES_TESTS.test(project.read(file) ?? '')),
    trace(file) {
      const traced = traces.get(file) ?? reuse?.(file) ?? traceSpec(project, file);
      traces.set(file, traced);
      return traced;
    },
  };
}

/** The specs among some files. One that another imports is followed there, as Playwright would. */
export function specsAmong(suite: Suite, files: Iterable<string>): string[] {
  const specs = [...files].filter((file) => suite.isSpec(file));
  const isImported = (file: string): boolean =>
    specs.some((spec) => spec !== file && suite.trace(spec).files.includes(file));
  return specs.filter((file) => SPEC_NAME.test(file) || !isImported(file)).sort();
}

/** The specs, and all that they import or read. */
export function filesBehind(suite: Suite, specs: readonly string[]): Set<string> {
  const files = new Set<string>();
  for (const spec of specs) for (const file of suite.trace(spec).files) files.add(file);
  return files;
}
