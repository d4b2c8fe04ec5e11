import type { Phase } from '../../model/memory.js';
import { fact, fieldsOf, literal, named, stringOf, UNDEFINED, within, type Fact, type Site } from '../fact.js';
import { later } from '../interpreter/awaiting.js';
import { branch } from '../interpreter/expressions.js';
import type { Machine } from '../interpreter/machine.js';
import { isCallable, membersOf, native, objectOf, textOf, type Native, type Value } from '../interpreter/values.js';
import { MARKS, type Step } from '../step.js';

/** Fixtures by name, in the order of definition. A later one overrides an earlier one, and may use it. */
export type Fixtures = readonly (readonly [name: string, definition: Value])[];

export interface Body {
  readonly code: Value;
  readonly fixtures: Fixtures;
  readonly guards: readonly Fact[];
  readonly site: Site;
}

/** A file, or a `describe` block. */
export interface Group {
  readonly titles: readonly string[];
  readonly tags: readonly string[];
  /** What its own code did: marks, settings and anything else outside tests. */
  readonly steps: Step[];
  readonly hooks: (Body & { readonly phase: Phase })[];
  readonly uses: Fixtures[number][];
  readonly parent?: Group;
}

export interface DeclaredTest extends Body {
  readonly group: Group;
}

/** What a spec file has declared so far. */
export interface Declarations {
  group: Group;
  readonly tests: DeclaredTest[];
  /** The step definitions and hooks of Gherkin scenarios. */
  readonly definitions: DeclaredTest[];
  /** The `expect` that comes with `test`. */
  readonly expect: Value;
}
const HOOKS = ['beforeAll', 'beforeEach', 'afterEach', 'afterAll'] as const;

interface TestFunction extends Native {
  readonly fixtures: Fixtures;
}

export const mergeTests = (machine: Machine, declarations: Declarations): Native =>
  native('mergeTests', (tests) =>
    testFunction(machine, declarations, [
      ...new Set(tests.flatMap((test) => (test as Partial<TestFunction>).fixtures ?? [])),
    ]),
  );

export function testFunction(machine: Machine, declarations: Declarations, fixtures: Fixtures): TestFunction {
  const { recorder, flow } = machine;
  const bodyOf = (args: readonly Value[], site: Site): Body => ({
    code: args.at(-1) ?? UNDEFINED,
    fixtures,
    guards: flow.guards,
    site,
  });

  /** Opens the group of a `describe` block or of a single test. */
  function open(args: readonly Value[], marks: readonly string[], site: Site, fill: (group: Group) => void): Value {
    const parent = declarations.group;
    const [title] = args.length > 1 ? args.slice(0, 1).map((value) => textOf(value) ?? machine.factOf(value).text) : [];
    const tag = args.length > 2 && args[1] ? machine.factOf(machine.member(args[1], 'tag')) : UNDEFINED;
    const tags = (tag.form === 'array' ? tag.parts : [tag]).flatMap((each) => stringOf(each) ?? []);
    const group: Group = {
      parent,
      titles: title === undefined ? parent.titles : [...parent.titles, title],
      tags: [...parent.tags, ...tags],
      steps: [],
      hooks: [],
      uses: [],
    };
    declarations.group = group;
    const steps = recorder.stepsOf(() => {
      const annotations =
        args.length > 2 && args[1] ? within(machine.factOf(machine.member(args[1], 'annotation'))) : [];
      // Playwright obeys an annotation of these types as it does the method.
      const annotated = annotations.flatMap((each) =>
        MARKS.filter((mark) => mark !== 'only' && mark === stringOf(fieldsOf(each).get('type'))),
      );
      for (const name of [...marks, ...annotated])
        recorder.emit({ kind: MARKS.includes(name) ? 'mark' : 'setting', name, target: named('test'), site });
      fill(group);
    });
    group.steps.push(...steps);
    declarations.group = parent;
    return UNDEFINED;
  }

  const declareTest =
    (marks: readonly string[]): Native['call'] =>
    (args, site) =>
      open(args, marks, site, (group) => declarations.tests.push({ ...bodyOf(args, site), group }));

  const describe = (marks: readonly string[]): Native =>
    native(
      'describe',
      (args, site) =>
        open(
          args,
          marks.filter((mark) => mark !== 'parallel'),
          site,
          () => machine.call(args.at(-1) ?? UNDEFINED, [], site),
        ),
      (name) =>
        name === 'configure'
          ? native(name, ([options = UNDEFINED], site) => configure(machine, options, site))
          : describe([...marks, name]),
    );

  const marked = (marks: readonly string[]): Native =>
    native(
      marks.join('.'),
      (args, site) =>
        args.length > 1 && isCallable(args.at(-1))
          ? declareTest(marks)(args, site)
          : annotate(machine, marks[0] ?? '', args, site),
      (name) => (MARKS.includes(name) ? marked([...marks, name]) : undefined),
    );

  const step = native(
    'step',
    ([, code = UNDEFINED, options], site) =>
      later(machine, () => {
        const timeout = options && fieldsOf(machine.factOf(options)).get('timeout');
        if (timeout) recorder.emit({ kind: 'setting', name: 'step.timeout', args: [timeout], site });
        return machine.call(code, [testInfo(machine)], site);
      }),
    (name) => (name === 'skip' ? native(name, () => UNDEFINED) : undefined),
  );

  function member(name: string): Value | undefined {
    const phase = HOOKS.find((hook) => hook === name);
    if (phase)
      return native(name, (args, site) => (declarations.group.hooks.push({ ...bodyOf(args, site), phase }), UNDEFINED));
    if (MARKS.includes(name)) return marked([name]);
    switch (name) {
      case 'describe':
        return describe([]);
      case 'step':
        return step;
      case 'expect':
        return declarations.expect;
      case 'info':
        return native(name, () => testInfo(machine));
      case 'extend':
        return native(name, ([added]) =>
          testFunction(machine, declarations, [...fixtures, ...(added?.type === 'object' ? added.fields : [])]),
        );
      case 'use':
        return native(name, ([options = UNDEFINED], site) => {
          if (options.type === 'object') declarations.group.uses.push(...options.fields);
          const isOption = ([key]: readonly [string, Value]): boolean => !fixtures.some(([own]) => own === key);
          return configure(
            machine,
            options.type === 'object' ? objectOf([...options.fields].filter(isOption), [], options.parent) : options,
            site,
          );
        });
      default:
        return ['slow', 'setTimeout'].includes(name) ? machine.member(testInfo(machine), name) : undefined;
    }
  }

  return { ...native('test', declareTest([]), member), fixtures };
}

/** What `createBdd` gives. A definition is followed like a test, with its pattern as its title. */
export function stepDefiners(machine: Machine, declarations: Declarations, test: Value | undefined): Value {
  const fixtures = (test as Partial<TestFunction> | undefined)?.fixtures ?? [];
  const definer = (keyword: string): Native =>
    native(keyword, (args, site) => {
      const heading = args.slice(0, -1).map((value) => machine.factOf(value).text);
      const title = /^(Before|After)/.test(keyword) ? [keyword, ...heading].join(' ') : heading.join(' ');
      const group = { ...declarations.group, titles: [title], hooks: [], steps: [] };
      declarations.definitions.push({
        code: args.at(-1) ?? UNDEFINED,
        fixtures,
        guards: machine.flow.guards,
        site,
        group,
      });
      return args.at(-1) ?? UNDEFINED;
    });
  return membersOf('bdd', (key) => (/^[A-Z]/.test(key) ? definer(key) : undefined));
}

function configure(machine: Machine, options: Value, site: Site): Value {
  const facts = machine.factOf(options);
  for (const [name, value] of facts.form === 'object' ? fieldsOf(facts) : [['...', facts] as const]) {
    const isSerial = name === 'mode' && value.value === 'serial';
    if (name !== 'mode' || isSerial)
      machine.recorder.emit({ kind: 'setting', name: isSerial ? 'serial' : name, args: isSerial ? [] : [value], site });
  }
  return UNDEFINED;
}

/** `skip`, `fixme`, `fail` or `slow`, with or without a condition. */
function annotate(machine: Machine, name: string, [condition = literal(true)]: readonly Value[], site: Site): Value {
  const holds = isCallable(condition) ? machine.call(condition, [membersOf('fixtures', named)], site) : condition;
  const emit = (): Value => (
    machine.recorder.emit({ kind: name === 'slow' ? 'setting' : 'mark', name, target: named('test'), site }),
    UNDEFINED
  );
  return branch(machine, holds, emit, () => UNDEFINED);
}

export function testInfo(machine: Machine): Native {
  const nothing = native('testInfo.attach', () => UNDEFINED);
  return membersOf('testInfo', (name) => {
    if (['skip', 'fixme', 'fail', 'slow'].includes(name))
      return native(name, (args, site) => annotate(machine, name, args, site));
    if (name === 'setTimeout')
      return native(name, ([timeout = UNDEFINED], site) => configure(machine, objectOf([['timeout', timeout]]), site));
    if (name === 'attach') return nothing;
    if (name === 'annotations' || name === 'attachments')
      return objectOf([['push', nothing]], [], named(`testInfo.${name}`));
    return fact('member', name, [named('testInfo')]);
  });
}
