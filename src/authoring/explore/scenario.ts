export interface PlannedResult {
  readonly text: string;
  /** The app did this, and nothing says that it should. */
  readonly observed?: boolean | undefined;
}

export interface PlannedStep {
  readonly text: string;
  readonly expected: readonly PlannedResult[];
}

/** What a scenario is about, for finding the tests that do the same. */
export interface Subject {
  /** The path pattern of its screen. */
  readonly screen: string;
  /** The name of the control that it ends with. Absent where it only visits the screen. */
  readonly control?: string | undefined;
}

export interface Scenario {
  readonly group: string;
  readonly title: string;
  readonly steps: readonly PlannedStep[];
  readonly subject?: Subject | undefined;
  readonly coveredBy?: readonly string[] | undefined;
}

export interface Permissions {
  readonly allowWrites: boolean;
  /** Writes may also change and delete records that exploring did not make. */
  readonly allowChanges: boolean;
  readonly allowSignOut: boolean;
}

export interface Bounds extends Permissions {
  /** Words that name a flow. */
  readonly flow?: string | undefined;
  /** Where to go after the seed. */
  readonly url?: string | undefined;
  readonly maxVisits: number;
}

export interface ExploreJob {
  readonly kind: 'explore';
  readonly bounds: Bounds;
}

export interface Omission {
  readonly what: string;
  readonly why: string;
}

export const VISITS_RAN_OUT = 'the visits ran out: raise --max-visits';

export interface Exploration {
  readonly visits: number;
  readonly scenarios: readonly Scenario[];
  readonly notExplored: readonly Omission[];
}
