import type { Node, PropertyKey } from 'oxc-parser';
import { allOf, fact, literal, operator, UNDEFINED } from '../fact.js';
import { afterReset, assigned, noteStored } from './assignments.js';
import type { Machine } from './machine.js';
import {
  arrayOf,
  either,
  isUndefined,
  lookUp,
  objectOf,
  siteOf,
  type ArrayValue,
  type Scope,
  type Value,
} from './values.js';

export function keyOf(machine: Machine, key: PropertyKey, computed: boolean, scope: Scope): string {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  if (key.type === 'Identifier' && !computed) return key.name;
  const value = machine.factOf(machine.evaluate(key, scope));
  return value.form === 'literal' ? String(value.value) : `[${value.text}]`;
}

export function declare(machine: Machine, scope: Scope, name: string, value: Value): void {
  scope.bindings.set(name, { value, madeUnder: machine.flow.guards });
}

/** Gives a value to a name, a member or a destructuring pattern. */
export function bind(machine: Machine, target: Node, value: Value, scope: Scope, mode: 'declare' | 'assign'): void {
  const bindPart = (part: Node, partValue: Value): void => bind(machine, part, partValue, scope, mode);
  switch (target.type) {
    case 'Identifier': {
      const binding = mode === 'assign' ? lookUp(scope, target.name) : undefined;
      if (binding) binding.value = assigned(machine, value, binding.value, binding.madeUnder);
      else declare(machine, scope, target.name, value);
      return;
    }
    case 'MemberExpression': {
      const key = keyOf(machine, target.property, target.computed, scope);
      return setMember(machine, machine.evaluate(target.object, scope), key, value, target, scope);
    }
    case 'AssignmentPattern':
      return bindPart(
        target.left,
        withDefault(machine, value, () => machine.evaluate(target.right, scope)),
      );
    case 'ObjectPattern': {
      const taken: string[] = [];
      for (const property of target.properties) {
        if (property.type === 'RestElement') {
          const rest =
            value.type === 'object'
              ? objectOf(
                  [...value.fields].filter(([key]) => !taken.includes(key)),
                  machine.flow.guards,
                  value.parent,
                )
              : value;
          bindPart(property.argument, rest);
        } else {
          const key = keyOf(machine, property.key, property.computed, scope);
          taken.push(key);
          bindPart(property.value, machine.member(value, key));
        }
      }
      return;
    }
    case 'ArrayPattern':
      for (const [index, element] of target.elements.entries()) {
        if (element?.type === 'RestElement') bindPart(element.argument, restOf(machine, value, index));
        else if (element) bindPart(element, machine.member(value, String(index)));
      }
      return;
    case 'TSParameterProperty':
      return bindPart(target.parameter, value);
    case 'TSAsExpression':
    case 'TSNonNullExpression':
      return bindPart(target.expression, value);
  }
}

/** What came from outside may be missing, so its default is part of what it means. */
function withDefault(machine: Machine, value: Value, fallback: () => Value): Value {
  if (isUndefined(value)) return fallback();
  if (value.type !== 'fact' || (value.form !== 'member' && !(value.form === 'name' && value.name.startsWith('$'))))
    return value;
  return operator('??', value, machine.factOf(fallback()));
}

const restOf = (machine: Machine, value: Value, from: number): Value =>
  value.type === 'array'
    ? arrayOf(value.items.slice(from), machine.flow.guards)
    : fact('call', 'slice', [machine.factOf(value), literal(from)]);

/** Where an object keeps the setter of a field. */
export const setterKey = (key: string): string => `set ${key}`;

export function setMember(machine: Machine, object: Value, key: string, value: Value, node: Node, scope: Scope): void {
  const { recorder, flow } = machine;
  if (object.type === 'class') return setMember(machine, object.statics, key, value, node, scope);
  const setter = object.type === 'object' ? machine.member(object, setterKey(key)) : undefined;
  if (setter?.type === 'closure') {
    machine.call(setter, [value], siteOf(node, scope), object);
  } else if (object.type === 'object') {
    const previous = object.fields.get(key) ?? UNDEFINED;
    object.fields.set(key, assigned(machine, value, previous, object.madeUnder));
  } else if (object.type === 'array' && /^\d{1,4}$/.test(key)) {
    const index = Number(key);
    object.items = Array.from(
      { length: Math.max(object.items.length, index + 1) },
      (_, at) => object.items[at] ?? UNDEFINED,
    );
    object.items[index] = assigned(machine, value, object.items[index] ?? UNDEFINED, object.madeUnder);
  } else if (object.type === 'array' && key === 'length' && value.type === 'fact' && value.value === 0) {
    const { guards } = flow;
    const emptied = afterReset(machine, arrayOf([]), object) as ArrayValue;
    noteStored(machine, value, flow.guardsSince(object.madeUnder));
    object.items =
      guards.length === 0 ? emptied.items : object.items.map((item) => either(allOf(guards), UNDEFINED, item));
  } else {
    const target = fact('member', key, [machine.factOf(object)]);
    recorder.emit({ kind: 'action', name: '=', target, args: [machine.factOf(value)], site: siteOf(node, scope) });
  }
}
