import type { Step } from '../../source/step.js';
import { changed, type Observation } from '../findings/finding.js';
import { placesAmong } from './align-steps.js';
import type { PlainStep } from './plain-step.js';
import { passesEarly } from './strength.js';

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
function reliesOn(later: PlainStep, earlier: PlainStep): boolean {
  if (later.kind === 'mock' && earlier.kind === 'mock') return true;
  if ([later, earlier].some(({ pending, name }) => pending > 0 || name === 'toPass')) return false;
  if (later.kind === 'action' || earlier.kind === 'action') return true;
  return passesEarly(later) && !passesEarly(earlier);
}

function overtaking(before: readonly PlainStep[], after: readonly PlainStep[], pairs: readonly Pair[]): Pair[] {
  const places = new Map([...before.entries(), ...after.entries()].map(([index, step]) => [step, index]));
  const isReadBefore = ({ target, stepsBefore }: Step, other: Step): boolean =>
    (target.readAfter ?? stepsBefore) <= other.stepsBefore && other.stepsBefore < stepsBefore;
  const follows = (later: PlainStep, earlier: PlainStep): boolean =>
    (places.get(earlier) ?? 0) < (places.get(later) ?? 0) &&
    !later.written.alongside.includes(earlier.written) &&
    !isReadBefore(later.written, earlier.written);
  return pairs.filter(([old, now]) =>
    pairs.some(([oldOther, newOther]) => follows(old, oldOther) && !follows(now, newOther) && reliesOn(old, oldOther)),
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
        return newTimes && agesOf(old, 0, times) !== agesOf(now, 1, newTimes);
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
