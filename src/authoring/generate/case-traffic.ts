import type { Page } from '@playwright/test';
import { type Exchange, NetworkLog } from '../../browser/network-log.js';
import { classify, frameOf, isAppTraffic } from '../../browser/requests.js';
import { siteOf } from '../../browser/sites.js';
import type { Pattern } from '../../model/chain.js';
import { acts, type PerformedClause } from './performed-case.js';

/** What the app sent and got while a case was performed. */
export class CaseTraffic {
  readonly #network = new NetworkLog((exchange) => this.#note(exchange));
  /** The page that each of the app's own answers came to. */
  readonly #answered = new Map<Exchange, Page | undefined>();
  readonly #starts: { readonly place: number; readonly page: Page }[] = [];

  constructor(private readonly session: { readonly page: Page }) {
    this.#network.listenTo(session.page.context());
  }

  get failedRequests(): string[] {
    return this.#network.failures
      .filter(({ url, request }) => this.#isOwn(url) && (!request || isAppTraffic(request)))
      .map(({ method, url, status }) => `${method} ${new URL(url).pathname} → ${status ?? 'failed'}`);
  }

  /** Marks where the clause at this index begins. */
  startClause(index: number): void {
    this.#starts[index] = { place: this.#network.happenings.length, page: this.session.page };
  }

  /** What an action sets off can start after the action has returned, so its requests reach up to the next action. */
  withAnswers(clauses: readonly PerformedClause[]): PerformedClause[] {
    return clauses.map((clause, at) => {
      const start = this.#starts[at];
      const end = this.#starts[clauses.findIndex((other, index) => index > at && acts(other))];
      const happenings = acts(clause) ? this.#network.happenings.slice(start?.place, end?.place) : [];
      // A test can wait only for an answer that comes, and to the page that it acts on.
      const own = happenings.flatMap((event) =>
        event.type === 'request' && this.#answered.get(event.exchange) === start?.page ? event.exchange.request : [],
      );
      const request = own.find((each) => classify(each).isWrite) ?? own[0];
      return { ...clause, answer: request && addressPattern(request.url()) };
    });
  }

  #isOwn(url: string): boolean {
    return siteOf(url) === siteOf(this.session.page.url());
  }

  #note(exchange: Exchange): void {
    const { request, status } = exchange;
    if (status && this.#isOwn(request.url())) this.#answered.set(exchange, frameOf(request)?.page());
  }
}

function addressPattern(url: string): Pattern {
  const parts = new URL(url).pathname
    .split('/')
    .map((part) => (/\d/.test(part) ? '[^/]+' : part.replace(/[^\w-]/g, '\\$&')));
  return { regex: `${parts.join('\\/')}(?:\\?|$)`, flags: '' };
}
