import { isDeepStrictEqual } from 'node:util';
import { type Chain, link, printChain } from '../../model/chain.js';
import { plainText } from '../../model/plain-text.js';
import type { Replacement } from './absences.js';
import { type Outcome, outcomeOf } from '../core/call.js';
import { countOf, locate } from '../../locators/locate.js';
import type { PassedCheck } from './negative-checks.js';
import type { AbsenceStep } from './absence-step.js';
import { snapshotAbsence } from './snapshot-absence.js';

/** Until the test has healed, its result does not depend on the answer, so it is not worth a long wait. */
const UNHEALED_PATIENCE_MS = 500;

/** Runs a step that accepts a missing element. It never starts a heal, but it follows one. */
export async function runAbsence<Result>(step: AbsenceStep<Result>): Promise<Outcome<Result>> {
  const { call, absences, negativeChecks, readOptions, mode } = step;
  const replacements = absences.replacementsFor(call.frame, call.chain, call.use, readOptions);
  const outcome = replacements.length > 0 ? await runOnStandIns(step, replacements) : await outcomeOf(call.run());
  const check = outcome.ok ? await negativeChecks.notePassed(step) : undefined;
  if (check) check.followsHeals = replacements.length > 0;
  if (!outcome.ok || mode === 'record' || replacements.length > 0) return outcome;
  const hasSnapshot = !absences.isWorking(call.frame, call.chain) && (await snapshotAbsence(step));
  if (check) check.followsHeals = hasSnapshot;
  return (check && mode === 'heal' && (await runRespelled(step, check, outcome))) || outcome;
}

async function runOnStandIns<Result>(
  step: AbsenceStep<Result>,
  replacements: readonly Replacement[],
): Promise<Outcome<Result>> {
  const { call } = step;
  const matches = (await countOf(call.frame, call.chain)) !== 0;
  let outcome = matches ? await outcomeOf(call.run()) : undefined;
  if (outcome && (!outcome.ok || call.use.kind === 'probe' || call.use.aboutText)) return outcome;
  for (const replacement of replacements) {
    outcome = await runOn(step, replacement, outcome !== undefined);
    if (!outcome.ok) break;
  }
  return outcome as Outcome<Result>;
}

/** Asks the check again in the page's present spelling. Only in a test that has healed is that the step's outcome. */
async function runRespelled<Result>(
  step: AbsenceStep<Result>,
  check: PassedCheck,
  written: Outcome<Result>,
): Promise<Outcome<Result> | undefined> {
  const { call, testLog, negativeChecks } = step;
  const [first, ...others] = await negativeChecks.respelledLocators(check);
  if (!first) return undefined;
  const chain: Chain = [...first, ...others.map((other) => link('or', { chain: other }))];
  const patience = testLog.hasHealed ? undefined : UNHEALED_PATIENCE_MS;
  const outcome = await runOn(step, { frame: call.frame, chain }, true, patience);
  await negativeChecks.lookForWrapper(check, chain);
  const isSameAnswer = call.use.kind !== 'probe' || isDeepStrictEqual(outcome, written);
  check.respelled = { chain: first, holds: outcome.ok && (testLog.hasHealed || isSameAnswer) };
  return testLog.hasHealed ? outcome : undefined;
}

async function runOn<Result>(
  { call, deadline, readOptions }: AbsenceStep<Result>,
  { frame, chain }: Replacement,
  quiet: boolean,
  timeout = deadline.timeoutLeft,
): Promise<Outcome<Result>> {
  // A stand-in can match more than the original did, and any one of them that shows is enough.
  const narrowed = call.use.aboutVisibility ? [...chain, link('filter', { visible: true }), link('first')] : chain;
  const outcome = await outcomeOf(call.run({ locator: locate(frame, narrowed), timeout, quiet }));
  if (!outcome.ok) {
    const note = `mendwright: ${printChain(call.chain)} names what was re-found in this test, so this check must hold there too`;
    call.explain(outcome.error, plainText(readOptions.live.redact(note)));
  }
  return outcome;
}
