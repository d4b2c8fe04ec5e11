import type { Page, Request } from '@playwright/test';
import { Origins } from '../../routes/browser/origins.js';
import { siteOf } from '../../browser/sites.js';
import { WriteGuard } from '../../browser/write-guard.js';
import { LEAVES, NEEDS_WRITES, objectionToAddress, objectionToWrite } from './objections.js';
import type { Permissions } from './scenario.js';

const SENDS_MESSAGE = `it sends a message on a socket, which ${NEEDS_WRITES}`;

/** Sees each hop of a redirect, which no route does. */
class Destinations extends Origins {
  objection: string | undefined;

  constructor(
    origin: string,
    private readonly permissions: Permissions,
  ) {
    super([origin]);
  }

  override allows(url: string): boolean {
    const why = super.allows(url) ? objectionToAddress(new URL(url), this.permissions) : LEAVES;
    this.objection = why ?? this.objection;
    return why === undefined;
  }
}

/** Keeps requests that are not allowed from leaving the browser, whatever a control was called. */
export class Fence {
  /** Why each of the app's own requests was stopped. */
  readonly stopped: string[] = [];

  #guard: WriteGuard | undefined;
  #origin: string | undefined;
  #destinations: Destinations | undefined;

  constructor(private readonly permissions: Permissions) {}

  async putAround(page: Page): Promise<void> {
    const toRequest = (request: Request): string | undefined => {
      const why = this.#objectionTo(request);
      if (why && (why === LEAVES || siteOf(request.url()) === siteOf(this.#origin ?? page.url())))
        this.stopped.push(why);
      return why;
    };
    this.#guard = new WriteGuard(page, { toRequest, toMessage: () => SENDS_MESSAGE });
    await this.#guard.guardRequests();
  }

  /** The origin is known only once the first page has loaded. Only Chromium lets a redirect be stopped too. */
  async keepTo(origin: string, page: Page): Promise<void> {
    this.#origin = origin;
    this.#destinations = new Destinations(origin, this.permissions);
    if (page.context().browser()?.browserType().name() === 'chromium') await this.#destinations.enforce(page.context());
  }

  /** Why a move that seemed to do nothing did not. */
  get redirect(): string | undefined {
    return this.#destinations?.objection;
  }

  /** A page may need its messages to load, so they are stopped only from here to the next document. */
  async muteSockets(): Promise<void> {
    if (this.permissions.allowWrites) return;
    await this.#guard?.guardSockets();
    this.#guard?.stopped.splice(0);
  }

  /** What a page shows after a message that was never sent says nothing about the app. */
  noteMuted(): void {
    if (this.#guard?.stopped.includes(SENDS_MESSAGE)) this.stopped.push(SENDS_MESSAGE);
  }

  #objectionTo(request: Request): string | undefined {
    const url = new URL(request.url());
    const isPage = request.isNavigationRequest();
    // The first page is the user's own choice.
    if (isPage && this.#origin === undefined) return objectionToWrite(request, this.permissions);
    if (isPage && url.origin !== this.#origin && !isInFrame(request)) return LEAVES;
    const isCall = isPage || /^(?:xhr|fetch)$/.test(request.resourceType());
    return (
      objectionToWrite(request, this.permissions) ?? (isCall ? objectionToAddress(url, this.permissions) : undefined)
    );
  }
}

function isInFrame(request: Request): boolean {
  try {
    return request.frame().parentFrame() !== null;
  } catch {
    // The first request of a popup has no frame yet.
    return false;
  }
}
