import type { Page } from '@playwright/test';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import type { Failure } from '../../browser/network-log.js';
import { ask } from '../../browser/page-call.js';
import { isAppTraffic } from '../../browser/requests.js';
import { siteOf } from '../../browser/sites.js';
import { objectionToRequest } from './objections.js';
import type { Permissions } from './scenario.js';

const addressOf = ({ url }: Failure): string => url.replace(/\?.*/, '');

/** The first fault of the app among the failures from place `from` on. An error page must not become what a case expects. */
export function faultIn(
  failures: readonly Failure[],
  from: number,
  origin: string,
  permissions: Permissions,
): string | undefined {
  const earlier = failures.slice(0, from).map(addressOf);
  const fault = failures.slice(from).find((failure) => {
    const { url, status, request } = failure;
    if (new URL(url).host !== new URL(origin).host) return false;
    // A form may rightly refuse sample values with a 4xx.
    if (status) return status >= 500 || (status === 404 && request?.isNavigationRequest());
    // What was failing before the move, or was stopped by us, is not its doing.
    if (earlier.includes(addressOf(failure))) return false;
    return !request || (isAppTraffic(request) && !objectionToRequest(request, origin, permissions));
  });
  return (
    fault && `${fault.method} ${new URL(fault.url).pathname} ${fault.status ? `answers ${fault.status}` : 'fails'}`
  );
}

/** Runs in the page. */
const documentStatus = (): number | undefined =>
  (performance.getEntriesByType('navigation') as PerformanceNavigationTiming[])[0]?.responseStatus;

/** Exploring must not start on an error page, nor on that of a sign-in provider. `app` is where the user said the app is. */
export async function checkFirstPage(page: Page, app: string | undefined): Promise<void> {
  if (!page.url().startsWith('http')) throw new Error('its page is not on the web. Set baseURL, or pass --url.');
  const { origin, pathname } = new URL(page.url());
  if (app?.startsWith('http') && siteOf(app) !== siteOf(origin))
    throw new Error(`it ends on ${origin}, and the app is at ${app}. Have the seed sign in, or pass --url ${origin}`);
  const status = await ask(evaluateIsolated(page.mainFrame(), undefined, documentStatus, null));
  if (status && (status === 404 || status >= 500))
    throw new Error(`its page ${pathname} answers ${status}. Pass --url with a page that works.`);
}
