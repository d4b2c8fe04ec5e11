import { join } from 'node:path';
import { orUndefined } from '../model/or-undefined.js';
import { readJsonLines } from './json-lines.js';
import { runsFolder } from './paths.js';
import { writeText } from './write-text.js';

export interface LogContent<Entry> {
  readonly entries: Entry[];
  /** How many lines are damaged, or from another version. */
  readonly skipped: number;
}

/** A file of JSON lines under `.mendwright/runs`. It keeps the latest `limit` entries, in an order of its own. */
export interface Log<Entry> {
  readonly name: string;
  readonly version: number;
  readonly limit: number;
  /** Whether a parsed line has what its readers rely on. It may throw. */
  isWhole(entry: Entry): boolean;
}

interface Timed {
  /** An ISO date. */
  readonly time: string;
}

export const isTime = (time: unknown): boolean => typeof time === 'string' && !Number.isNaN(Date.parse(time));

export const areTexts = (...values: readonly unknown[]): boolean => values.every((value) => typeof value === 'string');

export const inOrder = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Oldest first. */
export function readLog<Entry extends Timed>(root: string, log: Log<Entry>): LogContent<Entry> {
  const { entries, skipped } = readJsonLines<Entry>(join(runsFolder(root), log.name), log.version);
  const whole = entries.filter((entry) => orUndefined(() => isTime(entry.time) && log.isWhole(entry)));
  return { entries: whole, skipped: skipped + entries.length - whole.length };
}

/** The file depends only on which entries there are, not on their order or on repeats. */
export function writeLog<Entry extends Timed>(root: string, log: Log<Entry>, entries: Iterable<Entry>): void {
  const lines = Array.from(entries, ({ time, ...entry }) => JSON.stringify({ version: log.version, time, ...entry }));
  const kept = [...new Set(lines)].sort().slice(-log.limit);
  writeText(join(runsFolder(root), log.name), kept.map((line) => `${line}\n`).join(''));
}
