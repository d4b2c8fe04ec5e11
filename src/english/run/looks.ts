import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { NetworkLog } from '../../browser/network-log.js';
import { ask } from '../../browser/page-call.js';
import { BRIEF_PATIENCE, PageSettling } from '../../browser/settling.js';
import { outOfSight } from '../../hook/english-support.js';
import { locate } from '../../locators/locate.js';
import { link, type Chain } from '../../model/chain.js';
import type { Scope } from '../ground/scopes.js';
import { lookAt } from './look.js';

const POLL_MS = 100;
export const CONDITION_MS = 1_500;
const KEPT_LOOKS = 30;

/** Waits for a page and looks at it, and keeps what it saw after each action. */
export class Looks {
  readonly earlier = { scopes: [] as Scope[], text: '' };
  readonly network = new NetworkLog();
  readonly #settling = new PageSettling(this.network);
  /** False from each action until the page has answered it. */
  hasSettled = false;

  constructor(
    private readonly page: () => Page,
    private readonly testIdAttribute: string,
  ) {}

  /** Waits for what the last step set off, since a sentence has no way to say so. */
  async settle(quietMs: number): Promise<void> {
    const limits = { leastMs: quietMs, mostMs: BRIEF_PATIENCE.longestRequestMs };
    const wait = (): Promise<boolean> => this.#settling.wait(this.page, { ...BRIEF_PATIENCE, quietMs }, limits);
    if (!(await outOfSight(this.page(), wait))) await this.awaitAnswers();
  }

  awaitAnswers(): Promise<void> {
    return outOfSight(this.page(), () => this.#settling.waitForAnswers(this.page(), BRIEF_PATIENCE));
  }

  async look(): Promise<Scope> {
    for (let tries = 0; ; tries++) {
      const scope = await lookAt(this.page(), this.testIdAttribute);
      if (scope) return scope;
      if (this.page().isClosed() || tries === 20) throw new Error('the page is closed, or does not answer.');
      await sleep(POLL_MS);
    }
  }

  async settledLook(): Promise<Scope> {
    if (this.hasSettled) return this.look();
    await this.settle(BRIEF_PATIENCE.quietMs);
    this.hasSettled = true;
    const scope = await this.look();
    this.earlier.scopes = [scope, ...this.earlier.scopes].slice(0, KEPT_LOOKS);
    return scope;
  }

  async until<T>(
    read: (scope: Scope) => T | undefined,
    patience: number,
  ): Promise<{ found: T | undefined; scope: Scope }> {
    let scope = await this.settledLook();
    const deadline = performance.now() + patience;
    for (;;) {
      const found = read(scope);
      if (found !== undefined || performance.now() >= deadline) return { found, scope };
      await sleep(POLL_MS);
      scope = await this.look();
    }
  }

  async appears(chain: Chain): Promise<boolean> {
    const started = performance.now();
    const shown = locate(this.page().mainFrame(), [...chain, link('filter', { visible: true })]);
    while (!(await ask(outOfSight(this.page(), () => shown.count())))) {
      if (performance.now() - started > CONDITION_MS) return false;
      await sleep(POLL_MS / 2);
    }
    return true;
  }
}
