import { z } from 'zod';
import { Account, advising, list, noneOn, request } from './api.js';
import { fitted, ROOM } from './job-output.js';
import { isFromFork, type Job, PullRequest } from './job.js';

const Comment = z.object({ id: z.number(), body: z.string().default(''), user: Account });
type Comment = z.infer<typeof Comment>;

export interface Message {
  readonly markdown: string;
  /** It stands last, however much is cut before it. */
  readonly closing: string;
  /** Whether it is worth a first comment. An existing one is brought up to date in any case. */
  readonly isNews: boolean;
}

/** Whether the pull request has closed or moved on, as it may have when an old run is started again. */
export async function isOutdated(job: Job): Promise<boolean> {
  if (!job.pull) return false;
  const { state, head } = PullRequest.parse(await request(job, 'GET', `pulls/${job.pull.number}`));
  return state !== 'open' || head.sha !== job.commit;
}

/** Writes the one comment that this command has on the pull request. */
export async function keepComment(job: Job, { markdown, closing, isNews }: Message): Promise<void> {
  if (!job.pull || isFromFork(job) || (await isOutdated(job))) return;
  const marker = `<!-- ${job.inputs.name} ${job.inputs.command} -->`;
  const origin = `<sub>For ${job.commit}, from [this run](${job.runUrl}).</sub>`;
  const body = [marker, fitted(markdown, ROOM.comment - closing.length), closing, origin].filter(Boolean).join('\n\n');
  const path = `issues/${job.pull.number}/comments`;
  const marked = (await list(job, path, Comment)).filter((comment) => comment.body.startsWith(marker));
  const own = await ownAmong(job, marked);
  const advice = advising('Give the job the permission "pull-requests: write".');
  // Two runs at the same moment may each have written a first one.
  for (const { id } of own) await request(job, 'PATCH', `issues/comments/${id}`, { body }).catch(advice);
  if (own.length === 0 && isNews) await request(job, 'POST', path, { body }).catch(advice);
}

/** Anyone can type the marker. An app's token has no user, and writes as a bot. */
async function ownAmong(job: Job, comments: readonly Comment[]): Promise<Comment[]> {
  if (comments.length === 0) return [];
  const self = Account.parse((await request(job, 'GET', '/user').catch(noneOn(403))) ?? null);
  return comments.filter(({ user }) => (self ? user?.login === self.login : user?.type === 'Bot'));
}
