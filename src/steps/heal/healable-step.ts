import type { Effect } from '../../model/effect.js';
import type { AbsenceStep } from '../absence/absence-step.js';
import type { LearningListener } from '../learn/learning-step.js';
import type { Assessment } from './evidence.js';
import type { Permission } from './permit.js';

/** What an extension hears of a broken step, and may say about it. */
export interface HealingListener {
  /** May permit what the policy does not. */
  reconsider?(step: HealableStep, assessment: Assessment): Promise<Permission>;
  /** True if it has taken time, so that the page must be assessed again. */
  afterAssessment?(step: HealableStep, assessment: Assessment): Promise<boolean>;
  beforeHeal?(step: HealableStep, assessment: Assessment): Promise<void>;
  /** Gives the test for going on with an effect that is not the remembered one. */
  excuserFor?(step: HealableStep, assessment: Assessment): (observed: Effect) => boolean;
}

export interface HealableStep<Result = unknown> extends AbsenceStep<Result> {
  readonly extensions: readonly (LearningListener & HealingListener)[];
}
