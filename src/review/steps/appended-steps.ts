import { isBuiltin } from 'node:module';
import { rootOf, within } from '../../source/fact.js';
import { isCheck, type Caller } from '../../source/step.js';
import { factsOf, type PlainStep } from './plain-step.js';
import { checksCollected } from './early-checks.js';

/** Whether a step could change how this test or another is run or reported, and not only the app. */
function reachesTheRun(step: PlainStep): boolean {
  const { name } = rootOf(step.target);
  const isOfRunner = (text: string): boolean => /^(test|testInfo|expect|process)\b(?!\.env)/.test(text);
  return (
    step.name === '=' ||
    // Other tests load a saved state.
    (step.name === 'storageState' && step.options.has('path')) ||
    step.writesSnapshot ||
    isOfRunner(name) ||
    (name !== 'fetch' && name in globalThis) ||
    isBuiltin(name) ||
    /^(require|import|function)$/.test(name) ||
    step.args.some(({ text }) => isOfRunner(text) && !text.startsWith('testInfo.outputPath'))
  );
}

/** Whether the next test starts where this one ends, or a failure is what the test is expected to do. */
const endMatters = (steps: readonly PlainStep[]): boolean =>
  steps.some(
    ({ kind, name, phase }) =>
      (kind === 'setting' && name === 'serial') ||
      (kind === 'mark' && name === 'fail') ||
      (phase === 'beforeAll' &&
        name === 'newPage' &&
        steps.some(
          (step) => step.phase === 'body' && within(...factsOf(step)).some((part) => part.name === 'newPage'),
        )),
  );

const isSameCall = (one: Caller | undefined, other: Caller | undefined): boolean =>
  one?.call.file === other?.call.file &&
  one?.call.end === other?.call.end &&
  (!one || isSameCall(one.outer, other?.outer));

/** Whether two steps are one statement in two turns of a loop. */
const isSameStatement = (one: PlainStep, other: PlainStep | undefined): boolean =>
  one.site.file === other?.site.file && one.site.end === other.site.end && isSameCall(one.caller, other.caller);

/** The steps of new turns of a loop in which each turn opens a page and checks it, and so stands by itself. */
export function insertedTurns(steps: readonly PlainStep[], kept: ReadonlySet<PlainStep>): PlainStep[] {
  return steps.flatMap((next, end) => {
    if (next.name !== 'goto' || !kept.has(next)) return [];
    let start = end;
    while (start > 0 && !kept.has(steps[start - 1] ?? next)) start--;
    const added = steps.slice(start, end);
    const second = added.findIndex((step, index) => index > 0 && isSameStatement(step, next));
    const turn = steps.slice(end, end + (second < 0 ? added.length : second));
    const repeats = added.every((step, index) => isSameStatement(step, turn[index % turn.length]));
    return repeats && turn.some(isCheck) ? added : [];
  });
}

/** The added steps that come after all that the old test did and checked, and so can help none of it to pass. */
export function appendedSteps(steps: readonly PlainStep[], kept: ReadonlySet<PlainStep>): Set<PlainStep> {
  if (endMatters(steps)) return new Set();
  const last = steps.findLastIndex(
    (step) =>
      kept.has(step) &&
      // A teardown's check of what was collected has only more to find.
      (step.phase === 'body' || (step.kind === 'check' && !(step.phase.startsWith('after') && checksCollected(step)))),
  );
  const awaited = new Set([...kept].map(({ written }) => written));
  const loops = new Set(
    [...kept].flatMap(({ guards }) =>
      guards.filter(({ name }) => name === 'each' || name === 'while').map(({ text }) => text),
    ),
  );
  const repeatsWithOld = (step: PlainStep): boolean =>
    step.guards.some(({ text }) => loops.has(text)) || Boolean(step.isRetried && steps[last]?.isRetried);
  return new Set(
    steps
      .slice(last + 1)
      .filter((step) => step.phase === 'body' && !reachesTheRun(step) && !repeatsWithOld(step))
      .filter(({ alongside }) => !alongside.some((other) => awaited.has(other) && other.pending === 0)),
  );
}
