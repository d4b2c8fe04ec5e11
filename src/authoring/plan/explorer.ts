import type { Page, Request, TestInfo } from '@playwright/test';
import { NetworkLog } from '../../browser/network-log.js';
import { quote } from '../../english/engine.js';
import { baseURLOf } from '../../hook/english-support.js';
import { plainText } from '../../model/plain-text.js';
import type { ViewElement } from '../../model/view.js';
import { pathPattern } from '../../secrets/path-pattern.js';
import { concernsOwn } from '../explore/attempt.js';
import { linkKey } from '../explore/controls.js';
import { AllowedDestinations } from '../explore/destinations.js';
import { ExplorationGuard } from '../explore/exploration-guard.js';
import { checkFirstPage } from '../explore/faults.js';
import { Marks } from '../explore/marks.js';
import { step } from '../explore/move.js';
import { objectionToMove } from '../explore/objections.js';
import { observe } from '../explore/observe.js';
import { OwnRecords } from '../explore/ownership.js';
import {
  type Bounds,
  type Exploration,
  type Omission,
  type PlannedStep,
  type Scenario,
  VISITS_RAN_OUT,
} from '../explore/scenario.js';
import { routeOf, type Screen } from '../explore/screen.js';
import { Visit } from '../explore/visit.js';
import { DeadEnd, type GuardedVisit, Walk } from '../explore/walk.js';
import type { Lead } from '../journeys/lead.js';
import { offersAt } from '../journeys/offers.js';
import { isOutage } from '../seed/english-on.js';
import { tell, type Work } from '../seed/job.js';
import { mentionsFlow } from './flow.js';
import { isNavigation, LeadQueue } from './lead-queue.js';
import { asCases } from './name-cases.js';
import { navigationCase, type Way } from './navigation-case.js';

const MOST_MOVES = 7;
const LINKS_PER_VISIT = 20;

const printLead = ({ trail, title }: Lead): string => `${title} on ${quote(trail.screen)}`;

const wordsOf = ({ name, url }: Screen): string => `${name} ${routeOf(url)}`;

/** Tries each lead once, and each from a fresh run of the seed, so that scenarios stand alone. Links share a visit. */
export class Explorer implements Work {
  readonly turns: number;
  readonly #marks = new Marks();
  readonly #rights: GuardedVisit['rights'];
  readonly #leads: LeadQueue;
  readonly #offered = new Set<string>();
  readonly #scenarios: Scenario[] = [];
  readonly #ways: Way[] = [];
  readonly #omissions: Omission[] = [];
  #first: { readonly url: URL; readonly step: PlannedStep } | undefined;
  #visits = 0;

  constructor(private readonly bounds: Bounds) {
    this.turns = bounds.maxVisits;
    this.#rights = { ...bounds, own: new OwnRecords(this.#marks) };
    this.#leads = new LeadQueue(bounds.flow);
  }

  get result(): Exploration {
    const navigation = this.#first && navigationCase(this.#first.step, this.#first.url, this.#ways);
    const left = this.#leads.all.map((lead) => ({ what: printLead(lead), why: VISITS_RAN_OUT }));
    return {
      visits: this.#visits,
      scenarios: asCases([...this.#scenarios, ...(navigation ? [navigation] : [])], this.#marks),
      notExplored: [...this.#omissions, ...left].map(({ what, why }) => ({ what: this.#marks.asVariable(what), why })),
    };
  }

  isDone(): boolean {
    return this.#visits > 0 && this.#leads.all.length === 0;
  }

  async takeTurn(page: Page, testInfo: TestInfo): Promise<void> {
    this.#marks.renew();
    const setting = await this.#arrive(page, testInfo);
    const { visit } = setting;
    const start = visit.url;
    if (this.#visits++ === 0) await this.#begin(setting);
    const lead = this.#leads.next();
    if (lead) tell(`visit ${this.#visits} of at most ${this.turns}: ${this.#marks.asVariable(printLead(lead))}`);
    if (lead) await this.#follow(lead, setting, start);
    for (let links = 1; lead && isNavigation(lead) && links < LINKS_PER_VISIT; links++) {
      const link = this.#leads.next(isNavigation);
      if (!link || !(await returnTo(start, setting))) break;
      await this.#follow(link, setting, start);
    }
    visit.close();
  }

  /** Goes to the first page with the guards in force. */
  async #arrive(page: Page, testInfo: TestInfo): Promise<GuardedVisit> {
    const [rights, { url }] = [this.#rights, this.bounds];
    const visit = new Visit(page, testInfo, this.#marks);
    const answered: Request[] = [];
    const guard = new ExplorationGuard(page, rights);
    const network = new NetworkLog(({ request }) => answered.push(request));
    network.listenTo(page.context());
    await guard.start();
    await visit.start(url && quote(url));
    await checkFirstPage(page, url === undefined || url.startsWith('/') ? baseURLOf(page) : url);
    const { origin } = this.#first?.url ?? visit.url;
    guard.origin = origin;
    const destinations = new AllowedDestinations(origin, rights);
    // Only Chromium lets a redirect be stopped.
    if (page.context().browser()?.browserType().name() === 'chromium') await destinations.enforce(page.context());
    return { visit, origin, rights, guard, destinations, network, answered };
  }

  async #begin(setting: GuardedVisit): Promise<void> {
    const { url } = this.bounds;
    const opening = step(url ? `Go to ${quote(url)}` : 'Wait for the page to load');
    const walk = await Walk.along({ steps: url ? [opening] : [], moves: [], screen: '' }, setting);
    const { screen } = walk;
    for (const why of new Set(setting.guard.stopped))
      this.#omissions.push({ what: `Part of ${quote(screen.name)}`, why });
    const blank = { ...screen, url: new URL('about:blank'), elements: [], heading: undefined, name: '' };
    const isInFlow = mentionsFlow(wordsOf(screen), this.bounds.flow);
    const expected = isInFlow ? await setting.visit.holding(observe(blank, screen, this.bounds.allowWrites)) : [];
    this.#offered.add(linkKey(setting.origin, routeOf(screen.url)));
    this.#first = { url: screen.url, step: { ...opening, expected } };
    await this.#collect(walk);
  }

  /** `start` is where this visit's seed ended. */
  async #follow(lead: Lead, setting: GuardedVisit, start: URL): Promise<void> {
    try {
      setting.destinations.objection = undefined;
      const walk = await Walk.along(lead.trail, setting);
      const from = walk.screen;
      const { scenario, leads = [], goesOn } = await lead.follow(walk);
      this.#leads.take(lead);
      this.#omissions.push(...walk.omissions);
      const about = [wordsOf(from), scenario.group, scenario.title, wordsOf(walk.screen)];
      if (mentionsFlow(about.join(' '), this.bounds.flow)) {
        if (isNavigation(lead)) this.#ways.push(scenario.steps.slice(this.bounds.url ? 1 : 0));
        else this.#scenarios.push(scenario);
      }
      // What a journey did to its own record needs no case of its own.
      const made = walk.trail.moves.map(({ move }) => `own ${this.#marks.asVariable(move.key)}`);
      if (lead.journey) this.#leads.drop(({ key, journey }) => !journey && made.includes(key));
      for (const each of leads.filter(({ key }) => this.#isNew(key))) this.#leads.add(each);
      if (goesOn) await this.#collect(walk);
    } catch (error) {
      if (isOutage(error)) throw error;
      this.#giveUp(lead, setting, start, error);
    }
  }

  #giveUp(lead: Lead, { guard }: GuardedVisit, start: URL, error: unknown): void {
    const [was, is] = [this.#first?.url ?? start, start].map(({ href }) => pathPattern(href));
    if (was !== is && !(error instanceof DeadEnd))
      throw new Error(`the seed used to end on ${was} and now ends on ${is}. Its session may have ended.`, {
        cause: error,
      });
    this.#leads.take(lead);
    const message = plainText((error as Error).message.split('\n')[0] ?? '');
    const why = error instanceof DeadEnd ? message : (guard.stopped[0] ?? `it failed: ${message}`);
    if (lead.otherwise && guard.stopped.length === 0) this.#leads.add({ ...lead.otherwise, trail: lead.trail });
    else this.#omissions.push({ what: printLead(lead), why: this.#marks.asVariable(why) });
  }

  async #collect(walk: Walk): Promise<void> {
    const { trail, screen, setting } = walk;
    // What was not allowed on another's record is tried again on one of ours.
    const whose = (element: ViewElement | undefined): string =>
      element && concernsOwn(this.#rights.own, element, screen) ? 'own ' : '';
    const { offers, omissions } = await offersAt(walk, ({ key, fields, isBlank }) =>
      this.#isNew(`${whose(fields[0])}${isBlank} ${key}`),
    );
    this.#omissions.push(...omissions);
    for (const offer of offers) {
      const { move } = offer;
      const owner = whose(move?.element);
      const lead = { ...offer, key: this.#marks.asVariable(owner + offer.key), trail };
      const objection = move && objectionToMove(move, setting.origin, this.#rights);
      // A link that is not allowed must not stand for a harmless one to the same page, nor that one for it.
      if ((move?.alias && this.#offered.has(owner + move.alias)) || !this.#isNew(lead.key + (objection ?? '')))
        continue;
      const why = trail.moves.length < MOST_MOVES ? objection : 'it is too far from the start';
      if (why) this.#omissions.push({ what: printLead(lead), why });
      else this.#leads.add(lead);
    }
  }

  #isNew(key: string): boolean {
    const general = this.#marks.asVariable(key);
    return !this.#offered.has(general) && this.#offered.add(general).has(general);
  }
}

/** False where the first page cannot be had again, as after a link that ended the session. */
async function returnTo(start: URL, { visit, guard }: GuardedVisit): Promise<boolean> {
  await guard.prepareFor('link', undefined);
  await visit.do(`Go to ${quote(start.href)}`).catch(() => undefined);
  return visit.url.href === start.href;
}
