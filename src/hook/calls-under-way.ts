import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { within } from '../browser/time.js';
import { isStrictnessError } from '../steps/core/call.js';
import { type ChannelOwner, frameOf, type Send } from './internals.js';
import type { Message } from './message-call.js';

/** An event handler's call may be what the call before it is waiting for. */
const PATIENCE_MS = 2_000;
/** Answers to dialogs and routes must not wait, since the page waits for them. */
const KEEPS_ORDER = /^(?:BrowserContext|Page|Frame|ElementHandle|JSHandle)$/;

interface Call {
  readonly page: Page | undefined;
  /** Resolves when the test has been given the outcome. */
  readonly ended: Promise<void>;
  /** Sends the message as the test wrote it, unless something has been sent for it. */
  handOver(): void;
}

type Work = (message: Message, send: Send) => Promise<unknown>;

function signal(): { readonly promise: Promise<void>; readonly resolve: () => void } {
  let resolve = (): void => undefined;
  const promise = new Promise<void>((done) => (resolve = done));
  return { promise, resolve };
}

/**
 * We hold a call back to look at its element, and its error to explain it. A test that does not await each call
 * would notice, so this keeps what Playwright gives: calls leave in order, and errors arrive in order and in time.
 */
export class CallsUnderWay {
  readonly #calls = new Set<Call>();
  /** Those that Playwright has rejected, in that order. */
  readonly #failed = new Set<Call>();
  #lastHeld: Promise<void> | undefined;

  /** `work` sends the message, or others in its place, through the `send` that it is given. */
  async run(message: Message, send: Send, work: Work): Promise<unknown> {
    if (!KEEPS_ORDER.test(message.target._type)) return work(message, send);
    const [held, ended, earlier] = [signal(), signal(), this.#lastHeld];
    let isSent = false;
    let handedOver: Promise<unknown> | undefined;
    const letOthersPass = (): void => {
      if (this.#lastHeld === held.promise) this.#lastHeld = undefined;
      held.resolve();
    };
    const sendNow: Send = (target, method, params, options) => {
      if (handedOver) return handedOver;
      const answer = send(target, method, params, options);
      if (options.internal && !message.options.internal) return answer;
      isSent = true;
      letOthersPass();
      this.#failed.delete(call);
      // After these two errors a heal may follow.
      answer.catch((error: unknown) => options.signal?.aborted || isStrictnessError(error) || this.#failed.add(call));
      return answer;
    };
    const call: Call = {
      page: frameOf(message.target)?.page(),
      ended: ended.promise,
      handOver() {
        if (!isSent) handedOver = sendNow(message.target, message.method, message.params, message.options);
      },
    };
    this.#lastHeld = held.promise;
    if (message.method !== 'close') this.#calls.add(call);
    try {
      if (earlier) await within(PATIENCE_MS, earlier);
      if (handedOver) return await handedOver;
      return await work({ ...message, letOthersPass }, sendNow);
    } catch (error) {
      const failed = [...this.#failed];
      await endOf(failed.slice(0, Math.max(0, failed.indexOf(call))));
      throw error;
    } finally {
      letOthersPass();
      this.#calls.delete(call);
      this.#failed.delete(call);
      ended.resolve();
    }
  }

  /**
   * Closes a page, context or browser. Playwright gets the calls that we still hold first, so that it ends them with
   * its own reason and call log, and their errors come before the test can end.
   */
  async close(closing: ChannelOwner, close: () => Promise<unknown>): Promise<unknown> {
    const isClosing = ({ page }: Call): boolean =>
      !!page && [page, page.context(), page.context().browser()].some((owner: unknown) => owner === closing);
    const ending = [...this.#calls].filter(isClosing);
    for (const call of ending) call.handOver();
    const result = await close();
    await endOf(ending);
    return result;
  }

  /** An error that Playwright has given belongs to the test that is running. */
  deliverErrors(): Promise<void> {
    return endOf([...this.#failed]);
  }
}

async function endOf(calls: readonly Call[]): Promise<void> {
  if (calls.length === 0) return;
  await within(PATIENCE_MS, Promise.all(calls.map(({ ended }) => ended)));
  // Node reports an unhandled rejection at the end of the turn.
  await nextTurn();
}
