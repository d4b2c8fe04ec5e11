import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { BrowserContext } from '@playwright/test';
import { keyText } from '../../match/align.js';
import { type Chain, distinctChains, printChain } from '../../model/chain.js';
import { printRequest } from '../../model/effect.js';
import type { CommandRun, LateStep, MissingStep, Observed, RanStep, Trial } from '../../model/trial.js';
import type { Attempt, Outcome } from '../core/call.js';
import { type Assessment, healKey, signatureOf } from '../heal/evidence.js';
import { type ReadOptions, pathOf, redacted } from '../../match/mask-facts.js';
import type { GuessRequest, HealableStep, TrialTerms } from '../heal/healable-step.js';
import { WITHOUT_PUSH } from '../../browser/settling.js';
import { Deadline, type TestClock, within } from '../../browser/time.js';
import type { MendwrightOptions } from '../../model/options.js';
import type { TestLog } from '../core/test-log.js';
import type { Extension, ExtensionContext } from '../run/extension.js';
import { callPage } from '../../browser/page-call.js';
import { ChoicePictures } from './choice-pictures.js';
import { withDrawnSelect } from './drawn-select.js';
import { Guesses } from './guesses.js';
import { SharedWaiting } from './shared-waiting.js';
import { slotOf } from './slot.js';
import { countOf, shownCountOf } from '../../locators/locate.js';
import { allReplacements } from '../../locators/replacements.js';
import { lateArrival } from './lateness.js';
import { findMissingStep, isInView, MOST_SEARCH_MS } from './missing-step.js';
import { Symptoms } from './symptoms.js';

const MAX_STEPS = 500;
const SETTLE_MS = 3_000;
const LOOK_MS = 100;
/** A page with an open dialog gives no answer. */
const NOTE_MS = 500;

const confirmedInWorker = new WeakMap<object, Map<string, readonly Chain[]>>();

interface TriedTest extends TestClock {
  readonly options: MendwrightOptions;
  isPassing(): boolean;
  errorText(): string | undefined;
}

/** What `mendwright heal` adds to the engine for one test: evidence, and in a trial run, the guesses that it may not make. */
export class Trials implements Extension {
  readonly #request: CommandRun;
  readonly #readOptions: ReadOptions;
  readonly #test: TriedTest;
  readonly #testLog: TestLog;
  readonly #symptoms: Symptoms;
  readonly #steps: RanStep[] = [];
  readonly #locators = new Map<string, readonly Chain[]>();
  readonly #waiting: SharedWaiting;
  /** Only in a trial run. */
  readonly #guesses: Guesses | undefined;
  readonly #pictures: ChoicePictures | undefined;
  readonly #missingSteps: MissingStep[] = [];
  #last: HealableStep | undefined;
  #stuck: { readonly step: HealableStep; readonly ran: RanStep; wasInView?: boolean } | undefined;
  #gaveUpOn: HealableStep | undefined;
  #actedOn: string | undefined;
  #hasWaited = false;
  /** It has healed something that no earlier test of this worker has. */
  #hasNews = false;
  #late: LateStep | undefined;
  #shownCount: number | undefined;

  constructor(request: CommandRun, test: TriedTest, { readOptions, testLog, network }: ExtensionContext) {
    this.#request = request;
    this.#readOptions = readOptions;
    this.#test = test;
    this.#testLog = testLog;
    this.#waiting = new SharedWaiting(request.folder ?? '', network, !!request.trials);
    this.#guesses = request.trials ? new Guesses(request, test, testLog) : undefined;
    this.#symptoms = new Symptoms(readOptions);
    const isShown = request.trials && !request.choice && test.options.pictures !== false;
    this.#pictures = isShown ? new ChoicePictures(request.folder ?? '') : undefined;
  }

  contextCreated(context: BrowserContext): void {
    this.#symptoms.listenTo(context);
  }

  beforeInput(typed: readonly string[]): void {
    for (const text of typed) this.#symptoms.typed.add(text);
  }

  async aroundStep<Result>(
    step: HealableStep<Result>,
    run: (step: HealableStep<Result>) => Promise<Outcome<Result>>,
  ): Promise<Outcome<Result>> {
    const { call, key } = step;
    const { action, kind } = call.use;
    const screen = pathOf(this.#readOptions, call.frame.url());
    const ran = {
      ...redacted(this.#readOptions, { action, locator: call.chain, screen }),
      key: keyText(key),
      slot: slotOf(step),
      kind,
      lasting: printChain(key.locator),
      usedAt: call.usedAt,
    };
    this.contextCreated(call.frame.page().context());
    if (kind === 'action') this.beforeInput(call.typed ?? []);
    // Clean-up must reach the app, and says nothing about the failure.
    if (key.phase.startsWith('after')) await this.#guesses?.releaseWrites();
    else [this.#last, this.#stuck] = [step, { step, ran }];
    const index = this.#steps.length < MAX_STEPS ? this.#steps.push(ran) - 1 : undefined;

    if (this.#guesses && kind === 'action') await within(NOTE_MS, callPage(call.frame, 'noteShown', null));
    const ready =
      this.#guesses && !this.#guesses.chosen?.isFor(step) ? await this.#withMissingStep(step, screen) : step;
    if (kind === 'action') this.#actedOn = screen;
    const outcome = await run(
      this.#guesses ? withDrawnSelect(ready, (missing) => this.#missingSteps.push(missing)) : ready,
    );
    if (outcome.ok) this.#guesses?.notePassed(step);
    else if (index !== undefined) this.#steps[index] = { ...ran, failed: true };
    if (this.#stuck?.step !== step) return outcome;
    if (outcome.ok) this.#stuck = undefined;
    else if (kind === 'action') this.#stuck.wasInView = await isInView(step);
    return outcome;
  }

  async guess(step: HealableStep, request: GuessRequest): Promise<Assessment | undefined> {
    return this.#guesses?.guess(step, request);
  }

  hasWaitedEnough(step: HealableStep): Promise<boolean> {
    return this.#waiting.hasWaitedEnough(step);
  }

  async givesUp(step: HealableStep, hasSettled: boolean): Promise<boolean> {
    if (!(await this.#waiting.isGone(step, hasSettled))) return false;
    this.#gaveUpOn = step;
    return true;
  }

  async beforeHeal(step: HealableStep, assessment: Assessment): Promise<TrialTerms | undefined> {
    const { finding, permission, memory, better } = assessment;
    if (!this.#locators.has(keyText(step.key))) await this.#waiting.noteBroken(step, step.deadline.untilLastCall <= 0);
    const key = keyText(step.key);
    const { element } = permission;
    if (element) {
      // Tests that share a broken locator share the search for better ones.
      const name = JSON.stringify([
        step.call.chain,
        step.call.use.kind,
        healKey(memory.step),
        signatureOf(step, element),
      ]);
      const known = confirmedInWorker.get(step.archive) ?? new Map<string, readonly Chain[]>();
      this.#hasNews ||= !known.has(name);
      const chains =
        known.get(name) ?? redacted(this.#readOptions, await allReplacements(finding, element, this.#readOptions));
      confirmedInWorker.set(step.archive, known.set(name, chains));
      this.#locators.set(key, better ? distinctChains([redacted(this.#readOptions, better), ...chains]) : chains);
    }
    const own = this.#guesses?.chosen?.isFor(step) && (await this.#guesses.chosen.ownLocators(step, assessment));
    if (own) this.#locators.set(key, redacted(this.#readOptions, own));
    const terms = await this.#guesses?.begin(step, assessment);
    if (this.#trialOf(step)?.caution) await this.#pictures?.take(step);
    return terms;
  }

  #trialOf({ key }: HealableStep): Trial | undefined {
    return this.#guesses?.trials.find((trial) => trial.key === keyText(key));
  }

  async #savePictures(): Promise<void> {
    const stuck = this.#stuck?.step;
    if (stuck && this.#trialOf(stuck) && slotOf(stuck) === this.#stuck?.ran.slot) await this.#pictures?.take(stuck);
    if (this.#last && this.#pictures?.hasUnsaved)
      await this.#pictures.save(await this.#symptoms.textsToHide(this.#last.call.frame.page()));
  }

  async beforeClose(): Promise<void> {
    const { folder = '', trials } = this.#request;
    this.#guesses?.conclude(!this.#test.isPassing());
    await this.#savePictures();
    const hasFailed = !this.#test.isPassing() || !!this.#testLog.failure;
    if (!hasFailed && !(this.#testLog.hasHealed && this.#hasNews)) return;
    await this.#symptoms.lookAt(
      this.#last?.call.frame.page(),
      this.#test.options.pictures !== false ? join(folder, `${randomUUID()}.png`) : undefined,
    );
    const stuck = this.#stuck;
    if (!hasFailed || !stuck || stuck.wasInView || this.#hasWaited) return;
    this.#hasWaited = true;
    const { step, ran } = stuck;
    if (ran.action === 'toHaveCount') this.#shownCount = await shownCountOf(step.call.frame, step.call.chain);
    const gaveUp = this.#gaveUpOn?.key === step.key;
    if ((await countOf(step.call.frame, step.call.chain)) === 0) await this.#waiting.noteBroken(step, !gaveUp);
    if (!trials || gaveUp || this.#testLog.heals.some(({ key }) => key === step.key)) return;
    const isSameScreen =
      !step.call.frame.isDetached() && pathOf(this.#readOptions, step.call.frame.url()) === ran.screen;
    const tookMs = isSameScreen ? await lateArrival(step, this.#test.timeLeft()) : undefined;
    if (tookMs === undefined) return;
    const rememberedMs = step.known && (step.known.appearsWithin ?? 1) * 1_000;
    this.#late = { ...ran, tookMs, timeoutMs: Number(step.call.timeout) || undefined, rememberedMs };
  }

  finish(): { observed: Observed } {
    return { observed: this.#observed(this.#test.errorText() ?? this.#testLog.failure?.message) };
  }

  #observed(error: string | undefined): Observed {
    const { background = [], steps = [] } = this.#last?.recall.test ?? {};
    const requests = steps.flatMap(({ effect }) => [...(effect?.writes ?? []), ...(effect?.failedReads ?? [])]);
    const failedWhenGreen = [
      ...background.filter((name) => name.startsWith('GET ')),
      ...requests.filter((each) => each.error).map(printRequest),
    ];
    return {
      ...this.#symptoms.seen(failedWhenGreen),
      error: error && this.#readOptions.live.redactProse(stripVTControlCharacters(error)),
      steps: this.#steps,
      stuck: error === undefined ? undefined : this.#stuck?.ran,
      shownCount: this.#shownCount,
      locators: Object.fromEntries(this.#locators),
      trials: this.#guesses?.trials ?? [],
      aborted: this.#guesses?.stoppedWrites ?? [],
      missingSteps: this.#missingSteps,
      pictures: this.#pictures?.saved,
      choiceProblem: this.#guesses?.chosen?.problem,
      late: this.#late,
      gaveUp: this.#gaveUpOn && true,
    };
  }

  /** Looks for a missing click before the step starts. The wait for the page is charged to the step; the search is not. */
  async #withMissingStep<Result>(step: HealableStep<Result>, screen: string): Promise<HealableStep<Result>> {
    const { call, settling, deadline, recall, key, known } = step;
    const { kind, collection } = call.use;
    // What a check expects to follow from an action has not moved: it has failed to come.
    const mayHaveMoved = kind === 'action' || (kind !== 'absence' && kind !== 'probe' && this.#actedOn !== screen);
    if (!mayHaveMoved || collection || call.timeout === 'immediate' || !known || known.optional) return step;
    if (await isInView(step)) return step;
    const memory = recall.recollect(key, screen);
    const isRefound = async (): Promise<boolean> =>
      (await countOf(call.frame, call.chain)) === 0 && !!(await this.#guesses?.hasCandidate(step, memory));
    const patience = Math.min(SETTLE_MS, deadline.untilLastCall / 2);
    let [isSettled, isThere] = [false, false];
    while (!isSettled && !isThere && deadline.elapsed < patience) {
      await sleep(LOOK_MS);
      isSettled =
        (await settling.hasSettled(call.frame, deadline, WITHOUT_PUSH)) &&
        deadline.elapsed >= (known.appearsWithin ?? 0) * 1_000;
      isThere = (await isInView(step)) || (await isRefound());
    }
    const timeout = deadline.timeoutLeft;
    const isHidden = isSettled && !isThere && this.#guesses?.stoppedWrites.length === 0;
    const missing = isHidden && memory && (await this.#offTheClock(() => findMissingStep(step, memory)));
    if (missing) this.#missingSteps.push({ ...missing, usedAt: call.usedAt });
    const run = (attempt: Attempt = {}): Promise<Result> =>
      call.run({ ...attempt, timeout: attempt.timeout ?? timeout });
    return { ...step, call: { ...call, timeout, run }, deadline: new Deadline(timeout, this.#test.timeLeft()) };
  }

  /** Nor is the search charged to the test, whose next steps need their time. */
  async #offTheClock<Result>(search: () => Promise<Result>): Promise<Result> {
    const started = performance.now();
    this.#test.addTime(MOST_SEARCH_MS);
    return search().finally(() => this.#test.addTime(Math.ceil(performance.now() - started) - MOST_SEARCH_MS));
  }
}
