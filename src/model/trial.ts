import type { AuditRequest } from './breakage.js';
import type { Chain, SourceLocation } from './chain.js';
import type { Reason } from './reasons.js';
import type { StepKind } from './step.js';

/** Set, as JSON, in the runs that `mendwright heal` starts. Such a run writes nothing to the store. */
export const COMMAND_RUN_VARIABLE = 'MENDWRIGHT_COMMAND_RUN';

export interface CommandRun {
  readonly audit?: AuditRequest | undefined;
  /** Where screenshots go. Without it, nothing is observed. */
  readonly folder?: string | undefined;
  /** Try `review` candidates, look for a missing step, and wait to see whether a failed step was only late. */
  readonly trials?: boolean | undefined;
  /** Which candidate to try, by a trial's `slot`. Default: the likeliest. */
  readonly picks?: Readonly<Record<string, number>> | undefined;
}

/** A step that ran on a candidate which the policy leaves to a person. */
export interface Trial {
  /** The step's `keyText`. */
  readonly key: string;
  readonly slot: string;
  readonly reason: Reason;
  /** Why its proposal may be approved by its id only. */
  readonly caution?: string | undefined;
  /** Every candidate that may be tried, in words, likeliest first. */
  readonly candidates: readonly string[];
  readonly pick: number;
}

/** A click that the test lacks, and that brought a step's element into view. */
export interface MissingStep {
  readonly click: Chain;
  /** The control, and what it revealed, in words. */
  readonly control: string;
  readonly controlName: string;
  readonly revealed: string;
  readonly revealedName: string;
  readonly locator: Chain;
  readonly usedAt?: SourceLocation | undefined;
}

export interface RanStep {
  readonly action: string;
  readonly kind: StepKind;
  readonly locator: Chain;
  readonly usedAt?: SourceLocation | undefined;
  /** The locator in a form that is equal in every run, whatever data the test makes up. */
  readonly lasting: string;
  /** The path pattern of the screen. */
  readonly screen: string;
}

export interface LateStep extends RanStep {
  /** Absent where only the test's own timeout applied. */
  readonly timeoutMs?: number | undefined;
  readonly tookMs: number;
  /** When it was green, it took at most this long. Absent without memory. */
  readonly rememberedMs?: number | undefined;
}

/** What was seen of one test beyond its heals and refusals. Typed values are redacted throughout. */
export interface Observed {
  readonly error?: string | undefined;
  readonly steps: readonly RanStep[];
  /** The step that the test ended on, if it did not pass. */
  readonly stuck?: RanStep | undefined;
  readonly failedRequests: readonly { readonly request: string; readonly status?: number | undefined }[];
  readonly consoleErrors: readonly string[];
  readonly pageErrors: readonly string[];
  /** What the page's alerts said at the end. */
  readonly alerts: readonly string[];
  readonly wrote: boolean;
  readonly screenshot?: string | undefined;
  /** For each healed step, by `keyText`: every locator that was confirmed for its element, best first. */
  readonly locators: Readonly<Record<string, readonly Chain[]>>;
  readonly trials: readonly Trial[];
  /** The writes that a trial made and memory did not expect. They never left the browser. */
  readonly aborted: readonly string[];
  readonly missingSteps: readonly MissingStep[];
  readonly late?: LateStep | undefined;
}
