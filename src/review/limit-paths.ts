import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import picomatch from 'picomatch';
import { getOrInsert } from '../model/get-or-insert.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { startOf } from '../source/fact.js';
import { overlay, type ProjectView } from '../source/project-view.js';
import { importGraph, openProject } from '../source/project.js';
import { isSourceFile } from '../source/parse.js';
import { isSetUpSpec } from '../source/suite/config-projects.js';
import { isConfigFile, isInSnapshotFolder } from '../source/suite/read-config.js';
import type { Suite } from '../source/suite/suite.js';
import { filesNaming } from './files/affected.js';
import { isSnapshot, type FileEdit } from './files/compare-files.js';
import { isMemoryFile } from './files/memory.js';
import { changed, type Observation } from './findings/finding.js';
import { holdsCommands, isPackageFile, startsShell } from './runs/calls.js';

type Filter = (file: string) => boolean;

const settingIn = (packageJson: string | undefined): unknown =>
  packageJson?.includes('"mendwright"')
    ? (parse(packageJson) as { mendwright?: { reviewPaths?: unknown } } | null)?.mendwright?.reviewPaths
    : undefined;

/** Tells the files that `mendwright.reviewPaths` lets through. A setting holds for the folder of its package.json. */
function pathFilter(base: ProjectView): Filter {
  const filters = new Map<string, Filter | undefined>();
  function read(folder: string): Filter | undefined {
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
        .map((path) => posix.join(folder, path.replaceAll('\\', '/').replace(/^!|\/$/g, '')))
        .flatMap((glob) => [glob, posix.join(glob, '**')]);
    const isListed = picomatch(globs(false).length > 0 ? globs(false) : '**', { dot: true, ignore: globs(true) });
    // A misspelt or renamed folder must not switch the gate off.
    return base.files().some((each) => isListed(each)) ? isListed : () => true;
  }
  const filterOf = (folder: string): Filter | undefined => getOrInsert(filters, folder, read);
  return (file) => filterOf(posix.dirname(file))?.(file) ?? true;
}

/** `only` in any test keeps the listed ones from running. */
const ONLY = /\.only\s*\(|@only\b/g;

/**
 * Tells the files that are reviewed. The setting picks among tests, so what a listed test imports, reads or starts
 * from, and what decides how it is run, always count.
 */
export function reviewedFiles(base: Suite, changed: ProjectView): Filter {
  const isListed = pathFilter(base.project);
  function findNeeded(): Set<string> {
    const roots = [...base.files].filter((file) =>
      base.isSpec(file) ? isListed(file) || isSetUpSpec(base.configs, file) : base.importersOf(file).length === 0,
    );
    return new Set(
      [base.project, openProject(changed, base.project)].flatMap((project) => [...importGraph(project, roots).keys()]),
    );
  }
  const steersRun = (file: string): boolean =>
    holdsCommands(file) || isConfigFile(file) || /(^|\/)([tj]sconfig[\w.-]*\.json|\.[\w.]+)$|\.patch$/.test(file);
  let needed: ReadonlySet<string> | undefined;
  const isNeeded = (file: string): boolean => (needed ??= findNeeded()).has(file);
  // It may be a wrapper of the runner. If it is the product's, it is left alone all the same.
  const isOtherCode = (file: string): boolean =>
    (isSourceFile(file) || startsShell(base.project.read(file))) &&
    !base.files.has(file) &&
    base.project.read(file) !== undefined;
  const gainsOnly = (file: string): boolean =>
    (changed.read(file)?.match(ONLY)?.length ?? 0) > (base.project.read(file)?.match(ONLY)?.length ?? 0);
  /** A snapshot or memory belongs to the specs that its path names. One that names none may belong to any. */
  function isKeptForListed(file: string): boolean {
    if (!isSnapshot(file) && !isMemoryFile(file) && !base.configs.some((config) => isInSnapshotFolder(config, file)))
      return false;
    const owners = [...base.files].filter((spec) => base.isSpec(spec) && file.includes(posix.basename(spec)));
    return owners.length === 0 || owners.some(isListed);
  }
  const isReadByListed = (file: string): boolean => filesNaming(base, file).some(isNeeded);
  const reasons = [isListed, steersRun, isOtherCode, gainsOnly, isNeeded, isKeptForListed, isReadByListed];
  return (file) => reasons.some((holds) => holds(file));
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
