import { printChain, printLocation } from '../model/chain.js';
import type { TestName } from '../model/patch.js';
import type { TestRecord } from '../model/records.js';
import { healCachePath, printEntries, readEarlierHeals } from './cache.js';
import { areTexts, type Log, readLog, writeLog } from './log.js';
import { writeText } from './write-text.js';

const MAX_CACHED_HEALS = 1_000;

/** One heal in one run of one test. Places are `file:line`. */
export interface LoggedHeal extends TestName {
  readonly time: string;
  readonly id: string;
  readonly variant: string;
  readonly action: string;
  readonly locator: string;
  readonly better: string;
  readonly createdAt?: string | undefined;
  readonly usedAt?: string | undefined;
  /** A path pattern. */
  readonly screen: string;
  readonly allowedBecause: string;
  readonly proven: boolean;
  readonly proof: string;
  readonly testPassed: boolean;
}

export const HEAL_LOG: Log<LoggedHeal> = {
  name: 'heals.jsonl',
  version: 1,
  limit: 10_000,
  isWhole: ({ id, file, titles, locator, better, screen, createdAt = '' }) =>
    areTexts(id, file, ...titles, locator, better, screen, createdAt),
};

export function logHeals(root: string, records: readonly TestRecord[]): void {
  const fresh = records.flatMap(({ file, titles, variant, finishedAt, passed, heals }) =>
    heals.map((heal) => ({
      time: finishedAt,
      id: heal.id,
      file,
      titles,
      variant,
      action: heal.key.action,
      locator: printChain(heal.locator),
      better: printChain(heal.better),
      createdAt: heal.createdAt && printLocation(heal.createdAt),
      usedAt: heal.usedAt && printLocation(heal.usedAt),
      screen: heal.remembered.screen.path,
      allowedBecause: heal.allowedBecause,
      proven: heal.proven,
      proof: heal.proof,
      testPassed: passed,
    })),
  );
  if (fresh.length === 0) return;
  writeLog(root, HEAL_LOG, [...readLog(root, HEAL_LOG).entries, ...fresh]);
  cacheHeals(root, records);
}

function cacheHeals(root: string, records: readonly TestRecord[]): void {
  const cached = readEarlierHeals(root);
  for (const { passed, heals } of records) {
    for (const { cache, better, proven } of heals) {
      cached.delete(cache.key);
      if (passed && proven) cached.set(cache.key, { signature: cache.signature, better });
    }
  }
  writeText(healCachePath(root), printEntries(cached, MAX_CACHED_HEALS));
}

export const findLoggedHeal = (root: string, id: string): LoggedHeal | undefined =>
  readLog(root, HEAL_LOG).entries.findLast((heal) => heal.id === id);
