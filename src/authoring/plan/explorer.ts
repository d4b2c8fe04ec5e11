import { randomBytes } from 'node:crypto';
import type { Page, TestInfo } from '@playwright/test';
import { NetworkLog } from '../../browser/network-log.js';
import { quote } from '../../english/engine.js';
import { baseURLOf } from '../../hook/english-support.js';
import { plainText } from '../../model/plain-text.js';
import type { ViewElement } from '../../model/view.js';
import { pathPattern } from '../../secrets/path-pattern.js';
import { isOutage } from '../seed/english-on.js';
import { tell, type Work } from '../seed/job.js';
import { attemptOf, concernsOwn, noteOwn } from './attempt.js';
import { controlMoves } from './controls.js';
import { AllowedDestinations } from './destinations.js';
import { ExplorationGuard } from './exploration-guard.js';
import { checkFirstPage, faultIn } from './faults.js';
import { mentionsFlow } from './flow.js';
import { formMoves, formsOn } from './forms.js';
import { type Move, step } from './move.js';
import { LEAVES, objectionToMove, type Rights } from './objections.js';
import { observe } from './observe.js';
import { type Attempt, OwnRecords } from './ownership.js';
import {
  type Bounds,
  type Exploration,
  type Omission,
  type PlannedResult,
  type PlannedStep,
  type Scenario,
  VISITS_RAN_OUT,
} from './scenario.js';
import { routeOf, type Screen } from './screen.js';
import { type KnownStep, Visit } from './visit.js';

/** The way from the seed's page to a screen. */
interface PathToScreen {
  readonly steps: readonly PlannedStep[];
  readonly moves: readonly { readonly move: Move; readonly known: readonly KnownStep[] }[];
  readonly screen: string;
}

interface UntriedMove {
  readonly trail: PathToScreen;
  readonly move: Move;
}

/** What watches the page during one visit. */
interface Watches {
  readonly guard: ExplorationGuard;
  readonly destinations: AllowedDestinations;
  readonly network: NetworkLog;
}

const MOST_MOVES = 7;

/** Letters only, since a case expects no text that looks generated. Without vowels, they spell no word of the app's. */
const newMark = (): string => Array.from(randomBytes(6), (byte) => 'bcdfghjkmnpqrtvw'[byte % 16]).join('');

const isDeclared = ({ observed }: PlannedResult): boolean => !observed;

const printLead = ({ trail, move }: UntriedMove): string => `${move.title} on ${quote(trail.screen)}`;

/** Tries each move once, nearest first, and each from a fresh run of the seed, so that scenarios stand alone. */
export class Explorer implements Work {
  readonly turns: number;
  readonly #leads: UntriedMove[] = [];
  readonly #offered = new Set<string>();
  readonly #scenarios: Scenario[] = [];
  readonly #omissions: Omission[] = [];
  readonly #own = new OwnRecords(newMark());
  readonly #rights: Rights;
  #firstPage = '';
  #visits = 0;
  #origin = '';

  constructor(private readonly bounds: Bounds) {
    this.turns = bounds.maxVisits;
    this.#rights = { ...bounds, own: this.#own };
  }

  get result(): Exploration {
    const left = this.#leads.map((lead) => ({ what: printLead(lead), why: VISITS_RAN_OUT }));
    return { visits: this.#visits, scenarios: this.#scenarios, notExplored: [...this.#omissions, ...left] };
  }

  isDone(): boolean {
    return this.#visits > 0 && this.#leads.length === 0;
  }

  async takeTurn(page: Page, testInfo: TestInfo): Promise<void> {
    const visit = new Visit(page, testInfo);
    const isFirst = this.#visits++ === 0;
    const { url } = this.bounds;
    const [guard, network] = [new ExplorationGuard(page, this.#rights), new NetworkLog()];
    network.listenTo(page.context());
    await guard.start();
    await visit.start(url && quote(url));
    await checkFirstPage(page, url === undefined || url.startsWith('/') ? baseURLOf(page) : url);
    this.#origin ||= new URL(page.url()).origin;
    const start = pathPattern(page.url());
    this.#firstPage ||= start;
    guard.origin = this.#origin;
    const destinations = new AllowedDestinations(this.#origin, this.#rights);
    // Only Chromium lets a redirect be stopped.
    if (page.context().browser()?.browserType().name() === 'chromium') await destinations.enforce(page.context());
    if (isFirst) await this.#begin(visit, guard);
    const wanted = this.#leads.findIndex(({ trail, move }) => this.#isInFlow(trail.screen, move.title, move.href));
    const [lead] = this.#leads.splice(Math.max(wanted, 0), 1);
    if (!lead) return;
    tell(`visit ${this.#visits} of at most ${this.turns}: ${printLead(lead)}`);
    const why = await this.#follow(lead, visit, { guard, destinations, network }).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      if (start !== this.#firstPage)
        throw new Error(
          `the seed used to end on ${this.#firstPage} and now ends on ${start}. Its session may have ended.`,
        );
      return guard.stopped[0] ?? `it failed: ${plainText((error as Error).message.split('\n')[0] ?? '')}`;
    });
    if (why) this.#omissions.push({ what: printLead(lead), why });
    visit.close();
  }

  async #begin(visit: Visit, guard: ExplorationGuard): Promise<void> {
    const screen = await visit.look();
    for (const why of new Set(guard.stopped)) this.#omissions.push({ what: `Part of ${quote(screen.name)}`, why });
    const { url } = this.bounds;
    const blank = { url: new URL('about:blank'), elements: [], heading: undefined, name: '' };
    const expected = await visit.holding(observe(blank, screen).map((text) => ({ text, observed: true })));
    const opening = step(url ? `Go to ${quote(url)}` : 'Wait for the page to load');
    if (expected.length > 0 && this.#isInFlow(screen.name, routeOf(screen.url)))
      this.#add(screen.name, 'See the first page', [{ ...opening, expected }], { screen: screen.url.pathname });
    await this.#collect(visit, screen, { steps: url ? [opening] : [], moves: [], screen: screen.name });
  }

  /** Returns why the move makes no scenario, if it does not. */
  async #follow(
    { trail, move }: UntriedMove,
    visit: Visit,
    { guard, destinations, network }: Watches,
  ): Promise<string | undefined> {
    for (const { move: earlier, known } of trail.moves) {
      // Each visit makes its records anew, under other ids.
      if (this.bounds.allowWrites) noteOwn(this.#own, await visit.look());
      else if (earlier.kind !== 'link') await visit.settle();
      await guard.prepareFor(earlier.kind, this.#attempt(earlier, visit));
      await visit.repeat(known);
    }
    const before = await visit.look();
    noteOwn(this.#own, before);
    await guard.prepareFor(move.kind, this.#attempt(move, visit));
    // What the page sends by itself, such as telemetry, is not the move's doing.
    const background = new Set(guard.stopped.splice(0));
    const failedBefore = network.failures.length;
    const [steps, known] = [[] as PlannedStep[], [] as KnownStep[]];
    for (const { text, expected } of move.steps) {
      known.push(...(await visit.do(text)));
      steps.push({ text, expected: await visit.holding(expected) });
    }
    const after = await visit.look();
    if (move.kind !== 'link') guard.noteMuted();
    const [stopped] = guard.stopped.filter((why) => !background.has(why));
    if (after.url.origin !== this.#origin) return stopped ?? LEAVES;
    const fault = faultIn(network.failures, failedBefore, this.#origin, this.bounds);
    if (fault) return `${fault}, which looks like a bug`;
    const hasArrived = move.kind === 'link' && after.url.href !== before.url.href;
    if (stopped && !hasArrived) return stopped;
    if (stopped) this.#omissions.push({ what: `Part of ${quote(after.name)}`, why: stopped });
    const seen = await visit.holding(observe(before, after).map((text) => ({ text, observed: true })));
    const withSeen = ({ text, expected }: PlannedStep): PlannedStep => ({
      text,
      expected: [...expected.filter(isDeclared), ...seen, ...expected.filter(({ observed }) => observed)],
    });
    const own = steps.map((each) => (each === steps.at(-1) ? withSeen(each) : each));
    const hasDeclared = steps.some(({ expected }) => expected.some(isDeclared));
    if (seen.length === 0 && !hasDeclared)
      return destinations.objection ?? 'it changed nothing that a test could check';
    const all = [...trail.steps, ...own];
    const subject =
      move.kind === 'link' ? { screen: after.url.pathname } : { screen: before.url.pathname, control: move.control };
    if (this.#isInFlow(before.name, routeOf(before.url), move.title, after.name, routeOf(after.url)))
      this.#add(
        hasArrived ? after.name : before.name,
        move.title,
        all,
        move.kind === 'limit' || move.isNegative ? undefined : subject,
      );
    // On the way to another scenario, one result is enough to show that a step has landed.
    const way = all.map(({ text, expected }) => ({ text, expected: expected.slice(0, 1) }));
    const moves = [...trail.moves, { move, known }];
    if (move.kind !== 'limit') await this.#collect(visit, after, { steps: way, moves, screen: after.name });
    return undefined;
  }

  #attempt(move: Move, { url }: Visit): Attempt {
    return attemptOf(move, url, this.#own);
  }

  #add(group: string, wanted: string, steps: readonly PlannedStep[], subject: Scenario['subject']): void {
    const repeats = this.#scenarios.filter(({ title }) => title.replace(/ \(\d+\)$/, '') === wanted).length;
    this.#scenarios.push({ group, title: repeats > 0 ? `${wanted} (${repeats + 1})` : wanted, steps, subject });
  }

  async #collect(visit: Visit, screen: Screen, trail: PathToScreen): Promise<void> {
    const moves: Move[] = [];
    noteOwn(this.#own, screen);
    // What was not allowed on another's record is tried again on one of ours.
    const whose = (element: ViewElement | undefined): string =>
      element && concernsOwn(this.#own, element, screen) ? 'own ' : '';
    const mark = this.bounds.allowWrites ? this.#own.mark : '';
    for (const form of formsOn(screen).filter(({ key, fields }) => this.#isNew(whose(fields[0]) + key))) {
      const found = await formMoves(form, screen, mark, (phrase) => visit.declaredBy(phrase));
      moves.push(...found.moves);
      this.#omissions.push(
        ...found.omissions.map(({ what, why }) => ({ what: `${what} on ${quote(screen.name)}`, why })),
      );
    }
    for (const move of [...moves, ...controlMoves(screen)]) {
      const owner = whose(move.element);
      if ((move.alias && this.#offered.has(owner + move.alias)) || !this.#isNew(owner + move.key)) continue;
      const why =
        trail.moves.length < MOST_MOVES
          ? objectionToMove(move, this.#origin, this.#rights)
          : 'it is too far from the start';
      if (why) this.#omissions.push({ what: printLead({ trail, move }), why });
      else this.#leads.push({ trail, move });
    }
  }

  #isNew(key: string): boolean {
    return !this.#offered.has(key) && this.#offered.add(key).has(key);
  }

  #isInFlow(...texts: readonly (string | undefined)[]): boolean {
    return mentionsFlow(texts.join(' '), this.bounds.flow);
  }
}
