import type { LearningStep } from '../learn/learning-step.js';
import type { Absences } from './absences.js';
import type { NegativeChecks } from './negative-checks.js';

export interface AbsenceStep<Result = unknown> extends LearningStep<Result> {
  readonly absences: Absences;
  readonly negativeChecks: NegativeChecks;
}
