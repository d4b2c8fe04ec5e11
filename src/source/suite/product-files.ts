import { posix } from 'node:path';
import { getOrInsert } from '../../model/get-or-insert.js';
import { groupBy } from '../../model/group-by.js';
import { isSourceFile } from '../parse.js';
import type { Project } from '../project.js';
import { usesPlaywright } from './find-specs.js';

const TEST_PATH = /(^|[/._-])(tests?|testing|specs?|e2e|playwright|fixtures?|mocks?|stories)([/._-]|$)/i;
const HAS_CHECKS = /(?<![.\w$])expect\s*[.(]|['"](?:node:)?assert(?:\/strict)?['"]/;

export const hasTestPath = (file: string): boolean => TEST_PATH.test(file);

const lastWord = (path: string): string => posix.basename(path.replace(/\.[cm]?[jt]sx?$/, '').replace(/\/index$/, ''));

/**
 * Tells the product's files among those that tests import: the ones that code outside the suite uses too. In doubt a
 * file is not the product's, and so is judged. `isInSuite` is whether tests import a file.
 */
export function productFinder(
  project: Project,
  isInSuite: (file: string) => boolean,
  testCode: ReadonlySet<string>,
): (file: string) => boolean {
  const answers = new Map<string, boolean>();
  let imports: Map<string, { importer: string; specifier: string }[]> | undefined;

  /** Resolving every import of a large project takes long, so they are kept by their last word until one is asked for. */
  function listImports(): NonNullable<typeof imports> {
    const all = project
      .files()
      .filter((file) => isSourceFile(file) && !hasTestPath(file))
      .flatMap((importer) => project.specifiersOf(importer).map((specifier) => ({ importer, specifier })));
    return groupBy(all, ({ specifier }) => lastWord(specifier));
  }

  const mayBeProduct = (file: string): boolean =>
    !testCode.has(file) &&
    !hasTestPath(file) &&
    !HAS_CHECKS.test(project.read(file) ?? '') &&
    !usesPlaywright(project, file);

  function isUsedByProduct(file: string, seen: Set<string>): boolean {
    if (answers.has(file) || seen.has(file)) return answers.get(file) ?? false;
    seen.add(file);
    if (!mayBeProduct(file)) return false;
    const words = new Set([lastWord(file), lastWord(file.replace(/\/(src|lib)\/index\.\w+$/, '/index'))]);
    return [...words]
      .flatMap((word) => (imports ??= listImports()).get(word) ?? [])
      .some(
        ({ importer, specifier }) =>
          project.resolve(specifier, importer) === file &&
          (isInSuite(importer) ? isUsedByProduct(importer, seen) : mayBeProduct(importer)),
      );
  }

  return (file) => getOrInsert(answers, file, () => isSourceFile(file) && isUsedByProduct(file, new Set()));
}
