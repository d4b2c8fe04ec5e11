import type { LookBudget } from '../../browser/time.js';
import { identityText, isOutdated, mergeTest } from '../../match/merge-memory.js';
import { TOO_MANY_STEPS } from '../../model/limits.js';
import { needsElement } from '../core/call.js';
import type { Phase } from '../../model/memory.js';
import type { TestRecord } from '../../model/records.js';
import type { FormerProjects } from '../../store/former-projects.js';
import type { TestSource } from '../../store/test-source.js';
import { LearntSteps } from './learnt-steps.js';
import { Recall } from './recall.js';
import { Refresh } from './refresh.js';
import { StepKeys } from './step-keys.js';
import type { LearningStep } from './learning-step.js';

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

type TestState = Pick<LearningStep, 'archive' | 'mode' | 'testLog' | 'readOptions' | 'effects'>;

interface OwnedMemory {
  readonly owner: Owner;
  readonly keys: StepKeys;
  readonly recall: Recall;
  readonly learntSteps: LearntSteps;
  readonly refresh: Refresh | undefined;
}

/** What one run of a test reads from memory and has to add to it, for each owner of its steps. */
export class TestMemory {
  readonly #host: MemoryHost;
  readonly #shared: TestState;
  readonly #source: TestSource;
  readonly #byOwner = new Map<string, OwnedMemory>();

  constructor(host: MemoryHost, shared: TestState, source: TestSource) {
    this.#host = host;
    this.#shared = shared;
    this.#source = source;
  }

  /** That of the test, hook or fixture that is running. */
  get current(): OwnedMemory {
    const { variant, formerProjects, lookBudget } = this.#host;
    const { archive, mode, testLog, readOptions } = this.#shared;
    const owner = this.#host.owner();
    const identity = { titles: owner.titles, variant };
    const name = owner.file + identityText(identity);
    const known = this.#byOwner.get(name);
    if (known) return known;
    if (mode !== 'record') for (const problem of archive.problemsOf(owner.file)) testLog.warnings.add(problem);
    const memory = {
      owner,
      recall: new Recall(archive, owner.file, identity, formerProjects),
      keys: new StepKeys(this.#source, readOptions.live),
      learntSteps: new LearntSteps(),
      refresh: lookBudget && new Refresh({ file: owner.file, ...identity }, archive.looks, lookBudget),
    };
    this.#byOwner.set(name, memory);
    return memory;
  }

  /** Tells a step whether it is to be learnt, and where to. */
  withLearning<Given extends LearningStep>(step: Given, isNested: boolean): Given {
    const { learntSteps, refresh } = this.current;
    const { call, known, testLog } = step;
    if (needsElement(call) && !known && learntSteps.isFull) testLog.warnings.add(TOO_MANY_STEPS);
    const isNew = !known || isOutdated(known);
    const look = !isNew && !isNested && !testLog.hasHealed && refresh?.isDue(known) ? refresh : undefined;
    const isOpen = !testLog.hasHealed && !learntSteps.isFull;
    return { ...step, learns: isNew || !!look, refresh: look, learntSteps: isOpen ? learntSteps : undefined };
  }

  learnt(): TestRecord['learnt'] {
    const { readOptions, effects, mode } = this.#shared;
    return [...this.#byOwner.values()].flatMap(({ owner: { file, titles }, learntSteps, recall }) => {
      const inherited = mode === 'record' ? undefined : recall.inherited(this.#shared.testLog.hasHealed);
      if (learntSteps.isEmpty && !inherited && mode !== 'record') return [];
      const known = mode === 'record' ? [] : (recall.test?.background ?? []);
      const background = new Set([...known, ...effects.background, ...learntSteps.polled]);
      const computedTitle = !titles.every((title) => this.#source.specHasTitle(title)) || undefined;
      const learnt = {
        titles,
        variant: this.#host.variant,
        computedTitle,
        background: [...background].sort(),
        steps: learntSteps.toSteps(readOptions, background),
      };
      return { file, ...(inherited ? mergeTest(inherited, learnt) : learnt), formerVariant: recall.formerVariant };
    });
  }

  looked(): TestRecord['looked'] {
    const { readOptions, effects } = this.#shared;
    return [...this.#byOwner.values()].flatMap(({ recall, refresh }) => {
      const background = [
        ...(recall.test?.background ?? []),
        ...effects.background,
        ...(refresh?.learntSteps.polled ?? []),
      ];
      return refresh?.looked(readOptions, new Set(background)) ?? [];
    });
  }
}
