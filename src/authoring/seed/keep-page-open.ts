import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Page, test, type TestInfo } from '@playwright/test';
import { orUndefined } from '../../model/or-undefined.js';
import { sessionOn } from './english-on.js';
import { JOB_FILE, PORT_VARIABLE, tell, type Work } from './job.js';

const POLL_MS = 100;

/** Keeps the seed's test open, with its servers and fixtures, while an agent uses its page from another process. */
export class KeepPageOpen implements Work {
  readonly turns = 1;
  readonly result = true;

  constructor(
    private readonly folder: string,
    private readonly owner: number,
  ) {
    const listen = `--remote-debugging-port=${process.env[PORT_VARIABLE]}`;
    test.use({
      launchOptions: ({ launchOptions, browserName }, use) =>
        use({
          ...launchOptions,
          args: [...(launchOptions.args ?? []), ...(browserName === 'chromium' ? [listen] : [])],
        }),
    });
  }

  async takeTurn(page: Page, testInfo: TestInfo): Promise<void> {
    if (page.context().browser()?.browserType().name() !== 'chromium')
      throw new Error('an agent can browse only in a Chromium project. Name one.');
    const session = sessionOn(page, testInfo);
    await session.start();
    session.close();
    // Without a listener, this process would dismiss the dialogs that the agent means to answer.
    page.context().on('dialog', () => undefined);
    const { targetInfo } = await (await page.context().newCDPSession(page)).send('Target.getTargetInfo');
    tell(JSON.stringify({ targetId: targetInfo.targetId, testIdAttribute: testInfo.project.use.testIdAttribute }));
    while (existsSync(join(this.folder, JOB_FILE)) && !page.isClosed() && isRunning(this.owner)) await sleep(POLL_MS);
  }
}

/** An owner that was killed cannot withdraw its job. Signal 0 only asks. */
const isRunning = (pid: number): boolean => orUndefined(() => process.kill(pid, 0)) ?? false;
