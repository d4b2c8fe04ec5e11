import { setTimeout as sleep } from 'node:timers/promises';
import { type Proof, prove } from '../../match/proof.js';
import type { Tolerance } from '../../match/writes.js';
import type { Effect } from '../../model/effect.js';
import type { EffectWindow } from './effect-window.js';
import { filled, type ReadOptions, recognised } from '../../match/mask-facts.js';

const POLL_MS = 30;
/** A read that is still unanswered may yet fail, but a long poll never ends. */
const READ_PATIENCE_MS = 500;

export const stoppedProof = (objection: string): Proof => ({
  state: 'failed',
  detail: `it tried to send ${objection}; that was stopped`,
});

interface Waiting {
  readonly tolerance: Tolerance;
  readonly patience: number;
  readonly excuses?: ((observed: Effect) => boolean) | undefined;
  /** What the write guard has stopped so far. */
  readonly stopped?: readonly string[] | undefined;
}

/** Waits until a step has had its remembered effect, has clearly had another, or has run out of time. */
export async function awaitProof(
  window: EffectWindow,
  remembered: Effect,
  readOptions: ReadOptions,
  { tolerance, patience, excuses, stopped = [] }: Waiting,
): Promise<Proof> {
  const started = performance.now();
  for (;;) {
    await window.look();
    if (stopped[0]) return stoppedProof(stopped[0]);
    const waited = performance.now() - started;
    const observed = window.effect(remembered);
    const proof = prove(recognised(readOptions, remembered, observed), filled(readOptions, observed), tolerance);
    if (proof.state === 'failed') return proof;
    const awaitsAnswer = window.hasUnansweredWrite(remembered, tolerance.background);
    const isAnswered = !awaitsAnswer && (!window.hasUnanswered || waited >= READ_PATIENCE_MS);
    if (proof.state === 'proven' && isAnswered) return proof;
    if (waited >= patience || (waited >= READ_PATIENCE_MS && isAnswered && excuses?.(observed))) {
      if (proof.state === 'pending') return { ...proof, state: 'failed' };
      return awaitsAnswer ? { state: 'failed', detail: 'its request got no answer' } : proof;
    }
    await sleep(POLL_MS);
  }
}
