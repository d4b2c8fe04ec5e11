import { appendFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RECORD_VERSION, type TestRecord } from '../model/records.js';
import { readJsonLines } from './json-lines.js';
import { runsFolder } from './paths.js';
import { namesIn } from './read-text.js';
import { writeTextOnce } from './write-text.js';

export const journalsFolder = (root: string): string => join(runsFolder(root), 'journals');

/** Sorts by time, and differs between runs that start together. */
export const newRunId = (): string => `${new Date().toISOString().replace(/\D/g, '')}-${process.pid}`;

export function makeRunsFolder(root: string): void {
  writeTextOnce(join(runsFolder(root), '.gitignore'), '*\n');
}

/** Each process has a journal of its own, so workers never wait for each other. */
export function appendToJournal(root: string, run: string, record: TestRecord): void {
  const folder = join(journalsFolder(root), run);
  if (!existsSync(folder)) {
    makeRunsFolder(root);
    mkdirSync(folder, { recursive: true });
  }
  appendFileSync(join(folder, `${process.pid}.jsonl`), `${JSON.stringify(record)}\n`);
}

export function readJournals(root: string, run: string): TestRecord[] {
  const folder = join(journalsFolder(root), run);
  return namesIn(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => readJsonLines<TestRecord>(join(folder, name), RECORD_VERSION).entries);
}

/** Once they are folded. UI mode and editors keep one id for many runs, and must not tell of the same heal again. */
export function dropJournals(root: string, run: string): void {
  rmSync(join(journalsFolder(root), run), { recursive: true, force: true });
}
