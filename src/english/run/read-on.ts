import { isCheck, UnclearStep } from '../read/intent.js';
import { setsField, type Step } from '../read/read-steps.js';
import { isMeantAsCheck } from '../read/translation.js';
import { withoutWrites } from '../resolve/without-writes.js';
import type { EnglishSession } from './session.js';

/** Without it, the test is still on the screen that its next step is written for. */
const canBeLeftOut = (step: Step): boolean =>
  isMeantAsCheck(step) ||
  (step.intents.length > 0
    ? step.intents.every((intent) => setsField(intent) || intent.kind === 'note')
    : /^\W*(?:\w+ ){0,2}(?:type|enter|fill|set)/i.test(step.text));

export interface Listener {
  onUnclear(step: Step, error: UnclearStep, isOnItsScreen: boolean): Promise<void>;
  onDone(step: Step): void;
}

/**
 * After a step that was not understood, finds the later ones that would not be either. The test has failed, so it
 * asserts nothing, and goes on only as far as it can without a write.
 */
export async function readOn(
  session: EnglishSession,
  [failed, ...later]: readonly Step[],
  listener: Listener,
): Promise<void> {
  let at = 0;
  const walk = async (stopped: readonly string[]): Promise<void> => {
    for (let step = later[at]; step; step = later[at]) {
      await session.look();
      if (stopped.length > 0) return;
      const current = step;
      at++;
      try {
        if (!step.condition)
          await session.tryOut(step.intents.every(isCheck) ? step : { ...step, intents: step.intents.slice(0, 1) });
        if (step.intents.every(isCheck)) continue;
        const { absorbsNext } = await session.resolve(step, later[at]);
        listener.onDone(step);
        if (absorbsNext) at++;
      } catch (error) {
        if (!(error instanceof UnclearStep) || stopped.length > 0) return;
        await listener.onUnclear(current, error, true);
        if (!canBeLeftOut(current)) return;
      }
    }
  };
  if (failed && canBeLeftOut(failed) && later.length > 0)
    await withoutWrites(session.page, walk).catch(() => undefined);
  for (const step of later.slice(at))
    if (step.problem) await listener.onUnclear(step, new UnclearStep(step.problem), false);
}
