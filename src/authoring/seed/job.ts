import type { Page, TestInfo } from '@playwright/test';

/** Holds the folder through which a run and its owner talk. It also names the run. */
export const RUN_VARIABLE = 'MENDWRIGHT_SEED_RUN';

/** Where the browser of a held page listens for the agent's side. */
export const PORT_VARIABLE = 'MENDWRIGHT_SEED_PORT';

/** Starts a line of a worker's output that is meant for the run's owner. */
export const NEWS = 'mendwright-news ';

export const JOB_FILE = 'job.json';
export const RESULT_FILE = 'result.json';

/** What to do on the seed's page. Each kind adds the fields that it needs. */
export interface Job {
  readonly kind: 'explore' | 'perform' | 'hold';
}

export interface HoldJob extends Job {
  readonly kind: 'hold';
  readonly owner: number;
}

/** A job inside the test worker. Each turn is a test of its own, so it starts from a fresh run of the seed. */
export interface Work {
  readonly turns: number;
  readonly result: unknown;
  /** Whether the turns that are left can be skipped. */
  isDone?(): boolean;
  takeTurn(page: Page, testInfo: TestInfo): Promise<void>;
}

export const tell = (news: string): void => console.log(`${NEWS}${JSON.stringify(news)}`);
