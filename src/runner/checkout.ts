// What git knows about the files of a project. A project without git, or outside a repository, is no error here.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Checkout } from '../store/prune-memory.js';

/** Undefined where git gives no answer. `check-ignore` exits with 1 when nothing is ignored. */
function pathsFromGit(root: string, args: readonly string[], input?: string): string[] | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd: root, input, maxBuffer: 2 ** 31 - 1 });
  return status === 0 || status === 1 ? stdout.toString().split('\0').filter(Boolean) : undefined;
}

export const checkoutAt = (root: string, specFolders: readonly string[]): Checkout => ({
  specFolders,
  unreliable(specs) {
    const index = pathsFromGit(root, ['ls-files', '-z', '-t', '--', ':/']);
    // Without git, a folder that is missing as a whole may not have been generated or copied.
    if (!index) return new Set(specs.filter((spec) => !existsSync(dirname(resolve(root, spec)))));
    const sparse = index.filter((entry) => entry.startsWith('S ')).map((entry) => entry.slice(2));
    const ignored = (some: readonly string[]): string[] | undefined =>
      pathsFromGit(root, ['check-ignore', '-z', '--stdin'], some.map((spec) => `${spec}\0`).join(''));
    // One spec in a submodule or outside the repository makes git refuse them all.
    const generated = ignored(specs) ?? specs.flatMap((spec) => ignored([spec]) ?? spec);
    return new Set([...sparse, ...generated]);
  },
});

/** The repository's files that lie outside `root`, by their path from it. Undefined without a repository. */
export const filesAround = (root: string): string[] | undefined =>
  pathsFromGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ':/'])?.filter(
    (file) => file.startsWith('../') && !file.includes('/node_modules/'),
  );

/** The memory files that `git add` would leave out. `isWhole` says that the folder itself is ignored. */
export function ignoredMemory(root: string): { readonly files: readonly string[]; readonly isWhole: boolean } {
  const options = ['-z', '--others', '--ignored', '--exclude-standard'];
  const all = pathsFromGit(root, ['ls-files', ...options, '.mendwright/memory']);
  const files = (all ?? []).filter((file) => /\.jsonl?$/.test(file));
  const isWhole = files.length > 0 && !!pathsFromGit(root, ['check-ignore', '.mendwright/memory/any'])?.length;
  return { files, isWhole };
}

export const printIgnoredMemory = ([first, ...others]: readonly string[]): string =>
  `git ignores ${first}${others.length > 0 ? ` and ${others.length} more` : ''}, so other checkouts will lack that memory. "git check-ignore -v ${first}" names the rule.`;
