// A `heal` of some tests leaves what is known of the others as it was.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { printTestName, type Proposal, type TestName } from '../model/patch.js';
import type { Failure, Triage } from '../model/triage.js';
import { clash, distinctEdits } from '../source/edits.js';
import { printShownDiff } from '../source/shown-diff.js';
import { evidenceFolder } from '../store/paths.js';
import { readAllProposals, removeProposal } from '../store/proposals.js';
import { readReplaced, replacedFile } from '../store/replaced.js';
import { targetsPath } from '../store/targets.js';
import { readTriage, type StoredTriage } from '../store/triage.js';
import { writeChange } from '../store/write-text.js';
import { changedFile, readerOf } from './write-patches.js';

/** For how long a written patch can be undone. */
const UNDO_DAYS = 30;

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
  const { waiting, rejected, written } = readAllProposals(root);
  for (const { id, written: { at = '' } = {} } of written)
    if (Date.now() - Date.parse(at) > UNDO_DAYS * 86_400_000) removeProposal(root, id);
  for (const proposal of [...waiting, ...rejected]) {
    const { id, tests } = proposal;
    const isAwaited = !tests.every(covers) || kept.some(({ patches }) => patches.includes(id));
    if (tests.some(covers) && (!isAwaited || changedFile(root, proposal))) removeProposal(root, id);
  }
  const left = new Set(Object.values(readAllProposals(root)).flatMap((all: Proposal[]) => all.map(({ id }) => id)));
  for (const { id } of readReplaced(root)) if (!left.has(id)) writeChange(replacedFile(root, id));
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
    proofs: both.flatMap(({ proofs = [] }) => proofs),
    isAutomatic: now.isAutomatic && earlier.isAutomatic,
    isImported: earlier.isImported,
    rekeying: {
      learnt: both.flatMap(({ rekeying }) => rekeying?.learnt ?? []),
      retired: both.flatMap(({ rekeying }) => rekeying?.retired ?? []),
    },
  };
}

/** Screenshots that no stored verdict shows. */
export function removeUnusedEvidence(root: string): void {
  const folder = evidenceFolder(root);
  const pictures = [readTriage(root) ?? [], readReplaced(root)]
    .flat()
    .flatMap(({ failures }) => failures)
    .flatMap(({ evidence, steps = [] }) => [evidence.screenshot, ...steps.map(({ picture }) => picture)])
    .map((picture = '') => basename(picture));
  const shown = new Set([...pictures, ...pictures.map(targetsPath)]);
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (!shown.has(name)) rmSync(join(folder, name), { recursive: true, force: true });
}
