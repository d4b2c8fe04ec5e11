import { AsyncResource } from 'node:async_hooks';
import type { BrowserContext, Download, Frame, Page, Request, Response, WebSocket } from '@playwright/test';
import type { RequestFacts } from '../model/effect.js';
import { ask } from './page-call.js';
import { PageValues } from './page-values.js';
import { isAppTraffic } from './requests.js';
import { isWrite, openSockets, type SocketMessage, trackSockets } from './sockets.js';

export interface Exchange {
  readonly request: Request;
  isDone: boolean;
  error?: RequestFacts['error'];
  answerHeaders?: Readonly<Record<string, string>> | undefined;
}

/** Something that happened in the browser, outside any one document. */
export type Happening =
  | { readonly type: 'request'; readonly exchange: Exchange }
  | { readonly type: 'message'; readonly message: SocketMessage }
  | { readonly type: 'navigation'; readonly frame: Frame; readonly url: string }
  | { readonly type: 'popup'; readonly page: Page }
  | { readonly type: 'download'; readonly name: string };

/** Requests that a page may be waiting for before it shows more. */
const FEEDS_THE_PAGE = ['document', 'xhr', 'fetch', 'script', 'eventsource'];

/** Listens to browser contexts, but only from when there is something to learn or to prove. */
export class NetworkLog {
  readonly happenings: Happening[] = [];
  readonly values = new PageValues();
  readonly #times: number[] = [];
  readonly #exchanges = new Map<Request, Exchange>();
  readonly #contexts = new Set<BrowserContext>();
  readonly #caughtUp = new Set<Page>();
  readonly #stops: (() => void)[] = [];
  #noteAnswer: ((response: Response) => Promise<void>) | undefined;

  listenTo(context: BrowserContext): void {
    if (this.#contexts.has(context)) return;
    this.#contexts.add(context);
    trackSockets(context);
    const onRequest = (request: Request): void => {
      const exchange = { request, isDone: false };
      this.#exchanges.set(request, exchange);
      if (isAppTraffic(request)) this.#note({ type: 'request', exchange });
    };
    const onResponse = (response: Response): void => {
      const status = response.status();
      this.#finish(response.request(), status >= 500 ? '5xx' : status >= 400 ? '4xx' : undefined, response);
      if (isAppTraffic(response.request())) void this.#noteAnswer?.(response);
    };
    // A request that the page or a navigation cancelled was still made.
    const onFailure = (request: Request): void =>
      this.#finish(request, /abort|cancel/i.test(request.failure()?.errorText ?? '') ? undefined : 'failed');
    const onPage = (page: Page): void => {
      this.#note({ type: 'popup', page });
      this.#listenToPage(page);
    };
    context.on('request', onRequest).on('response', onResponse).on('requestfailed', onFailure).on('page', onPage);
    this.#stops.push(() =>
      context.off('request', onRequest).off('response', onResponse).off('requestfailed', onFailure).off('page', onPage),
    );
    for (const page of context.pages()) this.#listenToPage(page);
  }

  /** For a page that has sent nothing yet, so that there is nothing to catch up on. */
  listenFromStart(page: Page): void {
    this.listenTo(page.context());
    this.#caughtUp.add(page);
  }

  /** The requests that are still unanswered, those from before we listened included. */
  async unanswered(page: Page): Promise<Request[]> {
    this.listenTo(page.context());
    if (!this.#caughtUp.has(page)) {
      this.#caughtUp.add(page);
      const earlier = ((await ask(page.requests())) ?? []).filter(
        (request) => !this.#exchanges.has(request) && FEEDS_THE_PAGE.includes(request.resourceType()),
      );
      for (const request of earlier) {
        this.#exchanges.set(request, { request, isDone: false });
        void request
          .response()
          .catch(() => null)
          .then((response) => this.#finish(request, undefined, response));
      }
    }
    return [...this.#exchanges.values()]
      .filter(({ request, isDone }) => !isDone && FEEDS_THE_PAGE.includes(request.resourceType()))
      .map(({ request }) => request);
  }

  /** The addresses over which the server can still push to the page. It needs `unanswered` to have caught up. */
  openStreams(page: Page): string[] {
    const streams = [...this.#exchanges.values()].flatMap(({ request, answerHeaders }) =>
      answerHeaders?.['content-type']?.includes('event-stream') &&
      request.timing().responseEnd < 0 &&
      !request.failure()
        ? request
        : [],
    );
    return [...openSockets(page), ...streams].map((each) => each.url());
  }

  /** From now on `values` takes in what answers hold. The reads count as part of the caller's step. */
  readAnswers(): void {
    this.#noteAnswer ??= AsyncResource.bind((response: Response) =>
      this.values.noteAnswer(response, this.happenings.length),
    );
  }

  /** The place in `happenings` of the first thing that happened in the last `ms`. */
  placeOf(ms: number): number {
    const since = performance.now() - ms;
    return this.#times.findLastIndex((time) => time < since) + 1;
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }

  #note(happening: Happening): void {
    this.happenings.push(happening);
    this.#times.push(performance.now());
  }

  #finish(request: Request, error: RequestFacts['error'], response?: Response | null): void {
    const exchange = this.#exchanges.get(request);
    if (exchange && !exchange.isDone)
      Object.assign(exchange, { isDone: true, error, answerHeaders: response?.headers() });
  }

  #listenToPage(page: Page): void {
    const onNavigation = (frame: Frame): void => this.#note({ type: 'navigation', frame, url: frame.url() });
    const onDownload = (download: Download): void =>
      this.#note({ type: 'download', name: download.suggestedFilename() });
    const onSocket = (socket: WebSocket): void => {
      const onSent = ({ payload }: { payload: string | Buffer }): void => {
        const message = { url: socket.url(), text: typeof payload === 'string' ? payload : undefined };
        if (isWrite(message)) this.#note({ type: 'message', message });
      };
      socket.on('framesent', onSent);
      this.#stops.push(() => socket.off('framesent', onSent));
    };
    openSockets(page).forEach(onSocket);
    page.on('framenavigated', onNavigation).on('download', onDownload).on('websocket', onSocket);
    this.#stops.push(() =>
      page.off('framenavigated', onNavigation).off('download', onDownload).off('websocket', onSocket),
    );
  }
}
