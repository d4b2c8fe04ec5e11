import { resolve } from 'node:path';
import { type Edit, printTestName } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import type { TriagedPatch } from '../model/triage.js';
import { UserError } from '../model/user-error.js';
import type { Finding } from '../review/findings/finding.js';
import type { FoundConfig } from '../runner/find-config.js';
import { fileFilter, type RunnerOptions } from '../runner/suite-runner.js';
import { isGreen, testId, type TestResult } from '../runner/test-results.js';
import { isRejected } from '../store/decisions.js';
import { evidenceFolder, projectPath } from '../store/paths.js';
import { healsOf, refusalOf, serverErrorsOf, unprovenHealOf } from '../triage/run-facts.js';
import { checkRan } from '../triage/check-ran.js';
import { beforeOf } from './proof-runs.js';
import { prove } from './prove.js';
import { savePatches } from './save-patches.js';
import { type Draft, draft, lower, type Proven, type TestRepair } from './draft.js';
import { RepairProject } from './repair-project.js';
import { withWholeSource } from './write-patches.js';

export interface GuardedEdit extends TriagedPatch {
  readonly status: 'applied' | 'proposed' | 'withheld';
  /** What `review` found. */
  readonly findings: readonly Finding[];
}

/**
 * Takes anyone's edit through `review` and the evidence runs. `texts` holds the whole new text of each file, by its path
 * from the config's folder. `automatic` is written, `review` becomes a proposal, and the rest is withheld with a reason.
 */
export async function guardedEdit(
  config: FoundConfig,
  texts: ReadonlyMap<string, string>,
  options: RunnerOptions = {},
): Promise<GuardedEdit> {
  const project = new RepairProject(config, options);
  project.readSources();
  const edits = [...texts].flatMap(
    ([path, text]) => editTo(project, projectPath(config.root, resolve(config.root, path)), text) ?? [],
  );
  const [first] = edits;
  if (!first) throw new UserError('the edit changes nothing.');

  const { decision, findings } = project.review(project.textsOf([{ edits }]));
  const leading = findings.find((finding) => finding.decision === decision);
  const made = draft({
    kind: leading?.kind ?? 'locator',
    old: edits.map(({ file, start, end }) => project.read(file)?.slice(start, end).trim()).join('\n'),
    new: edits.map(({ text }) => text.trim()).join('\n'),
    edits,
    standing: decision === 'blocked' ? 'withheld' : decision,
    reason: leading?.message ?? 'the tests do and check what they did',
  });
  if (isRejected(config.root, made.id)) lower(made, 'withheld', 'a person rejected it');
  const isMark = findings.some(({ kind, decision: own }) => kind === 'skip' && own === 'review');
  if (isMark) made.caution = 'a test no longer has to pass, so there is no run to show for it';
  const { repairs, proven } =
    made.standing === 'withheld' || isMark ? { repairs: [], proven: [] } : await tryOut(project, made, findings);
  const [patch] = await withWholeSource(config.root, () => savePatches(project, [made], repairs, proven, true));
  return { ...(patch as GuardedEdit), findings };
}

/** The whole lines that differ. */
function editTo(project: RepairProject, file: string, given: string): Edit | undefined {
  const old = project.read(file);
  if (old === undefined || !project.mayEdit(file))
    throw new UserError(`${plainText(file)} is not an existing file of this project's test code.`);
  const lines = (text: string): string[] => text.replace(/^\ufeff/, '').split(/(?<=\n)/);
  const [before, after] = [lines(old), lines(old.includes('\r\n') ? given.replace(/\r?\n/g, '\r\n') : given)];
  let [head, tail] = [0, 0];
  while (head < before.length && before[head] === after[head]) head++;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [start, end] = [before.slice(0, head).join('').length, before.slice(0, before.length - tail).join('').length];
  const text = after.slice(head, after.length - tail).join('');
  return start === end && text === '' ? undefined : { file, start, end, text };
}

async function tryOut(
  project: RepairProject,
  made: Draft,
  findings: readonly Finding[],
): Promise<{ repairs: TestRepair[]; proven: Proven[] }> {
  const { runner, root } = project;
  const specs = project.specsReaching(made.edits.map(({ file }) => file));
  const args = specs.map((file) => fileFilter(resolve(root, file)));
  const commandRun = { folder: evidenceFolder(root) };
  const before = await runner.run({
    purpose: 'running the affected tests as they are',
    mode: 'heal',
    args,
    commandRun,
  });
  checkRan(before);
  const after = await runner.run({
    purpose: 'running them with the edit',
    mode: 'off',
    args,
    texts: project.textsOf([made]),
  });

  const named = new Set(findings.flatMap(({ tests }) => tests.map(({ file, title }) => `${file} › ${title}`)));
  const reached = after.results.filter((test) => named.has(printTestName(test)));
  const targets = reached.length > 0 ? reached : after.results;
  const green = targets.filter((test) => test.status === 'passed' && isGreen(test));
  const wasBroken = (test: TestResult): boolean => {
    const then = before.find(test);
    return !then || !isGreen(then) || healsOf(then).length > 0;
  };
  const mended = green.some(wasBroken) ? green.filter(wasBroken) : green;
  const red = targets.find(({ status }) => status !== 'passed');
  if (mended.length === 0)
    lower(
      made,
      'withheld',
      `no test passes with it: ${plainText(red?.error?.split('\n')[0] ?? after.errors[0] ?? 'none ran')}`,
    );
  for (const then of mended.flatMap((test) => before.find(test) ?? [])) {
    const doubt = doubtIn(then);
    if (doubt) made.caution ??= `"${printTestName(then)}" ${doubt}`;
    if (doubt) lower(made, 'review', 'it may hide a bug');
  }
  const repairs = mended.map((test) => ({ test: before.find(test) ?? test, needs: [made] }));
  return {
    repairs,
    proven: await prove(project, repairs, {
      before: new Map(before.results.map((result) => [testId(result), beforeOf(result)])),
      args: [],
    }),
  };
}

/** What the page showed against an edit that the source alone would allow. */
function doubtIn(then: TestResult): string | undefined {
  const [heal, refusal, [error]] = [unprovenHealOf(then), refusalOf(then), serverErrorsOf(then)];
  if (heal) return `did not have its remembered effect: ${heal.proof}`;
  if (refusal && !refusal.proposal) return 'lost its element, and memory does not vouch for any other';
  if (refusal) return `needs a review: ${refusal.proposal?.reason}`;
  return error && then.status !== 'passed' ? `failed when ${error}` : undefined;
}
