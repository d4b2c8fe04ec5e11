import type { Request } from '@playwright/test';
import type { NetworkLog } from '../../browser/network-log.js';
import { classify } from '../../browser/requests.js';
import { quote } from '../../english/engine.js';
import { attemptOf, noteOwn } from './attempt.js';
import type { AllowedDestinations } from './destinations.js';
import type { ExplorationGuard } from './exploration-guard.js';
import { faultIn } from './faults.js';
import type { Move } from './move.js';
import { LEAVES, objectionToMove, type Rights } from './objections.js';
import type { OwnRecords } from './ownership.js';
import type { Omission, PlannedResult, PlannedStep } from './scenario.js';
import { routeOf, type Screen } from './screen.js';
import { sightingsInAnswer, sightingsInRows } from './sightings.js';
import type { KnownStep, Visit } from './visit.js';

/** The way from the seed's page to a screen. */
export interface Trail {
  readonly steps: readonly PlannedStep[];
  readonly moves: readonly { readonly move: Move; readonly known: readonly KnownStep[] }[];
  readonly screen: string;
}

/** One visit, and what watches its page. */
export interface GuardedVisit {
  readonly visit: Visit;
  readonly origin: string;
  readonly rights: Rights & { readonly own: OwnRecords };
  readonly guard: ExplorationGuard;
  readonly destinations: AllowedDestinations;
  readonly network: NetworkLog;
  /** The requests that were answered since the last look. */
  readonly answered: Request[];
}

/** Its message says why a walk makes no scenario. */
export class DeadEnd extends Error {}

/** Waits for the page, and notes whose records it shows. */
async function look({ visit, rights: { own, allowWrites }, answered }: GuardedVisit): Promise<Screen> {
  const screen = await visit.look();
  if (!allowWrites) return screen;
  for (const request of answered.splice(0)) {
    const [{ pathname }, all] = [new URL(request.url()), await sightingsInAnswer(request)];
    // A record can also come without its name, as when only its new id is sent back.
    const sightings = all.filter(({ text }) => (classify(request).isWrite ? own.marks.areIn(text) : text !== ''));
    own.noteIds(pathname, sightings);
    own.note(sightings.map(({ id, text }) => ({ address: `${pathname}/${id}`, name: text })));
  }
  own.noteIds(routeOf(screen.url), await sightingsInRows(visit.page));
  return noteOwn(own, screen);
}

/** One try at a scenario. It makes moves under the guard, and keeps their steps and the results that held. */
export class Walk {
  readonly omissions: Omission[] = [];
  /** The screen before the last move. */
  before: Screen;
  #steps: readonly PlannedStep[];
  #moves: Trail['moves'];

  private constructor(
    readonly setting: GuardedVisit,
    trail: Trail,
    public screen: Screen,
  ) {
    // On the way to another scenario, one result is enough to show that a step has landed.
    this.#steps = trail.steps.map(({ text, expected }) => ({
      text,
      expected: [...expected.filter(({ observed }) => !observed), ...expected].slice(0, 1),
    }));
    [this.#moves, this.before] = [trail.moves, screen];
  }

  /** Goes the way again, and stands at its end. */
  static async along(trail: Trail, setting: GuardedVisit): Promise<Walk> {
    const { visit, guard, rights } = setting;
    for (const { move, known } of trail.moves) {
      // Each visit makes its records anew, under other ids.
      if (rights.allowWrites || move.kind !== 'link') await look(setting);
      await guard.prepareFor(move.kind, attemptOf(move, visit.url, rights.own));
      await visit.repeat(known);
    }
    return new Walk(setting, trail, await look(setting));
  }

  get trail(): Trail {
    return { steps: this.#steps, moves: this.#moves, screen: this.screen.name };
  }

  /** The last move was a link that led to another address. */
  get hasArrived(): boolean {
    return this.#moves.at(-1)?.move.kind === 'link' && this.screen.url.href !== this.before.url.href;
  }

  /** Throws a DeadEnd if the move is not allowed, leaves the app or meets a fault. */
  async make(move: Move): Promise<void> {
    const { visit, origin, rights, guard, network } = this.setting;
    const objection = objectionToMove(move, origin, rights);
    if (objection) throw new DeadEnd(objection);
    await guard.prepareFor(move.kind, attemptOf(move, visit.url, rights.own));
    // What the page sends by itself, such as telemetry, is not the move's doing.
    const background = new Set(guard.stopped.splice(0));
    const failedBefore = network.failures.length;
    const known: KnownStep[] = [];
    for (const step of move.steps) {
      const done = await visit.do(step.text, move.confirms && step === move.steps.at(-1));
      known.push(...done.known);
      this.#steps = [...this.#steps, { text: done.text, expected: await visit.holding(step.expected) }];
    }
    this.#moves = [...this.#moves, { move, known }];
    [this.before, this.screen] = [this.screen, await look(this.setting)];
    if (move.kind !== 'link') guard.noteMuted();
    const [stopped] = guard.stopped.filter((why) => !background.has(why));
    if (this.screen.url.origin !== origin) throw new DeadEnd(stopped ?? LEAVES);
    const fault = faultIn(network.failures, failedBefore, origin, rights);
    if (fault) throw new DeadEnd(`${fault}, which looks like a bug`);
    if (stopped && !this.hasArrived) throw new DeadEnd(stopped);
    if (stopped) this.omissions.push({ what: `Part of ${quote(this.screen.name)}`, why: stopped });
  }

  /** Adds the results that hold to the last step, and says whether any did. */
  async expect(results: readonly PlannedResult[]): Promise<boolean> {
    const [kept, last] = [await this.setting.visit.holding(results), this.#steps.at(-1)];
    if (last) this.#steps = this.#steps.with(-1, { ...last, expected: [...last.expected, ...kept] });
    return kept.length > 0;
  }

  /** Like `expect`, but a result that was not merely observed has to hold. */
  async require(results: readonly PlannedResult[]): Promise<boolean> {
    let hasAny = false;
    for (const result of results) {
      const holds = await this.expect([result]);
      if (!holds && !result.observed) throw new DeadEnd(`it could not be confirmed that ${result.text}`);
      hasAny ||= holds;
    }
    return hasAny;
  }

  /** The results say one thing in several ways, and the first that holds is kept. */
  async expectOneOf(results: readonly PlannedResult[]): Promise<boolean> {
    for (const result of results) if (await this.expect([result])) return true;
    return false;
  }
}
