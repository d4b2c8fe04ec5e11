import type { LanguageModel } from '../llm/language-model.js';
import { modelSettings } from '../llm/settings.js';
import type { Trial, TrialCandidate, TrialHints } from '../model/trial.js';
import { UserError } from '../model/user-error.js';
import type { SuiteRunner } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { getsFurther, optionalSlots, suspectsIn } from './backtracking.js';
import { checkRan } from './check-ran.js';

/** After the first trial run. Each costs a run of the tests that have a candidate left. */
const MAX_RETRIES = 3;

/** Runs failed tests again, letting each try what the policy leaves to a person. Gives the run that got furthest. */
export async function runTrials(
  runner: SuiteRunner,
  folder: string,
  failed: readonly TestResult[],
  warn: (warning: string) => void,
  hints?: TrialHints,
): Promise<Map<string, TestResult>> {
  const results = new Map<string, TestResult>();
  const picks = optionalSlots(failed);
  /** By slot, the ids of the candidates that are still to be tried. */
  const untried = new Map<string, string[]>();
  const order = orderer(warn);
  for (let tests = failed, round = 0; tests.length > 0 && round <= MAX_RETRIES; round++) {
    const purpose = round === 0 ? 'running the failures again, with trials' : 'trying other candidates';
    const run = await runner.run({ purpose, mode: 'heal', tests, commandRun: { folder, trials: true, hints, picks } });
    if (round === 0 && run.results.length === 0) checkRan(run);
    for (const { warnings } of run.results.flatMap(({ records }) => records)) warnings.forEach(warn);
    const ran = tests.flatMap((test) => run.find(test) ?? []).filter(({ status }) => status !== 'skipped');
    for (const result of ran) {
      const best = results.get(testId(result));
      if (!best || getsFurther(result, best)) results.set(testId(result), result);
    }

    // Tests with one cause go back together.
    const changed = new Set<string>();
    const goesBack = async (result: TestResult): Promise<boolean> => {
      for (const trial of suspectsIn(result, [...results.values()])) {
        if (changed.has(trial.slot)) return true;
        const left = untried.get(trial.slot) ?? (await order(trial));
        const next = left.shift();
        untried.set(trial.slot, left);
        if (next === undefined) continue;
        picks[trial.slot] = next;
        changed.add(trial.slot);
        return true;
      }
      return false;
    };
    const retried: TestResult[] = [];
    for (const result of ran) if (await goesBack(result)) retried.push(result);
    tests = retried;
  }
  return results;
}

/** Orders the candidates that were not picked. A configured model may do so; whichever passes is still a proposal. */
function orderer(warn: (warning: string) => void): (trial: Trial) => Promise<string[]> {
  const settings = modelSettings();
  let model: LanguageModel | undefined;
  return async ({ candidates, pick, sought }) => {
    let rest: readonly TrialCandidate[] = candidates.filter(({ isTriable }, index) => isTriable && index !== pick);
    if (settings && rest.length > 1) {
      model ??= new (await import('../llm/language-model.js')).LanguageModel(settings);
      try {
        const order = await model.rank(
          sought,
          rest.map(({ element }) => element),
        );
        rest = order.flatMap((index) => rest[index] ?? []);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        warn(error.message);
      }
    }
    return rest.map(({ id }) => id);
  };
}
