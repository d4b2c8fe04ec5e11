import type { Frame } from '@playwright/test';
import type { LiveValues } from '../../secrets/placeholders.js';
import type { ElementFacts, Fingerprint } from '../../model/fingerprint.js';
import { type Observations, type Shot } from '../../model/observations.js';
import type { TestRecord } from '../../model/records.js';
import { nowKey, thenKey } from '../../store/pictures.js';
import type { Step } from '../core/step.js';
import { type Assessment, healKey } from '../heal/evidence.js';
import type { Extension } from '../run/extension.js';
import { within } from '../../browser/time.js';
import { maskPhoto } from '../../browser/pictures/mask.js';
import { type Photo, type Scene, shotIn, takePhoto } from '../../browser/pictures/photo.js';

/** A screenshot costs as much as several steps, so a worker tries few on each screen. */
const TRIES_PER_VIEW = 2;
const MAX_BROKEN_PER_WORKER = 100;
const PATIENCE_MS = { least: 300, most: 1_500 };
/** What an earlier test typed is masked too, if it is too long to turn up by chance. */
const LASTING_LENGTH = 8;

/** What the tests of one worker share. */
export class WorkerPictures {
  readonly scenes: (Scene & { readonly view: string })[] = [];
  readonly tries = new Map<string, number>();
  readonly broken = new Set<string>();
  readonly typed = new Set<string>();
}

const viewOf = (variant: string, { screen, dialog }: Fingerprint): string =>
  JSON.stringify([variant, screen.path, dialog]);

/** Takes the pictures of one test. A step that memory knows, and that works, gets no picture. */
export class StepPictures implements Extension {
  readonly #worker: WorkerPictures;
  readonly #live: LiveValues;
  readonly #variant: string;
  readonly #learnt = new Map<string, Fingerprint>();
  readonly #views = new Map<string, Promise<Photo | undefined>>();
  readonly #broken = new Map<string, { photo: Promise<Photo | undefined>; present: ElementFacts | undefined }>();
  #underWay: Promise<void> | undefined;

  constructor(variant: string, worker: WorkerPictures, live: LiveValues) {
    this.#variant = variant;
    this.#worker = worker;
    this.#live = live;
  }

  /** An action would change the screen, so it waits for the picture. True if it has, and so must look again. */
  async beforeLearntAction(step: Step, frame: Frame, fingerprint: Fingerprint | undefined): Promise<boolean> {
    const patience = patienceOf(step);
    this.#learn(step, frame, fingerprint, patience);
    if (!this.#underWay || !patience) return false;
    await within(patience, this.#underWay);
    this.#underWay = undefined;
    return true;
  }

  /** The test goes on at once. If it changes the page before the picture is taken, there is none. */
  afterLearntCheck(step: Step, frame: Frame, fingerprint: Fingerprint | undefined): void {
    this.#learn(step, frame, fingerprint, PATIENCE_MS.most);
  }

  /** Takes a broken step's picture while it waits anyway. True if a heal must look again, since time has passed. */
  async afterAssessment(step: Step, { memory, finding, permission }: Assessment): Promise<boolean> {
    const [{ frame }, remembered] = [finding.place, finding.sought.fingerprint];
    const { decision: outlook, element: present } = permission;
    const worker = this.#worker;
    // Until the last call, an element that is not there may only be late.
    const isDue =
      outlook === 'none'
        ? step.call.timeout !== 'immediate' && step.deadline.untilLastCall <= 0
        : outlook === 'review' || !step.archive.earlierHeals.has(healKey(memory.step));
    if (!isDue || frame.parentFrame() || worker.broken.size >= MAX_BROKEN_PER_WORKER) return false;
    const key = nowKey(this.#variant, step.key, remembered, present);
    const patience = outlook === 'automatic' ? patienceOf(step) : PATIENCE_MS.most;
    if (!patience || worker.broken.has(key)) return false;
    worker.broken.add(key);
    const photo = within(patience, takePhoto(frame, outlook === 'none' ? undefined : present, patience).catch(nothing));
    this.#broken.set(key, { photo, present });
    if (outlook === 'automatic') await photo;
    return outlook === 'automatic';
  }

  /** A picture needs its page. */
  async beforeClose(): Promise<void> {
    await Promise.all([...this.#views.values(), ...Array.from(this.#broken.values(), ({ photo }) => photo)]);
  }

  /** Pictures are masked only now, when all that the test types is known. */
  async finish(record: TestRecord): Promise<Pick<Observations, 'shots' | 'pictures'>> {
    const worker = this.#worker;
    const typed = [...this.#live.typed, ...worker.typed];
    for (const value of this.#live.typed) if (value.length >= LASTING_LENGTH) worker.typed.add(value);
    const pictures: Record<string, string> = {};
    const shots: Record<string, Shot> = {};
    const develop = async (pending: Promise<Photo | undefined>): Promise<Scene | undefined> => {
      const photo = await pending;
      const png = photo && (await maskPhoto(photo, typed).catch(nothing));
      if (!png) return undefined;
      pictures[photo.name] = png.toString('base64');
      return { name: photo.name, takenAt: photo.takenAt, before: photo.before };
    };

    const steps = [...record.heals, ...record.refusals];
    const reported = new Set(steps.map((step) => nowKey(this.#variant, step.key, step.remembered, step.present)));
    for (const [key, { photo, present }] of this.#broken) {
      const scene = reported.has(key) ? await develop(photo) : undefined;
      if (scene) shots[key] = shotIn(scene, present);
      else worker.broken.delete(key);
    }
    for (const [view, photo] of record.passed ? this.#views : []) {
      const scene = await develop(photo);
      if (scene) worker.scenes.unshift({ ...scene, view });
    }
    for (const [key, fingerprint] of record.passed ? this.#learnt : []) {
      const shot = this.#shotOf(fingerprint);
      if (shot) shots[key] = shot;
    }
    return { shots, pictures };
  }

  /** Starts the screen's picture, unless an earlier one shows this element. */
  #learn({ key }: Step, frame: Frame, fingerprint: Fingerprint | undefined, patience: number): void {
    const worker = this.#worker;
    if (!fingerprint?.box || frame.parentFrame()) return;
    this.#learnt.set(thenKey(this.#variant, key, fingerprint), fingerprint);
    const view = viewOf(this.#variant, fingerprint);
    const tries = worker.tries.get(view) ?? 0;
    if (!patience || this.#underWay || this.#views.has(view) || tries >= TRIES_PER_VIEW) return;
    if (this.#shotOf(fingerprint)) return;
    worker.tries.set(view, tries + 1);
    const pending = within(patience, takePhoto(frame, fingerprint, patience).catch(nothing));
    this.#views.set(view, pending);
    this.#underWay = pending.then((photo) => {
      this.#underWay = undefined;
      if (!photo) this.#views.delete(view);
    });
  }

  #shotOf(fingerprint: Fingerprint): Shot | undefined {
    const view = viewOf(this.#variant, fingerprint);
    return this.#worker.scenes
      .filter((scene) => scene.view === view)
      .map((scene) => shotIn(scene, fingerprint))
      .find(({ box }) => box);
  }
}

/** A picture may take from the first third of a step's time. Zero where too little of that is left, as on a busy machine. */
function patienceOf({ call, deadline }: Step): number {
  const spare =
    call.timeout === 'immediate'
      ? PATIENCE_MS.most
      : (deadline.untilLastCall + deadline.elapsed) / 3 - deadline.elapsed;
  return spare < PATIENCE_MS.least ? 0 : Math.ceil(Math.min(spare, PATIENCE_MS.most));
}

const nothing = (): undefined => undefined;
