import type { OpenStep } from '../../model/choice.js';
import type { Proposal, TestName } from '../../model/patch.js';
import { changedFile } from '../../repair/write-patches.js';
import { stepOfProposal, stuckStepOf } from '../../triage/open-steps.js';
import { listEntries } from '../entries/entries.js';
import { readHistory } from '../read-history.js';
import type { Entry } from '../report.js';

/** One open decision: a patch, or a step that lost its element and has none. */
export interface Question {
  /** What `approve` takes. */
  readonly id: string;
  readonly entry: Entry;
  readonly proposal?: Proposal | undefined;
  readonly step?: OpenStep | undefined;
  readonly tests: readonly TestName[];
}

/** Among equally wide ones, what mends a test comes before what changes or excuses it. */
const rankOf = ({ proposal }: Question): number =>
  !proposal ? 1 : proposal.kind === 'assertion' ? 2 : proposal.kind === 'skip' ? 3 : 0;

/** What `heal` has left to decide and still fits the source, the widest first. */
export function openQuestions(root: string): Question[] {
  const history = readHistory(root);
  const { failures = [] } = history.triage ?? {};
  const tried = new Map(history.proposals.flatMap((each) => (each.edits ? [[each.id, each] as const] : [])));
  const questions = listEntries(root, history).flatMap((entry): Question[] => {
    const patches = (entry.group === 'settled' ? [] : entry.patches).flatMap(({ id }) => {
      const proposal = tried.get(id);
      if (!proposal || changedFile(root, proposal)) return [];
      return { id, entry, proposal, step: stepOfProposal(failures, proposal), tests: proposal.tests };
    });
    const stuck = failures.filter(({ cause }) => cause === entry.choice?.id);
    const [first, step] = [stuck[0], stuckStepOf(stuck)];
    return first && step ? [{ id: first.cause, entry, step, tests: stuck }, ...patches] : patches;
  });
  return questions.sort((a, b) => b.tests.length - a.tests.length || rankOf(a) - rankOf(b));
}
