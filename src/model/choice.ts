// "Not that one, this one": a person names the element of a broken step.
import type { Chain } from './chain.js';
import type { Box } from './fingerprint.js';
import type { ListedTest } from './patch.js';

interface OfferedCandidate {
  /** Equal in every run. */
  readonly id: string;
  /** In words, with its context. */
  readonly element: string;
  readonly doubts: readonly string[];
  /** Why it cannot be chosen. */
  readonly veto?: string | undefined;
  /** Enough speaks for it that a trial may run on it by itself. */
  readonly isLikely?: boolean | undefined;
  /** The trial ran the step on it. */
  readonly wasTried?: boolean | undefined;
}

/** A broken step of one test, for which `approve --use` can name an element. */
export interface OpenStep {
  readonly test: ListedTest;
  /** As in a trial. */
  readonly slot: string;
  readonly action: string;
  readonly locator: string;
  readonly sought: string;
  /** The element that it ran on, in words, and the id of that heal. */
  readonly found?: string | undefined;
  readonly heal?: string | undefined;
  /** The test ended on it, or no edit could be made for it. */
  readonly isStuck?: boolean | undefined;
  /** `--use N` counts them from 1. */
  readonly candidates: readonly OfferedCandidate[];
  /** A masked PNG file of the page at this step, relative to the project. Its targets are stored beside it. */
  readonly picture?: string | undefined;
}

/** An element in a picture that the step could run on. */
export interface Target {
  /** Equal for elements with the same tag, role and wording. */
  readonly id: string;
  readonly hasTwin?: boolean | undefined;
  readonly tag: string;
  readonly element: string;
  /** In the picture. */
  readonly box: Box;
}

export interface PictureTargets {
  readonly size: readonly [width: number, height: number];
  readonly scroll: readonly [x: number, y: number];
  readonly targets: readonly Target[];
}

export type Chosen =
  | { readonly kind: 'candidate'; readonly id: string }
  | { readonly kind: 'locator'; readonly chain: Chain }
  | { readonly kind: 'target'; readonly target: Target; readonly scroll: PictureTargets['scroll'] };

/** Makes a trial run one step on the element that a person chose, and on no other. */
export type StepChoice = Chosen & { readonly slot: string };
