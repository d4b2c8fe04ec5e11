// The steps of action.yml.
import { UserError } from '../model/user-error.js';
import { heal } from './heal.js';
import { annotate } from './job-output.js';
import { checkEvent, readJob } from './job.js';
import { merge } from './merge.js';
import { publish } from './publish.js';
import { review } from './review.js';

/** Returns whether the step passes. */
async function runStep(step: string | undefined): Promise<boolean> {
  const job = readJob(process.env);
  checkEvent(job);
  if (step === 'check') return true;
  if (step === 'merge') return merge(job).then(() => true);
  if (step === 'heal') return heal(job);
  if (step === 'publish') return publish(job);
  if (step === 'review' && job.pull) return review(job, job.pull);
  throw new Error(`action.yml has no step ${step}`);
}

runStep(process.argv[2]).then(
  (passes) => (process.exitCode = passes ? 0 : 1),
  (error: unknown) => {
    annotate('error', error instanceof UserError ? error.message : String((error as Error).stack ?? error));
    process.exitCode = 2;
  },
);
