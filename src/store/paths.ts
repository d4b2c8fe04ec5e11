import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** `root` is the folder of the Playwright config. */
export const memoryFolder = (root: string): string => join(root, '.mendwright', 'memory');

export const runsFolder = (root: string): string => join(root, '.mendwright', 'runs');

/** Holds the screenshots of `heal`. */
export const evidenceFolder = (root: string): string => join(runsFolder(root), 'evidence');

export const decisionsFolder = (root: string): string => join(root, '.mendwright', 'decisions');

export const projectPath = (root: string, file: string): string =>
  (isAbsolute(file) ? relative(root, file) : file).split(sep).join('/');

/** JavaScript or TypeScript, as against a test in plain English. */
export const isScript = (file: string): boolean => /\.[cm]?[jt]sx?$/.test(file);

/** As against a case or a defect. A selector map may be JSON. */
export const isTestCode = (file: string): boolean => isScript(file) || file.endsWith('.json');

/** A spec's path as a path that stays inside a folder of ours, even for a spec above the config. */
export const storedName = (spec: string): string =>
  `${spec
    .split(/[/\\]/)
    .map((part) => (part === '..' ? '__' : part.replaceAll(':', '_')))
    .join('/')}.json`;

/** Holds the calls that the plain-English steps of a spec stand for. */
export const englishStepsFolder = (root: string, spec: string): string =>
  join(memoryFolder(root), storedName(spec).replace(/json$/, 'steps'));

/** An id comes from a log or a blob report, and must not lead out of its folder. */
export const fileOfId = (folder: string, id: string): string => join(folder, `${encodeURIComponent(id)}.json`);

const upFrom = (path: string): string[] => (dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))]);

/** Tests may lie above the config, so the project is the repository around it, or without one, the outermost package. */
export function projectTop(root: string): string {
  const folders = upFrom(realpathSync(root));
  return (
    folders.find((folder) => existsSync(join(folder, '.git'))) ??
    folders.findLast((folder) => existsSync(join(folder, 'package.json'))) ??
    realpathSync(root)
  );
}

/** Whether a path from a stored file stays in the project, links followed. */
export function isInProject(root: string, file: string): boolean {
  const existing = upFrom(resolve(root, file)).find((path) => existsSync(path)) ?? root;
  const inside = relative(projectTop(root), realpathSync(existing));
  return !isAbsolute(inside) && !inside.split(sep).some((part) => part === '..' || part === '.git');
}
