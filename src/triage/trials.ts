import type { LanguageModel } from '../llm/language-model.js';
import { modelSettings } from '../llm/settings.js';
import type { Trial, TrialHints } from '../model/trial.js';
import { printElementInContext } from '../model/print-element.js';
import { UserError } from '../model/user-error.js';
import type { SuiteRunner } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { abortedIn, allObserved, healsOf, trialOf, unprovenHealOf } from './run-facts.js';
import { checkRan } from './check-ran.js';

/** Each costs a run. */
const MAX_TRIES = 3;

/** The trial that was the wrong guess: it did not have the remembered effect, or wrote something else. */
function wrongGuessIn(result: TestResult): Trial | undefined {
  const heal = unprovenHealOf(result);
  if (heal) return trialOf(result, heal);
  return abortedIn(result).length > 0
    ? allObserved(result)
        .flatMap(({ trials }) => trials)
        .at(-1)
    : undefined;
}

/** Runs failed tests again, letting each try what the policy leaves to a person. A wrong guess is followed by the next. */
export async function runTrials(
  runner: SuiteRunner,
  folder: string,
  failed: readonly TestResult[],
  warn: (warning: string) => void,
  hints?: TrialHints,
): Promise<Map<string, TestResult>> {
  const results = new Map<string, TestResult>();
  const orders = new Map<string, readonly number[]>();
  const picks: Record<string, string> = {};
  const rank = ranker(warn);
  for (let tests = failed, round = 0; tests.length > 0; round++) {
    const purpose = round === 0 ? 'running the failures again, with trials' : 'trying other candidates';
    const run = await runner.run({ purpose, mode: 'heal', tests, commandRun: { folder, trials: true, hints, picks } });
    if (round === 0 && run.results.length === 0) checkRan(run);
    const retried: TestResult[] = [];
    for (const result of tests.flatMap((test) => run.find(test) ?? []).filter(({ status }) => status !== 'skipped')) {
      const guess = wrongGuessIn(result);
      if (round === 0 || !guess) results.set(testId(result), result);
      if (!guess) continue;
      const order = orders.get(guess.slot) ?? [0, ...(await rank(result, guess))].slice(0, MAX_TRIES);
      orders.set(guess.slot, order);
      const next = order[order.indexOf(guess.pick ?? 0) + 1];
      if (next === undefined) continue;
      picks[guess.slot] = String(next);
      retried.push(result);
    }
    tests = retried;
  }
  return results;
}

/** Orders the candidates after the first. A configured model may choose among them; whichever passes is still a proposal. */
function ranker(warn: (warning: string) => void): (result: TestResult, guess: Trial) => Promise<number[]> {
  const settings = modelSettings();
  let model: LanguageModel | undefined;
  return async (result, guess) => {
    const rest = guess.candidates.slice(1).map(({ element }) => element);
    const remembered = healsOf(result).find((heal) => trialOf(result, heal) === guess)?.remembered;
    let order = rest.map((_, index) => index);
    if (settings && remembered && rest.length > 1) {
      model ??= new (await import('../llm/language-model.js')).LanguageModel(settings);
      try {
        order = await model.rank(printElementInContext(remembered), rest);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        warn(error.message);
      }
    }
    return order.map((index) => index + 1);
  };
}
