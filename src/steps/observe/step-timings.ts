import { type Observations, timingKey } from '../../model/observations.js';
import type { TestRecord } from '../../model/records.js';
import { needsElement, type Outcome } from '../core/call.js';
import type { HealableStep } from '../heal/healable-step.js';
import type { Extension, RunStep } from '../run/extension.js';

/** How long each step of one test took on its own locator, for the report's trends. */
export class StepTimings implements Extension {
  readonly #timings = new Map<string, number>();

  async aroundStep<Result>(step: HealableStep<Result>, run: RunStep<Result>): Promise<Outcome<Result>> {
    const outcome = await run(step);
    if (!outcome.ok || !needsElement(step.call)) return outcome;
    const name = timingKey(step.call.usedAt?.file ?? step.spec, step.key);
    this.#timings.set(name, Math.max(this.#timings.get(name) ?? 0, Math.round(step.deadline.elapsed)));
    return outcome;
  }

  finish({ heals, file }: TestRecord): Pick<Observations, 'timings'> {
    for (const { key, usedAt } of heals) this.#timings.delete(timingKey(usedAt?.file ?? file, key));
    return { timings: Object.fromEntries(this.#timings) };
  }
}
