import type { ModuleExportName, Node, Program } from 'oxc-parser';
import { named, UNDEFINED } from '../fact.js';
import { LOADS } from '../step.js';
import { declare } from './patterns.js';
import { hoist } from './statements.js';
import type { Machine } from './machine.js';
import {
  siteOf,
  childScope,
  isUndefined,
  lookUp,
  objectOf,
  type ObjectValue,
  type Scope,
  type Value,
} from './values.js';

export interface Module {
  readonly scope: Scope;
  /** The `module` of CommonJS. An ES module fills its `exports` too. */
  readonly handle: ObjectValue;
}

export function newModule(file: string): Module {
  return { scope: { file, bindings: new Map() }, handle: objectOf([['exports', objectOf()]]) };
}

export const exportsOf = ({ handle }: Module): Value => handle.fields.get('exports') ?? UNDEFINED;

const nameOf = (name: ModuleExportName): string => (name.type === 'Identifier' ? name.name : name.value);

export function defaultExport(machine: Machine, exports: Value): Value {
  if (exports.type === 'fact') return exports;
  const value = exports.type === 'object' || exports.type === 'native' ? machine.member(exports, 'default') : UNDEFINED;
  return isUndefined(value) ? exports : value;
}

export function runModule(machine: Machine, program: Program, module: Module): void {
  const { scope, handle } = module;
  const exports = exportsOf(module) as ObjectValue;
  declare(machine, scope, 'module', handle);
  declare(machine, scope, 'exports', exports);
  for (const node of program.body) hoist(machine, 'declaration' in node ? node.declaration : node, scope);
  for (const node of program.body) importNames(machine, node, scope);
  const deferred: (() => void)[] = [];
  for (const node of program.body) {
    if (node.type === 'ExportDefaultDeclaration') {
      const value = machine.evaluate(node.declaration, scope);
      if (node.declaration.type === 'ClassDeclaration' && node.declaration.id)
        declare(machine, scope, node.declaration.id.name, value);
      exports.fields.set('default', value);
    } else if (node.type === 'ExportAllDeclaration' && node.exportKind !== 'type') {
      const source = machine.load(node.source.value, scope.file);
      if (node.exported) exports.fields.set(nameOf(node.exported), source);
      else if (source.type !== 'object') exports.parent = source;
      else {
        for (const [name, value] of source.fields)
          if (name !== 'default' && !exports.fields.has(name)) exports.fields.set(name, value);
        exports.parent ??= source.parent;
      }
    } else if (node.type === 'ExportNamedDeclaration' && node.exportKind !== 'type') {
      const source = node.source && machine.load(node.source.value, scope.file);
      const names = node.declaration
        ? declareAll(machine, node.declaration, scope).map((name) => [name, name])
        : node.specifiers.map(({ local, exported }) => [nameOf(local), nameOf(exported)]);
      const publish = (): void => {
        for (const [local = '', exported = ''] of names)
          exports.fields.set(
            exported,
            source ? machine.member(source, local) : (lookUp(scope, local)?.value ?? UNDEFINED),
          );
      };
      // Now, for modules that import this one in a circle, and again with the final values.
      publish();
      deferred.push(publish);
    } else if (node.type === 'TSModuleDeclaration') {
      declareAll(machine, node, scope);
    } else if (machine.execute(node, scope)) break;
  }
  for (const publish of deferred) publish();
}

/** Follows a declaration, and returns the names that it makes. */
function declareAll(machine: Machine, node: Node, scope: Scope): string[] {
  if (node.type === 'FunctionDeclaration') return node.id ? [node.id.name] : [];
  if (node.type === 'TSModuleDeclaration' && node.id.type === 'Identifier' && node.body && !node.declare) {
    const namespace = { ...newModule(scope.file), scope: childScope(scope) };
    runModule(machine, node.body as unknown as Program, namespace);
    declare(machine, scope, node.id.name, exportsOf(namespace));
    return [node.id.name];
  }
  const known = scope.bindings.size;
  machine.execute(node, scope);
  return [...scope.bindings.keys()].slice(known);
}

function importNames(machine: Machine, node: Node, scope: Scope): void {
  if (node.type === 'TSImportEqualsDeclaration' && node.moduleReference.type === 'TSExternalModuleReference') {
    declare(machine, scope, node.id.name, machine.load(node.moduleReference.expression.value, scope.file));
  }
  if (node.type !== 'ImportDeclaration' || node.importKind === 'type') return;
  const load = (): Value => machine.load(node.source.value, scope.file);
  // What the product does as it loads is no step, so it is followed only when a test needs one of its values.
  const target = machine.project.resolve(node.source.value, scope.file);
  const isLazy = machine.isProduct(scope.file) || (target !== undefined && machine.isProduct(target));
  if (!isLazy) load();
  if (target === undefined && node.specifiers.length === 0)
    machine.recorder.emit({ kind: 'action', name: LOADS, target: named(node.source.value), site: siteOf(node, scope) });
  for (const specifier of node.specifiers) {
    const imported = (): Value => {
      if (specifier.type === 'ImportSpecifier') return machine.member(load(), nameOf(specifier.imported));
      return specifier.type === 'ImportDefaultSpecifier' ? defaultExport(machine, load()) : load();
    };
    scope.bindings.set(specifier.local.name, { value: isLazy ? UNDEFINED : imported(), madeUnder: [], imported });
  }
}
