import { entersValue, neighbouringWrites } from '../../match/neighbouring-writes.js';
import { backgroundName, withoutBodies, withoutPolls } from '../../match/writes.js';
import { printChain } from '../../model/chain.js';
import { EFFECT_VERSION, printRequest } from '../../model/effect.js';
import type { RememberedStep, RememberedTest } from '../../model/memory.js';
import type { Effects, Expectation } from './effects.js';
import type { Step } from '../core/step.js';

export const indexIn = ({ steps }: RememberedTest, step: RememberedStep): number =>
  steps.findIndex(
    ({ phase, locator, action, occurrence }) =>
      phase === step.phase &&
      action === step.action &&
      occurrence === step.occurrence &&
      printChain(locator) === printChain(step.locator),
  );

export function expectationFor(
  { call, effects, deadline, archive }: Step & { readonly effects: Effects },
  { test, step, isOwn }: { readonly test: RememberedTest; readonly step: RememberedStep; readonly isOwn: boolean },
): Expectation {
  const effect = step.effect ?? { version: EFFECT_VERSION };
  const { writes, followsEntry } = neighbouringWrites(test.steps, indexIn(test, step));
  const wait = effects.lookBack(call.frame, deadline.elapsed);
  // The test did nothing while the step waited, so what no step accounts for was the page's own doing.
  const ofSteps = test.steps.flatMap((each) => each.effect?.writes ?? []).map(printRequest);
  const unprompted = (wait.effect().writes ?? []).filter((write) => !ofSteps.includes(printRequest(write)));
  for (const request of wait.requests('polled')) archive.polled.add(request);
  const ofPage = [...effects.background, ...archive.polled, ...unprompted.map(backgroundName)];
  return {
    remembered: withoutPolls(isOwn ? effect : withoutBodies(effect), archive.polled),
    tolerance: {
      background: new Set([...(test.background ?? []), ...ofPage]),
      neighbouring: writes,
      // How often a field saves itself is a matter of timing, and another test may have had other data.
      countsWrites: isOwn && !entersValue(step),
      sentBefore: followsEntry ? wait.effect(effect).writes : undefined,
    },
  };
}
