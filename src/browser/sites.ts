import { createRequire } from 'node:module';
import type { Page, Request } from '@playwright/test';

const require = createRequire(import.meta.url);

const hostOf = (url: string): string => URL.parse(url)?.hostname ?? '';

/** The registrable domain. The list of suffixes is loaded on first use, which a green test never comes to. */
export function siteOf(url: string): string {
  const { getDomain } = require('tldts') as typeof import('tldts');
  return getDomain(hostOf(url), { allowPrivateDomains: true }) ?? hostOf(url);
}

/** A page made by `setContent` has no site, so none of its requests is a third party's. */
export const isOnSiteOf = (url: string, pageUrls: readonly string[]): boolean =>
  pageUrls.some((other) => hostOf(other) === hostOf(url)) ||
  pageUrls.every((other) => !hostOf(other)) ||
  pageUrls.some((other) => siteOf(other) === siteOf(url));

export const isFirstParty = (request: Request, page: Page): boolean =>
  isOnSiteOf(
    request.url(),
    page.frames().map((frame) => frame.url()),
  );
