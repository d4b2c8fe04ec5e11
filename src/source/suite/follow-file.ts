import { getOrInsert } from '../../model/get-or-insert.js';
import { fact, literal, startOf, UNDEFINED, type Fact, type Site } from '../fact.js';
import { construct } from '../interpreter/classes.js';
import { foldPrimitive } from '../interpreter/collections.js';
import { ControlFlow } from '../interpreter/control-flow.js';
import { branch, evaluate } from '../interpreter/expressions.js';
import { callClosure, factOf } from '../interpreter/functions.js';
import { globalValue, jsonValue } from '../interpreter/globals.js';
import { member } from '../interpreter/members.js';
import { ModuleState, type StateChange } from '../interpreter/module-state.js';
import { exportsOf, newModule, runModule, type Module } from '../interpreter/modules.js';
import { Recorder } from '../interpreter/recorder.js';
import { execute } from '../interpreter/statements.js';
import { factsFor, valueOnly, type Machine } from '../interpreter/machine.js';
import type { Value } from '../interpreter/values.js';
import { isTooComplex, WorkLimit } from '../interpreter/work-limit.js';
import { isSourceFile } from '../parse.js';
import { callOutside } from '../playwright/calls.js';
import { testFunction, type Declarations } from '../playwright/declarations.js';
import { expectFunction } from '../playwright/expect.js';
import { outerModule } from '../playwright/packages.js';
import type { Project } from '../project.js';
import { PLAYWRIGHT_EXPECT, PRODUCT } from '../step.js';
import { callIntoProduct } from './product-calls.js';

/** A file whose top level has been followed, along with all that it imports. */
export interface FollowedFile {
  readonly machine: Machine;
  readonly declarations: Declarations;
  readonly module: Module;
  /** The project's files that it loaded, itself included. */
  readonly modules: ReadonlyMap<string, Module>;
  readonly state: ModuleState;
  readonly obstacle: Obstacle | undefined;
}

/** The code at which following gave up. */
export interface Obstacle {
  readonly construct: 'loop' | 'call' | 'code';
  readonly site: Site;
}

/** What the rest of the suite tells about a file that is followed. */
export interface SuiteFacts {
  readonly isProduct: (file: string) => boolean;
  readonly isSnapshotPath: (path: Fact) => boolean;
  /** What another spec is taken to have changed first. */
  readonly overwritten?: readonly StateChange[];
}

const NO_SUITE: SuiteFacts = { isProduct: () => false, isSnapshotPath: () => false };

/** Follows the code at `start`, and says what kept it from its end, if anything did. */
export function tryToFollow({ flow }: Machine, start: Site, follow: () => void): Obstacle | undefined {
  try {
    follow();
    return undefined;
  } catch (error) {
    if (!isTooComplex(error)) throw error;
    const loop = flow.loops.at(-1);
    if (loop) return { construct: 'loop', site: loop };
    return flow.caller?.outer ? { construct: 'call', site: flow.caller.call } : { construct: 'code', site: start };
  }
}

export function followFile(project: Project, file: string, suite = NO_SUITE): FollowedFile {
  const { isProduct, isSnapshotPath, overwritten } = suite;
  const state = new ModuleState(overwritten);
  const modules = new Map<string, Module>();
  const packages = new Map<string, Value>();
  const matchers = new Map<string, Value>();
  const [flow, work] = [new ControlFlow(), new WorkLimit()];
  const machine: Machine = {
    project,
    isProduct,
    isSnapshotPath,
    flow,
    work,
    recorder: new Recorder(flow, work),
    used: { functions: new Set(), files: new Set(), dataFiles: new Set() },
    evaluate: (node, scope) => evaluate(machine, node, scope),
    execute: (node, scope) => execute(machine, node, scope),
    call: (callee, args, site, self) => call(machine, callee, args, site, self),
    member: (object, key) => member(machine, object, key),
    factOf: (value) => factOf(machine, value),
    global(name, from) {
      if (name === 'expect') return declarations.expect;
      return name === 'test' ? testFunction(machine, declarations, []) : globalValue(machine, name, from);
    },
    load(specifier, from) {
      const target = project.resolve(specifier, from);
      // A file that does not parse is as unknown as a package.
      const isReadable = target && (!isSourceFile(target) || !project.parsed(target)?.problem);
      if (isReadable)
        return exportsOf(modules.get(target) ?? (isProduct(target) ? runProduct : run)(newModule(target)));
      if (target) machine.used.dataFiles.add(target);
      return getOrInsert(packages, specifier, () => outerModule(machine, declarations, matchers, specifier));
    },
  };
  const declarations: Declarations = {
    group: { titles: [], tags: [], steps: machine.recorder.steps, hooks: [], uses: [] },
    tests: [],
    definitions: [],
    expect: expectFunction(machine, PLAYWRIGHT_EXPECT, matchers),
  };

  function run(module: Module): Module {
    const path = module.scope.file;
    modules.set(path, module);
    const source = isSourceFile(path) ? project.parsed(path) : undefined;
    if (source) runModule(machine, source.program, module);
    else {
      const [text, site] = [project.read(path) ?? '', startOf(path)];
      module.handle.fields.set('exports', jsonValue(text, site) ?? literal(text, site));
    }
    if (path !== file) state.noteLoaded(module);
    return module;
  }

  function runProduct(module: Module): Module {
    if (!valueOnly(machine, () => run(module), true)) module.handle.fields.set('exports', PRODUCT);
    return module;
  }

  const module = newModule(file);
  const obstacle = tryToFollow(machine, startOf(file), () => run(module));
  return { machine, declarations, module, modules, state, obstacle };
}

function call(machine: Machine, callee: Value, args: readonly Value[], site: Site, self: Value | undefined): Value {
  switch (callee.type) {
    case 'closure':
      return machine.isProduct(callee.scope.file)
        ? callIntoProduct(machine, callee, args, site, self)
        : callClosure(machine, callee, args, self, site);
    case 'native':
      return callee.call(args, site);
    case 'class':
      return construct(machine, callee, args, site);
    case 'either': {
      const side = (which: 'yes' | 'no') => (): Value =>
        machine.call(callee[which], args, site, self?.type === 'either' ? self[which] : self);
      return branch(machine, callee.condition, side('yes'), side('no'));
    }
    default: {
      const target = machine.factOf(callee);
      const facts = factsFor(machine, args);
      const isMethod = target.form === 'member' && target.name !== '';
      const [receiver = UNDEFINED, name] = isMethod ? [target.parts[0], target.name] : [target, ''];
      // A method that we do not know on an object that we do, such as one that a proxy supplies.
      const owner =
        receiver.text === UNDEFINED.text && self?.type === 'object'
          ? fact('member', 'unknown', [machine.factOf(self)])
          : receiver;
      return (
        foldPrimitive(owner, name, facts, site) ?? callOutside(machine, { receiver: owner, name, args: facts, site })
      );
    }
  }
}
