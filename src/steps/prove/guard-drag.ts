import { callPage } from '../../browser/page-call.js';
import { isProvable } from '../../match/proof.js';
import { watchFor } from './effect-window.js';
import type { RememberedTest } from '../../model/memory.js';
import type { Effects } from './effects.js';
import { expectationFor } from './expectation.js';
import { guardStep } from './guard-step.js';
import { enter, locate } from '../../locators/locate.js';
import type { Step } from '../core/step.js';

/** Gives a drag whose target was healed the guard and the proof of a healed action. False if it must not run. */
export async function guardDrag(
  step: Step & { readonly effects: Effects },
  test: RememberedTest | undefined,
): Promise<boolean> {
  const { call, effects, known, readOptions } = step;
  const drop = effects.healedDrop;
  if (!drop || call.use.action !== 'dragAndDrop') return true;
  effects.healedDrop = undefined;
  if (!known || !test || !isProvable(known.effect)) {
    drop.settled({ state: 'failed', detail: 'the drag has no remembered effect' });
    return false;
  }
  await effects.close();
  const place = await enter(call.frame, call.chain);
  const frame = place?.frame ?? call.frame;
  // The dragged element may be late or broken, and the page is watched all the same.
  const watched = frame.locator('body');
  const request = { testIdAttribute: readOptions.testIdAttribute, as: 'element', first: true } as const;
  const described = await callPage(
    frame,
    'describe',
    request,
    (place ? watched.or(locate(frame, place.local)) : watched).last(),
  );
  const watch = watchFor(call.use);
  if (described?.target) await callPage(frame, 'watch', { ...watch, ref: described.target.ref });
  const expectation = expectationFor(step, { test, step: known, isOwn: true });
  const writeGuard = await guardStep(frame, readOptions, expectation.remembered, expectation.tolerance);
  effects.open(frame, watch, { pending: { ...drop, ...expectation, writeGuard, isDrop: true } });
  return true;
}
