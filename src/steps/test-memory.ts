import { identityText, mergeTest } from '../match/merge-memory.js';
import type { Phase } from '../model/memory.js';
import type { TestRecord } from '../model/records.js';
import type { FormerProjects } from '../store/former-projects.js';
import type { TestSource } from '../store/test-source.js';
import { Lessons } from './lessons.js';
import { Recall } from './recall.js';
import { type LookBudget, Refresh } from './refresh.js';
import { StepKeys } from './step-keys.js';
import type { Shared } from './step.js';

/** Whose memory a step belongs to: the test's, or that of a hook or fixture that several tests share. */
export interface Owner {
  readonly file: string;
  readonly titles: readonly string[];
  readonly phase: Phase;
}

export interface MemoryHost {
  readonly variant: string;
  readonly formerProjects?: FormerProjects | undefined;
  /** Without it, known steps are not looked at again. */
  readonly lookBudget?: LookBudget | undefined;
  owner(): Owner;
}

interface OwnedMemory {
  readonly owner: Owner;
  readonly keys: StepKeys;
  readonly recall: Recall;
  readonly lessons: Lessons;
  readonly refresh: Refresh | undefined;
}

/** What one run of a test reads from memory and has to add to it, for each owner of its steps. */
export class TestMemory {
  readonly #host: MemoryHost;
  readonly #shared: Shared;
  readonly #source: TestSource;
  readonly #byOwner = new Map<string, OwnedMemory>();

  constructor(host: MemoryHost, shared: Shared, source: TestSource) {
    this.#host = host;
    this.#shared = shared;
    this.#source = source;
  }

  /** That of the test, hook or fixture that is running. */
  get current(): OwnedMemory {
    const { variant, formerProjects, lookBudget } = this.#host;
    const { archive, mode, ledger, lens } = this.#shared;
    const owner = this.#host.owner();
    const identity = { titles: owner.titles, variant };
    const name = owner.file + identityText(identity);
    const known = this.#byOwner.get(name);
    if (known) return known;
    if (mode !== 'record') for (const problem of archive.problemsOf(owner.file)) ledger.warnings.add(problem);
    const memory = {
      owner,
      recall: new Recall(archive, owner.file, identity, formerProjects),
      keys: new StepKeys(this.#source, lens.live),
      lessons: new Lessons(),
      refresh: lookBudget && new Refresh({ file: owner.file, ...identity }, archive.looks, lookBudget),
    };
    this.#byOwner.set(name, memory);
    return memory;
  }

  learnt(): TestRecord['learnt'] {
    const { lens, effects, mode } = this.#shared;
    return [...this.#byOwner.values()].flatMap(({ owner: { file, titles }, lessons, recall }) => {
      const inherited = mode === 'record' ? undefined : recall.inherited(this.#shared.ledger.hasHealed);
      if (lessons.isEmpty && !inherited && mode !== 'record') return [];
      const known = mode === 'record' ? [] : (recall.test?.background ?? []);
      const background = new Set([...known, ...effects.background, ...lessons.polled]);
      const computedTitle = !titles.every((title) => this.#source.specHasTitle(title)) || undefined;
      const learnt = {
        titles,
        variant: this.#host.variant,
        computedTitle,
        background: [...background].sort(),
        steps: lessons.toSteps(lens, background),
      };
      return { file, ...(inherited ? mergeTest(inherited, learnt) : learnt), formerVariant: recall.formerVariant };
    });
  }

  looked(): TestRecord['looked'] {
    const { lens, effects } = this.#shared;
    return [...this.#byOwner.values()].flatMap(({ recall, refresh }) => {
      const background = [
        ...(recall.test?.background ?? []),
        ...effects.background,
        ...(refresh?.lessons.polled ?? []),
      ];
      return refresh?.looked(lens, new Set(background)) ?? [];
    });
  }
}
