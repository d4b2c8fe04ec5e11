import type { DoWhileStatement, ForInStatement, ForOfStatement, ForStatement, Node, WhileStatement } from 'oxc-parser';
import { walk } from 'oxc-walker';
import { fact, literal, named, operator, UNDEFINED, type Fact } from '../fact.js';
import { mergeGuards, type Region } from './control-flow.js';
import { branch } from './expressions.js';
import type { Machine } from './machine.js';
import { bind } from './patterns.js';
import { arrayOf, childScope, lookUp, siteOf, truthOf, type Scope, type Value } from './values.js';

/** The value that earlier turns of a loop have left in a variable. Its part is the value before the first turn. */
export const CARRIED = 'carried';

/** One turn of a loop stands for all, so a counter or flag that its body sets is unknown as the turn starts. */
function forgetCarried(body: Node, scope: Scope): void {
  walk(body, {
    enter(node) {
      const target =
        node.type === 'UpdateExpression' ? node.argument : node.type === 'AssignmentExpression' ? node.left : undefined;
      const binding = target?.type === 'Identifier' ? lookUp(scope, target.name) : undefined;
      if (binding?.value.type === 'fact' && binding.value.form === 'literal')
        binding.value = operator(CARRIED, binding.value);
    },
  });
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

export function executeEach(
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

export function executeLoop(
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
