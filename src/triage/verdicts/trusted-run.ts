// What follows a guess, or a write that we stopped, is our own doing and no evidence against the app.
import { isProvable } from '../../match/proof.js';
import type { ElementFacts } from '../../model/fingerprint.js';
import type { Heal } from '../../model/records.js';
import type { Trial } from '../../model/trial.js';
import type { TestResult } from '../../runner/test-results.js';
import { allObserved, healsOf, pickOf, stoppedWriteIn, trialOf } from '../run-facts.js';
import type { TestFacts } from '../test-facts.js';
import { lastFailure } from '../test-runs.js';

/** A field's label is its name. */
const labelOf = ({ tag, name, label }: ElementFacts): string | undefined =>
  /^(?:input|select|textarea)$/.test(tag) ? name || label : label;

const keepsLabel = ({ remembered, present }: Heal): boolean =>
  !!labelOf(remembered) && remembered.tag === present?.tag && labelOf(remembered) === labelOf(present);

/** Whether the step's element is known well enough to blame the app for what came of it. */
export function isCertain(run: TestResult, trial: Trial): boolean {
  const { backing = 'guess', doubts = [] } = pickOf(trial) ?? {};
  if (backing === 'commit') return true;
  const heal = healsOf(run).find((each) => trialOf(run, each) === trial);
  const isUndoubted = trial.hasMemory && doubts.length === 0;
  if (trial.outcome !== 'passed') {
    // A value is known by its label, whatever has become of the markup around it.
    const isLabelled = trial.kind === 'check' && !!heal && keepsLabel(heal);
    return isUndoubted && (isLabelled || (backing === 'memory' && trial.screen !== 'changed'));
  }
  // A check that passed has changed nothing.
  if (trial.kind !== 'action') return true;
  // An action that repeated its effect was the right one, except that any field takes a value.
  const effect = heal?.effect;
  const isTelling = isProvable(effect) && !effect.change?.field && trial.reason !== 'effect-differs';
  return (trial.hasMemory && isTelling) || (isUndoubted && backing === 'memory');
}

export const triedIn = (run: TestResult): Trial[] =>
  allObserved(run).flatMap(({ trials }) => trials.filter(({ pick }) => pick !== undefined));

const isTrusted = (run: TestResult): boolean =>
  !stoppedWriteIn(run) && triedIn(run).every((trial) => isCertain(run, trial));

/** The run that got furthest, unless its failure may be our own doing. */
export const trustedRun = (facts: TestFacts): TestResult | undefined => [lastFailure(facts)].find(isTrusted);
