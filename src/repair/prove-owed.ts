// `approve` proves, then writes: it makes the runs that a proposal has not had yet.
import { resolve } from 'node:path';
import { printTestName, type Proposal, type TestName } from '../model/patch.js';
import type { FoundConfig } from '../runner/find-config.js';
import { fileFilter, isSerial, type RunnerOptions } from '../runner/suite-runner.js';
import { testId } from '../runner/test-results.js';
import { clash } from '../source/edits.js';
import { isTestCode } from '../store/paths.js';
import { proposalRemoval, readProposals, saveProposal } from '../store/proposals.js';
import { readReplaced } from '../store/replaced.js';
import { readTriage } from '../store/triage.js';
import { approve, checkChoice, type Choice, type Decided, proposalNamed } from './decide-proposals.js';
import { addCaution, type Draft, draft, draftsOf, FAILS_FURTHER_ON, type TestRepair } from './draft.js';
import { goOn } from './go-on.js';
import { heal } from './heal.js';
import { ImportingProject, objectionTo, refusal } from './import-limits.js';
import { type Baseline, type Before, ProofRuns } from './proof-runs.js';
import { printProof } from './prove.js';
import { changedFile, checkUnchanged, withWholeSource } from './write-patches.js';

type Unproven = Decided['unproven'][number];

/** A proposal that fails its runs is left waiting, and the others are written. */
export async function proveAndApprove(
  config: FoundConfig,
  choice: Choice,
  options: RunnerOptions = {},
): Promise<Decided> {
  const { root } = config;
  const { ids = [] } = choice;
  const named = await withWholeSource(root, () => checkChoice(root, choice).named);
  const untried = await tryUntried(config, named, options);
  const tried = ids.filter((id) => !untried.some((each) => each.id === id));
  const failed = await runOwed(config, tried, options);
  const unproven = [...untried, ...failed];
  const left = tried.filter((id) => !failed.some((each) => each.id === id));
  if (left.length === 0 && !choice.kind) return { decisions: [], files: [], left: [], unproven };
  const chosen = checkChoice(root, { ...choice, ids: left }).named;
  const imported = chosen.filter(({ isImported }) => isImported);
  if (imported.length > 0) checkImported(new ImportingProject(config, options, imported), chosen);
  const replaced = readReplaced(root).filter(({ id }) => chosen.some((proposal) => proposal.id === id));
  const outdated = replaced.flatMap(({ id, askedAs }) => (askedAs === id ? [] : proposalRemoval(root, askedAs)));
  const decided = await approve(root, { ...choice, ids: left }, outdated);
  const next = await goOn(
    config,
    replaced.flatMap(({ failures }) => failures),
    options,
  );
  const diff = imported.map((proposal) => proposal.diff).join('');
  return { ...decided, unproven, diff: diff || undefined, next: next.length > 0 ? next : undefined };
}

/** Other patches may have been written since these were taken over. */
function checkImported(project: ImportingProject, chosen: readonly Proposal[]): void {
  for (const proposal of chosen.filter(({ isImported }) => isImported)) {
    checkUnchanged(project.root, proposal);
    const objection = objectionTo(project, proposal);
    if (objection) throw refusal(proposal.id, objection);
  }
  project.textsOf(chosen.map(toDraft));
}

/** An ordinary test run only names a proposal. `heal` makes its edits, and proves them. */
async function tryUntried(
  config: FoundConfig,
  named: readonly Proposal[],
  options: RunnerOptions,
): Promise<Unproven[]> {
  const untried = named.filter(({ edits }) => !edits);
  if (untried.length === 0) return [];
  const files = new Set(untried.flatMap(({ tests }) => tests.map(({ file }) => resolve(config.root, file))));
  const { failures, patches } = await heal(config, { ...options, filters: [...files].map(fileFilter) });
  const waiting = readProposals(config.root);
  return untried.flatMap(({ id, tests }) => {
    if (proposalNamed(waiting, id)?.edits) return [];
    const failure = failures.find((each) => tests.map(printTestName).includes(printTestName(each)));
    const others = patches.filter((patch) => failure?.patches.includes(patch.id) && patch.status === 'proposed');
    const instead = others.map((other) => ` It proposes ${other.id}: ${other.old} → ${other.new}.`).join('');
    const withheld = patches.find((patch) => patch.id === id)?.reason;
    const found = failure ? `heal says ${failure.verdict}: ${failure.summary}${instead}` : 'its tests pass without it';
    return { id, reason: withheld ?? found };
  });
}

async function runOwed(config: FoundConfig, ids: readonly string[], options: RunnerOptions): Promise<Unproven[]> {
  const { root } = config;
  const waiting = readProposals(root);
  const owing = ids.flatMap((id) => {
    const proposal = proposalNamed(waiting, id);
    return proposal?.owed ? { id, proposal } : [];
  });
  if (owing.length === 0) return [];
  for (const { proposal } of owing) checkUnchanged(root, proposal);
  const project = new ImportingProject(config, options, waiting);
  const drafts = new Map(
    waiting.filter((each) => each.edits && !changedFile(root, each)).map((each) => [each, toDraft(each)]),
  );
  const repairs = owing.flatMap(({ proposal }) => repairsFor(root, proposal, drafts));
  project.include(
    repairs.flatMap(({ test, needs }) => [test, ...needs.flatMap(({ edits }) => edits)]).map(({ file }) => file),
  );

  const proven = await new ProofRuns(project, baselineFromTriage(root, repairs)).runAffected(repairs);
  return withWholeSource(root, () =>
    owing.flatMap(({ id, proposal }) => {
      const made = drafts.get(proposal) as Draft;
      if (made.standing === 'withheld') return { id, reason: made.reason };
      const own = proven.filter(({ needs }) => needs.includes(made));
      // A check shows by itself that its new value is right. Nothing but the rest of the test shows it of a write.
      if (made.kind !== 'assertion' && own.every(({ isPartial }) => isPartial)) addCaution(made, FAILS_FURTHER_ON);
      // No run has seen the answer to a write that was stopped.
      for (const error of own.flatMap(({ serverErrors }) => serverErrors)) addCaution(made, `in its run, ${error}`);
      const learnt = own.flatMap((repair) => (repair.isPartial ? [] : repair.learnt));
      const unseen = made.caution
        ?.split('; ')
        .filter((caution) => !proposal.caution?.includes(caution))
        .join('; ');
      saveProposal(root, {
        ...proposal,
        owed: undefined,
        evidence: printProof(made, own),
        caution: [proposal.caution, unseen].filter(Boolean).join('; '),
        rekeying: { learnt, retired: proposal.rekeying?.retired ?? [] },
      });
      return unseen ? { id, reason: `${unseen}. To write it all the same, approve it again` } : [];
    }),
  );
}

const toDraft = ({ id, kind, old, new: next, reason, edits = [] }: Proposal): Draft =>
  draft({ id, kind, old, new: next, reason, edits: edits.filter(({ file }) => isTestCode(file)), standing: 'review' });

/** A test gets to the proposal's step only with the repairs of its other locators, so the run is served those too. */
function repairsFor(root: string, proposal: Proposal, drafts: ReadonlyMap<Proposal, Draft>): TestRepair[] {
  const own = drafts.get(proposal) as Draft;
  return (proposal.owed ?? []).map(({ test, stepsToPass }) => {
    const comesBefore = (other: TestName): boolean =>
      isSerial(resolve(root, test.file)) ? other.file === test.file : printTestName(other) === printTestName(test);
    const needs = [own];
    for (const [other, made] of drafts) {
      const isRival = needs.some(({ edits }) => edits.some((mine) => made.edits.some((edit) => clash(edit, mine))));
      const mendsStep = other.kind === 'locator' || other.kind === 'flow';
      if (other !== proposal && mendsStep && other.tests.some(comesBefore) && !isRival) needs.push(made);
    }
    return { test, needs, stepsToPass: stepsToPass === undefined ? undefined : needs.map(() => stepsToPass) };
  });
}

/** Of the tests that `heal` found failing, only a product bug is known to be rightly red. */
export function baselineFromTriage(root: string, repairs: readonly TestRepair[]): Baseline {
  const ids = draftsOf(repairs).map(({ id }) => id);
  const before = new Map(
    readTriage(root)?.failures.map((failure): [string, Before] => {
      const isOwn = failure.patches.some((id) => ids.includes(id));
      return [
        testId(failure),
        failure.verdict === 'product-bug' && !isOwn ? { state: 'red', failedAt: [] } : { state: 'either' },
      ];
    }),
  );
  return { before, namesAllRed: true, args: [...new Set(repairs.map(({ test }) => `--project=${test.project}`))] };
}
