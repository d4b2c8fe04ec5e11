import type { BrowserContext, Frame } from '@playwright/test';
import { isOutdated } from '../match/merge-memory.js';
import { LiveValues } from '../secrets/placeholders.js';
import type { Handover } from '../secrets/credentials.js';
import type { InquiryRequest } from '../model/inquiry.js';
import { OverLimit, TOO_MANY_STEPS } from '../model/limits.js';
import type { TestIdentity } from '../model/memory.js';
import type { MendwrightOptions, Mode } from '../model/options.js';
import type { ObservedRecord } from '../model/observations.js';
import { RECORD_VERSION, type TestRecord } from '../model/records.js';
import type { Archive } from '../store/archive.js';
import { TestSource } from '../store/test-source.js';
import { Absences } from './absences.js';
import { Breaker } from './breaker.js';
import { type Attempt, messageOf, type Outcome, outcomeOf, type StepCall } from './call.js';
import { Calm } from './calm.js';
import { prepareContext } from '../browser/init-script.js';
import { Effects } from './effects.js';
import { guardDrag } from './guard-drag.js';
import { trackSockets } from '../browser/sockets.js';
import { Inquiry } from './inquiry/inquiry.js';
import { Ledger, type UnprovenHeal } from './ledger.js';
import { NegativeChecks } from './negative-checks.js';
import type { Observer } from './observe/observer.js';
import { runAbsence } from './run-absence.js';
import { runStep } from './run-step.js';
import { DriftInspector } from './silent-drift.js';
import type { Shared, Step } from './step.js';
import { type MemoryHost, TestMemory } from './test-memory.js';
import type { SetUpValues } from './set-up-values.js';
import { Deadline, type TestClock } from '../browser/time.js';
import { NetworkLog } from '../browser/network-log.js';

const PROOF_PATIENCE_MS = 5_000;
/** A test that has failed already only needs to know whether its heal had been proven by then. */
const FAILED_PATIENCE_MS = 100;

/** What the engine needs to know about the test that it serves. */
export interface TestHost extends TestIdentity, TestClock, MemoryHost {
  readonly file: string;
  readonly retry: number;
  readonly archive: Archive;
  readonly mode: Mode;
  readonly options: MendwrightOptions;
  readonly testIdAttribute: string;
  /** Only in a run that `mendwright heal` started. */
  readonly inquiry?: InquiryRequest | undefined;
  /** Other projects depend on this test's project, or leave their clean-up to it. */
  readonly servesOthers?: boolean | undefined;
  readonly setUpValues?: SetUpValues | undefined;
  errorText?(): string | undefined;
  readonly observer?: Observer | undefined;
  isPassing(): boolean;
  /** Runs our own calls without steps or trace entries. */
  unseen(work: () => Promise<void>): Promise<void>;
}

/** The step engine, for the length of one test. */
export class TestRun {
  readonly #host: TestHost;
  readonly #network = new NetworkLog();
  readonly #drift = new DriftInspector();
  readonly #shared: Shared;
  readonly #inquiry: Inquiry | undefined;
  readonly #breaker: Breaker | undefined;
  readonly #memory: TestMemory;
  #actionsUnderWay = 0;
  #actedAt: number | undefined;

  constructor(host: TestHost) {
    const { archive, file, mode, options, testIdAttribute } = host;
    const source = new TestSource(archive.root, file);
    const knowledge = { environment: process.env, wordingOf: (hash: number) => archive.wordingOf(hash) };
    const lens = { live: new LiveValues((text) => source.mentions(text), knowledge), testIdAttribute };
    for (const text of host.setUpValues?.seenBy(file) ?? []) lens.live.handed.add(text);
    this.#host = host;
    this.#inquiry = host.inquiry?.folder ? new Inquiry(host.inquiry, lens, host) : undefined;
    this.#breaker = host.inquiry?.audit && new Breaker(host, lens, host.inquiry.audit.orders);
    this.#shared = {
      spec: file,
      mode,
      options,
      archive,
      lens,
      calm: new Calm(this.#network),
      effects: new Effects(this.#network, lens, () => host.unseen(() => this.#settleBeforeClosing())),
      ledger: new Ledger(file),
      absences: new Absences(),
      negativeChecks: new NegativeChecks(({ file: path, line }) =>
        source.include(path).lines.slice(line - 1, line + 1),
      ),
      observer: host.observer,
    };
    this.#memory = new TestMemory(host, this.#shared, source);
  }

  async contextCreated(context: BrowserContext): Promise<void> {
    trackSockets(context);
    this.#inquiry?.listenTo(context);
    await prepareContext(context);
  }

  /** `typed` is noted by its step too, which serves this test alone. */
  keepSecret(handover: Handover | undefined, typed: readonly string[]): void {
    if (handover) this.#shared.lens.live.hand(handover);
    const { credentials = [], contents = [] } = handover ?? {};
    const texts = [...credentials.map(({ value }) => value), ...contents, ...typed];
    if (texts.length > 0) this.#host.setUpValues?.note(this.#host.owner(), this.#host.file, texts);
  }

  /** Runs one use of a locator. A fault of our own leaves the step's own result. */
  async step<Result>(call: StepCall<Result>): Promise<Result> {
    const isAction = call.use.kind === 'action';
    const isNested = this.#actionsUnderWay > 0;
    let dispatched: Promise<Result> | undefined;
    const run = (attempt?: Attempt): Promise<Result> => {
      const running = call.run(attempt);
      if (!attempt?.quiet) dispatched = running;
      return running;
    };
    if (isAction && !isNested) await this.#settleBeforeAction();
    if (isAction) this.#actedAt = performance.now();
    if (isAction) this.#actionsUnderWay++;
    const outcome = await this.#run({ ...call, run }, isNested).catch((fault: unknown) => {
      this.#warnOfFault(fault);
      return outcomeOf(dispatched ?? call.run());
    });
    if (isAction) this.#actionsUnderWay--;
    if (outcome.ok) return outcome.result;
    throw outcome.error;
  }

  /** For what acts on a page without a locator: the keyboard, the mouse, a handle, or `goto`. */
  async beforeInput(
    frame: Frame,
    { navigates, typed }: { readonly navigates: boolean; readonly typed?: string | undefined },
  ): Promise<void> {
    const { effects, lens, mode } = this.#shared;
    if (typed) lens.live.add(typed, 'typed', true);
    if (this.#actionsUnderWay > 0) return;
    this.#actedAt = navigates ? undefined : performance.now();
    await this.#settleBeforeAction();
    this.#inquiry?.noteInput(typed ? [typed] : []);
    await this.#guarded(async () => {
      await effects.close();
      if (navigates && (mode === 'record' || this.#memory.current.recall.isNewOrOutdated)) effects.openIdle(frame);
    });
  }

  /** A proof needs its page, so it is settled before a page or context closes. */
  async beforeClose(): Promise<void> {
    await this.#guarded(async () => {
      await this.#shared.effects.settle(this.#patience(), 'all');
      await this.#shared.effects.close();
      await this.#shared.observer?.beforeClose();
      if (this.#passesByHeals) await this.#shared.negativeChecks.lookBeforeClose();
      const hasFailed = !this.#host.isPassing() || !!this.#shared.ledger.failure;
      if (hasFailed || this.#shared.ledger.hasHealed)
        await this.#inquiry?.lookBack(hasFailed, this.#host.options.pictures !== false);
      await this.#breaker?.beforeClose();
    });
  }

  /** `failure` must fail the test, if nothing else has. */
  async finish(): Promise<{ readonly record: ObservedRecord; readonly failure: UnprovenHeal | undefined }> {
    await this.beforeClose();
    this.#network.stop();
    const { file, titles, variant, retry, mode } = this.#host;
    const { ledger } = this.#shared;
    ledger.closeBooks();
    if (this.#passesByHeals) this.#shared.negativeChecks.conclude();
    const passed = this.#host.isPassing() && !ledger.failure;
    const record: TestRecord = {
      version: RECORD_VERSION,
      file,
      titles,
      variant,
      retry,
      finishedAt: new Date().toISOString(),
      passed,
      relearns: mode === 'record',
      learnt: passed ? this.#memory.learnt() : [],
      looked: passed ? this.#memory.looked() : [],
      heals: ledger.heals.filter(({ proven }) => proven || !passed),
      refusals: passed ? [] : ledger.refusals,
      warnings: [...ledger.warnings],
      audited: this.#breaker?.finish(),
      observed: this.#inquiry?.observed(this.#host.errorText?.() ?? ledger.failure?.message),
    };
    const observed = await this.#shared.observer?.finish(record, this.#shared.lens.live);
    return { record: { ...record, ...observed }, failure: ledger.failure };
  }

  async #run<Result>(call: StepCall<Result>, isNested: boolean): Promise<Outcome<Result>> {
    const { keys, recall, lessons, refresh } = this.#memory.current;
    const { ledger, mode } = this.#shared;
    const key = keys.keyFor(call, this.#host.owner().phase);
    const needsElement = call.use.kind !== 'absence' && call.use.kind !== 'probe';
    const known = needsElement && mode !== 'record' ? recall.known(key) : undefined;
    if (this.#breaker) {
      const ran = await outcomeOf(this.#breaker.run(call, key, known));
      if (!ran.ok && needsElement) keys.takeBack(key);
      return ran;
    }
    if (needsElement && !known && lessons.isFull) ledger.warnings.add(TOO_MANY_STEPS);
    const isNew = !known || isOutdated(known);
    const look = !isNew && !isNested && !ledger.hasHealed && refresh?.isDue(known) ? refresh : undefined;
    const begun = (): Step<Result> => ({
      ...this.#shared,
      call,
      key,
      known,
      sinceAction: this.#actedAt && performance.now() - this.#actedAt,
      recall,
      learns: isNew || !!look,
      refresh: look,
      lessons: ledger.hasHealed || lessons.isFull ? undefined : lessons,
      deadline: new Deadline(call.timeout, this.#host.timeLeft()),
    });
    if (!needsElement) return this.#inquiry?.around(begun(), runAbsence) ?? runAbsence(begun());
    await this.#drift.inspect(begun());
    if (this.#shared.effects.healedDrop && !(await guardDrag(begun()))) return { ok: false, error: ledger.failure };
    const step = begun();
    step.lessons?.note(key);
    const outcome = await (this.#inquiry?.around(step, (ready) => runStep(ready, isNested, this.#inquiry)) ??
      runStep(step, isNested));
    if (!outcome.ok) keys.takeBack(key);
    else step.observer?.passed(step);
    if (outcome.ok) step.negativeChecks.noteExclusions(step);
    return outcome;
  }

  async #settleBeforeAction(): Promise<void> {
    const { effects, ledger } = this.#shared;
    const settling = effects.settle(this.#patience(), 'recent');
    if (settling) await this.#guarded(() => settling);
    // Hooks that clean up after a failed test still run.
    if (ledger.failure && this.#host.isPassing()) throw ledger.failure;
  }

  #settleBeforeClosing(): Promise<void> {
    return this.#guarded(async () => this.#shared.effects.settle(this.#patience(), 'recent'));
  }

  get #passesByHeals(): boolean {
    const { heals, failure } = this.#shared.ledger;
    return this.#host.isPassing() && !failure && heals.some(({ proven }) => proven);
  }

  #patience(): number {
    return this.#host.isPassing()
      ? Math.min(PROOF_PATIENCE_MS, Math.max(this.#host.timeLeft() - 500, FAILED_PATIENCE_MS))
      : FAILED_PATIENCE_MS;
  }

  async #guarded(work: () => Promise<void>): Promise<void> {
    await work().catch((fault: unknown) => this.#warnOfFault(fault));
  }

  #warnOfFault(fault: unknown): void {
    const { ledger, lens } = this.#shared;
    const cause = fault instanceof OverLimit ? '' : ' after a fault of its own';
    ledger.warnings.add(lens.live.redactProse(`stood aside${cause}: ${messageOf(fault).split('\n')[0]}`));
  }
}
