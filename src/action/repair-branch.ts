import { z } from 'zod';
import { messageOf, UserError } from '../model/user-error.js';
import { request } from './api.js';
import type { Clone } from './clone.js';
import { git } from './git.js';
import type { Job } from './job.js';

export const COMMITTER = { name: 'Mendwright', email: 'mendwright@noreply.invalid' };

export const repairBranchFor = ({ inputs }: Job, base: string): string => `${inputs.name}-repairs/${base}`;

/** Repairs of repairs would open pull requests without end. */
export const isRepairBranch = (job: Job, branch: string): boolean => branch.startsWith(repairBranchFor(job, ''));

export interface RemoteBranch {
  readonly name: string;
  /** Empty where the branch does not exist. */
  readonly tip: string;
  /** The action never builds on this branch, so a person's work on it is always at its tip. */
  readonly hasOthersWork: boolean;
}

export function readBranch({ folder, withToken }: Clone, name: string): RemoteBranch {
  const ref = `refs/heads/${name}`;
  const listed = withToken('ls-remote', 'origin', ref).split('\n');
  const tip = listed.find((line) => line.split('\t')[1] === ref)?.split('\t')[0];
  if (!tip) return { name, tip: '', hasOthersWork: false };
  withToken('fetch', '--no-tags', '--depth=1', 'origin', tip);
  return { name, tip, hasOthersWork: git(folder, ['log', '-1', '--format=%ce', tip]).trim() !== COMMITTER.email };
}

/** The action's one push. It fails if someone has pushed since the branch was read. */
export async function pushHead(job: Job, clone: Clone, { name, tip }: RemoteBranch): Promise<void> {
  const repository = z
    .object({ default_branch: z.string() })
    .parse(await request(job, 'GET', `/repos/${job.repository}`));
  if (name === repository.default_branch) throw new UserError(`${name} is the default branch. Choose another "name".`);
  if (git(clone.folder, ['rev-parse', 'HEAD']).trim() === tip) return;
  try {
    clone.withToken('push', `--force-with-lease=refs/heads/${name}:${tip}`, 'origin', `HEAD:refs/heads/${name}`);
  } catch (error) {
    throw new UserError(`${messageOf(error)}\nThe job needs the permission "contents: write".`);
  }
}
