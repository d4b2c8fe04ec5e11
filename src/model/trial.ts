import type { AuditRequest } from './breakage.js';
import type { Chain, SourceLocation } from './chain.js';
import type { StepChoice } from './choice.js';
import type { Reason } from './reasons.js';
import type { StepKind } from './step.js';

/** Set, as JSON, in the runs that `mendwright heal` starts. Such a run writes nothing to the store. */
export const COMMAND_RUN_VARIABLE = 'MENDWRIGHT_COMMAND_RUN';

/** As a pick: a test has gone on without this element, so nothing is tried in its place. */
export const NO_PICK = '';

export interface CommandRun {
  readonly audit?: AuditRequest | undefined;
  /** Where screenshots go. Without it, nothing is observed. */
  readonly folder?: string | undefined;
  /** Try `review` candidates, look for a missing step, and wait to see whether a failed step was only late. */
  readonly trials?: boolean | undefined;
  readonly hints?: TrialHints | undefined;
  /** The id of the candidate to try, by a trial's `slot`. Default: the likeliest. */
  readonly picks?: Readonly<Record<string, string>> | undefined;
  readonly choice?: StepChoice | undefined;
}

/** A hook's value or a wording that the app's source lost, and what took its place. */
export interface Replacement {
  readonly old: string;
  readonly new: string;
  /** Absent for a change that is not committed yet. */
  readonly commit?: string | undefined;
  readonly file: string;
}

/** What the source and its history say about the locators that the tests can reach. */
export interface TrialHints {
  /** By the `file:line` of a locator or a step: its variable, its method and the title of its `test.step`, nearest first. */
  readonly names: Readonly<Record<string, readonly string[]>>;
  readonly replacements: readonly Replacement[];
  /** The classes that the tests name. They show a library's prefix, even where the app has left that library. */
  readonly classes?: readonly string[] | undefined;
}

export interface TrialCandidate {
  /** Equal in every run. */
  readonly id: string;
  /** In words, with its context. */
  readonly element: string;
  /** From 0 to 1. */
  readonly score: number;
  /** What identifies it. A wrong value or a lost effect on a mere guess is no evidence of a bug. */
  readonly backing: 'memory' | 'commit' | 'words' | 'guess';
  /** What speaks for it, in words. */
  readonly evidence: readonly string[];
  readonly doubts: readonly Reason[];
  /** Why it cannot be tried. It is then listed only as one of the nearest. */
  readonly veto?: Reason | undefined;
  /** The step ran on it, or may in another run. */
  readonly isTriable: boolean;
  readonly replacement?: Replacement | undefined;
  /** Confirmed in the page. */
  readonly locator?: Chain | undefined;
}

/**
 * - `passed`: the step ran on a candidate, and an action had its remembered effect or an excused one.
 * - `check-failed`: the unchanged check fails on the subject that was found.
 * - `effect-lost`: the action failed, or did not do what it used to.
 * - `stopped`: a write was stopped, so the test could not judge.
 * - `no-candidate` and `ambiguous`: nothing was tried.
 */
type TrialOutcome = 'passed' | 'check-failed' | 'effect-lost' | 'stopped' | 'no-candidate' | 'ambiguous';

/** A broken step that the policy does not heal by itself, and what a trial run made of it. */
export interface Trial {
  /** The step's `keyText`. */
  readonly key: string;
  /** Equal for one broken locator on one screen, in every test. */
  readonly slot: string;
  readonly kind: StepKind;
  readonly action: string;
  readonly locator: Chain;
  readonly usedAt?: SourceLocation | undefined;
  readonly hasMemory: boolean;
  /** What was looked for, in words. */
  readonly sought: string;
  /** Likeliest first. Where none would do, these are the nearest. */
  readonly candidates: readonly TrialCandidate[];
  /** The index of the candidate that the step ran on. */
  readonly pick?: number | undefined;
  /** A person chose that candidate. */
  readonly isChosen?: boolean | undefined;
  readonly outcome: TrialOutcome;
  readonly reason: Reason;
  /** Why its proposal may be approved by its id only. */
  readonly caution?: string | undefined;
  /** The text of a subject whose check failed, or the text that took the place of one that the locator names. */
  readonly actual?: string | undefined;
  /** The writes that never left the browser. */
  readonly stopped: readonly string[];
  /** Whether all else on the screen is as it was when the test was green. */
  readonly screen: 'as-remembered' | 'changed' | 'unknown';
}

/** A click that the test lacks, and that brought a step's element into view. */
export interface MissingStep {
  readonly click: Chain;
  /** The control, and what it revealed, in words. */
  readonly control: string;
  readonly controlName: string;
  readonly revealed: string;
  readonly revealedName: string;
  /** The step selected an option, and its select is now drawn by the page. The option is then clicked by its name. */
  readonly clicksOption?: { readonly exact: boolean } | undefined;
  readonly locator: Chain;
  readonly usedAt?: SourceLocation | undefined;
}

export interface RanStep {
  /** The step's `keyText`. */
  readonly key: string;
  /** As in a trial. */
  readonly slot: string;
  readonly failed?: boolean | undefined;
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
  /** Where that step is a count: how many of its matches a user is shown. */
  readonly shownCount?: number | undefined;
  readonly failedRequests: readonly { readonly request: string; readonly status?: number | undefined }[];
  readonly consoleErrors: readonly string[];
  readonly pageErrors: readonly string[];
  /** What the page's alerts said at the end. */
  readonly alerts: readonly string[];
  /** The writes that the app's server was sent, each once. */
  readonly writes: readonly string[];
  readonly screenshot?: string | undefined;
  /** By slot, the picture of a broken step on which a person can point. */
  readonly pictures?: Readonly<Record<string, string>> | undefined;
  /** Why a step could not run on the element that a person chose. */
  readonly choiceProblem?: string | undefined;
  /** For each healed step, by `keyText`: every locator that was confirmed for its element, best first. */
  readonly locators: Readonly<Record<string, readonly Chain[]>>;
  readonly trials: readonly Trial[];
  /** The writes that a trial made and memory did not expect. They never left the browser. */
  readonly aborted: readonly string[];
  readonly missingSteps: readonly MissingStep[];
  readonly late?: LateStep | undefined;
  /** A step was failed before its timeout, because nothing that was pending could still bring its element. */
  readonly gaveUp?: boolean | undefined;
}
