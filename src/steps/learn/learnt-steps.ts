import { keyText } from '../../match/align.js';
import { toRememberedEffect } from '../../match/proof.js';
import type { Fingerprint } from '../../model/fingerprint.js';
import { LIMITS } from '../../model/limits.js';
import type { RememberedStep, StepKey } from '../../model/memory.js';
import type { EffectWindow } from '../prove/effect-window.js';
import { type ReadOptions, withoutHanded } from '../../match/mask-facts.js';

const TIME_BUCKETS_S = [2, 5, 10, 30, 60];

interface LearntStep {
  readonly key: StepKey;
  readonly fingerprint?: Fingerprint | undefined;
  readonly window?: EffectWindow | undefined;
  readonly waitedMs?: number | undefined;
  readonly optional?: boolean | undefined;
  readonly negative?: RememberedStep['negative'];
}

/** What a test has to teach, should it pass. */
export class LearntSteps {
  readonly #learntSteps = new Map<string, LearntStep>();

  note(key: StepKey, learnt: Omit<LearntStep, 'key'> = {}): void {
    this.#learntSteps.set(keyText(key), { ...this.#learntSteps.get(keyText(key)), ...learnt, key });
  }

  get isFull(): boolean {
    return this.#learntSteps.size >= LIMITS.stepsInTest;
  }

  get isEmpty(): boolean {
    return ![...this.#learntSteps.values()].some(
      ({ fingerprint, optional, negative }) => fingerprint || optional || negative,
    );
  }

  get polled(): string[] {
    return [...this.#learntSteps.values()].flatMap(({ window }) => window?.requests('polled') ?? []);
  }

  toSteps(readOptions: ReadOptions, background: ReadonlySet<string>): RememberedStep[] {
    return [...this.#learntSteps.values()].map(({ key, fingerprint, window, waitedMs = 0, optional, negative }) => {
      const effect = window && { ...toRememberedEffect(window.effect(), background), firstReads: window.firstReads() };
      const appearsWithin =
        waitedMs < 1_000
          ? undefined
          : (TIME_BUCKETS_S.find((seconds) => waitedMs <= seconds * 1_000) ?? TIME_BUCKETS_S.at(-1));
      return {
        ...key,
        negative,
        ...withoutHanded(readOptions, { fingerprint, effect, appearsWithin, optional }),
      };
    });
  }
}
