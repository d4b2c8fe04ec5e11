import { join } from 'node:path';
import { printChain } from '../model/chain.js';
import { groupBy } from '../model/group-by.js';
import type { Proposal, TestName } from '../model/patch.js';
import type { TestRecord } from '../model/records.js';
import { isRejected } from './decisions.js';
import { readJsonFolder } from './json-lines.js';
import { fileOfId, runsFolder } from './paths.js';
import { type FileChange, writeChange } from './write-text.js';

const PROPOSAL_VERSION = 1;

export const proposalsFolder = (root: string): string => join(runsFolder(root), 'proposals');

const proposalPath = (root: string, id: string): string => fileOfId(proposalsFolder(root), id);

/** Those that wait for a person. */
export const readProposals = (root: string): Proposal[] =>
  readJsonFolder<Proposal>(proposalsFolder(root), PROPOSAL_VERSION).filter(({ id }) => !isRejected(root, id));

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
  const tried = new Set(readProposals(root).flatMap(({ id, edits, heals = [] }) => (edits ? [id, ...heals] : [])));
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
