import { setTimeout as sleep } from 'node:timers/promises';
import { outcomeOf } from '../core/call.js';
import type { HealableStep } from '../heal/healable-step.js';
import { isInView } from './missing-step.js';

const SLICE_MS = 250;
const MOST_MS = 15_000;

/** Waits on for a step that has failed, as long as the page is busy. Gives the time at which it would have passed. */
export async function lateArrival(step: HealableStep, timeLeft: number): Promise<number | undefined> {
  const { call, settling, deadline } = step;
  if (call.timeout === 'immediate') return undefined;
  const isAction = call.use.kind === 'action';
  // An action that is still waiting on an element in view is held up by something else.
  if (isAction && call.timeout === 0 && (await isInView(step))) return undefined;
  const until = deadline.elapsed + Math.min(MOST_MS, timeLeft - 3_000);
  const wouldPass = async (): Promise<boolean> =>
    isAction
      ? sleep(SLICE_MS).then(() => isInView(step))
      : (await outcomeOf(call.run({ quiet: true, timeout: SLICE_MS }))).ok;
  settling.resumeWaiting();
  do {
    if (await wouldPass()) return Math.round(deadline.elapsed);
  } while (deadline.elapsed < until && !(await settling.hasSettled(call.frame, deadline)));
  return undefined;
}
