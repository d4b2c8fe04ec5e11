// All timing is kept in Node: in the page, `page.clock` stops it and an open dialog blocks it.

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The promise's value, or undefined if it takes longer than `ms`. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      promise,
      new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined))),
    ]);
  } finally {
    clearTimeout(timer);
  }
}

export interface TestClock {
  timeLeft(): number;
  /** Moves the test's deadline. Only a trial run may. */
  addTime(ms: number): void;
}

const STEP_MARGIN = { share: 0.3, most: 1_000 };
/** The rest of the test needs time too. */
const TEST_MARGIN = { share: 0.4, most: 5_000 };
const HAND_OVER_MS = 300;

/** A step's deadline, which is its own timeout or the test's, and is never extended. */
export class Deadline {
  readonly #started = performance.now();
  readonly #own: number;
  readonly #test: number;

  constructor(timeout: number | 'immediate', testTimeLeft: number) {
    this.#own = timeout === 'immediate' ? 0 : timeout || Infinity;
    this.#test = testTimeLeft;
  }

  get elapsed(): number {
    return performance.now() - this.#started;
  }

  /** What is left of the step's own timeout, in the form that Playwright takes. */
  get timeoutLeft(): number {
    return this.#own === Infinity || this.#own === 0 ? 0 : Math.max(1, Math.ceil(this.#own - this.elapsed));
  }

  /** How long we can wait for the original and still have time to heal. */
  get untilLastCall(): number {
    const before = (deadline: number, { share, most }: typeof STEP_MARGIN): number =>
      deadline - Math.min(deadline * share, most);
    return Math.min(before(this.#own, STEP_MARGIN), before(this.#test, TEST_MARGIN)) - this.elapsed;
  }

  /** How long we may wait in Playwright's place, so that its call log at the deadline says why the step failed. */
  get untilHandOver(): number {
    const deadline = Math.min(this.#own, this.#test);
    return deadline - Math.min(deadline / 5, this.#own <= this.#test ? HAND_OVER_MS : 3 * HAND_OVER_MS) - this.elapsed;
  }
}

const SHARE_OF_TIME = 0.01;

/** What looks that no step needs may cost: `startMs`, and then a share of the time that passes. */
export class LookBudget {
  readonly #started = performance.now();
  #spentMs = 0;

  constructor(private readonly startMs: number) {}

  get isSpent(): boolean {
    return this.#spentMs > this.startMs + SHARE_OF_TIME * (performance.now() - this.#started);
  }

  async charge<Result>(look: () => Promise<Result>): Promise<Result> {
    const started = performance.now();
    return look().finally(() => (this.#spentMs += performance.now() - started));
  }
}
