import type { Page, Request } from '@playwright/test';
import { siteOf } from '../../browser/sites.js';
import { WriteGuard } from '../../browser/write-guard.js';
import { LEAVES, NEEDS_WRITES, objectionToRequest } from './objections.js';
import type { Permissions } from './scenario.js';

const SENDS_MESSAGE = `it sends a message on a socket, which ${NEEDS_WRITES}`;

/** Keeps requests that are not allowed from leaving the browser, whatever a control was called. */
export class ExplorationGuard {
  /** Why each of the app's own requests was stopped. */
  readonly stopped: string[] = [];
  /** It is known only once the first page has loaded. */
  origin: string | undefined;
  readonly #guard: WriteGuard;

  constructor(
    page: Page,
    private readonly permissions: Permissions,
  ) {
    const toRequest = (request: Request): string | undefined => {
      const why = objectionToRequest(request, this.origin, permissions);
      if (why && (why === LEAVES || siteOf(request.url()) === siteOf(this.origin ?? page.url())))
        this.stopped.push(why);
      return why;
    };
    this.#guard = new WriteGuard(page, { toRequest, toMessage: () => SENDS_MESSAGE });
  }

  start(): Promise<void> {
    return this.#guard.guardRequests();
  }

  /** A page may need its messages to load, so they are stopped only from here to the next document. */
  async muteSockets(): Promise<void> {
    if (this.permissions.allowWrites) return;
    await this.#guard.guardSockets();
    this.#guard.stopped.splice(0);
  }

  /** What a page shows after a message that was never sent says nothing about the app. */
  noteMuted(): void {
    if (this.#guard.stopped.includes(SENDS_MESSAGE)) this.stopped.push(SENDS_MESSAGE);
  }
}
