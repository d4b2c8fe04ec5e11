import type { Node } from 'oxc-parser';
import { literal, named, startOf, UNDEFINED, type Fact, type Site } from '../fact.js';
import { settle } from '../interpreter/awaiting.js';
import { followFile, tryToFollow, type Obstacle, type SuiteFacts } from './follow-file.js';
import { construct } from '../interpreter/classes.js';
import { unknownArguments } from '../interpreter/functions.js';
import type { StateChange } from '../interpreter/module-state.js';
import { exportsOf } from '../interpreter/modules.js';
import { startTest, type Machine } from '../interpreter/machine.js';
import { siteOf, type Value } from '../interpreter/values.js';
import type { DeclaredTest } from '../playwright/declarations.js';
import { followTest } from '../playwright/follow-test.js';
import type { Project } from '../project.js';
import type { Step } from '../step.js';

/** What one test, or one helper, does and checks. */
export interface Trace {
  readonly file: string;
  /** Describe titles, then the test's own. For a helper, its name. */
  readonly titles: readonly string[];
  readonly tags: readonly string[];
  readonly site: Site;
  readonly steps: readonly Step[];
  /** Where the code loops or nests too far to be followed. */
  readonly obstacle?: Obstacle | undefined;
}

export interface TracedSpec {
  readonly tests: readonly Trace[];
  /** Its step definitions for Gherkin, followed with unknown arguments. */
  readonly definitions: readonly Trace[];
  readonly obstacle: Obstacle | undefined;
  /** The project's files that its tests import or read. */
  readonly files: readonly string[];
  /** Those whose functions or classes its tests use. */
  readonly usedFiles: ReadonlySet<string>;
  /** The functions that its tests call. */
  readonly entered: ReadonlySet<Node>;
  /** Whether a loop was followed once for all its rows. */
  readonly hasTable: boolean;
  /** What its tests leave changed in the modules that it imports. */
  readonly stateChanges: readonly StateChange[];
}

const STEP_ARGUMENTS = Array.from({ length: 9 }, (_, index) => named(`$${index + 1}`));

/** Follows each test of a file through constants, imports, helpers, page objects, fixtures and hooks. */
export function traceSpec(project: Project, file: string, suite: SuiteFacts, earlier?: TracedSpec): TracedSpec {
  const { machine, declarations, modules, state, obstacle } = followFile(project, file, suite);
  const { work } = machine;
  // A list that grows past the limit is followed as it was, or the two versions could not be compared.
  if (earlier?.hasTable === false) work.mostRows *= 5;
  const series = new Map<Step, number>();
  const traceOf = (test: DeclaredTest, given?: readonly Fact[]): Trace => {
    let steps: Step[] = [];
    startTest(machine);
    const own = tryToFollow(machine, test.site, () => (steps = followTest(machine, test, given)));
    // Tests in series hand their state on, so a test's place among them is part of what it means.
    const serial = steps.find(({ kind, name }) => kind === 'setting' && name === 'serial');
    if (serial) {
      series.set(serial, (series.get(serial) ?? 0) + 1);
      steps.push({ ...serial, name: 'place', args: [literal(series.get(serial))], site: test.site });
    }
    return { file, titles: test.group.titles, tags: test.group.tags, site: test.site, steps, obstacle: own };
  };
  return {
    tests: declarations.tests.map((test) => traceOf(test)),
    definitions: declarations.definitions.map((definition) => traceOf(definition, STEP_ARGUMENTS)),
    obstacle,
    files: [...modules.keys(), ...machine.used.dataFiles],
    usedFiles: machine.used.files,
    entered: machine.used.functions,
    hasTable: work.hasTable,
    stateChanges: state.changes(),
  };
}

/** The title of the trace of what a file does as it loads. */
export const TOP_LEVEL = 'top level';

export interface HelperTrace extends Trace {
  /** Absent for a constant, a field or the file's top level. */
  readonly node: Node | undefined;
}

/** Follows each function, method and constant of a file by itself, with unknown arguments. */
export function traceHelpers(project: Project, file: string, suite: SuiteFacts): HelperTrace[] {
  const { machine, declarations, module, obstacle } = followFile(project, file, suite);
  const top = startOf(file);
  const traces: HelperTrace[] = [
    { file, titles: [TOP_LEVEL], tags: [], site: top, steps: declarations.group.steps, obstacle, node: undefined },
  ];
  const seen = new Set<Value>();

  function visit(value: Value, path: readonly string[], self?: Value): void {
    if (value.type !== 'fact' && seen.has(value)) return;
    seen.add(value);
    const visitFields = (holder: Value, owner: Value): void => {
      if (holder.type === 'object') for (const [key, field] of holder.fields) visit(field, [...path, key], owner);
    };
    if (value.type === 'object') visitFields(value, value);
    else if (value.type === 'class') {
      let instance: Value = UNDEFINED;
      startTest(machine);
      tryToFollow(
        machine,
        top,
        () => (instance = construct(machine, value, [named('page'), named('$$1'), named('$$2'), named('$$3')], top)),
      );
      for (const holder of [instance, value.prototype]) visitFields(holder, instance);
      visitFields(value.statics, value);
    } else if (value.type !== 'native' && (value.type !== 'closure' || value.scope.file === file)) {
      traces.push({ file, titles: [path.join('.')], tags: [], ...traceValue(machine, value, self, top) });
    }
  }

  const exports = exportsOf(module);
  if (exports.type !== 'object') visit(exports, ['default']);
  else for (const [name, value] of exports.fields) visit(value, [name]);
  for (const [name, binding] of module.scope.bindings) {
    const isOwn = !binding.imported && name !== 'module' && name !== 'exports';
    const { value } = binding;
    const isUsed = value.type === 'closure' && machine.used.functions.has(value.node);
    if (isOwn && !isUsed && (value.type === 'class' || value.type === 'closure')) visit(value, [name]);
  }
  return traces;
}

function traceValue(
  machine: Machine,
  value: Value,
  self: Value | undefined,
  top: Site,
): Pick<HelperTrace, 'steps' | 'obstacle' | 'site' | 'node'> {
  const { recorder } = machine;
  const site =
    value.type === 'closure'
      ? siteOf(value.node, value.scope)
      : ((value.type === 'fact' ? value.site : undefined) ?? top);
  startTest(machine);
  const obstacle = tryToFollow(machine, site, () => {
    const result = machine.factOf(
      value.type === 'closure' ? settle(machine, machine.call(value, unknownArguments(value), site, self)) : value,
    );
    if (result.form === 'link') recorder.emit({ kind: 'action', name: 'locate', target: result, site });
    else if (result.text !== UNDEFINED.text && result.name !== recorder.steps.at(-1)?.name)
      recorder.emit({ kind: 'action', name: 'gives', target: named('helper'), args: [result], site });
  });
  return { steps: recorder.steps, obstacle, site, node: value.type === 'closure' ? value.node : undefined };
}
