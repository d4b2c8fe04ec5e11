// Verdicts on a test that fails in every run. Each needs evidence of its own.
import { compareNames, related } from '../../match/names.js';
import { reachesOutside } from '../../match/proof.js';
import { printChain } from '../../model/chain.js';
import { printElement } from '../../model/print-element.js';
import { type Reason, whyRefused } from '../../model/reasons.js';
import type { TestResult } from '../../runner/test-results.js';
import { printReplacement, spells } from '../hints/replacements.js';
import {
  abortedIn,
  failedStepOf,
  failedTrialOf,
  healsOf,
  lateStepOf,
  observedOf,
  pickOf,
  refusalOf,
  serverErrorsOf,
  stoppedWriteIn,
  trialOf,
  unprovenHealOf,
} from '../run-facts.js';
import type { TestFacts } from '../test-facts.js';
import { lastFailure } from '../test-runs.js';
import { valueOf, wrongValueIn } from '../wrong-value.js';
import type { Diagnosis, Rule } from './rule.js';
import { isCertain, triedIn, trustedRun } from './trusted-run.js';

const bug = (run: TestResult, confidence: Diagnosis['confidence'], summary: string): Diagnosis => ({
  verdict: 'product-bug',
  confidence,
  summary,
  cause: failedStepOf(run),
});

/** A server that fails is at fault even where only the locator's words speak for the steps before. */
const keptItsWords = (run: TestResult): boolean =>
  !stoppedWriteIn(run) &&
  triedIn(run).every((trial) => isCertain(run, trial) || (!trial.hasMemory && pickOf(trial)?.backing === 'words'));

export const serverFailed: Rule = (facts) => {
  const run = [lastFailure(facts), facts.first].find(keptItsWords);
  // A proof also sees the app's API on another site.
  const { failure, proof = '' } = (run && unprovenHealOf(run)) ?? {};
  const seen = run && serverErrorsOf(run).findLast((each) => !facts.usualErrors.includes(each));
  const error = seen ?? (failure === 'error' && proof.endsWith('5xx') ? proof : undefined);
  return error ? { verdict: 'product-bug', confidence: 'high', summary: `${error}.`, cause: error } : undefined;
};

/** The browser does not see the test's own requests. Playwright's error gives their status. */
export const ownRequestFailed: Rule = (facts) => {
  const run = trustedRun(facts);
  const error = (run && (observedOf(run)?.error ?? run.error)) ?? '';
  const status = /(?:apiRequestContext\.\w+:|toBeOK\(\)[^]*←) (5\d\d)\b/.exec(error)?.[1];
  return run && status ? bug(run, 'high', `A request of the test itself was answered with ${status}.`) : undefined;
};

export const checkIsDead: Rule = (facts) => {
  const refusal = refusalOf(lastFailure(facts));
  if (refusal?.reason !== 'check-dead') return undefined;
  return {
    verdict: 'intent-change',
    confidence: 'low',
    summary: `The test passes on re-found elements, but ${whyRefused(refusal)}.`,
    cause: `${printChain(refusal.key.locator)} ${refusal.key.action}`,
    advice: 'Make this check name what the page has now, and run heal again. Until then it would hide a bug.',
  };
};

export const arrivedLate: Rule = (facts) => {
  const run = trustedRun(facts);
  const late = run && lateStepOf(run);
  return run && late && bug(run, 'high', `${printChain(late.locator)} is now ready only after its deadline.`);
};

/** A page that only redraws in another way has lost nothing that is certain to matter. */
export const healLostEffect: Rule = (facts) => {
  const run = trustedRun(facts);
  const heal = run && unprovenHealOf(run);
  const reachedOutside = reachesOutside(heal?.effect ?? {});
  const isOnlyChange = run && healsOf(run).length === 1 && heal && !trialOf(run, heal);
  return run && heal?.failure === 'lost' && (reachedOutside || isOnlyChange)
    ? bug(run, reachedOutside ? 'high' : 'medium', `${printElement(heal.remembered)} was re-found, but ${heal.proof}.`)
    : undefined;
};

export const writeIsLost: Rule = (facts) => {
  const [write] = facts.lostWrites;
  const run = trustedRun(facts);
  if (!run || !write || facts.hasNewWrite || unprovenHealOf(run)?.kind === 'action') return undefined;
  return { ...bug(run, 'high', `The test's steps used to send ${write}, and no longer do.`), cause: write };
};

/** What a negative check says is absent was there. */
export const absenceIsUntrue: Rule = (facts) => {
  const run = trustedRun(facts);
  const [refusal, heal] = run ? [refusalOf(run), unprovenHealOf(run)] : [];
  if (run && refusal?.reason === 'absence-untrue')
    return bug(run, 'high', `${printElement(refusal.remembered)} is on the page, but ${whyRefused(refusal)}.`);
  if (!run || heal?.kind !== 'absence') return undefined;
  const element = printElement(heal.present ?? heal.remembered);
  return bug(
    run,
    'high',
    `${printChain(heal.locator)} was re-found as ${element}, and ${heal.key.action} fails on it.`,
  );
};

/** A commit that replaced the one text with the other shows a decision. So does a text that keeps the other's words. */
export const textIsReworded: Rule = (facts) => {
  const run = lastFailure(facts);
  const { expected, received } = wrongValueIn(run) ?? {};
  if (!expected || !received || hasAppError(facts, run)) return undefined;
  const replacement = facts.replacements.find(
    ({ old, new: next }) => spells(expected, old) && spells(received, next) && !spells(expected, next),
  );
  const isExplained =
    replacement && amountsIn(expected.replace(replacement.old, replacement.new)) === amountsIn(received);
  if (!isExplained && !isReworded(valueOf(expected), valueOf(received))) return undefined;
  return {
    verdict: 'intent-change',
    confidence: isExplained ? 'high' : 'low',
    summary: `The test expects ${expected}, and the page now says ${received}${isExplained ? `: ${printReplacement(replacement)}` : ''}.`,
    cause: `${expected} ${received}`,
  };
};

const amountsIn = (text: string): string => String(text.match(/\p{N}+/gu));

const isReworded = (before: unknown, after: unknown): boolean =>
  typeof before === 'string' &&
  typeof after === 'string' &&
  amountsIn(before) === amountsIn(after) &&
  (related(before, after) || compareNames(before, after) === 'equivalent');

/** A text that was found only by its likeness to a missing one is no wrong value, unless it contradicts that one. */
const mayBeReworded = (run: TestResult, expected = '', received = ''): boolean =>
  failedTrialOf(run)?.outcome === 'no-candidate' &&
  amountsIn(expected) === amountsIn(received) &&
  compareNames(expected, received) !== 'conflicting';

export const valueIsWrong: Rule = (facts) => {
  const run = trustedRun(facts);
  const wrong = run && wrongValueIn(run);
  if (!run || !wrong) return undefined;
  const { expected, received } = wrong;
  // A hidden element is as good as missing, and may have moved into a menu. Only memory can tell.
  if (received === 'hidden' && !facts.wasGreen) return undefined;
  if (mayBeReworded(run, expected, received)) return undefined;
  // A guessed subject with no text at all may be the field beside the message, or any empty box.
  if (received === '""' && failedTrialOf(run)?.outcome === 'check-failed') return undefined;
  return bug(
    run,
    'medium',
    `${whatFails(run)}${expected && received ? `: expected ${expected}, got ${received}` : ''}.`,
  );
};

export const controlIsDisabled: Rule = (facts) => {
  const run = trustedRun(facts);
  const { stuck, error = '' } = (run && observedOf(run)) ?? {};
  return run && stuck?.kind === 'action' && !failedTrialOf(run) && error.includes('element is not enabled')
    ? bug(run, 'medium', `${printChain(stuck.locator)} is there, but it stays disabled.`)
    : undefined;
};

/** With these, the closest element is known to be another one. */
const IS_ANOTHER: readonly Reason[] = ['no-candidate', 'look-alike', 'another-item', 'name-conflicts'];

export const elementIsGone: Rule = (facts) => {
  const run = trustedRun(facts);
  const refusal = run && refusalOf(run);
  if (!run || !refusal) return undefined;
  const trial = failedTrialOf(run);
  // A known bug gets no trial. Where nothing else had to heal, its screen counts as remembered.
  const isGone = trial
    ? trial.outcome === 'no-candidate' && trial.screen === 'as-remembered' && trial.actual === undefined
    : IS_ANOTHER.includes(refusal.reason) && healsOf(run).length === 0;
  if (!isGone) return undefined;
  const [before, now] = [printElement(refusal.remembered), refusal.present && printElement(refusal.present)];
  const why = whyRefused(refusal);
  return bug(
    run,
    trial ? 'high' : 'medium',
    now === before
      ? `${before} is on the page, but ${why}.`
      : `${before} is gone${now ? `. The closest is ${now}, but ${why}` : ''}.`,
  );
};

/** The best that a trial found is another kind of element, with another name, and it did nothing of what was remembered. */
export const onlyStrangersAreLeft: Rule = (facts) => {
  const run = lastFailure(facts);
  const [trial, heal] = [failedTrialOf(run), unprovenHealOf(run)];
  if (trial?.outcome !== 'effect-lost' || trial.screen !== 'as-remembered' || !heal?.effect?.writes?.length)
    return undefined;
  const { remembered, present } = heal;
  const wording = present?.name ?? present?.text;
  const keepsName = !!remembered.name && !!wording && related(remembered.name, wording);
  const isStranger = !!remembered.role && remembered.role !== present?.role && !keepsName;
  if (!isStranger || !triedIn(run).every((other) => other === trial || isCertain(run, other))) return undefined;
  return bug(run, 'medium', `${printElement(remembered)} is gone, and nothing on its screen does what it did.`);
};

/** Many apps throw in passing. An error counts where no element could stand in for the missing one. */
export const pageFailed: Rule = (facts) => {
  const run = trustedRun(facts);
  const error = run && observedOf(run)?.pageErrors.findLast((each) => !facts.usualErrors.includes(each));
  const trial = run && failedTrialOf(run);
  if (!run || !error || (trial && trial.outcome !== 'no-candidate')) return undefined;
  return { ...bug(run, 'low', `${whatFails(run)}, after the page threw ${JSON.stringify(error)}.`), cause: error };
};

/** A server error, a page error or a lost effect. Beside one, a new text is no new promise. */
export function hasAppError({ usualErrors, lostWrites }: TestFacts, run: TestResult): boolean {
  const errors = [...serverErrorsOf(run), ...(observedOf(run)?.pageErrors ?? [])];
  const isUnanswered = observedOf(run)?.failedRequests.some(({ status }) => status === undefined) ?? false;
  return (
    errors.some((error) => !usualErrors.includes(error)) ||
    isUnanswered ||
    lostWrites.length + abortedIn(run).length > 0 ||
    healsOf(run).some(({ kind, proven }) => kind === 'action' && !proven)
  );
}

export function whatFails(run: TestResult): string {
  const { stuck, error = run.error ?? '' } = observedOf(run) ?? {};
  const headline = error.split('\n')[0]?.replace(/^Error: |\.$/g, '');
  return stuck ? `${stuck.action} fails on ${printChain(stuck.locator)}` : `The test fails with "${headline}"`;
}
