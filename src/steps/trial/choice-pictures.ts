import { join } from 'node:path';
import { ask } from '../../browser/page-call.js';
import { maskPhoto } from '../../browser/pictures/mask.js';
import { type Photo, takePhoto } from '../../browser/pictures/photo.js';
import type { PageTargets } from '../../model/page-api.js';
import { namesIn } from '../../store/read-text.js';
import { saveTargets } from '../../store/targets.js';
import { writeText } from '../../store/write-text.js';
import type { Step } from '../core/step.js';
import { slotOf } from './slot.js';
import { lookForTargets, namedTargets } from './step-targets.js';

const PATIENCE_MS = 1_500;

type Taken = readonly [Photo | undefined, PageTargets | undefined];

/** Pictures of the page at a test's broken steps, on which a person can point at the right element. */
export class ChoicePictures {
  /** By slot, the path of each picture that has been saved. */
  readonly saved: Record<string, string> = {};
  readonly #folder: string;
  readonly #taken = new Map<string, { readonly step: Step; readonly taking: Promise<Taken> }>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  get hasUnsaved(): boolean {
    return [...this.#taken.keys()].some((slot) => !this.saved[slot]);
  }

  /** The tests of one run share a slot's picture. An action would change the page, so only that waits for it. */
  async take(step: Step): Promise<void> {
    const { frame, use, chain } = step.call;
    const slot = slotOf(step);
    const isInFrame =
      !!frame.parentFrame() || chain.some(({ method }) => /^(?:frameLocator|contentFrame)$/.test(method));
    if (use.collection || isInFrame || this.#taken.has(slot)) return;
    if (namesIn(this.#folder).some((name) => name.startsWith(nameStart(slot)))) return;
    const taking = Promise.all([
      ask(takePhoto(frame, undefined, PATIENCE_MS), PATIENCE_MS),
      ask(lookForTargets(step), PATIENCE_MS),
    ]);
    this.#taken.set(slot, { step, taking });
    if (use.kind === 'action') await taking;
  }

  /** `hidden` is painted over. */
  async save(hidden: readonly string[]): Promise<void> {
    for (const [slot, { step, taking }] of this.#taken) {
      const [photo, seen] = this.saved[slot] ? [] : await taking;
      const png =
        photo && seen && String(seen.scroll) === String(photo.before.scroll) && (await maskPhoto(photo, hidden));
      if (!png) continue;
      const path = join(this.#folder, `${nameStart(slot)}${process.pid}.png`);
      const { scroll, targets } = namedTargets(step, seen, hidden);
      writeText(path, png);
      saveTargets(path, {
        size: photo.before.size,
        scroll,
        targets: targets.map(({ ref: _ref, ...target }) => target),
      });
      this.saved[slot] = path;
    }
  }
}

/** The workers of one run have one parent. */
const nameStart = (slot: string): string => `${slot}-${process.ppid}-`;
