/** One thing that decides how the tests run: a command, a setting of a job, or a file that a command names. */
export interface Condition {
  /** Equal for two that mean the same. */
  readonly key: string;
  /** As it is written. */
  readonly text: string;
  readonly file: string;
  readonly offset: number;
  /** The key of the condition that it is a part of, and comes and goes with. */
  readonly within?: string | undefined;
  /** Whether it is known to be harmless to add, or to remove. */
  readonly mayCome?: boolean;
  readonly mayGo?: boolean;
}

/** A script, or a step of a job, that runs the tests or this gate. */
export interface Run {
  readonly file: string;
  /** Tells it from the others in its file. */
  readonly name: string;
  readonly conditions: readonly Condition[];
}
