import type { Frame } from '@playwright/test';
import type { WriteGuard } from '../../browser/write-guard.js';
import { type Effect, EFFECT_VERSION } from '../../model/effect.js';
import type { RememberedTest } from '../../model/memory.js';
import { isOutdatedEffect } from '../../match/proof.js';
import { withoutBodies } from '../../match/writes.js';
import { guardStep } from '../prove/guard-step.js';
import type { ReadOptions } from '../../match/mask-facts.js';

/** For a click that the test never made: only what the page sends by itself may leave. */
export const guardGuess = (
  frame: Frame,
  readOptions: ReadOptions,
  { background }: RememberedTest,
): Promise<WriteGuard> =>
  guardStep(frame, readOptions, { version: EFFECT_VERSION }, { background: new Set(background) });

/** For the rest of a test after a guess that nothing proves: only what the test sent when it was green may leave. */
export function guardRestOfTest(
  frame: Frame,
  readOptions: ReadOptions,
  { background, steps }: RememberedTest,
  isOwnMemory: boolean,
): Promise<WriteGuard> {
  const version = steps.some(({ effect }) => isOutdatedEffect(effect)) ? undefined : EFFECT_VERSION;
  const writes = steps.flatMap(({ effect }) => effect?.writes ?? []);
  const sent: Effect = isOwnMemory ? { version, writes } : withoutBodies({ version, writes });
  return guardStep(frame, readOptions, sent, { background: new Set(background) });
}
