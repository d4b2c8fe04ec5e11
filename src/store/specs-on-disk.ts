import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { RememberedTest } from '../model/memory.js';
import type { TestRecord } from '../model/records.js';
import { declaredTitles } from './declared-titles.js';
import { isShared } from './memory-names.js';
import { isScript, projectPath } from './paths.js';
import { readSpecMemory, type Listing } from './read-memory.js';
import { readText } from './read-text.js';
import { unescaped, holdsTitles, TestSource } from './test-source.js';

/** The specs as they are on disk, and what this run has shown of them. */
export class SpecsOnDisk {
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
        passed ? JSON.stringify([file, unescaped(titles.at(-1) ?? ''), variant]) : [],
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
      !computed.some((pattern) => pattern.test(unescaped(title))) &&
      !(source ??= new TestSource(this.#root, spec)).importsHaveTitle(title);
    return doubtful.filter(({ titles }) => titles.some(isLost));
  }

  /** Whether a test that has not passed yet may be this one, renamed in its spec or moved to another. */
  mayLiveOn(spec: string, { titles, variant, computedTitle }: RememberedTest, earlier: readonly string[]): boolean {
    const title = unescaped(titles.at(-1) ?? '');
    const isNew = (file: string, candidate: string, former: readonly string[] = []): boolean =>
      !this.#passed.has(JSON.stringify([file, candidate, variant])) &&
      !readSpecMemory(this.#root, file, this.#listing).memory.tests.some(
        (test) =>
          test.variant === variant &&
          unescaped(test.titles.at(-1) ?? '') === candidate &&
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
