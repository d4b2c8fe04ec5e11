import type { Page } from '@playwright/test';
import type { ResolvedAction, ResolvedCheck } from '../../model/resolved-step.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { ask } from '../../browser/page-call.js';
import { type Details, type PerformedStep, Recorder } from '../learn/recorder.js';
import type { Spot } from '../browser/dispatch.js';
import { briefly } from '../browser/failure.js';
import { listedRequests, printExchange } from './inspect.js';
import { Launcher, type LaunchSettings } from './launcher.js';
import { entriesOf, linesOf, type LookRequest, printLines } from '../browser/look.js';
import { Origins } from '../browser/origins.js';
import { Refs } from '../browser/refs.js';
import { Secrets } from '../secrets.js';
import { RouteContext, type RouteSettings } from '../browser/route-context.js';

const DEFAULT_TIMEOUT_MS = 10_000;
const LOOK_AGAIN = 'Call browser_look for fresh refs.';
const SHOWN_NOTES = 30;
const MAX_NOTE = 300;

export interface SessionSettings extends LaunchSettings {
  /** The folder that holds `.mendwright/`. */
  readonly root: string;
  /** The environment variables that may be typed. */
  readonly secrets: readonly string[] | 'any';
  readonly origins?: readonly string[] | undefined;
  /** How long a step may take, in milliseconds. */
  readonly timeout?: number | undefined;
  /** Starts every ref. */
  readonly refPrefix?: string | undefined;
}

export type Notes = 'console' | 'errors' | 'requests' | 'steps';

/** An agent's browser: one page at a time, refs to its elements, and a log of the steps that ran on it. */
export class BrowserSession {
  readonly settings: RouteSettings;
  readonly refs: Refs;
  readonly #launcher: Launcher;
  #current: { readonly context: RouteContext; readonly recorder: Recorder } | undefined;
  #actedOn: RouteContext | undefined;
  #shown = new Set<string>();

  constructor(settings: SessionSettings) {
    const { root, timeout = DEFAULT_TIMEOUT_MS } = settings;
    this.settings = { root, timeout, secrets: new Secrets(settings.secrets), origins: new Origins(settings.origins) };
    this.refs = new Refs(settings.refPrefix);
    this.#launcher = new Launcher(settings);
  }

  /** The steps since the page was last started or adopted. Failed actions and checks are not among them. */
  get log(): readonly PerformedStep[] {
    return this.#current?.recorder.steps ?? [];
  }

  get hasPage(): boolean {
    return this.#current !== undefined && !this.#current.context.isGone;
  }

  /** Whether an action was made or tried through this session on the present page. */
  get hasActed(): boolean {
    return this.#actedOn === this.#current?.context;
  }

  get context(): RouteContext {
    return this.#live().context;
  }

  get recorder(): Recorder {
    return this.#live().recorder;
  }

  /** Starts again in a new browser context, with an empty log. */
  async start(): Promise<RouteContext> {
    return this.adopt(await this.#launcher.freshPage());
  }

  /** Works on a page that someone else opened, and will close. The log starts empty. */
  async adopt(page: Page, testIdAttribute?: string): Promise<RouteContext> {
    const context = await RouteContext.on(page, { ...this.settings, testIdAttribute });
    this.#current = { context, recorder: new Recorder(context) };
    this.#shown.clear();
    this.refs.forget();
    return context;
  }

  async open(
    address: string,
    fresh = false,
    parameters: Readonly<Record<string, string>> = {},
  ): Promise<PerformedStep> {
    const base = this.hasPage && address.startsWith('/') ? this.context.page.url() : undefined;
    const url = URL.parse(address.trim(), base)?.href ?? address;
    this.settings.origins.check(url);
    const { values } = fresh || !this.hasPage ? await this.start() : this.context;
    for (const [name, value] of Object.entries(parameters)) values.setParameter(name, value, 'declared');
    return this.act({ kind: 'action', method: 'goto', args: [url] }, undefined);
  }

  async act(action: ResolvedAction, ref: string | undefined, details?: Details): Promise<PerformedStep> {
    const spot = ref === undefined ? undefined : await this.spotOf(ref);
    const { origins } = this.settings;
    this.#actedOn = this.context;
    const step = await this.#explained(`${action.method} failed`, this.recorder.act(action, spot, details));
    return origins.blocked
      ? { ...step, outcome: `${origins.blocked} is not allowed, so the browser did not go there` }
      : step;
  }

  /** `word` says a failure in the terms in which the check was asked for. */
  check(
    check: ResolvedCheck,
    spot: Spot | undefined,
    details: Details,
    word: (error: unknown) => string,
  ): Promise<PerformedStep> {
    return this.#explained('the check does not hold', this.recorder.check(check, spot, details), word);
  }

  async spotOf(ref: string): Promise<Spot> {
    const { page } = this.context;
    const spot = await this.refs.spotOf(ref, LOOK_AGAIN);
    const tab = page.context().pages().indexOf(spot.frame.page()) + 1;
    if (spot.frame.page() === page) return spot;
    throw new UserError(
      `the ref ${ref} is in tab ${tab}. Go there first: browser_act with action "tab" and value ${tab}.`,
    );
  }

  /** The page in lines. `onlyNew` leaves out those that the last look had. */
  async look(request: LookRequest = {}, onlyNew = false): Promise<string> {
    const { context } = this;
    const url = context.page.url();
    if (url !== 'about:blank' && !url.startsWith('chrome-error:')) this.settings.origins.check(url);
    const all = linesOf(await entriesOf(context));
    const keys = all.map((line) => line.map(({ ref, printed }) => `${ref} ${printed}`).join());
    const kept = keys.filter((key) => this.#shown.has(key)).length;
    const lines = onlyNew ? all.filter((_, index) => !this.#shown.has(keys[index] ?? '')) : all;
    const status = context.network.statusOf(context.page) ?? 200;
    const title = plainText((await ask(context.page.title())) ?? '');
    const head = `${url} ${JSON.stringify(title)}${status >= 400 ? ` (HTTP ${status})` : ''}`;
    const summary = onlyNew && kept > 0 ? [lines.length > 0 ? 'New or changed:' : 'Nothing new is on the page.'] : [];
    this.#shown = new Set(keys);
    return [head, ...summary, ...(await printLines(this.refs, lines, request))].join('\n');
  }

  notes(kind: Notes): string {
    const { messages, thrown } = this.context.console;
    const requests = listedRequests(this.context).map((exchange, at) => `${at + 1}. ${printExchange(exchange)}`);
    const steps = this.log.map(
      ({ learnt, outcome, milliseconds }, index) =>
        `${index + 1}. ${learnt.purpose}: ${outcome || 'done'} (${milliseconds} ms)`,
    );
    const all = { console: messages, errors: thrown.map(String), requests, steps }[kind];
    const shown = kind === 'steps' ? all : all.slice(-SHOWN_NOTES);
    const lines = shown.map((note) => plainText(this.settings.secrets.hide(note)).slice(0, MAX_NOTE));
    return [...(all.length > shown.length ? [`(the last ${SHOWN_NOTES})`] : []), ...lines].join('\n') || 'None.';
  }

  close(): Promise<void> {
    this.#current = undefined;
    return this.#launcher.close();
  }

  #live(): { readonly context: RouteContext; readonly recorder: Recorder } {
    if (!this.#current) throw new UserError('no page is open. Call browser_open first.');
    if (this.#current.context.isGone)
      throw new UserError(
        'the browser crashed or was closed, and its page is lost. Call browser_open, which starts it again.',
      );
    return this.#current;
  }

  async #explained(what: string, running: Promise<PerformedStep>, word = briefly): Promise<PerformedStep> {
    try {
      return await running;
    } catch (error) {
      if (error instanceof UserError) throw error;
      this.#live();
      const { origins } = this.settings;
      if (origins.blocked) origins.check(origins.blocked);
      throw new UserError(`${what}: ${word(error)}. Call browser_look to see the page.`);
    }
  }
}
