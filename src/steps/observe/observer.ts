import type { Frame } from '@playwright/test';
import type { LiveValues } from '../../secrets/placeholders.js';
import type { ElementFacts, Fingerprint } from '../../model/fingerprint.js';
import type { StepKey } from '../../model/memory.js';
import { type Observations, type Shot, timingKey } from '../../model/observations.js';
import type { TestRecord } from '../../model/records.js';
import { nowKey, thenKey } from '../../store/pictures.js';
import type { StepCall } from '../call.js';
import { type Deadline, within } from '../../browser/time.js';
import { maskPhoto } from '../../browser/pictures/mask.js';
import { type Photo, type Scene, shotIn, takePhoto } from '../../browser/pictures/photo.js';

/** A screenshot costs as much as several steps, so a worker tries few on each screen. */
const TRIES_PER_VIEW = 2;
const MAX_BROKEN_PER_WORKER = 100;
const PATIENCE_MS = { least: 300, most: 1_500 };
/** What an earlier test typed is masked too, if it is too long to turn up by chance. */
const LASTING_LENGTH = 8;

/** What the tests of one worker share. */
export class Album {
  readonly scenes: (Scene & { readonly view: string })[] = [];
  readonly tries = new Map<string, number>();
  readonly broken = new Set<string>();
  readonly typed = new Set<string>();
}

interface Observed {
  readonly call: Pick<StepCall, 'usedAt' | 'timeout'>;
  readonly key: StepKey;
  readonly spec: string;
  readonly deadline: Deadline;
}

interface Sighted {
  readonly frame: Frame;
  readonly remembered: Fingerprint;
  readonly present: ElementFacts | undefined;
  readonly outlook: 'automatic' | 'repeat' | 'review' | 'none';
}

const viewOf = (variant: string, { screen, dialog }: Fingerprint): string =>
  JSON.stringify([variant, screen.path, dialog]);

/** Times the steps of one test and takes its pictures. A step that memory knows, and that works, gets no picture. */
export class Observer {
  readonly #album: Album | undefined;
  readonly #variant: string;
  readonly #timings = new Map<string, number>();
  readonly #learnt = new Map<string, Fingerprint>();
  readonly #views = new Map<string, Promise<Photo | undefined>>();
  readonly #broken = new Map<string, { photo: Promise<Photo | undefined>; present: ElementFacts | undefined }>();
  #underWay: Promise<void> | undefined;

  /** Without an album it takes no pictures. */
  constructor(variant: string, album: Album | undefined) {
    this.#variant = variant;
    this.#album = album;
  }

  passed({ call, key, spec, deadline }: Observed): void {
    const name = timingKey(call.usedAt?.file ?? spec, key);
    this.#timings.set(name, Math.max(this.#timings.get(name) ?? 0, Math.round(deadline.elapsed)));
  }

  /** An action would change the screen, so it waits for the picture. True if it has, and so must look again. */
  async beforeAction(step: Observed, frame: Frame, fingerprint: Fingerprint | undefined): Promise<boolean> {
    const patience = patienceOf(step);
    this.#learn(step, frame, fingerprint, patience);
    if (!this.#underWay || !patience) return false;
    await within(patience, this.#underWay);
    this.#underWay = undefined;
    return true;
  }

  /** The test goes on at once. If it changes the page before the picture is taken, there is none. */
  afterCheck(step: Observed, frame: Frame, fingerprint: Fingerprint | undefined): void {
    this.#learn(step, frame, fingerprint, PATIENCE_MS.most);
  }

  /** Takes a broken step's picture while it waits anyway. True if a heal must look again, since time has passed. */
  async broken(step: Observed, { frame, remembered, present, outlook }: Sighted): Promise<boolean> {
    const album = this.#album;
    // Until the last call, an element that is not there may only be late.
    const isDue =
      outlook === 'none' ? step.call.timeout !== 'immediate' && step.deadline.untilLastCall <= 0 : outlook !== 'repeat';
    if (!album || !isDue || frame.parentFrame() || album.broken.size >= MAX_BROKEN_PER_WORKER) return false;
    const key = nowKey(this.#variant, step.key, remembered, present);
    const patience = outlook === 'automatic' ? patienceOf(step) : PATIENCE_MS.most;
    if (!patience || album.broken.has(key)) return false;
    album.broken.add(key);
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
  async finish(record: TestRecord, live: LiveValues): Promise<Pick<Observations, 'timings' | 'shots' | 'pictures'>> {
    const album = this.#album;
    const typed = [...live.typed, ...(album?.typed ?? [])];
    for (const value of live.typed) if (value.length >= LASTING_LENGTH) album?.typed.add(value);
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
      else album?.broken.delete(key);
    }
    for (const [view, photo] of record.passed ? this.#views : []) {
      const scene = await develop(photo);
      if (scene) album?.scenes.unshift({ ...scene, view });
    }
    for (const [key, fingerprint] of record.passed ? this.#learnt : []) {
      const shot = this.#shotOf(fingerprint);
      if (shot) shots[key] = shot;
    }
    for (const { key, usedAt } of record.heals) this.#timings.delete(timingKey(usedAt?.file ?? record.file, key));
    return { timings: Object.fromEntries(this.#timings), shots, pictures };
  }

  /** Starts the screen's picture, unless an earlier one shows this element. */
  #learn({ key }: Observed, frame: Frame, fingerprint: Fingerprint | undefined, patience: number): void {
    const album = this.#album;
    if (!album || !fingerprint?.box || frame.parentFrame()) return;
    this.#learnt.set(thenKey(this.#variant, key, fingerprint), fingerprint);
    const view = viewOf(this.#variant, fingerprint);
    const tries = album.tries.get(view) ?? 0;
    if (!patience || this.#underWay || this.#views.has(view) || tries >= TRIES_PER_VIEW) return;
    if (this.#shotOf(fingerprint)) return;
    album.tries.set(view, tries + 1);
    const pending = within(patience, takePhoto(frame, fingerprint, patience).catch(nothing));
    this.#views.set(view, pending);
    this.#underWay = pending.then((photo) => {
      this.#underWay = undefined;
      if (!photo) this.#views.delete(view);
    });
  }

  #shotOf(fingerprint: Fingerprint): Shot | undefined {
    const view = viewOf(this.#variant, fingerprint);
    return this.#album?.scenes
      .filter((scene) => scene.view === view)
      .map((scene) => shotIn(scene, fingerprint))
      .find(({ box }) => box);
  }
}

/** A picture may take from the first third of a step's time. Zero where too little of that is left, as on a busy machine. */
function patienceOf({ call, deadline }: Observed): number {
  const spare =
    call.timeout === 'immediate'
      ? PATIENCE_MS.most
      : (deadline.untilLastCall + deadline.elapsed) / 3 - deadline.elapsed;
  return spare < PATIENCE_MS.least ? 0 : Math.ceil(Math.min(spare, PATIENCE_MS.most));
}

const nothing = (): undefined => undefined;
