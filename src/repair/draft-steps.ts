// Drafts that change one step or mark of a test, and no locator.
import { linkedDefect, setStatus } from '../cases/defects.js';
import { printChain } from '../model/chain.js';
import { type Edit, printTestName } from '../model/patch.js';
import { decide } from '../policy/decide.js';
import type { TestResult } from '../runner/test-results.js';
import { addMark, removeMark } from '../source/known-bug-mark.js';
import { awaitCheck, raiseTimeout } from '../source/step-edits.js';
import { printTiming } from '../triage/describe-failure.js';
import { lateStepOf } from '../triage/run-facts.js';
import { type Draft, draft } from './draft.js';
import type { RepairProject } from './repair-project.js';

/** A longer timeout leaves this much room over the time that the step took. */
const HEADROOM = 1.5;

const allowed = (project: RepairProject, edit: Edit | undefined): Edit | undefined =>
  edit && project.mayEdit(edit.file) ? edit : undefined;

/** For a check that looks only once, and so may have been ahead of the page. */
export function raceDraft(project: RepairProject, { errorAt }: TestResult): Draft | undefined {
  const edit = allowed(project, errorAt && awaitCheck(project.suite.project, errorAt));
  const old = edit && project.read(edit.file)?.slice(edit.start, edit.end).replace(/\s+/g, ' ');
  return (
    edit &&
    draft({
      kind: 'wait',
      old: old ?? '',
      new: edit.text,
      edits: [edit],
      standing: 'review',
      reason: 'the check now waits for the page',
    })
  );
}

export function waitDraft(project: RepairProject, run: TestResult): Draft | undefined {
  const late = lateStepOf(run);
  if (!late?.timeoutMs || !late.usedAt) return undefined;
  const timeout = Math.ceil((late.tookMs * HEADROOM) / 5_000) * 5_000;
  const edit = allowed(project, raiseTimeout(project.suite.project, late.usedAt, timeout));
  const step = `${late.action} on ${printChain(late.locator)}`;
  return (
    edit &&
    draft({
      kind: 'wait',
      old: step,
      new: `${step} with a timeout of ${timeout} ms`,
      edits: [edit],
      standing: 'review',
      reason: `${decide({ kind: 'wait', direction: 'longer' }).reason}: ${printTiming(late)}`,
      caution: 'it accepts that the app has become slower',
    })
  );
}

/** `documentEdits` write the defect that the mark links to. */
export function markDraft(
  project: RepairProject,
  run: TestResult,
  defect: string,
  documentEdits: readonly Edit[],
): Draft | undefined {
  const source = project.suite.project.parsed(run.file);
  const stepTimeout =
    run.status === 'timedOut' ? Math.round(run.timeoutMs / 3_000) * 1_000 || Math.round(run.timeoutMs / 3) : undefined;
  const edit = allowed(project, source && addMark(source, run, `Known bug: ${defect}`, stepTimeout));
  const reason = decide({ kind: 'skip' }).reason.replace('does not run', 'is expected to fail');
  return (
    edit &&
    draft({
      kind: 'skip',
      old: printTestName(run),
      new: `test.fail() for ${defect}`,
      edits: [edit],
      documentEdits,
      standing: 'review',
      reason,
    })
  );
}

export function unmarkDraft(project: RepairProject, run: TestResult, isLastOfDefect: boolean): Draft | undefined {
  const source = project.suite.project.parsed(run.file);
  const edit = allowed(project, source && removeMark(source, run));
  const defect = linkedDefect(run.annotations);
  const closing = defect && isLastOfDefect ? setStatus(project.root, defect, 'closed') : undefined;
  return (
    edit &&
    draft({
      kind: 'skip',
      old: `test.fail() on ${printTestName(run)}`,
      new: 'no mark',
      edits: [edit],
      documentEdits: closing ? [closing] : [],
      standing: 'review',
      reason: 'the known bug is fixed',
    })
  );
}
