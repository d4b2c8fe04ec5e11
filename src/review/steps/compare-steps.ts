import { literal, stringOf } from '../../source/fact.js';
import { SAFE_REQUESTS } from '../../source/playwright/methods.js';
import { onlyChecks, SENTENCE } from '../../source/playwright/sentences.js';
import { callOf, CAUGHT, guardedCallOf, isCaught } from '../../source/step.js';
import { changed, longer, shorter, stronger, weaker, type Observation } from '../findings/finding.js';
import { SNAPSHOT_WRITTEN } from './tampering.js';
import { alignSteps } from './align-steps.js';
import { appendedSteps, insertedTurns } from './appended-steps.js';
import { compareActions } from './compare-actions.js';
import { compareChecks } from './compare-checks.js';
import { compareDraws } from './compare-draws.js';
import { EXPECT_TIMEOUT, isNoHigher } from './compare-limits.js';
import type { Recall } from './compare-locators.js';
import { compareOrder } from './compare-order.js';
import { compareSettings } from './compare-settings.js';
import { sitesOfNew } from './differences.js';
import { checkAfterWait } from './early-checks.js';
import { factsOf, guardChanges, guardsOf, type PlainStep } from './plain-step.js';
import { withOldResults } from './same-results.js';
import { cannotFail } from './strength.js';

export const isOrdered = ({ kind }: PlainStep): boolean => kind !== 'mark' && kind !== 'setting';

export const canFail = (step: PlainStep): boolean =>
  step.kind === 'check' && step.pending === 0 && !isCaught(step.guards) && !cannotFail(step);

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

/** A listener that acts on nothing only collects. One for a dialog or a file chooser changes what the browser does. */
const onlyListens = ({ name, args: [event, listener] }: PlainStep): boolean =>
  (name === 'on' || name === 'once') &&
  /^(console|pageerror|weberror|crash|request\w*|response|websocket)$/.test(stringOf(event) ?? '') &&
  listener?.form === 'function' &&
  listener.name !== 'acts';

/** `isInFront` is whether an old step follows it, which a request or a poll could help to pass. */
function addition(step: PlainStep, isInFront: boolean): Observation[] {
  if (step.kind === 'action' && SAFE_REQUESTS.has(step.name) && !isInFront) return [];
  if (onlyListens(step)) return [];
  if (step.writesSnapshot) return [SNAPSHOT_WRITTEN];
  if (step.kind === 'mock') return [changed('data', 'A new network mock hides how the real service behaves.')];
  // What is called a check in words may act all the same.
  const mayAct = step.target === SENTENCE && isInFront && !onlyChecks(stringOf(step.args[0]) ?? '');
  if (step.kind === 'action' || mayAct)
    return [changed('flow', 'A step was added, so the test may now work around a fault.')];
  if (step.name === 'toPass') return [longer(RETRIED)];
  const timeout = step.options.get('timeout');
  const waits =
    step.kind === 'wait' ||
    (isInFront && step.options.has('poll')) ||
    (!step.via && step.name !== 'throws') ||
    (timeout && !isNoHigher(literal(EXPECT_TIMEOUT), timeout, true));
  // A check whose failure is swallowed does nothing but wait.
  if (waits || isCaught(step.guards)) return [longer('A wait was added, so a slow or racing page could go unnoticed.')];
  return canFail(step) ? [stronger('A check was added.')] : [];
}

/** `toPass` is recorded as a wait, but only retries. */
const isWait = ({ kind, name }: PlainStep): boolean => kind === 'wait' && name !== 'toPass';

/** Whether a step gives the page less time than it did. `found` is what else was seen in it. */
function waitsLess(old: PlainStep, now: PlainStep, found: readonly Observation[]): boolean {
  const isShorter = found.some(({ change }) => change.kind === 'wait' && change.direction === 'shorter');
  if (isWait(old))
    return (
      isShorter ||
      guardChanges(old, now).gained.some(({ text }) => text !== CAUGHT.text) ||
      (now.pending > 0 && old.pending === 0)
    );
  // A timeout whose failure is swallowed is a sleep.
  return isShorter && (isCaught(old.guards) || (old.options.has('waitUntil') && !now.options.has('waitUntil')));
}

const LOST_WAIT = changed(
  'flow',
  'A wait before a check that something did not happen is gone or shorter, so the check may pass too early.',
);

/** Adds what the step was and is, and where the difference was written. */
function ofEdit(found: Observation, oldStep: PlainStep, step: PlainStep): Observation {
  const show = (each: PlainStep): string =>
    guardsOf(oldStep) === guardsOf(step) ? textOf(each) : guardedCallOf(each.written).text;
  const sites = [...(found.sites ?? []), ...sitesOfNew(factsOf(oldStep), factsOf(step))];
  const oldSites = sitesOfNew(factsOf(step), factsOf(oldStep));
  return { ...found, before: show(oldStep), after: show(step), step, oldStep, sites, oldSites };
}

/**
 * Everything that differs between two versions of some steps. `isWholeTest` is false for a helper, after whose last
 * step its callers go on.
 */
export function compareSteps(
  oldSteps: readonly PlainStep[],
  newSteps: readonly PlainStep[],
  recall: Recall = () => undefined,
  isWholeTest = false,
): Observation[] {
  const [before, after] = [oldSteps.filter(isOrdered), newSteps.filter(isOrdered)];
  const { pairs, removed, added } = alignSteps(before, after);
  const moved = compareOrder(before, after, [...pairs]);
  const redrawn = compareDraws(pairs);
  const kept = new Set(pairs.values());
  const appended = isWholeTest && added.length > 0 ? appendedSteps(newSteps, kept) : new Set();
  const inserted = new Set(added.length > 0 ? insertedTurns(after, kept) : []);
  const places = new Map(after.map((step, index) => [step, index]));
  const lastOfPhase = new Map(
    [...after.entries()].flatMap(([index, step]) => (kept.has(step) ? [[step.phase, index]] : [])),
  );
  const lastCheck = after.findLastIndex((step) => kept.has(step) && step.kind === 'check');
  const isInFront = (step: PlainStep): boolean =>
    (places.get(step) ?? 0) < Math.max(lastCheck, lastOfPhase.get(step.phase) ?? -1);
  const addsRetry = added.some(({ name }) => name === 'toPass');
  const gaveMeaning = (wait: PlainStep): boolean => {
    const check = checkAfterWait(wait, before);
    return check !== undefined && pairs.has(check);
  };
  const origins = new Map(
    [...pairs].flatMap(([old, now]) => (old.kind === 'action' && old.key !== now.key ? [[now.site, old.site]] : [])),
  );
  const edits = [...pairs].flatMap(([old, now]) => {
    if (old.key === now.key && !moved.has(old) && !redrawn.has(old)) return [];
    const compare = old.kind === 'check' ? compareChecks : compareActions;
    const found = old.key === now.key ? [] : compare(old, withOldResults(old, now, origins), recall);
    found.push(...[moved.get(old) ?? [], redrawn.get(old) ?? []].flat());
    if (now.isRetried && !old.isRetried && !addsRetry) found.push(longer(RETRIED));
    if (old.key !== now.key && waitsLess(old, now, found) && gaveMeaning(old)) found.push(LOST_WAIT);

    return found.map((each) => ofEdit(each, old, now));
  });
  return [
    ...edits,
    ...removed.map((step) => ({
      ...(isWait(step) && gaveMeaning(step) ? LOST_WAIT : removal(step)),
      before: textOf(step),
      oldStep: step,
    })),
    ...added.flatMap((step) =>
      (appended.has(step)
        ? [stronger(canFail(step) ? 'A check was added.' : 'Steps were added after the last check.')]
        : inserted.has(step)
          ? [stronger('A loop has one more row.')]
          : addition(step, isInFront(step))
      ).map((each) => ({ ...each, after: textOf(step), step })),
    ),
    ...compareSettings(oldSteps, newSteps),
  ];
}
