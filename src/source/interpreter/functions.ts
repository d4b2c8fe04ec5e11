import { allOf, fact, named, operator, record, UNDEFINED, type Fact, type Site } from '../fact.js';
import { CALLBACK, guardedCallOf } from '../step.js';
import { asOfNow } from './assignments.js';
import { later, settle } from './awaiting.js';
import { bind, declare } from './patterns.js';
import { executeAll } from './statements.js';
import type { Machine } from './machine.js';
import { arrayOf, childScope, either, isUndefined, siteOf, type Closure, type Value } from './values.js';

const DEEPEST_CALL = 60;

export function callClosure(
  machine: Machine,
  closure: Closure,
  args: readonly Value[],
  self: Value | undefined,
  call: Site,
): Value {
  const { flow } = machine;
  const { node } = closure;
  const { body } = node;
  // Wrappers and helpers nest in themselves a little. Recursion that only the run can end is cut.
  const nesting = flow.stack.filter((outer) => outer === node).length;
  if (!body || flow.stack.length > DEEPEST_CALL || nesting > (flow.guards.length > 0 ? 2 : 12)) {
    return operator('recursion', ...args.filter((arg): arg is Fact => arg.type === 'fact'));
  }
  const run = (): Value => {
    const scope = childScope(closure.scope);
    declare(machine, scope, 'arguments', arrayOf([...args]));
    if (node.type !== 'ArrowFunctionExpression') declare(machine, scope, 'this', self ?? UNDEFINED);
    const parameters = node.params.filter(
      (parameter) => !(parameter.type === 'Identifier' && parameter.name === 'this'),
    );
    for (const [index, parameter] of parameters.entries()) {
      if (parameter.type === 'RestElement')
        bind(machine, parameter.argument, arrayOf(args.slice(index), flow.guards), scope, 'declare');
      else bind(machine, parameter, args[index] ?? UNDEFINED, scope, 'declare');
    }
    if (body.type !== 'BlockStatement') return machine.evaluate(body, scope);
    let alwaysLeaves = false;
    const { exits } = flow.inRegion('function', () => (alwaysLeaves = executeAll(machine, body.body, scope)));
    const last = alwaysLeaves ? exits.pop()?.value : undefined;
    return exits.reduceRight<Value>(
      (rest, { when, value }) => (when.length === 0 ? value : either(allOf(when), value, rest)),
      last ?? UNDEFINED,
    );
  };
  machine.used.functions.add(node);
  machine.used.files.add(closure.scope.file);
  flow.stack.push(node);
  const outer = flow.caller;
  flow.caller = { call, callee: siteOf(node, closure.scope), outer };
  const follow = (): Value => (node.async ? later(machine, run) : run());
  const result = node.generator ? flow.under([CALLBACK], follow) : follow();
  flow.stack.pop();
  flow.caller = outer;
  return result;
}

/** Stand-ins for the arguments of a function whose caller is unknown. */
export const unknownArguments = ({ node }: Closure, prefix = '$'): Fact[] =>
  node.params.map((_, index) => named(`${prefix}${index}`));

/** A function that is handed to unknown code means what it does and returns. Its checks also count as the test's. */
function describe(machine: Machine, closure: Closure): Fact {
  const { recorder, flow } = machine;
  const site: Site = siteOf(closure.node, closure.scope);
  const outer = flow.guards;
  const outerStored = recorder.stored;
  const stored: Fact[] = (recorder.stored = []);
  // Each callback has a guard of its own, which tells its variables from those of one around it.
  const call = (): Fact =>
    flow.under([{ ...CALLBACK }], () =>
      machine.factOf(settle(machine, machine.call(closure, unknownArguments(closure), site))),
    );
  let result: Fact = UNDEFINED;
  const steps = recorder.stepsOf(() => (result = call()));
  // Only a second call tells a counter that counts from one that stops at 1.
  if (stored.length > 0) recorder.withoutSteps(call);
  recorder.stored = outerStored;
  const isHoisted = ({ kind }: (typeof steps)[number]): boolean => kind === 'check' || kind === 'mark';
  recorder.steps.push(...steps.filter(isHoisted));
  const own = steps.filter((step) => !isHoisted(step));
  const calls = own.map((step) =>
    guardedCallOf({
      ...step,
      guards: step.guards.filter((guard) => guard.text !== CALLBACK.text && !outer.includes(guard)),
    }),
  );
  // `() => act()` and `() => { act(); }` do the same.
  const isEmpty =
    calls.length + stored.length > 0 &&
    (isUndefined(result) || result.name === own.at(-1)?.name || result === stored[0]?.parts[0]);
  return fact('function', calls.length > 0 ? 'acts' : '', [...calls, ...stored, ...(isEmpty ? [] : [result])], site);
}

export function factOf(machine: Machine, value: Value, outer: readonly Value[] = []): Fact {
  if (value.type === 'fact') return machine.recorder.altered.get(value) ?? value;
  if (outer.includes(value)) return named('itself');
  machine.work.spend(machine.flow.depth);
  const inner = (part: Value): Fact => factOf(machine, part, [...outer, value]);
  switch (value.type) {
    case 'array':
      return fact(
        'array',
        '',
        value.items.map((item) => inner(asOfNow(machine, item))),
      );
    case 'object': {
      // Of a page object, only the plain data counts: its locators and methods are judged where they are used.
      const isInstance = value.parent?.type === 'object';
      const fields = [...value.fields].filter(
        ([, field]) => !isInstance || (field.type === 'fact' ? field.form !== 'link' : field.type === 'array'),
      );
      const facts = fields.map(([key, field]) => [key, inner(field)] as const);
      return record(value.parent?.type === 'fact' ? [...facts, ['...', value.parent]] : facts);
    }
    case 'closure':
      return describe(machine, value);
    case 'promise':
      return operator('promise', inner(value.value));
    case 'either':
      return fact('choice', '', [value.condition, inner(value.yes), inner(value.no)]);
    case 'class':
      return named(value.node.id?.name ?? 'class');
    case 'native':
      return named(value.name);
  }
}
