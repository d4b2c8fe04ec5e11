import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Browser, Page } from '@playwright/test';
import { UserError } from '../../model/user-error.js';
import { ask } from '../../browser/page-call.js';
import { type HoldJob, PORT_VARIABLE } from '../seed/job.js';
import { runFromSeed } from '../seed/run-from-seed.js';
import type { Seed } from '../seed/seed.js';

/** The page of a seed test that is kept running in its own process. */
export interface SeedPage {
  readonly page: Page;
  readonly testIdAttribute: string | undefined;
  /** Lets the test end, with its teardown. */
  release(): Promise<void>;
}

export async function openSeedPage(seed: Seed, cancelled: AbortSignal): Promise<SeedPage> {
  const port = await freePort();
  const job: HoldJob = { kind: 'hold', owner: process.pid };
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  cancelled.addEventListener('abort', abort);
  let running: Promise<unknown> = Promise.resolve();
  const { news, withdraw } = await new Promise<{ news: string; withdraw: () => void }>((resolve, reject) => {
    running = runFromSeed(seed, job, {
      signal: stop.signal,
      env: { [PORT_VARIABLE]: String(port) },
      onNews: (text, end) => resolve({ news: text, withdraw: end }),
    }).then(() => reject(new UserError(`the seed test ${seed.file} ended without a page.`)), reject);
  }).finally(() => cancelled.removeEventListener('abort', abort));
  let browser: Browser | undefined;
  const release = async (): Promise<void> => {
    if (browser) await ask(browser.close());
    withdraw();
    await running;
  };
  try {
    const { targetId, testIdAttribute } = JSON.parse(news) as { targetId: string; testIdAttribute?: string };
    const { chromium } = await import('@playwright/test');
    browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
    for (const page of browser.contexts().flatMap((context) => context.pages())) {
      const { targetInfo } = await (await page.context().newCDPSession(page)).send('Target.getTargetInfo');
      if (targetInfo.targetId === targetId) return { page, testIdAttribute, release };
    }
    throw new UserError(`the page of the seed test ${seed.file} has closed.`);
  } catch (error) {
    await release();
    throw error;
  }
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
