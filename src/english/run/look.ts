import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page, Request } from '@playwright/test';
import { outOfSight } from '../../hook/english-support.js';
import { link, type Chain } from '../../model/chain.js';
import { nameFrame } from '../../locators/locate.js';
import { prepareContext } from '../../browser/init-script.js';
import { ask, callPage, inventoryOf } from '../../browser/page-call.js';
import { NetworkLog } from '../../browser/network-log.js';
import type { Scope } from '../ground/scopes.js';
import { viewOf, type View } from '../ground/view.js';

const MAX_FRAMES = 8;

/** Everything on show, in every frame. Undefined while the page is between two documents. */
export async function lookAt(page: Page, testIdAttribute: string): Promise<Scope | undefined> {
  const views: View[] = [];
  const visit = async (frame: Frame, entry: Chain): Promise<void> => {
    const inventory = await inventoryOf(frame, testIdAttribute);
    if (!inventory) return;
    views.push(viewOf(inventory, entry));
    for (const child of inventory.elements.some(({ tag }) => tag === 'iframe') ? frame.childFrames() : []) {
      const chain = views.length < MAX_FRAMES && (await entryTo(child));
      if (chain) await visit(child, [...entry, ...chain]);
    }
  };
  await outOfSight(page, async () => {
    await prepareContext(page.context());
    await visit(page.mainFrame(), []);
  });
  return views.length > 0 ? { elements: views.flatMap(({ elements }) => elements), path: [] } : undefined;
}

async function entryTo(frame: Frame): Promise<Chain | undefined> {
  const owner = await ask(frame.frameElement());
  const index = await ask(
    owner?.evaluate((element: Element) =>
      element.checkVisibility()
        ? Array.from(document.querySelectorAll('iframe')).findIndex((other) => other === element)
        : -1,
    ) ?? Promise.resolve(-1),
  );
  if (index === undefined || index < 0) return undefined;
  const named = (await nameFrame(frame))?.entry;
  return named && named[0]?.args[0] !== 'iframe'
    ? named
    : [link('locator', 'iframe'), link('nth', index), link('contentFrame')];
}

const POLL_MS = 20;
const MOST_MS = 3_000;
/** A timeout up to this long is a debounce or a transition. A longer one may be what takes a toast away. */
const SHORT_TIMER_MS = 600;
const MOST_RESTLESS_MS = 1_000;

/** Waits for what the last step set off, since a sentence has no way to say so. */
export class Settling {
  readonly #network = new NetworkLog();
  /** Requests that outlasted a whole wait, and so say nothing about the next. */
  readonly #endless = new Set<Request>();

  listenTo(page: Page): void {
    if (page.url() === 'about:blank') this.#network.listenFromStart(page);
    else this.#network.listenTo(page.context());
  }

  async forAnswers(page: Page): Promise<boolean> {
    const started = performance.now();
    for (let waited = false; ; waited = true) {
      const open = (await outOfSight(page, () => this.#network.unanswered(page))).filter(
        (request) => !this.#endless.has(request),
      );
      if (open.length === 0) return waited;
      if (performance.now() - started > MOST_MS) for (const request of open) this.#endless.add(request);
      await sleep(POLL_MS / 4);
    }
  }

  /** `quiet` is how long nothing must have been added to the page. */
  async forCalm(page: Page, quiet: number): Promise<void> {
    const started = performance.now();
    while (performance.now() - started < MOST_MS) {
      const waited = await this.forAnswers(page);
      const activity = await outOfSight(page, () => callPage(page.mainFrame(), 'activity', null));
      const elapsed = performance.now() - started;
      const restless =
        activity &&
        (activity.timers.some(({ delay }) => delay <= SHORT_TIMER_MS) || Math.min(activity.quietFor, elapsed) < quiet);
      if (activity && !waited && !activity.loading && (!restless || elapsed > MOST_RESTLESS_MS)) return;
      await sleep(POLL_MS);
    }
  }

  stop(): void {
    this.#network.stop();
  }
}
