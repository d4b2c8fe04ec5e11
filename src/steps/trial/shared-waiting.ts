import type { NetworkLog } from '../../browser/network-log.js';
import { callPage } from '../../browser/page-call.js';
import { noteBrokenSlot, readBrokenSlots } from '../../store/broken-steps.js';
import { contentHash } from '../../store/content-hash.js';
import type { Step } from '../core/step.js';
import { screenOf, slotOf } from './slot.js';

/** No step is cut shorter than this. */
const LEAST_MS = { toHeal: 400, toGiveUp: 1_000 };
const QUIET_MS = 300;
/** No test waits for a timeout this long, such as that of a session. */
const LONGEST_TIMER_MS = 30_000;

const isDue = ({ deadline, known }: Step, leastMs: number): boolean =>
  deadline.elapsed >= Math.max(leastMs, (known?.appearsWithin ?? 0) * 1_000);

/** Lets the runs of one `heal` pay once for a broken locator, and for a screen that never rests. */
export class SharedWaiting {
  readonly #folder: string;
  readonly #network: NetworkLog;
  readonly #isTrialRun: boolean;

  constructor(folder: string, network: NetworkLog, isTrialRun: boolean) {
    this.#folder = folder;
    this.#network = network;
    this.#isTrialRun = isTrialRun;
  }

  /** Whether a heal need not wait for the page to settle. In a trial, one heal has shown that the page was rebuilt. */
  async hasWaitedEnough(step: Step): Promise<boolean> {
    if (!isDue(step, LEAST_MS.toHeal)) return false;
    const hasDrifted = this.#isTrialRun && step.testLog.heals.some(({ proven }) => proven);
    return hasDrifted ? this.#isQuiet(step, () => true) : this.#wasWaitedFor(step, false);
  }

  /** The trial run waits in full once, so that a first run which gave up wrongly is found out. */
  async isGone(step: Step, hasSettled: boolean): Promise<boolean> {
    if (!isDue(step, LEAST_MS.toGiveUp)) return false;
    return (hasSettled && !this.#isTrialRun) || this.#wasWaitedFor(step, true);
  }

  async noteBroken(step: Step, waitedOut: boolean): Promise<void> {
    const { timers = [] } = (waitedOut ? await callPage(step.call.frame, 'activity', null) : undefined) ?? {};
    const polls = timers.filter(({ age }) => age < step.deadline.elapsed / 2).map(({ delay }) => delay);
    noteBrokenSlot(this.#folder, { slot: slotOf(step), screen: contentHash(screenOf(step)), waitedOut, polls });
  }

  /** Polling may bring an element that memory knows nothing of, so only its own locator speaks for such a step. */
  async #wasWaitedFor(step: Step, toGiveUp: boolean): Promise<boolean> {
    const [slot, screen] = [slotOf(step), contentHash(screenOf(step))];
    const here = readBrokenSlots(this.#folder).filter((each) => each.screen === screen);
    const isOwnEnough = !(toGiveUp && this.#isTrialRun);
    const speaks = here.some((each) =>
      each.slot === slot ? each.waitedOut || !toGiveUp : each.waitedOut && !!step.known && isOwnEnough,
    );
    const polls = here.flatMap((each) => each.polls);
    return speaks && this.#isQuiet(step, (delay) => polls.includes(delay));
  }

  async #isQuiet({ call: { frame } }: Step, mayIgnore: (delay: number) => boolean): Promise<boolean> {
    const [activity, requests] = await Promise.all([
      callPage(frame, 'activity', null),
      this.#network.unanswered(frame.page()),
    ]);
    return (
      !!activity &&
      !activity.loading &&
      activity.quietFor >= QUIET_MS &&
      requests.length === 0 &&
      activity.timers.every(({ delay, repeats }) => repeats || delay >= LONGEST_TIMER_MS || mayIgnore(delay))
    );
  }
}
