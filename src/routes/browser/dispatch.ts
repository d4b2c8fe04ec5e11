import { unescape } from 'node:querystring';
import type { Download, Frame, Request } from '@playwright/test';
import { lettersAndDigits } from '../../model/plain-text.js';
import type { ResolvedAction, ResolvedStep } from '../../model/resolved-step.js';
import { performAction, performCheck } from '../../english/engine.js';
import type { Chain } from '../../model/chain.js';
import type { StepUse } from '../../model/step.js';
import { UserError } from '../../model/user-error.js';
import { EffectWindow, watchFor } from '../../steps/engine.js';
import { Mark } from '../../locators/mark.js';
import { answeringDialogs } from '../../browser/dialogs.js';
import { ask, callPage } from '../../browser/page-call.js';
import type { Exchange, Happening } from '../../browser/network-log.js';
import { classify } from '../../browser/requests.js';
import { noticesOn, rowsOn } from './notices.js';
import { settleListening } from './passing-messages.js';
import type { RouteContext } from './route-context.js';

/** One element of the present page. */
export interface Spot {
  readonly frame: Frame;
  /** The links that lead into `frame`. */
  readonly entry: Chain;
  readonly ref: number;
}

/** An action that was made, and what has come of it so far. */
export interface Dispatch {
  readonly window: EffectWindow;
  /** The address of the page that it was made on. */
  readonly from: string;
  /** What the browser's own dialog asked. */
  readonly question: string | undefined;
  readonly wasPrompted: boolean;
  readonly reads: () => string[];
  /** The parameters that the site's own requests held. */
  readonly carried: () => string[];
  readonly downloads: () => Download[];
  readonly exchanges: () => Exchange[];
}

export interface DispatchOptions {
  /** Makes the call in our place. */
  readonly perform?: (() => Promise<void>) | undefined;
  /** Whether a dialog with this message is the one that the call means to accept. */
  readonly mayAccept?: ((message: string) => boolean) | undefined;
  /** It is known to make no write, so nothing will ask what it did to the page's rows. */
  readonly onlyReads?: boolean | undefined;
}

const NEEDS: Partial<Record<ResolvedAction['method'], StepUse['needs']>> = {
  click: 'pointer',
  dblclick: 'pointer',
  hover: 'pointer',
  dragTo: 'pointer',
  check: 'tick',
  uncheck: 'tick',
  fill: 'text',
  selectOption: 'option',
  setInputFiles: 'file',
};

/** A step without a call is a read. */
export function useOf(call: ResolvedStep | undefined): StepUse {
  if (!call) return { action: 'innerText', kind: 'read', aboutText: true };
  if (call.kind === 'check') return { action: call.matcher, kind: 'check', aboutText: call.matcher === 'toHaveText' };
  return { action: call.method, kind: 'action', needs: NEEDS[call.method], effectOptional: true };
}

/** Runs a call on exactly the element that was vetted, whatever its locator may match by now. */
async function onSpot<Call extends ResolvedStep, Result>(
  call: Call,
  spot: Spot | undefined,
  run: (call: Call) => Promise<Result>,
): Promise<Result> {
  if (!spot) return run(call);
  const mark = new Mark(spot.frame);
  try {
    if ((await mark.put([spot.ref])) === 0) throw new Error('the element has left the page');
    return await run({ ...call, locator: [...spot.entry, ...mark.chain] });
  } finally {
    mark.remove();
  }
}

export const assertOn = (context: RouteContext, call: ResolvedStep & { kind: 'check' }, spot?: Spot): Promise<void> =>
  onSpot(call, spot, (marked) => performCheck(context.page, marked, context.surroundings));

/** Makes the action of step `index`, once, and waits for the page to settle. */
export async function dispatch(
  context: RouteContext,
  index: number,
  call: ResolvedAction,
  spot: Spot | undefined,
  options: DispatchOptions = {},
): Promise<Dispatch> {
  const { page, network, settings } = context;
  const frame = spot?.frame ?? page.mainFrame();
  const from = page.url();
  const watch = watchFor(useOf(call));
  const watched = spot?.ref ?? (await focusedRef(context));
  [context.noticesBefore, context.rowsBefore] = await Promise.all([
    noticesOn(context),
    options.onlyReads || call.method === 'goto' ? context.rowsBefore : rowsOn(context),
    context.stamp(),
    // What the page holds may be data of the record that a parameter chose, and so is no constant of a write.
    context.values.parameters.size > 0 && network.values.noteMarkup(frame, network.happenings.length),
  ]);
  if (watched !== undefined) await callPage(frame, 'watch', { ...watch, ref: watched });
  const window = new EffectWindow(frame, network, context.readOptions, call.method === 'goto' ? undefined : watch);
  const firstHappening = network.happenings.length;
  const happenings = (): Happening[] => network.happenings.slice(firstHappening);
  const hasWritten = (): boolean =>
    happenings().some((event) => event.type === 'request' && classify(event.exchange.request).isWrite);
  context.messagesSince = [];
  context.lastAction = index;
  if (spot && context.values.secretNames.some((name) => JSON.stringify(call.args).includes(`\${${name}}`)))
    context.secretFields.add(spot.ref);
  settings.origins.blocked = undefined;

  const perform = (marked: ResolvedAction): Promise<unknown> =>
    performAction(page, marked, context.surroundings).catch((error: unknown) => {
      if (!/Download is starting/.test(String(error))) throw error;
    });
  const reply = (offered: string): string =>
    typeof call.reply === 'object' ? context.surroundings.fillIn(call.reply.template) : (call.reply ?? offered);
  const answer = { answer: call.dialog, reply, isFor: options.mayAccept ?? (() => true) };
  const asked = await answeringDialogs(page, answer, async () => {
    await (options.perform?.() ?? moveView(context, call, spot) ?? onSpot(call, spot, perform));
    await settleListening(context, hasWritten);
    await followPopup(context, happenings());
  });
  // An alert may only tell what came of the question before it.
  const questions = asked.filter(({ isAlert }) => !isAlert);
  const question = (questions.find(({ wasAccepted }) => !wasAccepted) ?? questions[0] ?? asked[0])?.question;
  await window.look();
  const reads = (): string[] =>
    happenings().flatMap((event) => {
      if (event.type !== 'request') return [];
      const { request, isDone, error } = event.exchange;
      const isRead = isDone && !error && !classify(request).isWrite;
      return (isRead && context.requests.nameOf(request)) || [];
    });
  const carried = (): string[] => {
    const sent = happenings().flatMap((event) =>
      event.type === 'request' ? lettersAndDigits(contentOf(event.exchange.request)) : [],
    );
    return [...context.values.parameters].flatMap(([name, value]) =>
      sent.some((content) => content.includes(lettersAndDigits(value))) ? name : [],
    );
  };
  const downloads = (): Download[] =>
    happenings().flatMap((event) => (event.type === 'download' ? event.download : []));
  const exchanges = (): Exchange[] => happenings().flatMap((event) => (event.type === 'request' ? event.exchange : []));
  const wasPrompted = asked.some(({ isPrompt }) => isPrompt);
  return { window, from, question, wasPrompted, reads, carried, downloads, exchanges };
}

/** Changes the tab, or scrolls by a number of screens. Undefined for any other call. */
function moveView(
  context: RouteContext,
  { method, locator, args: [amount] }: ResolvedAction,
  spot: Spot | undefined,
): Promise<void> | undefined {
  const { page } = context;
  if (method === 'switchTab') {
    // Without a number it means a new tab, which has been followed already.
    const tab = typeof amount === 'number' ? page.context().pages()[amount - 1] : page;
    if (!tab) throw new UserError(`there is no tab ${Number(amount)}. browser_look with show "tabs" lists them.`);
    return (context.page = tab).bringToFront();
  }
  if (method !== 'scrollIntoViewIfNeeded' || spot || locator) return undefined;
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  // A wheel turns whatever box is under it, and many apps scroll a box and not the page.
  return page.mouse.move(width / 2, height / 2).then(() => page.mouse.wheel(0, Number(amount) * height));
}

const contentOf = (request: Request): string =>
  unescape(`${request.url().replace(/^\w+:\/\/[^/]*/, '')} ${request.postData() ?? ''}`);

async function focusedRef({ page, readOptions }: RouteContext): Promise<number | undefined> {
  if (page.url() === 'about:blank') return undefined;
  const request = { testIdAttribute: readOptions.testIdAttribute, as: 'element', first: true } as const;
  return (await callPage(page.mainFrame(), 'describe', request, page.locator('body, :focus').last()))?.target?.ref;
}

async function followPopup(context: RouteContext, happenings: readonly Happening[]): Promise<void> {
  const popup = happenings.findLast((event) => event.type === 'popup')?.page;
  if (!popup) return;
  await ask(popup.waitForLoadState());
  if (popup.isClosed() || !context.settings.origins.allows(popup.url())) return;
  context.page = popup;
  await context.settle();
}
