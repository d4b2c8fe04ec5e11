import type { Case } from '../cases/case.js';
import { addStepToCase, renameInCase } from '../cases/update-case.js';
import { keyText } from '../match/align.js';
import { compareNames } from '../match/names.js';
import { printChain } from '../model/chain.js';
import type { MissingStep } from '../model/trial.js';
import type { Edit } from '../model/patch.js';
import { REASONS } from '../model/reasons.js';
import { decide } from '../policy/decide.js';
import type { TestResult } from '../runner/test-results.js';
import { sameEdit } from '../source/edits.js';
import { addClick } from '../source/step-edits.js';
import { allObserved, healsOf, trialOf } from '../triage/run-facts.js';
import { type HealPlan, planLocators } from './plan-locators.js';
import { type Draft, draft, type TestRepair } from './draft.js';
import type { RepairProject } from './repair-project.js';

type CaseOf = (test: TestResult) => Case | undefined;

/** Drafts for the heals and missing steps of runs that passed. A run with a step that no edit can stand for is left out. */
export function draftFromRuns(
  project: RepairProject,
  runs: readonly TestResult[],
  all: readonly TestResult[],
  caseOf: CaseOf,
): TestRepair[] {
  const plans = planLocators(project.suite, runs, all, (file) => project.mayEdit(file));
  const locators = sharingEdits(plans).map((group) => ({ group, made: locatorDraft(project, group, caseOf) }));
  const clicks: Draft[] = [];
  const clickFor = (run: TestResult, missing: MissingStep): Draft | undefined => {
    const made = flowDraft(project, missing, caseOf(run));
    const known = clicks.find(({ edits: [edit] }) => edit && made?.edits[0] && sameEdit(edit, made.edits[0]));
    if (made && !known) clicks.push(made);
    return known ?? made;
  };
  return runs.flatMap((run) => {
    const needs = [
      ...healsOf(run).map((heal) => locators.find(({ group }) => group.some((plan) => plan.heal === heal))?.made),
      ...allObserved(run).flatMap(({ missingSteps }) => missingSteps.map((missing) => clickFor(run, missing))),
    ];
    return needs.every((each) => each !== undefined) ? { test: run, needs: [...new Set(needs)] } : [];
  });
}

/** Plans that share an edit are one patch. */
function sharingEdits(plans: readonly HealPlan[]): HealPlan[][] {
  return plans.reduce<HealPlan[][]>((groups, plan) => {
    const shares = (group: readonly HealPlan[]): boolean =>
      group.some(({ edits }) => edits.some((edit) => plan.edits.some((own) => sameEdit(edit, own))));
    return [...groups.filter((group) => !shares(group)), [...groups.filter(shares).flat(), plan]];
  }, []);
}

function locatorDraft(project: RepairProject, plans: readonly HealPlan[], caseOf: CaseOf): Draft {
  const tried = plans.find(({ run, heal }) => trialOf(run, heal));
  const { heal, better } = tried ?? (plans[0] as HealPlan);
  const doubt = plans.find((plan) => plan.doubt)?.doubt;
  const isRedrawn = plans.some((plan) => trialOf(plan.run, plan.heal)?.reason === 'effect-differs');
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
    reason: isRedrawn ? REASONS['effect-differs'] : (!tried && doubt) || heal.allowedBecause,
    caution: plans.flatMap((plan) => trialOf(plan.run, plan.heal)?.caution ?? [])[0] ?? doubt,
    heals: [...new Set(plans.map((plan) => plan.heal.id))],
    retired: plans.map(({ run, heal: { key } }) => ({
      file: run.file,
      titles: key.phase.endsWith('All') ? [] : run.titles,
      key: keyText(key),
    })),
  });
}

function flowDraft(project: RepairProject, missing: MissingStep, found: Case | undefined): Draft | undefined {
  const { click, locator, usedAt, controlName, revealedName } = missing;
  const edit =
    usedAt && project.mayEdit(usedAt.file) ? addClick(project.suite.project, click, locator, usedAt) : undefined;
  return (
    edit &&
    draft({
      kind: 'flow',
      old: printChain(locator),
      new: `${printChain(click)}.click(), then ${printChain(locator)}`,
      edits: [edit],
      documentEdits: found
        ? addStepToCase(project.read(found.file) ?? '', found, revealedName, `Click "${controlName}"`)
        : [],
      standing: 'review',
      reason: decide({ kind: 'flow' }).reason,
    })
  );
}
