import { parseCases } from '../../cases/parse-cases.js';
import { testsOf } from '../../english/engine.js';
import { UserError } from '../../model/user-error.js';
import { type Plan, printPlanFile, writePlan } from '../plan/write-plan.js';

export interface AgentPlan {
  readonly name: string;
  readonly scenarios: readonly {
    readonly group?: string | undefined;
    readonly title: string;
    readonly steps: readonly {
      readonly action: string;
      readonly expected?: readonly string[] | undefined;
      readonly observed?: readonly string[] | undefined;
    }[];
  }[];
  readonly notExplored?: readonly string[] | undefined;
}

/** Saves an agent's plan as drafts, if `generate` can read all of it. Returns the file. */
export function savePlan(root: string, seed: string, { name, scenarios, notExplored = [] }: AgentPlan): string {
  const plan: Plan = {
    name,
    seed,
    scenarios: scenarios.map(({ group = name, title, steps }) => ({
      group,
      title,
      steps: steps.map(({ action, expected = [], observed = [] }) => ({
        text: action,
        expected: [...expected.map((text) => ({ text })), ...observed.map((text) => ({ text, observed: true }))],
      })),
    })),
    notExplored: notExplored.map((what) => ({ what, why: 'left out by the planner' })),
  };
  const read = parseCases(printPlanFile(plan), 'plan');
  const stepsIn = (all: readonly { readonly steps: readonly unknown[] }[]): number =>
    all.flatMap(({ steps }) => steps).length;
  const isAsGiven =
    read.cases.length === scenarios.length &&
    stepsIn(read.cases) === stepsIn(scenarios) &&
    read.cases.every((each) => each.status === 'draft' && each.seed === seed && !each.testFile);
  if (!isAsGiven)
    throw new UserError(
      'a title or a step reads as a label or a section, such as "Status:" or "Background". Reword it.',
    );
  const problems = testsOf(read).flatMap(({ titles, problems: own }) =>
    own.map((text) => `${titles.at(-1)}: ${text.replace(/^plan:\d+: /, '')}`),
  );
  if (problems.length > 0)
    throw new UserError(['nothing was saved. Reword these, and save again:', ...problems].join('\n'));
  return writePlan(root, plan);
}
