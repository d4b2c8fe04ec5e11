// The job that writes to GitHub. It runs none of the project's code.
import { markdownCode as code, markdownProse as prose } from '../model/markup.js';
import { UserError } from '../model/user-error.js';
import { isOutdated, keepComment } from './comment.js';
import { addSummary, annotate, setOutput } from './job-output.js';
import { isFromFork, type Job } from './job.js';
import { type Offer, offerRepairs } from './offer-repairs.js';
import { isRepairBranch } from './repair-branch.js';
import { readResult, type Repairs } from './result.js';

type Outcome = Offer | { readonly status: 'failed'; readonly reason: string };

/** Returns whether everything was published. */
export async function publish(job: Job): Promise<boolean> {
  if (isFromFork(job) || (await isOutdated(job))) {
    const reason = isFromFork(job) ? 'comes from a fork' : 'has closed or moved on';
    annotate('notice', `The pull request ${reason}, so nothing is written. See the summary of the heal job.`);
    return true;
  }
  const result = readResult(job);
  if (!result) {
    await keepComment(job, { markdown: '## Mendwright: heal did not finish', closing: '', isNews: true });
    throw new UserError('heal left no result that this version can read. Its log says why, if its "name" is the same.');
  }

  const outcome = await offer(job, result.repairs);
  if (outcome.status === 'open') setOutput('pull-request', String(outcome.number));
  if (outcome.status === 'failed') annotate('error', `The repairs were not published: ${outcome.reason}`);
  // Proposals were saved against the repaired files.
  const where = outcome.status === 'open' ? ` on the branch ${code(outcome.branch)}` : '';
  const howToDecide = `To take a proposal, download the artifact ${code(`${job.inputs.name}-report`)} from [the run](${job.runUrl}), and run \`npx mendwright approve ID --from PATH\`${where}.`;
  const closing = [sentenceOn(outcome), result.hasProposals && howToDecide].filter(Boolean).join('\n\n');
  addSummary(closing);
  await keepComment(job, { markdown: result.markdown, closing, isNews: result.isNews });
  return outcome.status !== 'failed';
}

async function offer(job: Job, repairs: Repairs | undefined): Promise<Outcome> {
  if (!repairs || job.branch === undefined || isRepairBranch(job, job.branch)) return { status: 'none' };
  return offerRepairs(job, job.branch, repairs).catch((error: unknown) => {
    if (error instanceof UserError) return { status: 'failed', reason: error.message };
    throw error;
  });
}

function sentenceOn(outcome: Outcome): string {
  switch (outcome.status) {
    case 'none':
      return '';
    case 'open':
      return `The automatic repairs are in #${outcome.number}.`;
    case 'taken-over':
      return `Someone has committed to ${code(outcome.branch)}, so it was left alone. Merge and delete it to get new repairs.`;
    case 'failed':
      return `**The repairs were not published:** ${prose(outcome.reason.slice(0, 1_000))}`;
  }
}
