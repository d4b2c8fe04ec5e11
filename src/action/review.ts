import { join } from 'node:path';
import { markdownCode as code } from '../model/markup.js';
import { orUndefined } from '../model/or-undefined.js';
import { messageOf } from '../model/user-error.js';
import { type Clone, cloneCommit } from './clone.js';
import { keepComment, type Message } from './comment.js';
import { addSummary, annotate, annotationsIn } from './job-output.js';
import type { Job, PullRequest } from './job.js';
import { OWN_CLI, runMendwright } from './programs.js';
import { findSignOff, type SignOff } from './sign-off.js';

const HOW_TO_SIGN = 'To accept these findings, someone with write access approves with the comment `sign-off: REASON`.';

/** Judges the pull request's edits to tests. Returns whether they pass. */
export async function review(job: Job, pull: PullRequest): Promise<boolean> {
  // The check is the gate. A comment that cannot be written changes nothing about it.
  const tell = (message: Message): Promise<void> =>
    keepComment(job, message).catch((error) => annotate('warning', `The comment was not written. ${messageOf(error)}`));
  const { passes, message } = await judge(job, pull).catch(async (error: unknown) => {
    await tell({ markdown: '## Mendwright review: could not run', closing: '', isNews: false });
    throw error;
  });
  addSummary(`${message.closing}\n\n${message.markdown}`);
  await tell(message);
  return passes;
}

export const configArgs = ({ inputs: { directory, config } }: Job): string[] =>
  config ? [`--config=${join(directory, config)}`] : [];

async function judge(job: Job, pull: PullRequest): Promise<{ passes: boolean; message: Message }> {
  const clone = cloneCommit(job, 'whole');
  clone.withToken('fetch', '--no-tags', 'origin', `+refs/heads/${pull.base.ref}:refs/remotes/origin/${pull.base.ref}`);
  const signOff = fetched(clone, await findSignOff(job, pull));
  const args = [
    'review',
    `--base=origin/${pull.base.ref}`,
    `--fail-on=${job.inputs['fail-on']}`,
    ...configArgs(job),
    ...(signOff ? [`--signed-at=${signOff.commit}`, `--sign-off=${signOff.reason}`] : []),
  ];
  const { stdout: markdown, exitCode } = await runMendwright(OWN_CLI, [...args, '--format=markdown'], clone.folder);
  const open = annotationsIn((await runMendwright(OWN_CLI, [...args, '--format=github'], clone.folder)).stdout);
  for (const annotation of open) console.log(annotation);
  const signed = signOff && `${code(signOff.by)} signed off the findings of ${signOff.commit}.`;
  const closing = [signed, open.length > 0 && HOW_TO_SIGN].filter(Boolean).join(' ');
  return { passes: exitCode === 0, message: { markdown, closing, isNews: open.length > 0 } };
}

/** After a force push, the signed commit is no longer in the branch, and GitHub may have dropped it. */
function fetched(clone: Clone, signOff: SignOff | undefined): SignOff | undefined {
  if (!signOff) return undefined;
  if (orUndefined(() => clone.withToken('fetch', '--no-tags', 'origin', signOff.commit)) !== undefined) return signOff;
  annotate('warning', `The commit that ${signOff.by} signed off is gone, so the findings need a new sign-off.`);
  return undefined;
}
