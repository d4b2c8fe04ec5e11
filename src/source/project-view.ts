import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize, posix, resolve } from 'node:path';
import { getOrInsert } from '../model/get-or-insert.js';
import { isInProject } from '../store/paths.js';

/** One version of a project. Paths are relative to its root, with forward slashes. */
export interface ProjectView {
  files(): readonly string[];
  read(file: string): string | undefined;
}

const NO_SUCH_PATH = new Set<unknown>(['ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE']);
const UNREVIEWED_FOLDERS = new Set(['node_modules', '.git', 'test-results', 'playwright-report', 'blob-report']);

/** The files under a folder. Each is read once. */
export function diskView(root: string, files?: readonly string[]): ProjectView {
  const texts = new Map<string, string | undefined>();
  return {
    files: () => (files ??= listFiles(root, '')),
    read: (file) => getOrInsert(texts, file, () => readFile(root, file)),
  };
}

/** A view with some texts replaced. `undefined` removes a file. */
export function overlay(view: ProjectView, texts: ReadonlyMap<string, string | undefined>): ProjectView {
  return {
    files: () =>
      [...new Set([...view.files(), ...texts.keys()])].filter(
        (file) => !texts.has(file) || texts.get(file) !== undefined,
      ),
    read: (file) => (texts.has(file) ? texts.get(file) : view.read(file)),
  };
}

/** A view of a whole repository. An import may name any file on the machine, and git's own folder may hold a token. */
export const confined = (view: ProjectView): ProjectView => ({
  files: () => view.files(),
  read: (file) =>
    isAbsolute(file) || /(?:^|[/\\])\.(?:\.|git)[/\\]/.test(normalize(file)) ? undefined : view.read(file),
});

/** Findings quote files. So a link that leads out of the project reads as git stores it: as the path that it holds. */
function readFile(root: string, file: string): string | undefined {
  const path = resolve(root, file);
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
    const followsLink = realpathSync(path) !== resolve(realpathSync(root), file);
    if (!followsLink || isInProject(root, file)) return new TextDecoder().decode(readFileSync(path));
    return lstatSync(path).isSymbolicLink() && isInProject(root, dirname(file)) ? readlinkSync(path) : undefined;
  } catch (error) {
    // Any string in a test may be tried as a path.
    if (NO_SUCH_PATH.has((error as NodeJS.ErrnoException).code)) return undefined;
    throw error;
  }
}

function listFiles(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (!entry.isDirectory()) return [path];
    return UNREVIEWED_FOLDERS.has(entry.name) || path.endsWith('.mendwright/runs') ? [] : listFiles(root, path);
  });
}

/** Stands for the project's folder in paths, which so are the same on every machine. */
export const PROJECT_ROOT = '/project';
