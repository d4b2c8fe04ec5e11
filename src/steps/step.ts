import type { RememberedStep, StepKey } from '../model/memory.js';
import type { MendwrightOptions, Mode } from '../model/options.js';
import type { Archive } from '../store/archive.js';
import type { Absences } from './absences.js';
import type { StepCall } from './call.js';
import type { Calm } from './calm.js';
import type { Effects } from './effects.js';
import type { Ledger } from './ledger.js';
import type { Lens } from './lens.js';
import type { Lessons } from './lessons.js';
import type { NegativeChecks } from './negative-checks.js';
import type { Observer } from './observe/observer.js';
import type { Recall } from './recall.js';
import type { Refresh } from './refresh.js';
import type { Deadline } from '../browser/time.js';

/** What all the steps of one test share. */
export interface Shared {
  readonly spec: string;
  readonly mode: Mode;
  readonly options: MendwrightOptions;
  readonly archive: Archive;
  readonly lens: Lens;
  readonly calm: Calm;
  readonly effects: Effects;
  readonly ledger: Ledger;
  readonly absences: Absences;
  readonly negativeChecks: NegativeChecks;
  /** Takes timings and pictures for the report. */
  readonly observer?: Observer | undefined;
}

/** A call, with what memory knows about it. */
export interface Step<Result = unknown> extends Shared {
  readonly call: StepCall<Result>;
  readonly key: StepKey;
  readonly deadline: Deadline;
  /** Milliseconds from the start of the last action to that of this step. Absent if the test has navigated since. */
  readonly sinceAction: number | undefined;
  readonly recall: Recall;
  readonly known: RememberedStep | undefined;
  /** Its fingerprint and effect are taken: it is new or outdated, or it is known and has its turn to be looked at. */
  readonly learns: boolean;
  /** Only for such a look. */
  readonly refresh?: Refresh | undefined;
  /** Absent after the test's first heal: a heal is not the new truth. */
  readonly lessons: Lessons | undefined;
}
