import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../model/user-error.js';
import { findPlaywright } from '../runner/playwright.js';
import { namesIn } from '../store/read-text.js';
import { setOutput } from './job-output.js';
import { folderOf, type Job } from './job.js';
import { runScript } from './programs.js';
import { projectOf } from './project.js';
import { missingShards, shardOf } from './shards.js';

/** Gathers memory and history from the shards. What should fail the job is handed to `heal`, which still has to run. */
export async function merge(job: Job): Promise<void> {
  const { root, file } = projectOf(job);
  const folder = folderOf(job, 'blobs');
  const reports = namesIn(folder, true)
    .filter((name) => name.endsWith('.zip'))
    .map((name) => join(folder, name));
  if (reports.length === 0)
    throw new UserError(
      'no artifact that matches "blobs" holds a blob report. Did the tests run with --reporter=blob?',
    );
  const missing = missingShards(reports.map(shardOf));
  // Each artifact has its own folder, because two of them may hold reports of the same name.
  for (const [index, report] of reports.entries()) renameSync(report, join(folder, `shard-${index}.zip`));

  const args = ['merge-reports', `--config=${file}`, '--reporter=html,mendwright/reporter', folder];
  const { exitCode } = await runScript(findPlaywright(root).cli, args, root);
  const problems = [
    missing.length > 0 && `No blob report came from shard ${missing.join(', ')}, so its tests were not judged.`,
    exitCode !== 0 && 'The run is over its heal budget, or its reports could not be merged. The log says which.',
  ];
  setOutput('problem', problems.filter(Boolean).join(' '));
}
