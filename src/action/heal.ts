// The job that runs tests. It has no token, and leaves all writing to `publish`.
import { markdownProse as prose } from '../model/markup.js';
import type { Failure, Triage } from '../model/triage.js';
import { UserError } from '../model/user-error.js';
import { collectRepairs, editedFiles } from './collect-repairs.js';
import { addSummary, annotate, annotationsIn, setOutput } from './job-output.js';
import { folderOf, isFromFork, type Job } from './job.js';
import { projectCli, runMendwright } from './programs.js';
import { projectOf } from './project.js';
import { isRepairBranch } from './repair-branch.js';
import { type Repairs, writeResult } from './result.js';

/** As in a test run, a heal that the policy allows fails nothing. Nor does a flake, whose shard has reported it. */
export const needsPerson = ({ failures, patches }: Pick<Triage, 'failures' | 'patches'>): boolean => {
  const isAutomatic = (id: string): boolean =>
    patches.some((patch) => patch.id === id && (patch.status === 'ready' || patch.status === 'applied'));
  const isMended = ({ verdict, advice, patches: ids }: Failure): boolean =>
    verdict === 'test-defect' && !advice && ids.length > 0 && ids.every(isAutomatic);
  return failures.some((failure) => failure.verdict !== 'flake' && !isMended(failure));
};

/** Returns whether the job passes. */
export async function heal(job: Job): Promise<boolean> {
  const { blobs, repair, 'merge-problem': problem } = job.inputs;
  const { root, file } = projectOf(job);
  const cli = projectCli(root);
  const mendwright = async (...args: string[]): Promise<string> =>
    (await runMendwright(cli, [...args, `--config=${file}`], root)).stdout;

  const applies = repair && !isFromFork(job) && job.branch !== undefined && !isRepairBranch(job, job.branch);
  const editedBefore = applies ? editedFiles(root) : [];
  const flags = [...(blobs ? [`--from=${folderOf(job, 'blobs')}`] : []), ...(applies ? ['--apply'] : [])];
  const triage = JSON.parse(await mendwright('heal', '--json', ...flags)) as Triage;

  const problems = problem ? [problem] : [];
  let repairs: Repairs | undefined;
  try {
    repairs = applies ? collectRepairs(root, triage.patches, editedBefore) : undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    problems.push(`There is no pull request with the repairs: ${error.message}`);
  }
  // Only a whole run shows that an open pull request is no longer needed.
  if (problem && repairs?.commits.length === 0) repairs = undefined;

  for (const annotation of annotationsIn(await mendwright('report', '--format=github'))) console.log(annotation);
  for (const each of problems) annotate('error', each);
  for (const each of triage.warnings) annotate('warning', each);
  const report = await mendwright('report', '--format=markdown');
  const markdown = [...problems.map((each) => `> [!CAUTION]\n> ${prose(each)}`), report].join('\n\n');
  addSummary(markdown);
  writeResult(job, {
    markdown,
    isNews: problems.length + triage.failures.length > 0,
    hasProposals: triage.patches.some(({ status }) => status === 'proposed'),
    repairs,
  });
  setOutput('reported', 'true');
  if (needsPerson(triage)) annotate('error', "Some failures need a person. The job's summary lists them.");
  return problems.length === 0 && !needsPerson(triage);
}
