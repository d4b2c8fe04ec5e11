import type { Frame, Page, Request } from '@playwright/test';
import type { Activity } from '../model/page-api.js';
import type { NetworkLog } from './network-log.js';
import { callPage } from './page-call.js';
import { Deadline, sleep } from './time.js';

/** What a caller is willing to wait for. */
export interface Patience {
  /** How long nothing must have been added to the page. */
  readonly quietMs: number;
  readonly longestTimerMs: number;
  readonly longestRequestMs: number;
  /** Whether to wait for what may go on beside a finished page: sockets, streams, workers and animations. */
  readonly awaitsPush: boolean;
  /** Timers and additions count for just this long in each wait. Without it, they count until they prove endless. */
  readonly busyMs?: number;
}

/** For a step whose element may only be late. No test waits for a longer timeout, such as that of a session. */
export const FULL_PATIENCE: Patience = {
  quietMs: 250,
  longestTimerMs: 29_999,
  longestRequestMs: Infinity,
  awaitsPush: true,
};

export const WITHOUT_PUSH: Patience = { ...FULL_PATIENCE, awaitsPush: false };

/** Between sentences. A timeout of up to 600 ms is a debounce or a transition; a longer one may take a toast away. */
export const BRIEF_PATIENCE: Patience = {
  quietMs: 100,
  longestTimerMs: 600,
  longestRequestMs: 3_000,
  awaitsPush: false,
  busyMs: 1_000,
};

interface WaitLimits {
  readonly leastMs: number;
  readonly mostMs: number;
  /** While this holds, the two limits above start afresh. */
  readonly isHeldUp?: () => boolean;
  readonly timeoutMs?: number;
}

const POLL_MS = 20;
/** A page that animates for ever is not loading. */
const MOST_RESTLESS_MS = 3_000;
/** A timeout of one length that has run out this often is a clock, unless the page is asking its server for news. */
const TICKING_ROUNDS = 2;
/** How long a test waits, once, for news that polling, a socket, a stream, a worker or a frame loop may bring. */
const MOST_POLLING_MS = 8_000;
/** A slower interval is a heartbeat, not something that the page is waiting for. */
const LONGEST_INTERVAL_MS = 2_000;

const animationSign = ({ name }: Activity['animations'][number]): string => `animation ${name}`;

/** Tells a page that has settled from one that is still on its way. */
export class PageSettling {
  /** Requests and timeouts that outlasted a whole step, and so say nothing about the next. */
  readonly #endless = new Set<unknown>();
  readonly #timersByDelay = new Map<number, Set<string>>();
  readonly #happenedAtStart = new WeakMap<Deadline, number>();
  readonly #awaitedSince = new WeakMap<Request, number>();
  #waitingFor: readonly unknown[] = [];
  #neverRests = false;

  constructor(
    private readonly network: NetworkLog,
    private readonly activityOf = (frame: Frame): Promise<Activity | undefined> => callPage(frame, 'activity', null),
  ) {}

  /** False if a limit came first, or there is no page any more. */
  async wait(pageNow: () => Page | undefined, patience: Patience, limits: WaitLimits): Promise<boolean> {
    const { leastMs, mostMs, isHeldUp, timeoutMs = mostMs } = limits;
    const deadline = new Deadline(timeoutMs, Infinity);
    let since = 0;
    for (let page = pageNow(); page && deadline.elapsed < timeoutMs; page = pageNow()) {
      const hasSettled = await this.hasSettled(page.mainFrame(), deadline, patience);
      if (isHeldUp?.()) since = deadline.elapsed;
      else if (hasSettled && deadline.elapsed - since >= leastMs) return true;
      else if (deadline.elapsed - since > mostMs) return false;
      await sleep(POLL_MS);
    }
    return false;
  }

  /** Waits for requests alone, which takes no look at the page. */
  async waitForAnswers(page: Page, patience: Patience): Promise<void> {
    const until = performance.now() + patience.longestRequestMs;
    while ((await this.#unanswered(page, patience)).length > 0 && performance.now() < until) await sleep(POLL_MS / 4);
  }

  /** One look. The looks of one wait share their `deadline`. */
  async hasSettled(frame: Frame, deadline: Deadline, patience = FULL_PATIENCE): Promise<boolean> {
    const { quietMs, longestTimerMs, awaitsPush, busyMs } = patience;
    const [activity, requests] = await Promise.all([this.activityOf(frame), this.#unanswered(frame.page(), patience)]);
    if (!activity) return false;
    for (const { id, delay } of activity.timers) {
      this.#timersByDelay.set(delay, (this.#timersByDelay.get(delay) ?? new Set<string>()).add(id));
    }
    const happened = this.network.happenings.length;
    const asksServer = happened > (this.#happenedAtStart.get(deadline) ?? happened);
    if (!this.#happenedAtStart.has(deadline)) this.#happenedAtStart.set(deadline, happened);
    const isTicking = ({ delay, repeats }: Activity['timers'][number]): boolean => {
      const pending = activity.timers.filter((timer) => timer.delay === delay).length;
      const rounds = (this.#timersByDelay.get(delay)?.size ?? 0) - pending;
      return rounds >= (repeats ? 1 : TICKING_ROUNDS);
    };
    const timers = activity.timers.filter(
      (timer) =>
        timer.delay <= Math.min(longestTimerMs, timer.repeats ? LONGEST_INTERVAL_MS : Infinity) &&
        (busyMs ? deadline.elapsed <= busyMs : asksServer || !isTicking(timer)),
    );
    const openEnded = awaitsPush ? this.#openEndedSigns(frame, activity) : [];
    const animations = awaitsPush ? activity.animations.filter(({ endsIn }) => endsIn <= longestTimerMs) : [];
    if (deadline.elapsed >= MOST_POLLING_MS) {
      // An animation that began this late in the wait is one of a series, as in a carousel.
      const renewed = animations.filter(({ age }) => age < deadline.elapsed / 2).map(animationSign);
      for (const sign of [...timers.filter(isTicking).map(({ delay }) => delay), ...openEnded, ...renewed])
        this.#endless.add(sign);
    }
    this.#neverRests ||= activity.quietFor < quietMs && deadline.elapsed >= MOST_RESTLESS_MS;
    const ignoresAdditions = busyMs ? deadline.elapsed > busyMs : this.#neverRests && deadline.elapsed >= quietMs;
    const signs = [
      ...openEnded,
      ...animations.map(animationSign),
      ...timers.map(({ delay }) => delay),
      ...requests.map((request) => request.url().replace(/\?.*/, '')),
      ...(activity.loading ? ['loading'] : []),
    ];
    const wasWaiting = this.#waitingFor.length > 0;
    this.#waitingFor = signs.filter((sign) => !this.#endless.has(sign));
    // What an answer or a timeout brings takes a moment more to be shown.
    return this.#waitingFor.length === 0 && !wasWaiting && (activity.quietFor >= quietMs || ignoresAdditions);
  }

  resumeWaiting(): void {
    this.#endless.clear();
  }

  giveUpWaiting(): void {
    for (const sign of this.#waitingFor) this.#endless.add(sign);
  }

  async #unanswered(page: Page, { longestRequestMs }: Patience): Promise<Request[]> {
    return (await this.network.unanswered(page)).filter((request) => {
      const since = this.#awaitedSince.get(request) ?? performance.now();
      this.#awaitedSince.set(request, since);
      return performance.now() - since < longestRequestMs;
    });
  }

  /** What gives no sign of whether it has more to bring. */
  #openEndedSigns(frame: Frame, { isPlaying }: Activity): string[] {
    return [
      ...this.network.openStreams(frame.page()).map((url) => url.replace(/\?.*/, '')),
      ...(frame.page().workers().length > 0 ? ['worker'] : []),
      ...(isPlaying ? ['playing'] : []),
    ];
  }
}
