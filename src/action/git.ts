import { spawnSync } from 'node:child_process';
import { UserError } from '../model/user-error.js';
import { childEnvironment } from './programs.js';

/** Runs git, and gives its output exactly. No path is a pattern. */
export function git(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout, stderr } = spawnSync('git', ['--literal-pathspecs', ...args], {
    cwd,
    env: { ...childEnvironment(), GIT_TERMINAL_PROMPT: '0', ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 29 - 24,
  });
  if (status === 0) return stdout;
  throw new UserError(`git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
}

export const pathsIn = (output: string): string[] => output.split('\0').filter(Boolean);

/** The files of HEAD by their path from the repository's root, each with its mode and the id of its content. */
export const filesAtHead = (top: string): Map<string, { readonly mode: string; readonly blob: string }> =>
  new Map(
    pathsIn(git(top, ['ls-tree', '-r', '-z', '--full-tree', 'HEAD'])).map((entry) => {
      const [, mode = '', blob = '', path = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry) ?? [];
      return [path, { mode, blob }];
    }),
  );

export const LINK_MODE = '120000';
