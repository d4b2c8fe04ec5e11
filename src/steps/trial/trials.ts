import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { BrowserContext } from '@playwright/test';
import { keyText } from '../../match/align.js';
import { isProvable } from '../../match/proof.js';
import { NOT_REMEMBERED } from '../../match/writes.js';
import { type Chain, printChain } from '../../model/chain.js';
import { type Effect, printRequest } from '../../model/effect.js';
import type { CommandRun, LateStep, MissingStep, Observed, RanStep, Trial } from '../../model/trial.js';
import { printElementInContext } from '../../model/print-element.js';
import { REASONS } from '../../model/reasons.js';
import type { Attempt, Outcome } from '../core/call.js';
import { type Assessment, healKey, signatureOf } from '../heal/evidence.js';
import { type ReadOptions, pathOf, redacted } from '../../match/mask-facts.js';
import type { Permission } from '../heal/permit.js';
import type { HealableStep } from '../heal/healable-step.js';
import { WITHOUT_PUSH } from '../../browser/settling.js';
import { Deadline, type TestClock } from '../../browser/time.js';
import type { MendwrightOptions } from '../../model/options.js';
import type { TestLog } from '../core/test-log.js';
import type { Extension, ExtensionContext } from '../run/extension.js';
import { triableCandidates } from './candidates.js';
import { allReplacements } from '../../locators/replacements.js';
import { lateArrival } from './lateness.js';
import { findMissingStep, isInView, MOST_SEARCH_MS } from './missing-step.js';
import { Symptoms } from './symptoms.js';
import { guardRestOfTest } from './trial-guard.js';
import type { WriteGuard } from '../../browser/write-guard.js';

const MAX_STEPS = 500;
const SETTLE_MS = 3_000;

const confirmedInWorker = new WeakMap<object, Map<string, readonly Chain[]>>();

const onlyRedraws = ({ change = {}, version: _version, ...outside }: Effect): boolean =>
  Object.values(outside).every((list) => !list?.length) &&
  !change.field &&
  !change.dialog &&
  [change.shown, change.hidden, change.states, change.reordered].some((part) => part?.length);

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
  readonly #offered = new Map<string, Trial>();
  readonly #trials = new Map<string, Trial>();
  readonly #missingSteps: MissingStep[] = [];
  /** In force from a guess that nothing can prove until the test's clean-up. */
  #guard: WriteGuard | undefined;
  #last: HealableStep | undefined;
  #stuck: { readonly step: HealableStep; readonly ran: RanStep; wasInView?: boolean } | undefined;
  #actedOn: string | undefined;
  #hasWaited = false;
  /** It has healed something that no earlier test of this worker has. */
  #hasNews = false;
  #late: LateStep | undefined;

  constructor(request: CommandRun, test: TriedTest, { readOptions, testLog }: ExtensionContext) {
    this.#request = request;
    this.#readOptions = readOptions;
    this.#test = test;
    this.#testLog = testLog;
    this.#symptoms = new Symptoms(readOptions);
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
      kind,
      lasting: printChain(key.locator),
      usedAt: call.usedAt,
    };
    this.contextCreated(call.frame.page().context());
    if (kind === 'action') this.beforeInput(call.typed ?? []);
    // Clean-up must reach the app, and says nothing about the failure.
    if (key.phase.startsWith('after')) await this.#guard?.stop();
    else [this.#last, this.#stuck] = [step, { step, ran }];
    if (this.#steps.length < MAX_STEPS) this.#steps.push(ran);

    const ready = this.#request.trials ? await this.#withMissingStep(step, screen) : step;
    if (kind === 'action') this.#actedOn = screen;
    const outcome = await run(ready);
    if (this.#stuck?.step !== step) return outcome;
    if (outcome.ok) this.#stuck = undefined;
    else if (kind === 'action') this.#stuck.wasInView = await isInView(step);
    return outcome;
  }

  async reconsider(step: HealableStep, assessment: Assessment): Promise<Permission> {
    const { permission, memory } = assessment;
    const key = keyText(step.key);
    this.#offered.delete(key);
    if (!this.#request.trials || permission.decision === 'automatic') return permission;
    const candidates = await triableCandidates(assessment);
    const slot = healKey(memory.step);
    const pick = Number(this.#request.picks?.[slot] ?? 0);
    const chosen = candidates[pick];
    if (!chosen) return permission;
    const { element, reason } = chosen;
    const caution = chosen.caution && this.#readOptions.live.redact(chosen.caution);
    const inWords = candidates.map((each) => this.#readOptions.live.redact(printElementInContext(each.element)));
    const listed = inWords.map((each, index) => ({
      id: String(index),
      element: each,
      score: 0,
      backing: 'memory' as const,
      evidence: [],
      doubts: [],
    }));
    this.#offered.set(key, { ...this.#trialOf(step, memory), reason, caution, candidates: listed, pick });
    const isOffered = permission.decision === 'review' && permission.element === element;
    return { decision: 'automatic', element, because: isOffered ? permission.because : REASONS[reason] };
  }

  async beforeHeal(step: HealableStep, { finding, permission, memory }: Assessment): Promise<void> {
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
      this.#locators.set(key, chains);
    }
    const trial = this.#offered.get(key);
    if (!trial) return void this.#trials.delete(key);
    this.#trials.set(key, trial);
    if (step.call.use.kind !== 'action') return;
    if (!isProvable(memory.step.effect))
      this.#guard ??= await guardRestOfTest(finding.place.frame, this.#readOptions, memory.test);
  }

  /** A redesign may change what a click shows. That is for a person, if it did show something and the test then checked it. */
  excuserFor(step: HealableStep, { memory }: Assessment): (observed: Effect) => boolean {
    const taken = this.#steps.length;
    return (observed) => {
      const isChecked =
        !this.#stuck && this.#steps.slice(taken).some(({ kind }) => kind === 'check' || kind === 'presence');
      if (!this.#request.trials || !isChecked || ![memory.step.effect ?? {}, observed].every(onlyRedraws)) return false;
      const key = keyText(step.key);
      this.#trials.set(key, {
        ...this.#trialOf(step, memory),
        ...this.#trials.get(key),
        reason: 'effect-differs',
        caution: REASONS['effect-differs'],
      });
      return true;
    };
  }

  #trialOf({ key, call }: HealableStep, { step }: Assessment['memory']): Omit<Trial, 'reason'> {
    return {
      key: keyText(key),
      slot: healKey(step),
      kind: call.use.kind,
      action: call.use.action,
      locator: redacted(this.#readOptions, call.chain),
      usedAt: call.usedAt,
      hasMemory: true,
      sought: this.#readOptions.live.redact(printElementInContext(step.fingerprint)),
      candidates: [],
      pick: 0,
      outcome: 'passed',
      stopped: [],
      screen: 'unknown',
    };
  }

  async beforeClose(): Promise<void> {
    const { folder = '', trials } = this.#request;
    const hasFailed = !this.#test.isPassing() || !!this.#testLog.failure;
    if (!hasFailed && !(this.#testLog.hasHealed && this.#hasNews)) return;
    await this.#symptoms.lookAt(
      this.#last?.call.frame.page(),
      this.#test.options.pictures !== false ? join(folder, `${randomUUID()}.png`) : undefined,
    );
    const stuck = this.#stuck;
    if (!hasFailed || !trials || !stuck || stuck.wasInView || this.#hasWaited) return;
    this.#hasWaited = true;
    const { step, ran } = stuck;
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
      locators: Object.fromEntries(this.#locators),
      trials: [...this.#trials.values()],
      aborted: this.#stoppedWrites(),
      missingSteps: this.#missingSteps,
      late: this.#late,
    };
  }

  /** What the guesses of a trial would have sent. */
  #stoppedWrites(): string[] {
    const ofTrials = (this.#last?.effects.stopped ?? []).filter(({ key }) => this.#trials.has(keyText(key)));
    const objections = [...ofTrials.map(({ objection }) => objection), ...(this.#guard?.stopped ?? [])];
    return [...new Set(objections.map((text) => this.#readOptions.live.redact(text.replace(NOT_REMEMBERED, ''))))];
  }

  /** Looks for a missing click before the step starts. The wait for the page is charged to the step; the search is not. */
  async #withMissingStep<Result>(step: HealableStep<Result>, screen: string): Promise<HealableStep<Result>> {
    const { call, settling, deadline, recall, key, known } = step;
    const { kind, collection } = call.use;
    // What a check expects to follow from an action has not moved: it has failed to come.
    const mayHaveMoved = kind === 'action' || (kind !== 'absence' && kind !== 'probe' && this.#actedOn !== screen);
    if (!mayHaveMoved || collection || call.timeout === 'immediate' || !known || known.optional) return step;
    if (await isInView(step)) return step;
    const patience = Math.min(SETTLE_MS, deadline.untilLastCall / 2);
    let [isSettled, isThere] = [false, false];
    while (!isSettled && !isThere && deadline.elapsed < patience) {
      await sleep(50);
      isSettled =
        (await settling.hasSettled(call.frame, deadline, WITHOUT_PUSH)) &&
        deadline.elapsed >= (known.appearsWithin ?? 0) * 1_000;
      isThere = await isInView(step);
    }
    const timeout = deadline.timeoutLeft;
    const memory = isSettled && !isThere && this.#stoppedWrites().length === 0 && recall.recollect(key, screen);
    const missing = memory && (await this.#offTheClock(() => findMissingStep(step, memory)));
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
