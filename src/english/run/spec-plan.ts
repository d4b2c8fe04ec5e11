/** Holds the path of the file that a run's results go to, which also names the run. */
export const RUN_VARIABLE = 'MENDWRIGHT_ENGLISH_RUN';

/** What one made spec declares. */
export interface SpecPlan {
  readonly run: string;
  readonly root: string;
  readonly file: string;
  /** Places among the file's tests. Those with another seed have another spec. */
  readonly tests: readonly number[];
  readonly url?: string | undefined;
  readonly prints: boolean;
}

/** The name under which a test's step reports travel to `mendwright run`. The `_` hides it in Playwright's reports. */
export const STEPS_ATTACHMENT = '_mendwright-steps';
