import { fact, fieldsOf, literal, named, operator, UNDEFINED, type Fact, type Site } from '../fact.js';
import { discard, later, settle, swallow } from '../interpreter/awaiting.js';
import { factsFor, type Machine } from '../interpreter/machine.js';
import { isCallable, membersOf, native, type Native, type Value } from '../interpreter/values.js';
import { splitOptions } from './calls.js';
import { ASYNC_MATCHERS } from './methods.js';

interface ExpectSettings {
  /** Where this `expect` comes from. */
  readonly origin: Fact;
  readonly options: ReadonlyMap<string, Fact>;
  /** Matchers that the project defined. They are shared, since `extend` also changes the `expect` that it is called on. */
  readonly matchers: Map<string, Value>;
}

interface Assertion {
  readonly subject: Value;
  readonly negated: boolean;
  readonly polls: boolean;
  readonly settles?: 'resolves' | 'rejects';
}

export function expectFunction(machine: Machine, origin: Fact, matchers: Map<string, Value>): Native {
  return expectWith(machine, { origin, options: new Map(), matchers });
}

function expectWith(machine: Machine, settings: ExpectSettings): Native {
  const withOptions = (more: Iterable<readonly [string, Fact]>): ExpectSettings => ({
    ...settings,
    options: new Map([...settings.options, ...more].filter(([name]) => name !== 'message')),
  });
  const optionsIn = (value: Value | undefined): Map<string, Fact> => fieldsOf(value && machine.factOf(value));
  const member = (name: string): Value => {
    switch (name) {
      case 'soft':
        return expectWith(machine, withOptions([['soft', literal(true)]]));
      case 'configure':
        return native(name, ([options]) => expectWith(machine, withOptions(optionsIn(options))));
      case 'poll':
        return native(name, ([subject = UNDEFINED, options]) =>
          matchersOf(machine, withOptions([...optionsIn(options), ['poll', literal(true)]]), {
            subject,
            negated: false,
            polls: true,
          }),
        );
      case 'extend':
        return native(name, ([added]) => {
          for (const [matcher, code] of added?.type === 'object' ? added.fields : [])
            settings.matchers.set(matcher, code);
          return expectWith(machine, settings);
        });
      default:
        return fact('member', name, [named('expect')]);
    }
  };
  return native(
    'expect',
    ([subject = UNDEFINED]) => matchersOf(machine, settings, { subject, negated: false, polls: false }),
    member,
  );
}

function matchersOf(machine: Machine, settings: ExpectSettings, assertion: Assertion): Native {
  return membersOf('expect()', (name) => {
    if (name === 'not') return matchersOf(machine, settings, { ...assertion, negated: !assertion.negated });
    if (name === 'resolves' || name === 'rejects')
      return matchersOf(machine, settings, { ...assertion, settles: name });
    // Chai's chains, such as `to.equal`, are matchers with dots in their name.
    const matcher = (path: string): Native =>
      native(
        path,
        (args, site) => match(machine, settings, assertion, path, args, site),
        (next) => matcher(`${path}.${next}`),
      );
    return matcher(name);
  });
}

function match(
  machine: Machine,
  settings: ExpectSettings,
  assertion: Assertion,
  name: string,
  values: readonly Value[],
  site: Site,
): Value {
  const { recorder } = machine;
  const { subject, negated, polls, settles } = assertion;
  const custom = settings.matchers.get(name);
  const takesOptions = ASYNC_MATCHERS.has(name) || name === 'toMatchSnapshot';
  const facts = factsFor(machine, values);
  const own = takesOptions ? splitOptions(facts, name === 'toHaveJSProperty' ? 2 : 0) : { args: facts, options: [] };
  const options = new Map([...settings.options, ...own.options]);
  function retried<Result>(attempt: () => Result): Result {
    const from = recorder.steps.length;
    const result = attempt();
    for (const step of recorder.steps.slice(from)) step.isRetried = true;
    return result;
  }
  const run = (): Value => {
    if (name === 'toPass' && !negated && !custom) {
      recorder.emit({ kind: 'wait', name, target: named('expect(…)'), options, site });
      retried(() => discard(machine, settle(machine, machine.call(subject, [], site))));
      return UNDEFINED;
    }
    const called =
      polls && isCallable(subject) ? retried(() => settle(machine, machine.call(subject, [], site))) : subject;
    const seen = machine.factOf(
      settles === 'rejects' ? swallow(machine, called) : settles ? settle(machine, called) : called,
    );
    const via = custom ? operator('extend', settings.origin, machine.factOf(custom)) : settings.origin;
    recorder.emit({
      kind: 'check',
      name,
      target: settles === 'rejects' ? operator(settles, seen) : seen,
      args: own.args,
      options,
      negated,
      via,
      site,
    });
    return UNDEFINED;
  };
  const isAsync =
    ASYNC_MATCHERS.has(name) || polls || settles !== undefined || (custom?.type === 'closure' && custom.node.async);
  return isAsync ? later(machine, run) : run();
}
