import type { Page } from '@playwright/test';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import { ask } from '../../browser/page-call.js';
import { siteOf } from '../../browser/sites.js';

/** An error page must not become what a case expects. A form may rightly refuse sample values with a 4xx. */
export function faultsOn(page: Page, origin: string): string[] {
  const faults: string[] = [];
  page.on('response', (response) => {
    const [request, status, url] = [response.request(), response.status(), new URL(response.url())];
    const isFault = status >= 500 || (status === 404 && request.isNavigationRequest());
    if (isFault && url.origin === origin) faults.push(`${request.method()} ${url.pathname} answers ${status}`);
  });
  return faults;
}

/** Exploring must not start on an error page, nor on that of a sign-in provider. `app` is where the user said the app is. */
export async function checkFirstPage(page: Page, app: string | undefined): Promise<void> {
  if (!page.url().startsWith('http')) throw new Error('its page is not on the web. Set baseURL, or pass --url.');
  const { origin, pathname } = new URL(page.url());
  if (app?.startsWith('http') && siteOf(app) !== siteOf(origin))
    throw new Error(`it ends on ${origin}, and the app is at ${app}. Have the seed sign in, or pass --url ${origin}`);
  const status = await ask(
    evaluateIsolated(
      page.mainFrame(),
      undefined,
      () => (performance.getEntriesByType('navigation') as PerformanceNavigationTiming[])[0]?.responseStatus,
      null,
    ),
  );
  if (status && (status === 404 || status >= 500))
    throw new Error(`its page ${pathname} answers ${status}. Pass --url with a page that works.`);
}
