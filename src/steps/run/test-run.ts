import type { BrowserContext, Frame } from '@playwright/test';
import { LiveValues } from '../../secrets/placeholders.js';
import type { Handover } from '../../secrets/credentials.js';
import { OverLimit } from '../../model/limits.js';
import type { TestIdentity } from '../../model/memory.js';
import type { MendwrightOptions, Mode } from '../../model/options.js';
import type { ObservedRecord } from '../../model/observations.js';
import { RECORD_VERSION } from '../../model/records.js';
import type { Archive } from '../../store/archive.js';
import { TestSource } from '../../store/test-source.js';
import { Absences } from '../absence/absences.js';
import { type Attempt, needsElement, type Outcome, outcomeOf, type StepCall } from '../core/call.js';
import { messageOf } from '../../model/user-error.js';
import { PageSettling } from '../../browser/settling.js';
import { prepareContext } from '../../browser/init-script.js';
import { Effects } from '../prove/effects.js';
import { guardDrag } from '../prove/guard-drag.js';
import { trackSockets } from '../../browser/sockets.js';
import { TestLog, type UnprovenHeal } from '../core/test-log.js';
import { NegativeChecks } from '../absence/negative-checks.js';
import { runAbsence } from '../absence/run-absence.js';
import { runStep } from './run-step.js';
import type { HealableStep } from '../heal/healable-step.js';
import type { Extension, ExtensionContext, RunStep } from './extension.js';
import { type MemoryHost, TestMemory } from '../learn/test-memory.js';
import type { SetUpValues } from '../learn/set-up-values.js';
import { Deadline, type TestClock } from '../../browser/time.js';
import { NetworkLog } from '../../browser/network-log.js';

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
  readonly setUpValues?: SetUpValues | undefined;
  extensions(context: ExtensionContext): readonly Extension[];
  isPassing(): boolean;
  /** Runs our own calls without steps or trace entries. */
  unseen(work: () => Promise<void>): Promise<void>;
}

type TestState = Omit<HealableStep, 'call' | 'key' | 'deadline' | 'sinceAction' | 'known' | 'recall' | 'extensions'>;

/** The step engine, for the length of one test. */
export class TestRun {
  readonly #host: TestHost;
  readonly #network = new NetworkLog();
  readonly #shared: TestState;
  readonly #extensions: readonly Extension[];
  readonly #memory: TestMemory;
  #actionsUnderWay = 0;
  #actedAt: number | undefined;

  constructor(host: TestHost) {
    const { archive, file, mode, options, testIdAttribute } = host;
    const source = new TestSource(archive.root, file);
    const knowledge = { environment: process.env, wordingOf: (hash: number) => archive.wordingOf(hash) };
    const readOptions = { live: new LiveValues((text) => source.mentions(text), knowledge), testIdAttribute };
    for (const text of host.setUpValues?.seenBy(file) ?? []) readOptions.live.handed.add(text);
    this.#host = host;
    this.#shared = {
      spec: file,
      mode,
      options,
      archive,
      readOptions,
      settling: new PageSettling(this.#network),
      effects: new Effects(this.#network, readOptions, () => host.unseen(() => this.#settleBeforeClosing())),
      testLog: new TestLog(file),
      absences: new Absences(),
      negativeChecks: new NegativeChecks(({ file: path, line }) =>
        source.include(path).lines.slice(line - 1, line + 1),
      ),
    };
    this.#extensions = host.extensions({ ...this.#shared, network: this.#network });
    this.#memory = new TestMemory(host, this.#shared, source);
  }

  async contextCreated(context: BrowserContext): Promise<void> {
    trackSockets(context);
    for (const extension of this.#extensions) extension.contextCreated?.(context);
    await prepareContext(context);
  }

  /** `typed` is noted by its step too, which serves this test alone. */
  keepSecret(handover: Handover | undefined, typed: readonly string[]): void {
    if (handover) this.#shared.readOptions.live.hand(handover);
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
    const { effects, readOptions, mode } = this.#shared;
    if (typed) readOptions.live.add(typed, 'typed', true);
    if (this.#actionsUnderWay > 0) return;
    this.#actedAt = navigates ? undefined : performance.now();
    await this.#settleBeforeAction();
    for (const extension of this.#extensions) extension.beforeInput?.(typed ? [typed] : []);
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
      if (this.#passesByHeals) await this.#shared.negativeChecks.lookBeforeClose();
      for (const extension of this.#extensions) await extension.beforeClose?.();
    });
  }

  /** `failure` must fail the test, if nothing else has. */
  async finish(): Promise<{ readonly record: ObservedRecord; readonly failure: UnprovenHeal | undefined }> {
    await this.beforeClose();
    this.#network.stop();
    const { file, titles, variant, retry, mode } = this.#host;
    const { testLog } = this.#shared;
    testLog.noteWaitingSteps();
    testLog.failOnUnprovenHeal();
    if (this.#passesByHeals) this.#shared.negativeChecks.conclude();
    const passed = this.#host.isPassing() && !testLog.failure;
    let record: ObservedRecord = {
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
      heals: testLog.heals.filter(({ proven }) => proven || !passed),
      refusals: passed ? [] : testLog.refusals,
      warnings: [...testLog.warnings],
    };
    for (const extension of this.#extensions) record = { ...record, ...(await extension.finish?.(record)) };
    return { record, failure: testLog.failure };
  }

  async #run<Result>(call: StepCall<Result>, isNested: boolean): Promise<Outcome<Result>> {
    const { keys, recall } = this.#memory.current;
    const key = keys.keyFor(call, this.#host.owner().phase);
    const run = this.#extensions.reduceRight<RunStep<Result>>(
      (inner, extension) => (step) => extension.aroundStep?.(step, inner) ?? inner(step),
      (step) => this.#runInEngine(this.#memory.withLearning(step, isNested), isNested),
    );
    const outcome = await run({
      ...this.#shared,
      extensions: this.#extensions,
      call,
      key,
      recall,
      known: needsElement(call) && this.#shared.mode !== 'record' ? recall.known(key) : undefined,
      sinceAction: this.#actedAt && performance.now() - this.#actedAt,
      deadline: new Deadline(call.timeout, this.#host.timeLeft()),
    });
    if (!outcome.ok && needsElement(call)) keys.takeBack(key);
    return outcome;
  }

  async #runInEngine<Result>(step: HealableStep<Result>, isNested: boolean): Promise<Outcome<Result>> {
    if (!needsElement(step.call)) return runAbsence(step);
    if (step.effects.healedDrop && !(await guardDrag(step, step.recall.test)))
      return { ok: false, error: step.testLog.failure };
    step.learntSteps?.note(step.key);
    const outcome = await runStep(step, isNested);
    if (outcome.ok) step.negativeChecks.noteExclusions(step);
    return outcome;
  }

  async #settleBeforeAction(): Promise<void> {
    const { effects, testLog } = this.#shared;
    const settling = effects.settle(this.#patience(), 'recent');
    if (settling) await this.#guarded(() => settling);
    // Hooks that clean up after a failed test still run.
    if (testLog.failure && this.#host.isPassing()) throw testLog.failure;
  }

  #settleBeforeClosing(): Promise<void> {
    return this.#guarded(async () => this.#shared.effects.settle(this.#patience(), 'recent'));
  }

  get #passesByHeals(): boolean {
    const { heals, failure } = this.#shared.testLog;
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
    const { testLog, readOptions } = this.#shared;
    const cause = fault instanceof OverLimit ? '' : ' after a fault of its own';
    testLog.warnings.add(readOptions.live.redactProse(`stood aside${cause}: ${messageOf(fault).split('\n')[0]}`));
  }
}
