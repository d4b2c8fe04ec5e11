import type { Page, Request } from '@playwright/test';
import type { NetworkLog } from '../../browser/network-log.js';
import { classify, isAppTraffic } from '../../browser/requests.js';
import { siteOf } from '../../browser/sites.js';
import { pathOf, type ReadOptions } from '../../match/mask-facts.js';
import { printRequest } from '../../model/effect.js';

/** The requests that a site sends to itself, by the names that a route keeps. */
export class SiteRequests {
  /** Those that the site leaves open, which no step waits for. */
  readonly endless = new Set<string>();
  /** Those that the site makes by itself. */
  readonly background = new Set<string>();

  constructor(
    private readonly site: { readonly page: Page; readonly network: NetworkLog; readonly readOptions: ReadOptions },
  ) {}

  /** Such as `GET /api/orders/:id`. Undefined for another site's request. */
  nameOf(request: Request): string | undefined {
    const { page, readOptions } = this.site;
    if (!page.frames().some((frame) => siteOf(frame.url()) === siteOf(request.url()))) return undefined;
    const { operation } = classify(request);
    return printRequest({ method: request.method(), path: pathOf(readOptions, request.url()), operation });
  }

  /** Those that are still open. */
  get awaited(): string[] {
    return this.site.network.unfinished().flatMap(({ request, isEarlier }) => {
      const name = !isEarlier && (isAppTraffic(request) || request.resourceType() === 'script') && this.nameOf(request);
      return name && !this.endless.has(name) ? name : [];
    });
  }
}
