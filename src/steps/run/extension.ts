import type { BrowserContext } from '@playwright/test';
import type { NetworkLog } from '../../browser/network-log.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import type { ObservedRecord } from '../../model/observations.js';
import type { TestRecord } from '../../model/records.js';
import type { Outcome } from '../core/call.js';
import type { TestLog } from '../core/test-log.js';
import type { HealableStep, HealingListener } from '../heal/healable-step.js';
import type { LearningListener } from '../learn/learning-step.js';

export type RunStep<Result> = (step: HealableStep<Result>) => Promise<Outcome<Result>>;

/** The one way in which trials, audits, pictures and timings attach to the run of a test. */
export interface Extension extends LearningListener, HealingListener {
  contextCreated?(context: BrowserContext): void;
  /** For input without a locator. */
  beforeInput?(typed: readonly string[]): void;
  /** Earlier extensions are outside later ones. One that does not call `run` takes the engine's place. */
  aroundStep?<Result>(step: HealableStep<Result>, run: RunStep<Result>): Promise<Outcome<Result>>;
  /** The last chance to look at a page. */
  beforeClose?(): Promise<void>;
  /** What to add to the test's record. */
  finish?(record: TestRecord): Partial<ObservedRecord> | Promise<Partial<ObservedRecord>>;
}

/** What the engine shares with the extensions of one test. */
export interface ExtensionContext {
  readonly readOptions: ReadOptions;
  readonly network: NetworkLog;
  readonly testLog: TestLog;
}
