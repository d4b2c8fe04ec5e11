import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { RememberedTest } from '../model/memory.js';
import type { TestRecord } from '../model/records.js';
import { cachePath, printEntries, readEntries } from './cache.js';
import { contentHash } from './content-hash.js';
import { declaredTitles } from './declared-titles.js';
import { isShared } from './memory-names.js';
import { englishStepsFolder, memoryFolder } from './paths.js';
import { listMemory, memoriesIn, readMemoryFile, type StoredSpec } from './read-memory.js';
import { readText } from './read-text.js';
import { SpecsOnDisk } from './specs-on-disk.js';
import { changesWithLayout } from './write-memory.js';
import { writeChange, writeText } from './write-text.js';

/** What the store cannot find out by itself about the files around it. */
export interface Checkout {
  /** Where specs are kept. */
  readonly specFolders: readonly string[];
  /** Those of the specs that may be missing or stale without anyone having deleted a test. */
  unreliable(specs: readonly string[]): ReadonlySet<string>;
}

/** A spec as it was when all its memory last had a test. */
interface WholeSpec {
  readonly spec: string;
  readonly stamp: string;
  /** A test that was there already is no renamed one, even if it never passes. */
  readonly titles: readonly string[];
}

/**
 * Drops the memory of tests whose source is gone. Tests that merely did not run keep theirs, and so does one that may
 * live on under another name which has yet to pass. Returns how many tests were dropped.
 */
export function pruneMemory(root: string, records: readonly TestRecord[], checkout: Checkout): number {
  const listing = listMemory(root);
  const specs = new SpecsOnDisk(root, records, listing, checkout.specFolders);
  // Reading all memory after every run would take a second in a large suite.
  const stampsPath = cachePath(root, 'whole-specs.json');
  const stamps = readEntries<WholeSpec>(stampsPath);
  const before = printEntries(stamps);
  const stampOf = (spec: string, names: readonly string[]): string => {
    const stats = existsSync(resolve(root, spec)) ? statSync(resolve(root, spec)) : undefined;
    return contentHash([stats?.size, stats?.mtimeMs, ...names].join());
  };
  const suspects = [...listing].flatMap(([prefix, names]) => {
    const known = stamps.get(prefix);
    if (known && known.stamp === stampOf(known.spec, names)) return [];
    const files = names.flatMap((name) => readMemoryFile(root, join(memoryFolder(root), name)) ?? []);
    return memoriesIn(files).flatMap((memory) => {
      const missing = specs.missingFrom(memory.file, memory.tests);
      if (missing.length > 0) return { stored: { memory, files }, missing, earlier: known?.titles ?? [] };
      const { written } = declaredTitles(readText(resolve(root, memory.file)) ?? '');
      stamps.set(prefix, { spec: memory.file, stamp: stampOf(memory.file, names), titles: written });
      return [];
    });
  });
  if (printEntries(stamps) !== before) writeText(stampsPath, printEntries(stamps));
  if (suspects.length === 0) return 0;

  const unreliable = checkout.unreliable(suspects.map(({ stored }) => stored.memory.file));
  const isAskedFor = records.some(({ relearns }) => relearns);
  const verdicts = suspects.map(({ stored, missing, earlier }) => {
    const { file } = stored.memory;
    if (unreliable.has(file) && !(isAskedFor && existsSync(resolve(root, file)))) return { stored, gone: [] };
    const waiting = isAskedFor ? [] : missing.filter((test) => !isShared(test) && specs.mayLiveOn(file, test, earlier));
    const gone = missing.filter((test) => (isShared(test) ? waiting.length === 0 : !waiting.includes(test)));
    return { stored, gone };
  });
  for (const { stored, gone } of verdicts) if (gone.length > 0) drop(root, stored, gone);
  return verdicts.flatMap(({ gone }) => gone.filter((test) => !isShared(test))).length;
}

function drop(root: string, stored: StoredSpec, gone: readonly RememberedTest[]): void {
  const { file, tests } = stored.memory;
  const kept = tests.filter((test) => !gone.includes(test));
  const folder = englishStepsFolder(root, file);
  const heads = gone.map(({ titles }) => `"titles":${JSON.stringify(titles)}`);
  for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
    const head = entry.isFile() ? readText(join(folder, entry.name))?.split('\n', 1)[0] : undefined;
    if (heads.some((titles) => head?.includes(titles))) rmSync(join(folder, entry.name));
  }
  changesWithLayout(root, stored, kept).forEach(writeChange);
}
