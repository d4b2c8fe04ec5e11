import type { Case, CaseFile } from '../../cases/case.js';
import { plainText } from '../../model/plain-text.js';
import { withoutLeadIn } from './clauses.js';
import { isCheck } from './intent.js';
import { readSteps, type Step } from './read-steps.js';
import { withArgument } from './step-arguments.js';
import { asOrder } from './verbs.js';

export interface EnglishTest {
  readonly file: string;
  readonly line: number;
  /** The group's title, if there is one, then its own. */
  readonly titles: readonly string[];
  readonly seed?: string | undefined;
  readonly steps: readonly Step[];
  /** What keeps it from running, each as `file:line: …`. */
  readonly problems: readonly string[];
}

export const stepsOfCase = ({ steps }: Pick<Case, 'steps'>): Step[] =>
  readSteps(
    steps.flatMap((step) => [withArgument(step), ...step.expected.map((result) => ({ ...result, expected: true }))]),
  );

const stepProblems = (file: string, steps: readonly Step[]): string[] =>
  steps.flatMap(({ line, text, problem }) =>
    problem ? [`${file}:${line}: cannot read "${plainText(text)}": ${problem}`] : [],
  );

const PLAINLY_A_STEP =
  /^(?:click|tap|press|type|enter|fill|select|tick|untick|go to|navigate|visit|open|search for|(?:sign|log) in|verify|assert|expect|check|make sure)\s/i;

/** Text outside the tests that reads as a step becomes a failing test, so that nothing is skipped in silence. */
export function testsOf({ file, cases, notes, emptyHeadings }: CaseFile): EnglishTest[] {
  const seen = new Map<string, number>();
  const tests = cases.map((each): EnglishTest => {
    const steps = stepsOfCase(each);
    const problems = stepProblems(file, steps);
    if (problems.length === 0 && !steps.some((step) => step.intents.some(isCheck)))
      problems.push(
        `${file}:${each.line}: this test has no check, so it could never notice a bug. Add a step such as: verify "Saved" is shown.`,
      );
    const key = `${each.group}\n${each.title}`;
    const repeat = seen.set(key, (seen.get(key) ?? 0) + 1).get(key);
    const title = repeat === 1 ? each.title : `${each.title} (${repeat})`;
    return {
      file,
      line: each.line,
      titles: each.group ? [each.group, title] : [title],
      seed: each.seed,
      steps,
      problems,
    };
  });
  const stray = (line: number, problem: string): EnglishTest => ({
    file,
    line,
    titles: [`line ${line}`],
    steps: [],
    problems: [`${file}:${line}: ${problem}`],
  });
  const readsAsStep = (text: string): boolean => PLAINLY_A_STEP.test(asOrder(withoutLeadIn(text)));
  const strays = [...notes.filter((note) => !note.labelled), ...emptyHeadings]
    .filter(({ text }) => readsAsStep(text))
    .map(({ text, line }) =>
      stray(
        line,
        `"${plainText(text)}" reads as a step, but is in no test. Move it into one, or under a "Background" heading, or make it a comment with //.`,
      ),
    );
  const all = [...tests, ...strays];
  return all.length > 0 ? all : [stray(1, 'the file has no steps.')];
}
