// Checks that can pass before the page has reacted, and so mean only as much as the wait in front of them.
import { within } from '../../source/fact.js';
import { CALLBACK, isAction } from '../../source/step.js';
import type { PlainStep } from './plain-step.js';
import { isAbsenceCheck, isPresenceCheck } from './strength.js';

/** Whether a check's subject is what a listener has collected. */
export const checksCollected = ({ target }: PlainStep): boolean =>
  within(target).some(({ text }) => text === CALLBACK.text);

/** Whether a check takes the page as it finds it, in its subject or in a condition. */
const looksOnce = ({ written: { target, guards, options } }: PlainStep): boolean =>
  !options.has('poll') &&
  within(...(target.form === 'link' ? [] : [target]), ...guards).some(({ readAt }) => readAt !== undefined);

const expectsNothing = ({ name, args: [expected] }: PlainStep): boolean =>
  name === 'toBeEmpty' ||
  name.includes('toBeLessThan') ||
  (!name.includes('toBeGreaterThan') && /^(\[\]|\{\s*\}|false|null|'?\W?[0.,]*'?)$/u.test(expected?.text ?? '1'));

/** Such a check does not wait for anything to happen. */
export const passesEarly = (step: PlainStep): boolean =>
  step.kind === 'check' && (step.negated || isAbsenceCheck(step) || looksOnce(step));

/** Whether an earlier step shows that what the check asks for held already, so that it checks that nothing changed. */
function heldBefore(check: PlainStep, steps: readonly PlainStep[]): boolean {
  const expected = check.args[0]?.text;
  const lastAction = steps.slice(0, steps.indexOf(check)).findLastIndex(isAction);
  return steps.slice(0, lastAction + 1).some((step, index) => {
    if (step.core === check.core) return true;
    const isLast = index === lastAction;
    if (check.name === 'toHaveURL') return step.name === 'goto' && step.args[0]?.text === expected;
    if (step.kind !== 'action' || step.target.text !== check.target.text) return false;
    return isPresenceCheck(check) || check.name === 'toBeEnabled' || (!isLast && step.args[0]?.text === expected);
  });
}

/** Whether a check may be there to show that something did not happen. */
const showsAbsence = (step: PlainStep, steps: readonly PlainStep[]): boolean =>
  step.kind === 'check' &&
  (passesEarly(step) || step.name === 'toHaveCount' || expectsNothing(step) || heldBefore(step, steps));

/** Whether `check` means less once it no longer comes after `earlier`, which is a wait or another check. */
export function waitedFor(check: PlainStep, earlier: PlainStep, steps: readonly PlainStep[]): boolean {
  if (check.kind !== 'check') return false;
  if (earlier.kind !== 'check' || !earlier.written.via) return earlier.name !== 'throws';
  if (looksOnce(earlier) || !showsAbsence(check, steps)) return false;
  if (!passesEarly(earlier) || !passesEarly(check) || looksOnce(check)) return true;
  // Of two absences, the first is a wait, as for a spinner to go, unless the page had already answered.
  const lead = steps.slice(0, steps.indexOf(earlier));
  const hadAnswered = lead
    .slice(lead.findLastIndex(isAction) + 1)
    .some((step) => step.kind === 'check' && !passesEarly(step));
  return !hadAnswered || lead.some(({ target }) => target.text === earlier.target.text);
}

/** The check that a wait gave its meaning to, if there is one among those that follow it. */
export function checkAfterWait(wait: PlainStep, steps: readonly PlainStep[]): PlainStep | undefined {
  let [hasActed, hasChecked] = [false, false];
  for (let at = steps.indexOf(wait) + 1, step; (step = steps[at]); at++) {
    if (step.kind === 'action' && hasChecked) return undefined;
    hasActed ||= step.kind === 'action';
    if (step.kind !== 'check') continue;
    hasChecked = true;
    const isNegative = step.negated || isAbsenceCheck(step);
    if (hasActed ? (isNegative || checksCollected(step)) && step.phase === wait.phase : showsAbsence(step, steps))
      return step;
  }
  return undefined;
}
