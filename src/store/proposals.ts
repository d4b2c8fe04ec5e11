import { join } from 'node:path';
import { printChain } from '../model/chain.js';
import { groupBy } from '../model/group-by.js';
import type { Proposal, TestName } from '../model/patch.js';
import type { TestRecord } from '../model/records.js';
import { isRejected } from './decisions.js';
import { SourceNow } from './follow-source.js';
import { readJsonFolder } from './json-lines.js';
import { fileOfId, runsFolder } from './paths.js';
import { type FileChange, writeChange } from './write-text.js';

const PROPOSAL_VERSION = 1;

export const proposalsFolder = (root: string): string => join(runsFolder(root), 'proposals');

const proposalPath = (root: string, id: string): string => fileOfId(proposalsFolder(root), id);

/** A proposal is kept after its decision, so that the decision can be taken back. */
export interface StoredProposals {
  readonly waiting: Proposal[];
  readonly rejected: Proposal[];
  /** Those that stand in the source. */
  readonly written: Proposal[];
}

export function readAllProposals(root: string): StoredProposals {
  const source = new SourceNow(root);
  const stored: StoredProposals = { waiting: [], rejected: [], written: [] };
  for (const proposal of readJsonFolder<Proposal>(proposalsFolder(root), PROPOSAL_VERSION)) {
    if (source.holds(proposal)) stored.written.push(proposal);
    else {
      const open = source.fit(proposal.written ? { ...proposal, isBack: true } : proposal);
      (isRejected(root, proposal.id) ? stored.rejected : stored.waiting).push(open);
    }
  }
  return stored;
}

/** Those that wait for a person, or for `--apply`. */
export const readProposals = (root: string): Proposal[] => readAllProposals(root).waiting;

export const proposalFile = (root: string, proposal: Proposal): FileChange => ({
  path: proposalPath(root, proposal.id),
  text: `${JSON.stringify({ version: PROPOSAL_VERSION, ...proposal }, null, 2)}\n`,
});

export const proposalRemoval = (root: string, id: string): FileChange => ({
  path: proposalPath(root, id),
  text: undefined,
});

export const saveProposal = (root: string, proposal: Proposal): void => writeChange(proposalFile(root, proposal));

export const removeProposal = (root: string, id: string): void => writeChange(proposalRemoval(root, id));

/** One file for each proposal of a test run, with every test that it would mend. One that has been tried is kept. */
export function saveProposals(root: string, records: readonly TestRecord[]): void {
  const found = records.flatMap(({ file, titles, refusals }) =>
    refusals.flatMap(({ proposal, locator, createdAt }) =>
      proposal ? [{ proposal, locator, createdAt, test: { file, titles } }] : [],
    ),
  );
  if (found.length === 0) return;
  const { waiting, rejected } = readAllProposals(root);
  const tried = new Set(
    [...waiting, ...rejected].flatMap(({ id, edits, heals = [] }) => (edits ? [id, ...heals] : [])),
  );
  for (const [id, entries] of groupBy(found, ({ proposal }) => proposal.id)) {
    if (tried.has(id)) continue;
    const { proposal, locator, createdAt, test } = entries.at(-1) as (typeof found)[number];
    const tests = new Set(entries.map((entry) => JSON.stringify(entry.test)));
    saveProposal(root, {
      id,
      kind: 'locator',
      file: createdAt?.file ?? test.file,
      line: createdAt?.line,
      old: printChain(locator),
      new: printChain(proposal.better),
      reason: proposal.reason,
      tests: [...tests].sort().map((text) => JSON.parse(text) as TestName),
    });
  }
}
