import type { Node, SwitchStatement, TryStatement, TSEnumDeclaration } from 'oxc-parser';
import { literal, named, UNDEFINED } from '../fact.js';
import { CAUGHT, FAILED } from '../step.js';
import { discard } from './awaiting.js';
import { branch } from './expressions.js';
import { executeEach, executeLoop } from './loops.js';
import { binary } from './operators.js';
import { bind, declare, keyOf } from './patterns.js';
import type { Machine } from './machine.js';
import { childScope, objectOf, siteOf, truthOf, type Scope, type Value } from './values.js';

/** Follows a statement. Returns whether it always leaves by `return`, `break`, `continue` or `throw`. */
export function execute(machine: Machine, node: Node, scope: Scope, label?: string): boolean {
  const { recorder, flow } = machine;
  machine.work.spend(machine.flow.depth);
  const inLoop = (run: () => void): void => {
    flow.loops.push(siteOf(node, scope));
    flow.inRegion('loop', run);
    flow.loops.pop();
  };
  switch (node.type) {
    case 'ExpressionStatement':
      executeExpression(machine, node.expression, scope);
      return false;
    case 'VariableDeclaration':
      for (const { id, init } of node.declare ? [] : node.declarations) {
        const value = init ? machine.evaluate(init, scope) : UNDEFINED;
        bind(machine, id, value, node.kind === 'var' ? functionScope(scope) : scope, 'declare');
      }
      return false;
    case 'ClassDeclaration':
      if (node.id) declare(machine, scope, node.id.name, machine.evaluate(node, scope));
      return false;
    case 'TSEnumDeclaration':
      declare(machine, scope, node.id.name, enumOf(machine, node, scope));
      return false;
    case 'BlockStatement':
    case 'StaticBlock':
      return executeAll(machine, node.body, childScope(scope));
    case 'IfStatement': {
      const follow = (side: Node | null) => (): Value => literal(side !== null && machine.execute(side, scope));
      const test = machine.evaluate(node.test, scope);
      return truthOf(branch(machine, test, follow(node.consequent), follow(node.alternate))) === true;
    }
    case 'ReturnStatement':
      flow.leave(({ kind }) => kind === 'function', node.argument ? machine.evaluate(node.argument, scope) : UNDEFINED);
      return true;
    case 'BreakStatement':
      flow.leave(
        (region) =>
          region.kind !== 'iteration' &&
          (!node.label || region.label === node.label.name || region.kind === 'function'),
      );
      return true;
    case 'ContinueStatement':
      flow.leave((region) => region.kind === 'iteration' && (!node.label || region.label === node.label.name));
      return true;
    case 'ThrowStatement':
      recorder.throws(siteOf(node, scope));
      return true;
    case 'TryStatement':
      return executeTry(machine, node, scope);
    case 'LabeledStatement':
      flow.inRegion('switch', () => execute(machine, node.body, scope, node.label.name), node.label.name);
      return flow.hasLeft;
    case 'SwitchStatement':
      flow.inRegion('switch', () => executeSwitch(machine, node, childScope(scope)));
      return flow.hasLeft;
    case 'ForOfStatement':
    case 'ForInStatement':
      inLoop(() => executeEach(machine, node, scope, label));
      return flow.hasLeft;
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      inLoop(() => executeLoop(machine, node, childScope(scope), label));
      return flow.hasLeft;
    default:
      return false;
  }
}

export function hoist(machine: Machine, node: Node | null, scope: Scope): void {
  if (node?.type === 'FunctionDeclaration' && node.id)
    declare(machine, scope, node.id.name, { type: 'closure', node, scope });
}

export function executeAll(machine: Machine, body: readonly Node[], scope: Scope): boolean {
  for (const node of body) hoist(machine, node, scope);
  return body.some((node) => machine.execute(node, scope));
}

const functionScope = (scope: Scope): Scope =>
  scope.parent && !scope.bindings.has('arguments')
    ? { ...scope, bindings: functionScope(scope.parent).bindings }
    : scope;

function executeExpression(machine: Machine, node: Node, scope: Scope): void {
  const run = (part: Node) => (): Value => (executeExpression(machine, part, scope), UNDEFINED);
  const nothing = (): Value => UNDEFINED;
  if (node.type === 'ConditionalExpression') {
    branch(machine, machine.evaluate(node.test, scope), run(node.consequent), run(node.alternate));
  } else if (node.type === 'LogicalExpression') {
    const [yes, no] = node.operator === '&&' ? [run(node.right), nothing] : [nothing, run(node.right)];
    branch(machine, machine.evaluate(node.left, scope), yes, no);
  } else {
    const value = machine.evaluate(node, scope);
    if (node.type !== 'AssignmentExpression') discard(machine, value);
  }
}

function enumOf(machine: Machine, node: TSEnumDeclaration, scope: Scope): Value {
  let next = 0;
  return objectOf(
    node.body.members.map(({ id, initializer }) => {
      const value = initializer ? machine.factOf(machine.evaluate(initializer, scope)) : literal(next);
      next = Number(value.value) + 1;
      return [keyOf(machine, id, false, scope), value];
    }),
  );
}

function executeTry(machine: Machine, { block, handler, finalizer }: TryStatement, scope: Scope): boolean {
  const { flow } = machine;
  const exits = (node: Node | null | undefined): boolean =>
    !!node &&
    /\b(return|break|continue)\b/.test(machine.project.textAt(siteOf(node, scope)).replace(/\/\/.*|(['"`]).*?\1/g, ''));
  const rethrows = handler?.body.body.some(({ type }) => type === 'ThrowStatement') && !exits(handler);
  const swallows = (handler && !rethrows) || exits(finalizer);
  const left = flow.under(swallows ? [CAUGHT] : [], () => machine.execute(block, scope));
  const handlerLeft = flow.under([FAILED], () => {
    if (!handler) return true;
    const inner = childScope(scope);
    if (handler.param) bind(machine, handler.param, named('error'), inner, 'declare');
    return machine.execute(handler.body, inner);
  });
  return (finalizer !== null && machine.execute(finalizer, scope)) || (left && handlerLeft);
}

function executeSwitch(machine: Machine, node: SwitchStatement, scope: Scope): void {
  const subject = machine.evaluate(node.discriminant, scope);
  const bodyFrom = (index: number): Node[] => node.cases.slice(index).flatMap(({ consequent }) => consequent);
  const from = (index: number): Value => literal(executeAll(machine, bodyFrom(index), scope));
  const tryCase = (index: number): Value => {
    const option = node.cases[index];
    if (!option) {
      const fallback = node.cases.findIndex(({ test }) => test === null);
      return fallback < 0 ? UNDEFINED : from(fallback);
    }
    if (!option.test) return tryCase(index + 1);
    const matches = binary(machine, '===', subject, machine.evaluate(option.test, scope), siteOf(option, scope));
    return branch(
      machine,
      matches,
      () => from(index),
      () => tryCase(index + 1),
    );
  };
  tryCase(0);
}
