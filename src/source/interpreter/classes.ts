import type { Class, MethodDefinition } from 'oxc-parser';
import { literal, UNDEFINED, type Site } from '../fact.js';
import { declare, keyOf, setterKey } from './patterns.js';
import type { Machine } from './machine.js';
import {
  childScope,
  isCallable,
  native,
  objectOf,
  siteOf,
  type ClassValue,
  type ObjectValue,
  type Scope,
  type Value,
} from './values.js';

export function defineClass(machine: Machine, node: Class, outer: Scope): ClassValue {
  const base = node.superClass ? machine.evaluate(node.superClass, outer) : undefined;
  const { guards } = machine.flow;
  const prototype = objectOf([], guards, base?.type === 'class' ? base.prototype : base);
  const statics = objectOf([], guards, base?.type === 'class' ? base.statics : base);
  const scope = childScope(outer);
  const defined: ClassValue = { type: 'class', node, scope, base, prototype, statics };
  if (node.id) declare(machine, scope, node.id.name, defined);
  declare(machine, scope, 'this', defined);
  declare(machine, scope, 'super', prototype.parent ?? UNDEFINED);
  for (const member of node.body.body) {
    if (member.type === 'MethodDefinition' && member.value.body && member.kind !== 'constructor') {
      const key = keyOf(machine, member.key, member.computed, scope);
      (member.static ? statics : prototype).fields.set(
        member.kind === 'set' ? setterKey(key) : key,
        decorated(machine, member, key, scope),
      );
    } else if (member.type === 'PropertyDefinition' && member.static && member.value) {
      statics.fields.set(keyOf(machine, member.key, member.computed, scope), machine.evaluate(member.value, scope));
    } else if (member.type === 'StaticBlock') {
      machine.execute(member, scope);
    }
  }
  return defined;
}

/** A decorator of the project's own is followed, since it may swallow errors. One from a package is taken to be a wrapper. */
function decorated(machine: Machine, member: MethodDefinition, key: string, scope: Scope): Value {
  const method: Value = { type: 'closure', node: member.value, scope, isGetter: member.kind === 'get' };
  if (member.kind === 'get') return method;
  return member.decorators.reduceRight<Value>((inner, { expression }) => {
    const decorator = machine.evaluate(expression, scope);
    if (decorator.type !== 'closure') return inner;
    const descriptor = objectOf([['value', inner]]);
    const isLegacy = decorator.node.params.length === 3;
    const context = objectOf(Object.entries({ name: literal(key), kind: literal('method') }));
    const args = isLegacy ? [objectOf(), literal(key), descriptor] : [inner, context];
    const result = machine.call(decorator, args, siteOf(member, scope));
    const replacement = isLegacy ? (result.type === 'object' ? result : descriptor).fields.get('value') : result;
    return isCallable(replacement) ? replacement : inner;
  }, method);
}

export function construct(machine: Machine, callee: Value, args: readonly Value[], site: Site): Value {
  if (callee.type !== 'class' && callee.type !== 'closure') return machine.call(callee, args, site);
  const instance = objectOf([], machine.flow.guards, callee.type === 'class' ? callee.prototype : objectOf());
  const result =
    callee.type === 'class'
      ? initialise(machine, callee, instance, args, site)
      : machine.call(callee, args, site, instance);
  return result.type === 'fact' && result.form === 'literal' ? instance : result;
}

function initialise(
  machine: Machine,
  owner: ClassValue,
  instance: ObjectValue,
  args: readonly Value[],
  site: Site,
): Value {
  machine.used.files.add(owner.scope.file);
  const members = owner.node.body.body;
  const constructor = members.find(
    (member): member is MethodDefinition =>
      member.type === 'MethodDefinition' && member.kind === 'constructor' && member.value.body !== null,
  );
  const scope = childScope(owner.scope);
  declare(machine, scope, 'this', instance);
  const setUp = (baseArgs: readonly Value[]): Value => {
    if (owner.base?.type === 'class') initialise(machine, owner.base, instance, baseArgs, site);
    for (const [index, parameter] of (constructor?.value.params ?? []).entries()) {
      if (parameter.type !== 'TSParameterProperty') continue;
      const pattern = parameter.parameter;
      const name = pattern.type === 'AssignmentPattern' ? pattern.left : pattern;
      const value =
        args[index] ?? (pattern.type === 'AssignmentPattern' ? machine.evaluate(pattern.right, scope) : UNDEFINED);
      if (name.type === 'Identifier') instance.fields.set(name.name, value);
    }
    for (const member of members) {
      if (member.type !== 'PropertyDefinition' || member.static || !member.value) continue;
      instance.fields.set(keyOf(machine, member.key, member.computed, scope), machine.evaluate(member.value, scope));
    }
    return UNDEFINED;
  };
  if (!constructor) return setUp(args);
  if (owner.base) declare(machine, scope, 'super()', native('super', setUp));
  else setUp([]);
  return machine.call({ type: 'closure', node: constructor.value, scope }, args, site, instance);
}
