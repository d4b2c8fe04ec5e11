import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { identityText, uniteTests } from '../match/merge-memory.js';
import { getOrInsert } from '../model/get-or-insert.js';
import { groupBy } from '../model/group-by.js';
import { LIMITS, MEMORY_TOO_LARGE, OverLimit } from '../model/limits.js';
import type { RememberedTest, SpecMemory } from '../model/memory.js';
import { ConflictError, NewerFormatError, parseMemory } from './memory-format.js';
import { isShared, prefixOfName, specPrefix } from './memory-names.js';
import { memoryFolder, projectPath, storedName } from './paths.js';
import { namesIn, readText } from './read-text.js';

export type MemoryFile = { readonly path: string } & (
  | { readonly state: 'read'; readonly memory: SpecMemory }
  | { readonly state: 'damaged' | 'conflicted' | 'newer'; readonly problem: string }
);

export interface StoredSpec {
  /** What the files that can be read hold. */
  readonly memory: SpecMemory;
  readonly files: readonly MemoryFile[];
}

/** The names of the files in the current format, by `specPrefix`. */
export type Listing = ReadonlyMap<string, readonly string[]>;

const REMEDIES = {
  newer: 'Upgrade Mendwright.',
  conflicted: 'Keep what the two sides agree on with: npx mendwright resolve',
  damaged: 'Restore it from git, or run with MENDWRIGHT=record.',
};

export const isVersion1Path = (path: string): boolean =>
  basename(dirname(path)) !== 'memory' || !prefixOfName(basename(path));

export const listMemory = (root: string): Listing =>
  groupBy(namesIn(memoryFolder(root)).filter(prefixOfName), (name) => prefixOfName(name) ?? '');

export const memoryPaths = (root: string): string[] =>
  namesIn(memoryFolder(root), true)
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(memoryFolder(root), name));

/** Whoever reads many specs lists the folder once. */
export function readSpecMemory(root: string, spec: string, listing = listMemory(root)): StoredSpec {
  const files = [...(listing.get(specPrefix(spec)) ?? []), storedName(spec)].flatMap(
    (name) => readMemoryFile(root, join(memoryFolder(root), name)) ?? [],
  );
  return { files, memory: memoriesIn(files).find(({ file }) => file === spec) ?? { file: spec, tests: [] } };
}

export const readAllMemory = (root: string): MemoryFile[] =>
  memoryPaths(root).flatMap((path) => readMemoryFile(root, path) ?? []);

/** One memory for each spec. A file of format 1 only adds what has not been rewritten yet. */
export function memoriesIn(files: readonly MemoryFile[]): SpecMemory[] {
  const specs = new Map<string, Map<string, RememberedTest>>();
  const isOld = ({ path }: MemoryFile): boolean => isVersion1Path(path);
  for (const each of [...files.filter((file) => !isOld(file)), ...files.filter(isOld)]) {
    if (each.state !== 'read') continue;
    const tests = getOrInsert(specs, each.memory.file, () => new Map());
    for (const test of each.memory.tests) {
      const known = tests.get(identityText(test));
      if (!known) tests.set(identityText(test), test);
      else if (!isOld(each) || isShared(test))
        tests.set(identityText(test), uniteTests(known, test, isOld(each) ? 'first' : 'neither'));
    }
  }
  return [...specs].map(([file, tests]) => ({ file, tests: [...tests.values()] }));
}

export function readMemoryFile(root: string, path: string): MemoryFile | undefined {
  try {
    if (existsSync(path) && statSync(path).size > LIMITS.memoryFileBytes) throw new OverLimit(MEMORY_TOO_LARGE);
    const text = readText(path);
    return text === undefined ? undefined : { path, state: 'read', memory: parseMemory(text) };
  } catch (error) {
    const state =
      error instanceof NewerFormatError ? 'newer' : error instanceof ConflictError ? 'conflicted' : 'damaged';
    const problem = `${projectPath(root, path)} ${(error as Error).message}, so it is not used. ${REMEDIES[state]}`;
    return { path, state, problem };
  }
}

export const problemsIn = (files: readonly MemoryFile[]): string[] =>
  files.flatMap((file) => (file.state === 'read' ? [] : file.problem));
