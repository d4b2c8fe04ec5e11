import { withPresentToken } from '../../match/address-token.js';
import { isProvable } from '../../match/proof.js';
import type { Chain } from '../../model/chain.js';
import type { Effect } from '../../model/effect.js';
import type { Refusal } from '../../model/records.js';
import type { StepUse } from '../../model/step.js';
import { isRejected, rejectedIds } from '../../store/decisions.js';
import { anyReplacement, bestReplacement } from '../../locators/replacements.js';
import { type Outcome, outcomeOf } from '../core/call.js';
import { type Assessment, healId, healKey, refusalRecord, signatureOf } from './evidence.js';
import { findForStep } from '../find/find-for-step.js';
import { healAction, healSubject, type Healing } from './heal.js';
import { pathOf } from '../../match/mask-facts.js';
import { countOf } from '../../locators/locate.js';
import { mayLeaveSoon } from './may-leave-soon.js';
import { refusalNote } from '../core/messages.js';
import type { Original } from './original.js';
import { permit } from './permit.js';
import type { Recollection } from '../learn/recall.js';
import type { HealableStep, TrialTerms, Where } from './healable-step.js';

/** A known step gets this long to match by itself before we look at the page. */
const FIRST_LOOK_MS = 100;
/** Looking up a step in other tests' memory reads every memory file, so an unknown step gets longer. */
const FIRST_LOOK_UNKNOWN_MS = 800;
const PAUSE_MS = { least: 50, waiting: 250 };
/** After this long, the page is slow or the element is gone, and there is no hurry. */
const HURRY_MS = 2_000;

/** Enough for Playwright to look once, and to tell in its own words what it waited for. */
const LAST_TRY_MS = 50;

/** A drag is proven by its effect. `evaluate` is a read, unless it used to have an effect. */
const isCheck = ({ action, kind, effectOptional }: StepUse, effect: Effect | undefined): boolean =>
  kind === 'action' ? effectOptional === true && !isProvable(effect) : action !== 'dragTarget';

/** Looks for a step's element while the original locator waits, and heals when it is time. */
export class StepHealer<Result> {
  readonly #step: HealableStep<Result>;
  readonly #recollections = new Map<string, Recollection | undefined>();
  #last: Assessment | undefined;
  #better: { readonly ref: number; readonly chain: Chain | undefined } | undefined;
  #failedCheck: Outcome<Result> | undefined;
  #lookMs: number | undefined;
  #isResting = false;
  #mayLeaveSoon = false;
  #hasGuessed = false;

  constructor(step: HealableStep<Result>) {
    this.#step = step;
    this.#isResting = step.mode === 'record';
  }

  /** How long the original may run before the next look. */
  get pause(): number {
    const { known, deadline } = this.#step;
    if (this.#isResting) return Infinity;
    const first = (): number => (this.#wasHealedBefore() ? 1 : known ? FIRST_LOOK_MS : FIRST_LOOK_UNKNOWN_MS);
    const next = (lookMs: number): number =>
      deadline.elapsed < HURRY_MS ? Math.max(PAUSE_MS.least, lookMs) : Math.max(PAUSE_MS.waiting, 3 * lookMs);
    const pause = this.#lookMs === undefined ? first() : next(this.#lookMs);
    return deadline.untilLastCall > 0 ? Math.max(1, Math.min(pause, deadline.untilLastCall)) : pause;
  }

  /** Returns the step's outcome if this look ends it. */
  async look(original: Original<Result>): Promise<Outcome<Result> | undefined> {
    const { call, settling, deadline, extensions } = this.#step;
    const started = performance.now();
    const memory = this.#recollect();
    const waiting = extensions.find((extension) => 'givesUp' in extension);
    const isWatched = !!memory || !!waiting;
    const count = isWatched ? await countOf(call.frame, call.chain) : undefined;
    // An action whose element has been there may be half done.
    this.#isResting =
      !original.canWithdraw || (!isWatched && deadline.untilLastCall <= 0) || (call.use.kind === 'action' && !!count);
    if (count) this.#last = this.#failedCheck = undefined;
    const expectsRepeat = this.#lookMs === undefined && this.#wasHealedBefore();
    const isMissing = count === 0 && !this.#isResting;
    const [byMemory, hasSettled = false] = isMissing
      ? await Promise.all([
          memory && this.#assess(memory, 'page'),
          !expectsRepeat && settling.hasSettled(call.frame, deadline),
        ])
      : [];
    this.#lookMs = performance.now() - started;
    if (!isMissing || (memory && !byMemory)) return undefined;

    const isLastCall = deadline.untilLastCall <= 0;
    const isDue = deadline.elapsed >= (memory?.step.appearsWithin ?? 0) * 1_000;
    const isTime = isLastCall || (isDue && (hasSettled || !!(await waiting?.hasWaitedEnough?.(this.#step))));
    const isPermitted = byMemory?.permission.decision === 'automatic';
    if (isPermitted && !isTime && !this.#isRepeat(byMemory) && !this.#mayLeaveSoon) return undefined;
    const guessed = isPermitted ? undefined : await this.#guess(byMemory, 'page', isTime);
    const assessment = guessed ?? (isPermitted || isTime ? byMemory : undefined);
    const healing = assessment && (await this.#prepare(assessment, 'page'));
    if (!healing) {
      const givesUp = isTime && !isLastCall && !this.#failedCheck && (await waiting?.givesUp?.(this.#step, hasSettled));
      return givesUp ? this.#giveUp(original) : undefined;
    }
    if (isLastCall) settling.giveUpWaiting();
    if (call.use.kind === 'action') return healAction(healing, original);
    const outcome = await healSubject(healing, original);
    if (outcome?.ok) return outcome;
    this.#failedCheck = outcome;
    return undefined;
  }

  /** One look, for a step that will not wait: its locator matches several elements or a wrapper, or it reads all. */
  async healAtOnce(where: Where): Promise<Outcome<Result> | undefined> {
    const assessment = this.#step.mode === 'record' ? undefined : await this.#assessOrGuess(where);
    const healing = assessment && (await this.#prepare(assessment, where));
    if (!healing) return undefined;
    return this.#step.call.use.kind === 'action' ? healAction(healing) : healSubject(healing);
  }

  /** A look at a large page can take up the end of the step's time. A trial, and only a trial, then still gets its turn. */
  async guessAfterDeadline(original: Original<Result>): Promise<Outcome<Result> | undefined> {
    const assessment = this.#hasGuessed || this.#isResting ? undefined : await this.#guess(this.#last, 'page', true);
    const healing = assessment && (await this.#prepare(assessment, 'page'));
    if (!healing) return undefined;
    return this.#step.call.use.kind === 'action' ? healAction(healing, original) : healSubject(healing, original);
  }

  /** The failure to report for a step whose original locator failed. */
  async refuse(failure: Outcome<Result> & { ok: false }, isMissing: boolean): Promise<Outcome<Result>> {
    if (this.#failedCheck) return this.#failedCheck;
    const { call, testLog, spec, mode } = this.#step;
    const memory = isMissing && !this.#last && mode !== 'record' ? this.#recollect() : undefined;
    const assessment = memory ? await this.#assess(memory, 'page') : this.#last;
    if (!assessment) return failure;
    const refusal = refusalRecord(this.#step, assessment, await this.#betterFor(assessment));
    testLog.noteRefusal(refusal);
    call.explain(failure.error, refusalNote(refusal, spec));
    return failure;
  }

  refusalSoFar(): Refusal | undefined {
    if (!this.#last || this.#failedCheck || this.#hasDispatched) return undefined;
    const isConfirmed = this.#better?.ref === this.#last.permission.element?.ref;
    return refusalRecord(this.#step, this.#last, isConfirmed ? this.#better?.chain : undefined);
  }

  get #hasDispatched(): boolean {
    return this.#step.testLog.heals.some(({ key }) => key === this.#step.key);
  }

  #recollect(): Recollection | undefined {
    const { recall, key, readOptions, call } = this.#step;
    const path = pathOf(readOptions, call.frame.url());
    if (!this.#recollections.has(path)) this.#recollections.set(path, recall.recollect(key, path));
    return this.#recollections.get(path);
  }

  async #assess(remembered: Recollection, where: Where): Promise<Assessment | undefined> {
    const { call, readOptions, options, extensions } = this.#step;
    const finding = await findForStep(
      {
        frame: call.frame,
        chain: call.chain,
        fingerprint: remembered.step.fingerprint,
        use: call.use,
        among: where === 'matches',
        inside: where === 'wrapper',
        isCheck: isCheck(call.use, remembered.step.effect),
        takesFirst: call.takesFirst,
        lookAlikesUnknown: !remembered.isOwn,
      },
      readOptions,
    );
    if (!finding) return undefined;
    const step = withPresentToken(remembered.step, finding.screen);
    const memory = { ...remembered, step };
    this.#last = this.#unlessDenied({ memory, finding, permission: permit(finding, memory, options) });
    this.#mayLeaveSoon = await mayLeaveSoon(this.#step, this.#last);
    // A picture takes longer than some messages show.
    const assessment = this.#last;
    for (const extension of this.#mayLeaveSoon ? [] : extensions)
      if (await extension.afterAssessment?.(this.#step, assessment)) return this.#assess(remembered, where);
    return assessment;
  }

  /** An earlier absence check in the test may rule the element out. */
  #unlessDenied(assessment: Assessment): Assessment {
    const { absences, readOptions } = this.#step;
    const { finding, permission, memory } = assessment;
    const reason =
      permission.decision !== 'none' && absences.objectionTo(finding, permission.element, memory.step, readOptions);
    return reason
      ? { ...assessment, permission: { decision: 'none', element: permission.element, reason } }
      : assessment;
  }

  async #guess(assessment: Assessment | undefined, where: Where, isTime: boolean): Promise<Assessment | undefined> {
    const { call, extensions } = this.#step;
    const memory = this.#recollect();
    this.#hasGuessed ||= isTime;
    const request = { where, memory, assessment, isTime, isCheck: isCheck(call.use, memory?.step.effect) };
    const guessed = await extensions.find((extension) => 'guess' in extension)?.guess?.(this.#step, request);
    const allowed = guessed && this.#unlessDenied(guessed);
    if (memory && allowed?.permission.decision === 'none') this.#last = allowed;
    return allowed;
  }

  async #assessOrGuess(where: Where, memory = this.#recollect()): Promise<Assessment | undefined> {
    const byMemory = memory && (await this.#assess(memory, where));
    if (byMemory?.permission.decision === 'automatic') return byMemory;
    return (await this.#guess(byMemory, where, true)) ?? byMemory;
  }

  async #giveUp(original: Original<Result>): Promise<Outcome<Result>> {
    const outcome = (await original.withdraw()) ?? (await outcomeOf(this.#step.call.run({ timeout: LAST_TRY_MS })));
    return outcome.ok ? outcome : this.refuse(outcome, true);
  }

  #wasHealedBefore(): boolean {
    const { known, archive, mode } = this.#step;
    const { fingerprint } = known ?? {};
    if (mode !== 'heal' || archive.earlierHeals.size === 0 || !known || !fingerprint) return false;
    return archive.earlierHeals.has(healKey({ ...known, fingerprint }));
  }

  #isRepeat({ memory, permission }: Assessment): boolean {
    const earlier = this.#step.archive.earlierHeals.get(healKey(memory.step));
    return permission.decision === 'automatic' && earlier?.signature === signatureOf(this.#step, permission.element);
  }

  /** Confirmed while the page is still open, since a step that runs into the test's timeout outlives it. */
  async #betterFor(assessment: Assessment): Promise<Chain | undefined> {
    const { memory, finding, permission, better } = assessment;
    if (permission.decision === 'none') return undefined;
    if (better) return better;
    const { ref } = permission.element;
    if (finding.respelled) this.#better = { ref, chain: [...finding.place.entry, ...finding.respelled] };
    if (this.#better?.ref !== ref) {
      const earlier = this.#step.archive.earlierHeals.get(healKey(memory.step))?.better;
      const { readOptions, archive } = this.#step;
      // A person rejected the element, whichever of its locators was shown then.
      const rejected = rejectedIds(archive.root);
      const wasRejected = (other: Chain): boolean => rejected.has(healId(this.#step, assessment, other));
      const chain =
        (rejected.size > 0 ? await anyReplacement(finding, permission.element, readOptions, wasRejected) : undefined) ??
        (await bestReplacement(finding, permission.element, readOptions, earlier));
      if (chain || !this.#better) this.#better = { ref, chain };
    }
    return this.#better?.ref === ref || permission.element.collection ? this.#better?.chain : undefined;
  }

  async #prepare(assessment: Assessment, where: Where): Promise<Healing<Result> | undefined> {
    const better = await this.#betterFor(assessment);
    const { permission } = assessment;
    if (permission.decision !== 'automatic' || this.#step.mode !== 'heal' || !better) return undefined;
    if (isRejected(this.#step.archive.root, healId(this.#step, assessment, better))) return undefined;
    await this.#step.negativeChecks.lookBeforeHeal(this.#step, assessment.finding.place.frame);
    let terms: TrialTerms | undefined;
    for (const extension of this.#step.extensions)
      terms = (await extension.beforeHeal?.(this.#step, assessment)) ?? terms;
    const memory = this.#recollect();
    const again = (): Promise<Assessment | undefined> => this.#assessOrGuess(where, memory);
    return { step: this.#step, assessment: { ...assessment, permission }, better, again, terms };
  }
}
