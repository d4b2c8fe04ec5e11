import { keyText } from '../match/align.js';
import { toRememberedEffect } from '../match/proof.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { LIMITS } from '../model/limits.js';
import type { RememberedStep, StepKey } from '../model/memory.js';
import type { EffectWindow } from './effect-window.js';
import { type Lens, withoutHanded } from './lens.js';

const TIME_BUCKETS_S = [2, 5, 10, 30, 60];

interface Lesson {
  readonly key: StepKey;
  readonly fingerprint?: Fingerprint | undefined;
  readonly window?: EffectWindow | undefined;
  readonly waitedMs?: number | undefined;
  readonly optional?: boolean | undefined;
  readonly negative?: RememberedStep['negative'];
}

/** What a test has to teach, should it pass. */
export class Lessons {
  readonly #lessons = new Map<string, Lesson>();

  note(key: StepKey, lesson: Omit<Lesson, 'key'> = {}): void {
    this.#lessons.set(keyText(key), { ...this.#lessons.get(keyText(key)), ...lesson, key });
  }

  get isFull(): boolean {
    return this.#lessons.size >= LIMITS.stepsInTest;
  }

  get isEmpty(): boolean {
    return ![...this.#lessons.values()].some(
      ({ fingerprint, optional, negative }) => fingerprint || optional || negative,
    );
  }

  get polled(): string[] {
    return [...this.#lessons.values()].flatMap(({ window }) => window?.requests('polled') ?? []);
  }

  toSteps(lens: Lens, background: ReadonlySet<string>): RememberedStep[] {
    return [...this.#lessons.values()].map(({ key, fingerprint, window, waitedMs = 0, optional, negative }) => {
      const effect = window && toRememberedEffect(window.effect(), background);
      const appearsWithin =
        waitedMs < 1_000
          ? undefined
          : (TIME_BUCKETS_S.find((seconds) => waitedMs <= seconds * 1_000) ?? TIME_BUCKETS_S.at(-1));
      return {
        ...key,
        negative,
        ...withoutHanded(lens, { fingerprint, effect, appearsWithin, optional }),
      };
    });
  }
}
