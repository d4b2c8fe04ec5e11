// Turns verdicts into drafts.
import { linkedDefect } from '../cases/defects.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { contentHash } from '../store/content-hash.js';
import { oracleOf } from '../triage/describe-failure.js';
import { failedTrialOf } from '../triage/run-facts.js';
import type { TestFacts } from '../triage/test-facts.js';
import { lastFailure, mendedRun } from '../triage/test-runs.js';
import type { Diagnosis } from '../triage/verdicts/rule.js';
import { assertionDraft } from './draft-assertion.js';
import { draftFromRuns } from './draft-locators.js';
import { raceDraft, unmarkDraft, waitDraft } from './draft-steps.js';
import { type Draft, type TestRepair, withDrafts } from './draft.js';
import type { RepairProject } from './repair-project.js';

export interface Judged {
  readonly facts: TestFacts;
  readonly diagnosis: Diagnosis;
}

export interface Drafted {
  /** `heal` proves these. */
  readonly repairs: readonly TestRepair[];
  /** These would send a write that a trial stopped, so only `approve` runs them. */
  readonly questions: readonly TestRepair[];
  /** With the repairs, these tests would send such a write. */
  readonly leftOut: readonly TestResult[];
}

export function draftRepairs(project: RepairProject, judged: readonly Judged[], all: readonly TestResult[]): Drafted {
  const isSteady = ({ facts, diagnosis }: Judged): boolean =>
    !facts.first.isKnownBug && !facts.interference && diagnosis.verdict !== 'flake';
  const runs = judged.flatMap((each) => mendedRun(each.facts) ?? (isSteady(each) ? lastFailure(each.facts) : []));
  const fromRuns = draftFromRuns(project, runs, all, (test) => oracleOf(project.root, test).case);
  const repairs = judged.flatMap(({ facts, diagnosis: { verdict } }): TestRepair[] => {
    const { first } = facts;
    const repair = fromRuns.repairs.find(({ test }) => testId(test) === testId(first));
    if (verdict === 'product-fixed') {
      const defect = linkedDefect(first.annotations);
      const isLast = !all.some(
        ({ annotations, status }) => status !== 'passed' && linkedDefect(annotations) === defect,
      );
      const unmark = unmarkDraft(project, first, isLast);
      return unmark && !repair?.isPartial ? [{ test: first, needs: [...(repair?.needs ?? []), unmark] }] : [];
    }
    if (mendedRun(facts)) return repair ? [repair] : [];
    const run = lastFailure(facts);
    const mayWait = verdict !== 'isolation-defect' && !first.isKnownBug;
    const wait = mayWait ? (waitDraft(project, run) ?? raceDraft(project, run)) : undefined;
    if (!wait) return repair ? [repair] : [];
    const { needs = [], stepsToPass = [] } = repair ?? {};
    return [{ test: run, needs: [...needs, wait], stepsToPass: [...stepsToPass, Infinity] }];
  });
  return { repairs, questions: fromRuns.questions, leftOut: fromRuns.leftOut };
}

/** For each test that still fails on a value, the value that it would pass with. */
export const draftAssertions = (project: RepairProject, judged: readonly Judged[]): TestRepair[] =>
  judged.flatMap(({ facts, diagnosis: { verdict } }) => {
    // Another text in the place of a missing one may be its new wording, which only a person can say.
    const mayBeReworded = verdict === 'undecided' && failedTrialOf(lastFailure(facts))?.outcome === 'no-candidate';
    const isOpen =
      !facts.first.isKnownBug && (verdict === 'intent-change' || verdict === 'product-bug' || mayBeReworded);
    const made =
      isOpen && !mendedRun(facts) && assertionDraft(project, facts, oracleOf(project.root, facts.first).case);
    return made ? [{ test: facts.first, needs: [made] }] : [];
  });

/** Equal drafts, as from one test in several projects, become one. Unequal ones get ids that differ. */
export class DistinctDrafts {
  readonly #byEdits = new Map<string, Draft>();
  readonly #ids = new Set<string>();

  in(repairs: readonly TestRepair[]): TestRepair[] {
    return repairs.map((repair) => withDrafts(repair, (draft) => this.#standIn(draft)));
  }

  #standIn(draft: Draft): Draft {
    const key = JSON.stringify(draft.edits);
    const known = this.#byEdits.get(key);
    if (known && known !== draft && known.owed) known.owed = [...known.owed, ...(draft.owed ?? [])];
    if (known) return known;
    while (this.#ids.has(draft.id)) draft.id = contentHash(draft.id);
    this.#ids.add(draft.id);
    this.#byEdits.set(key, draft);
    return draft;
  }
}
