import type { RequestFacts } from '../model/effect.js';
import type { RememberedStep } from '../model/memory.js';

const ENTERS_VALUE = /^(?:fill|type|check|uncheck|selectOption|setInputFiles)$/;

export const entersValue = ({ action, effect }: RememberedStep): boolean =>
  ENTERS_VALUE.test(action) || effect?.change?.field === 'value';

/**
 * A page may save a field a moment after it was changed. Recording never waits, so memory may hold that write with any
 * step from the field's to the first that is not a field's.
 */
export function neighbouringWrites(
  steps: readonly RememberedStep[],
  index: number,
): { readonly writes: RequestFacts[]; readonly followsEntry: boolean } {
  const actions = (list: readonly RememberedStep[]): RememberedStep[] => list.filter(({ effect }) => effect);
  const [step, before, after] = [steps[index], actions(steps.slice(0, index)), actions(steps.slice(index + 1))];
  if (!step) return { writes: [], followsEntry: false };
  const earlier = before.slice(before.findLastIndex((each) => !entersValue(each)) + 1);
  const last = after.findIndex((each) => !entersValue(each));
  const later = entersValue(step) ? after.slice(0, last < 0 ? undefined : last + 1) : [];
  const writesOf = (list: RememberedStep[]): RequestFacts[] => list.flatMap(({ effect }) => effect?.writes ?? []);
  return {
    writes: writesOf([...earlier, ...later]),
    // Where the fields have writes of their own, the step's write is not theirs.
    followsEntry: earlier.length > 0 && writesOf(earlier).length === 0,
  };
}
