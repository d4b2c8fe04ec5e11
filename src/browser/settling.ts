import type { Frame } from '@playwright/test';
import type { Activity } from '../model/page-api.js';
import { callPage } from './page-call.js';
import type { Deadline } from './time.js';
import type { NetworkLog } from './network-log.js';

const QUIET_MS = 250;
/** A page that animates for ever is not loading. */
const MOST_RESTLESS_MS = 3_000;
/** A timeout of one length that has run out this often is a clock, unless the page is asking its server for news. */
const TICKING_ROUNDS = 2;
/** How long a test waits, once, for news that polling, a socket, a stream, a worker or a frame loop may bring. */
const MOST_POLLING_MS = 8_000;
/** A slower interval is a heartbeat, not something that the page is waiting for. */
const LONGEST_INTERVAL_MS = 2_000;
/** No test waits for a timeout this long, such as that of a session. */
const LONGEST_TIMER_MS = 30_000;

const animationSign = ({ name }: Activity['animations'][number]): string => `animation ${name}`;

/** Tells a page that has settled from one that is still on its way. */
export class PageSettling {
  readonly #network: NetworkLog;
  /** Requests and timeouts that outlasted a whole step, and so say nothing about the next. */
  readonly #endless = new Set<unknown>();
  readonly #timersByDelay = new Map<number, Set<string>>();
  readonly #happenedAtStart = new WeakMap<Deadline, number>();
  #waitingFor: readonly unknown[] = [];
  #neverRests = false;

  constructor(network: NetworkLog) {
    this.#network = network;
  }

  /** `awaitsPush` is whether to wait for what may go on beside a finished page: sockets, streams, workers and animations. */
  async hasSettled(frame: Frame, deadline: Deadline, { awaitsPush = true } = {}): Promise<boolean> {
    const [activity, requests] = await Promise.all([
      callPage(frame, 'activity', null),
      this.#network.unanswered(frame.page()),
    ]);
    if (!activity) return false;
    for (const { id, delay } of activity.timers) {
      this.#timersByDelay.set(delay, (this.#timersByDelay.get(delay) ?? new Set<string>()).add(id));
    }
    const happened = this.#network.happenings.length;
    const asksServer = happened > (this.#happenedAtStart.get(deadline) ?? happened);
    if (!this.#happenedAtStart.has(deadline)) this.#happenedAtStart.set(deadline, happened);
    const isTicking = ({ delay, repeats }: Activity['timers'][number]): boolean => {
      const pending = activity.timers.filter((timer) => timer.delay === delay).length;
      const rounds = (this.#timersByDelay.get(delay)?.size ?? 0) - pending;
      return rounds >= (repeats ? 1 : TICKING_ROUNDS);
    };
    const timers = activity.timers.filter(
      (timer) =>
        (timer.repeats ? timer.delay <= LONGEST_INTERVAL_MS : timer.delay < LONGEST_TIMER_MS) &&
        (asksServer || !isTicking(timer)),
    );
    const openEnded = awaitsPush ? this.#openEndedSigns(frame, activity) : [];
    const animations = awaitsPush ? activity.animations.filter(({ endsIn }) => endsIn < LONGEST_TIMER_MS) : [];
    if (deadline.elapsed >= MOST_POLLING_MS) {
      // An animation that began this late in the wait is one of a series, as in a carousel.
      const renewed = animations.filter(({ age }) => age < deadline.elapsed / 2).map(animationSign);
      for (const sign of [...timers.filter(isTicking).map(({ delay }) => delay), ...openEnded, ...renewed])
        this.#endless.add(sign);
    }
    this.#neverRests ||= activity.quietFor < QUIET_MS && deadline.elapsed >= MOST_RESTLESS_MS;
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
    return (
      this.#waitingFor.length === 0 &&
      !wasWaiting &&
      (activity.quietFor >= QUIET_MS || (this.#neverRests && deadline.elapsed >= QUIET_MS))
    );
  }

  resumeWaiting(): void {
    this.#endless.clear();
  }

  giveUpWaiting(): void {
    for (const sign of this.#waitingFor) this.#endless.add(sign);
  }

  /** What gives no sign of whether it has more to bring. */
  #openEndedSigns(frame: Frame, { isPlaying }: Activity): string[] {
    return [
      ...this.#network.openStreams(frame.page()).map((url) => url.replace(/\?.*/, '')),
      ...(frame.page().workers().length > 0 ? ['worker'] : []),
      ...(isPlaying ? ['playing'] : []),
    ];
  }
}
