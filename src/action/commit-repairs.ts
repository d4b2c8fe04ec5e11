import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { plural } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import type { Review } from '../review/findings/finding.js';
import { isScript } from '../store/paths.js';
import { filesAtHead, git } from './git.js';
import type { Job } from './job.js';
import { OWN_CLI, runMendwright } from './programs.js';
import { COMMITTER } from './repair-branch.js';
import type { Repairs } from './result.js';
import { configArgs } from './review.js';

const isMemory = (file: string): boolean => /(?:^|\/)\.mendwright\/memory\/.*\.jsonl?$/.test(file);

/** A locator stands in a script or a map of selectors, and its name in a case. */
const mayHoldLocator = (file: string): boolean =>
  (isScript(file) || /\.(?:json|md)$/.test(file)) &&
  !/^\.github\/|(?:^|\/)(?:\.mendwright\/|(?:package(?:-lock)?|npm-shrinkwrap)\.json$)/.test(file);

/** Commits the repairs on the clone's HEAD. Throws a UserError if they are more than new locators for that commit. */
export async function commitRepairs(job: Job, folder: string, { bases, commits, memory }: Repairs): Promise<void> {
  const head = filesAtHead(folder);
  const sources = commits.flatMap(({ texts }) => Object.keys(texts));
  const stray = sources.find((file) => !mayHoldLocator(file)) ?? Object.keys(memory).find((file) => !isMemory(file));
  if (stray !== undefined) throw new UserError(`they change ${stray}, which no repair does.`);
  const fits = (file: string): boolean =>
    head.get(file)?.blob === bases[file] && !!head.get(file)?.mode.startsWith('100');
  const other = sources.find((file) => !fits(file));
  if (other !== undefined)
    throw new UserError(`this branch lacks ${other} as the tests ran it. Bring the branch up to date.`);

  // With the date of their parent, the same repairs are the same commits, and a second run pushes nothing.
  const date = git(folder, ['log', '-1', '--format=%cI']).trim();
  const identity = Object.entries({ NAME: COMMITTER.name, EMAIL: COMMITTER.email, DATE: date }).flatMap(
    ([key, value]) => ['AUTHOR', 'COMMITTER'].map((role) => [`GIT_${role}_${key}`, value] as const),
  );
  const commit = (texts: Readonly<Record<string, string>>, message: string): void => {
    for (const [file, text] of Object.entries(texts)) {
      writeFileSync(join(folder, file), text);
      git(folder, ['update-index', '--', file]);
    }
    git(folder, ['commit', '--quiet', '--no-verify', '--no-gpg-sign', '-m', message], Object.fromEntries(identity));
  };
  for (const each of commits) commit(each.texts, messageFor(each));
  await checkOnlyLocators(job, folder);
  const learnt = Object.entries(memory).filter(([file]) => fits(file));
  if (learnt.length > 0) commit(Object.fromEntries(learnt), 'Remember the repaired tests');
}

/** GitHub acts on words in a commit message, such as "fixes #1" and "[skip ci]", so no page text goes into one. */
function messageFor({ patches, texts }: Repairs['commits'][number]): string {
  const files = Object.keys(texts).map((file) => posix.basename(file).replace(/[^\p{L}\p{N}._-]+/gu, '_'));
  const tests = Math.max(...patches.map((patch) => patch.tests));
  return [
    `Repair a drifted locator in ${files.length === 1 ? files[0] : plural(files.length, 'file')}`,
    `With this change, ${plural(tests, 'test')} passed with healing off.`,
    patches.map(({ id }) => `Mendwright-Patch: ${id}`).join('\n'),
  ].join('\n\n');
}

/** Memory may lie only in the cache, and without it `review` cannot call a new locator automatic. */
async function checkOnlyLocators(job: Job, folder: string): Promise<void> {
  const { stdout } = await runMendwright(
    OWN_CLI,
    ['review', `--base=${job.commit}`, '--json', ...configArgs(job)],
    folder,
  );
  const finding = (JSON.parse(stdout) as Review).findings.find(
    ({ decision, kind }) => decision === 'blocked' || (decision === 'review' && kind !== 'locator'),
  );
  if (finding) throw new UserError(`review refuses ${finding.file}:${finding.line}. ${finding.message}`);
}
