import { defectFile, printDefect, setStatus } from '../cases/defects.js';
import type { Edit } from '../model/patch.js';
import type { Failure } from '../model/triage.js';
import { oracleOf, stepsToReproduce } from '../triage/describe-failure.js';
import { type TestRuns, lastFailure } from '../triage/test-runs.js';
import { signatureOf } from '../triage/run-facts.js';
import type { RepairProject } from './repair-project.js';

export interface FiledDefect {
  readonly file: string;
  /** They write the defect, or open it again. What a person has added to one is never overwritten. */
  readonly edits: readonly Edit[];
}

/** One defect for each cause of product bugs, by that cause. */
export function fileDefects(
  project: RepairProject,
  bugs: readonly { readonly failure: Failure; readonly facts: TestRuns }[],
): Map<string, FiledDefect> {
  const defects = new Map<string, FiledDefect>();
  for (const { failure, facts } of bugs) {
    if (defects.has(failure.cause)) continue;
    const group = bugs.filter((other) => other.failure.cause === failure.cause);
    const signatures = group.flatMap((each) => [each.facts.first, lastFailure(each.facts)].map(signatureOf));
    const file = defectFile(failure.title, `${failure.cause} ${signatureOf(facts.first)}`);
    const text = printDefect(project.root, {
      failures: [failure, ...group.slice(1).map((each) => each.failure)],
      signatures,
      steps: stepsToReproduce(facts),
      expected:
        oracleOf(project.root, facts.first).case?.steps.flatMap(({ expected }) => expected.map((each) => each.text)) ??
        [],
    });
    const edit =
      project.read(file) === undefined ? { file, start: 0, end: 0, text } : setStatus(project.root, file, 'open');
    defects.set(failure.cause, { file, edits: edit ? [edit] : [] });
  }
  return defects;
}
