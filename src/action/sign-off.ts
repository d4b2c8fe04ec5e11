import { z } from 'zod';
import { Account, list, noneOn, request } from './api.js';
import { CommitId, type Job, type PullRequest } from './job.js';

const Review = z.object({ user: Account, state: z.string(), body: z.string(), commit_id: CommitId.nullable() });
type Review = z.infer<typeof Review>;

const Access = z.object({ permission: z.string() });

export interface SignOff {
  readonly by: string;
  readonly reason: string;
  /** The commit that the reviewer saw. */
  readonly commit: string;
}

/** The sign-offs that stand, newest first. A workflow can approve as a bot, so only a person's count. */
export function signOffsIn(reviews: readonly Review[], author: string | undefined): SignOff[] {
  return reviews
    .flatMap(({ user, state, body, commit_id: commit }, index) => {
      const reason = /^\s*sign-off:\s*(\S.*)/i.exec(body)?.[1]?.trim();
      if (state !== 'APPROVED' || !reason || !commit || user?.type !== 'User' || user.login === author) return [];
      const isTakenBack = reviews
        .slice(index + 1)
        .some((later) => later.user?.login === user.login && ['CHANGES_REQUESTED', 'DISMISSED'].includes(later.state));
      return isTakenBack ? [] : { by: user.login, reason, commit };
    })
    .reverse();
}

/** The newest sign-off by someone who may write to the repository. Anyone who can read it can approve. */
export async function findSignOff(job: Job, pull: PullRequest): Promise<SignOff | undefined> {
  for (const signOff of signOffsIn(await list(job, `pulls/${pull.number}/reviews`, Review), pull.user?.login)) {
    const path = `collaborators/${encodeURIComponent(signOff.by)}/permission`;
    const access = Access.optional().parse(await request(job, 'GET', path).catch(noneOn(404)));
    if (access?.permission === 'write' || access?.permission === 'admin') return signOff;
  }
  return undefined;
}
