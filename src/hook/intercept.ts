import type { SourceLocation } from '../model/chain.js';
import type { TestRun } from '../steps/run/test-run.js';
import { projectPath } from '../store/paths.js';
import type { CallsUnderWay } from './calls-under-way.js';
import type { Chains } from './chains.js';
import { handedIn } from './handed-in.js';
import { isSecretFill, isSentence } from './english-support.js';
import { type Connection, frameOf, type Params, type Send } from './internals.js';
import { FailedCheck, type Message, transportFor } from './message-call.js';
import { expectedIn, isInput, navigates, optionIn, typedIn, useOf, waits } from './uses.js';

export interface Interception {
  readonly root: string;
  readonly chains: Chains;
  readonly calls: CallsUnderWay;
  /** The test that is running, unless it has opted out. */
  current: TestRun | undefined;
}

/**
 * Every locator action, read and matcher leaves Playwright's client as one message. By then its step is reported and
 * its stack is taken, and further calls count as part of it, so steps, errors and code frames stay as they were.
 */
export function intercept(connection: Connection, interception: Interception): void {
  const prototype = Object.getPrototypeOf(connection) as Connection;
  const original = prototype.sendMessageToServer;
  prototype.sendMessageToServer = function (this: Connection, target, method, given, options) {
    // Older versions pass no parameters at all for a call such as `page.title()`.
    const params = (given as Params | undefined) ?? {};
    const run = interception.current;
    run?.keepSecret(handedIn(method, params), typedIn(method, params));
    const { calls } = interception;
    const send: Send = (...message) =>
      method === 'close' ? calls.close(target, () => original.apply(this, message)) : original.apply(this, message);
    if (!run || (options.internal && !isSecretFill(method, params))) return send(target, method, params, options);
    return calls.run({ target, method, params, options }, send, (message, sendInOrder) =>
      route(message, sendInOrder, run, interception),
    );
  };
}

async function route(message: Message, send: Send, run: TestRun, interception: Interception): Promise<unknown> {
  const { target, method, params, options } = message;
  const frame = frameOf(target);
  if (method === 'close' && /^(?:Page|Browser)$/.test(target._type)) await run.beforeClose();
  else if (frame && isInput(target._type, method))
    await run.beforeInput(frame, { navigates: navigates(method), typed: typedIn(method, params)[0] });
  if (target._type !== 'Frame') return send(target, method, params, options);
  if (method !== 'dragAndDrop') return asStep(message, 'selector', send, run, interception);
  const dropOn = await findDropTarget(message, send, run, interception);
  return asStep({ ...message, params: { ...params, target: dropOn } }, 'source', send, run, interception);
}

async function asStep(
  message: Message,
  field: string,
  send: Send,
  run: TestRun,
  { root, chains }: Interception,
): Promise<unknown> {
  const { target, method, params, options } = message;
  const selector = params[field];
  const use =
    typeof selector === 'string' ? useOf(method, options.apiName?.split('.').at(-1) ?? '', params) : undefined;
  if (typeof selector !== 'string' || !use || /aria-ref=|internal:control=any/.test(selector))
    return send(target, method, params, options);
  const usedAt = callerOf(message, root);
  const transport = transportFor(message, field, send);
  try {
    return await run.step({
      ...transport,
      timeout: waits(method) ? transport.timeout : 'immediate',
      chain: /^(?:page|frame)\.(?!_)/.test(options.apiName ?? '')
        ? chains.chainOfSelector(selector, usedAt)
        : chains.chainFor(selector, usedAt),
      use,
      usedAt,
      takesFirst: params['strict'] !== true && method !== 'expect',
      meansItsPosition: isSentence(),
      typed: typedIn(method, params),
      expected: expectedIn(params),
      option: method === 'selectOption' ? optionIn(params) : undefined,
    });
  } catch (error) {
    if (error instanceof FailedCheck) return error.result;
    throw error;
  }
}

/** A drag has two locators. The second is looked for first, as a read that does not wait: some appear only in mid-drag. */
async function findDropTarget(
  message: Message,
  send: Send,
  run: TestRun,
  { root, chains }: Interception,
): Promise<string> {
  const written = String(message.params['target']);
  const transport = transportFor(message, 'target', send);
  const usedAt = callerOf(message, root);
  return run.step({
    ...transport,
    abortable: false,
    timeout: 'immediate',
    chain: chains.chainFor(written, usedAt),
    use: { action: 'dragTarget', kind: 'read' },
    usedAt,
    takesFirst: message.params['strict'] !== true,
    // The engine's mark ends with this read, and the drag comes after it.
    run: async ({ locator } = {}) => (locator ? locator.evaluate(pathTo) : written),
  });
}

function pathTo(element: Element): string {
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  const place = [...(element.parentNode?.children ?? [])].indexOf(element) + 1;
  return parent ? `${pathTo(parent)} > :nth-child(${place})` : ':root';
}

function callerOf({ options }: Message, root: string): SourceLocation | undefined {
  const [caller] = options.frames ?? [];
  return caller && { file: projectPath(root, caller.file), line: caller.line, column: caller.column };
}
