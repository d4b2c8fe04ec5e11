import { tableOf } from '../../model/table-of.js';
import { fact, fieldsOf, literal, named, rootOf, UNDEFINED, within, type Fact, type Site } from '../fact.js';
import { later } from '../interpreter/awaiting.js';
import { noteAlteration } from '../interpreter/collections.js';
import type { Machine } from '../interpreter/machine.js';
import { promiseOf, type Value } from '../interpreter/values.js';
import { PRODUCT, type StepKind } from '../step.js';
import {
  ASYNC_READS,
  CHANGES_SOMETHING,
  ELEMENT_ACTIONS,
  SELECTOR_METHODS,
  LINKS,
  MOCKS,
  ONLY_READS,
  PAGE_ACTIONS,
  REFINEMENTS,
  SAFE_REQUESTS,
  SCRIPTS,
  SYNC_READS,
  TIMEOUT_SETTERS,
  WAITING_CHECKS,
  WAITS,
} from './methods.js';
import { writesSnapshot } from './snapshot-writes.js';

/** A call whose code is not the project's. `name` is empty where the receiver itself is called. */
export interface OuterCall {
  readonly receiver: Fact;
  readonly name: string;
  readonly args: readonly Fact[];
  readonly site: Site;
}

export function splitOptions(all: readonly Fact[], values = 0): { args: readonly Fact[]; options: Map<string, Fact> } {
  const hasOptions = all.length > values && all.at(-1)?.form === 'object';
  const options = [...fieldsOf(hasOptions ? all.at(-1) : undefined)].filter(
    ([, value]) => value.text !== UNDEFINED.text,
  );
  const args = hasOptions ? all.slice(0, -1) : all;
  return {
    args: args.slice(0, args.findLastIndex(({ text }) => text !== UNDEFINED.text) + 1),
    options: new Map(options),
  };
}

/** Records what a call into Playwright, or into any other package, does, and returns its result. */
export function callOutside(machine: Machine, written: OuterCall): Value {
  const { recorder } = machine;
  const call = onLocator(written);
  const { receiver, name, args, site } = call;
  const result = fact('call', name, [receiver, ...args], site);
  const isLocator = receiver.form === 'link';
  if (isLocator && name === 'describe') return receiver;
  if (LINKS.has(name) || (REFINEMENTS.has(name) && args[0]?.form !== 'function')) {
    const link = fact('link', name, [receiver, ...args], site);
    recorder.undecided.set(link, { when: 'unused', step: { kind: 'action', name: 'locate', target: link, site } });
    return link;
  }
  if (ASYNC_READS.has(name)) return promiseOf(read(machine, call));
  if (SYNC_READS.has(name)) return recorder.read(result, site);
  if (rootOf(receiver).name.match(/^(node:)?assert\b/)) return assertion(machine, call);
  if (TIMEOUT_SETTERS.has(name)) {
    recorder.emit({ kind: 'setting', name, args, site });
    return UNDEFINED;
  }
  const kind = kindOf(call);
  const step = {
    name,
    target: receiver,
    site,
    writesSnapshot: writesSnapshot(machine, call),
    ...splitOptions(args, ELEMENT_ACTIONS.get(name)),
  };
  // A page's method takes the first of several matches, where a locator's would fail.
  if (kind && call !== written && !step.options.has('strict')) step.options.set('strict', literal(false));
  if (isRequest(call)) return later(machine, () => (recorder.emit({ kind: 'action', ...step }), recorder.read(result)));
  if (kind) return later(machine, () => (recorder.emit({ kind, ...step }), outcome(machine, call)));
  noteAlteration(machine, result);
  const isScript = SCRIPTS.has(name);
  const value = isScript ? recorder.read(result, site) : isDraw(call) ? recorder.draw(result) : result;
  recorder.undecided.set(value, {
    when: isScript || (ONLY_READS.test(name) && !SAFE_REQUESTS.has(name)) ? 'unused' : 'awaited',
    step: { kind: 'action', ...step },
  });
  return value;
}

/** What the product does for a test, such as making an account, is one step. `answer` is its result, if known. */
export function callProduct(machine: Machine, name: string, args: readonly Fact[], site: Site, answer?: Fact): Value {
  const call = { receiver: PRODUCT, name, args, site };
  return later(machine, () => {
    machine.recorder.emit({ kind: 'action', name, target: PRODUCT, args, site });
    return answer ?? outcome(machine, call);
  });
}

/** A global or a package that is given nothing can only take its answer from the clock, from chance or from its own state. */
function isDraw({ receiver, args }: OuterCall): boolean {
  const isOutside = ({ form, name, parts }: Fact): boolean =>
    form === 'member' ? parts.every(isOutside) : form === 'name' && !OF_THE_TEST.test(name);
  return args.length === 0 && isOutside(receiver);
}

/** Playwright's own objects, and the unknown arguments of a function. */
const OF_THE_TEST = /^(?:page|context|browser|request|playwright|test|testInfo|expect)$|^\$/;

/** A read waits for its element, so one with a timeout, or whose value is thrown away, is a step of its own. */
function read(machine: Machine, call: OuterCall): Fact {
  const { recorder } = machine;
  const { receiver, name, args, site } = call;
  const step = { name, target: receiver, site, ...splitOptions(args) };
  const hasTimeout = step.options.has('timeout') && name !== 'isVisible' && name !== 'isHidden';
  if (hasTimeout) recorder.emit({ kind: 'wait', ...step });
  if (writesSnapshot(machine, call)) recorder.emit({ kind: 'action', ...step, writesSnapshot: true });
  const value = recorder.read(
    fact('call', name, [receiver, ...(step.options.has('timeout') ? step.args : args)]),
    site,
  );
  if (!hasTimeout && receiver.form === 'link' && !/^(isVisible|isHidden|count|all\w*|screenshot)$/.test(name)) {
    recorder.undecided.set(value, { when: 'unused', step: { kind: 'action', ...step }, isAwaited: true });
  }
  return value;
}

const isRequest = ({ receiver, name }: OuterCall): boolean =>
  SAFE_REQUESTS.has(name) ? /^(request|newContext)$/.test(receiver.name) : name === '' && receiver.text === 'fetch';

const INPUT_DEVICES = ['keyboard', 'mouse', 'touchscreen'];

function kindOf({ receiver, name, args }: OuterCall): StepKind | undefined {
  if (WAITING_CHECKS.has(name)) return 'check';
  if (WAITS.has(name)) return 'wait';
  if (MOCKS.has(name)) return 'mock';
  if (name.startsWith('evaluate') && args[0]?.form !== 'function') return 'action';
  const root = rootOf(receiver).name;
  if (root === 'test' || (/^(testInfo|Set)$/.test(root) && /^(pop|shift|splice|fill|add)$/.test(name))) return 'action';
  if (SCRIPTS.has(name))
    return within(...args).some((part) => part.form === 'function' && part.name === 'acts') ? 'action' : undefined;
  const isInput = receiver.form === 'member' && [...INPUT_DEVICES, 'clock'].includes(receiver.name);
  const isAction = ELEMENT_ACTIONS.has(name) && (args.length > 0 || name !== 'type');
  const changes = PAGE_ACTIONS.has(name) || CHANGES_SOMETHING.test(name || receiver.name);
  return isInput || isAction || receiver.form === 'link' || changes ? 'action' : undefined;
}

/** `page.click(selector)` is `page.locator(selector).click()`. */
function onLocator(call: OuterCall): OuterCall {
  const { receiver, name, site } = call;
  if (name === 'dragAndDrop' && call.args.length > 1) {
    const [from = UNDEFINED, ...rest] = call.args.map((arg, index) =>
      index < 2 ? fact('link', 'locator', [receiver, arg], site) : arg,
    );
    return { receiver: from, name: 'dragTo', args: rest, site };
  }
  const values = name === 'getAttribute' ? 1 : SELECTOR_METHODS.has(name) ? 0 : ELEMENT_ACTIONS.get(name);
  const [selector, ...args] = call.args;
  const isInput = INPUT_DEVICES.includes(receiver.name);
  const hasElement = receiver.form === 'link' && ELEMENT_ACTIONS.has(name);
  if (values === undefined || isInput || hasElement || !selector || selector.form === 'object') return call;
  if (splitOptions(args).args.length < values && !(name === 'selectOption' && args.length > 0)) return call;
  return {
    receiver: fact('link', 'locator', [receiver, selector], site),
    name: SELECTOR_METHODS.get(name) ?? name,
    args,
    site,
  };
}

/** What a step returns is known by which step it was, so that a change of its arguments is reported once. */
function outcome({ recorder }: Machine, { receiver, name, site }: OuterCall): Fact {
  if (name === 'waitFor') return { ...receiver };
  const earlier = recorder.countOf(name) - 1;
  return fact('call', name, earlier > 0 ? [receiver, named(`#${earlier + 1}`)] : [receiver], site);
}

const ASSERTIONS = tableOf<readonly [matcher: string, values: number]>({
  '': ['toBeTruthy', 0],
  assert: ['toBeTruthy', 0],
  ok: ['toBeTruthy', 0],
  strictEqual: ['toBe', 1],
  deepStrictEqual: ['toStrictEqual', 1],
  match: ['toMatch', 1],
});

function assertion({ recorder }: Machine, { receiver, name, args, site }: OuterCall): Value {
  const [matcher, values] = ASSERTIONS.get(name) ?? [name, 1];
  const [target = literal(false), ...rest] = args;
  recorder.emit({ kind: 'check', name: matcher, target, args: rest.slice(0, values), via: rootOf(receiver), site });
  return UNDEFINED;
}
