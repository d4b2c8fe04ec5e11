// What a variable holds after an assignment under a condition, or in a listener that may run at any time.
import { allOf, literal, operator, type Fact } from '../fact.js';
import { CALLBACK, RESET } from '../step.js';
import type { Machine } from './machine.js';
import { either, type ArrayValue, type Value } from './values.js';

const isCollected = (value: Value): boolean =>
  value.type === 'fact' && (value.form === 'choice' || value.name === 'maybe') && value.text.includes(CALLBACK.text);

/** The value of a variable or field after an assignment that may not happen. */
export function assigned(machine: Machine, value: Value, previous: Value, madeUnder: readonly Fact[]): Value {
  const conditions = machine.flow.guardsSince(madeUnder);
  const isStored = noteStored(machine, value.type === 'fact' ? value : literal(value.type), conditions);
  const next = isStored ? value : afterReset(machine, value, previous);
  return conditions.length === 0 ? next : either(allOf(conditions), next, previous);
}

/** Notes a value that is written under `conditions`, if a callback writes it to something that outlives the call. */
export function noteStored(machine: Machine, value: Fact, conditions: readonly Fact[]): boolean {
  const outlives = conditions.some(({ text }) => text === CALLBACK.text);
  if (outlives) machine.recorder.stored.push(operator('stores', value, ...conditions));
  return outlives;
}

/** A listener goes on filling what the test has emptied, so it matters when that was. */
export function afterReset<Next extends Value>(
  machine: Machine,
  value: Next,
  previous: Value,
): Next | ArrayValue | Fact {
  if (!(previous.type === 'array' ? previous.items : [previous]).some(isCollected)) return value;
  const since = operator('maybe', CALLBACK, machine.recorder.read(RESET));
  if (value.type === 'array' && value.items.length === 0) return { ...value, items: [since] };
  return value.type === 'fact' && value.form === 'literal' ? operator('maybe', since, value) : value;
}

/** What a listener collects or sets grows as the test goes on, so it matters when it is looked at. */
export function asOfNow(machine: Machine, value: Value): Value {
  return value.type === 'fact' && value.readAt === undefined && isCollected(value)
    ? machine.recorder.read(value)
    : value;
}
