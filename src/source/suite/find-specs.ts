import { posix } from 'node:path';
import { isOtherRunner, isTestRunner } from '../playwright/packages.js';
import type { Project } from '../project.js';
import { bddFileMatcher } from './bdd-config.js';
import { ignoresFile, projectsIn, takesFile } from './config-projects.js';
import { isInFolder, type Config } from './read-config.js';

export const SPEC_NAME = /\.(spec|test|setup|e2e)\.\w+$/;
const USES_A_PAGE =
  /\b(?:page|frame)\s*\.\s*(?:getBy[A-Z]\w+|locator|goto|waitFor\w+|click|fill)\(|\(\s*\{\s*page\b[^)]*\}\s*\)\s*=>\s*\{?\s*await\b/;
const IMPORTS_TEST = /\b(?:import|const)\s*(?:\{[^}]*\b(?:test|it)\b[^}]*\}|test\b)[^;\n]*(?:from|require)/;
// `test('…'`, under any name, or `test.describe(`.
const DECLARES_TESTS =
  /(?<![.\w$])(?:test|it|setup)(?:\s*\.\s*(?:describe|only|skip|fixme|fail|serial|parallel))*\s*\(|\(\s*['"`].*['"`]\s*,\s*async\s*\(\s*\{/;

/** A bundle holds every pattern somewhere, and nobody writes lines as long as its own. */
const isBundle = (text: string): boolean => text.split('\n').some(({ length }) => length > 20_000);

const importsRunner = (project: Project, file: string): boolean => project.specifiersOf(file).some(isTestRunner);

/** Code that starts a browser of its own, as a server does to print a page, is no test code for that. */
export function usesPlaywright(project: Project, file: string): boolean {
  const text = project.read(file) ?? '';
  if (importsRunner(project, file)) return true;
  if (/\.\s*(?:launch\w*|connect\w*)\(/.test(text) && !/\bexpect\(/.test(text)) return false;
  return (
    USES_A_PAGE.test(text) ||
    project.specifiersOf(file).some((name) => /^[^.]*playwright/.test(name) && !project.resolve(name, file))
  );
}

/** The files among `sources` that Playwright takes tests or step definitions from. It reads only those whose path fits. */
export function findSpecs(project: Project, configs: readonly Config[], sources: readonly string[]): string[] {
  const projects = configs.flatMap((config) => projectsIn(config).map((options) => ({ config, options })));
  const stepFiles = configs.map(bddFileMatcher);
  const textOf = (file: string): string => project.read(file) ?? '';
  const isOfOtherRunner = (file: string): boolean =>
    project.specifiersOf(file).some(isOtherRunner) && !importsRunner(project, file);
  // A unit test that uses the globals of its runner imports nothing that tells.
  const mayBeOurs = (file: string): boolean =>
    !isOfOtherRunner(file) &&
    (usesPlaywright(project, file) ||
      IMPORTS_TEST.test(textOf(file)) ||
      !/^\s*(?:describe|it|test)\b/m.test(textOf(file)) ||
      /,\s*async\s*\(\s*\{/.test(textOf(file)));
  const looksLikeSpec = (file: string): boolean =>
    (SPEC_NAME.test(file) || (DECLARES_TESTS.test(textOf(file)) && !isBundle(textOf(file)))) &&
    mayBeOurs(file) &&
    (usesPlaywright(project, file) || IMPORTS_TEST.test(textOf(file)) || /\(\s*\{\s*page\b/.test(textOf(file)));
  return sources.filter((file) => {
    if (stepFiles.some((fits) => fits(file))) return !isOfOtherRunner(file);
    const answers = projects.map(({ config, options }) => {
      const answer = takesFile(config, options, file);
      return answer !== false && ignoresFile(options, file) ? undefined : answer;
    });
    if (answers.includes(true)) return mayBeOurs(file);
    const isUnderConfig = configs.some((config) => isInFolder(posix.dirname(config.file), file));
    if (answers.includes(undefined)) return (isUnderConfig || SPEC_NAME.test(file)) && looksLikeSpec(file);
    // Where no config reigns, Playwright runs by its defaults.
    return (
      !isUnderConfig &&
      (configs.length === 0 || SPEC_NAME.test(file)) &&
      looksLikeSpec(file) &&
      (configs.length === 0 || importsRunner(project, file))
    );
  });
}
