import type { OpenStep } from './choice.js';
import type { Patch, TestName } from './patch.js';

export const VERDICTS = [
  'product-bug',
  'undecided',
  'intent-change',
  'isolation-defect',
  'test-defect',
  'product-fixed',
  'flake',
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** What says how the app should behave. */
export type Oracle =
  | { readonly kind: 'case'; readonly file: string; readonly title: string; readonly status: 'draft' | 'approved' }
  | { readonly kind: 'last-green-run' | 'test'; readonly problem?: string | undefined };

/** All in words, with typed values redacted. */
export interface Evidence {
  readonly error?: string | undefined;
  /** The step that failed or healed, and `file:line` of where its locator was made. */
  readonly locator?: string | undefined;
  readonly at?: string | undefined;
  readonly remembered?: string | undefined;
  /** What the step looked for, where no memory says more than its locator. */
  readonly sought?: string | undefined;
  readonly present?: string | undefined;
  /** The nearest elements, likeliest first, each with what speaks against it. Only where nothing was decided. */
  readonly candidates?: readonly string[] | undefined;
  readonly failedRequests: readonly string[];
  readonly consoleErrors: readonly string[];
  readonly pageErrors: readonly string[];
  readonly timing?: string | undefined;
  /** A PNG file, relative to the project. */
  readonly screenshot?: string | undefined;
}

/** A test that failed, or that passed only by a heal. */
export interface Failure extends TestName {
  /** The test's own title. */
  readonly title: string;
  readonly project: string;
  readonly line: number;
  readonly verdict: Verdict;
  readonly confidence: 'high' | 'medium' | 'low';
  /** One sentence on what happened. */
  readonly summary: string;
  /** Equal for failures with one cause. */
  readonly cause: string;
  readonly oracle: Oracle;
  readonly evidence: Evidence;
  /** The ids of its patches. */
  readonly patches: readonly string[];
  /** The defect's file. It is written by `--apply`, or with the approval of its mark. */
  readonly defect?: string | undefined;
  /** What a person can do where no patch does it. */
  readonly advice?: string | undefined;
  /** Its broken steps for which a person may choose an element. */
  readonly steps?: readonly OpenStep[] | undefined;
}

export interface TriagedPatch extends Patch {
  /** `ready` is automatic, and waits only for `--apply`. `withheld` failed its review or its runs, or was rejected. */
  readonly status: 'applied' | 'ready' | 'proposed' | 'withheld';
}

/** The result of `mendwright heal`. */
export interface Triage {
  /** An ISO date. */
  readonly finishedAt: string;
  /** How many tests ran. */
  readonly tests: number;
  readonly failures: readonly Failure[];
  readonly patches: readonly TriagedPatch[];
  readonly warnings: readonly string[];
}
