import type { BrowserContext, Page, Request } from '@playwright/test';
import { credentialsAmong, namedAsSecrets, type NamedValue, queryOf } from '../../secrets/credentials.js';
import { SOCKET } from '../../model/effect.js';
import type { Observed } from '../../model/trial.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import { ConsoleLog } from '../../browser/console-log.js';
import { type Exchange, NetworkLog } from '../../browser/network-log.js';
import { ask } from '../../browser/page-call.js';
import { classify, isAppTraffic } from '../../browser/requests.js';
import { isFirstParty } from '../../browser/sites.js';
import { requestName } from '../prove/request-facts.js';
import { maskPhoto } from '../../browser/pictures/mask.js';
import { takePhoto } from '../../browser/pictures/photo.js';
import { writeText } from '../../store/write-text.js';

const KEPT = 5;
const MAX_CREDENTIALS = 50;
const MAX_LENGTH = 300;
const PATIENCE_MS = 2_000;

type Seen = Pick<Observed, 'failedRequests' | 'consoleErrors' | 'pageErrors' | 'alerts' | 'writes' | 'screenshot'>;

/** What the app itself shows of a fault. */
export class Symptoms {
  readonly typed = new Set<string>();
  readonly #readOptions: ReadOptions;
  readonly #contexts: BrowserContext[] = [];
  readonly #network = new NetworkLog((exchange) => this.#noteExchange(exchange));
  readonly #console = new ConsoleLog();
  readonly #failed: { readonly request: Request; readonly status?: number | undefined }[] = [];
  /** Those that the app made itself. They count only once the test is over, so that healing is as in any run. */
  readonly #credentials = new Map<string, NamedValue>();
  #alerts: string[] = [];
  readonly #writes: Request[] = [];
  #screenshot: string | undefined;

  constructor(readOptions: ReadOptions) {
    this.#readOptions = readOptions;
  }

  listenTo(context: BrowserContext): void {
    if (this.#contexts.includes(context)) return;
    this.#contexts.push(context);
    this.#network.listenTo(context);
    this.#console.listenTo(context);
  }

  /** Takes a picture with typed text covered. `page` is where the test last acted, if it did. */
  async lookAt(page: Page | undefined, path: string | undefined): Promise<void> {
    const shown = [page ?? [], this.#contexts.flatMap((context) => context.pages())]
      .flat()
      .find((each) => !each.isClosed());
    if (!shown || this.#screenshot) return;
    const hidden = await this.textsToHide(shown);
    const [photo, alerts] = await Promise.all([
      path ? ask(takePhoto(shown.mainFrame(), undefined, PATIENCE_MS), PATIENCE_MS) : undefined,
      ask(
        shown.locator('[role=alert], [role=status], [class*=error i]').filter({ visible: true }).allInnerTexts(),
        PATIENCE_MS,
      ),
    ]);
    const png = photo && (await maskPhoto(photo, hidden));
    if (png && path) writeText(path, png);
    this.#screenshot = png && path;
    this.#alerts = alerts ?? [];
  }

  /** What no picture of this page may show. */
  async textsToHide(page: Page): Promise<string[]> {
    this.#noteCredentials(credentialsAmong((await ask(page.context().cookies(), PATIENCE_MS)) ?? []));
    return [...new Set([...this.#readOptions.live.typed, ...this.typed, ...this.#credentials.keys()])];
  }

  /** `usual` names the requests that fail in a green run too, and so explain nothing. */
  seen(usual: readonly string[]): Seen {
    this.#readOptions.live.addCredentials([...this.#credentials.values()]);
    const told = (texts: readonly string[]): string[] =>
      [...new Set(texts.map((text) => this.#readOptions.live.redactProse(text).trim().slice(0, MAX_LENGTH)))]
        .filter(Boolean)
        .slice(-KEPT);
    const failed = this.#failed
      .map(({ request, status }) => ({ request: requestName(this.#readOptions, request), status }))
      .filter(({ request }) => !usual.includes(request));
    const writes = this.#writes.map((request) => requestName(this.#readOptions, request));
    const hasSentMessage = this.#network.happenings.some(({ type }) => type === 'message');
    return {
      failedRequests: [...new Map(failed.map((each) => [`${each.request} ${each.status}`, each])).values()].slice(
        -KEPT,
      ),
      consoleErrors: told(this.#console.errors),
      pageErrors: told(this.#console.thrown.map(({ message }) => message)),
      alerts: told(this.#alerts),
      writes: [...new Set([...writes, ...(hasSentMessage ? [SOCKET] : [])])],
      screenshot: this.#screenshot,
    };
  }

  #noteExchange({ request, status, error }: Exchange): void {
    const isOwn = (): boolean =>
      this.#contexts.flatMap((context) => context.pages()).some((page) => isFirstParty(request, page));
    const isWork = isAppTraffic(request) || request.resourceType() === 'script';
    if (!request.isNavigationRequest() && !(isWork && isOwn())) return;
    const headers = Object.entries(request.headers()).map(([name, value]) => ({ name, value }));
    this.#noteCredentials([...credentialsAmong(headers), ...namedAsSecrets(queryOf(request.url()))]);
    if (status && classify(request).isWrite) this.#writes.push(request);
    if (error) this.#failed.push({ request, status: error === 'failed' ? undefined : status });
  }

  /** The latest are kept: some apps send a new id with every request. */
  #noteCredentials(credentials: readonly NamedValue[]): void {
    for (const credential of credentials) {
      this.#credentials.delete(credential.value);
      this.#credentials.set(credential.value, credential);
    }
    for (const value of [...this.#credentials.keys()].slice(0, -MAX_CREDENTIALS)) this.#credentials.delete(value);
  }
}
