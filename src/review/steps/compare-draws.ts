// Two calls of `Date.now()` read alike and give two values, so it matters which of them a step uses.
import { getOrInsert } from '../../model/get-or-insert.js';
import type { Draw, Fact } from '../../source/fact.js';
import type { Step } from '../../source/step.js';
import { changed, unresolved, weaker, type Observation } from '../findings/finding.js';
import { factsOf } from './plain-step.js';

/** Parts are shared, so a value can hold far more uses than its source has. */
const MOST_USES = 100;

const known = new WeakMap<Fact, readonly Draw[]>();

/** Each use of a draw, in the order of the text. */
function drawsIn(value: Fact): readonly Draw[] {
  if (value.draw) return [value.draw];
  if (value.parts.length === 0) return [];
  return getOrInsert(known, value, () => value.parts.flatMap(drawsIn).slice(0, MOST_USES));
}

const drawsOf = (step: Step): Draw[] => factsOf(step).flatMap(drawsIn);

/** For each use, how many of the others were drawn earlier from the same source. */
const ranksOf = (draws: readonly Draw[]): string =>
  draws
    .map(({ source, order }) => draws.filter((other) => other.source === source && other.order < order).length)
    .join();

/** How many steps lie between the draws that a check's subject is made of, as between the two ends of a timing. */
function spanOf({ kind, target }: Step): number {
  const moments =
    kind === 'check' && target.form !== 'link' ? drawsIn(target).map(({ stepsBefore }) => stepsBefore) : [];
  return moments.length > 1 ? Math.max(...moments) - Math.min(...moments) : 0;
}

/** Equal for two lists of steps that use their draws alike. */
export function drawsKey(steps: readonly Step[]): string {
  const numbers = new Map<Draw, number>();
  const numberOf = (draw: Draw): number => getOrInsert(numbers, draw, () => numbers.size);
  return steps
    .flatMap((step) => {
      const draws = drawsOf(step);
      return draws.length > 0 ? `${draws.map(numberOf).join()} ${ranksOf(draws)} ${spanOf(step)}` : [];
    })
    .join(';');
}

function observationOn({ kind, args }: Step): Observation {
  const other = 'another of several values that are computed alike';
  if (kind !== 'check') return changed('data', `The step uses ${other}, so a check of it may prove less.`);
  return args.some((arg) => drawsIn(arg).length > 0)
    ? weaker(`The check compares ${other}, so a wrong result could now pass.`)
    : unresolved(`The check looks at ${other}, so a fault in the old one could go unnoticed.`);
}

const SHORTER_SPAN = unresolved('Fewer steps lie between the values that the check compares, so it may measure less.');

/** What to say of each old step whose successor uses other draws, where a check is affected. `pairs` are old steps with their successors. */
export function compareDraws<Each extends Step & { readonly written: Step }>(
  pairs: ReadonlyMap<Each, Each>,
): Map<Each, Observation> {
  const uses = [...pairs]
    .map(([step, { written }]) => ({ step, written, old: drawsOf(step.written), now: drawsOf(written) }))
    // A step that is made of other calls has changed in a way that its text shows.
    .filter(
      ({ old, now }) =>
        old.length > 0 && old.map(({ source }) => source).join() === now.map(({ source }) => source).join(),
    )
    .sort((a, b) => a.step.stepsBefore - b.step.stepsBefore);
  const checked = new Set(uses.flatMap(({ step, old }) => (step.kind === 'check' ? old : [])));
  const [successors, origins] = [new Map<Draw, Draw>(), new Map<Draw, Draw>()];
  function isExchanged(old: Draw, now: Draw = old): boolean {
    const [successor, origin] = [successors.get(old) ?? now, origins.get(now) ?? old];
    successors.set(old, successor);
    origins.set(now, origin);
    return (successor !== now || origin !== old) && (checked.has(old) || checked.has(origin));
  }
  const found = new Map<Each, Observation>();
  for (const { step, written, old, now } of uses) {
    const exchanged = old.filter((draw, index) => isExchanged(draw, now[index]));
    if (exchanged.length > 0 || (step.kind === 'check' && ranksOf(old) !== ranksOf(now)))
      found.set(step, observationOn(written));
    else if (spanOf(written) < spanOf(step.written)) found.set(step, SHORTER_SPAN);
  }
  return found;
}
