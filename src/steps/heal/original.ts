import { link } from '../../model/chain.js';
import { messageOf } from '../../model/user-error.js';
import { type Outcome, outcomeOf, type StepCall } from '../core/call.js';
import { locate } from '../../locators/locate.js';
import { type Deadline, within } from '../../browser/time.js';

/** Playwright's call log says this once it has found an element, and so may have acted on it. */
const WAS_RESOLVED = /locator resolved to/;
const WAS_DONE = /action done/;

/** The step as the test wrote it, running on its own locator. It always wins over a heal. */
export class Original<Result> {
  readonly #call: StepCall<Result>;
  readonly #deadline: Deadline;
  readonly #controller = new AbortController();
  #running: Promise<Outcome<Result>> | undefined;
  #outcome: Outcome<Result> | undefined;
  #awaited: { readonly state: 'attached' | 'visible'; readonly before: () => Promise<unknown> } | undefined;
  #isWithdrawn = false;

  constructor(call: StepCall<Result>, deadline: Deadline) {
    this.#call = call;
    this.#deadline = deadline;
  }

  start(timeout?: number): Promise<Outcome<Result>> {
    const signal = this.#call.abortable ? this.#controller.signal : undefined;
    return (this.#running ??= outcomeOf(this.#call.run({ timeout, signal })).then(
      (outcome) => (this.#outcome = outcome),
    ));
  }

  /** Holds the step back until its element is there, and `before` has had a look at it. */
  startWhen(state: 'attached' | 'visible', before: () => Promise<unknown>): void {
    this.#awaited = { state, before };
  }

  /** An action that is under way and cannot be aborted rules out a heal: it would be dispatched twice. */
  get canWithdraw(): boolean {
    return !this.#outcome && (!this.#running || this.#call.abortable || this.#call.use.kind !== 'action');
  }

  get isWithdrawn(): boolean {
    return this.#isWithdrawn;
  }

  /** The outcome, if it comes within `ms`. */
  async wait(ms: number): Promise<Outcome<Result> | undefined> {
    if (!this.#running && !(await this.#awaitElement(ms))) return undefined;
    const running = this.start();
    return ms === Infinity ? running : within(ms, running);
  }

  /** Calls the step off. Returns its outcome if it got there first. Only a trial may go on after its timeout. */
  async withdraw(outlastsTimeout = false): Promise<Outcome<Result> | undefined> {
    if (this.#outcome && !outlastsTimeout) return this.#outcome;
    if (this.#running && (this.#call.abortable || this.#outcome)) {
      this.#controller.abort();
      const outcome = await this.#running;
      if (outcome.ok) return outcome;
      const log = messageOf(outcome.error);
      if (this.#call.use.kind === 'action' && WAS_RESOLVED.test(log))
        return WAS_DONE.test(log) ? { ok: true, result: {} as Result } : outcome;
    }
    this.#isWithdrawn = true;
    return undefined;
  }

  async #awaitElement(ms: number): Promise<boolean> {
    const { frame, chain, takesFirst } = this.#call;
    const timeout = Math.min(ms, this.#deadline.untilHandOver);
    const element = locate(frame, takesFirst ? [...chain, link('first')] : chain);
    const waited =
      timeout > 0
        ? await outcomeOf(
            element.waitFor({
              state: this.#awaited?.state ?? 'attached',
              timeout: Number.isFinite(timeout) ? timeout : 0,
            }),
          )
        : undefined;
    if (waited && !waited.ok && (waited.error as Error).name === 'TimeoutError' && timeout === ms) return false;
    // Our own look at the element is not charged to the step.
    const left = this.#deadline.timeoutLeft;
    try {
      if (waited?.ok) await this.#awaited?.before();
    } finally {
      void this.start(left);
    }
    return true;
  }
}
