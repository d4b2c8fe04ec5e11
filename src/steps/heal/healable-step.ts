import type { Effect } from '../../model/effect.js';
import type { AbsenceStep } from '../absence/absence-step.js';
import type { LearningListener } from '../learn/learning-step.js';
import type { Assessment } from './evidence.js';
import type { Recollection } from '../learn/recall.js';

/** Where the element is sought: anywhere that the locator allows, among its several matches, or inside its one match. */
export type Where = 'page' | 'matches' | 'wrapper';

/** A broken step that the policy does not heal. */
export interface GuessRequest {
  readonly where: Where;
  readonly memory: Recollection | undefined;
  /** What memory alone made of it. */
  readonly assessment?: Assessment | undefined;
  /** No effect will prove the step. */
  readonly isCheck: boolean;
  /** The original locator has been waited for long enough. */
  readonly isTime: boolean;
}

/** How an action is healed in a trial, where the test's own checks judge what memory cannot. */
export interface TrialTerms {
  readonly timeout: number;
  readonly allowsAnyWrite: boolean;
  /** Whether to go on, as a proposal, with an effect that is not the remembered one. */
  excuses(observed: Effect): boolean;
  /** Told when that has happened. Gives what stands for the proof. */
  excused(): string;
}

/** What an extension hears of a broken step, and may say about it. */
export interface HealingListener {
  /** May find and permit what the policy does not. */
  guess?(step: HealableStep, request: GuessRequest): Promise<Assessment | undefined>;
  /** True if a heal need not wait for the page to settle. */
  hasWaitedEnough?(step: HealableStep): Promise<boolean>;
  /** True if a step with nothing to heal to should fail now. With this, steps without memory are looked at too. */
  givesUp?(step: HealableStep, hasSettled: boolean): Promise<boolean>;
  /** True if it has taken time, so that the page must be assessed again. */
  afterAssessment?(step: HealableStep, assessment: Assessment): Promise<boolean>;
  beforeHeal?(step: HealableStep, assessment: Assessment): Promise<TrialTerms | undefined>;
}

export interface HealableStep<Result = unknown> extends AbsenceStep<Result> {
  readonly extensions: readonly (LearningListener & HealingListener)[];
}
