import type { StepUse } from '../model/step.js';
import { capture } from './capture.js';
import { watchFor } from './effect-window.js';
import { enter } from './locate.js';
import type { Step } from './step.js';

/** Playwright uploads to a hidden field, and does not wait for a hidden box that is ticked already. */
export const waitsToShow = ({ needs }: StepUse): boolean => needs !== undefined && needs !== 'file' && needs !== 'tick';

/**
 * Takes the fingerprint of an action's element just before the dispatch, and starts to watch the effect.
 * False while the element is not there to be acted on.
 */
export const learnAction = (step: Step, watchesEffect: boolean): Promise<boolean> =>
  charged(step, (paid) => captureAction(paid, watchesEffect, step.deadline.elapsed));

async function captureAction(step: Step, watchesEffect: boolean, waitedMs: number): Promise<boolean> {
  const { call, key, lens, lessons, effects } = step;
  const place = await enter(call.frame, call.chain);
  const watch = watchesEffect ? watchFor(call.use) : undefined;
  const captured =
    place &&
    (await capture(place, call.use, lens, {
      takesFirst: call.takesFirst,
      watch,
      mustShow: waitsToShow(call.use),
    }));
  if (!place || captured?.count === 0) return false;
  if (watch) await effects.close(captured?.ended);
  // What the page did while its picture was taken is no effect of the step.
  if (await step.observer?.beforeAction(step, place.frame, captured?.fingerprint))
    return captureAction(step, watchesEffect, waitedMs);
  if (captured?.fingerprint) effects.noteChoice(captured.fingerprint);
  if (captured?.fingerprint)
    lessons?.note(key, {
      fingerprint: captured.fingerprint,
      waitedMs,
      window: watch && effects.open(place.frame, watch),
    });
  return true;
}

/** Takes the fingerprint of a check's or read's element once the step has passed, so that it shows what was checked. */
export const learnSubject = (step: Step): Promise<void> => charged(step, captureSubject);

async function captureSubject(step: Step): Promise<void> {
  const { call, key, lens, lessons, deadline } = step;
  const waitedMs = deadline.elapsed;
  const place = await enter(call.frame, call.chain);
  const captured = place && (await capture(place, call.use, lens, { takesFirst: call.takesFirst }));
  if (captured?.fingerprint) lessons?.note(key, { fingerprint: captured.fingerprint, waitedMs });
  if (place) step.observer?.afterCheck(step, place.frame, captured?.fingerprint);
}

/** A look at a known step is paid from a budget, is kept apart from what is learnt, and takes no picture. */
function charged<Result>(step: Step, work: (step: Step) => Promise<Result>): Promise<Result> {
  const { refresh } = step;
  if (!refresh) return work(step);
  return refresh.budget.charge(() => work({ ...step, lessons: refresh.lessons, observer: undefined }));
}
