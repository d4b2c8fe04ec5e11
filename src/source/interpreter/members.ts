import { fact, fieldsOf, literal, named, UNDEFINED, type Fact } from '../fact.js';
import { arrayMember, loopMethod } from './collections.js';
import { promiseMethod } from './promises.js';
import type { Machine } from './machine.js';
import { either, native, siteOf, type Value } from './values.js';

export function member(machine: Machine, object: Value, key: string, self: Value = object): Value {
  switch (object.type) {
    case 'fact':
      return factMember(machine, machine.factOf(object), key);
    case 'object': {
      const field = object.fields.get(key);
      if (field?.type === 'closure' && field.isGetter)
        return machine.call(field, [], siteOf(field.node, field.scope), self);
      if (field) return field;
      if (object.parent) return member(machine, object.parent, key, self);
      return key in Object.prototype ? named(key) : UNDEFINED;
    }
    case 'class':
      machine.used.files.add(object.scope.file);
      return key === 'prototype' ? object.prototype : member(machine, object.statics, key, self);
    case 'array':
      return arrayMember(machine, object, key);
    case 'promise':
      return promiseMethod(machine, object, key) ?? fact('member', key, [machine.factOf(object)]);
    case 'either':
      return (
        loopMethod(machine, object, key) ??
        either(object.condition, member(machine, object.yes, key), member(machine, object.no, key))
      );
    case 'native':
      return functionMember(machine, object, key) ?? object.member?.(key) ?? fact('member', key, [named(object.name)]);
    case 'closure':
      return functionMember(machine, object, key) ?? fact('member', key, [named('function')]);
  }
}

function factMember(machine: Machine, object: Fact, key: string): Value {
  if (object.form === 'literal' && typeof object.value === 'string' && key === 'length')
    return literal(object.value.length);
  return (
    fieldsOf(object).get(key) ??
    promiseMethod(machine, object, key) ??
    loopMethod(machine, object, key) ??
    fact('member', key, [object])
  );
}

function functionMember(machine: Machine, callee: Value, key: string): Value | undefined {
  switch (key) {
    case 'call':
      return native(key, ([self, ...args], site) => machine.call(callee, args, site, self));
    case 'apply':
      return native(key, ([self, args = UNDEFINED], site) =>
        machine.call(callee, args.type === 'array' ? args.items : [args], site, self),
      );
    case 'bind':
      return native(key, ([self, ...bound]) =>
        native('bound', (args, site) => machine.call(callee, [...bound, ...args], site, self)),
      );
    default:
      return undefined;
  }
}
