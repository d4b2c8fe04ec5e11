import type { Phase } from '../../model/memory.js';
import { named, operator, UNDEFINED, type Fact } from '../fact.js';
import { discard, settle } from '../interpreter/awaiting.js';
import { keyOf } from '../interpreter/patterns.js';
import type { Machine } from '../interpreter/machine.js';
import { isCallable, membersOf, native, objectOf, siteOf, textOf, truthOf, type Value } from '../interpreter/values.js';
import type { Step } from '../step.js';
import { testInfo, type Body, type DeclaredTest, type Fixtures, type Group } from './declarations.js';
import { BUILT_IN_FIXTURES } from './methods.js';

const groupsOf = (group: Group | undefined): Group[] => (group ? [...groupsOf(group.parent), group] : []);

/**
 * Everything that happens for one test, in Playwright's order: fixtures, hooks, the body, then teardown. `given` are the
 * arguments of a step definition, after its fixtures.
 */
export function followTest(machine: Machine, test: DeclaredTest, given?: readonly Fact[]): Step[] {
  const { recorder, flow } = machine;
  const groups = groupsOf(test.group);
  const uses = groups.flatMap((group) => group.uses);
  const values = new Map<Fixtures[number], Value>();
  const teardown: Step[] = [];

  function argumentsFor(code: Value, fixtures: Fixtures, overridden?: Fixtures[number]): Value {
    const lookUp = (name: string): Value => {
      const visible = overridden?.[0] === name ? fixtures.slice(0, fixtures.indexOf(overridden)) : fixtures;
      const fixture = visible.findLast(([own]) => own === name);
      return fixture ? setUp(fixture, fixtures) : named(name);
    };
    const [pattern] = code.type === 'closure' ? code.node.params : [];
    if (code.type !== 'closure' || pattern?.type !== 'ObjectPattern') return membersOf('fixtures', lookUp);
    const names = pattern.properties.flatMap((property) =>
      property.type === 'Property' ? [keyOf(machine, property.key, property.computed, code.scope)] : [],
    );
    return objectOf(names.map((name) => [name, lookUp(name)]));
  }

  function setUp(fixture: Fixtures[number], fixtures: Fixtures): Value {
    const known = values.get(fixture);
    if (known) return known;
    const [name, definition] = fixture;
    const code = optionsOf(definition) && definition.type === 'array' ? (definition.items[0] ?? UNDEFINED) : definition;
    // The config may set an option, so its default is only one of the values that it can have.
    const isOption = optionsOf(definition)?.has('option') && code.type === 'fact';
    values.set(fixture, isCallable(code) ? named(name) : isOption ? operator('??', named(name), code) : code);
    if (isCallable(code)) {
      let usedAt: number | undefined;
      const use = native('use', ([value = UNDEFINED]) => {
        values.set(fixture, value);
        usedAt = recorder.steps.length;
        return UNDEFINED;
      });
      const args = [argumentsFor(code, fixtures, fixture), use, testInfo(machine)];
      const [timeout, scope] = ['timeout', 'scope'].map((option) => optionsOf(definition)?.get(option));
      if (timeout)
        recorder.emit({ kind: 'setting', name: `${name}.timeout`, args: [machine.factOf(timeout)], site: test.site });
      const { phase } = recorder;
      if (textOf(scope) === 'worker') recorder.phase = 'beforeAll';
      settle(machine, machine.call(code, args, code.type === 'closure' ? siteOf(code.node, code.scope) : test.site));
      recorder.phase = phase;
      teardown.unshift(...recorder.steps.splice(usedAt ?? recorder.steps.length));
    }
    return values.get(fixture) ?? UNDEFINED;
  }

  function follow({ code, fixtures, guards, site }: Body, phase: Phase): void {
    recorder.phase = phase;
    flow.under(
      guards.filter(({ text }) => !test.guards.some((own) => own.text === text)),
      () => {
        const args = [argumentsFor(code, [...fixtures, ...uses]), ...(given ?? [testInfo(machine)])];
        const result = machine.call(code, args, site, given && named('this'));
        discard(machine, settle(machine, result));
      },
    );
  }

  function followHooks(phase: Phase): void {
    const ordered = phase.startsWith('before') ? groups : groups.toReversed();
    for (const hook of ordered.flatMap(({ hooks }) => hooks)) if (hook.phase === phase) follow(hook, phase);
  }

  recorder.steps.push(...groups.flatMap(({ steps }) => steps));
  if (test.guards.length > 0)
    flow.under(test.guards, () =>
      recorder.emit({ kind: 'mark', name: 'declared', target: named('test'), site: test.site }),
    );
  followHooks('beforeAll');
  recorder.phase = 'beforeEach';
  const all = [...test.fixtures, ...uses];
  for (const fixture of test.fixtures) {
    const auto = optionsOf(fixture[1])?.get('auto');
    const [name] = fixture;
    if (!BUILT_IN_FIXTURES.has(name) && (!auto || truthOf(auto) === false)) continue;
    const value = setUp(all.findLast(([own]) => own === name) ?? fixture, all);
    if (BUILT_IN_FIXTURES.has(name))
      recorder.emit({ kind: 'setting', name, args: [machine.factOf(value)], site: test.site });
  }
  followHooks('beforeEach');
  follow(test, 'body');
  followHooks('afterEach');
  recorder.steps.push(...teardown.splice(0));
  followHooks('afterAll');
  return [...recorder.steps, ...teardown];
}

/** The options of a fixture that is written as `[value, { … }]`. */
function optionsOf(definition: Value): ReadonlyMap<string, Value> | undefined {
  const options = definition.type === 'array' && definition.items.length === 2 ? definition.items[1] : undefined;
  const isOptions =
    options?.type === 'object' &&
    ['auto', 'scope', 'option', 'timeout', 'box', 'title'].some((key) => options.fields.has(key));
  return isOptions ? options.fields : undefined;
}
