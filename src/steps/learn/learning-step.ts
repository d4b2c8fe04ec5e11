import type { Frame } from '@playwright/test';
import type { Fingerprint } from '../../model/fingerprint.js';
import type { Step } from '../core/step.js';
import type { Effects } from '../prove/effects.js';
import type { LearntSteps } from './learnt-steps.js';
import type { Recall } from './recall.js';
import type { Refresh } from './refresh.js';

/** What an extension hears of a step that is being learnt. */
export interface LearningListener {
  /** True if it has taken time, so that the element must be described again. */
  beforeLearntAction?(step: Step, frame: Frame, fingerprint: Fingerprint | undefined): Promise<boolean>;
  afterLearntCheck?(step: Step, frame: Frame, fingerprint: Fingerprint | undefined): void;
}

export interface LearningStep<Result = unknown> extends Step<Result> {
  readonly effects: Effects;
  readonly recall: Recall;
  readonly extensions: readonly LearningListener[];
  /** Its fingerprint and effect are taken: it is new or outdated, or it is known and has its turn to be looked at. */
  readonly learns?: boolean | undefined;
  /** Only for such a look. */
  readonly refresh?: Refresh | undefined;
  /** Absent after the test's first heal: a heal is not the new truth. */
  readonly learntSteps?: LearntSteps | undefined;
}
