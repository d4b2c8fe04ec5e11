// The latest outcome of each test that has failed, or has a verdict. A verdict stands until its test passes by itself.
import { groupBy } from '../model/group-by.js';
import { isRed, type ObservedRecord } from '../model/observations.js';
import { printTestName, type TestName } from '../model/patch.js';
import { areTexts, type Log, readLog, writeLog } from './log.js';
import { holdsTitles } from './test-source.js';
import { readTriage } from './triage.js';

export interface LoggedOutcome extends TestName {
  readonly time: string;
  /** `excused` did not fail, but needed a heal, skipped itself or is marked as a known bug. */
  readonly outcome: 'failed' | 'excused' | 'passed';
  readonly trace: string | undefined;
  /** The title stood in the source, so the test is gone when the title is. */
  readonly titleWritten: boolean;
}

export const OUTCOME_LOG: Log<LoggedOutcome> = {
  name: 'outcomes.jsonl',
  version: 1,
  limit: 5_000,
  isWhole: ({ file, titles, outcome }) => areTexts(file, ...titles, outcome),
};

/** Of each test in each project, the last attempt. `records` are oldest first. */
export function lastAttempts(records: readonly ObservedRecord[]): ObservedRecord[] {
  const last = new Map<string, ObservedRecord>();
  for (const record of records) {
    const name = `${record.variant} ${printTestName(record)}`;
    const known = last.get(name);
    // A `beforeAll` or `afterAll` hook has a record of its own under the name of a test.
    if (!known || record.retry > known.retry || !isRed(known)) last.set(name, record);
  }
  return [...last.values()];
}

export function logOutcomes(root: string, records: readonly ObservedRecord[]): void {
  const log = new Map(readLog(root, OUTCOME_LOG).entries.map((entry) => [printTestName(entry), entry]));
  const judged = new Set(readTriage(root)?.failures.map(printTestName));
  for (const [name, attempts] of groupBy(lastAttempts(records), printTestName)) {
    const red = attempts.find(isRed);
    const record = red ?? attempts[0];
    if (!record || !(red || log.has(name) || judged.has(name))) continue;
    const { file, titles, finishedAt: time, trace = log.get(name)?.trace } = record;
    const isClean = attempts.every(({ passed, heals }) => passed && heals.length === 0);
    const outcome = red ? 'failed' : isClean ? 'passed' : 'excused';
    if (time > (log.get(name)?.time ?? ''))
      log.set(name, { time, file, titles, outcome, trace, titleWritten: holdsTitles(root, file, titles) });
  }
  if (log.size > 0) writeLog(root, OUTCOME_LOG, log.values());
}
