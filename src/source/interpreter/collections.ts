import { fact, literal, numberOf, operator, template, UNDEFINED, type Fact, type Site } from '../fact.js';
import { noteStored } from './assignments.js';
import { discard } from './awaiting.js';
import { forEachItem, isTable } from './loops.js';
import { factsFor, type Machine } from './machine.js';
import { arrayOf, isCallable, native, promiseOf, truthOf, type ArrayValue, type Native, type Value } from './values.js';

const PURE_METHODS = new Set(
  'trim trimStart trimEnd toLowerCase toUpperCase toString toFixed includes startsWith endsWith slice substring split replace replaceAll concat charAt indexOf padStart padEnd'.split(
    ' ',
  ),
);

const IN_PLACE_METHODS = new Set('push pop shift unshift splice sort reverse fill copyWithin'.split(' '));

/** An unknown list that is sorted or emptied is another value from then on, and so is what holds it. */
export function noteAlteration({ recorder }: Machine, call: Fact): void {
  if (!IN_PLACE_METHODS.has(call.name)) return;
  for (let [holder] = call.parts; holder; [holder] = holder.form === 'member' ? holder.parts : [])
    recorder.altered.set(holder, operator('altered', holder, call));
}

/** A method of a string or number, where it and all its arguments are known. */
export function foldPrimitive(receiver: Fact, name: string, args: readonly Fact[], site: Site): Value | undefined {
  const values = args.map(({ value }) => value);
  const isKnown = [receiver, ...args].every(
    ({ form, value }) => form === 'literal' && ['string', 'number'].includes(typeof value),
  );
  const isLarge = values.some((value) => typeof value === 'number' && Math.abs(value) > 30);
  const mayThrow = (name === 'toString' && values.length > 0) || (name === 'toFixed' && !(Number(values[0]) >= 0));
  if (!isKnown || !PURE_METHODS.has(name) || isLarge || mayThrow) return undefined;
  const method = (Object(receiver.value) as Record<string, unknown>)[name];
  if (typeof method !== 'function') return undefined;
  const result = Reflect.apply(method, receiver.value, values) as string | string[];
  return Array.isArray(result) ? arrayOf(result.map((item) => literal(item, site))) : literal(result, receiver.site);
}

/** `forEach` and `map` are loops, whether or not the list is known. */
export function loopMethod(machine: Machine, list: Value, name: string): Native | undefined {
  if (name !== 'forEach' && name !== 'map') return undefined;
  return native(name, ([callback = UNDEFINED], site) => {
    const results: Value[] = [];
    forEachItem(machine, list, callback.type === 'closure' ? callback : undefined, (item, index) => {
      const result = machine.call(callback, [item, index, list], site);
      if (name === 'forEach') discard(machine, result);
      results.push(result);
      return false;
    });
    if (name === 'forEach') return UNDEFINED;
    if (list.type === 'array' && !isTable(machine, list)) return arrayOf(results, machine.flow.guards);
    const [result = UNDEFINED] = results;
    const mapped = fact('call', 'map', [
      machine.factOf(list),
      machine.factOf(result.type === 'promise' ? result.value : result),
    ]);
    return result.type === 'promise' ? promiseOf(mapped, result.steps) : mapped;
  });
}

export function arrayMember(machine: Machine, array: ArrayValue, name: string): Value {
  const { flow } = machine;
  const isCertain = array.items.every(
    (item) => item.type !== 'fact' || !(item.form === 'operator' && ['...', 'maybe'].includes(item.name)),
  );
  if (isCertain && name === 'length') return literal(array.items.length);
  if (isCertain && /^\d+$/.test(name)) return array.items[Number(name)] ?? UNDEFINED;
  if (name === 'length' || !(name in Array.prototype)) return fact('member', name, [machine.factOf(array)]);
  const unknown = (args: readonly Value[]): Fact => fact('call', name, factsFor(machine, [array, ...args]));
  const call: Native['call'] = (args, site) => {
    const conditions = flow.guardsSince(array.madeUnder);
    if (name === 'push') {
      // A promise with steps has them under the conditions already, and must stay one to be awaited.
      const perhaps = (item: Value): Value => {
        if (conditions.length === 0 || (item.type === 'promise' && item.steps.length > 0)) return item;
        const value = machine.factOf(item.type === 'promise' ? item.value : item);
        noteStored(machine, value, conditions);
        return operator('maybe', ...conditions, value);
      };
      array.items.push(...args.map(perhaps));
      return UNDEFINED;
    }
    if (IN_PLACE_METHODS.has(name)) {
      const result = unknown(args);
      noteStored(machine, literal(name), conditions);
      array.items = [operator('...', result, ...conditions)];
      return result;
    }
    return (isCertain ? foldArray(machine, array, name, args, site) : undefined) ?? unknown(args);
  };
  return loopMethod(machine, array, name) ?? native(name, call);
}

function foldArray(
  machine: Machine,
  { items }: ArrayValue,
  name: string,
  args: readonly Value[],
  site: Site,
): Value | undefined {
  const [first] = args;
  const made = (values: Value[]): Value => arrayOf(values, machine.flow.guards);
  const flat = (values: readonly Value[]): Value[] =>
    values.flatMap((value) => (value.type === 'array' ? value.items : [value]));
  const numbers = args.map((arg) => (arg.type === 'fact' ? numberOf(arg) : undefined));
  if (isCallable(first) && ['filter', 'find', 'some', 'every', 'flatMap'].includes(name)) {
    const results = items.map((item, index) => machine.call(first, [item, literal(index)], site));
    if (name === 'flatMap') return made(flat(results));
    if (results.some((result) => truthOf(result) === undefined)) return undefined;
    const kept = items.filter((_, index) => truthOf(results[index] ?? UNDEFINED));
    if (name === 'some' || name === 'every')
      return literal(name === 'some' ? kept.length > 0 : kept.length === items.length);
    return name === 'find' ? (kept[0] ?? UNDEFINED) : made(kept);
  }
  switch (name) {
    case 'slice':
      return numbers.includes(undefined) ? undefined : made(items.slice(numbers[0], numbers[1]));
    case 'at':
      return numbers[0] === undefined ? undefined : (items.at(numbers[0]) ?? UNDEFINED);
    case 'concat':
      return args.every(({ type }) => type === 'array') ? made([...items, ...flat(args)]) : undefined;
    case 'entries':
      return made(items.map((item, index) => made([literal(index), item])));
    case 'join':
      return template(
        items
          .flatMap((item, index) => (index > 0 ? [first ?? literal(','), item] : [item]))
          .map((piece) => machine.factOf(piece)),
        site,
      );
    case 'includes': {
      const [sought, ...all] = factsFor(machine, [first ?? UNDEFINED, ...items]);
      return [sought, ...all].every((item) => item?.form === 'literal')
        ? literal(all.some(({ text }) => text === sought?.text))
        : undefined;
    }
    default:
      return undefined;
  }
}
