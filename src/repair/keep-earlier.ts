// A `heal` of some tests leaves what is known of the others as it was.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { printTestName, type Proposal, type TestName } from '../model/patch.js';
import type { Failure, Triage } from '../model/triage.js';
import { clash, distinctEdits } from '../source/edits.js';
import { printShownDiff } from '../source/shown-diff.js';
import { evidenceFolder } from '../store/paths.js';
import { readProposals, removeProposal } from '../store/proposals.js';
import { readTriage, type StoredTriage } from '../store/triage.js';
import { changedFile, readerOf } from './write-patches.js';

/** Whether this `heal` has the last word on a test. Without a project, on that test in any. */
export type Covers = (test: TestName & { readonly project?: string }) => boolean;

/** The earlier verdicts on tests that did not run this time, with their patches. */
export function earlierTriage(root: string, covers: Covers): Pick<StoredTriage, 'failures' | 'patches'> {
  const { failures = [], patches = [], finishedAt } = readTriage(root) ?? {};
  const kept = failures.filter((failure) => !covers(failure) && existsSync(resolve(root, failure.file)));
  const ids = new Set(kept.flatMap((failure) => failure.patches));
  return {
    failures: kept.map((failure) => ({ judgedAt: finishedAt, ...failure })),
    patches: patches.filter(({ id }) => ids.has(id)).map((patch) => ({ judgedAt: finishedAt, ...patch })),
  };
}

export const withEarlier = (now: Triage, earlier: Pick<StoredTriage, 'failures' | 'patches'>): StoredTriage => ({
  ...now,
  failures: [...now.failures, ...earlier.failures],
  patches: [...now.patches, ...earlier.patches.filter(({ id }) => !now.patches.some((patch) => patch.id === id))],
});

/** A proposal stays while a test that did not run waits for it. */
export function removeOutdatedProposals(root: string, covers: Covers, kept: readonly Failure[]): void {
  for (const proposal of readProposals(root)) {
    const { id, tests } = proposal;
    const isAwaited = !tests.every(covers) || kept.some(({ patches }) => patches.includes(id));
    if (tests.some(covers) && (!isAwaited || changedFile(root, proposal))) removeProposal(root, id);
  }
}

/** One cause stays one proposal where only some of its tests ran again. */
export function joinedWithEarlier(root: string, now: Proposal, earlier: Proposal | undefined): Proposal {
  const [own, theirs] = [now.edits ?? [], earlier?.edits];
  if (!earlier || !theirs || theirs.some((edit) => own.some((other) => clash(edit, other)))) return now;
  const edits = distinctEdits([...own, ...theirs]);
  const both = [now, earlier];
  const owed = both.flatMap((each) => each.owed ?? []);
  return {
    ...now,
    edits,
    bases: { ...earlier.bases, ...now.bases },
    diff: printShownDiff(readerOf(root), edits),
    tests: [...new Map(both.flatMap(({ tests }) => tests).map((test) => [printTestName(test), test])).values()],
    heals: [...new Set(both.flatMap(({ heals = [] }) => heals))],
    caution: now.caution ?? earlier.caution,
    owed: owed.length > 0 ? owed : undefined,
    rekeying: {
      learnt: both.flatMap(({ rekeying }) => rekeying?.learnt ?? []),
      retired: both.flatMap(({ rekeying }) => rekeying?.retired ?? []),
    },
  };
}

/** Screenshots that no stored verdict shows. */
export function removeUnusedEvidence(root: string): void {
  const folder = evidenceFolder(root);
  const shown = new Set(readTriage(root)?.failures.map(({ evidence }) => basename(evidence.screenshot ?? '')));
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (!shown.has(name)) rmSync(join(folder, name), { recursive: true, force: true });
}
