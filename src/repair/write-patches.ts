import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { identityText } from '../match/merge-memory.js';
import { groupBy } from '../model/group-by.js';
import type { Edit, Proposal } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import type { FormerMemory, Written, WrittenFile } from '../model/written.js';
import { applyEdits, inFileOrder, inverseEdits, type ReadFile, rebaseEdits, sameEdit } from '../source/edits.js';
import { printShownDiff } from '../source/shown-diff.js';
import { anchor, findAgain } from '../store/anchored-edits.js';
import { rekeyedMemory } from '../store/fold-memory.js';
import { baseOf, placementsOf } from '../store/follow-source.js';
import { withStoreLock } from '../store/lock.js';
import { isInProject, isScript } from '../store/paths.js';
import { proposalFile, proposalRemoval, readAllProposals } from '../store/proposals.js';
import { readText } from '../store/read-text.js';
import type { FileChange } from '../store/write-text.js';
import { undoUnfinished, writeTogether } from '../store/write-together.js';

export type Writable = Pick<Proposal, 'id' | 'edits' | 'bases' | 'heals' | 'rekeying'>;

export const readerOf =
  (root: string): ReadFile =>
  (file) =>
    readText(resolve(root, file));

export const basesOf = (read: ReadFile, edits: readonly Edit[]): Record<string, string> =>
  Object.fromEntries(edits.map(({ file }) => [file, baseOf(read(file))]));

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
export function writePatches(
  root: string,
  patches: readonly (Writable | Proposal)[],
  alongside: readonly FileChange[] = [],
): void {
  for (const patch of patches) checkUnchanged(root, patch);
  const edits = patches.flatMap((patch) => patch.edits ?? []);
  const ids = new Set(patches.flatMap(({ id, heals = [] }) => [id, ...heals]));
  const memory = rekeyedMemory(root, {
    learnt: patches.flatMap(({ rekeying }) => rekeying?.learnt ?? []),
    retired: patches.flatMap(({ rekeying }) => rekeying?.retired ?? []),
  });
  const kept = patches.flatMap((patch) =>
    'kind' in patch ? { ...patch, isBack: undefined, written: writtenOf(root, patch, edits, memory.former) } : [],
  );
  writeTogether(root, [
    ...sourceChanges(root, edits, ids),
    ...memory.changes,
    ...[...ids].map((id) => proposalRemoval(root, id)),
    ...kept.map((proposal) => proposalFile(root, proposal)),
    ...alongside,
  ]);
}

/** The edited files, and the other proposals as they stand in them. `except` names those to leave out. */
export function sourceChanges(
  root: string,
  edits: readonly Edit[],
  except: ReadonlySet<string>,
  removed: readonly string[] = [],
): FileChange[] {
  const read = readerOf(root);
  const texts = applyEdits(read, edits);
  const readPatched: ReadFile = (file) => (removed.includes(file) ? undefined : (texts.get(file) ?? read(file)));
  const { waiting, rejected, written } = readAllProposals(root);
  const rebased = [...waiting, ...rejected].flatMap((other) => {
    const isReached = !except.has(other.id) && other.edits?.some(({ file }) => texts.has(file));
    const moved = isReached && !changedFile(root, other) && rebaseEdits(other.edits ?? [], edits);
    if (!moved) return [];
    const [bases, diff] = [basesOf(readPatched, moved), printShownDiff(readPatched, moved)];
    const earlier = new Map(placementsOf(other).map((each) => [`${each.base} ${each.file}`, each]));
    return { ...other, edits: moved, bases, diff, earlier: [...earlier.values()], written: undefined };
  });
  const follow = (own: WrittenFile): WrittenFile => {
    const { file, undone } = own;
    const text = texts.get(file);
    const found = text === undefined ? undefined : findAgain(file, read(file) ?? '', undone);
    const moved = found && rebaseEdits(found, edits);
    return text !== undefined && moved?.length === undone.edits.length ? { ...own, undone: anchor(text, moved) } : own;
  };
  const followed = written.flatMap(({ written: record, ...other }) =>
    !except.has(other.id) && record?.files.some(({ file }) => texts.has(file))
      ? { ...other, written: { ...record, files: record.files.map(follow) } }
      : [],
  );
  return [
    // A case says what the test is to check, so it changes first.
    ...[...texts]
      .sort(([a], [b]) => Number(isScript(a)) - Number(isScript(b)))
      .map(([file, text]) => ({
        path: resolve(root, file),
        text: removed.includes(file) ? undefined : leadOf(root, file) + text,
      })),
    ...[...rebased, ...followed].map((proposal) => proposalFile(root, proposal)),
  ];
}

/** `all` are the edits that are written together with the patch's own. */
function writtenOf(root: string, patch: Writable, all: readonly Edit[], former: readonly FormerMemory[]): Written {
  const read = readerOf(root);
  const { edits = [], rekeying } = patch;
  const files = [...groupBy(edits, ({ file }) => file)].map(([file, own]) => {
    const [before, here] = [read(file), inFileOrder(all.filter((edit) => edit.file === file))];
    const inverse = inverseEdits(read, here).filter((_, index) =>
      own.some((edit) => sameEdit(edit, here[index] as Edit)),
    );
    const after = applyEdits(read, here).get(file) ?? '';
    return { file, isNew: before === undefined, done: anchor(before ?? '', own), undone: anchor(after, inverse) };
  });
  const isOwn = ({ file, identity, before }: FormerMemory): boolean =>
    !!rekeying?.learnt.some((test) => test.file === file && identityText(test) === identity) ||
    !!rekeying?.retired.some((step) => step.file === file && String(step.titles) === String(before?.titles));
  return { at: new Date().toISOString(), files, memory: former.filter(isOwn) };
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
