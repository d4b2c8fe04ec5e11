// Changes to code that the tests run and that cannot be followed. Each is said, since silence would pass anything.
import { posix } from 'node:path';
import { escapePattern } from '../../model/escape-pattern.js';
import { contains, startOf } from '../../source/fact.js';
import { isSourceFile } from '../../source/parse.js';
import { importGraph } from '../../source/project.js';
import { projectsIn, takesFile } from '../../source/suite/config-projects.js';
import { usesPlaywright } from '../../source/suite/find-specs.js';
import { filesNamedBy, isInFolder } from '../../source/suite/read-config.js';
import type { Suite } from '../../source/suite/suite.js';
import type { Obstacle } from '../../source/suite/follow-file.js';
import type { Trace } from '../../source/suite/trace.js';
import type { Versions } from '../findings/changed-lines.js';
import { changed, unresolved, wholeFiles, type Observation } from '../findings/finding.js';

/** The project's own reporters, and all that they import. A reporter can skip any test or pass a failed run. */
export function reporterFiles({ project, configs }: Suite): Set<string> {
  return new Set(
    importGraph(
      project,
      configs.flatMap((config) => filesNamedBy(project, config, ['reporter'])),
    ).keys(),
  );
}

export const reporterChange = (file: string): Observation => ({
  ...changed('config', 'A reporter changed. It can skip tests or report a failed run as passed.'),
  sites: [startOf(file)],
  showsLines: true,
});

/** What to say of code that could not be followed, if the change reaches it. */
export function unfollowed(
  versions: Versions,
  suite: Suite,
  { file, site }: Pick<Trace, 'file' | 'site'>,
  obstacle: Obstacle,
  isOld: boolean,
): Observation[] {
  const { files, tests } = suite.trace(file);
  const others = site.end === 0 ? [] : tests.filter((test) => !contains(test.site, site));
  const isReached =
    versions.hunksIn(file).some(({ after }) => !others.some((test) => contains(test.site, after))) ||
    [...files, ...importGraph(suite.project, [file]).keys()].some(
      (each) => each !== file && versions.hunksIn(each).length > 0 && !suite.isProduct(each),
    );
  if (!isReached) return [];
  const at = versions[isOld ? 'before' : 'after'].locate(obstacle.site);
  const where = `${at.file}:${at.line}${isOld ? ' of the old version' : ''}`;
  const how = obstacle.construct === 'loop' ? 'runs too long' : 'nests or branches too far';
  return [
    {
      ...unresolved(
        `The ${obstacle.construct} at ${where} ${how} to be followed, so any change around it could go unnoticed.`,
      ),
      [isOld ? 'oldSites' : 'sites']: [obstacle.site],
      content: files
        .filter((each) => versions.hunksIn(each).length > 0)
        .map((each) => versions.after.read(each))
        .join('\n'),
    },
  ];
}

const COMPUTED_IMPORT = /(?<![.\w$])(?:import|require)\s*\(\s*(?!['"][^'"]*['"]\s*[,)]|`[^`$]*`|\/\*)/;

/** The changed files that no test is seen to import, and that one may load by a computed path or start as a program. */
export function loadedUnseen(suite: Suite, files: readonly string[]): string[] {
  const loaders = [...suite.testCode]
    .map((file) => suite.project.read(file) ?? '')
    .filter((text) => COMPUTED_IMPORT.test(text));
  const isNamed = (file: string): boolean => {
    const folder = new RegExp(`['"\`/]${escapePattern(posix.basename(posix.dirname(file)))}['"\`/]`);
    return loaders.some((text) => folder.test(text));
  };
  return loaders.length === 0
    ? []
    : files.filter(
        (file) =>
          isSourceFile(file) && !suite.files.has(file) && (isNamed(file) || usesPlaywright(suite.project, file)),
      );
}

/** A submodule that holds tests, or code that they import. Git shows only which commit it is at. */
export function compareSubmodules(submodules: ReadonlyMap<string, string>, suite: Suite): Observation[] {
  const { project, testCode, configs } = suite;
  return [...submodules].flatMap(([folder, commit]) => {
    const reaches = (file: string): boolean =>
      project
        .specifiersOf(file)
        .some((specifier) =>
          isInFolder(folder, project.resolve(specifier, file) ?? posix.join(posix.dirname(file), specifier)),
        );
    const users = [...testCode].filter(
      (file) => reaches(file) || project.read(file)?.includes(`/${posix.basename(folder)}/`),
    );
    const holdsTests = configs.some((config) =>
      projectsIn(config).some(
        (options) =>
          options.has('testDir') &&
          takesFile(config, new Map([...options].filter(([key]) => key !== 'testMatch')), `${folder}/a.spec.ts`) ===
            true,
      ),
    );
    if (users.length === 0 && !holdsTests) return [];
    const message = 'A submodule that the tests use changed. Its history is not read, so they may check less.';
    return [{ ...unresolved(message), content: commit, sites: [startOf(folder)], tests: wholeFiles(users) }];
  });
}
