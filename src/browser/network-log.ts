import { AsyncResource } from 'node:async_hooks';
import type { BrowserContext, Download, Frame, Page, Request, Response, WebSocket } from '@playwright/test';
import { type RequestFacts, SOCKET } from '../model/effect.js';
import { ask } from './page-call.js';
import { PageValues } from './page-values.js';
import { frameOf, isAppTraffic } from './requests.js';
import { isFirstParty } from './sites.js';
import { isWrite, openSockets, socketMessage, type SocketMessage, trackSockets } from './sockets.js';

export interface Exchange {
  readonly request: Request;
  /** It was sent before we listened. */
  readonly isEarlier: boolean;
  /** Its answer has begun, or it has failed. */
  isDone: boolean;
  status?: number | undefined;
  error?: RequestFacts['error'];
  answerHeaders?: Readonly<Record<string, string>> | undefined;
}

/** Something that happened in the browser, outside any one document. */
export type Happening =
  | { readonly type: 'request'; readonly exchange: Exchange }
  | { readonly type: 'message'; readonly message: SocketMessage }
  | { readonly type: 'navigation'; readonly frame: Frame; readonly url: string }
  | { readonly type: 'popup'; readonly page: Page }
  | { readonly type: 'download'; readonly download: Download };

/** An error status or, without `status`, a broken connection. A socket has no `request`. */
export interface Failure {
  readonly method: string;
  readonly url: string;
  readonly status?: number | undefined;
  readonly request?: Request;
}

/** What the page or a navigation called off has not failed. */
const CANCELLED = /abort|cancel|closed before/i;

/** Whether a page may be waiting for the request before it shows more. */
const feedsThePage = (request: Request): boolean =>
  ['document', 'xhr', 'fetch', 'script', 'eventsource'].includes(request.resourceType());

/** The browser may never finish an answer that the page does not read. */
const hasAwaitedBody = (response: Response): boolean =>
  response.request().method() === 'GET' && response.status() < 300;

/** Listens to browser contexts, but only from when there is something to learn or to prove. */
export class NetworkLog {
  readonly happenings: Happening[] = [];
  /** The requests of every kind that were answered or failed while we listened, in that order. */
  readonly done = new Set<Exchange>();
  readonly failures: Failure[] = [];
  readonly values = new PageValues();
  /** A socket or an event stream has been opened, so the server may send more unasked. */
  hasPush = false;
  readonly #onDone: ((exchange: Exchange) => void) | undefined;
  readonly #times: number[] = [];
  readonly #exchanges = new Map<Request, Exchange>();
  readonly #open = new Set<Request>();
  /** Playwright tells of no end to the requests of a document that another has replaced. */
  readonly #leftByNextNavigation = new WeakMap<Frame, Request[]>();
  readonly #contexts = new Set<BrowserContext>();
  readonly #caughtUp = new Set<Page>();
  readonly #stops: (() => void)[] = [];
  #noteAnswer: ((response: Response) => Promise<void>) | undefined;

  /** `onDone` is called as each answer begins, and as a request fails. */
  constructor(onDone?: (exchange: Exchange) => void) {
    this.#onDone = onDone;
  }

  listenTo(context: BrowserContext): void {
    if (this.#contexts.has(context)) return;
    this.#contexts.add(context);
    trackSockets(context);
    const listen = (method: 'on' | 'off'): void => {
      context[method]('request', this.#onRequest);
      context[method]('response', this.#onResponse);
      context[method]('requestfinished', this.#close);
      context[method]('requestfailed', this.#onFailure);
      context[method]('page', this.#onPopup);
    };
    listen('on');
    this.#stops.push(() => listen('off'));
    for (const page of context.pages()) this.#listenToPage(page);
  }

  /** Spares a page that is still blank the round trip of catching up. */
  listenFromNow(page: Page): void {
    this.listenTo(page.context());
    if (page.url() === 'about:blank') this.#caughtUp.add(page);
  }

  /** The requests that are still unanswered, those from before we listened included. */
  async unanswered(page: Page): Promise<Request[]> {
    this.listenTo(page.context());
    if (!this.#caughtUp.has(page)) await this.#catchUp(page);
    return this.unfinished().flatMap(({ request, isDone }) => (!isDone && feedsThePage(request) ? request : []));
  }

  /** The requests that a present document may be waiting for, until their last byte. */
  unfinished(): Exchange[] {
    const hasLeft = (frame: Frame | undefined): boolean => !!frame && (frame.isDetached() || frame.page().isClosed());
    return [...this.#open].flatMap((request) => (!hasLeft(frameOf(request)) && this.#exchanges.get(request)) || []);
  }

  /** The addresses from which more can still come to the page. It needs `unanswered` to have caught up. */
  openStreams(page: Page): string[] {
    const unfinished = new Set(this.unfinished().map(({ request }) => request));
    const isStreaming = ({ request, answerHeaders: headers }: Exchange): boolean => {
      if (headers?.['content-type']?.includes('event-stream'))
        return request.timing().responseEnd < 0 && !request.failure();
      // An answer of known length is more likely unread than late.
      const isOpen = unfinished.has(request) && !!headers && !headers['content-length'];
      return isOpen && isAppTraffic(request) && isFirstParty(request, page);
    };
    const streams = [...this.#exchanges.values()].filter(isStreaming).map(({ request }) => request);
    return [...openSockets(page), ...streams].map((each) => each.url());
  }

  /** The HTTP status of the page's document. */
  statusOf(page: Page): number | undefined {
    return [...this.done].findLast(
      ({ request, status }) => status && request.isNavigationRequest() && frameOf(request) === page.mainFrame(),
    )?.status;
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

  readonly #onRequest = (request: Request): void => {
    const exchange = this.#add(request);
    if (isAppTraffic(request)) this.#note({ type: 'request', exchange });
  };

  readonly #onResponse = (response: Response): void => {
    const [request, status] = [response.request(), response.status()];
    if (!hasAwaitedBody(response)) this.#close(request);
    const frame = request.isNavigationRequest() && frameOf(request);
    const isLeft = (other: Request): boolean => other !== request && frameOf(other) === frame;
    if (frame) this.#leftByNextNavigation.set(frame, [...this.#open].filter(isLeft));
    const error = status >= 500 ? '5xx' : status >= 400 ? '4xx' : undefined;
    this.#finish(request, { status, error, answerHeaders: response.headers() });
    if (isAppTraffic(request)) void this.#noteAnswer?.(response);
  };

  readonly #onFailure = (request: Request): void => {
    this.#close(request);
    const { isDone, error } = this.#exchanges.get(request) ?? {};
    const isCancelled = CANCELLED.test(request.failure()?.errorText ?? '');
    if (isCancelled ? !isDone : !error) this.#finish(request, { error: isCancelled ? undefined : 'failed' });
  };

  readonly #onPopup = (page: Page): void => {
    this.#note({ type: 'popup', page });
    this.#listenToPage(page);
  };

  readonly #close = (request: Request): void => void this.#open.delete(request);

  #add(request: Request, isEarlier = false): Exchange {
    const exchange = { request, isEarlier, isDone: false };
    this.#exchanges.set(request, exchange);
    this.hasPush ||= request.resourceType() === 'eventsource';
    if (feedsThePage(request) || isAppTraffic(request)) this.#open.add(request);
    return exchange;
  }

  #finish(request: Request, result: Pick<Exchange, 'status' | 'error' | 'answerHeaders'>): void {
    const exchange = this.#exchanges.get(request);
    if (!exchange) return;
    this.done.add(Object.assign(exchange, result, { isDone: true }));
    if (result.error)
      this.failures.push({ method: request.method(), url: request.url(), status: result.status, request });
    this.#onDone?.(exchange);
  }

  async #catchUp(page: Page): Promise<void> {
    this.#caughtUp.add(page);
    const earlier = (await ask(page.requests())) ?? [];
    for (const request of earlier.filter((each) => !this.#exchanges.has(each) && feedsThePage(each))) {
      const exchange = this.#add(request, true);
      const follow = async (): Promise<void> => {
        const response = await request.response().catch(() => null);
        if (exchange.isDone) return;
        Object.assign(exchange, { isDone: true, answerHeaders: response?.headers() });
        // Only the sizes tell whether an answer had ended before we listened.
        if (response && hasAwaitedBody(response) && isAppTraffic(request)) await request.sizes().catch(() => undefined);
        this.#close(request);
      };
      void follow();
    }
  }

  #note(happening: Happening): void {
    this.happenings.push(happening);
    this.#times.push(performance.now());
  }

  #listenToPage(page: Page): void {
    const onNavigation = (frame: Frame): void => {
      this.#leftByNextNavigation.get(frame)?.splice(0).forEach(this.#close);
      this.#note({ type: 'navigation', frame, url: frame.url() });
    };
    const onDownload = (download: Download): void => this.#note({ type: 'download', download });
    const onSocket = (socket: WebSocket): void => {
      const onSent = ({ payload }: { payload: string | Buffer }): void => {
        const message = socketMessage(socket.url(), payload);
        if (isWrite(message)) this.#note({ type: 'message', message });
      };
      const onError = (error: string): void => {
        if (!CANCELLED.test(error)) this.failures.push({ method: SOCKET, url: socket.url() });
      };
      this.hasPush = true;
      socket.on('framesent', onSent).on('socketerror', onError);
      this.#stops.push(() => socket.off('framesent', onSent).off('socketerror', onError));
    };
    openSockets(page).forEach(onSocket);
    page.on('framenavigated', onNavigation).on('download', onDownload).on('websocket', onSocket);
    this.#stops.push(() =>
      page.off('framenavigated', onNavigation).off('download', onDownload).off('websocket', onSocket),
    );
  }
}
