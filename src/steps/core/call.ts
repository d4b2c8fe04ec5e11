import type { Frame, Locator } from '@playwright/test';
import type { Chain, SourceLocation } from '../../model/chain.js';
import type { StepUse } from '../../model/step.js';
import { messageOf } from '../../model/user-error.js';

export interface Attempt {
  /** Run on this element in place of the original locator's. */
  readonly locator?: Locator | undefined;
  readonly timeout?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Keep the attempt out of steps and traces. */
  readonly quiet?: boolean | undefined;
}

/** One use of a locator, as it is handed to the step engine. */
export interface StepCall<Result = unknown> {
  readonly frame: Frame;
  readonly chain: Chain;
  readonly use: StepUse;
  readonly usedAt?: SourceLocation | undefined;
  /** In milliseconds. Zero leaves only the test's own deadline; `'immediate'` is for a step that never waits. */
  readonly timeout: number | 'immediate';
  /** It takes the first of several matches, as `page.click(selector)` does. */
  readonly takesFirst?: boolean | undefined;
  /** A position in its locator is what the step is about, whichever element has it. */
  readonly meansItsPosition?: boolean | undefined;
  /** `run` honours a signal. */
  readonly abortable: boolean;
  /** What the step types, and the texts that it expects. */
  readonly typed?: readonly string[] | undefined;
  readonly expected?: readonly string[] | undefined;
  /** The one option that it selects by its text. */
  readonly option?: string | undefined;
  /** Performs the step with all its arguments, and rejects if it fails. */
  run(attempt?: Attempt): Promise<Result>;
  /** Calls that the test made after this one wait until it is run, or until this tells that it waits for its element. */
  readonly letOthersPass?: (() => void) | undefined;
  /** Adds our note to an error that `run` rejected with. */
  explain(error: unknown, note: string): void;
}

export type Outcome<Result> =
  | { readonly ok: true; readonly result: Result }
  | { readonly ok: false; readonly error: unknown };

export const outcomeOf = <Result>(promise: Promise<Result>): Promise<Outcome<Result>> =>
  promise.then(
    (result) => ({ ok: true, result }),
    (error: unknown) => ({ ok: false, error }),
  );

export const isStrictnessError = (error: unknown): boolean => messageOf(error).includes('strict mode violation');

export const isNotASelect = (error: unknown): boolean => messageOf(error).includes('not a <select> element');

/** Absence checks and probes accept that there is no element. */
export const needsElement = ({ use }: StepCall): boolean => use.kind !== 'absence' && use.kind !== 'probe';
