import { getOrInsert } from '../model/get-or-insert.js';
import type { ObservedRecord } from '../model/observations.js';
import { areTexts, type Log, readLog, writeLog } from './log.js';

/** The latest runs are all kept, and one for each day before them. */
const LATEST_SAMPLES = 5;
const MAX_SAMPLES = 30;
const SECONDS_A_DAY = 86_400;

/** When a run ended, in seconds since 1970, and how many milliseconds the step took in it. */
type Sample = readonly [time: number, ms: number];

export interface LoggedTiming {
  readonly time: string;
  readonly step: readonly [file: string, action: string, locator: string];
  /** Oldest first. */
  readonly samples: readonly Sample[];
}

export const TIMING_LOG: Log<LoggedTiming> = {
  name: 'timings.jsonl',
  version: 1,
  limit: 5_000,
  isWhole: ({ step, samples }) =>
    areTexts(step[0], step[1], step[2]) && samples.every(([time, ms]) => Number.isFinite(time + ms)),
};

/** The lower of the two middle values, so that one slow run of two does not count. */
export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)] ?? 0;

function thinned(samples: readonly Sample[]): Sample[] {
  const all = [...new Map(samples.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]))];
  const dayOf = (sample: Sample | undefined): number => Math.floor((sample?.[0] ?? 0) / SECONDS_A_DAY);
  return all
    .filter((sample, index) => index >= all.length - LATEST_SAMPLES || dayOf(sample) !== dayOf(all[index - 1]))
    .slice(-MAX_SAMPLES);
}

/** `records` are oldest first. Each shard gives a step one sample, so it makes no difference who folds it. */
export function logTimings(root: string, records: readonly ObservedRecord[]): void {
  const endOf = new Map(records.map(({ run, finishedAt }) => [run, Date.parse(finishedAt) / 1_000]));
  const fresh = new Map<string, Map<number, number[]>>();
  for (const { run, timings = {} } of records) {
    const end = Math.floor(endOf.get(run) ?? 0);
    for (const [key, ms] of Object.entries(timings)) {
      const runs = getOrInsert(fresh, key, () => new Map());
      getOrInsert(runs, end, () => []).push(ms);
    }
  }
  if (fresh.size === 0) return;
  const log = new Map(readLog(root, TIMING_LOG).entries.map((entry) => [JSON.stringify(entry.step), entry]));
  for (const [key, runs] of fresh) {
    const added = [...runs].map(([end, times]): Sample => [end, median(times)]);
    const samples = thinned([...(log.get(key)?.samples ?? []), ...added]);
    const time = new Date((samples.at(-1)?.[0] ?? 0) * 1_000).toISOString();
    log.set(key, { time, step: JSON.parse(key) as LoggedTiming['step'], samples });
  }
  writeLog(root, TIMING_LOG, log.values());
}
