import type { Edit, Proposal, TestName } from '../model/patch.js';
import type { TestResult } from '../runner/test-results.js';
import { proposalId } from '../store/proposal-id.js';

/** A patch in the making. Its review and its runs may lower its standing, and never raise it. */
export interface Draft extends Pick<Proposal, 'kind' | 'old' | 'new' | 'heals'> {
  id: string;
  /** To test code, which the runs are served. */
  readonly edits: readonly Edit[];
  /** To cases and defects. */
  readonly documentEdits: readonly Edit[];
  readonly retired: readonly (TestName & { readonly key: string })[];
  standing: 'automatic' | 'review' | 'withheld';
  reason: string;
  caution?: string | undefined;
}

/** A test, and the drafts that together make it pass. */
export interface TestRepair {
  readonly test: TestResult;
  readonly needs: readonly Draft[];
}

type Essentials = Pick<Draft, 'kind' | 'old' | 'new' | 'edits' | 'standing' | 'reason'>;

export const draft = (given: Essentials & Partial<Draft>): Draft => ({
  documentEdits: [],
  retired: [],
  ...given,
  id: given.id ?? proposalId(given.edits[0]?.file ?? '', given.old, given.new),
});

export function lower(target: Draft, standing: 'review' | 'withheld', reason: string): void {
  if (target.standing === 'withheld' || target.standing === standing) return;
  Object.assign(target, { standing, reason });
}

export const draftsOf = (repairs: readonly TestRepair[]): Draft[] => [
  ...new Set(repairs.flatMap(({ needs }) => needs)),
];
