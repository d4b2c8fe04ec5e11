// What the digests in memory stand for, so that a message can name the row for Ada after it is gone. Never committed.
import { join } from 'node:path';
import { fitForGit } from '../match/fit-for-git.js';
import { wordingsOf } from '../match/reveal.js';
import type { RememberedTest } from '../model/memory.js';
import { CACHE_VERSION } from './cache.js';
import { parseVersioned } from './json-lines.js';
import { runsFolder } from './paths.js';
import { readText } from './read-text.js';
import { writeText } from './write-text.js';

const MAX_WORDINGS = 100_000;

const wordingsPath = (root: string): string => join(runsFolder(root), 'cache', 'wordings.json');

/** By hash. */
export const readWordings = (root: string): Map<number, string> =>
  new Map(parseVersioned<{ entries: [number, string][] }>(readText(wordingsPath(root)), CACHE_VERSION)?.entries);

/** Keeps the texts of these tests that memory will hold as digests. The oldest go first. */
export function saveWordings(root: string, tests: readonly RememberedTest[]): void {
  const fresh = tests.flatMap((test) => [...wordingsOf(fitForGit(test), test)]);
  const known = fresh.length > 0 ? readWordings(root) : undefined;
  if (!known || fresh.every(([hash]) => known.has(hash))) return;
  const entries = [...new Map([...known, ...fresh])].slice(-MAX_WORDINGS);
  writeText(wordingsPath(root), JSON.stringify({ version: CACHE_VERSION, entries }));
}
