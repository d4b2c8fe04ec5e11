import type { LookBudget } from '../../browser/time.js';
import type { RememberedStep, TestIdentity } from '../../model/memory.js';
import type { Looked } from '../../model/records.js';
import type { Looks } from '../../store/looks.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import { LearntSteps } from './learnt-steps.js';

/** Chooses the known steps of one test that this run looks at again. The next run goes on where the budget ran out. */
export class Refresh {
  readonly learntSteps = new LearntSteps();
  readonly budget: LookBudget;
  readonly #test: TestIdentity & { readonly file: string };
  readonly #looks: Looks;
  readonly #start: number;
  #count = 0;
  #firstMissed: number | undefined;

  constructor(test: TestIdentity & { readonly file: string }, looks: Looks, budget: LookBudget) {
    this.#test = test;
    this.#looks = looks;
    this.budget = budget;
    this.#start = looks.startOf(test);
  }

  /** Call once for each known step, in order. */
  isDue(known: RememberedStep): boolean {
    if (!known.fingerprint) return false;
    const index = this.#count++;
    if (this.#looks.awaitsConfirmation(this.#test, known)) return true;
    if (index < this.#start) return false;
    if (!this.budget.isSpent) return true;
    this.#firstMissed ??= index;
    return false;
  }

  /** Nothing, if the run neither looked nor moved on. */
  looked(readOptions: ReadOptions, background: ReadonlySet<string>): Looked[] {
    const nextStart = this.#firstMissed ?? 0;
    const steps = this.learntSteps.toSteps(readOptions, background).filter(({ fingerprint }) => fingerprint);
    return steps.length > 0 || nextStart !== this.#start ? [{ ...this.#test, steps, nextStart }] : [];
  }
}
