import type { TestClock } from '../../browser/time.js';
import type { WriteGuard } from '../../browser/write-guard.js';
import { keyText } from '../../match/align.js';
import { redacted } from '../../match/mask-facts.js';
import { onlyChangesPage, reachesOutside } from '../../match/proof.js';
import type { Ranked } from '../../match/trial/ranked.js';
import { NOT_REMEMBERED } from '../../match/writes.js';
import { risksWrongWrite } from '../../match/trial/write-risks.js';
import type { Effect } from '../../model/effect.js';
import { printElementInContext } from '../../model/print-element.js';
import { REASONS } from '../../model/reasons.js';
import { type CommandRun, NO_PICK, type Trial } from '../../model/trial.js';
import type { TestLog } from '../core/test-log.js';
import { bestReplacement } from '../../locators/replacements.js';
import type { Assessment } from '../heal/evidence.js';
import type { GuessRequest, HealableStep, TrialTerms } from '../heal/healable-step.js';
import { expectationFor } from '../prove/expectation.js';
import { ChosenElement } from './chosen-element.js';
import { candidateId, describeTrial, listedIn, trialOf } from './describe-trial.js';
import { searchInTrial, type TrialSearch } from './search.js';
import { slotOf } from './slot.js';
import { guardRestOfTest } from './trial-guard.js';

/** For an action whose test sets no timeout. A guess that cannot be clicked must not take all of the test's time. */
const ACTION_MS = 5_000;
/** How many of the candidates that the step did not run on get a locator, for a person to choose from. */
const OTHER_LOCATORS = 2;

/** The share of an earlier look's score that a check's subject must have. */
const STAYS_SUBJECT = 0.8;

const ONLY_BY_KIND = 'little speaks for it but that it can take the step';

interface Offer {
  readonly trial: Trial;
  readonly search: TrialSearch;
  readonly chosen: Ranked;
}

/** The broken steps of one test that run on a candidate which the policy leaves to a person. */
export class Guesses {
  readonly chosen: ChosenElement | undefined;
  readonly #request: CommandRun;
  readonly #clock: TestClock;
  readonly #testLog: TestLog;
  readonly #trials = new Map<string, Trial>();
  readonly #offers = new WeakMap<Assessment['finding'], Offer>();
  readonly #begun = new Set<string>();
  /** Actions that only a later step can speak for. */
  readonly #unjudged = new Set<string>();
  readonly #passed: { readonly key: string; readonly isCheck: boolean }[] = [];
  /** In force from an action that nothing can prove until the test's clean-up. */
  #guard: { readonly key: string; readonly writeGuard: WriteGuard } | undefined;
  #last: HealableStep | undefined;

  constructor(request: CommandRun, clock: TestClock, testLog: TestLog) {
    this.chosen = request.choice && new ChosenElement(request.choice);
    this.#request = request;
    this.#clock = clock;
    this.#testLog = testLog;
  }

  /** Whether the step has a candidate that more than a guess speaks for. */
  async hasCandidate(step: HealableStep, memory: GuessRequest['memory']): Promise<boolean> {
    const { choice } = (await searchInTrial(step, { memory, where: 'page' }, this.#request.hints)) ?? {};
    return choice?.outcome === 'triable' && choice.triable[0]?.backing !== 'guess';
  }

  async guess(step: HealableStep, request: GuessRequest): Promise<Assessment | undefined> {
    const { memory, isTime, isCheck, assessment } = request;
    const pick = this.#request.picks?.[slotOf(step)];
    const mayBeAbsent = memory ? memory.step.optional : pick === NO_PICK || step.call.timeout === 'immediate';
    // Only a message that the last action brought may be gone by the time the page has settled.
    const mayBeBrief = isCheck && step.sinceAction !== undefined;
    this.#last = step;
    if (mayBeAbsent || this.stoppedWrites.length > 0 || !(isTime || mayBeBrief)) return undefined;
    const byPerson = this.chosen?.isFor(step) ? this.chosen : undefined;
    const { hints } = this.#request;
    const search = await (byPerson ? byPerson.search(step, request, hints) : searchInTrial(step, request, hints));
    if (!search) return undefined;
    const triable = search.choice.outcome === 'triable' ? search.choice.triable : [];
    const { pick: earlier, candidates = [] } = this.#trials.get(keyText(step.key)) ?? {};
    const tried = earlier === undefined ? undefined : candidates[earlier];
    const withId = (id: string | undefined): Ranked | undefined =>
      triable.find((each) => candidateId(step, each) === id);
    // An action that is under way may follow its element as that is rendered anew, but never moves on to another.
    const isUnderWay = step.call.use.kind === 'action' && this.#testLog.heals.some(({ key }) => key === step.key);
    const chosen = isUnderWay ? withId(tried?.id) : (withId(pick) ?? triable[0]);
    if (isUnderWay && !chosen) return undefined;
    if (!isTime && !(chosen?.candidate.isNew && (chosen.candidate.announced || chosen.keepsWording))) return undefined;
    // The subject of a check may have gone again, and the next best is then not it.
    if (chosen && tried && chosen.score < STAYS_SUBJECT * tried.score) return undefined;
    const trial = { ...describeTrial(step, request, search, chosen), isChosen: byPerson && true };
    // Until the step has run on it, a candidate is only one of the nearest.
    if (earlier === undefined)
      this.#trials.set(
        trial.key,
        chosen ? { ...trial, pick: undefined, outcome: 'ambiguous', actual: undefined } : trial,
      );
    if (!chosen) return undefined;

    const { candidate: element } = chosen;
    const evidence = trial.candidates[trial.pick ?? 0]?.evidence.join('; ') || ONLY_BY_KIND;
    const offered = assessment?.permission.decision === 'review' && assessment.permission.element.ref === element.ref;
    const finding = offered && assessment.finding.respelled ? { ...assessment.finding } : search.findingFor(chosen);
    const because = chosen.replacement || !memory ? evidence : offered && assessment.permission.because;
    this.#offers.set(finding, { trial, search, chosen });
    const { fingerprint } = finding.sought;
    return {
      memory: assessment?.memory ??
        memory ?? {
          step: { ...step.key, fingerprint },
          test: step.recall.test ?? { titles: [], variant: '', steps: [] },
          isOwn: false,
        },
      finding,
      permission: { decision: 'automatic', element, because: because || REASONS[trial.reason] },
      better: search.replacedLocatorOf(chosen),
    };
  }

  /** Called as the step is about to run on a re-found element, whether a guess or the policy chose it. */
  async begin(step: HealableStep, { finding, memory, permission }: Assessment): Promise<TrialTerms> {
    const key = keyText(step.key);
    const offer = this.#offers.get(finding);
    const hasMemory = offer?.trial.hasMemory ?? true;
    const isAction = step.call.use.kind === 'action';
    this.#last = step;
    if (offer) this.#trials.set(key, isAction ? await this.#withLocators(step, offer) : offer.trial);
    else this.#trials.delete(key);
    if (offer && isAction) {
      const { search, chosen } = offer;
      const isClear = search.choice.outcome === 'triable' && search.choice.isClear;
      if (risksWrongWrite({ ...chosen, isClear, effect: memory.step.effect }, search.sought))
        await this.#guardRest(step, finding.place.frame, memory);
    }
    // A trial walks past many broken steps, and the test's time was not measured for that.
    if (!this.#begun.has(key)) this.#clock.addTime(Math.ceil(step.deadline.elapsed));
    this.#begun.add(key);
    // A select that the page draws has no value to change.
    const isDrawnSelect = step.call.use.needs === 'option' && permission.element?.tag !== 'select';
    const staysOnPage = (effect: Effect): boolean =>
      isDrawnSelect ? !reachesOutside(effect) : onlyChangesPage(effect);
    return {
      timeout: Number(step.call.timeout) || ACTION_MS,
      allowsAnyWrite: !hasMemory,
      excuses: (observed) => !hasMemory || [memory.step.effect ?? {}, observed].every(staysOnPage),
      excused: () => (hasMemory ? this.#excuse(step, memory) : 'nothing was remembered of it, so the test judges'),
    };
  }

  /** For each step that has passed, on its own locator or on another. */
  notePassed({ key, call: { use } }: HealableStep): void {
    const own = keyText(key);
    if (!this.#testLog.heals.some((heal) => heal.key === key && (heal.proven || use.kind === 'action')))
      this.#trials.delete(own);
    if (use.kind !== 'probe') this.#passed.push({ key: own, isCheck: use.kind !== 'action' });
  }

  async releaseWrites(): Promise<void> {
    await this.#guard?.writeGuard.stop();
  }

  /** Takes back each guess that the test has not spoken for. */
  conclude(hasFailed: boolean): void {
    const [stopped] = this.#guard?.writeGuard.stopped ?? [];
    for (const heal of this.#testLog.heals.filter(({ proven }) => proven)) {
      const key = keyText(heal.key);
      const later = this.#passed.slice(this.#passed.findIndex((each) => each.key === key) + 1);
      if (stopped && key === this.#guard?.key)
        this.#testLog.disprove({ ...heal, failure: 'other-write' }, `the trial stopped at ${this.#stoppedBy(key)[0]}`);
      else if (
        this.#unjudged.has(key) &&
        !later.some((each) => each.isCheck || hasFailed || this.#hasRepeatedItsEffect(each.key))
      )
        this.#testLog.disprove({ ...heal, failure: 'page-differs' }, 'no later check bears it out');
    }
  }

  get trials(): Trial[] {
    return [...this.#trials.values()].map((trial) => {
      const heal = this.#testLog.heals.find(({ key }) => keyText(key) === trial.key);
      const stopped = this.#stoppedBy(trial.key);
      if (trial.pick === undefined) return trial;
      if (stopped.length > 0) return { ...trial, outcome: 'stopped', stopped };
      if (heal?.proven) return { ...trial, actual: undefined };
      return { ...trial, outcome: trial.kind === 'action' ? 'effect-lost' : 'check-failed' };
    });
  }

  /** What the guesses would have sent. */
  get stoppedWrites(): string[] {
    return [...new Set([...this.#trials.keys()].flatMap((key) => this.#stoppedBy(key)))];
  }

  /** A step that sent or opened what it used to can only have been reached by the right steps before it. */
  #hasRepeatedItsEffect(key: string): boolean {
    return this.#testLog.heals.some(
      (heal) => keyText(heal.key) === key && heal.proven && !!heal.effect && reachesOutside(heal.effect),
    );
  }

  #stoppedBy(key: string): string[] {
    const own = (this.#last?.effects.stopped ?? []).filter((each) => keyText(each.key) === key);
    const later = key === this.#guard?.key ? this.#guard.writeGuard.stopped : [];
    const told = [...own.map(({ objection }) => objection), ...later].map((text) => text.replace(NOT_REMEMBERED, ''));
    return [...new Set(told.map((text) => this.#last?.readOptions.live.redact(text) ?? ''))];
  }

  /** A stopped write is put down to the latest guess before it. */
  async #guardRest(
    step: HealableStep,
    frame: HealableStep['call']['frame'],
    memory: Assessment['memory'],
  ): Promise<void> {
    const { background } = expectationFor(step, memory).tolerance;
    const test = { ...memory.test, background: [...background] };
    const writeGuard = this.#guard?.writeGuard ?? (await guardRestOfTest(frame, step.readOptions, test, memory.isOwn));
    this.#guard = { key: keyText(step.key), writeGuard };
  }

  /** A redesign may change what a click shows. That is for a person, if a later step bears it out. */
  #excuse(step: HealableStep, memory: Assessment['memory']): string {
    const key = keyText(step.key);
    const tried = this.#trials.get(key) ?? {
      ...trialOf(step),
      hasMemory: true,
      sought: step.readOptions.live.redact(printElementInContext(memory.step.fingerprint)),
      candidates: [],
      pick: 0,
      outcome: 'passed',
      screen: 'changed',
    };
    this.#trials.set(key, { ...tried, reason: 'effect-differs', caution: REASONS['effect-differs'] });
    this.#unjudged.add(key);
    return REASONS['effect-differs'];
  }

  async #withLocators(step: HealableStep, { trial, search, chosen }: Offer): Promise<Trial> {
    const candidates = [...trial.candidates];
    const others = listedIn(search)
      .map((ranked, index) => ({ ranked, index }))
      .filter(({ ranked, index }) => ranked !== chosen && candidates[index]?.isTriable);
    for (const { ranked, index } of others.slice(0, OTHER_LOCATORS)) {
      const locator = await bestReplacement(search.findingFor(ranked), ranked.candidate, step.readOptions);
      const candidate = candidates[index];
      if (candidate && locator) candidates[index] = { ...candidate, locator: redacted(step.readOptions, locator) };
    }
    return { ...trial, candidates };
  }
}
