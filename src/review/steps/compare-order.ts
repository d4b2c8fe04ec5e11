import { changed, type Observation } from '../findings/finding.js';
import { placesAmong } from './align-steps.js';
import { waitedFor } from './early-checks.js';
import { stepsBeforeRead, type PlainStep } from './plain-step.js';

type Pair = readonly [old: PlainStep, now: PlainStep];

const REORDERED = changed('flow', 'Steps were reordered, so a check may no longer see what a step does.');
const OVERTAKES = changed(
  'flow',
  'The step no longer waits for one that came before it, so it may meet the page too early.',
);
const OTHER_MOMENT = changed('flow', 'A value is read at another point in the test, so it may miss what a step does.');

function movedPastActions(before: readonly PlainStep[], after: readonly PlainStep[], pairs: readonly Pair[]): Pair[] {
  const actions = pairs.filter(([{ kind }]) => kind === 'action');
  const oldPlaces = placesAmong(before, new Set(actions.map(([old]) => old)));
  const newPlaces = placesAmong(after, new Set(actions.map(([, now]) => now)));
  const distance = ([old, now]: Pair): number => Math.abs((oldPlaces.get(old) ?? 0) - (newPlaces.get(now) ?? 0));
  const moved = pairs.filter((pair) => distance(pair) > 0 && pair[0].name !== 'toPass');
  // One action that moves shifts all that it passes, so only the one that went furthest is named.
  const [furthest] = moved.filter(([{ kind }]) => kind === 'action').sort((a, b) => distance(b) - distance(a));
  return furthest ? [furthest] : moved;
}

/** Whether `later` means something else unless `earlier` is over. */
function reliesOn(later: PlainStep, earlier: PlainStep, steps: readonly PlainStep[]): boolean {
  if (later.kind === 'mock' && earlier.kind === 'mock') return true;
  if ([later, earlier].some(({ pending, name }) => pending > 0 || name === 'toPass')) return false;
  if (later.kind === 'action' || earlier.kind === 'action') return true;
  return earlier.kind !== 'mock' && waitedFor(later, earlier, steps);
}

function overtaking(before: readonly PlainStep[], after: readonly PlainStep[], pairs: readonly Pair[]): Pair[] {
  const places = new Map([...before.entries(), ...after.entries()].map(([index, step]) => [step, index]));
  const placeOf = (step: PlainStep): number => places.get(step) ?? 0;
  const reads = new Map([...before, ...after].map((step) => [step, stepsBeforeRead(step.written)]));
  const follows = (later: PlainStep, earlier: PlainStep): boolean =>
    placeOf(earlier) < placeOf(later) &&
    !later.written.alongside.includes(earlier.written) &&
    !((reads.get(later) ?? 0) <= earlier.stepsBefore && earlier.stepsBefore < later.stepsBefore);
  // Only a step that passed another, or does not wait for one, has to be held against all.
  let furthest = -1;
  const suspects = pairs
    .toSorted(([a], [b]) => placeOf(a) - placeOf(b))
    .filter(([, now]) => {
      furthest = Math.max(furthest, placeOf(now));
      return furthest > placeOf(now) || now.alongside.length > 0 || reads.get(now) !== now.stepsBefore;
    });
  return suspects.filter(([old, now]) =>
    pairs.some(
      ([oldOther, newOther]) => !follows(now, newOther) && follows(old, oldOther) && reliesOn(old, oldOther, before),
    ),
  );
}

/** Only the actions that both versions have count, since the others are findings of their own. */
function readElsewhere(pairs: readonly Pair[]): Pair[] {
  const actions = pairs.filter(([{ kind }]) => kind === 'action');
  const agesOf = (step: PlainStep, side: 0 | 1, times: readonly number[]): string => {
    const since = (time: number): number =>
      actions.filter((pair) => pair[side].actionsBefore >= time && pair[side].actionsBefore < step.actionsBefore)
        .length;
    return [...new Set(times.map(since))].join() || '0';
  };
  return pairs.filter(
    ([old, now]) =>
      old.core === now.core &&
      [...old.moments].some(([place, times]) => {
        const newTimes = now.moments.get(place);
        const isNow = (step: PlainStep, all: readonly number[]): boolean =>
          all.every((time) => time === step.actionsBefore);
        return (
          newTimes && !(isNow(old, times) && isNow(now, newTimes)) && agesOf(old, 0, times) !== agesOf(now, 1, newTimes)
        );
      }),
  );
}

/** The old steps that now happen at another point, each with what that means. */
export function compareOrder(
  before: readonly PlainStep[],
  after: readonly PlainStep[],
  pairs: readonly Pair[],
): Map<PlainStep, Observation> {
  const moved = movedPastActions(before, after, pairs);
  const as = (found: Observation, some: readonly Pair[]): [PlainStep, Observation][] =>
    some.map(([old]) => [old, found]);
  return new Map([
    ...(moved.length > 0 ? [] : as(OVERTAKES, overtaking(before, after, pairs))),
    ...as(OTHER_MOMENT, readElsewhere(pairs)),
    ...as(REORDERED, moved),
  ]);
}
