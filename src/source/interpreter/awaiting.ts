// A step counts only once its promise is awaited, and an unknown call is a step only if it is awaited or thrown away.
import { not, type Fact } from '../fact.js';
import { CAUGHT, type Step } from '../step.js';
import { mergeGuards } from './control-flow.js';
import type { Machine } from './machine.js';
import { either, promiseOf, type PromiseValue, type Value } from './values.js';

/** The steps of `run` count only once the returned promise is awaited. */
export function later(machine: Machine, run: () => Value): PromiseValue {
  const from = machine.recorder.steps.length;
  const value = settle(machine, run());
  return promiseFor(machine, value, machine.recorder.steps.slice(from));
}

/** A promise that must be awaited for these steps to count. */
export function promiseFor(machine: Machine, value: Value, steps: readonly Step[]): PromiseValue {
  for (const step of steps) {
    step.pending++;
    machine.recorder.unfinished.add(step);
  }
  return promiseOf(value, steps);
}

/** Awaits a value. */
export function settle(machine: Machine, value: Value): Value {
  if (value.type === 'either') {
    const { condition, yes, no } = value;
    return either(
      condition,
      machine.flow.under([condition], () => settle(machine, yes)),
      machine.flow.under([not(condition)], () => settle(machine, no)),
    );
  }
  if (value.type !== 'promise') return value.type === 'fact' ? settleCall(machine, value) : value;
  for (const step of value.awaited ? [] : value.steps) {
    if (--step.pending === 0) machine.recorder.unfinished.delete(step);
    step.guards = mergeGuards(step.guards, machine.flow.guards);
  }
  value.awaited = true;
  return value.value;
}

/** An unknown call that is awaited either acts, or reads the world as it is now. */
function settleCall({ recorder }: Machine, value: Fact): Fact {
  const call = recorder.undecided.get(value);
  if (!call || call.isAwaited || value.form === 'link') return value;
  recorder.undecided.delete(value);
  if (call.when === 'awaited') return (recorder.emit(call.step), value);
  const answer = recorder.read(value);
  recorder.undecided.set(answer, { ...call, isAwaited: true });
  return answer;
}

/** A call whose result nobody uses was made for its effect. */
export function discard({ recorder }: Machine, value: Value): void {
  const result = value.type === 'promise' ? value.value : value;
  const call = recorder.undecided.get(result);
  if (!call) return;
  const step = recorder.emit(call.step);
  if (!call.isAwaited && step.name !== 'locate') step.pending++;
  recorder.undecided.delete(result);
}

/** The outcome of a promise whose failure is swallowed. */
export function swallow(machine: Machine, value: Value): Value {
  return machine.flow.under([CAUGHT], () => settle(machine, value));
}
