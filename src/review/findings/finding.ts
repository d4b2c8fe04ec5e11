import type { SourceLocation } from '../../model/chain.js';
import type { Change, ChangeKind, Decision } from '../../policy/decide.js';
import type { Site } from '../../source/fact.js';
import type { Step } from '../../source/step.js';

export interface ReachedTest {
  readonly file: string;
  /** Describe titles and the test's own, joined by ` › `. */
  readonly title: string;
}

export interface Place extends SourceLocation {
  /** Set where the line is one of the old version. */
  readonly inOldFile?: true;
}

export interface Finding extends Place {
  /** A hash of what changed and which tests it reaches. Lines play no part in it. */
  readonly id: string;
  readonly kind: ChangeKind;
  readonly decision: Decision;
  /** The other places where the same edit was made. */
  readonly alsoAt?: readonly Place[] | undefined;
  /** What could now go unnoticed. */
  readonly message: string;
  /** The source as it is written, with a line for each statement. */
  readonly before?: string | undefined;
  readonly after?: string | undefined;
  /** The step that the edit bears on, where that is written elsewhere. */
  readonly step?: string | undefined;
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
  /** The steps that `before` and `after` stand for. Their source is shown in place of those. */
  readonly step?: Step | undefined;
  readonly oldStep?: Step | undefined;
  /** Whether it is one of a list, such as of removed tests, whose neighbours make one finding with it. */
  readonly isListed?: boolean;
  /** Whether the changed lines of its file are shown as `before` and `after`. */
  readonly showsLines?: boolean;
  /** What a sign-off covers besides `before` and `after`. */
  readonly content?: string | undefined;
  /** Where it may have been written, likeliest first. The first that was changed is shown. */
  readonly sites?: readonly (Site | undefined)[];
  /** The same, in the old version, for what is gone. */
  readonly oldSites?: readonly (Site | undefined)[];
  /** The last resort, where none of those lies in a changed file. */
  readonly testSite?: Site;
  readonly tests?: readonly ReachedTest[];
}

const observing =
  (change: Change) =>
  (message: string): Observation => ({ change, message });

export const weaker = observing({ kind: 'assertion', direction: 'weaker' });
export const stronger = observing({ kind: 'assertion', direction: 'stronger' });
export const unresolved = observing({ kind: 'assertion', direction: 'unknown' });
export const longer = observing({ kind: 'wait', direction: 'longer' });
export const shorter = observing({ kind: 'wait', direction: 'shorter' });
export const changed = (kind: 'skip' | 'data' | 'flow' | 'config', message: string): Observation =>
  observing({ kind })(message);

/** For a change that reaches files, where it is not known which of their tests. */
export const wholeFiles = (files: readonly string[]): ReachedTest[] => files.map((file) => ({ file, title: '' }));
