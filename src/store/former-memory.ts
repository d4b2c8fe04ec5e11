// Undoing a repair gives the old locators their memory back. Without it, they would be healed with no effect to repeat.
import { identityText, mergeTest } from '../match/merge-memory.js';
import { groupBy } from '../model/group-by.js';
import type { RememberedTest } from '../model/memory.js';
import type { FormerMemory } from '../model/written.js';
import { contentHash } from './content-hash.js';
import { printMemory } from './memory-format.js';
import { readSpecMemory } from './read-memory.js';
import { changesWithLayout } from './write-memory.js';
import type { FileChange } from './write-text.js';

export const memoryHash = (file: string, test: RememberedTest | undefined): string =>
  contentHash([...printMemory({ file, tests: test ? [test] : [] }).values()].join(), 16);

/** A test that has learnt more since keeps that, and gets its former steps beside it. */
export function restoredMemory(root: string, former: readonly FormerMemory[]): FileChange[] {
  return [...groupBy(former, ({ file }) => file)].flatMap(([file, own]) => {
    const stored = readSpecMemory(root, file);
    const byIdentity = new Map(stored.memory.tests.map((test) => [identityText(test), test]));
    for (const { identity, before, after } of own) {
      const now = byIdentity.get(identity);
      const isUntouched = memoryHash(file, now) === after;
      if (before) byIdentity.set(identity, isUntouched ? before : mergeTest(now, before));
      else if (isUntouched) byIdentity.delete(identity);
    }
    const tests = [...byIdentity.values()];
    return changesWithLayout(root, stored, tests);
  });
}
