import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { RememberedTest } from '../model/memory.js';
import type { TestRecord } from '../model/records.js';
import { printEntries, readEntries } from './cache.js';
import { contentHash } from './content-hash.js';
import { declaredTitles } from './declared-titles.js';
import { isShared } from './memory-names.js';
import { englishStepsFolder, isScript, memoryFolder, projectPath, runsFolder } from './paths.js';
import {
  type Listing,
  listMemory,
  memoriesIn,
  readMemoryFile,
  readSpecMemory,
  type StoredSpec,
} from './read-memory.js';
import { readText } from './read-text.js';
import { holdsTitles, TestSource } from './test-source.js';
import { changesTo, layoutChanges } from './write-memory.js';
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

const bare = (text: string): string => text.replaceAll('\\', '');

/**
 * Drops the memory of tests whose source is gone. Tests that merely did not run keep theirs, and so does one that may
 * live on under another name which has yet to pass. Returns how many tests were dropped.
 */
export function pruneMemory(root: string, records: readonly TestRecord[], checkout: Checkout): number {
  const listing = listMemory(root);
  const suite = new Suite(root, records, listing, checkout.specFolders);
  // Reading all memory after every run would take a second in a large suite.
  const stampsPath = join(runsFolder(root), 'cache', 'whole-specs.json');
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
      const missing = suite.missingFrom(memory.file, memory.tests);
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
    const waiting = isAskedFor ? [] : missing.filter((test) => !isShared(test) && suite.mayLiveOn(file, test, earlier));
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
  [...changesTo(root, stored, kept), ...layoutChanges(root, file, kept)].forEach(writeChange);
}

/** The specs as they are on disk, and what this run has shown of them. */
class Suite {
  readonly #root: string;
  readonly #listing: Listing;
  readonly #folders: readonly string[];
  readonly #ran: ReadonlySet<string>;
  readonly #passed: ReadonlySet<string>;
  #specs: { file: string; titles: readonly string[] }[] | undefined;

  constructor(root: string, records: readonly TestRecord[], listing: Listing, folders: readonly string[]) {
    this.#root = root;
    this.#listing = listing;
    this.#folders = folders;
    this.#ran = new Set(records.map(({ file, titles }) => JSON.stringify([file, titles])));
    this.#passed = new Set(
      records.flatMap(({ file, titles, variant, passed }) =>
        passed ? JSON.stringify([file, bare(titles.at(-1) ?? ''), variant]) : [],
      ),
    );
  }

  /** The tests that the spec's source cannot declare any more. */
  missingFrom(spec: string, tests: readonly RememberedTest[]): RememberedTest[] {
    const idle = tests.filter(({ titles }) => !this.#ran.has(JSON.stringify([spec, titles])));
    if (!existsSync(resolve(this.#root, spec))) return idle;
    const doubtful = idle.filter((test) => !test.computedTitle && !isShared(test));
    if (doubtful.length === 0) return [];
    const text = readText(resolve(this.#root, spec)) ?? '';
    if (!isScript(spec)) return doubtful.filter(({ titles }) => !titles.every((title) => text.includes(title)));
    const { computed } = declaredTitles(text);
    let source: TestSource | undefined;
    const isLost = (title: string): boolean =>
      !holdsTitles(this.#root, spec, [title]) &&
      !computed.some((pattern) => pattern.test(bare(title))) &&
      !(source ??= new TestSource(this.#root, spec)).importsHaveTitle(title);
    return doubtful.filter(({ titles }) => titles.some(isLost));
  }

  /** Whether a test that has not passed yet may be this one, renamed in its spec or moved to another. */
  mayLiveOn(spec: string, { titles, variant, computedTitle }: RememberedTest, earlier: readonly string[]): boolean {
    const title = bare(titles.at(-1) ?? '');
    const isNew = (file: string, candidate: string, former: readonly string[] = []): boolean =>
      !this.#passed.has(JSON.stringify([file, candidate, variant])) &&
      !readSpecMemory(this.#root, file, this.#listing).memory.tests.some(
        (test) =>
          test.variant === variant &&
          bare(test.titles.at(-1) ?? '') === candidate &&
          test.titles.join() !== former.join(),
      );
    const text = readText(resolve(this.#root, spec));
    if (text !== undefined && !isScript(spec)) return !this.#hasRun(spec);
    const candidates = declaredTitles(text ?? '').written.filter((each) => each === title || !earlier.includes(each));
    if (candidates.some((candidate) => isNew(spec, candidate, titles))) return true;
    return this.#allSpecs().some(
      (other) =>
        other.file !== spec &&
        (computedTitle || !isScript(spec) ? basename(other.file) === basename(spec) : other.titles.includes(title)) &&
        isNew(other.file, title),
    );
  }

  #hasRun(spec: string): boolean {
    return [...this.#passed].some((name) => name.startsWith(`[${JSON.stringify(spec)},`));
  }

  #allSpecs(): { file: string; titles: readonly string[] }[] {
    return (this.#specs ??= [...new Set(this.#folders.flatMap(filesBelow))].map((path) => ({
      file: projectPath(this.#root, path),
      titles: isScript(path) ? declaredTitles(readText(path) ?? '').written : [],
    })));
  }
}

function filesBelow(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isFile()) return join(folder, entry.name);
    const isSkipped = !entry.isDirectory() || entry.name === 'node_modules' || entry.name.startsWith('.');
    return isSkipped ? [] : filesBelow(join(folder, entry.name));
  });
}
