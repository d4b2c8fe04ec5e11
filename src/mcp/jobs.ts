// Clients give up on a call after about a minute, and a suite takes longer. So a slow call goes on as a job.
import { within } from '../browser/time.js';
import { UserError } from '../model/user-error.js';

/** Lines for an agent to read, a PNG, or data, which is sent as JSON. */
export type Reply = string | Buffer | object;

type Work = (signal: AbortSignal, onProgress: (step: string) => void) => Promise<Reply>;

/** The request that waits for a job now. */
export interface Caller {
  readonly signal: AbortSignal;
  readonly onProgress: (step: string) => void;
}

interface Job {
  readonly id: number;
  readonly stop: AbortController;
  readonly reply: Promise<Reply>;
  readonly news: { step: string; tell?: Caller['onProgress'] | undefined };
}

const KEPT_JOBS = 20;

export class Jobs {
  readonly #jobs = new Map<number, Job>();
  #count = 0;

  /** `patienceMs` is how long a call waits before it says that its work goes on. With 0 it waits to the end. */
  constructor(private readonly patienceMs: number) {}

  start(work: Work, caller: Caller): Promise<Reply> {
    const stop = new AbortController();
    const news: Job['news'] = { step: 'waiting for an earlier call, or starting' };
    const reply = work(stop.signal, (step) => {
      news.step = step;
      news.tell?.(step);
    });
    // A client that gives up on its first call never learns the id, so nobody could fetch the reply.
    const abort = (): void => stop.abort();
    if (caller.signal.aborted) abort();
    caller.signal.addEventListener('abort', abort);
    return this.#await({ id: 0, stop, reply, news }, caller).finally(() =>
      caller.signal.removeEventListener('abort', abort),
    );
  }

  wait(id: number | undefined, caller: Caller): Promise<Reply> {
    return this.#await(this.#named(id), caller);
  }

  cancel(id: number | undefined): Reply {
    const job = this.#named(id);
    job.stop.abort();
    return {
      status: 'cancelled',
      job: job.id,
      next: 'What it had written before now stays. "wait" tells how it ended.',
    };
  }

  #named(id = this.#count): Job {
    const job = this.#jobs.get(id);
    if (!job) throw new UserError(`there is no job ${id || 'yet'}. Only a call that replied "running" has one.`);
    return job;
  }

  async #await(job: Job, { onProgress }: Caller): Promise<Reply> {
    job.news.tell = onProgress;
    const reply = await (this.patienceMs > 0 ? within(this.patienceMs, job.reply) : job.reply);
    job.news.tell = undefined;
    if (reply !== undefined) return reply;
    const id = job.id || ++this.#count;
    this.#jobs.set(id, { ...job, id }).delete(id - KEPT_JOBS);
    return {
      status: 'running',
      job: id,
      progress: job.news.step,
      next: `Call tests with action "wait" and job ${id} for the result. Do not repeat the call.`,
    };
  }
}
