import { printTestName } from '../../model/patch.js';
import type { Failure } from '../../model/triage.js';
import type { Kept } from '../../store/triage.js';
import type { History } from '../read-history.js';
import type { Group, StepEvidence } from '../report.js';
import { idOf, type Break, type Cause } from './causes.js';
import type { KnownPatch } from './known-patches.js';

/** What is still true of a cause. */
export interface Live {
  readonly breaks: readonly Break[];
  readonly failures: readonly Failure[];
  readonly patches: readonly KnownPatch[];
}

export function liveParts({ breaks, failures, patches }: Cause, { triage, outcomes }: History): Live {
  const timeOf = ({ judgedAt }: Kept): string => judgedAt ?? triage?.finishedAt ?? '';
  const isSettledSince = (time: string, found?: Break): boolean =>
    patches.some(
      ({ settledAt = '', status, ids, kind }) =>
        settledAt >= time &&
        (status === 'rejected' ? !!found && ids.includes(idOf(found) ?? '') : kind !== 'skip' || !found),
    );
  const open = breaks.filter((found) => found.isOpen && !isSettledSince(found.time, found));
  const isRejected = patches.length > 0 && patches.every(({ status }) => status === 'rejected');
  const hasRecovered = (failure: Failure & Kept): boolean => {
    const latest = outcomes.get(printTestName(failure));
    return latest?.outcome === 'passed' && latest.time > timeOf(failure);
  };
  // Marking a test as a known bug mends nothing.
  const standing = failures.filter(
    (failure) =>
      !hasRecovered(failure) && (failure.verdict === 'product-bug' || !(isRejected || isSettledSince(timeOf(failure)))),
  );
  const hasEnded = breaks.length + failures.length > 0 && open.length + standing.length === 0;
  const waiting = patches.filter(({ settledAt, isBack }) => !settledAt && (isBack || !hasEnded));
  return { breaks: open, failures: standing, patches: waiting };
}

const waits = ({ status }: KnownPatch): boolean => status === 'proposed' || status === 'untried';

/** The first rule that fits decides. */
const RULES: readonly (readonly [Group, (live: Live) => boolean])[] = [
  ['bug', ({ failures }) => failures.some(({ verdict }) => verdict === 'product-bug')],
  ['proposal', ({ patches }) => patches.some(waits)],
  ['heal', ({ patches }) => patches.some(({ status }) => status === 'ready')],
  ['flake', ({ failures }) => failures.length > 0 && failures.every(({ verdict }) => verdict === 'flake')],
  ['failure', ({ breaks }) => breaks.some(({ outcome }) => outcome !== 'healed')],
  ['heal', ({ breaks }) => breaks.length > 0],
  ['failure', ({ failures }) => failures.length > 0],
];

export const groupOf = (live: Live): Group => RULES.find(([, fits]) => fits(live))?.[0] ?? 'settled';

/** One that begins with a locator or a matcher keeps its spelling. */
const sentence = (text: string): string =>
  `${text.replace(/^\p{Ll}(?!\w*[(A-Z])/u, (first) => first.toUpperCase()).replace(/\.$/, '')}.`;

const SETTLED_AS: Readonly<Partial<Record<KnownPatch['status'], string>>> = {
  applied: 'Repaired',
  approved: 'Approved',
  rejected: 'Rejected',
};

const printSettled = ({ status, note }: KnownPatch): string =>
  sentence([SETTLED_AS[status], note].filter(Boolean).join(': '));

/** Where a cause stands. A rejection mends nothing, so one that is still open says both. */
export function summaryOf(group: Group, cause: Cause, live: Live, step: StepEvidence | undefined): string {
  const patch = cause.patches.findLast(({ settledAt }) => settledAt);
  if (group === 'settled')
    return patch ? printSettled(patch) : 'No longer broken: its tests have since passed without it, or are gone.';
  const open = openSummary(live, step);
  return group === 'failure' && patch?.status === 'rejected' ? `${printSettled(patch)} ${open}` : open;
}

function openSummary(live: Live, step: StepEvidence | undefined): string {
  const failure = live.failures.find(({ verdict }) => verdict !== 'test-defect');
  if (failure) return sentence(failure.summary);
  const patch = live.patches.find(waits);
  if (patch) return `Needs a person: ${patch.reason.replace(/\.$/, '')}.`;
  if (!step) return live.failures[0]?.summary ?? sentence(live.patches[0]?.reason ?? '');
  if (step.outcome === 'healed') return `Healed to ${step.present ?? step.better}.`;
  if (step.outcome === 'unproven') return `Re-found ${step.present ?? step.better}, but ${step.proof}.`;
  return step.present ? `The closest is ${step.present}, but ${step.reason}.` : sentence(step.reason);
}
