import type { JSHandle, Page, Request, Route } from '@playwright/test';
import { type HeldMessage, holdMessages, type MessageHold } from './hold-messages.js';
import { NetworkLog } from './network-log.js';
import { ask } from './page-call.js';
import { isWrite, socketMessage, type SocketMessage } from './sockets.js';

/** Each returns why something must not leave the browser, if it must not. */
export interface Objections {
  toRequest(request: Request): string | undefined | Promise<string | undefined>;
  toMessage(message: SocketMessage): string | undefined;
  /** Told of each request that got an error status, or no whole answer. */
  noteFailure?(request: Request): void;
}

const EVERYTHING = '**/*';
/** A page answers nothing while a dialog is open. */
const PATIENCE_MS = 1_000;

interface Hold {
  readonly hold: JSHandle<MessageHold>;
  readonly vetting: Promise<void>;
}

/** Returns once every message sent so far has been vetted. */
async function endHolds(holds: readonly Hold[]): Promise<void> {
  const ends = holds.map(({ hold, vetting }) => hold.evaluate((held) => held.end()).then(() => vetting));
  await ask(Promise.allSettled(ends), PATIENCE_MS);
}

/** Stops requests and socket messages before they leave the browser. All else goes on to the test's own mocks. */
export class WriteGuard {
  /** The objection to each thing that was stopped. */
  readonly stopped: string[] = [];
  readonly #holds: Hold[] = [];
  /** Requests that wait for their answer. Without its route, the browser would send them. */
  readonly #held = new Set<Promise<unknown>>();
  readonly #network = new NetworkLog(({ request, status, error }) => {
    if (error || !status) this.objections.noteFailure?.(request);
  });

  constructor(
    private readonly page: Page,
    private readonly objections: Objections,
  ) {}

  static async start(page: Page, objections: Objections): Promise<WriteGuard> {
    const guard = new WriteGuard(page, objections);
    await Promise.all([guard.guardRequests(), guard.guardSockets()]);
    return guard;
  }

  /** The page's route comes before any of the test's own. The context's covers popups and service workers. */
  async guardRequests(): Promise<void> {
    this.#network.listenTo(this.page.context());
    await Promise.all([this.page.route(EVERYTHING, this.#vet), this.page.context().route(EVERYTHING, this.#vet)]);
  }

  /** Covers the documents that are there now. */
  async guardSockets(): Promise<void> {
    const earlier = this.#holds.splice(0);
    const holds = await Promise.all(
      this.page.frames().map((frame) => ask(frame.evaluateHandle(holdMessages), PATIENCE_MS)),
    );
    for (const hold of holds)
      if (hold) this.#holds.push({ hold, vetting: this.#vetMessages(hold).catch(() => undefined) });
    await endHolds(earlier);
  }

  async stop(): Promise<void> {
    while (this.#held.size > 0) await Promise.allSettled(this.#held);
    this.#network.stop();
    await Promise.all([
      endHolds(this.#holds.splice(0)),
      ask(this.page.unroute(EVERYTHING, this.#vet)),
      ask(this.page.context().unroute(EVERYTHING, this.#vet)),
    ]);
  }

  readonly #vet = async (route: Route, request: Request): Promise<void> => {
    const objection = this.objections.toRequest(request);
    if (!(objection instanceof Promise)) return this.#answer(route, objection);
    const answered = objection.then((found) => this.#answer(route, found));
    this.#held.add(answered);
    await answered.finally(() => this.#held.delete(answered));
  };

  async #answer(route: Route, objection: string | undefined): Promise<void> {
    const passes = this.#passes(objection);
    await ask(passes ? route.fallback() : route.abort('aborted'));
  }

  async #vetMessages(hold: JSHandle<MessageHold>): Promise<void> {
    for (;;) {
      const messages = await waitingIn(hold);
      if (messages.length === 0) return hold.dispose();
      const allowed = messages.map((message) => !isWrite(message) || this.#passes(this.objections.toMessage(message)));
      await hold.evaluate((held, each) => held.release(each), allowed);
    }
  }

  #passes(objection: string | undefined): boolean {
    if (objection !== undefined) this.stopped.push(objection);
    return objection === undefined;
  }
}

/** The messages leave the page as one text: Playwright would serialise anything else with the app's own `Map`. */
async function waitingIn(hold: JSHandle<MessageHold>): Promise<SocketMessage[]> {
  const text = await hold.evaluateHandle(async (held) =>
    (await held.waiting()).map((message) => JSON.stringify(message)).join('\n'),
  );
  const lines = await text.jsonValue();
  void ask(text.dispose());
  return (lines ? lines.split('\n') : [])
    .map((line) => JSON.parse(line) as HeldMessage)
    .map(({ url, data }) => socketMessage(url, typeof data === 'string' ? data : Buffer.from(data)));
}
