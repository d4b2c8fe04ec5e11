import type {
  DoWhileStatement,
  ForInStatement,
  ForOfStatement,
  ForStatement,
  Node,
  SwitchStatement,
  TryStatement,
  TSEnumDeclaration,
  WhileStatement,
} from 'oxc-parser';
import { fact, literal, named, operator, UNDEFINED, type Fact } from '../fact.js';
import { CAUGHT, FAILED } from '../step.js';
import { discard } from './awaiting.js';
import { forgetCarried } from './carried.js';
import { mergeGuards, type Region } from './control-flow.js';
import { branch } from './expressions.js';
import { binary } from './operators.js';
import { bind, declare, keyOf } from './patterns.js';
import type { Machine } from './machine.js';
import { arrayOf, childScope, objectOf, siteOf, truthOf, type Scope, type Value } from './values.js';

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
        bind(
          machine,
          id,
          init ? machine.evaluate(init, scope) : UNDEFINED,
          node.kind === 'var' ? functionScope(scope) : scope,
          'declare',
        );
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
      return (
        truthOf(
          branch(machine, machine.evaluate(node.test, scope), follow(node.consequent), follow(node.alternate)),
        ) === true
      );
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
  const from = (index: number): Value =>
    literal(
      executeAll(
        machine,
        node.cases.slice(index).flatMap(({ consequent }) => consequent),
        scope,
      ),
    );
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

const isData = (value: Value): boolean =>
  value.type === 'fact' ||
  (value.type === 'array' && value.items.every(isData)) ||
  (value.type === 'object' && !value.parent && [...value.fields.values()].every(isData));

/** A test's loop over many rows of data is followed once, for any row. */
export function isTable({ work }: Machine, list: Value): boolean {
  const isLong = work.isInTest && list.type === 'array' && list.items.length > work.mostRows && isData(list);
  work.hasTable ||= isLong;
  return isLong;
}

/** Visits each item of a known list, or one unknown item under a guard that names the list. */
export function forEachItem(
  machine: Machine,
  list: Value,
  body: { node: Node; scope: Scope } | undefined,
  visit: (item: Value, index: Fact) => boolean,
): void {
  if (list.type === 'array' && !isTable(machine, list)) {
    list.items.slice().some((item, index) => (machine.work.allowTurn(), visit(item, literal(index))));
  } else if (list.type === 'either') {
    const each = (side: Value) => (): Value => (forEachItem(machine, side, body, visit), UNDEFINED);
    branch(machine, list.condition, each(list.yes), each(list.no));
  } else {
    const items = machine.factOf(list);
    if (body) forgetCarried(body.node, body.scope);
    repeatedly(machine, operator('each', items), () => {
      visit(fact('member', '', [list.type === 'array' ? named('rows') : items, named('index')]), named('index'));
      return [];
    });
  }
}

function iterate(machine: Machine, body: Node, scope: Scope, label: string | undefined): Region {
  return machine.flow.inRegion('iteration', () => machine.execute(body, scope), label);
}

function executeEach(
  machine: Machine,
  node: ForOfStatement | ForInStatement,
  scope: Scope,
  label: string | undefined,
): void {
  const source = machine.evaluate(node.right, scope);
  const keys = (): Value =>
    source.type === 'object'
      ? arrayOf([...source.fields.keys()].map((key) => literal(key)))
      : operator('keys', machine.factOf(source));
  forEachItem(machine, node.type === 'ForOfStatement' ? source : keys(), { node: node.body, scope }, (item) => {
    const inner = childScope(scope);
    const declared = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : undefined;
    bind(machine, declared ?? node.left, item, inner, declared ? 'declare' : 'assign');
    iterate(machine, node.body, inner, label);
    return machine.flow.hasLeft;
  });
}

function executeLoop(
  machine: Machine,
  node: ForStatement | WhileStatement | DoWhileStatement,
  outer: Scope,
  label: string | undefined,
): void {
  const { recorder, flow } = machine;
  let scope = outer;
  const advance = (): void => {
    // Each turn has variables of its own, which the tests declared in it keep.
    scope = { ...scope, bindings: new Map([...scope.bindings].map(([name, binding]) => [name, { ...binding }])) };
    if (node.type === 'ForStatement' && node.update) machine.evaluate(node.update, scope);
  };
  const conditionNow = (): Fact => {
    let condition = UNDEFINED;
    recorder.stepsOf(() => (condition = node.test ? machine.factOf(machine.evaluate(node.test, scope)) : UNDEFINED));
    return condition;
  };
  if (node.type === 'ForStatement' && node.init?.type === 'VariableDeclaration') machine.execute(node.init, scope);
  else if (node.type === 'ForStatement' && node.init) machine.evaluate(node.init, scope);
  if (node.type === 'DoWhileStatement') iterate(machine, node.body, scope, label);
  while (!flow.hasLeft) {
    const test = node.test ? machine.evaluate(node.test, scope) : literal(true);
    const truth = truthOf(test);
    if (truth === false) return;
    if (truth === undefined || !node.test || node.test.type === 'Literal') {
      const condition = operator('while', machine.factOf(test));
      // A loop that does not count through anything goes on until the page or the clock lets it stop.
      const isWait = node.type !== 'ForStatement' || !node.update;
      if (isWait)
        recorder.emit({
          kind: 'wait',
          name: '',
          target: named('while'),
          args: condition.parts,
          site: siteOf(node, scope),
        });
      forgetCarried(node.body, scope);
      repeatedly(machine, condition, () => {
        advance();
        const start = conditionNow();
        iterate(machine, node.body, scope, label);
        // A body that moves the counter decides how many turns follow.
        const end = conditionNow();
        return end.text === start.text ? [] : [operator('while', end)];
      });
      return;
    }
    machine.work.allowTurn();
    iterate(machine, node.body, scope, label);
    advance();
  }
}

/** Follows one turn of a loop of unknown length. An exit in it, or a condition that it returns, decides on later turns. */
function repeatedly({ recorder, flow }: Machine, condition: Fact, turn: () => readonly Fact[]): void {
  const [from, outer] = [recorder.steps.length, flow.guards];
  const exits = [...flow.under([condition], turn), ...flow.guardsSince(outer)];
  for (const step of recorder.steps.slice(from)) step.guards = mergeGuards(step.guards, exits);
}
