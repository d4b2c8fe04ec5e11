import type { Page, TestInfo } from '@playwright/test';
import { EnglishSession, type SessionOptions } from '../../english/engine.js';
import { baseURLOf, expectTimeoutOf } from '../../hook/english-support.js';
import { rootOf } from '../../hook/project-root.js';

const ACTION_TIMEOUT_MS = 10_000;

/** English steps on the seed's page, with the project's own settings. */
export function sessionOn(page: Page, testInfo: TestInfo, options: SessionOptions = {}): EnglishSession {
  const { actionTimeout, navigationTimeout, testIdAttribute } = testInfo.project.use;
  page.context().setDefaultTimeout(actionTimeout || ACTION_TIMEOUT_MS);
  page.context().setDefaultNavigationTimeout(navigationTimeout || 3 * ACTION_TIMEOUT_MS);
  return new EnglishSession(page, {
    baseURL: baseURLOf(page) ?? (page.url().startsWith('http') ? page.url() : undefined),
    folders: [rootOf(testInfo.config)],
    timeout: expectTimeoutOf(testInfo),
    testIdAttribute,
    ...options,
  });
}

/** The app is down or has no address, which says nothing about any case. */
export const isOutage = (error: unknown): boolean =>
  /net::ERR_(?:CONNECTION_REFUSED|NAME_NOT_RESOLVED|UNSAFE_PORT)|no address to start from/.test(String(error));
