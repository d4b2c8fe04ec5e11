// What the digests in memory stand for, so that a message can name the row for Ada after it is gone. Never committed.
import { fitForGit } from '../match/fit-for-git.js';
import { wordingsOf } from '../match/reveal.js';
import type { RememberedTest } from '../model/memory.js';
import { cachePath, printEntries, readEntries } from './cache.js';
import { writeText } from './write-text.js';

const MAX_WORDINGS = 100_000;

const wordingsPath = (root: string): string => cachePath(root, 'wordings.json');

/** By hash. */
export const readWordings = (root: string): Map<number, string> => readEntries(wordingsPath(root));

/** Keeps the texts of these tests that memory will hold as digests. The oldest go first. */
export function saveWordings(root: string, tests: readonly RememberedTest[]): void {
  const fresh = tests.flatMap((test) => [...wordingsOf(fitForGit(test), test)]);
  const known = fresh.length > 0 ? readWordings(root) : undefined;
  if (!known || fresh.every(([hash]) => known.has(hash))) return;
  writeText(wordingsPath(root), printEntries(new Map([...known, ...fresh]), MAX_WORDINGS));
}
