import type { StepUse } from '../../model/step.js';
import { capture, type ContentsReader } from './capture.js';
import { watchFor } from '../prove/effect-window.js';
import { enter } from '../../locators/locate.js';
import type { LearningStep } from './learning-step.js';

/** Playwright uploads to a hidden field, and does not wait for a hidden box that is ticked already. */
export const waitsToShow = ({ needs }: StepUse): boolean => needs !== undefined && needs !== 'file' && needs !== 'tick';

interface ActionLook {
  readonly watchesEffect: boolean;
  readonly reader: ContentsReader | undefined;
}

/**
 * Takes the fingerprint of an action's element just before the dispatch, and starts to watch the effect.
 * False while the element is not there to be acted on.
 */
export const learnAction = (step: LearningStep, look: ActionLook): Promise<boolean> =>
  charged(step, (paid) => captureAction(paid, look, step.deadline.elapsed));

async function captureAction(step: LearningStep, look: ActionLook, waitedMs: number): Promise<boolean> {
  const { call, key, readOptions, learntSteps, effects } = step;
  const place = await enter(call.frame, call.chain);
  const watch = look.watchesEffect ? watchFor(call.use) : undefined;
  const captured =
    place &&
    (await capture(place, call.use, readOptions, {
      takesFirst: call.takesFirst,
      watch,
      reader: look.reader,
      mustShow: waitsToShow(call.use),
    }));
  if (!place || captured?.count === 0) return false;
  if (watch) await effects.close(captured?.ended);
  // What the page did while its picture was taken is no effect of the step.
  for (const extension of step.extensions)
    if (await extension.beforeLearntAction?.(step, place.frame, captured?.fingerprint))
      return captureAction(step, look, waitedMs);
  if (captured?.fingerprint) effects.noteChoice(captured.fingerprint);
  if (captured?.fingerprint)
    learntSteps?.note(key, {
      fingerprint: captured.fingerprint,
      waitedMs,
      window: watch && effects.open(place.frame, watch, { fields: captured.fields }),
    });
  return true;
}

/** Takes the fingerprint of a check's or read's element once the step has passed, so that it shows what was checked. */
export const learnSubject = (step: LearningStep): Promise<void> => charged(step, captureSubject);

async function captureSubject(step: LearningStep): Promise<void> {
  const { call, key, readOptions, learntSteps, deadline } = step;
  const waitedMs = deadline.elapsed;
  const place = await enter(call.frame, call.chain);
  const captured = place && (await capture(place, call.use, readOptions, { takesFirst: call.takesFirst }));
  if (captured?.fingerprint) learntSteps?.note(key, { fingerprint: captured.fingerprint, waitedMs });
  if (place)
    for (const extension of step.extensions) extension.afterLearntCheck?.(step, place.frame, captured?.fingerprint);
}

/** A look at a known step is paid from a budget, is kept apart from what is learnt, and takes no picture. */
function charged<Result>(step: LearningStep, work: (step: LearningStep) => Promise<Result>): Promise<Result> {
  const { refresh } = step;
  if (!refresh) return work(step);
  return refresh.budget.charge(() => work({ ...step, learntSteps: refresh.learntSteps, extensions: [] }));
}
