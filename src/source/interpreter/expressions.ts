import type {
  AssignmentExpression,
  CallExpression,
  LogicalExpression,
  MemberExpression,
  Node,
  ObjectExpression,
  UnaryExpression,
  UpdateExpression,
} from 'oxc-parser';
import { fact, literal, named, not, operator, regex, template, UNDEFINED, type Fact } from '../fact.js';
import { CALLBACK } from '../step.js';
import { asOfNow } from './assignments.js';
import { discard, settle } from './awaiting.js';
import { construct, defineClass } from './classes.js';
import { binary, unary } from './operators.js';
import { bind, keyOf, setMember, setterKey } from './patterns.js';
import type { Machine } from './machine.js';
import {
  arrayOf,
  either,
  isUndefined,
  lookUp,
  native,
  objectOf,
  promiseOf,
  siteOf,
  textOf,
  truthOf,
  type Scope,
  type Value,
} from './values.js';

export function evaluate(machine: Machine, node: Node, scope: Scope): Value {
  const { flow } = machine;
  const valueOf = (part: Node): Value => machine.evaluate(part, scope);
  machine.work.spend(machine.flow.depth);
  switch (node.type) {
    case 'Literal':
      return 'regex' in node
        ? regex(node.regex.pattern, node.regex.flags, siteOf(node, scope))
        : literal(node.value, siteOf(node, scope));
    case 'Identifier':
      return asOfNow(machine, lookUp(scope, node.name)?.value ?? machine.global(node.name, scope.file));
    case 'ThisExpression':
      return lookUp(scope, 'this')?.value ?? named('this');
    case 'Super':
      return lookUp(scope, 'super')?.value ?? named('super');
    case 'MetaProperty':
      return machine.global('import.meta', scope.file);
    case 'TemplateLiteral': {
      const pieces = node.quasis.flatMap((quasi, index) => {
        const expression = node.expressions[index];
        return [
          literal(quasi.value.cooked ?? quasi.value.raw),
          ...(expression ? [machine.factOf(valueOf(expression))] : []),
        ];
      });
      return template(pieces, siteOf(node, scope));
    }
    case 'TaggedTemplateExpression': {
      const strings = arrayOf(node.quasi.quasis.map(({ value }) => literal(value.cooked ?? value.raw)));
      return machine.call(valueOf(node.tag), [strings, ...node.quasi.expressions.map(valueOf)], siteOf(node, scope));
    }
    case 'ArrayExpression':
      return arrayOf(listOf(machine, node.elements, scope), flow.guards);
    case 'ObjectExpression':
      return objectLiteral(machine, node, scope);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return { type: 'closure', node, scope };
    case 'ClassExpression':
    case 'ClassDeclaration':
      return defineClass(machine, node, scope);
    case 'MemberExpression':
      return memberOf(machine, valueOf(node.object), node, scope);
    case 'CallExpression':
      return callExpression(machine, node, scope);
    case 'NewExpression':
      return construct(machine, valueOf(node.callee), listOf(machine, node.arguments, scope), siteOf(node, scope));
    case 'ImportExpression': {
      const source = valueOf(node.source);
      const specifier = textOf(source);
      return specifier
        ? promiseOf(machine.load(specifier, scope.file))
        : machine.call(named('import'), [source], siteOf(node, scope));
    }
    case 'AwaitExpression': {
      const awaited = valueOf(node.argument);
      const then = awaited.type === 'object' ? machine.member(awaited, 'then') : undefined;
      if (then?.type !== 'closure') return settle(machine, awaited);
      const executor = native('then', (args, site) => machine.call(then, args, site, awaited));
      return settle(machine, machine.call(machine.global('Promise', scope.file), [executor], siteOf(node, scope)));
    }
    case 'UnaryExpression':
      return unaryExpression(machine, node, scope);
    case 'BinaryExpression':
      return binary(machine, node.operator, valueOf(node.left), valueOf(node.right), siteOf(node, scope));
    case 'LogicalExpression':
      return logical(machine, node.operator, valueOf(node.left), () => valueOf(node.right));
    case 'ConditionalExpression':
      return branch(
        machine,
        valueOf(node.test),
        () => valueOf(node.consequent),
        () => valueOf(node.alternate),
      );
    case 'AssignmentExpression':
    case 'UpdateExpression':
      return assignment(machine, node, scope);
    case 'SequenceExpression':
      return node.expressions.reduce<Value>((previous, next) => (discard(machine, previous), valueOf(next)), UNDEFINED);
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return valueOf(node.expression);
    case 'YieldExpression':
      return operator('yield', node.argument ? machine.factOf(valueOf(node.argument)) : UNDEFINED);
    default: {
      // JSX, above all: it counts as its text.
      const text = machine.project.textAt(siteOf(node, scope));
      return named(
        text
          .replace(/\s*([<>{}])\s*/g, '$1')
          .replace(/\s+/g, ' ')
          .replaceAll('"', "'"),
      );
    }
  }
}

/** Follows the side that a known condition picks, or else both, each under its guard. */
export function branch(machine: Machine, test: Value, yes: () => Value, no: () => Value): Value {
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? yes() : no();
  const condition = machine.factOf(test);
  // Both ways of writing one `if` and `else` give their steps in one order.
  if (condition.form === 'operator' && ['!', '!=='].includes(condition.name))
    return branch(machine, not(condition), no, yes);
  return either(condition, machine.flow.under([condition], yes), machine.flow.under([not(condition)], no));
}

function logical(machine: Machine, name: LogicalExpression['operator'], left: Value, right: () => Value): Value {
  const truth = truthOf(left);
  if (truth !== undefined) {
    const keepsLeft = name === '??' ? !(isUndefined(left) || (left as Fact).value === null) : truth === (name === '||');
    return keepsLeft ? left : right();
  }
  const known = machine.factOf(left);
  const goesOn = name === '&&' ? known : not(known);
  const other = machine.flow.under([goesOn], right);
  return other.type === 'fact' ? operator(name, known, other) : either(goesOn, other, left);
}

function unaryExpression(machine: Machine, node: UnaryExpression, scope: Scope): Value {
  const { argument } = node;
  if (node.operator === 'delete' && argument.type === 'MemberExpression') {
    const key = keyOf(machine, argument.property, argument.computed, scope);
    setMember(machine, machine.evaluate(argument.object, scope), key, UNDEFINED, node, scope);
    return literal(true);
  }
  const value = machine.evaluate(argument, scope);
  if (node.operator === 'void') discard(machine, value);
  return unary(machine, node.operator, value, siteOf(node, scope));
}

function assignment(machine: Machine, node: AssignmentExpression | UpdateExpression, scope: Scope): Value {
  const target = node.type === 'UpdateExpression' ? node.argument : node.left;
  const store = (value: Value): Value => (bind(machine, target, value, scope, 'assign'), value);
  const right = (): Value => (node.type === 'UpdateExpression' ? literal(1) : machine.evaluate(node.right, scope));
  if (node.operator === '=') return store(right());
  const name = node.operator.slice(0, -1);
  const previous = machine.evaluate(target, scope);
  if (name === '&&' || name === '||' || name === '??') return logical(machine, name, previous, () => store(right()));
  // A counter that tests share depends on their order, which is no part of what any one of them means.
  const isShared = target.type === 'Identifier' && machine.flow.stack.length > 0 && isTopLevel(scope, target.name);
  const isInListener = machine.flow.guards.some(({ text }) => text === CALLBACK.text);
  if (node.type === 'UpdateExpression' && isShared && !isInListener) return store(named('counter'));
  const next = store(binary(machine, name, previous, right(), siteOf(node, scope)));
  return node.type === 'UpdateExpression' && !node.prefix ? previous : next;
}

const isTopLevel = (scope: Scope, name: string): boolean =>
  scope.parent ? !scope.bindings.has(name) && isTopLevel(scope.parent, name) : scope.bindings.has(name);

function listOf(machine: Machine, nodes: readonly (Node | null)[], scope: Scope): Value[] {
  return nodes.flatMap((node) => {
    if (node?.type !== 'SpreadElement') return [node ? machine.evaluate(node, scope) : UNDEFINED];
    const spread = machine.evaluate(node.argument, scope);
    return spread.type === 'array'
      ? spread.items.map((item) => asOfNow(machine, item))
      : [operator('...', machine.factOf(spread))];
  });
}

function objectLiteral(machine: Machine, node: ObjectExpression, scope: Scope): Value {
  const object = objectOf([], machine.flow.guards);
  const inherit = (unknown: Fact): void => {
    object.parent = object.parent ? operator('merge', machine.factOf(object.parent), unknown) : unknown;
  };
  const spread = (source: Value, keep: (value: Value, key: string) => Value): void => {
    if (source.type === 'either') {
      const held = (key: string): Value => object.fields.get(key) ?? UNDEFINED;
      spread(source.yes, (value, key) => keep(either(source.condition, value, held(key)), key));
      spread(source.no, (value, key) => keep(either(source.condition, held(key), value), key));
    } else if (source.type === 'object') {
      for (const key of source.fields.keys()) object.fields.set(key, keep(machine.member(source, key), key));
      if (source.parent?.type === 'fact') inherit(source.parent);
    } else if (source.type !== 'fact' || source.form !== 'literal') inherit(machine.factOf(source));
  };
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') spread(machine.evaluate(property.argument, scope), (value) => value);
    else {
      const value = machine.evaluate(property.value, scope);
      const isGetter = property.kind === 'get' && value.type === 'closure';
      const key = keyOf(machine, property.key, property.computed, scope);
      object.fields.set(property.kind === 'set' ? setterKey(key) : key, isGetter ? { ...value, isGetter } : value);
    }
  }
  return object;
}

function memberOf(machine: Machine, object: Value, node: MemberExpression, scope: Scope): Value {
  if (node.optional && isUndefined(object)) return UNDEFINED;
  if (!node.computed) return machine.member(object, keyOf(machine, node.property, false, scope));
  const pick = (key: Fact): Value => {
    const [condition, yes, no] = key.parts;
    if (key.form === 'literal') return machine.member(object, String(key.value));
    if (key.form === 'choice' && condition && yes && no) return either(condition, pick(yes), pick(no));
    return fact('member', '', [machine.factOf(object), key]);
  };
  return pick(machine.factOf(machine.evaluate(node.property, scope)));
}

function callExpression(machine: Machine, node: CallExpression, scope: Scope): Value {
  const { callee } = node;
  const args = (): Value[] => listOf(machine, node.arguments, scope);
  if (callee.type === 'Super')
    return machine.call(lookUp(scope, 'super()')?.value ?? named('super'), args(), siteOf(node, scope));
  if (callee.type !== 'MemberExpression') {
    const target = machine.evaluate(callee, scope);
    return node.optional && isUndefined(target) ? UNDEFINED : machine.call(target, args(), siteOf(node, scope));
  }
  const object = machine.evaluate(callee.object, scope);
  const method = memberOf(machine, object, callee, scope);
  if ((node.optional || callee.optional) && isUndefined(method)) return UNDEFINED;
  const self = callee.object.type === 'Super' ? lookUp(scope, 'this')?.value : object;
  return machine.call(method, args(), { file: scope.file, start: callee.property.start, end: node.end }, self);
}
