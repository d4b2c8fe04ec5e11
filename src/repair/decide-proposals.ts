import { CHANGE_KINDS, printKind, type Proposal, type Ruled } from '../model/patch.js';
import { plainText, plural } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { clash } from '../source/edits.js';
import { decisionFile, readDecisions } from '../store/decisions.js';
import { findLoggedHeal } from '../store/heal-log.js';
import { readAllProposals, readProposals } from '../store/proposals.js';
import { readReplaced } from '../store/replaced.js';
import { readTriage } from '../store/triage.js';
import type { FileChange } from '../store/write-text.js';
import { writeTogether } from '../store/write-together.js';
import { withWholeSource, writePatches } from './write-patches.js';

export interface Choice {
  readonly ids?: readonly string[] | undefined;
  /** Every proposal of this kind that has been tried and carries no caution. */
  readonly kind?: string | undefined;
  readonly reason?: string | undefined;
}

export interface Decided {
  readonly decisions: readonly Ruled[];
  /** The files that were written, besides memory and the decisions. */
  readonly files: readonly string[];
  /** The ids of proposals of the chosen kind that still wait. */
  readonly left: readonly string[];
  /** Those that were named and not written, because of what their runs showed. */
  readonly unproven: readonly { readonly id: string; readonly reason: string }[];
  /** What was written, where the person has not seen it on this machine. */
  readonly diff?: string | undefined;
  /** After a person's own choice: what became of its tests, in words. */
  readonly next?: readonly string[] | undefined;
}

/** The proposals that a choice names, and those of its kind. Throws a UserError if they cannot be approved so. */
export function checkChoice(root: string, { ids = [], kind, reason }: Choice): Record<'named' | 'ofKind', Proposal[]> {
  if (kind !== undefined && !CHANGE_KINDS.some((known) => known === kind))
    throw new UserError(`unknown kind "${plainText(kind)}". Valid kinds: ${CHANGE_KINDS.join(', ')}.`);
  if (kind === 'assertion')
    throw new UserError(
      'a new expected value is never approved in bulk. Run "npx mendwright approve ID --reason TEXT".',
    );
  const waiting = readProposals(root);
  if (ids.length === 0 && !kind) throw new UserError(`name a proposal, or pass --kind. ${listed(waiting)}`);
  const named = [...new Set(ids.map((id) => proposalNamed(waiting, id) ?? unknown(root, id, waiting)))];
  const assertion = named.find((proposal) => proposal.kind === 'assertion');
  if (assertion && (named.length > 1 || kind || !reason?.trim())) {
    throw new UserError(
      `${assertion.id} changes an expected value, so it is approved by itself and with a reason: npx mendwright approve ${assertion.id} --reason TEXT`,
    );
  }
  const mark = named.find((proposal) => proposal.isImported && proposal.kind === 'skip');
  if (mark && !reason?.trim()) {
    throw new UserError(
      `${mark.id} came from another machine and changes whether a test has to pass, so it needs a reason: npx mendwright approve ${mark.id} --reason TEXT`,
    );
  }
  return { named, ofKind: waiting.filter((proposal) => proposal.kind === kind && !proposal.isAutomatic) };
}

/** Writes proposals that are proven, all or none, and remembers the decision. Throws a UserError that says why not. */
export function approve(root: string, choice: Choice, alongside: readonly FileChange[] = []): Promise<Decided> {
  const { reason } = choice;
  return withWholeSource(root, () => {
    const { named, ofKind } = checkChoice(root, choice);
    const chosen = [...new Set([...named, ...ofKind.filter(isReadyForBulk)])];
    for (const proposal of chosen) checkWritable(proposal, chosen);
    const decisions = chosen.map((proposal) => ruling(proposal, 'approved', reason));
    writePatches(root, chosen, [...alongside, ...decisions.map((each) => decisionFile(root, each))]);
    return {
      decisions,
      files: [...new Set(chosen.flatMap(({ edits = [] }) => edits.map(({ file }) => file)))].sort(),
      left: ofKind.filter((proposal) => !chosen.includes(proposal)).map(({ id }) => id),
      unproven: [],
    };
  });
}

/** An imported proposal's caution may have been removed on the way. */
const isReadyForBulk = ({ edits, caution, owed, isImported }: Proposal): boolean =>
  !!edits && !caution && !owed && !isImported;

/** Takes the ids of proposals, of patches and of run-time heals. What is rejected is never proposed or healed again. */
export function reject(
  root: string,
  { ids = [], reason }: Omit<Choice, 'kind'>,
  fromElsewhere: readonly Proposal[] = [],
): Promise<Decided> {
  return withWholeSource(root, () => {
    const waiting = readProposals(root);
    if (ids.length === 0) throw new UserError(`name a proposal or a heal. ${listed(waiting)}`);
    for (const id of ids) if (!proposalNamed(waiting, id)) checkUndecided(root, id);
    const known = [...waiting, ...(readTriage(root)?.patches ?? []), ...fromElsewhere];
    const chosen = [...new Set(ids)].map(
      (id) => proposalNamed(known, id) ?? loggedHeal(root, id) ?? unknown(root, id, waiting),
    );
    const decisions = chosen.map((proposal) => ruling(proposal, 'rejected', reason));
    const covered = chosen.flatMap(({ heals = [], ...proposal }) =>
      heals.map((id) => ({ ...ruling({ ...proposal, id }, 'rejected', reason), partOf: proposal.id })),
    );
    writeTogether(
      root,
      [...covered, ...decisions].map((each) => decisionFile(root, each)),
    );
    return { decisions, files: [], left: [], unproven: [] };
  });
}

export const proposalNamed = (proposals: readonly Proposal[], id: string): Proposal | undefined =>
  proposals.find((proposal) => proposal.id === id) ?? proposals.find(({ heals }) => heals?.includes(id));

function loggedHeal(root: string, id: string): Proposal | undefined {
  const heal = findLoggedHeal(root, id);
  const file = heal && (heal.createdAt?.replace(/:\d+$/, '') ?? heal.file);
  return file ? { id, kind: 'locator', file, old: heal.locator, new: heal.better, reason: '', tests: [] } : undefined;
}

function checkWritable({ id, edits, owed }: Proposal, chosen: readonly Proposal[]): void {
  if (!edits || owed) throw new UserError(`${id} has not been tried yet. Run "npx mendwright heal" first.`);
  const rival = chosen.find((other) => other.edits?.some((edit) => edits.some((own) => clash(own, edit))));
  if (rival) throw new UserError(`${id} and ${rival.id} change the same text. Approve one of them.`);
}

/** The patch with this id, or the person's own choice that was written in its place. */
export const writtenFor = (root: string, written: readonly Proposal[], id: string): Proposal | undefined =>
  proposalNamed(written, id) ??
  readReplaced(root).flatMap((each) => (each.askedAs === id && proposalNamed(written, each.id)) || [])[0];

/** A second answer would contradict the first, and leave its edit in the source. */
export function checkUndecided(root: string, id: string): void {
  const written = writtenFor(root, readAllProposals(root).written, id);
  const earlier = readDecisions(root).find((decision) => decision.id === (written?.id ?? id));
  const how = earlier?.decision ?? (written && 'applied');
  if (how) throw new UserError(plainText(`${id} is already ${how}. To take that back: npx mendwright undo ${id}`));
}

export function unknown(root: string, id: string, waiting: readonly Proposal[]): never {
  checkUndecided(root, id);
  throw new UserError(`there is no proposal ${plainText(id)}. ${listed(waiting)}`);
}

export const listed = (waiting: readonly Proposal[]): string =>
  waiting.length === 0
    ? 'None is waiting; "npx mendwright heal" makes them.'
    : [
        `${plural(waiting.length, 'proposal is', 'proposals are')} waiting:`,
        ...waiting.map((each) =>
          plainText(`  ${each.id}  ${printKind(each)}  ${each.file}  ${each.old} → ${each.new}`),
        ),
      ].join('\n');

function ruling(proposal: Proposal, decision: Ruled['decision'], reason: string | undefined): Ruled {
  const { id, kind, file, old } = proposal;
  return { id, decision, kind, file, old, new: proposal.new, reason, decidedAt: new Date().toISOString() };
}

export const printDecided = ({ decisions, files, left, unproven, diff, next = [] }: Decided): string =>
  [
    ...decisions.map((each) => `${each.decision} ${each.id}  ${each.old} → ${each.new}`),
    ...unproven.map(({ id, reason }) => `not written ${id}: ${reason}`),
    ...(decisions.length + unproven.length + next.length === 0 ? ['No proposal of that kind is ready.'] : []),
    ...(diff?.trimEnd().split(/\r?\n/) ?? []).map((line) => `  ${line}`),
    ...files.map((file) => `wrote ${file}`),
    ...next,
    ...(left.length > 0 && next.length === 0
      ? [`Still waiting, because untried or with a caution: ${left.join(', ')}`]
      : []),
  ]
    .map(plainText)
    .join('\n');
