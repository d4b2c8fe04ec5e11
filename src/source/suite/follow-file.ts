import { fact, literal, UNDEFINED, type Site } from '../fact.js';
import { construct } from '../interpreter/classes.js';
import { foldPrimitive } from '../interpreter/collections.js';
import { branch, evaluate } from '../interpreter/expressions.js';
import { callClosure, freeze } from '../interpreter/functions.js';
import { globalValue, jsonValue } from '../interpreter/globals.js';
import { member } from '../interpreter/members.js';
import { exportsOf, newModule, runModule, type Module } from '../interpreter/modules.js';
import { Recorder, TooComplexError } from '../interpreter/recorder.js';
import { execute } from '../interpreter/statements.js';
import type { Machine } from '../interpreter/machine.js';
import type { Value } from '../interpreter/values.js';
import { isSourceFile } from '../parse.js';
import { callOutside } from '../playwright/calls.js';
import { testFunction, type Declarations } from '../playwright/declarations.js';
import { expectFunction } from '../playwright/expect.js';
import { outerModule } from '../playwright/packages.js';
import type { Project } from '../project.js';
import { PLAYWRIGHT_EXPECT } from '../step.js';

/** A file whose top level has been followed, along with all that it imports. */
export interface FollowedFile {
  readonly machine: Machine;
  readonly declarations: Declarations;
  readonly module: Module;
  /** The project's files that it loaded, itself included. */
  readonly modules: ReadonlyMap<string, Module>;
  readonly isComplete: boolean;
}

/** Whether the code could be followed to its end. */
export function tryToFollow(follow: () => void): boolean {
  try {
    follow();
    return true;
  } catch (error) {
    if (error instanceof TooComplexError || error instanceof RangeError) return false;
    throw error;
  }
}

export function followFile(project: Project, file: string): FollowedFile {
  const modules = new Map<string, Module>();
  const packages = new Map<string, Value>();
  const matchers = new Map<string, Value>();
  const machine: Machine = {
    project,
    recorder: new Recorder(),
    evaluate: (node, scope) => evaluate(machine, node, scope),
    execute: (node, scope) => execute(machine, node, scope),
    call: (callee, args, site, self) => call(machine, callee, args, site, self),
    member: (object, key) => member(machine, object, key),
    freeze: (value) => freeze(machine, value),
    global(name, from) {
      if (name === 'expect') return declarations.expect;
      return name === 'test' ? testFunction(machine, declarations, []) : globalValue(machine, name, from);
    },
    load(specifier, from) {
      const target = project.resolve(specifier, from);
      if (target) return exportsOf(modules.get(target) ?? run(newModule(target)));
      const outer = packages.get(specifier) ?? outerModule(machine, declarations, matchers, specifier);
      packages.set(specifier, outer);
      return outer;
    },
  };
  const declarations: Declarations = {
    group: { titles: [], tags: [], steps: machine.recorder.steps, hooks: [], uses: [] },
    tests: [],
    expect: expectFunction(machine, PLAYWRIGHT_EXPECT, matchers),
  };

  function run(module: Module): Module {
    const path = module.scope.file;
    modules.set(path, module);
    const source = isSourceFile(path) ? project.parsed(path) : undefined;
    if (source) runModule(machine, source.program, module);
    else {
      const [text, site] = [project.read(path) ?? '', { file: path, start: 0, end: 0 }];
      module.handle.fields.set('exports', jsonValue(text, site) ?? literal(text, site));
    }
    return module;
  }

  const module = newModule(file);
  return { machine, declarations, module, modules, isComplete: tryToFollow(() => run(module)) };
}

function call(machine: Machine, callee: Value, args: readonly Value[], site: Site, self: Value | undefined): Value {
  switch (callee.type) {
    case 'closure':
      return callClosure(machine, callee, args, self);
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
      const target = machine.freeze(callee);
      const frozen = args.map((arg) => machine.freeze(arg));
      const isMethod = target.form === 'member' && target.name !== '';
      const [receiver = UNDEFINED, name] = isMethod ? [target.parts[0], target.name] : [target, ''];
      // A method that we do not know on an object that we do, such as one that a proxy supplies.
      const owner =
        receiver.text === UNDEFINED.text && self?.type === 'object'
          ? fact('member', 'unknown', [machine.freeze(self)])
          : receiver;
      return (
        foldPrimitive(owner, name, frozen, site) ?? callOutside(machine, { receiver: owner, name, args: frozen, site })
      );
    }
  }
}
