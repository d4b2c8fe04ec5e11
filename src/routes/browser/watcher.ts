import type { BrowserContext, Download, Frame, Page, Request } from '@playwright/test';
import { isAppTraffic } from '../../browser/requests.js';

const KEPT = 200;

/** Notes what a context's pages say and fetch. */
export class Watcher {
  readonly messages: string[] = [];
  readonly errors: string[] = [];
  readonly requests: string[] = [];
  readonly downloads: Download[] = [];
  /** Requests that a page may be waiting for, until their last byte. */
  readonly open = new Set<Request>();
  /** The server can push to the page, and no request says that more is to come. */
  hasPush = false;
  readonly #statuses = new WeakMap<Frame, number>();
  readonly #crashed = new WeakSet<Page>();

  constructor(context: BrowserContext) {
    context.on('console', (message) => keep(this.messages, `${message.type()}: ${message.text()}`));
    context.on('weberror', (fault) => keep(this.errors, String(fault.error())));
    context.on('request', (request) => {
      this.hasPush ||= request.resourceType() === 'eventsource';
      if (isAppTraffic(request) || request.resourceType() === 'script') this.open.add(request);
    });
    context.on('requestfinished', (request) => this.open.delete(request));
    context.on('requestfailed', (request) => {
      this.open.delete(request);
      this.#note(request, request.failure()?.errorText ?? 'failed');
    });
    context.on('response', (response) => {
      const request = response.request();
      if (isAppTraffic(request) || response.status() >= 400) this.#note(request, response.status());
      // The browser may never finish an answer that the page does not read.
      if (request.method() !== 'GET' || response.status() >= 300) this.open.delete(request);
      const frame = request.isNavigationRequest() ? frameOf(request) : undefined;
      if (!frame) return;
      this.#statuses.set(frame, response.status());
      for (const other of this.open) if (other !== request && isLeftBehind(other, frame)) this.open.delete(other);
    });
    for (const page of context.pages()) this.#watch(page);
    context.on('page', (page) => this.#watch(page));
  }

  /** The HTTP status of the page's document. */
  statusOf(page: Page): number | undefined {
    return this.#statuses.get(page.mainFrame());
  }

  isGone(page: Page): boolean {
    return page.isClosed() || this.#crashed.has(page);
  }

  #watch(page: Page): void {
    page.on('websocket', () => (this.hasPush = true));
    page.on('download', (download) => this.downloads.push(download)).on('crash', () => this.#crashed.add(page));
  }

  #note(request: Request, result: string | number): void {
    keep(this.requests, `${request.method()} ${request.url().replace(/[?#].*/, '')} ${result}`);
  }
}

function keep(list: string[], entry: string): void {
  if (list.push(entry) > KEPT) list.shift();
}

/** A service worker's request has no frame, and nor has a popup's first. */
function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

const isLeftBehind = (request: Request, navigated: Frame): boolean =>
  frameOf(request) === navigated || !!frameOf(request)?.isDetached();
