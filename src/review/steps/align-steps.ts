import { diffArrays } from 'diff';
import { groupBy } from '../../model/group-by.js';
import { within } from '../../source/fact.js';
import { isAction } from '../../source/step.js';
import { likelyPairs } from './likely-pairs.js';
import type { PlainStep } from './plain-step.js';
import { implies } from './strength.js';

export interface Alignment {
  /** Each old step that has a successor, with that successor. */
  readonly pairs: ReadonlyMap<PlainStep, PlainStep>;
  readonly removed: readonly PlainStep[];
  readonly added: readonly PlainStep[];
}

const MOST_EDITS = 500;

/** How likely it is that one step was edited into the other. Zero rules it out. */
function affinity(before: PlainStep, after: PlainStep, isNear: boolean): number {
  if (before.kind !== after.kind) return 0;
  if (before.core === after.core) return (before.key === after.key ? 24 : 20) + (isNear ? 10 : 0);
  const sameTarget = before.target.text === after.target.text;
  const sameName = before.name === after.name;
  const sameArgs = before.args.length > 0 && before.args.every(({ text }, index) => text === after.args[index]?.text);
  if (!isNear) return sameTarget && sameName ? 1 : 0;
  if (before.kind !== 'check')
    return sameName
      ? 2 + Number(sameArgs) + 2 * Number(sameTarget)
      : Number(sameTarget && before.kind === 'action' && before.target.form === 'link');
  const isCovered = implies(after, before);
  if (sameTarget) return isCovered ? 15 : 6 + Number(sameName);
  const isRelated = [
    [before, after],
    [after, before],
  ].some(
    ([outer, inner]) =>
      outer && within(outer.target).some(({ text, form }) => form === 'link' && text === inner?.target.text),
  );
  return 2 * Number(sameName) + 2 * Number(isCovered) + Number(sameArgs) + Number(isRelated);
}

/** For each step, how many of the given ones come before it. */
export function placesAmong(steps: readonly PlainStep[], landmarks: ReadonlySet<PlainStep>): Map<PlainStep, number> {
  let passed = 0;
  return new Map(steps.map((step) => [step, landmarks.has(step) ? passed++ : passed]));
}

/** Pairs the actions first, and then the other steps by the actions that they stand between. */
export function alignSteps(before: readonly PlainStep[], after: readonly PlainStep[]): Alignment {
  const pairs = new Map<PlainStep, PlainStep>();
  const taken = new Set<PlainStep>();
  const pair = (old: PlainStep | undefined, now: PlainStep | undefined): void => {
    if (!old || !now || pairs.has(old) || taken.has(now)) return;
    pairs.set(old, now);
    taken.add(now);
  };

  function pairEqual(old: readonly PlainStep[], now: readonly PlainStep[]): void {
    let [i, j] = [0, 0];
    for (const { added, removed, count } of diffArrays(
      old.map(({ key }) => key),
      now.map(({ key }) => key),
      { maxEditLength: MOST_EDITS },
    ) ?? []) {
      if (!added && !removed) for (let n = 0; n < count; n++) pair(old[i + n], now[j + n]);
      if (!added) i += count;
      if (!removed) j += count;
    }
  }

  function pairLikely(fits: (step: PlainStep) => boolean): void {
    const landmarks = [...pairs].filter(([{ kind }]) => kind === 'action');
    const oldPlaces = placesAmong(before, new Set(landmarks.map(([old]) => old)));
    const newPlaces = placesAmong(after, new Set(landmarks.map(([, now]) => now)));
    const gone = before.filter((step) => fits(step) && !pairs.has(step));
    const open = after.filter((step) => fits(step) && !taken.has(step));
    const sharing = (keyOf: (step: PlainStep) => unknown): [PlainStep, PlainStep][] => {
      const others = groupBy(open, keyOf);
      return [...groupBy(gone, keyOf)].flatMap(([key, own]) => likelyPairs(own, others.get(key) ?? []));
    };
    const places = new Map([...gone.entries(), ...open.entries()].map(([index, step]) => [step, index]));
    const order = (step: PlainStep): number => places.get(step) ?? 0;
    const candidates = [
      ...sharing((step) => oldPlaces.get(step) ?? newPlaces.get(step)),
      ...sharing(({ core }) => core),
      ...sharing(({ name, target }) => `${name} ${target.text}`),
    ]
      .map(([old, now]) => ({ old, now, score: affinity(old, now, oldPlaces.get(old) === newPlaces.get(now)) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score || order(a.old) - order(b.old) || order(a.now) - order(b.now));
    for (const { old, now } of candidates) pair(old, now);
  }

  pairEqual(before.filter(isAction), after.filter(isAction));
  pairLikely(isAction);
  pairLikely((step) => !isAction(step));
  return { pairs, removed: before.filter((step) => !pairs.has(step)), added: after.filter((step) => !taken.has(step)) };
}
