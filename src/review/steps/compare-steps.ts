import { literal } from '../../source/fact.js';
import { SAFE_REQUESTS } from '../../source/playwright/methods.js';
import { callOf, CAUGHT, guardedCallOf } from '../../source/step.js';
import { changed, longer, shorter, stronger, weaker, type Observation } from '../findings/finding.js';
import { alignSteps } from './align-steps.js';
import { compareActions } from './compare-actions.js';
import { compareChecks } from './compare-checks.js';
import { EXPECT_TIMEOUT, isNoHigher } from './compare-limits.js';
import type { Recall } from './compare-locators.js';
import { compareOrder } from './compare-order.js';
import { compareSettings } from './compare-settings.js';
import type { PlainStep } from './plain-step.js';
import { cannotFail } from './strength.js';

export const isOrdered = ({ kind }: PlainStep): boolean => kind !== 'mark' && kind !== 'setting';

export const canFail = (step: PlainStep): boolean =>
  step.kind === 'check' &&
  step.pending === 0 &&
  !step.guards.some(({ text }) => text === CAUGHT.text) &&
  !cannotFail(step);

const RETRIED = 'The step is retried, so a fault that comes and goes could go unnoticed.';

const textOf = (step: PlainStep): string => callOf(step.written).text;

function removal(step: PlainStep): Observation {
  if (step.kind === 'check')
    return weaker('A check was removed or can no longer run, so what it caught could go unnoticed.');
  if (step.kind === 'wait') return shorter('A wait was removed.');
  if (step.kind === 'mock')
    return changed('data', 'A network mock was removed, so the case that it set up may no longer be tested.');
  return changed('flow', 'A step was removed, so a fault in it could go unnoticed.');
}

/** `isInFront` is whether an old step follows it, which a request or a poll could help to pass. */
function addition(step: PlainStep, isInFront: boolean): Observation[] {
  if (step.kind === 'action' && SAFE_REQUESTS.has(step.name) && !isInFront) return [];
  if (step.kind === 'mock') return [changed('data', 'A new network mock hides how the real service behaves.')];
  if (step.kind === 'action') return [changed('flow', 'A step was added, so the test may now work around a fault.')];
  if (step.name === 'toPass') return [longer(RETRIED)];
  const timeout = step.options.get('timeout');
  const isWait =
    step.kind === 'wait' ||
    (isInFront && step.options.has('poll')) ||
    (!step.via && step.name !== 'throws') ||
    (timeout && !isNoHigher(literal(EXPECT_TIMEOUT), timeout, true));
  // A check whose failure is swallowed does nothing but wait.
  if (isWait || step.guards.some(({ text }) => text === CAUGHT.text))
    return [longer('A wait was added, so a slow or racing page could go unnoticed.')];
  return canFail(step) ? [stronger('A check was added.')] : [];
}

/** Everything that differs between two versions of a test. */
export function compareSteps(
  oldSteps: readonly PlainStep[],
  newSteps: readonly PlainStep[],
  recall: Recall,
): Observation[] {
  const [before, after] = [oldSteps.filter(isOrdered), newSteps.filter(isOrdered)];
  const { pairs, removed, added } = alignSteps(before, after);
  const moved = compareOrder(before, after, [...pairs]);
  const kept = new Set(pairs.values());
  const isInFront = (step: PlainStep): boolean =>
    after
      .slice(after.indexOf(step))
      .some((next) => kept.has(next) && (next.kind === 'check' || next.phase === step.phase));
  const edits = [...pairs].flatMap(([old, now]) => {
    const found = old.key === now.key ? [] : (old.kind === 'check' ? compareChecks : compareActions)(old, now, recall);
    const move = moved.get(old);
    if (move) found.push(move);
    if (now.isRetried && !old.isRetried && !added.some(({ name }) => name === 'toPass')) found.push(longer(RETRIED));
    const guardsOf = ({ guards }: PlainStep): string => guards.map(({ text }) => text).join();
    const show = (step: PlainStep): string =>
      guardsOf(old) === guardsOf(now) ? textOf(step) : guardedCallOf(step.written).text;
    return found.map((each) => ({
      ...each,
      before: show(old),
      after: show(now),
      sites: [...(each.sites ?? []), now.site],
    }));
  });
  return [
    ...edits,
    ...removed.map((step) => ({ ...removal(step), before: textOf(step), oldSites: [step.site] })),
    ...added.flatMap((step) =>
      addition(step, isInFront(step)).map((each) => ({ ...each, after: textOf(step), sites: [step.site] })),
    ),
    ...compareSettings(oldSteps, newSteps),
  ];
}
