import type { Chain } from './chain.js';
import type { Effect } from './effect.js';
import type { Fingerprint } from './fingerprint.js';

export const MEMORY_VERSION = 2;

export type Phase = 'beforeAll' | 'beforeEach' | 'body' | 'afterEach' | 'afterAll';

/** What tells one step of a test from the others. */
export interface StepKey {
  readonly phase: Phase;
  /** The method or matcher, such as `click` or `toHaveText`. */
  readonly action: string;
  /** Varying arguments are placeholders, such as `{{1}}`. */
  readonly locator: Chain;
  /** A hash of the source that made the locator's arguments, unless all of them are literals there. */
  readonly source?: string | undefined;
  /** How many steps with the same key came before. */
  readonly occurrence: number;
}

export interface NegativeFacts {
  /** Which of its hooks were on the page, by their place in the locator and then in the matcher. */
  readonly matched?: readonly number[] | undefined;
  /** The locator matched something once its filter was left out. */
  readonly outlineMatched?: boolean | undefined;
  /** Only a `>` kept it from matching, so the test means just that. */
  readonly wrapped?: boolean | undefined;
  /** Which of its roles, wordings and attribute values the test had met by then, by their place. Absent until that is known. */
  readonly mentioned?: readonly number[] | undefined;
  /** As in a fingerprint. */
  readonly prefixed?: readonly string[] | undefined;
}

export interface RememberedStep extends StepKey {
  readonly fingerprint?: Fingerprint | undefined;
  readonly effect?: Effect | undefined;
  /** The element appeared within this many seconds. Absent when it took under one. */
  readonly appearsWithin?: number | undefined;
  /** A passing test found the element absent. */
  readonly optional?: boolean | undefined;
  /** An earlier version learnt it. It still heals, and the next green run learns it again. */
  readonly outdated?: boolean | undefined;
  /** Only for a negative check that names something which a redesign could change. */
  readonly negative?: NegativeFacts | undefined;
}

export interface TestIdentity {
  /** Describe titles, then the test's own. Empty for the file's `beforeAll` and `afterAll` hooks. */
  readonly titles: readonly string[];
  /** Project name, viewport and locale. */
  readonly variant: string;
}

export interface RememberedTest extends TestIdentity {
  /** The title is computed, so its absence from the source does not mean that the test is gone. */
  readonly computedTitle?: boolean | undefined;
  /** Requests that the page makes by itself. */
  readonly background?: readonly string[] | undefined;
  readonly steps: readonly RememberedStep[];
}

/** The memory of one spec file. */
export interface SpecMemory {
  /** Relative to the project, with forward slashes. */
  readonly file: string;
  readonly tests: readonly RememberedTest[];
}
