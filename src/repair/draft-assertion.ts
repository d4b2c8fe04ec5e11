import type { Case } from '../cases/case.js';
import { changeExpectedInCase } from '../cases/update-case.js';
import type { Edit } from '../model/patch.js';
import { listed } from '../runner/test-results.js';
import { changeExpectedValue } from '../source/expected-value.js';
import { observedOf, stepsPassedIn } from '../triage/run-facts.js';
import type { TestFacts } from '../triage/test-facts.js';
import { lastFailure } from '../triage/test-runs.js';
import { hasAppError } from '../triage/verdicts/failing.js';
import { valueOf, wrongValueIn } from '../triage/wrong-value.js';
import { type Draft, draft } from './draft.js';
import type { RepairProject } from './repair-project.js';

const MAX_LENGTH = 200;

export interface ChangedValue {
  readonly before: string | number;
  readonly after: string | number;
}

/** What a check expects and what the page says instead, where a person could take the one for the other. */
export function changedValueOf(facts: TestFacts): ChangedValue | undefined {
  const run = lastFailure(facts);
  const { expected, received } = wrongValueIn(run) ?? {};
  const [before, after] = [valueOf(expected), valueOf(received)];
  if (before === undefined || after === undefined || typeof before !== typeof after) return undefined;
  if (observedOf(run)?.stuck?.kind === 'absence' || hasAppError(facts, run)) return undefined;
  // What differs from run to run, or was masked as private, cannot be written down.
  const inFirstRun = wrongValueIn(facts.first);
  const varies = inFirstRun?.expected === expected && inFirstRun?.received !== received;
  const text = String(after).trim();
  return varies || !text || text.length > MAX_LENGTH || text.includes('{{') ? undefined : { before, after };
}

/** The new expected value, in the case and in the test. Only `approve` runs it, since nobody has asked for it yet. */
export function assertionDraft(project: RepairProject, facts: TestFacts, found: Case | undefined): Draft | undefined {
  const [run, change] = [lastFailure(facts), changedValueOf(facts)];
  const { stuck } = observedOf(run) ?? {};
  const at = stuck?.usedAt ?? run.errorAt;
  if (!change || !at) return undefined;
  const { before, after } = change;
  const edits = changeExpectedValue(project.suite, run, at, before, after);
  if (edits.length === 0 || !edits.every(({ file }) => project.mayEdit(file))) return undefined;
  const inCase: Edit[] = found
    ? changeExpectedInCase(project.read(found.file) ?? '', found, String(before), String(after))
    : [];
  const [old, next] = [JSON.stringify(before), JSON.stringify(after)];
  return draft({
    kind: 'assertion',
    old,
    new: next,
    edits,
    documentEdits: inCase,
    cause: { key: `${old} ${next}` },
    owed: [{ test: listed(run), stepsToPass: stuck && stepsPassedIn(run) + 1 }],
    standing: 'review',
    reason: `the test expects ${old}, and the page says ${next}`,
    caution: `it changes what the test checks${found && inCase.length === 0 ? `, and the case in ${found.file} does not spell that value, so read it too` : ''}`,
  });
}
