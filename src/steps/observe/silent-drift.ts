import { claimsOfKind } from '../../match/chain/segment.js';
import { branchesOf, splitAtFrames } from '../../match/chain/segments.js';
import { isInItsPlace, isSameElement } from '../../match/match.js';
import { printChain, printLocation } from '../../model/chain.js';
import { printElementInContext } from '../../model/print-element.js';
import { find } from '../find/find.js';
import { redacted } from '../../match/mask-facts.js';
import { Deadline, LookBudget, type TestClock } from '../../browser/time.js';
import type { Outcome } from '../core/call.js';
import type { HealableStep } from '../heal/healable-step.js';
import type { Extension, RunStep } from '../run/extension.js';
import type { Step } from '../core/step.js';

/** What the inspections of one test may cost at first. */
const BUDGET_MS = 25;

/** Notices a positional locator that still matches, but no longer the remembered element. It changes no result. */
export class DriftInspector implements Extension {
  readonly #clock: TestClock;
  readonly #budget = new LookBudget(BUDGET_MS);
  readonly #inspected = new Set<string>();

  constructor(clock: TestClock) {
    this.#clock = clock;
  }

  aroundStep<Result>(step: HealableStep<Result>, run: RunStep<Result>): Promise<Outcome<Result>> {
    // The inspection is not charged to the step.
    const runAfresh = (): Promise<Outcome<Result>> =>
      run({ ...step, deadline: new Deadline(step.call.timeout, this.#clock.timeLeft()) });
    return this.#inspect(step)?.then(runAfresh) ?? run(step);
  }

  /** Undefined for a step that needs no inspection, which is most. */
  #inspect(step: Step): Promise<void> | undefined {
    const { call, known } = step;
    if (call.meansItsPosition) return undefined;
    if (!known?.fingerprint?.position || call.use.collection || (call.use.kind === 'check' && call.use.aboutText))
      return undefined;
    // A loop over rows is one locator.
    const shape = call.use.action + printChain(call.chain).replace(/\d+/g, '');
    if (this.#inspected.has(shape) || (this.#budget.isSpent && this.#inspected.size >= 2)) return undefined;
    this.#inspected.add(shape);
    return this.#budget.charge(() => warnOfDrift(step));
  }
}

async function warnOfDrift({ call, known, readOptions, testLog }: Step): Promise<void> {
  const { local } = splitAtFrames(call.chain);
  if (!known?.fingerprint || claimsOfKind(branchesOf(local).flat(), 'position').length === 0) return;
  const search = { frame: call.frame, fingerprint: known.fingerprint, use: { ...call.use, aboutText: false } };
  const here = await find({ ...search, chain: call.chain, among: true }, readOptions);
  const [matched] = here?.match.ranked ?? [];
  if (!here || !matched || (isSameElement(matched) && isInItsPlace(matched))) return;
  const elsewhere = await find({ ...search, chain: here.place.entry }, readOptions);
  const moved =
    elsewhere?.match.outcome === 'found' && isSameElement(elsewhere.match.best) && isInItsPlace(elsewhere.match.best);
  if (!moved && matched.veto !== 'look-alike' && matched.veto !== 'another-item') return;
  const where = call.usedAt ? ` at ${printLocation(call.usedAt)}` : '';
  const [now, then] = redacted(readOptions, [matched.candidate, here.sought.fingerprint]).map(printElementInContext);
  testLog.warnings.add(
    readOptions.live.redact(`${printChain(call.chain)}${where} now matches a look-alike: ${now}, not ${then}`),
  );
}
