import type { Change, ChangeKind, Decision } from '../../policy/decide.js';
import type { Site } from '../../source/fact.js';

export interface ReachedTest {
  readonly file: string;
  /** Describe titles and the test's own, joined by ` › `. */
  readonly title: string;
}

export interface Finding {
  /** A hash of what changed and which tests it reaches. Lines play no part in it. */
  readonly id: string;
  readonly kind: ChangeKind;
  readonly decision: Decision;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** One sentence on what could now go unnoticed. */
  readonly message: string;
  readonly before?: string | undefined;
  readonly after?: string | undefined;
  readonly tests: readonly ReachedTest[];
  /** The reason that a person gave for accepting it. */
  readonly signedOff?: string;
}

export interface Tally {
  readonly before: number;
  readonly after: number;
}

export interface Review {
  /** The strictest decision among the findings that are not signed off. */
  readonly decision: Decision;
  readonly findings: readonly Finding[];
  /** Over the whole suite, conditional marks included. */
  readonly skipped: Tally;
  readonly expectedToFail: Tally;
}

/** What a rule saw, before the policy decides on it. */
export interface Observation {
  readonly change: Change;
  /** A locator's message is completed by the policy's reason. */
  readonly message: string;
  readonly before?: string | undefined;
  readonly after?: string | undefined;
  /** Where it may have been written, likeliest first. The first that lies in a changed file is shown. */
  readonly sites?: readonly (Site | undefined)[];
  /** The same, in the old version, for what is gone. */
  readonly oldSites?: readonly (Site | undefined)[];
  /** The last resort, where none of those lies in a changed file. */
  readonly testSite?: Site;
  readonly tests?: readonly ReachedTest[];
}

export const weaker = (message: string): Observation => ({
  change: { kind: 'assertion', direction: 'weaker' },
  message,
});

export const stronger = (message: string): Observation => ({
  change: { kind: 'assertion', direction: 'stronger' },
  message,
});

export const unresolved = (message: string): Observation => ({
  change: { kind: 'assertion', direction: 'unknown' },
  message,
});

export const longer = (message: string): Observation => ({ change: { kind: 'wait', direction: 'longer' }, message });

export const shorter = (message: string): Observation => ({ change: { kind: 'wait', direction: 'shorter' }, message });

export const changed = (kind: 'skip' | 'data' | 'flow' | 'config', message: string): Observation => ({
  change: { kind },
  message,
});

export const startOf = (file: string, start = 0): Site => ({ file, start, end: start });
