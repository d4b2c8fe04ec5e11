import type { Edit, Proposal, Ruled } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import type { WrittenFile } from '../model/written.js';
import { applyEdits, inverseEdits } from '../source/edits.js';
import { printShownDiff } from '../source/shown-diff.js';
import { findAgain } from '../store/anchored-edits.js';
import { decisionRemoval, isRejected, readDecisions } from '../store/decisions.js';
import { baseOf, placementsOf, SourceNow } from '../store/follow-source.js';
import { restoredMemory } from '../store/former-memory.js';
import { isInProject, isTestCode } from '../store/paths.js';
import { proposalFile, proposalRemoval, readAllProposals, readProposals } from '../store/proposals.js';
import { readReplaced, type Replaced, replacedFile } from '../store/replaced.js';
import { readTriage, triageFile } from '../store/triage.js';
import type { FileChange } from '../store/write-text.js';
import { writeTogether } from '../store/write-together.js';
import { testId } from '../runner/test-results.js';
import { proposalNamed, writtenFor } from './decide-proposals.js';
import { changedFile, readerOf, sourceChanges, withWholeSource } from './write-patches.js';

export interface Undone {
  readonly id: string;
  readonly was: Ruled['decision'] | 'applied';
  /** The files that were put back, besides memory and the decision. */
  readonly files: readonly string[];
  /** The id under which it can be decided again. Absent where `heal` has to make it anew. */
  readonly open?: string | undefined;
}

/** Takes back a rejection, an approval, or a patch that `heal --apply` wrote. Throws a UserError that says why not. */
export function undo(root: string, given: string): Promise<Undone> {
  return withWholeSource(root, () => {
    const { waiting, rejected, written } = readAllProposals(root);
    const decisions = readDecisions(root);
    const own = decisions.find((each) => each.id === given);
    if (isRejected(root, given)) return undoRejection(root, own?.partOf ?? given, decisions, rejected);
    const proposal = writtenFor(root, [...written, ...waiting.filter((each) => each.written)], given);
    if (proposal) return undoWriting(root, proposal, written, decisions);
    throw new UserError(
      own
        ? `${own.id} was approved in another checkout, or too long ago. Take its change back with git, and delete .mendwright/decisions/${own.id}.json.`
        : `nothing has been decided on ${plainText(given)}.`,
    );
  });
}

function undoRejection(root: string, id: string, decisions: readonly Ruled[], rejected: readonly Proposal[]): Undone {
  const ids = [id, ...decisions.flatMap((each) => (each.partOf === id ? each.id : []))];
  writeTogether(
    root,
    ids.map((each) => decisionRemoval(root, each)),
  );
  const proposal = proposalNamed(rejected, id);
  return { id, was: 'rejected', files: [], open: proposal && !changedFile(root, proposal) ? proposal.id : undefined };
}

function undoWriting(root: string, proposal: Proposal, written: readonly Proposal[], decisions: Ruled[]): Undone {
  const { id, written: { files = [], memory = [] } = {} } = proposal;
  const [read, source] = [readerOf(root), new SourceNow(root)];
  const others = written.filter((other) => other.id !== id);
  const edits = files.flatMap((each) => (source.hasLost(proposal, each) ? [] : undoingEdits(root, id, each, others)));
  const texts = applyEdits(read, edits);
  const removed = files.flatMap(({ file, isNew }) => (isNew && texts.get(file) === '' ? file : []));
  const readUndone = (file: string): string | undefined =>
    removed.includes(file) ? undefined : (texts.get(file) ?? read(file));

  const lost = placementsOf(proposal).filter(
    ({ file, base }) => !texts.has(file) && base === baseOf(read(file)) && proposal.bases?.[file] === base,
  );
  const again = [...inverseEdits(read, edits), ...lost.flatMap((each) => each.edits)];
  // A file that was put back by hand and then edited is no longer the one that the proposal was tried on.
  const isWhole = files.every(({ file }) => !isTestCode(file) || again.some((edit) => edit.file === file));
  const back: Proposal = {
    ...proposal,
    ...(isWhole && {
      edits: again,
      bases: Object.fromEntries(again.map(({ file }) => [file, baseOf(readUndone(file))])),
      earlier: placementsOf(proposal),
      diff: printShownDiff(readUndone, again),
    }),
    written: undefined,
    isBack: true,
  };
  const replaced = readReplaced(root).find((each) => each.id === id);
  writeTogether(root, [
    ...sourceChanges(root, edits, new Set([id]), removed),
    ...restoredMemory(root, memory),
    ...(replaced ? whatWasAsked(root, replaced) : [proposalFile(root, back)]),
    decisionRemoval(root, id),
  ]);
  const open = proposalNamed(readProposals(root), replaced?.askedAs ?? id);
  return {
    id,
    was: decisions.some((each) => each.id === id) ? 'approved' : 'applied',
    files: [...texts.keys()].sort(),
    open: open ? (changedFile(root, open) ? undefined : open.id) : replaced?.askedAs,
  };
}

function undoingEdits(root: string, id: string, { file, isNew, undone }: WrittenFile, others: Proposal[]): Edit[] {
  const text = isInProject(root, file) ? readerOf(root)(file) : undefined;
  const edits = text === undefined ? undefined : findAgain(file, text, undone);
  // A defect stays once a person has added to it, and while another mark links to it.
  if (isNew) {
    const isLinked = others.some((other) => other.edits?.some((edit) => edit.text.includes(file)));
    return edits && !isLinked && applyEdits(() => text, edits).get(file) === '' ? edits : [];
  }
  if (edits) return edits;
  const later = others
    .filter((other) => other.written?.files.some((each) => each.file === file))
    .map((each) => each.id);
  const advice = later.length > 0 ? ` If another approval did that (${later.join(', ')}), undo it first.` : '';
  throw new UserError(
    plainText(`the lines that ${id} wrote in ${file} have been edited since, so nothing was changed.${advice}`),
  );
}

/** In place of the person's own choice, the proposal and the verdicts that it answered. */
function whatWasAsked(root: string, { id, proposal, failures, patches }: Replaced): FileChange[] {
  const triage = readTriage(root);
  const [tests, ids] = [new Set(failures.map(testId)), new Set([id, ...patches.map((patch) => patch.id)])];
  const restored = triage && {
    ...triage,
    failures: [...triage.failures.filter((failure) => !tests.has(testId(failure))), ...failures],
    patches: [...triage.patches.filter((patch) => !ids.has(patch.id)), ...patches],
  };
  return [
    proposalRemoval(root, id),
    replacedFile(root, id),
    ...(proposal ? [proposalFile(root, { ...proposal, isBack: true })] : []),
    ...(restored ? [triageFile(root, restored)] : []),
  ];
}

export const printUndone = ({ id, was, files, open }: Undone): string =>
  [
    `undone ${id}, which was ${was}`,
    ...files.map((file) => `put back ${file}`),
    open ? `${open} waits for a decision again.` : 'To have it proposed again, run "npx mendwright heal".',
  ]
    .map(plainText)
    .join('\n');
