import { keyText } from '../../match/align.js';
import type { StepKey } from '../../model/memory.js';
import type { Heal, Refusal } from '../../model/records.js';
import { deadCheckNote, failedHealNote } from './messages.js';

/** A heal turned out wrong. It fails the test even if the test catches it. */
export class UnprovenHeal extends Error {}

/** What one test has to report. A step that is tried again keeps only its last entry. */
export class TestLog {
  readonly warnings = new Set<string>();
  /** Steps that are still looking for their element. One that runs into the test's timeout outlives the test. */
  readonly waiting = new Set<{ refusalSoFar(): Refusal | undefined }>();
  readonly #spec: string;
  readonly #heals = new Map<string, Heal>();
  readonly #refusals = new Map<string, Refusal>();
  #failure: UnprovenHeal | undefined;

  constructor(spec: string) {
    this.#spec = spec;
  }

  get heals(): Heal[] {
    return [...this.#heals.values()];
  }

  get refusals(): Refusal[] {
    return [...this.#refusals.values()];
  }

  get hasHealed(): boolean {
    return this.#heals.size > 0;
  }

  get failure(): UnprovenHeal | undefined {
    return this.#failure;
  }

  noteHeal(heal: Heal): void {
    this.#heals.set(keyText(heal.key), heal);
    this.#refusals.delete(keyText(heal.key));
  }

  noteRefusal(refusal: Refusal): void {
    this.#refusals.set(keyText(refusal.key), refusal);
  }

  notePassed(key: StepKey): void {
    if (this.#refusals.size > 0) this.#refusals.delete(keyText(key));
  }

  noteWaitingSteps(): void {
    for (const refusal of [...this.waiting].flatMap((step) => step.refusalSoFar() ?? [])) this.noteRefusal(refusal);
  }

  /** Whatever kept a dispatched heal from being proven, it must not pass. */
  failOnUnprovenHeal(): void {
    const open = this.heals.find(({ kind, proven }) => kind === 'action' && !proven);
    if (open && !this.#failure) this.disprove(open, 'its effect could not be observed');
  }

  /** For a refusal that no step's own error tells of. */
  failOn(refusal: Refusal): void {
    this.noteRefusal(refusal);
    this.#failure ??= new UnprovenHeal(deadCheckNote(refusal));
  }

  disprove(heal: Heal, proof: string): void {
    const failed = { ...heal, proven: false, proof };
    this.noteHeal(failed);
    if (this.#failure) return;
    this.#failure = new UnprovenHeal(failedHealNote(failed, this.#spec));
  }
}
