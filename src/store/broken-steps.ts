// What the tests of one `mendwright heal` tell each other. Playwright replaces a worker after each failure, so it is a file.
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonLines } from './json-lines.js';

const VERSION = 1;

/** A locator that did not find its element. */
export interface BrokenSlot {
  readonly slot: string;
  /** A hash of the screen's address. */
  readonly screen: string;
  /** It was waited for until its deadline. */
  readonly waitedOut: boolean;
  /** The lengths of the timeouts that the page kept setting meanwhile. */
  readonly polls: readonly number[];
}

const fileIn = (folder: string): string => join(folder, 'broken-steps.jsonl');

export function noteBrokenSlot(folder: string, broken: BrokenSlot): void {
  mkdirSync(folder, { recursive: true });
  appendFileSync(fileIn(folder), `${JSON.stringify({ version: VERSION, ...broken })}\n`);
}

export const readBrokenSlots = (folder: string): BrokenSlot[] =>
  readJsonLines<BrokenSlot>(fileIn(folder), VERSION).entries;
