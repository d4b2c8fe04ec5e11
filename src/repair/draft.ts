import type { Edit, ListedTest, Proposal, Rekeying, TestName } from '../model/patch.js';
import { proposalId } from '../store/proposal-id.js';

/** What changed in the app. Drafts with one key are one decision. */
export interface Cause {
  readonly key: string;
  /** In words, where it says more than the locators do. */
  readonly told?: string | undefined;
}

/** A patch in the making. Its review and its runs may lower its standing, and never raise it. */
export interface Draft extends Pick<Proposal, 'kind' | 'old' | 'new' | 'heals'> {
  id: string;
  /** To test code, which the runs are served. */
  readonly edits: readonly Edit[];
  /** To cases and defects. */
  readonly documentEdits: readonly Edit[];
  readonly retired: readonly (TestName & { readonly key: string })[];
  readonly cause?: Cause | undefined;
  owed?: Proposal['owed'];
  standing: 'automatic' | 'review' | 'withheld';
  reason: string;
  caution?: string | undefined;
}

/** A test, and the drafts that together make it pass, in the order of their steps. */
export interface TestRepair {
  readonly test: ListedTest;
  readonly needs: readonly Draft[];
  /** For each of `needs`, how many steps pass once it works. Without it, only a passing test shows anything. */
  readonly stepsToPass?: readonly number[] | undefined;
  /** The drafts mend their steps, and the test fails further on. */
  readonly isPartial?: boolean | undefined;
}

export interface Proven extends TestRepair {
  readonly learnt: Rekeying['learnt'];
  readonly serverErrors: readonly string[];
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

export const FAILS_FURTHER_ON = 'it mends this step, but the test still fails further on';

export function addCaution(target: Draft, caution: string): void {
  if (!target.caution?.includes(caution)) target.caution = target.caution ? `${target.caution}; ${caution}` : caution;
}

/** The repair as far as its first draft that fails. Undefined if nothing is left of it. */
export function upTo<Repair extends TestRepair>(
  repair: Repair,
  fails: (draft: Draft, stepsToPass: number | undefined) => boolean,
): Repair | undefined {
  const { needs, stepsToPass } = repair;
  const end = needs.findIndex((each, index) => fails(each, stepsToPass?.[index]));
  if (end < 0) return repair;
  return end > 0 && stepsToPass ? { ...repair, needs: needs.slice(0, end), isPartial: true } : undefined;
}

/** The repair with other drafts in the place of its own. Where two become one, it stands at the earlier step. */
export function withDrafts<Repair extends TestRepair>(repair: Repair, swap: (draft: Draft) => Draft): Repair {
  const needs = repair.needs.map(swap);
  const isFirst = (_: unknown, index: number): boolean => needs.findIndex((each) => each === needs[index]) === index;
  return { ...repair, needs: needs.filter(isFirst), stepsToPass: repair.stepsToPass?.filter(isFirst) };
}
