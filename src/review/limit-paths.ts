import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import picomatch from 'picomatch';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { overlay, type ProjectView } from '../source/project-view.js';
import { openProject } from '../source/project.js';
import { isConfigFile } from '../source/suite/read-config.js';
import { importGraph, type Suite } from '../source/suite/suite.js';
import type { FileEdit } from './files/compare-files.js';
import { changed, startOf, type Observation } from './findings/finding.js';
import { holdsCommands, isPackageFile } from './runs/calls.js';

const settingIn = (packageJson: string | undefined): unknown =>
  packageJson?.includes('"mendwright"')
    ? (parse(packageJson) as { mendwright?: { reviewPaths?: unknown } } | null)?.mendwright?.reviewPaths
    : undefined;

/** Tells the files that `mendwright.reviewPaths` lets through. A setting holds for the folder of its package.json. */
function pathFilter(base: ProjectView): (file: string) => boolean {
  const filters = new Map<string, ((file: string) => boolean) | undefined>();
  function read(folder: string): ((file: string) => boolean) | undefined {
    const file = posix.join(folder, 'package.json');
    const paths = settingIn(base.read(file));
    if (paths === undefined) return /^[./]*$/.test(folder) ? undefined : filterOf(posix.dirname(folder));
    if (
      !Array.isArray(paths) ||
      paths.length === 0 ||
      !paths.every((path): path is string => typeof path === 'string' && path !== '')
    )
      throw new UserError(
        plainText(`mendwright.reviewPaths in the base's ${file} must list folders or globs, such as ["e2e"].`),
      );
    const globs = (excluded: boolean): string[] =>
      paths
        .filter((path) => path.startsWith('!') === excluded)
        .map((path) => posix.join(folder, path.replace(/^!|\/$/g, '')))
        .flatMap((glob) => [glob, posix.join(glob, '**')]);
    return picomatch(globs(false).length > 0 ? globs(false) : '**', { dot: true, ignore: globs(true) });
  }
  function filterOf(folder: string): ((file: string) => boolean) | undefined {
    if (!filters.has(folder)) filters.set(folder, read(folder));
    return filters.get(folder);
  }
  return (file) => filterOf(posix.dirname(file))?.(file) ?? true;
}

/**
 * Tells the files that are reviewed. The setting picks among tests, so what a listed test imports and what decides how
 * it is run always count.
 */
export function reviewedFiles(base: Suite, changed: ProjectView): (file: string) => boolean {
  const isListed = pathFilter(base.project);
  function findNeeded(): Set<string> {
    const roots = [...base.files].filter((file) =>
      base.isSpec(file) ? isListed(file) : base.importersOf(file).length === 0,
    );
    return new Set(
      [base.project, openProject(changed, base.project)].flatMap((project) => [...importGraph(project, roots).keys()]),
    );
  }
  const steersRun = (file: string): boolean =>
    holdsCommands(file) || isConfigFile(file) || /(^|\/)([tj]sconfig[\w.-]*\.json|\.[\w.]+)$|\.patch$/.test(file);
  let needed: ReadonlySet<string> | undefined;
  return (file) => isListed(file) || steersRun(file) || (needed ??= findNeeded()).has(file);
}

/** Both versions with the given edits made no change. A file that they add is no test, so one that moves there is removed. */
export function withoutEdits(
  before: ProjectView,
  after: ProjectView,
  edits: readonly FileEdit[],
): [ProjectView, ProjectView] {
  if (edits.length === 0) return [before, after];
  const added = new Set(edits.filter((edit) => edit.before === undefined).map(({ file }) => file));
  const unlisted = (view: ProjectView): ProjectView => ({
    ...view,
    files: () => view.files().filter((file) => !added.has(file)),
  });
  return [unlisted(overlay(before, new Map(edits.map((edit) => [edit.file, edit.after])))), unlisted(after)];
}

export function comparePathSetting({ file, before, after }: FileEdit): Observation[] {
  const [old, now] = [before, after].map((text) => (isPackageFile(file) ? JSON.stringify(settingIn(text)) : undefined));
  if (old === now || now === undefined) return [];
  return [
    {
      ...changed('config', '`reviewPaths` changed, so later edits of some tests may not be reviewed.'),
      before: old,
      after: now,
      sites: [startOf(file, after?.indexOf('"reviewPaths"'))],
    },
  ];
}
