import type { Page } from '@playwright/test';
import { classify } from '../../browser/requests.js';
import { WriteGuard } from '../../browser/write-guard.js';
import { outOfSight } from '../../hook/english-support.js';

/** Does the work while no write can leave the browser. Returns those that were stopped, which `work` can watch too. */
export async function withoutWrites(
  page: Page,
  work: (stopped: readonly string[]) => Promise<void>,
): Promise<readonly string[]> {
  const guard = await outOfSight(page, () =>
    WriteGuard.start(page, {
      toRequest: (request) =>
        classify(request).isWrite ? `${request.method()} ${new URL(request.url()).pathname}` : undefined,
      toMessage: () => 'a socket message',
    }),
  );
  try {
    await work(guard.stopped);
  } catch (error) {
    // A stopped write may be why the work failed.
    if (guard.stopped.length === 0) throw error;
  } finally {
    await outOfSight(page, () => guard.stop());
  }
  return guard.stopped;
}
