import { printEffect } from '../../match/proof.js';
import { printRequest } from '../../model/effect.js';
import { plainText, withoutDigests } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { siteNamed } from '../browser/origins.js';
import type { BrowserSession } from './session.js';
import { type SaveRequest, toRoute } from '../learn/to-route.js';
import { UnfitElement } from '../replay/repair.js';
import type { RunResult } from '../replay/run-result.js';
import { Run } from '../replay/run.js';
import { RouteFiles } from '../files/route-files.js';
import { outputsOf, type Repair, type Route } from '../route.js';

const NEEDS_SIGN_IN = 'needs sign-in';
const MAX_FACT = 300;

export interface RouteSummary extends Pick<
  Route,
  'name' | 'description' | 'site' | 'parameters' | 'secrets' | 'retired'
> {
  readonly outputs: readonly string[];
  /** What a run sends to the site. */
  readonly writes: readonly string[];
}

export interface RouteDetails extends RouteSummary {
  readonly steps: readonly { readonly purpose: string; readonly check?: string | undefined }[];
  readonly repairs: readonly Repair[];
  readonly facts: readonly string[];
}

export interface RouteList {
  readonly routes: readonly RouteSummary[];
  /** By site. */
  readonly facts: Readonly<Record<string, readonly string[]>>;
  /** Files that could not be read. */
  readonly problems?: readonly string[] | undefined;
}

export interface RunRequest {
  readonly name: string;
  readonly parameters?: Readonly<Record<string, string>> | undefined;
  /** Start from the beginning, although the last run stopped after a write. */
  readonly restart?: boolean | undefined;
}

/** Everything that the command line and the MCP server can do with routes. */
export class Routes {
  readonly #files: RouteFiles;
  #waiting: Run | undefined;

  constructor(private readonly browser: BrowserSession) {
    this.#files = new RouteFiles(browser.settings.root);
  }

  get isWaiting(): boolean {
    return this.#waiting !== undefined && this.browser.hasPage;
  }

  list(named?: string): RouteList {
    const site = named === undefined ? undefined : siteNamed(named);
    const hostOf = (origin: string): string => origin.replace(/^\w+:\/\/(?:www\.)?/, '');
    const problems: string[] = [];
    const attempt = <T>(read: () => T): T[] => {
      try {
        return [read()];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        problems.push(error.message);
        return [];
      }
    };
    const all = this.#files.names().flatMap((name) => attempt(() => summaryOf(this.#files.read(name))));
    const routes = all.filter((route) => !site || hostOf(route.site) === hostOf(site));
    const sites = new Set([...(site ? [site] : []), ...routes.map((route) => route.site)]);
    const facts = [...sites].flatMap((each) => attempt(() => [each, this.#files.facts(each)] as const));
    return {
      routes,
      facts: Object.fromEntries(facts.filter(([, list]) => list.length > 0)),
      problems: problems.length > 0 ? problems : undefined,
    };
  }

  /** What is worth knowing before a site is explored. */
  hintsFor(site: string): string[] {
    const { routes, facts } = this.list(site);
    const [live, known] = [
      routes.filter(({ retired }) => !retired).map(({ name }) => name),
      Object.values(facts).flat(),
    ];
    return [
      ...(live.length > 0 ? [`Routes for this site: ${live.join(', ')}`] : []),
      ...(known.length > 0 ? [`Facts about this site: ${known.join('; ')}`] : []),
    ];
  }

  show(name: string): RouteDetails {
    const route = this.#files.read(name);
    const steps = route.steps.map(({ purpose, landing }) => {
      const checks = [
        landing && withoutDigests(printEffect(landing.effect)),
        landing?.reads?.[0] && `fetched ${landing.reads[0]}`,
        landing?.changesPage && 'changed the page',
      ];
      return { purpose, check: checks.filter(Boolean).join(', ') || undefined };
    });
    return { ...summaryOf(route), steps, repairs: route.repairs ?? [], facts: this.#files.facts(route.site) };
  }

  /** Throws unless a route may be saved under this name. */
  checkFree({ name, replace }: SaveRequest): void {
    const other = this.#files.names().find((each) => each.toLowerCase() === name.toLowerCase());
    if (other && other !== name)
      throw new UserError(`there is a route "${other}" already. Use that spelling, or another name.`);
    if (other && !replace && !this.#files.read(name).retired)
      throw new UserError(`there is a route "${name}" already. Choose another name, or ask to replace it.`);
  }

  /** Saves the browser's log as a route. */
  async save(request: SaveRequest): Promise<RouteDetails> {
    const route = toRoute(this.browser.log, this.browser.context, request);
    this.checkFree(request);
    this.#files.write(route);
    if (route.steps.some(({ target }) => target?.isPassword)) await this.note(route.site, NEEDS_SIGN_IN);
    return this.show(route.name);
  }

  async note(site: string, fact: string): Promise<RouteList> {
    const text = plainText(this.browser.settings.secrets.hide(fact)).trim();
    if (!text || text.length > MAX_FACT)
      throw new UserError(`a fact is one short sentence, of at most ${MAX_FACT} characters.`);
    await this.#files.changeFacts(siteNamed(site), (facts) => [...facts, text]);
    return this.list(site);
  }

  forget(name: string): void {
    this.#files.forget(name);
  }

  async run({ name, parameters = {}, restart }: RunRequest, signal?: AbortSignal): Promise<RunResult> {
    const route = this.#files.read(name);
    if (route.retired) {
      const facts = this.#files.facts(route.site);
      throw new UserError(
        `the route "${name}" is retired: ${route.retired}. Learn it again.${facts.length > 0 ? ` Facts about the site: ${facts.join('; ')}.` : ''}`,
      );
    }
    checkParameters(route, parameters);
    const secrets = route.secrets.map((each) => [each, this.browser.settings.secrets.fromEnvironment(each)] as const);
    const writes = this.#files.unfinishedWrites(name);
    if (writes.length > 0 && !restart)
      throw new UserError(
        `the last run of "${name}" did not finish, and had sent ${writes.join(', ')}. Repair it to go on, or ask for a restart, which sends that again.`,
      );
    await this.#files.migrate(route);
    this.#files.noteWrites(name, []);
    this.#waiting = undefined;
    const context = await this.browser.start();
    for (const [each, value] of Object.entries(parameters))
      context.values.setParameter(each, value, route.faint?.includes(each) ? 'faint' : 'declared');
    for (const [each, value] of secrets) context.values.setSecret(each, value);
    const run = new Run(route, context, this.#files, this.browser.refs);
    return this.#conclude(run, await run.proceed(signal));
  }

  async repair(ref: string, signal?: AbortSignal): Promise<RunResult> {
    const run = this.#waiting;
    if (!run) throw new UserError('no run is waiting for a repair, so the ref is stale. Run the route first.');
    if (!this.browser.hasPage || this.browser.context !== run.context || this.browser.hasActed)
      throw new UserError(
        `the page has changed since "${run.route.name}" stopped, so the ref is stale. Run the route again.`,
      );
    const spot = await this.browser.refs.spotOf(ref, 'Take a ref from the latest repair request.');
    this.#waiting = undefined;
    try {
      return await this.#conclude(run, await run.repair(spot, signal));
    } catch (error) {
      if (error instanceof UnfitElement) this.#waiting = run;
      throw error;
    }
  }

  async #conclude(run: Run, result: RunResult): Promise<RunResult> {
    if (result.status === 'repair') this.#waiting = run;
    if (result.status === 'sign-in') await this.note(run.route.site, NEEDS_SIGN_IN);
    return this.browser.settings.secrets.hideIn(result);
  }
}

function summaryOf(route: Route): RouteSummary {
  const { name, description, site, parameters, secrets, retired, steps } = route;
  const writes = steps.flatMap(({ landing }) => (landing?.effect.writes ?? []).map(printRequest));
  return { name, description, site, parameters, secrets, outputs: outputsOf(route), writes, retired };
}

function checkParameters({ name, parameters }: Route, given: Readonly<Record<string, string>>): void {
  const takes = `It takes ${parameters.length > 0 ? parameters.join(', ') : 'none'}.`;
  const unknown = Object.keys(given).find((each) => !parameters.includes(each));
  if (unknown) throw new UserError(`the route "${name}" has no parameter "${unknown}". ${takes}`);
  const missing = parameters.filter((each) => !Object.hasOwn(given, each) || !given[each]?.trim());
  if (missing.length > 0) throw new UserError(`the route "${name}" needs a value for ${missing.join(', ')}.`);
}
