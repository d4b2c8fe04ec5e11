import { setTimeout as sleep } from 'node:timers/promises';
import type { ResolvedAction } from '../../model/resolved-step.js';
import { distinctChains, link } from '../../model/chain.js';
import { isBackground } from '../../match/writes.js';
import { printRequest, type RequestFacts } from '../../model/effect.js';
import { printElementInContext } from '../../model/print-element.js';
import { countOf } from '../../locators/locate.js';
import { type Spot, useOf } from '../browser/dispatch.js';
import { originOf } from '../browser/origins.js';
import { awaitMessage } from '../browser/passing-messages.js';
import type { Refs } from '../browser/refs.js';
import type { RouteContext } from '../browser/route-context.js';
import { learnTarget } from '../learn/learn-target.js';
import { type Located, locateTarget } from '../browser/locate-target.js';
import { type Answer, whyDifferent } from '../browser/outputs.js';
import type { RouteFiles } from '../files/route-files.js';
import type { Output, Repair, Route, RouteStep, Target } from '../route.js';
import { absenceOf } from './absence.js';
import { controlsFor } from './controls.js';
import { failedRequest, type Landed, unusualNotice } from './landing.js';
import { MOST_PAGES, onTurnedPage, turnPage, wholeAnswer } from './pages.js';
import { findObstacle, type Halt, signsIn, stopped } from '../browser/obstacles.js';
import { awaitAnswer, replayAction, replayCheck } from './perform.js';
import { brokenSteps } from './rebuilt.js';
import { refuse, repairedStep, withOnlyExpectedWrites } from './repair.js';
import { NEXT, type RunResult } from './run-result.js';

const POLL_MS = 100;
const MAX_LOCATORS = 9;
const KEPT_REPAIRS = 20;

type Lost = Located & { readonly spot?: undefined };

/** One run of a route. It can wait at a step for a repair, and go on from there. */
export class Run {
  readonly #outputs: Record<string, Answer> = {};
  readonly #writes: string[] = [];
  readonly #healed: number[] = [];
  readonly #repaired = new Set<number>();
  #landed: Landed | undefined;
  #partial: { readonly index: number; readonly reason: string } | undefined;
  #index = 0;

  constructor(
    readonly route: Route,
    readonly context: RouteContext,
    private readonly files: RouteFiles,
    private readonly refs: Refs,
  ) {
    context.values.numbersJoinWords = route.steps.some(({ landing }) => landing?.notices);
    for (const request of route.background) context.requests.background.add(request);
    for (const request of route.endless) context.requests.endless.add(request);
  }

  get #step(): RouteStep {
    return this.route.steps[this.#index] as RouteStep;
  }

  async proceed(signal?: AbortSignal): Promise<RunResult> {
    for (; this.#index < this.route.steps.length; this.#index++) {
      signal?.throwIfAborted();
      const trouble = await this.#runStep();
      if (trouble) return 'status' in trouble ? this.#halt(trouble) : this.#requestRepair(trouble);
    }
    // A caller who has given up will try again, and must hear of the writes then.
    signal?.throwIfAborted();
    const { name: route } = this.route;
    this.files.noteWrites(route, []);
    if (this.#partial) {
      const { index, reason } = this.#partial;
      return { status: 'partial', ...this.#unfinished(reason, index), outputs: this.#outputs, next: NEXT.partial };
    }
    return {
      status: 'done',
      route,
      outputs: this.#outputs,
      healed: this.#healed.length > 0 ? this.#healed : undefined,
    };
  }

  /** Runs the waiting step on this element, and keeps it if the step's check passes. */
  async repair(spot: Spot, signal?: AbortSignal): Promise<RunResult> {
    const old = this.#step;
    const step = await repairedStep(this.context, this.route, old, spot);
    const trouble = await withOnlyExpectedWrites(this.context, step, spot, () => this.#perform(step, spot));
    if (trouble && step.call?.kind !== 'action') refuse(trouble.reason);
    if (trouble) return this.#halt(stopped(`the repair was not kept: ${trouble.reason}`));
    const print = ({ target }: RouteStep): string => (target ? printElementInContext(target.fingerprint) : '');
    await this.#store(step, { at: new Date().toISOString(), step: this.#index + 1, from: print(old), to: print(step) });
    this.#repaired.add(this.#index++);
    return this.proceed(signal);
  }

  async #runStep(): Promise<Halt | Lost | undefined> {
    const { context } = this;
    const step = this.#step;
    const { target, call, when } = step;
    if (context.isGone) return stopped('the browser crashed or was closed');
    if (when || call?.kind !== 'action') await context.settleFully();
    if (
      when &&
      !(await countOf(context.page.mainFrame(), [...context.values.fillIn(when), link('filter', { visible: true })]))
    )
      return undefined;
    if (!target) return this.#perform(step, undefined);
    const found = await this.#search(target);
    if (!found || 'status' in found || !found.spot) return found;
    const worked = found.locator
      ? [found.locator]
      : (await learnTarget(context, found.spot, useOf(call))).target.locators;
    const trouble = await this.#perform(step, found.spot);
    if (trouble) return trouble;
    if (!found.locator) this.#healed.push(this.#index + 1);
    if (found.locator === target.locators[0]) return undefined;
    const locators = distinctChains([...worked, ...target.locators]);
    await this.#store({ ...step, target: { ...target, locators: locators.slice(0, MAX_LOCATORS) } });
    return undefined;
  }

  /** Looks through the pages of a list for a record. Undefined where the step has its answer: an empty table. */
  async #search(learnt: Target): Promise<Located | Halt | undefined> {
    const { context } = this;
    const seen = new Set<string>();
    for (let page = 1; ; page++) {
      const target = page === 1 ? learnt : onTurnedPage(context, learnt);
      const found = await this.#awaitTarget(target, page === 1 ? context.settings.timeout / 2 : 0);
      if (found.spot || found.isThere || context.isGone) return found;
      const absence = await absenceOf(context, { ...this.#step, target }, this.#landed?.landing, { page, seen });
      if (!absence) return found;
      const obstacle = (await this.#lateTrouble()) ?? (await findObstacle(context, this.route, this.#index));
      if (obstacle) return obstacle;
      if (absence.kind === 'empty') return void (this.#outputs[this.#step.output?.name ?? ''] = absence.answer);
      if (absence.kind === 'not-found') return { status: 'not-found', reason: absence.reason };
      if (absence.kind !== 'further' || page === MOST_PAGES || (await turnPage(context, this.#index, absence.next)))
        return stopped(absence.reason);
    }
  }

  async #awaitTarget(target: Target, patience: number): Promise<Located> {
    const { context } = this;
    const use = useOf(this.#step.call);
    const known = await locateTarget(context, target, use, false);
    if (known.spot) return known;
    await context.settleFully();
    const deadline = performance.now() + patience;
    for (;;) {
      const found = await locateTarget(context, target, use, true);
      if (found.spot || context.isGone || performance.now() > deadline) return found;
      await sleep(POLL_MS);
    }
  }

  async #perform(step: RouteStep, spot: Spot | undefined): Promise<Halt | Lost | undefined> {
    const { context } = this;
    const { call, output, target } = step;
    const origin = originOf((spot?.frame ?? context.page).url());
    if (origin !== step.origin && !(call?.kind === 'action' && call.method === 'goto'))
      return stopped(`the page is on ${origin}, and the step was learnt on ${step.origin}`);
    if (call?.kind === 'check') return replayCheck(context, call, spot);
    if (call) return this.#act(step, call, spot);
    if (output?.passing) return this.#readMessage(output);
    const seen = output && spot && (await awaitAnswer(context, output, spot));
    if (!seen || !target) return { reason: 'the element left the page while it was read', ranked: [], isThere: true };
    if ('status' in seen) return seen;
    const halt = await this.#lateTrouble();
    if (halt) return halt;
    const reason = whyDifferent(context, output, seen.output);
    if (reason) return { reason, ranked: [] };
    const index = this.#index;
    const mustStay = index < this.route.steps.length - 1;
    const { answer, partial } = await wholeAnswer(context, { index, target, output, mustStay }, spot, seen);
    this.#outputs[output.name] = answer;
    if (partial) this.#partial ??= { index, reason: partial };
    return undefined;
  }

  async #readMessage(output: Output): Promise<Halt | undefined> {
    const message = await awaitMessage(this.context, output);
    const halt = await this.#lateTrouble();
    if (halt || !message) return halt ?? stopped('the page did not show the message that it used to');
    this.#outputs[output.name] = message.verbatim;
    return undefined;
  }

  async #act(step: RouteStep, call: ResolvedAction, spot: Spot | undefined): Promise<Halt | undefined> {
    const { context, route } = this;
    const { landing, download } = step;
    const isHarmless = signsIn(route, this.#index) || call.method === 'goto';
    const lasting = (writes: readonly RequestFacts[] = []): string[] =>
      isHarmless ? [] : writes.filter((write) => !isBackground(write, context.requests.background)).map(printRequest);
    // Noted first, because a process that dies in the step may have made them.
    const expected = lasting(landing?.effect.writes);
    this.files.noteWrites(route.name, [...this.#writes, ...expected]);
    const { halt, landed, answer } = await replayAction(context, route, this.#index, step, call, spot);
    const sent = landed ? lasting(landed.done.window.effect().writes) : expected;
    // A write that the site refused did nothing, so the next run may send it again. Of several, some may have been taken.
    this.#writes.push(...(halt?.status === 'refused' && sent.length === 1 ? [] : sent));
    this.files.noteWrites(route.name, this.#writes);
    this.#landed = landed ?? this.#landed;
    if (answer && download) this.#outputs[download] = answer;
    return halt;
  }

  async #lateTrouble(): Promise<Halt | undefined> {
    return this.#lateFailure() ?? (this.#landed && (await unusualNotice(this.context, this.#landed)));
  }

  #lateFailure(): Halt | undefined {
    const last = this.#landed;
    return last && failedRequest(this.context, last.landing, last.done);
  }

  #store(step: RouteStep, repair?: Repair): Promise<void> {
    const index = this.#index;
    return this.files.update(this.route, (stored) => ({
      ...stored,
      steps: stored.steps.with(index, step),
      repairs: repair ? [...(stored.repairs ?? []), repair].slice(-KEPT_REPAIRS) : stored.repairs,
    }));
  }

  async #halt(halt: Halt): Promise<RunResult> {
    const { status, reason } =
      (halt.status === 'stopped' && (await findObstacle(this.context, this.route, this.#index))) || halt;
    const facts = this.files.facts(this.route.site);
    return { status, ...this.#unfinished(reason), facts: facts.length > 0 ? facts : undefined, next: NEXT[status] };
  }

  async #requestRepair({ reason, ranked, isThere }: Lost): Promise<RunResult> {
    const { context, route } = this;
    const obstacle = this.#lateFailure() ?? (await findObstacle(context, this.route, this.#index));
    if (obstacle) return this.#halt(obstacle);
    const broken = isThere ? 0 : await brokenSteps(context, route, this.#index, this.#repaired);
    if (broken > route.steps.length / 2) {
      const retired = `${broken} of its ${route.steps.length} steps have broken, so the site counts as rebuilt`;
      await this.files.update(route, (stored) => ({ ...stored, retired }));
      return {
        status: 'retired',
        ...this.#unfinished(retired),
        facts: this.files.facts(route.site),
        next: NEXT.retired,
      };
    }
    // A ref that was meant for an earlier step must not repair this one.
    this.refs.forget();
    const controls = await controlsFor(context, this.refs, this.#step, ranked);
    return { status: 'repair', ...this.#unfinished(reason), controls, next: NEXT.repair };
  }

  #unfinished(
    reason: string,
    index = this.#index,
  ): Pick<RunResult & { status: 'repair' }, 'route' | 'step' | 'purpose' | 'reason' | 'writes'> {
    const writes = this.#writes.length > 0 ? this.#writes : undefined;
    const fill = (text: string): string => this.context.values.fill(text);
    return {
      route: this.route.name,
      step: index + 1,
      purpose: fill(this.route.steps[index]?.purpose ?? ''),
      reason: fill(reason),
      writes,
    };
  }
}
