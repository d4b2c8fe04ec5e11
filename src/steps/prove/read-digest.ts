import type { Request } from '@playwright/test';
import { isAppTraffic } from '../../browser/requests.js';
import { isOnSiteOf } from '../../browser/sites.js';
import { bodyFacts, type ValueSources } from '../../match/body-facts.js';
import { queryFields } from '../../match/body-fields.js';
import { pathOf, type ReadOptions } from '../../match/mask-facts.js';
import { apartFrom } from '../../match/reads.js';
import { hashOfWords } from '../../secrets/digest.js';

/** So short that a digest fits countless addresses and gives none away. */
const DIGESTS = 999_983;
const NO_SOURCES: ValueSources = {
  varies: () => true,
  isMadeUp: () => false,
  wasGiven: () => false,
  isWritten: () => false,
};

/** A GET is known by its path pattern, the keys of its query and the action that it names. Undefined for any other request. */
export function readDigest(
  readOptions: ReadOptions,
  request: Request,
  pageUrls: readonly string[],
): number | undefined {
  const url = request.url();
  const isOwn = request.isNavigationRequest() || isOnSiteOf(url, pageUrls);
  if (request.method() !== 'GET' || !isAppTraffic(request) || !isOwn) return undefined;
  const { keys, action } = bodyFacts(queryFields(url), NO_SOURCES);
  const path = apartFrom(pathOf(readOptions, pageUrls[0] ?? ''), pathOf(readOptions, url));
  return hashOfWords([`${path} ${keys} ${action}`]) % DIGESTS;
}
