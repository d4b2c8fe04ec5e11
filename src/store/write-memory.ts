import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { RememberedTest } from '../model/memory.js';
import { layoutCachePath, printEntries, readLayouts } from './cache.js';
import { fingerprintId, printMemory } from './memory-format.js';
import { memoryFolder } from './paths.js';
import {
  isVersion1Path,
  listMemory,
  memoriesIn,
  memoryPaths,
  readMemoryFile,
  readSpecMemory,
  type StoredSpec,
} from './read-memory.js';
import { readText } from './read-text.js';
import { type FileChange, writeChange } from './write-text.js';

/**
 * What makes a spec's files hold these tests. Files that cannot be read are left alone, and so are those whose content
 * stays, however they were checked out or formatted. Removals come last, so that a killed process loses nothing.
 */
export function changesTo(root: string, { memory, files }: StoredSpec, tests: readonly RememberedTest[]): FileChange[] {
  const [before, after] = [printMemory(memory), printMemory({ file: memory.file, tests })];
  const states = new Map(files.map(({ path, state }) => [path, state]));
  const writes = [...after].flatMap(([name, text]) => {
    const path = join(memoryFolder(root), name);
    const state = states.get(path);
    return !state || (state === 'read' && text !== before.get(name)) ? { path, text } : [];
  });
  const removals = files
    .filter((each) => each.state === 'read' && each.memory.file === memory.file && !after.has(basename(each.path)))
    .map(({ path }) => ({ path, text: undefined }));
  if (writes.length === 0) return removals;
  const attributes = join(memoryFolder(root), '.gitattributes');
  return [
    ...(existsSync(attributes) ? [] : [{ path: attributes, text: '* linguist-generated\n' }]),
    ...writes,
    ...removals,
  ];
}

/** Keeps the layout of the fingerprints that were just taken, and drops that of those which are gone. */
export function layoutChanges(root: string, spec: string, tests: readonly RememberedTest[]): FileChange[] {
  const known = readLayouts(root, spec);
  const entries = tests.flatMap(({ steps }) =>
    steps.flatMap(({ fingerprint }) => {
      const id = fingerprint && fingerprintId(fingerprint);
      const { box, beside } = fingerprint ?? {};
      const layout = id && (box ? { box, beside } : known.get(id));
      return layout ? [[id, layout] as const] : [];
    }),
  );
  const path = layoutCachePath(root, spec);
  const text = entries.length > 0 ? printEntries(new Map(entries)) : undefined;
  return text === readText(path) ? [] : [{ path, text }];
}

/** What makes a spec's memory, and the layout that is cached for it, hold these tests. */
export const changesWithLayout = (root: string, stored: StoredSpec, tests: readonly RememberedTest[]): FileChange[] => [
  ...changesTo(root, stored, tests),
  ...layoutChanges(root, stored.memory.file, tests),
];

/** Rewrites every file of format 1 that can be read. Returns how many there were. */
export function migrateMemory(root: string): number {
  const old = memoryPaths(root)
    .filter(isVersion1Path)
    .flatMap((path) => readMemoryFile(root, path) ?? [])
    .flatMap((file) => (file.state === 'read' ? file : []));
  const listing = old.length > 0 ? listMemory(root) : undefined;
  for (const file of old) {
    // A file that was moved by hand is not where its spec's would be.
    const stored = readSpecMemory(root, file.memory.file, listing);
    const files = [...stored.files.filter(({ path }) => path !== file.path), file];
    const memory = memoriesIn(files).find((each) => each.file === file.memory.file) ?? file.memory;
    changesTo(root, { memory, files }, memory.tests).forEach(writeChange);
    removeEmptyFolders(root, dirname(file.path));
  }
  return old.length;
}

function removeEmptyFolders(root: string, folder: string): void {
  if (folder === memoryFolder(root) || !existsSync(folder) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(root, dirname(folder));
}
