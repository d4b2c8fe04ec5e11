// The steps that have the token work in a clone of their own, where no hook, setting or package of the project runs.
import { existsSync, mkdtempSync, readlinkSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInProject } from '../store/paths.js';
import { filesAtHead, git, LINK_MODE } from './git.js';
import type { Job } from './job.js';

export interface Clone {
  readonly folder: string;
  /** Runs a git command that talks to `origin`. The token is in its environment only, and never on disk. */
  readonly withToken: (...args: string[]) => string;
}

/** The job's commit, checked out, with its history or without. */
export function cloneCommit(job: Job, history: 'whole' | 'none'): Clone {
  const folder = realpathSync(mkdtempSync(join(job.temporaryFolder, `${job.inputs.name}-clone-`)));
  const credentials = Buffer.from(`x-access-token:${job.inputs.token}`).toString('base64');
  const env = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `http.${job.repositoryUrl}.extraHeader`,
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${credentials}`,
  };
  const withToken = (...args: string[]): string => git(folder, args, env);
  git(folder, ['init', '--quiet', '--template=']);
  git(folder, ['remote', 'add', 'origin', job.repositoryUrl]);
  withToken('fetch', '--no-tags', ...(history === 'none' ? ['--depth=1'] : []), 'origin', job.commit);
  git(folder, ['checkout', '--quiet', '--detach', job.commit], { GIT_LFS_SKIP_SMUDGE: '1' });
  cutLinksOut(folder);
  return { folder, withToken };
}

/** `review` quotes changed files, so a link must not show it one of the runner's. */
function cutLinksOut(folder: string): void {
  for (const [file, { mode }] of filesAtHead(folder)) {
    const path = join(folder, file);
    if (mode !== LINK_MODE || (existsSync(path) && isInProject(folder, file))) continue;
    const target = readlinkSync(path);
    rmSync(path);
    writeFileSync(path, target);
  }
}
