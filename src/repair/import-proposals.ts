import type { Edit, Proposal } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import type { ReadFile } from '../source/edits.js';
import { printShownDiff } from '../source/shown-diff.js';
import { isRejected } from '../store/decisions.js';
import { baseOf } from '../store/follow-source.js';
import { proposalFile, readAllProposals } from '../store/proposals.js';
import { writeTogether } from '../store/write-together.js';
import { readArtifact } from './artifact.js';
import { proposalNamed } from './decide-proposals.js';
import { objectionTo, pathOutside, refusal } from './import-limits.js';
import { RepairProject } from './repair-project.js';
import { basesOf, changedFile, withWholeSource } from './write-patches.js';

export interface Imported {
  /** The ids of the artifact's proposals that now wait in this checkout. */
  readonly waiting: readonly string[];
  readonly warnings: readonly string[];
}

/**
 * Makes an artifact's proposals wait here, each owing its runs. All are taken at once, so that they follow when one is
 * written. If one of `named` cannot be taken, this throws a UserError and takes none.
 */
export function importProposals(config: FoundConfig, from: string, named: readonly string[]): Promise<Imported> {
  const { root } = config;
  const offered = readArtifact(from).filter(({ edits }) => edits);
  return withWholeSource(root, () => {
    const project = new RepairProject(config, {});
    const { waiting, written } = readAllProposals(root);
    const here = waiting.filter((each) => each.edits && !changedFile(root, each));
    const warnings: string[] = [];
    const taken = offered.flatMap((proposal) => {
      const { id } = proposal;
      if (isRejected(root, id) || [...here, ...written].some((each) => each.id === id)) return [];
      const checked = check(project, proposal);
      if (!(checked instanceof UserError)) return checked;
      if (named.some((each) => proposalNamed([proposal], each))) throw checked;
      warnings.push(checked.message);
      return [];
    });
    writeTogether(
      root,
      taken.map((proposal) => proposalFile(root, proposal)),
    );
    const ids = new Set([...here, ...taken].map(({ id }) => id));
    return { waiting: offered.flatMap(({ id }) => (ids.has(id) ? id : [])), warnings };
  });
}

function check(project: RepairProject, proposal: Proposal): Proposal | UserError {
  const { id, proofs = [] } = proposal;
  const outside = pathOutside(project.root, proposal);
  if (outside !== undefined) return refusal(id, `${outside} is outside the project`);
  const read: ReadFile = (file) => project.read(file);
  const moved = (proposal.edits ?? []).map((edit) =>
    inThisCheckout(edit, read(edit.file), proposal.bases?.[edit.file]),
  );
  const changed = proposal.edits?.find((_, index) => !moved[index])?.file;
  if (changed !== undefined) {
    return new UserError(
      plainText(
        `${changed} is not as it was when ${id} was made. Check out the commit of that run, or run "npx mendwright heal" here.`,
      ),
    );
  }
  const edits = moved.flatMap((edit) => edit ?? []);
  const objection = objectionTo(project, { ...proposal, edits });
  if (objection) return refusal(id, objection);
  const [bases, diff] = [basesOf(read, edits), printShownDiff(read, edits)];
  return { ...proposal, edits, bases, diff, owed: proofs.length > 0 ? proofs : undefined, isImported: true };
}

/** Git may have given this checkout other line ends. Undefined if the file differs in more. */
function inThisCheckout(edit: Edit, text: string | undefined, base: string | undefined): Edit | undefined {
  if (baseOf(text) === base) return edit;
  const [ours, theirs] = text?.includes('\r\n') ? ['\r\n', '\n'] : ['\n', '\r\n'];
  const asMade = (text ?? '').replaceAll(ours, theirs);
  if (baseOf(asMade) !== base) return undefined;
  const offset = (at: number): number => asMade.slice(0, at).replaceAll(theirs, ours).length;
  return { ...edit, start: offset(edit.start), end: offset(edit.end), text: edit.text.replaceAll(theirs, ours) };
}
