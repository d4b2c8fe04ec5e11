import type { Frame } from '@playwright/test';
import { delayClosing } from '../../browser/delay-closing.js';
import type { Proof } from '../../match/proof.js';
import type { WriteGuard } from '../../browser/write-guard.js';
import type { ElementFacts } from '../../model/fingerprint.js';
import type { StepKey } from '../../model/memory.js';
import type { Description, WatchRequest } from '../../model/page-api.js';
import { awaitProof, stoppedProof } from './await-proof.js';
import { EffectWindow } from './effect-window.js';
import type { Tolerance } from '../../match/writes.js';
import type { Effect } from '../../model/effect.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import type { NetworkLog } from '../../browser/network-log.js';

/** What a healed step must do, and what else it may send. */
export interface Expectation {
  readonly remembered: Effect;
  readonly tolerance: Tolerance;
}

/** What a healed step still owes. */
export interface PendingProof extends Expectation {
  readonly key: StepKey;
  /** In force until the proof is settled. */
  readonly writeGuard: WriteGuard;
  /** It is a drop target's, so a heal of the dragged element shares its window. */
  readonly isDrop?: boolean | undefined;
  /** Only in a trial: an effect with which the remembered one is waited for no longer. */
  readonly excuses?: ((observed: Effect) => boolean) | undefined;
  settled(proof: Proof): void;
}

interface Opening extends Pick<Description, 'fields'> {
  readonly pending?: PendingProof;
}

/** Something that must stay true of a heal until the test ends. */
export type Guard = () => Promise<void>;

/** Between actions, only the latest guards are run. */
const RECENT_GUARDS = 4;
const CHOICE_ROLE = /^(?:option|radio|menuitemradio|menuitemcheckbox|treeitem)$/;

/** Keeps the one open effect window of a test, and the proofs that are due. */
export class Effects {
  /** The writes that were stopped, by the step that sent them. */
  readonly stopped: { readonly key: StepKey; readonly objection: string }[] = [];
  /** Told the proof of the drag that comes next, whose target was healed. */
  healedDrop: Pick<PendingProof, 'key' | 'settled'> | undefined;
  readonly #network: NetworkLog;
  readonly #readOptions: ReadOptions;
  readonly #idle: EffectWindow[] = [];
  readonly #guards: Guard[] = [];
  /** More than one where actions run at the same time. */
  readonly #due: { window: EffectWindow; readonly pending: PendingProof }[] = [];
  readonly #beforeClosing: () => Promise<void>;
  /** The latest first, since two may be for one page. */
  readonly #closingDelays: (() => void)[] = [];
  #current: EffectWindow | undefined;
  #settling: Promise<void> = Promise.resolve();

  /** `beforeClosing` runs when a page is about to close while a proof is due. */
  constructor(network: NetworkLog, readOptions: ReadOptions, beforeClosing: () => Promise<void>) {
    this.#beforeClosing = beforeClosing;
    this.#network = network;
    this.#readOptions = readOptions;
  }

  /** `fields` spares a round trip where the step's capture has brought them along. */
  open(frame: Frame, watch: WatchRequest, { pending, fields }: Opening): EffectWindow {
    const window = new EffectWindow(frame, this.#network, this.#readOptions, watch);
    if (watch.aspect === 'page') void this.#network.values.noteFields(frame, this.#network.happenings.length, fields);
    for (const due of this.#due) if (pending && due.pending.isDrop) due.window = window;
    if (pending) this.#closingDelays.unshift(delayClosing(frame.page(), this.#beforeClosing));
    if (pending) this.#due.push({ window, pending });
    else this.#current = window;
    return window;
  }

  /** Opens a window that belongs to no action, so that what the page sends by itself is known. */
  openIdle(frame: Frame): void {
    const window = new EffectWindow(frame, this.#network, this.#readOptions);
    this.#current = window;
    this.#idle.push(window);
  }

  /** What the page has sent in the last `ms`, as far as it was listened to. */
  lookBack(frame: Frame, ms: number): EffectWindow {
    return new EffectWindow(frame, this.#network, this.#readOptions, undefined, this.#network.placeOf(ms));
  }

  /** Which option a test picks can differ from run to run, as with a select. */
  noteChoice({ role, hostRole, name, text }: ElementFacts): void {
    if (CHOICE_ROLE.test(role ?? hostRole ?? ''))
      this.#network.values.noteChoice(name ?? text ?? '', this.#network.happenings.length);
  }

  get background(): string[] {
    return this.#idle.flatMap((window) => window.requests('all'));
  }

  async close(ended?: Description['ended']): Promise<void> {
    const current = this.#current;
    this.#current = undefined;
    await current?.close(ended);
  }

  guard(guard: Guard): void {
    this.#guards.push(guard);
  }

  /** Settles the proof that is due, waiting for it at most `patience` milliseconds. */
  settle(patience: number, guards: 'recent' | 'all'): Promise<void> | undefined {
    if (this.#due.length === 0 && this.#guards.length === 0) return undefined;
    const run = async (): Promise<void> => {
      for (const { window, pending } of this.#due.splice(0)) {
        const { key, remembered, tolerance, writeGuard, excuses } = pending;
        const { stopped } = writeGuard;
        const proof = await awaitProof(window, remembered, this.#readOptions, {
          tolerance,
          patience,
          excuses,
          stopped,
        }).finally(() => writeGuard.stop());
        this.stopped.push(...stopped.map((objection) => ({ key, objection })));
        pending.settled(stopped[0] ? stoppedProof(stopped[0]) : proof);
      }
      if (this.#due.length === 0) for (const end of this.#closingDelays.splice(0)) end();
      await Promise.all(this.#guards.slice(guards === 'all' ? 0 : -RECENT_GUARDS).map((guard) => guard()));
    };
    return (this.#settling = this.#settling.then(run, run));
  }
}
