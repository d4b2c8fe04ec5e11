import type { Edit, Patch, Proposal } from '../../model/patch.js';
import { contentHash } from '../../store/content-hash.js';
import { isRejected } from '../../store/decisions.js';
import { makeRunsFolder } from '../../store/journal.js';
import { projectPath } from '../../store/paths.js';
import { proposalId } from '../../store/proposal-id.js';
import { saveProposal } from '../../store/proposals.js';
import { readText } from '../../store/read-text.js';

/** Leaves an edit of what is remembered for `approve` to write. Undefined if a person has rejected it before. */
export function propose(
  root: string,
  path: string,
  edit: Omit<Edit, 'file'>,
  patch: Omit<Patch, 'id'>,
): Proposal | undefined {
  const file = projectPath(root, path);
  const id = proposalId(file, patch.old, patch.new);
  if (isRejected(root, id)) return undefined;
  const proposal = {
    id,
    ...patch,
    edits: [{ file, ...edit }],
    bases: { [file]: contentHash(readText(path) ?? '', 16) },
  };
  makeRunsFolder(root);
  saveProposal(root, proposal);
  return proposal;
}
