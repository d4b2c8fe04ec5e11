import {
  addCaution,
  type Draft,
  draftsOf,
  FAILS_FURTHER_ON,
  lower,
  type Proven,
  type TestRepair,
  upTo,
} from './draft.js';
import { type Baseline, ProofRuns } from './proof-runs.js';
import type { RepairProject } from './repair-project.js';

/** Takes drafts through runs in which nothing heals, many to a run. Those that fail are withheld; what holds is returned. */
export async function prove(
  project: RepairProject,
  repairs: readonly TestRepair[],
  baseline: Baseline,
): Promise<Proven[]> {
  const runs = new ProofRuns(project, baseline);
  const left = withoutWithheld(await runs.runAffected(withoutWithheld(repairs)));
  lowerWhatNeedsOthers(left);
  await runs.confirm(left.filter(isAutomatic));
  const held = withoutWithheld(left);
  lowerWhatNeedsOthers(held);
  const kept = new Set(draftsOf(held));
  for (const each of draftsOf(repairs))
    if (!kept.has(each)) lower(each, 'withheld', 'its test also needs a patch that was withheld');
  return held;
}

/** The runs that a draft has passed, in words. */
export function printProof({ standing }: Draft, repairs: readonly Proven[]): string | undefined {
  if (repairs.length === 0) return undefined;
  if (repairs.every(({ isPartial }) => isPartial))
    return 'a run of the affected tests with healing off, which got past the step';
  return standing === 'automatic'
    ? 'a run of the affected tests and an isolated green run, both with healing off'
    : 'a run of the affected tests with healing off';
}

const withoutWithheld = <Repair extends TestRepair>(repairs: readonly Repair[]): Repair[] =>
  repairs.flatMap((repair) => upTo(repair, ({ standing }) => standing === 'withheld') ?? []);

const isAutomatic = ({ needs, isPartial }: TestRepair): boolean =>
  !isPartial && needs.every(({ standing }) => standing === 'automatic');

/** What is written by itself, or in bulk, must make a test pass by itself. */
export function lowerWhatNeedsOthers(repairs: readonly TestRepair[]): void {
  const wholeWith = (draft: Draft): TestRepair[] =>
    repairs.filter(({ needs, isPartial }) => !isPartial && needs.includes(draft));
  const drafts = draftsOf(repairs);
  const cautioned = new Set(drafts.filter(({ caution }) => caution));
  for (const draft of drafts) {
    const whole = wholeWith(draft);
    if (whole.length === 0) {
      lower(draft, 'review', draft.reason);
      addCaution(draft, FAILS_FURTHER_ON);
    } else if (!whole.some(({ needs }) => needs.every((other) => other === draft || !cautioned.has(other))))
      draft.caution ??= 'it mends a test only together with a proposal that carries a caution';
  }
  // One that is lowered may be what another needed.
  const needsProposal = (draft: Draft): boolean =>
    draft.standing === 'automatic' && !wholeWith(draft).some(isAutomatic);
  for (let draft; (draft = drafts.find(needsProposal));)
    lower(draft, 'review', 'it mends a test only together with a proposal');
}
