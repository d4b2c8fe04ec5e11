import { getOrInsert } from '../model/get-or-insert.js';
import type { RememberedTest, SpecMemory } from '../model/memory.js';
import { type EarlierHeal, readEarlierHeals } from './cache.js';
import { Looks } from './looks.js';
import {
  type Listing,
  listMemory,
  memoriesIn,
  problemsIn,
  readAllMemory,
  readSpecMemory,
  type StoredSpec,
} from './read-memory.js';
import { readWordings } from './wordings.js';

/** A project's memory, as one process reads it: each file once, and other specs' only when something is broken. */
export class Archive {
  /** What pages were seen to poll while a broken step waited. Later steps do not wait long enough to see it. */
  readonly polled = new Set<string>();
  readonly #specs = new Map<string, StoredSpec>();
  #looks: Looks | undefined;
  #listing: Listing | undefined;
  #all: readonly SpecMemory[] | undefined;
  #wordings: ReadonlyMap<number, string> | undefined;
  #earlierHeals: Map<string, EarlierHeal> | undefined;

  constructor(readonly root: string) {}

  testsOf(spec: string): readonly RememberedTest[] {
    return this.#read(spec).memory.tests;
  }

  /** Why files of this spec are not used. */
  problemsOf(spec: string): string[] {
    return problemsIn(this.#read(spec).files);
  }

  all(): readonly SpecMemory[] {
    return (this.#all ??= memoriesIn(readAllMemory(this.root)));
  }

  /** What a digest stood for when this machine learnt it. */
  wordingOf(hash: number): string | undefined {
    return (this.#wordings ??= readWordings(this.root)).get(hash);
  }

  get looks(): Looks {
    return (this.#looks ??= new Looks(this.root));
  }

  /** Those of earlier runs, and those that this process adds. */
  get earlierHeals(): Map<string, EarlierHeal> {
    return (this.#earlierHeals ??= readEarlierHeals(this.root));
  }

  #read(spec: string): StoredSpec {
    return getOrInsert(this.#specs, spec, () =>
      readSpecMemory(this.root, spec, (this.#listing ??= listMemory(this.root))),
    );
  }
}
