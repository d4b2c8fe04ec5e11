import type { Page, Request } from '@playwright/test';
import { classify, frameOf } from '../../browser/requests.js';
import { siteOf } from '../../browser/sites.js';
import type { SocketMessage } from '../../browser/sockets.js';
import { WriteGuard } from '../../browser/write-guard.js';
import { bodyFields, queryFields } from '../../match/body-fields.js';
import type { Move } from './move.js';
import { endsSession, LEAVES, NEEDS_CHANGES, NEEDS_WRITES, objectionToRequest, type Rights } from './objections.js';
import type { Attempt, Write } from './ownership.js';

const SENDS_MESSAGE = 'it sends a message on a socket';

/** Keeps requests that are not allowed from leaving the browser, whatever a control was called. */
export class ExplorationGuard {
  /** Why each of the app's own requests was stopped. */
  readonly stopped: string[] = [];
  /** It is known only once the first page has loaded. */
  origin: string | undefined;
  /** The app has sent a write since its document was loaded, so the page may show what the server does not have. */
  hasWrittenSinceLoad = false;
  readonly #guard: WriteGuard;
  /** Undefined while the present document is untouched. */
  #attempt: Attempt | undefined;
  #isLeaving = false;

  constructor(
    page: Page,
    private readonly rights: Rights,
  ) {
    const toRequest = (request: Request): string | undefined => {
      const why = objectionToRequest(request, this.origin, rights) ?? this.#objectionToChange(request);
      if (why && (why === LEAVES || siteOf(request.url()) === siteOf(this.origin ?? page.url())))
        this.stopped.push(why);
      this.hasWrittenSinceLoad ||= !why && classify(request).isWrite && siteOf(request.url()) === siteOf(page.url());
      this.#isLeaving ||= !why && request.isNavigationRequest() && frameOf(request) === page.mainFrame();
      return why;
    };
    page.on('framenavigated', (frame) => {
      if (frame === page.mainFrame() && this.#isLeaving) [this.#attempt, this.#isLeaving] = [undefined, false];
    });
    page.on('domcontentloaded', () => (this.hasWrittenSinceLoad = false));
    this.#guard = new WriteGuard(page, { toRequest, toMessage: (message) => this.#objectionToMessage(message) });
  }

  start(): Promise<void> {
    return this.#guard.guardRequests();
  }

  /** A page may need its messages to load, so they are vetted only from a move that is no link to the next document. */
  async prepareFor(kind: Move['kind'], attempt: Attempt | undefined): Promise<void> {
    [this.#attempt, this.#isLeaving] = [attempt, false];
    if (kind === 'link' || this.rights.allowChanges) return;
    await this.#guard.guardSockets();
    this.#guard.stopped.splice(0);
  }

  /** What a page shows after a message that was never sent says nothing about the app. */
  noteMuted(): void {
    this.stopped.push(...this.#guard.stopped.filter((why) => why.startsWith(SENDS_MESSAGE)).slice(0, 1));
  }

  #objectionToChange(request: Request): string | undefined {
    const { isWrite, operation } = classify(request);
    if (!isWrite || endsSession(request)) return undefined;
    const [method, { pathname }] = [request.method(), new URL(request.url())];
    const body = bodyFields(request.postData() ?? '', request.headers()['content-type']);
    return this.#permits({ method, address: pathname, operation, fields: [...queryFields(request.url()), ...body] })
      ? undefined
      : `it sends ${method} ${pathname} and ${NEEDS_CHANGES}`;
  }

  #objectionToMessage({ text = '' }: SocketMessage): string | undefined {
    if (!this.rights.allowWrites) return `${SENDS_MESSAGE}, which ${NEEDS_WRITES}`;
    return this.#permits({ method: 'POST', address: '', fields: bodyFields(text) })
      ? undefined
      : `${SENDS_MESSAGE} and ${NEEDS_CHANGES}`;
  }

  #permits(write: Write): boolean {
    return this.rights.allowChanges || this.rights.own?.permits(write, this.#attempt) === true;
  }
}
