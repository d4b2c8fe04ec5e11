import { isDeepStrictEqual } from 'node:util';
import type { Case } from '../cases/case.js';
import { addStepToCase, renameInCase } from '../cases/update-case.js';
import { keyText } from '../match/align.js';
import { compareNames } from '../match/names.js';
import { printChain } from '../model/chain.js';
import type { Heal } from '../model/records.js';
import type { MissingStep, RanStep } from '../model/trial.js';
import { type Edit, printTestName } from '../model/patch.js';
import { REASONS } from '../model/reasons.js';
import { decide } from '../policy/decide.js';
import { listed, type TestResult } from '../runner/test-results.js';
import { sameEdit } from '../source/edits.js';
import { addClick, clickOption } from '../source/step-edits.js';
import { printReplacement } from '../triage/hints/replacements.js';
import {
  allObserved,
  hasPassed,
  passedStepsOf,
  pickOf,
  stepsThrough,
  stoppedWriteIn,
  trialOf,
  unprovenHealOf,
} from '../triage/run-facts.js';
import { leavesDeadCheck, reachesStoppedWrite, usableHeals } from '../triage/usable-heals.js';
import { causeOfChange } from './merge-causes.js';
import { type HealPlan, planLocators } from './plan-locators.js';
import { addCaution, type Draft, draft, draftsOf, lower, type TestRepair, withDrafts } from './draft.js';
import type { RepairProject } from './repair-project.js';

type CaseOf = (test: TestResult) => Case | undefined;

/** A draft, and how many steps pass once it works. Without a draft, no edit can stand for the step. */
interface Need {
  readonly made: Draft | undefined;
  readonly stepsToPass: number;
}

/** Drafts for the heals and missing steps of runs, as far as each run bears them out and edits can stand for them. */
export function draftFromRuns(
  project: RepairProject,
  runs: readonly TestResult[],
  all: readonly TestResult[],
  caseOf: CaseOf,
): { readonly repairs: TestRepair[]; readonly questions: TestRepair[]; readonly leftOut: TestResult[] } {
  const usable = runs.map((run) => ({ run, ...usableHeals(run) }));
  const wanted = usable.flatMap(({ run, fixes, unjudged }) =>
    [...fixes, ...unjudged].filter((heal) => !keepsItsLocator(run, heal)).map((heal) => ({ run, heal })),
  );
  const plans = planLocators(project.suite, wanted, all, (file) => project.mayEdit(file));
  const locators = sharingEdits(plans).map((group) => ({ group, made: locatorDraft(project, group, caseOf) }));
  const forHeal = (run: TestResult, heal: Heal): Need => ({
    made: locators.find(({ group }) => group.some((plan) => plan.heal === heal))?.made,
    stepsToPass: stepsThrough(run, keyText(heal.key)),
  });
  const written = plans.map(({ heal }) => heal);
  const offered = usable.filter(({ run }) => !leavesDeadCheck(run, written));
  const drafted = offered.flatMap(({ run, fixes }) => {
    // The clicks on a drawn select are a heal, and the proof of a draft is not guarded.
    const isBorneOut = ({ clicksOption, usedAt }: MissingStep): boolean =>
      !clicksOption || fixes.some((heal) => isDeepStrictEqual(heal.usedAt, usedAt));
    const clicks = allObserved(run).flatMap(({ missingSteps }) => missingSteps.filter(isBorneOut));
    const needs = [
      ...clicks.flatMap((missing) => forClick(project, run, missing, caseOf(run)) ?? []),
      ...fixes.filter((heal) => !keepsItsLocator(run, heal)).map((heal) => forHeal(run, heal)),
    ];
    return (
      toRepair(
        run,
        needs.toSorted((a, b) => a.stepsToPass - b.stepsToPass),
      ) ?? []
    );
  });
  const shared = draftsOf(drafted);
  const leftOut = offered
    .map(({ run }) => run)
    .filter((run) => reachesStoppedWrite(run, (heal) => shared.some((each) => each === forHeal(run, heal).made)));
  for (const run of leftOut) {
    const { made } = forHeal(run, unprovenHealOf(run) as Heal);
    if (made) warnOfWrite(made, run);
  }
  const repairs = drafted.filter(({ test }) => !leftOut.some((run) => run === test));
  const proved = new Set(draftsOf(repairs));
  const questions = offered.flatMap(({ run, fixes, unjudged: later }) => {
    const unjudged = leftOut.includes(run) ? [...fixes, ...later] : later;
    const needs = unjudged.map((heal) => forHeal(run, heal).made);
    if (needs.length === 0 || !needs.every((each) => each !== undefined)) return [];
    const unproved = [...new Set(needs)].filter((each) => !proved.has(each));
    const stepsToPass = Math.max(...unjudged.map(({ key }) => stepsThrough(run, keyText(key))));
    for (const each of unproved) askAboutWrite(each, run, stepsToPass);
    return { test: run, needs: [...new Set(needs)], isPartial: true };
  });
  return { repairs, questions, leftOut };
}

/** The locator of a select that the page now draws may be as good as ever. Only its step changes. */
const keepsItsLocator = (run: TestResult, { key, locator }: Heal): boolean =>
  key.action === 'selectOption' &&
  allObserved(run).some(({ locators }) =>
    locators[keyText(key)]?.some((each) => printChain(each) === printChain(locator)),
  );

function toRepair(run: TestResult, needs: readonly Need[]): TestRepair | undefined {
  const gap = needs.findIndex(({ made }) => !made);
  const written = gap < 0 ? needs : needs.slice(0, gap);
  const repair = {
    test: run,
    needs: written.flatMap(({ made }) => made ?? []),
    stepsToPass: written.map(({ stepsToPass }) => stepsToPass),
    isPartial: gap >= 0 || !hasPassed(run),
  };
  return written.length > 0 ? withDrafts(repair, (each) => each) : undefined;
}

/** Undefined where the run did not get past the step that the click was for. */
function forClick(
  project: RepairProject,
  run: TestResult,
  missing: MissingStep,
  found: Case | undefined,
): Need | undefined {
  const isRevealed = ({ locator, usedAt }: RanStep): boolean =>
    printChain(locator) === printChain(missing.locator) && usedAt?.line === missing.usedAt?.line;
  const step = passedStepsOf(run).find(isRevealed);
  if (!step && !hasPassed(run)) return undefined;
  return { made: flowDraft(project, missing, found), stepsToPass: stepsThrough(run, step?.key ?? '') };
}

function warnOfWrite(made: Draft, run: TestResult): void {
  lower(made, 'review', 'only a person can let its write through');
  addCaution(made, `with it, "${printTestName(run)}" sends ${stoppedWriteIn(run)}, which a trial stopped`);
}

function askAboutWrite(made: Draft, run: TestResult, stepsToPass: number): void {
  lower(made, 'review', 'only a person can let its write through');
  addCaution(
    made,
    `a trial stopped ${stoppedWriteIn(run)}, so the test has not passed with it. Approving runs the test, and sends that`,
  );
  made.owed = [
    ...(made.owed ?? []),
    { test: listed(run), stepsToPass: Number.isFinite(stepsToPass) ? stepsToPass : undefined },
  ];
}

/** Plans that share an edit are one patch. */
function sharingEdits(plans: readonly HealPlan[]): HealPlan[][] {
  return plans.reduce<HealPlan[][]>((groups, plan) => {
    const shares = (group: readonly HealPlan[]): boolean =>
      group.some(({ edits }) => edits.some((edit) => plan.edits.some((own) => sameEdit(edit, own))));
    return [...groups.filter((group) => !shares(group)), [...groups.filter(shares).flat(), plan]];
  }, []);
}

function locatorDraft(project: RepairProject, group: readonly HealPlan[], caseOf: CaseOf): Draft {
  // What a failed run adds to a place that a passing test mends takes nothing from that repair.
  const passing = group.filter(({ run }) => hasPassed(run));
  const plans = passing.length > 0 ? passing : group;
  const tried = plans.find(({ run, heal }) => trialOf(run, heal));
  const replacement = plans
    .flatMap(({ run, heal }) => trialOf(run, heal) ?? [])
    .flatMap((trial) => pickOf(trial)?.replacement ?? [])[0];
  const { heal, better } = tried ?? (plans[0] as HealPlan);
  const doubt = plans.find((plan) => plan.doubt)?.doubt;
  const isRedrawn = plans.some((plan) => trialOf(plan.run, plan.heal)?.reason === 'effect-differs');
  const reason = isRedrawn ? REASONS['effect-differs'] : (!tried && doubt) || heal.allowedBecause;
  const renames = ({ run, heal: { remembered, present } }: HealPlan): Edit[] => {
    const [found, before, after] = [caseOf(run), remembered.name ?? remembered.text, present?.name ?? present?.text];
    if (!found || !before || !after || compareNames(before, after) === 'equivalent') return [];
    return renameInCase(project.read(found.file) ?? '', found, before, after);
  };
  return draft({
    id: heal.id,
    kind: 'locator',
    old: printChain(heal.locator),
    new: printChain(better),
    edits: plans.flatMap(({ edits }) => edits),
    documentEdits: plans.filter((plan) => plan.heal.kind === 'action' && trialOf(plan.run, plan.heal)).flatMap(renames),
    standing: tried || doubt ? 'review' : 'automatic',
    reason: replacement ? printReplacement(replacement) : reason,
    cause: replacement ? { key: printReplacement(replacement) } : causeOfChange(heal, better),
    caution: plans.flatMap((plan) => trialOf(plan.run, plan.heal)?.caution ?? [])[0] ?? doubt,
    heals: [...new Set(group.map((plan) => plan.heal.id))],
    retired: plans.map(({ run, heal: { key } }) => ({
      file: run.file,
      titles: key.phase.endsWith('All') ? [] : run.titles,
      key: keyText(key),
    })),
  });
}

function flowDraft(project: RepairProject, missing: MissingStep, found: Case | undefined): Draft | undefined {
  const { click, locator, usedAt, controlName, revealedName, clicksOption } = missing;
  if (!usedAt || !project.mayEdit(usedAt.file)) return undefined;
  const sources = project.suite.project;
  const edit = clicksOption
    ? clickOption(sources, locator, usedAt, clicksOption.exact)
    : addClick(sources, click, locator, usedAt);
  return (
    edit &&
    draft({
      kind: 'flow',
      old: printChain(locator),
      new: `${printChain(click)}.click(), then ${clicksOption ? 'a click on the option' : printChain(locator)}`,
      edits: [edit],
      documentEdits:
        found && !clicksOption
          ? addStepToCase(project.read(found.file) ?? '', found, revealedName, `Click "${controlName}"`)
          : [],
      standing: 'review',
      reason: decide({ kind: 'flow' }).reason,
      caution: clicksOption && 'a click on an option does not show that the form keeps the choice',
    })
  );
}
