import type { Frame, Page } from '@playwright/test';
import type { Surroundings } from '../../english/engine.js';
import { PageSettling, WITHOUT_PUSH } from '../../browser/settling.js';
import { prepareContext } from '../../browser/init-script.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import { callPage } from '../../browser/page-call.js';
import { ConsoleLog } from '../../browser/console-log.js';
import { NetworkLog } from '../../browser/network-log.js';
import type { Notice, Row } from '../../model/route-api.js';
import { RouteValues } from '../values.js';
import type { Origins } from './origins.js';
import type { Secrets } from '../secrets.js';
import { SiteRequests } from './site-requests.js';

/** A notice with placeholders for live values, and as the page has it. */
export interface Said extends Notice {
  readonly verbatim: string;
}

/** What an answer brings takes a moment to be shown. */
const AFTER_ANSWER_MS = 50;
/** Between actions, a longer timeout is more likely a toast's than something to wait for. */
const BRIEF_MS = 1_500;

export interface RouteSettings {
  readonly root: string;
  /** How long a step may take, in milliseconds. */
  readonly timeout: number;
  readonly secrets: Secrets;
  readonly origins: Origins;
  readonly testIdAttribute?: string | undefined;
}

/** One browser context, with everything that steps on it share. */
export class RouteContext {
  page: Page;
  readonly settings: RouteSettings;
  readonly values: RouteValues;
  readonly readOptions: ReadOptions;
  readonly surroundings: Surroundings;
  readonly network = new NetworkLog();
  readonly console = new ConsoleLog();
  readonly requests: SiteRequests = new SiteRequests(this);
  /** The refs of the fields that a secret was typed into. What they hold is never shown, even if cut or edited. */
  readonly secretFields = new Set<number>();
  /** What the page said before the last action. */
  noticesBefore: readonly Notice[] = [];
  rowsBefore: readonly Row[] = [];
  /** The messages that have come up since then, including those that have gone again. */
  messagesSince: readonly Said[] = [];
  /** The cells of the last row that a parameter picked, by their columns. */
  pickedRow: ReadonlyMap<string, string> = new Map();
  /** The index of the last action. */
  lastAction = 0;
  readonly #settling = new PageSettling(this.network);
  readonly #crashed = new WeakSet<Page>();
  #hasGivenUp = false;
  #settledFullyAt: number | undefined;

  private constructor(page: Page, settings: RouteSettings) {
    const { root, timeout, secrets, testIdAttribute = 'data-testid' } = settings;
    this.page = page;
    this.settings = settings;
    this.values = new RouteValues(secrets);
    this.readOptions = { live: this.values, testIdAttribute };
    const fillIn = (template: string): string =>
      template.replace(/\$\{([\w-]+)\}/g, (_, name: string) => this.values.named(name) ?? '');
    this.surroundings = { folders: [root], timeout, fillIn };
    this.network.listenTo(page.context());
    this.console.listenTo(page.context());
    const noteCrash = (each: Page): Page => each.on('crash', () => this.#crashed.add(each));
    page.context().on('page', noteCrash).pages().forEach(noteCrash);
    page.context().setDefaultTimeout(timeout);
    page.context().setDefaultNavigationTimeout(3 * timeout);
  }

  static async on(page: Page, settings: RouteSettings): Promise<RouteContext> {
    await Promise.all([prepareContext(page.context()), settings.origins.enforce(page.context())]);
    return new RouteContext(page, settings);
  }

  get isGone(): boolean {
    const isGone = (page: Page): boolean => page.isClosed() || this.#crashed.has(page);
    if (isGone(this.page)) this.page = this.page.context().pages().at(-1) ?? this.page;
    return isGone(this.page);
  }

  /** Puts what has changed in a document down to the last action. */
  async stamp(frames: readonly Frame[] = this.page.frames()): Promise<void> {
    await Promise.all(frames.map((frame) => callPage(frame, 'stamp', this.lastAction)));
  }

  /** Waits for what an action set off. */
  async settle(): Promise<void> {
    if (await this.#wait(this.#settling, BRIEF_MS)) return;
    this.#settling.giveUpWaiting();
    this.#hasGivenUp = true;
  }

  /** Waits for long timeouts too, since one may yet bring the answer, or the element that seems to be gone. */
  async settleFully(): Promise<void> {
    if (this.#hasGivenUp && this.#settledFullyAt !== this.lastAction)
      await this.#wait(new PageSettling(this.network), this.settings.timeout);
    this.#settledFullyAt = this.lastAction;
  }

  #wait(settling: PageSettling, mostMs: number): Promise<boolean> {
    return settling.wait(() => (this.isGone ? undefined : this.page), WITHOUT_PUSH, {
      leastMs: AFTER_ANSWER_MS,
      mostMs,
      isHeldUp: () => this.requests.awaited.length > 0,
      timeoutMs: this.settings.timeout,
    });
  }
}
