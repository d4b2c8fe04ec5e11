// Reads from the working tree what `heal --apply` wrote. Whatever else a build or a test changed there is left out.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { TriagedPatch } from '../model/triage.js';
import { UserError } from '../model/user-error.js';
import { memoryFolder, projectPath } from '../store/paths.js';
import { filesAtHead, git, pathsIn } from './git.js';
import type { Repairs } from './result.js';
import { type FileRepair, linesChangedBy, splitByCause } from './split-by-cause.js';

const topOf = (root: string): string => git(root, ['rev-parse', '--show-toplevel']).trimEnd();

/** The tracked files that have other content than in HEAD, by their path from the repository's root. */
export const editedFiles = (root: string): string[] =>
  pathsIn(git(topOf(root), ['diff', '-z', '--name-only', '--no-renames', '--diff-filter=M', 'HEAD', '--']));

/** Throws a UserError if the repairs cannot be committed as they were proven. */
export function collectRepairs(
  root: string,
  patches: readonly TriagedPatch[],
  editedBefore: readonly string[],
): Repairs {
  const top = topOf(root);
  const head = filesAtHead(top);
  const baseOf = (file: string): string => head.get(file)?.blob ?? '';
  const textOf = (blob: string): string => git(top, ['cat-file', 'blob', blob]);
  // Going through git gives the line ends that a commit would have.
  const workingText = (file: string): string => textOf(git(top, ['hash-object', '-w', '--', file]).trim());

  const applied = patches.filter(({ status }) => status === 'applied');
  const files = new Map<string, FileRepair>();
  for (const { id, diff = '' } of applied) {
    for (const [name, lines] of linesChangedBy(diff)) {
      const file = projectPath(top, realpathSync(resolve(root, name)));
      if (!head.has(file)) throw new UserError(`${file} was repaired, but it is not committed in this repository.`);
      if (editedBefore.includes(file)) throw new UserError(`an earlier step changed ${file}, which was then repaired.`);
      const repair = files.get(file) ?? { before: textOf(baseOf(file)), after: workingText(file), lines: [] };
      files.set(file, { ...repair, lines: new Map([...repair.lines, [id, lines]]) });
    }
  }
  const commits = splitByCause(
    applied.map(({ id }) => id),
    files,
  ).map(({ ids, texts }) => ({
    patches: applied
      .filter(({ id }) => ids.includes(id))
      .map((patch) => ({ id: patch.id, old: patch.old, new: patch.new, tests: patch.tests.length })),
    texts: Object.fromEntries(texts),
  }));

  // Where memory is committed, it has to know the new locators.
  const folder = `${projectPath(top, memoryFolder(realpathSync(root)))}/`;
  const memory = commits.length === 0 ? [] : editedFiles(root).filter((file) => file.startsWith(folder));
  return {
    bases: Object.fromEntries([...files.keys(), ...memory].map((file) => [file, baseOf(file)])),
    commits,
    memory: Object.fromEntries(memory.map((file) => [file, workingText(file)])),
  };
}
