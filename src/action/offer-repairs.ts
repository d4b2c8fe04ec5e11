import { z } from 'zod';
import { markdownCode as code } from '../model/markup.js';
import { plural } from '../model/plain-text.js';
import { advising, list, request } from './api.js';
import { cloneCommit } from './clone.js';
import { commitRepairs } from './commit-repairs.js';
import { fitted, ROOM } from './job-output.js';
import type { Job } from './job.js';
import { pushHead, readBranch, repairBranchFor } from './repair-branch.js';
import type { Repairs } from './result.js';

const Numbered = z.object({ number: z.number() });

const TITLE = 'Repair drifted locators';
const MAY_NOT_OPEN =
  'Give the job "pull-requests: write", and turn on "Allow GitHub Actions to create and approve pull requests" in the settings.';

export type Offer =
  | { readonly status: 'none' }
  | { readonly status: 'open'; readonly branch: string; readonly number: number }
  | { readonly status: 'taken-over'; readonly branch: string };

/** Keeps one pull request into `base` with the repairs of the latest run, and closes it when none is left. */
export async function offerRepairs(job: Job, base: string, repairs: Repairs): Promise<Offer> {
  const name = repairBranchFor(job, base);
  const [owner] = job.repository.split('/');
  const [open] = await list(job, 'pulls', Numbered, { state: 'open', head: `${owner}:${name}`, base });
  const isEmpty = repairs.commits.length === 0;
  if (isEmpty && !open) return { status: 'none' };

  const clone = cloneCommit(job, 'none');
  const branch = readBranch(clone, name);
  if (branch.hasOthersWork) return isEmpty ? { status: 'none' } : { status: 'taken-over', branch: name };
  const change = (fields: object): Promise<unknown> =>
    (open
      ? request(job, 'PATCH', `pulls/${open.number}`, fields)
      : request(job, 'POST', 'pulls', { ...fields, title: TITLE, head: name, base })
    ).catch(advising(MAY_NOT_OPEN));
  if (isEmpty) {
    await change({ state: 'closed', body: `[A later run](${job.runUrl}) has no automatic repairs for ${job.commit}.` });
    return { status: 'none' };
  }
  await commitRepairs(job, clone.folder, repairs);
  await pushHead(job, clone, branch);
  const { number } = Numbered.parse(await change({ body: describe(job, repairs) }));
  return { status: 'open', branch: name, number };
}

function describe({ runUrl, commit }: Job, { commits }: Repairs): string {
  const rows = commits
    .flatMap(({ patches }) => patches)
    .map((patch) => `- ${code(patch.id)} ${code(patch.old)} → ${code(patch.new)}, ${plural(patch.tests, 'test')}`);
  const text = [
    `These are the automatic repairs that [a run](${runUrl}) made for ${commit}. With them, the affected tests passed with healing off.`,
    'Each run replaces this branch, until someone else commits to it. To refuse a repair for good, run `npx mendwright heal` and `npx mendwright reject ID`, and commit the decision.',
    rows.join('\n'),
  ];
  return fitted(text.join('\n\n'), ROOM.comment);
}
