import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Edit, Proposal } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { applyEdits, type ReadFile, rebaseEdits } from '../source/edits.js';
import { printShownDiff } from '../source/shown-diff.js';
import { contentHash } from '../store/content-hash.js';
import { rekeyedMemory } from '../store/fold-memory.js';
import { withStoreLock } from '../store/lock.js';
import { isInProject, isScript } from '../store/paths.js';
import { proposalFile, proposalRemoval, readProposals } from '../store/proposals.js';
import { readText } from '../store/read-text.js';
import type { FileChange } from '../store/write-text.js';
import { undoUnfinished, writeTogether } from '../store/write-together.js';

export type Writable = Pick<Proposal, 'id' | 'edits' | 'bases' | 'heals' | 'rekeying'>;

export const readerOf =
  (root: string): ReadFile =>
  (file) =>
    readText(resolve(root, file));

export const basesOf = (read: ReadFile, edits: readonly Edit[]): Record<string, string> =>
  Object.fromEntries(edits.map(({ file }) => [file, contentHash(read(file) ?? '', 16)]));

/** A file of the patch that is no longer as it was when the patch was made. */
export function changedFile(root: string, { edits = [], bases = {} }: Writable): string | undefined {
  const now = basesOf(readerOf(root), edits);
  return Object.keys(now).find((file) => now[file] !== bases[file]);
}

/** Throws a UserError if the patch leads out of the project, or no longer fits its files. */
export function checkUnchanged(root: string, patch: Writable): void {
  const outside = patch.edits?.find(({ file }) => !isInProject(root, file));
  if (outside) throw new UserError(`${plainText(outside.file)} is outside the project, so nothing was written.`);
  const file = changedFile(root, patch);
  if (!file) return;
  throw new UserError(
    plainText(
      `${file} has changed since ${patch.id} was tried, so nothing was written. Run "npx mendwright heal" again.`,
    ),
  );
}

/**
 * Writes patches, lets memory follow, and keeps the waiting proposals applicable: all of it and `alongside`, or nothing.
 * Call it within `withWholeSource`.
 */
export function writePatches(root: string, patches: readonly Writable[], alongside: readonly FileChange[] = []): void {
  const read = readerOf(root);
  for (const patch of patches) checkUnchanged(root, patch);
  const edits = patches.flatMap((patch) => patch.edits ?? []);
  const texts = applyEdits(read, edits);
  const readPatched: ReadFile = (file) => texts.get(file) ?? read(file);
  const ids = new Set(patches.flatMap(({ id, heals = [] }) => [id, ...heals]));
  const waiting = readProposals(root).filter((other) => other.edits && !ids.has(other.id) && !changedFile(root, other));
  const rebased = waiting.flatMap((proposal) => {
    const moved = rebaseEdits(proposal.edits ?? [], edits);
    if (!moved) return [];
    return { ...proposal, edits: moved, bases: basesOf(readPatched, moved), diff: printShownDiff(readPatched, moved) };
  });
  writeTogether(root, [
    // A case says what the test is to check, so it changes first.
    ...[...texts]
      .sort(([a], [b]) => Number(isScript(a)) - Number(isScript(b)))
      .map(([file, text]) => ({ path: resolve(root, file), text: leadOf(root, file) + text })),
    ...rekeyedMemory(root, {
      learnt: patches.flatMap(({ rekeying }) => rekeying?.learnt ?? []),
      retired: patches.flatMap(({ rekeying }) => rekeying?.retired ?? []),
    }),
    ...[...ids].map((id) => proposalRemoval(root, id)),
    ...rebased.map((proposal) => proposalFile(root, proposal)),
    ...alongside,
  ]);
}

/** The store's lock, for work on test source: a repair that was killed half-way is first taken back. */
export const withWholeSource = <T>(root: string, work: () => T): Promise<T> =>
  withStoreLock(root, () => {
    for (const told of undoUnfinished(root)) console.error(`mendwright: warning: ${plainText(told)}`);
    return work();
  });

/** The byte order mark, if the file has one. Writing a file in another encoding would garble it. */
function leadOf(root: string, file: string): string {
  const path = resolve(root, file);
  if (!existsSync(path)) return '';
  const bytes = readFileSync(path);
  const text = bytes.toString('utf8');
  if (!Buffer.from(text).equals(bytes))
    throw new UserError(`${file} is not UTF-8 text, so nothing was written. Save it as UTF-8.`);
  return text.startsWith('\ufeff') ? '\ufeff' : '';
}
