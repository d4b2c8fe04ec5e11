import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Request } from '@playwright/test';
import { ask } from '../../browser/page-call.js';
import { frameOf } from '../../browser/requests.js';
import { pathOf, type ReadOptions } from '../../match/mask-facts.js';
import { entersValue } from '../../match/neighbouring-writes.js';
import { judgeRead } from '../../match/reads.js';
import { NOT_REMEMBERED } from '../../match/writes.js';
import type { Effect } from '../../model/effect.js';
import type { RememberedStep, RememberedTest } from '../../model/memory.js';
import { indexIn } from './expectation.js';
import { readDigest } from './read-digest.js';
import { requestName } from './request-facts.js';

/** A new read may leave just ahead of the remembered request, so it is held this long before it is stopped. */
const HOLD_MS = 400;
const POLL_MS = 20;
/** A fetch that begins later than this after the action is taken for the page's own doing. */
const CAUSED_WITHIN_MS = 500;

/** Objects to a healed step's unexpected GETs, until it has shown itself to be the remembered step. */
export class ReadGuard {
  readonly #frame: Frame;
  readonly #readOptions: ReadOptions;
  readonly #remembered: Effect;
  readonly #pageUrls: readonly string[];
  readonly #familiar = new Set<string | number>();
  readonly #passed = new WeakSet<Request>();
  #hasRepeated = false;
  #until = Infinity;

  private constructor(frame: Frame, readOptions: ReadOptions, remembered: Effect) {
    this.#frame = frame;
    this.#readOptions = readOptions;
    this.#remembered = remembered;
    this.#pageUrls = [frame.url(), frame.page().url()];
  }

  /** What a field fetches as it is filled depends on timing and on the text, so such a step gets none. */
  static async start(
    frame: Frame,
    readOptions: ReadOptions,
    { test, step }: { readonly test: RememberedTest; readonly step: RememberedStep },
    remembered: Effect,
  ): Promise<ReadGuard | undefined> {
    if (entersValue(step)) return undefined;
    const guard = new ReadGuard(frame, readOptions, remembered);
    const previous = test.steps.slice(0, indexIn(test, step)).findLast(({ effect }) => effect);
    if (previous && entersValue(previous))
      for (const each of previous.effect?.firstReads ?? []) guard.#familiar.add(each);
    // What a step asked for may have been a command, which another id makes another one.
    const ofSteps = test.steps.flatMap(({ effect }) => effect?.firstReads ?? []);
    for (const request of (await ask(frame.page().requests())) ?? []) {
      const digest = readDigest(readOptions, request, guard.#pageUrls);
      if (digest !== undefined) guard.#familiar.add(ofSteps.includes(digest) ? request.url() : digest);
    }
    return guard;
  }

  noteOwnWrite(): void {
    this.#hasRepeated = true;
  }

  noteActionDone(): void {
    this.#until = performance.now() + CAUSED_WITHIN_MS;
  }

  async objectionTo(request: Request): Promise<string | undefined> {
    const digest = readDigest(this.#readOptions, request, this.#pageUrls);
    if (digest === undefined || this.#passed.has(request)) return undefined;
    const [url, frame] = [request.url(), frameOf(request)];
    const leavesPage = request.isNavigationRequest() && (frame === this.#frame || !frame?.parentFrame());
    const isFamiliar =
      this.#familiar.has(digest) || this.#familiar.has(url) || (!leavesPage && performance.now() > this.#until);
    const barePath = URL.parse(url)?.search ? undefined : pathOf(this.#readOptions, url);
    const verdict = judgeRead({ digest, leavesPage, barePath, isFamiliar }, this.#remembered);
    if (verdict === 'own') this.#hasRepeated = true;
    if (verdict === 'unexpected' && !(await this.#repeatsSoon()))
      return requestName(this.#readOptions, request) + NOT_REMEMBERED;
    this.#passed.add(request);
    return undefined;
  }

  async #repeatsSoon(): Promise<boolean> {
    const end = performance.now() + HOLD_MS;
    while (!this.#hasRepeated && !this.#hasArrived() && performance.now() < end) await sleep(POLL_MS);
    return this.#hasRepeated || this.#hasArrived();
  }

  /** A router changes the address without a request. */
  #hasArrived(): boolean {
    const [start, now] = [this.#pageUrls[0] ?? '', this.#frame.url()].map((url) => pathOf(this.#readOptions, url));
    return now !== start && !!this.#remembered.navigations?.includes(now ?? '');
  }
}
