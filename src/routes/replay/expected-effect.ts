import { forAnyRecord, withoutBodies } from '../../match/writes.js';
import { type Effect, EFFECT_VERSION } from '../../model/effect.js';
import type { RouteContext } from '../browser/route-context.js';
import type { RouteStep } from '../route.js';

/** What a step must do again. Other parameters may bring another record's data into its writes. */
export function expectedEffect(
  { values }: RouteContext,
  { landing, target }: Pick<RouteStep, 'landing' | 'target'>,
): Effect {
  if (!landing) return { version: EFFECT_VERSION };
  if (values.parameters.size === 0) return landing.effect;
  // In `click "{{verdict}}"` the parameter chooses what the write does.
  const isChosen = [...values.parameters.keys()].some((name) => target?.fingerprint.name === `{{${name}}}`);
  return (isChosen ? withoutBodies : forAnyRecord)(landing.effect);
}
