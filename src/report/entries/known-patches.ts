import type { Patch } from '../../model/patch.js';
import type { History } from '../read-history.js';
import type { ShownPatch } from '../report.js';

export interface KnownPatch extends Patch, Pick<ShownPatch, 'status'> {
  /** Its own id, and those of the heals that it stands for. */
  readonly ids: readonly string[];
  /** When it was applied, approved or rejected. */
  readonly settledAt?: string | undefined;
  /** The person's own words. */
  readonly note?: string | undefined;
  /** It has left the source again, so what passed since it was written says nothing. */
  readonly isBack?: boolean | undefined;
  readonly canUndo?: boolean | undefined;
}

export function knownPatches({ triage, proposals, decided, decisions }: History): KnownPatch[] {
  const patches = new Map<string, KnownPatch>();
  for (const { judgedAt = triage?.finishedAt, ...patch } of triage?.patches ?? []) {
    const settledAt = patch.status === 'applied' ? judgedAt : undefined;
    // One that is no longer stored cannot be approved.
    const status = patch.status === 'proposed' ? 'withheld' : patch.status;
    patches.set(patch.id, { ...patch, ids: [patch.id], status, settledAt });
  }
  for (const patch of proposals) {
    const { id, edits, heals = [], isAutomatic } = patch;
    const status = isAutomatic || patches.get(id)?.status === 'ready' ? 'ready' : edits ? 'proposed' : 'untried';
    patches.set(id, { ...patch, ids: [id, ...heals], status });
  }
  for (const patch of decided) {
    const { id, heals = [], written } = patch;
    // Its decision, below, gives it its status.
    if (!written && !decisions.some(({ id: own, partOf = own }) => partOf === id)) continue;
    patches.set(id, { ...patch, ids: [id, ...heals], status: 'applied', settledAt: written?.at, canUndo: true });
  }
  // Rejecting a proposal also leaves a decision for each heal that it stands for.
  const changeOf = (patch: Pick<Patch, 'file' | 'old' | 'new'>): string =>
    JSON.stringify([patch.file, patch.old, patch.new]);
  const byChange = new Map([...patches.values()].map((patch) => [changeOf(patch), patch.id]));
  for (const { id, partOf = id, decision, decidedAt, reason, kind, file, old, new: after } of decisions) {
    const ruled = { id: partOf, kind, file, old, new: after };
    const known = patches.get(partOf) ?? patches.get(byChange.get(changeOf(ruled)) ?? '');
    if (known && decision === 'approved' && proposals.some((waiting) => waiting.id === known.id)) continue;
    const patch = known ?? { ...ruled, reason: '', tests: [], ids: [] };
    byChange.set(changeOf(patch), patch.id);
    const canUndo = decision === 'rejected' || known?.canUndo;
    const settled = { status: decision, settledAt: decidedAt, note: reason, canUndo };
    patches.set(patch.id, { ...patch, ids: [...patch.ids, id], ...settled });
  }
  return [...patches.values()];
}
