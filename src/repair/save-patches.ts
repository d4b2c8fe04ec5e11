import { type OwedRun, type Patch, printTestName, type Proposal, type TestName } from '../model/patch.js';
import type { TriagedPatch } from '../model/triage.js';
import { listed } from '../runner/test-results.js';
import { distinctEdits } from '../source/edits.js';
import { lineFinder } from '../source/parse.js';
import { printShownDiff } from '../source/shown-diff.js';
import { readProposals, saveProposal } from '../store/proposals.js';
import { joinedWithEarlier } from './keep-earlier.js';
import { printProof } from './prove.js';
import { type Draft, lower, type Proven, type TestRepair } from './draft.js';
import type { RepairProject } from './repair-project.js';
import { basesOf, changedFile, type Writable, writePatches } from './write-patches.js';

/** Saves the patches, and with `apply` writes the automatic ones and `documentEdits`. Call it within `withWholeSource`. */
export function savePatches(
  project: RepairProject,
  drafts: readonly Draft[],
  repairs: readonly TestRepair[],
  proven: readonly Proven[],
  apply: boolean,
  documentEdits: readonly Writable[] = [],
): TriagedPatch[] {
  const testsOf = (target: Draft, among: readonly TestRepair[]): TestName[] =>
    among.flatMap(({ test, needs }) => (needs.includes(target) ? test : []));
  const settled = drafts.map((target) => {
    const own = proven.filter(({ needs }) => needs.includes(target));
    // `approve` serves it to the tests that it runs for other proposals.
    const owing = repairs.filter(({ needs }) => needs.some(({ owed }) => owed));
    const patch = {
      ...toPatch(project, target, testsOf(target, own.length > 0 ? [...own, ...owing] : repairs)),
      evidence: printProof(target, own),
    };
    const rekeying = {
      learnt: own.flatMap(({ learnt, isPartial }) => (isPartial ? [] : learnt)),
      retired: target.retired,
    };
    const proposal: Proposal = {
      ...patch,
      ...writablePart(project, target),
      rekeying,
      owed: target.owed,
      proofs: target.owed ?? own.map((repair) => runOf(repair, target)),
      isAutomatic: target.standing === 'automatic' || undefined,
    };
    const changed = changedFile(project.root, proposal);
    if (changed) lower(target, 'withheld', `${changed} was changed during the run`);
    return { target, patch: { ...patch, reason: target.reason }, proposal };
  });
  const having = (standing: Draft['standing']): Proposal[] =>
    settled.flatMap(({ target, proposal }) => (target.standing === standing ? proposal : []));
  const earlier = new Map(readProposals(project.root).map((proposal) => [proposal.id, proposal]));
  for (const proposal of [...having('review'), ...(apply ? [] : having('automatic'))])
    saveProposal(project.root, joinedWithEarlier(project.root, proposal, earlier.get(proposal.id)));
  if (apply) writePatches(project.root, [...having('automatic'), ...documentEdits]);
  const statuses = { automatic: apply ? 'applied' : 'ready', review: 'proposed', withheld: 'withheld' } as const;
  return settled.map(({ target, patch }) => ({ ...patch, status: statuses[target.standing] }));
}

const runOf = ({ test, needs, stepsToPass, isPartial }: TestRepair, target: Draft): OwedRun => {
  const steps = isPartial ? stepsToPass?.[needs.indexOf(target)] : undefined;
  return { test: listed(test), stepsToPass: Number.isFinite(steps) ? steps : undefined };
};

function toPatch(project: RepairProject, target: Draft, tests: readonly TestName[]): Patch {
  const { id, kind, old, new: next, reason, caution, edits, documentEdits } = target;
  const [{ file, start } = { file: '', start: 0 }] = edits;
  const names = new Map(
    tests.map(({ file: spec, titles }) => [printTestName({ file: spec, titles }), { file: spec, titles }]),
  );
  const { line } = lineFinder(file, project.read(file) ?? '')(start);
  const diff = printShownDiff((name) => project.read(name), [...edits, ...documentEdits]);
  return { id, kind, file, line, old, new: next, reason, caution, tests: [...names.values()], diff };
}

function writablePart(
  project: RepairProject,
  { edits, documentEdits, heals }: Draft,
): Pick<Proposal, 'edits' | 'bases' | 'heals'> {
  const all = distinctEdits([...edits, ...documentEdits]);
  return { edits: all, bases: basesOf((file) => project.read(file), all), heals };
}
