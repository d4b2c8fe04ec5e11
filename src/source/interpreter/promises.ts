import { literal, named, operator, UNDEFINED, type Site } from '../fact.js';
import { CAUGHT, FAILED } from '../step.js';
import { assigned } from './assignments.js';
import { discard, later, promiseFor, settle, swallow } from './awaiting.js';
import { factsFor, type Machine } from './machine.js';
import { arrayOf, either, isCallable, native, promiseOf, truthOf, type Native, type Value } from './values.js';

const REJECT = 'reject';

/** `then`, `catch` and `finally`. */
export function promiseMethod(machine: Machine, promise: Value, name: string): Native | undefined {
  const { flow } = machine;
  if (!['then', 'catch', 'finally'].includes(name)) return undefined;
  const recover = (handler: Value | undefined, site: Site): Value => {
    if (!handler || truthOf(handler) === false || (handler.type === 'native' && handler.name === REJECT))
      return settle(machine, promise);
    const last =
      handler.type === 'closure' && handler.node.body?.type === 'BlockStatement' ? handler.node.body.body : [];
    const rethrows =
      last.at(-1)?.type === 'ThrowStatement' && last.slice(0, -1).every(({ type }) => type === 'ExpressionStatement');
    const value = rethrows ? settle(machine, promise) : swallow(machine, promise);
    const fallback = flow.under([FAILED], () => settle(machine, machine.call(handler, [named('error')], site)));
    return rethrows ? value : either(CAUGHT, value, fallback);
  };
  return native(name, ([first, second], site) =>
    chained(machine, [promise], () => {
      if (name === 'catch') return recover(first, site);
      const value = recover(name === 'then' ? second : undefined, site);
      const result = isCallable(first) ? settle(machine, machine.call(first, [value], site)) : value;
      return name === 'then' ? result : value;
    }),
  );
}

/** A promise that takes over the steps of others, along with those of `run`. */
function chained(machine: Machine, sources: readonly Value[], run: () => Value): Value {
  const stepsOf = (source: Value): ReturnType<typeof promiseOf>['steps'] =>
    source.type === 'either'
      ? [...stepsOf(source.yes), ...stepsOf(source.no)]
      : source.type === 'promise' && !source.awaited
        ? source.steps
        : [];
  const inherited = sources.flatMap(stepsOf);
  const { value, steps } = later(machine, run);
  promiseFor(machine, value, inherited);
  return promiseOf(value, [...inherited, ...steps]);
}

export function promiseClass(machine: Machine): Native {
  const { recorder, flow } = machine;
  const combine = (name: string): Native =>
    native(`Promise.${name}`, ([list = UNDEFINED]) => {
      const items = list.type === 'array' ? list.items : [list];
      const isStrict = name === 'all' || (name !== 'allSettled' && items.length === 1 && list.type === 'array');
      return chained(machine, items, () => {
        const values = items.map((item) => (isStrict ? settle(machine, item) : swallow(machine, item)));
        if (name !== 'all') return operator(name, ...factsFor(machine, values));
        return list.type === 'array' ? arrayOf(values, flow.guards) : (values[0] ?? UNDEFINED);
      });
    });
  const create: Native['call'] = ([executor = UNDEFINED], site) =>
    later(machine, () => {
      const never = named('never resolved');
      let result: Value = never;
      const from = recorder.steps.length;
      const resolve = native(
        'resolve',
        ([value = UNDEFINED]) => ((result = assigned(machine, value, result, [])), UNDEFINED),
      );
      const reject = native(REJECT, (_, at) => (recorder.throws(at), UNDEFINED));
      discard(machine, machine.call(executor, [resolve, reject], site));
      if (result === never && recorder.steps.length === from) sleep(machine, literal(Infinity), site);
      return result;
    });
  return native('Promise', create, (name) => {
    if (name === 'resolve')
      return native(name, ([value = UNDEFINED]) => (value.type === 'promise' ? value : promiseOf(value)));
    if (name === REJECT) return native(name, (_, site) => later(machine, () => (recorder.throws(site), UNDEFINED)));
    return ['all', 'allSettled', 'race', 'any'].includes(name) ? combine(name) : undefined;
  });
}

export function sleep(machine: Machine, duration: Value | undefined, site: Site): Value {
  const args = [machine.factOf(duration ?? literal(0))];
  machine.recorder.emit({ kind: 'wait', name: 'waitForTimeout', target: named('page'), args, site });
  return UNDEFINED;
}
