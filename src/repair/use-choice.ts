// "Not that one, this one": a trial runs the step on the person's element, and what comes of it is proven as a proposal.
import { keyText } from '../match/align.js';
import type { OpenStep, StepChoice } from '../model/choice.js';
import { printTestName, type Proposal } from '../model/patch.js';
import { REASONS } from '../model/reasons.js';
import type { Heal } from '../model/records.js';
import type { Failure } from '../model/triage.js';
import { UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import { inTemporaryFolder } from '../runner/json-report.js';
import type { RunnerOptions } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { readProposals } from '../store/proposals.js';
import { replacedFile } from '../store/replaced.js';
import { readTriage } from '../store/triage.js';
import { writeChange } from '../store/write-text.js';
import { checkRan } from '../triage/check-ran.js';
import { oracleOf } from '../triage/describe-failure.js';
import { trialHints } from '../triage/hints/trial-hints.js';
import { stepOfProposal, stuckStepOf } from '../triage/open-steps.js';
import { allObserved, filesUsedIn, healsOf, pickOf, stoppedWriteIn, trialOf } from '../triage/run-facts.js';
import { leavesDeadCheck } from '../triage/usable-heals.js';
import { isCertain } from '../triage/verdicts/trusted-run.js';
import { checkUndecided, type Decided, proposalNamed, unknown } from './decide-proposals.js';
import { draftFromRuns } from './draft-locators.js';
import { addCaution, type Draft, FAILS_FURTHER_ON, lower, type Proven, type TestRepair, upTo } from './draft.js';
import { ProofRuns } from './proof-runs.js';
import { baselineFromTriage, proveAndApprove } from './prove-owed.js';
import { readChoice, type Use } from './read-choice.js';
import { RepairProject } from './repair-project.js';
import { reviewDraft } from './review-draft.js';
import { savePatches } from './save-patches.js';
import { withWholeSource } from './write-patches.js';

const BY_HAND = 'the element was chosen by hand';

export interface OwnChoice {
  /** Of a proposal, or the `cause` of a failure. */
  readonly id: string;
  readonly use: Use;
  readonly reason?: string | undefined;
}

interface Question {
  readonly step: OpenStep;
  readonly proposal: Proposal | undefined;
  readonly failures: readonly Failure[];
}

/** Writes the person's choice if its runs bear it out. Otherwise the proposal or the failure stays as it was. */
export async function useChoice(
  config: FoundConfig,
  { id, use, reason }: OwnChoice,
  options: RunnerOptions = {},
): Promise<Decided> {
  const { root } = config;
  const { step, proposal, failures } = await withWholeSource(root, () => questionOf(root, id));
  const chosen = readChoice(root, step, use);
  const isProposed = chosen.kind === 'candidate' && step.candidates.find((each) => each.id === chosen.id)?.wasTried;
  if (proposal && isProposed) return proveAndApprove(config, { ids: [proposal.id], reason }, options);
  const notWritten = (why: string): Decided => ({
    decisions: [],
    files: [],
    left: [],
    unproven: [{ id, reason: why }],
  });

  const project = new RepairProject(config, options);
  project.readSources();
  const run = await tryChoice(project, step, { ...chosen, slot: step.slot }, failures);
  const drafted = draftChoice(project, run, step);
  if (typeof drafted === 'string') return notWritten(drafted);
  const { made, repair } = drafted;
  const { proven, unseen } = made.owed
    ? { proven: [], unseen: made.caution }
    : await proveChoice(project, run, drafted);
  if (made.standing === 'withheld') return notWritten(made.reason);

  const [saved] = await withWholeSource(root, () => {
    const patches = (readTriage(root)?.patches ?? []).filter((patch) =>
      failures.some((failure) => failure.patches.includes(patch.id)),
    );
    writeChange(replacedFile(root, made.id, { id: made.id, askedAs: proposal?.id ?? id, proposal, failures, patches }));
    return savePatches(project, [made], [repair], proven, false);
  });
  if (saved?.status === 'withheld') return notWritten(saved.reason);
  if (!unseen) return proveAndApprove(config, { ids: [made.id], reason }, options);
  const next = [`Your choice, ${made.new}, waits as ${made.id}. To go ahead: npx mendwright approve ${made.id}`];
  return { ...notWritten(unseen), left: [made.id], next };
}

function questionOf(root: string, id: string): Question {
  const [waiting, { failures: all = [] } = {}] = [readProposals(root), readTriage(root)];
  const proposal = proposalNamed(waiting, id);
  if (!proposal) checkUndecided(root, id);
  const failures = all.filter(({ patches, cause }) => (proposal ? patches.includes(proposal.id) : cause === id));
  if (!proposal && failures.length === 0) unknown(root, id, waiting);
  const step = proposal ? stepOfProposal(failures, proposal) : stuckStepOf(failures);
  if (step) return { step, proposal, failures };
  const isUnjudged = proposal?.kind === 'locator' && failures.length === 0;
  throw new UserError(
    isUnjudged
      ? `${id} has no trial in this checkout, so there is nothing to choose from. Run "npx mendwright heal" first.`
      : `${id} is not about a locator that lost its element, so there is no element to choose.`,
  );
}

async function tryChoice(
  project: RepairProject,
  { test }: OpenStep,
  choice: StepChoice,
  failures: readonly Failure[],
): Promise<TestResult> {
  project.include([test.file]);
  const hints = trialHints(project.root, project.suite, [test]);
  // The test's other steps take the way that `heal` found.
  const steps = failures.flatMap((failure) => (testId(failure) === testId(test) ? (failure.steps ?? []) : []));
  const picks = Object.fromEntries(
    steps.flatMap(({ slot, candidates }) => candidates.flatMap(({ id, wasTried }) => (wasTried ? [[slot, id]] : []))),
  );
  const run = await inTemporaryFolder((folder) =>
    project.runner.run({
      purpose: 'trying your choice',
      mode: 'heal',
      tests: [test],
      commandRun: { folder, trials: true, hints, picks, choice },
    }),
  );
  checkRan(run);
  const result = run.find(test);
  if (!result) throw new UserError(`"${printTestName(test)}" did not run. Run "npx mendwright heal" again.`);
  project.include(filesUsedIn(result));
  return result;
}

interface DraftedChoice {
  readonly heal: Heal;
  readonly made: Draft;
  readonly repair: TestRepair;
}

/** In words, where the trial gives nothing to write. */
function draftChoice(project: RepairProject, run: TestResult, { slot }: OpenStep): DraftedChoice | string {
  const observed = allObserved(run);
  const keys = observed.flatMap(({ steps }) => steps.flatMap((step) => (step.slot === slot ? step.key : [])));
  const heal = healsOf(run).find(({ key }) => keys.includes(keyText(key)));
  const problem = observed.find(({ choiceProblem }) => choiceProblem)?.choiceProblem;
  if (problem) return problem;
  if (!heal && run.status === 'passed') return 'the test passes as it is now';
  if (!heal && keys.length > 0)
    return 'no locator finds just that element within what the test wrote. Give one with --use';
  if (!heal) return 'the test no longer comes to that step as it was. Run "npx mendwright heal" again';

  const { repairs, questions } = draftFromRuns(project, [run], [run], (test) => oracleOf(project.root, test).case);
  for (const whole of [...repairs, ...questions]) {
    const made = whole.needs.find(({ heals }) => heals?.includes(heal.id));
    if (!made) continue;
    for (const each of whole.needs) reviewDraft(project, each);
    lower(made, 'review', BY_HAND);
    if (made.standing === 'withheld') return made.reason;
    const repair = upTo(whole, ({ standing }) => standing === 'withheld');
    made.reason = BY_HAND;
    return repair?.needs.includes(made) ? { heal, made, repair } : 'an earlier step of the test has no repair';
  }
  const stopped = stoppedWriteIn(run);
  if (!heal.proven) return stopped ? `with that element the test would send ${stopped}; that was stopped` : heal.proof;
  return leavesDeadCheck(run, [heal])
    ? 'a negative check in the test names a hook that is gone, and could no longer fail. Change that check first'
    : 'no edit of the test code can say that, as where it would drop a variable. Change it by hand';
}

/** `unseen` is a risk that the person could not know of when choosing. */
async function proveChoice(
  project: RepairProject,
  run: TestResult,
  { heal, made, repair }: DraftedChoice,
): Promise<{ readonly proven: Proven[]; readonly unseen: string | undefined }> {
  const known = made.caution;
  made.caution = undefined;
  const proven = await new ProofRuns(project, baselineFromTriage(project.root, [repair])).runAffected([repair]);
  const own = proven.filter(({ needs }) => needs.includes(made));
  const trial = trialOf(run, heal);
  // With no effect that it has repeated, only the rest of the test can speak for an action.
  if (own.every(({ isPartial }) => isPartial) && trial && !isCertain(run, trial)) addCaution(made, FAILS_FURTHER_ON);
  if (trial && pickOf(trial)?.doubts.includes('item-reworded')) addCaution(made, REASONS['item-reworded']);
  for (const error of own.flatMap(({ serverErrors }) => serverErrors)) addCaution(made, `in its run, ${error}`);
  const unseen = made.caution;
  addCaution(made, known ?? BY_HAND);
  return { proven, unseen };
}
