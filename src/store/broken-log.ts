// The latest evidence for each step that has broken, and which tests it is still broken in.
import { printChain, type SourceLocation } from '../model/chain.js';
import { groupBy } from '../model/group-by.js';
import type { ObservedRecord } from '../model/observations.js';
import type { TestName } from '../model/patch.js';
import type { Heal, Refusal } from '../model/records.js';
import { contentHash } from './content-hash.js';
import { areTexts, inOrder, isTime, type Log, readLog, writeLog } from './log.js';
import { holdsTitles } from './test-source.js';

export type Breakage =
  | { readonly outcome: 'healed' | 'unproven'; readonly step: Heal }
  | { readonly outcome: 'refused'; readonly step: Refusal };

/** One test's meeting with a broken step. Times are ISO dates. */
export interface Encounter extends TestName {
  readonly variant: string;
  /** The start and the end of the latest unbroken series of runs in which the step was broken. */
  readonly since: string;
  readonly time: string;
  /** When the test ran without it. */
  readonly endedAt?: string | undefined;
  readonly run: string | undefined;
  readonly retry: number;
  readonly createdAt: SourceLocation | undefined;
  readonly usedAt: SourceLocation | undefined;
  readonly trace: string | undefined;
  /** The title stood in the source, so the test is gone when the title is. */
  readonly titleWritten: boolean;
}

export type LoggedBreak = Breakage & {
  readonly time: string;
  readonly id: string;
  /** Of the test that gave the evidence. */
  readonly variant: string;
  readonly tests: readonly Encounter[];
};

export const BROKEN_LOG: Log<LoggedBreak> = {
  name: 'broken.jsonl',
  version: 1,
  limit: 5_000,
  isWhole: ({ id, outcome, step, tests }) =>
    ['healed', 'unproven', 'refused'].includes(outcome) &&
    areTexts(id, printChain(step.locator), printChain(step.key.locator), step.remembered.screen.path) &&
    areTexts(
      ...step.ruledOut.map(({ element }) => element.tag),
      outcome === 'refused' ? step.reason : printChain(step.better),
    ) &&
    tests.length > 0 &&
    tests.every((test) => areTexts(test.file, ...test.titles) && isTime(test.since) && isTime(test.time)),
};

/** That a known bug is not healed is no news. */
export const breakagesOf = ({ heals, refusals, expected }: ObservedRecord): Breakage[] =>
  [
    ...heals.map((step) => ({ outcome: step.proven ? ('healed' as const) : ('unproven' as const), step })),
    ...refusals.map((step) => ({ outcome: 'refused' as const, step })),
  ].filter(({ outcome }) => outcome === 'healed' || expected !== 'failed');

/** Without a line, so that a step keeps its age when the file is edited above it. */
const stepId = ({ createdAt, key, remembered }: Breakage['step']): string =>
  contentHash(JSON.stringify([createdAt?.file, printChain(key.locator), remembered.screen.path]), 12);

export const breakId = ({ outcome, step }: Breakage): string => `${stepId(step)}-${outcome}`;

const testId = ({ file, titles, variant }: TestName & { readonly variant: string }): string =>
  JSON.stringify([file, titles, variant]);

/** `records` are oldest first. Folding them again changes nothing. Returns the whole log. */
export function logBreaks(root: string, records: readonly ObservedRecord[]): LoggedBreak[] {
  const log = new Map(readLog(root, BROKEN_LOG).entries.map((entry) => [entry.id, entry]));
  const byTest = groupBy(records, testId);
  for (const record of records) {
    for (const breakage of breakagesOf(record))
      log.set(breakId(breakage), withEncounter(root, log.get(breakId(breakage)), breakage, record));
  }
  const entries = [...log.values()].map((entry) => ({
    ...entry,
    tests: entry.tests.map((test) => ({
      ...test,
      endedAt: test.endedAt ?? byTest.get(testId(test))?.find((record) => ends(record, entry, test))?.finishedAt,
    })),
  }));
  if (entries.length > 0) writeLog(root, BROKEN_LOG, entries);
  return entries;
}

/** A `beforeAll` hook and its first test have one name, so an attempt never ends what it met itself. */
function ends(record: ObservedRecord, { step }: LoggedBreak, test: Encounter): boolean {
  const isLaterAttempt = record.finishedAt > test.time && (record.run !== test.run || record.retry > test.retry);
  return (
    isLaterAttempt &&
    (record.passed ||
      record.expected === 'failed' ||
      breakagesOf(record).some((other) => stepId(other.step) === stepId(step)))
  );
}

function withEncounter(
  root: string,
  known: LoggedBreak | undefined,
  breakage: Breakage,
  record: ObservedRecord,
): LoggedBreak {
  const { file, titles, variant, finishedAt: time, run, retry } = record;
  const { createdAt, usedAt, remembered } = breakage.step;
  const isSame = (test: Encounter): boolean => testId(test) === testId(record);
  const earlier = known?.tests.find(isSame);
  if (known && earlier && earlier.time >= time) return known;
  const since = earlier && !earlier.endedAt ? earlier.since : time;
  const trace = record.trace ?? earlier?.trace;
  const titleWritten = holdsTitles(root, file, titles);
  const encounter = { file, titles, variant, since, time, run, retry, createdAt, usedAt, trace, titleWritten };
  const tests = [...(known?.tests.filter((test) => !isSame(test)) ?? []), encounter].sort((a, b) =>
    inOrder(testId(a), testId(b)),
  );
  if (known && known.time + known.variant >= time + variant) return { ...known, tests };
  const step = { ...breakage.step, remembered: { ...remembered, lookAlikes: undefined } };
  return { time, id: breakId(breakage), variant, ...({ ...breakage, step } as Breakage), tests };
}
