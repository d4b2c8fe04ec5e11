import type { RememberedStep, RememberedTest, TestIdentity } from '../model/memory.js';
import { keyText } from './align.js';
import { isOutdatedEffect } from './proof.js';
import { mayHaveSlid } from './refresh.js';

export const identityText = ({ titles, variant }: TestIdentity): string => JSON.stringify([titles, variant]);

/** Whether an earlier version learnt the step, so that it lacks what is learnt today. */
export const isOutdated = ({ outdated, effect }: RememberedStep): boolean => !!outdated || isOutdatedEffect(effect);

/** A check that came later than its test's actions learns its mentions one run after the rest. */
const withMentions = ({ negative }: RememberedStep, learnt: RememberedStep): Partial<RememberedStep> =>
  negative && !negative.mentioned && learnt.negative?.mentioned
    ? { negative: { ...negative, mentioned: learnt.negative.mentioned } }
    : {};

/** Adds what is new, and replaces what is outdated. The rest stays, except that a step can turn out to be optional. */
export function mergeTest(known: RememberedTest | undefined, learnt: RememberedTest): RememberedTest {
  const unvisited = new Map(known?.steps.map((step) => [keyText(step), step]));
  const steps = learnt.steps.flatMap((step) => {
    const old = unvisited.get(keyText(step));
    unvisited.delete(keyText(step));
    const replaces = old && isOutdated(old) && step.fingerprint && !mayHaveSlid(old, step);
    if (replaces) return { ...step, effect: step.effect ?? old.effect, optional: old.optional ?? step.optional };
    if (old) return { ...old, optional: old.optional ?? step.optional, ...withMentions(old, step) };
    return step.fingerprint || step.optional || step.negative ? step : [];
  });
  const background = [...new Set([...(known?.background ?? []), ...(learnt.background ?? [])])].sort();
  return {
    titles: learnt.titles,
    variant: learnt.variant,
    computedTitle: learnt.computedTitle,
    background: background.length > 0 ? background : undefined,
    steps: [...steps, ...unvisited.values()],
  };
}

/** Two memories of one test as one. `winner` says whose step stays where they disagree about it. */
export function uniteTests(first: RememberedTest, second: RememberedTest, winner: 'first' | 'neither'): RememberedTest {
  const others = new Map(second.steps.map((step) => [keyText(step), step]));
  const steps = first.steps.filter((step) => {
    const other = others.get(keyText(step)) ?? step;
    others.delete(keyText(step));
    return winner === 'first' || JSON.stringify(other) === JSON.stringify(step);
  });
  const background = [...new Set([...(first.background ?? []), ...(second.background ?? [])])].sort();
  return {
    ...first,
    background: background.length > 0 ? background : undefined,
    steps: [...steps, ...others.values()],
  };
}
