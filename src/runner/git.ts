import { spawnSync } from 'node:child_process';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';

function run(cwd: string, args: readonly string[], input?: string): Buffer | undefined {
  const { error, status, stdout } = spawnSync('git', args, { cwd, input, maxBuffer: 2 ** 31 - 1 });
  if (error)
    throw new UserError(
      `could not run git (${error.message}). Install it, or compare two folders: mendwright review OLD NEW`,
    );
  return status === 0 ? stdout : undefined;
}

const ask = (cwd: string, ...args: string[]): string | undefined =>
  run(cwd, args)
    ?.toString()
    .replace(/\r?\n$/, '');

function list(root: string, ...args: string[]): string[] {
  const names = ask(root, ...args);
  if (names === undefined) throw new UserError(`git ${args[0]} failed in ${root}. Run git status there to see why.`);
  return names.split('\0').filter(Boolean);
}

const isShallow = (root: string): boolean => ask(root, 'rev-parse', '--is-shallow-repository') === 'true';

const DEEPEN = 'This clone is shallow: run git fetch --unshallow, or set fetch-depth: 0 on actions/checkout.';

export function repositoryRoot(cwd: string): string {
  const root = ask(cwd, 'rev-parse', '--show-toplevel');
  if (root) return root;
  throw new UserError(
    `${cwd} is not in a git repository that git will read. Run this in one, or compare two files or folders: mendwright review OLD NEW`,
  );
}

const findCommit = (root: string, ref: string): string | undefined =>
  ask(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);

export function commitOf(root: string, ref: string): string {
  const commit = findCommit(root, ref);
  if (commit) return commit;
  if (ref === 'HEAD') throw new UserError('this repository has no commit to compare with. Commit the tests first.');
  const remedy = findCommit(root, `origin/${ref}`)
    ? `Use origin/${ref}.`
    : isShallow(root)
      ? DEEPEN
      : 'Check the name, or run git fetch.';
  throw new UserError(plainText(`git knows no commit named "${ref}". ${remedy}`));
}

/** The remote's default branch, else `HEAD`. */
export function defaultBase(root: string): string {
  const remotes = (ask(root, 'remote') ?? '').split('\n').filter(Boolean);
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  if (!remote) return 'HEAD';
  const head = ask(root, 'symbolic-ref', '--quiet', '--short', `refs/remotes/${remote}/HEAD`);
  const branch = [head, `${remote}/main`, `${remote}/master`].find((ref) => ref && findCommit(root, ref));
  // Here HEAD would be compared with itself, and anything would pass.
  if (!branch && isShallow(root))
    throw new UserError(`the default branch of ${remote} is not here to compare with. ${DEEPEN}`);
  return branch ?? 'HEAD';
}

export function mergeBase(root: string, ref: string, head = 'HEAD'): string {
  const base = ask(root, 'merge-base', commitOf(root, ref), commitOf(root, head));
  if (base) return base;
  throw new UserError(
    plainText(
      `${ref} and ${head} have no commit in common. ${isShallow(root) ? DEEPEN : 'Name another base with --base.'}`,
    ),
  );
}

/** Tracked files, and untracked ones that are not ignored. */
export function workingFiles(root: string): { tracked: string[]; untracked: string[] } {
  const isOurs = (file: string): boolean => !/(^|\/)node_modules\//.test(file);
  return {
    tracked: list(root, 'ls-files', '-z').filter(isOurs),
    untracked: list(root, 'ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules'),
  };
}

/** The tracked files that differ between a commit and the working tree. */
export const changedSince = (root: string, commit: string): string[] =>
  list(root, 'diff', '-z', '--name-only', '--no-renames', '--ignore-submodules', commit, '--');

/** The submodules that differ between a commit and the working tree, each with the commit that it is at. */
export function changedSubmodules(root: string, commit: string): Map<string, string> {
  const options = ['-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=dirty'];
  const fields = list(root, 'diff', ...options, commit, '--');
  return new Map(
    fields.flatMap((field, index) =>
      index % 2 === 0 && field.startsWith(':160000 ') ? [[fields[index + 1] ?? '', field.split(' ')[3] ?? '']] : [],
    ),
  );
}

/** The texts of files at a commit, undefined for those that it lacks. */
export function textsAt(root: string, commit: string, files: readonly string[]): Map<string, string | undefined> {
  const blobs = new Map(
    list(root, 'ls-tree', '-r', '-z', commit).flatMap((entry) => {
      const [, id, file] = /^\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
      return id && file ? [[file, id] as const] : [];
    }),
  );
  const present = files.filter((file) => blobs.has(file));
  const output =
    run(root, ['cat-file', '--batch'], present.map((file) => `${blobs.get(file)}\n`).join('')) ?? Buffer.alloc(0);
  const texts = new Map<string, string | undefined>(files.map((file) => [file, undefined]));
  let at = 0;
  for (const file of present) {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('latin1', at, start).split(' ')[2]);
    if (!Number.isInteger(size))
      throw new UserError(plainText(`git could not read ${file} at ${commit}. Run git fetch.`));
    texts.set(file, new TextDecoder().decode(output.subarray(start, start + size)));
    at = start + size + 1;
  }
  return texts;
}
