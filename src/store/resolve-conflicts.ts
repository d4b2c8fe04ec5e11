import { rmSync } from 'node:fs';
import { identityText, uniteTests } from '../match/merge-memory.js';
import { keyText } from '../match/align.js';
import type { RememberedTest, SpecMemory } from '../model/memory.js';
import { orUserError } from '../model/or-user-error.js';
import { UserError } from '../model/user-error.js';
import { withStoreLock } from './lock.js';
import { parseMemory } from './memory-format.js';
import { projectPath } from './paths.js';
import { memoriesIn, readAllMemory, readSpecMemory } from './read-memory.js';
import { readText } from './read-text.js';
import { changesTo } from './write-memory.js';
import { writeChange } from './write-text.js';

export interface Resolution {
  readonly resolved: readonly { readonly file: string; readonly keptSteps: number; readonly droppedSteps: number }[];
  /** Files of which a side cannot be read. They are left as they are. */
  readonly unresolved: readonly string[];
}

const CONFLICT = /^<{7} .*\n([^]*?)(?:^\|{7}.*\n[^]*?)?^={7}\n([^]*?)^>{7} .*\n?/gm;

/** Rewrites each memory file that holds conflict markers. A step on which the sides disagree is learnt again. */
export const resolveConflicts = (root: string): Promise<Resolution> =>
  withStoreLock(root, () => {
    const outcomes = readAllMemory(root)
      .filter(({ state }) => state === 'conflicted')
      .map(({ path }) => ({ file: projectPath(root, path), counts: resolveFile(root, path) }));
    return {
      resolved: outcomes.flatMap(({ file, counts }) => (counts ? { file, ...counts } : [])),
      unresolved: outcomes.flatMap(({ file, counts }) => (counts ? [] : file)),
    };
  });

function resolveFile(root: string, path: string): { keptSteps: number; droppedSteps: number } | undefined {
  const text = (readText(path) ?? '').replaceAll('\r\n', '\n');
  const sideOf = (side: string): SpecMemory | UserError => orUserError(() => parseMemory(text.replace(CONFLICT, side)));
  const [ours, theirs] = [sideOf('$1'), sideOf('$2')];
  if (ours instanceof UserError || theirs instanceof UserError) return undefined;
  const united = new Map<string, RememberedTest>();
  for (const test of [...ours.tests, ...theirs.tests])
    united.set(identityText(test), uniteTests(united.get(identityText(test)) ?? test, test, 'neither'));
  const tests = [...united.values()];
  const others = readSpecMemory(root, ours.file).files.filter((file) => file.path !== path);
  const [memory = ours] = memoriesIn([...others, { path, state: 'read', memory: { file: ours.file, tests } }]);
  const changes = changesTo(root, { memory, files: others }, memory.tests);
  changes.forEach(writeChange);
  if (!changes.some((change) => change.path === path)) rmSync(path);
  const keysIn = (all: readonly RememberedTest[]): number =>
    new Set(all.flatMap((test) => test.steps.map((step) => identityText(test) + keyText(step)))).size;
  return { keptSteps: keysIn(tests), droppedSteps: keysIn([...ours.tests, ...theirs.tests]) - keysIn(tests) };
}
