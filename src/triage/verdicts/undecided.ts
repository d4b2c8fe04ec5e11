import { printChain } from '../../model/chain.js';
import { printElement } from '../../model/print-element.js';
import { whyRefused } from '../../model/reasons.js';
import type { TestResult } from '../../runner/test-results.js';
import { failedStepOf, failedTrialOf, observedOf, refusalOf, stoppedWriteIn, unprovenHealOf } from '../run-facts.js';
import type { TestFacts } from '../test-facts.js';
import { lastFailure } from '../test-runs.js';
import { countsHiddenCopies } from '../wrong-value.js';
import { whatFails } from './failing.js';
import type { Diagnosis } from './rule.js';

const LOOK = 'Look at the screenshot. If the page is right, change the step; if not, this is a bug.';

/** Nothing shows whether the app or the test is wrong. */
export function undecided(facts: TestFacts): Diagnosis {
  const run = lastFailure(facts);
  const summary = failedProof(run) ?? missingElement(run) ?? otherFailure(run);
  return { verdict: 'undecided', confidence: 'low', summary, cause: failedStepOf(run), advice: LOOK };
}

function failedProof(run: TestResult): string | undefined {
  const [heal, write] = [unprovenHealOf(run), stoppedWriteIn(run)];
  if (!heal) return write && `The test may pass on other elements, but in a trial it would have sent ${write}.`;
  const found = `${printChain(heal.locator)} may now be ${printElement(heal.present ?? heal.remembered)}`;
  if (write)
    return `${found}, but in a trial it would ${heal.failure === 'extra-write' ? 'also ' : ''}have sent ${write}.`;
  return `${found}, but ${heal.kind === 'action' ? heal.proof : `${heal.key.action} fails on it`}.`;
}

function missingElement(run: TestResult): string | undefined {
  const [trial, refusal] = [failedTrialOf(run), refusalOf(run)];
  if (refusal?.reason === 'rejected' || (refusal && !trial))
    return `${printChain(refusal.locator)} no longer finds ${printElement(refusal.remembered)}: ${whyRefused(refusal)}.`;
  if (!trial) return undefined;
  const locator = printChain(trial.locator);
  if (trial.outcome === 'ambiguous') return `${locator} does not find its element, and several fit equally well.`;
  return trial.screen === 'changed'
    ? `${locator} does not find its element, on a screen that has changed too much to tell whether it is gone.`
    : `${locator} does not find its element, and nothing shows whether it is gone or has changed.`;
}

function otherFailure(run: TestResult): string {
  if (countsHiddenCopies(run)) return `${whatFails(run)}, only because it also counts elements that are hidden.`;
  const count = /strict mode violation: .* resolved to (\d+) elements/.exec(observedOf(run)?.error ?? '')?.[1];
  return `${whatFails(run)}${count ? `, which now finds ${count} elements` : ', and nothing shows that the app is at fault'}.`;
}
