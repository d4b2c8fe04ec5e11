import type { PageSettling } from '../../browser/settling.js';
import type { Deadline } from '../../browser/time.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import type { RememberedStep, StepKey } from '../../model/memory.js';
import type { MendwrightOptions, Mode } from '../../model/options.js';
import type { Archive } from '../../store/archive.js';
import type { StepCall } from './call.js';
import type { TestLog } from './test-log.js';

/** A call, with what memory knows about it and what the steps of its test share. Later folders add their own parts. */
export interface Step<Result = unknown> {
  readonly call: StepCall<Result>;
  readonly key: StepKey;
  readonly deadline: Deadline;
  /** Milliseconds from the start of the last action to that of this step. Absent if the test has navigated since. */
  readonly sinceAction: number | undefined;
  readonly known: RememberedStep | undefined;
  readonly spec: string;
  readonly mode: Mode;
  readonly options: MendwrightOptions;
  readonly archive: Archive;
  readonly readOptions: ReadOptions;
  readonly settling: PageSettling;
  readonly testLog: TestLog;
}
