import { isInItsPlace, isSameElement } from '../../match/match.js';
import type { Chain } from '../../model/chain.js';
import type { Heal } from '../../model/records.js';
import { type Outcome, outcomeOf } from '../core/call.js';
import { watchFor } from '../prove/effect-window.js';
import type { PendingProof } from '../prove/effects.js';
import { type Assessment, healRecord, refusalRecord } from './evidence.js';
import { expectationFor, indexIn } from '../prove/expectation.js';
import { guardStep } from '../prove/guard-step.js';
import { ReadGuard } from '../prove/read-guard.js';
import { failureOf, isProvable } from '../../match/proof.js';
import type { WriteGuard } from '../../browser/write-guard.js';
import { find } from '../find/find.js';
import { filtersOf } from '../../match/chain/segment.js';
import { countOf, locate } from '../../locators/locate.js';
import { Mark } from '../../locators/mark.js';
import { failedHealNote } from '../core/messages.js';
import type { Original } from './original.js';
import { callPage } from '../../browser/page-call.js';
import type { HealableStep, TrialTerms } from './healable-step.js';
import { within } from '../../browser/time.js';

/** A heal that the policy has allowed. */
export interface Healing<Result> {
  readonly step: HealableStep<Result>;
  readonly assessment: Assessment & { readonly permission: { readonly decision: 'automatic' } };
  readonly better: Chain;
  /** Looks at the page once more. */
  readonly again: () => Promise<Assessment | undefined>;
  /** Only in a trial. */
  readonly terms?: TrialTerms | undefined;
}

/** How often a waiting action's element is checked for having been rendered anew. */
const REMARK_MS = 250;
/** A check on a re-found subject runs in slices, and the subject is matched afresh for each. */
const CHECK_SLICE_MS = 250;

/** Dispatches an action on the re-found element, once. Its proof falls due before the next action. */
export async function healAction<Result>(
  healing: Healing<Result>,
  original?: Original<Result>,
): Promise<Outcome<Result> | undefined> {
  const { step, assessment, terms } = healing;
  const { call, effects, testLog, deadline, readOptions } = step;
  const { frame } = assessment.finding.place;
  const { ref } = assessment.permission.element;
  const mark = new Mark(frame);
  const { remembered, tolerance: usual } = expectationFor(step, assessment.memory);
  const tolerance = { ...usual, anyWrite: terms?.allowsAnyWrite };
  let hasFailed = false;
  let unusedGuard: WriteGuard | undefined;
  try {
    const [marked, count] = await Promise.all([
      mark.put([ref]),
      original ? countOf(call.frame, call.chain) : 0,
      effects.close(),
    ]);
    if (marked === 0 || count !== 0) return undefined;
    const finished = await original?.withdraw(!!healing.terms);
    if (finished) return finished;

    const { memory } = assessment;
    // Another test had other data, and so may have read other things.
    const reads = memory.isOwn ? await ReadGuard.start(frame, readOptions, memory, remembered) : undefined;
    const writeGuard = await guardStep(frame, readOptions, remembered, tolerance, reads);
    unusedGuard = writeGuard;
    const heal = healRecord(step, assessment, healing.better);
    const watch = watchFor(call.use);
    await callPage(frame, 'watch', { ...watch, ref });
    testLog.noteHeal(heal);
    const pending: PendingProof = {
      remembered,
      tolerance,
      key: step.key,
      writeGuard,
      excuses: terms && ((observed) => terms.excuses(observed)),
      settled({ state, detail }) {
        const [observed, { stopped }] = [window.effect(remembered), writeGuard];
        const isDone = !hasFailed || !terms;
        const isExcused = isDone && stopped.length === 0 && terms?.excuses(observed);
        if (isExcused && (state !== 'proven' || terms?.allowsAnyWrite))
          return confirm(healing, heal, terms?.excused() ?? '');
        if (isDone && state === 'proven') return confirm(healing, heal, detail || 'it sent nothing, as before');
        const failure = hasFailed ? 'not-done' : failureOf(remembered, observed, stopped.length > 0);
        testLog.disprove({ ...heal, failure }, isDone ? readOptions.live.redact(detail) : 'the action failed on it');
      },
    };
    const window = effects.open(frame, watch, { pending });
    unusedGuard = undefined;
    await standIn(healing, heal);

    const running = outcomeOf(
      call.run({ locator: locate(frame, mark.chain), timeout: terms?.timeout ?? deadline.timeoutLeft }),
    );
    let outcome: Outcome<Result> | undefined;
    let current = ref;
    while (!(outcome = await within(REMARK_MS, running))) {
      const renewed = (await mark.put([current])) === 0 ? (await healing.again())?.permission : undefined;
      if (renewed?.decision === 'automatic') await mark.put([(current = renewed.element.ref)]);
    }
    hasFailed = !outcome.ok;
    reads?.noteActionDone();
    if (outcome.ok) await window.look();
    else call.explain(outcome.error, failedHealNote({ ...heal, proof: 'the action failed on it' }, step.spec));
    return outcome;
  } finally {
    mark.remove();
    await unusedGuard?.stop();
  }
}

/** Hands the re-found drop target to the drag that follows, whose effect is the proof of this heal. */
async function healDropTarget<Result>(healing: Healing<Result>): Promise<Outcome<Result> | undefined> {
  const { step, assessment, better } = healing;
  const { call, effects, testLog, readOptions } = step;
  const { memory, permission, finding } = assessment;
  const drag = memory.test.steps[indexIn(memory.test, memory.step) + 1];
  if (drag?.action !== 'dragAndDrop' || !isProvable(drag.effect)) {
    const unprovable = { ...permission, decision: 'review', reason: 'no-effect' } as const;
    testLog.noteRefusal(refusalRecord(step, { ...assessment, permission: unprovable }, better));
    return undefined;
  }
  const mark = new Mark(finding.place.frame);
  try {
    if ((await mark.put([permission.element.ref])) === 0) return undefined;
    const outcome = await outcomeOf(call.run({ locator: locate(mark.frame, mark.chain) }));
    if (!outcome.ok) return undefined;
    const heal = healRecord(step, assessment, better);
    testLog.noteHeal(heal);
    effects.healedDrop = {
      key: step.key,
      settled: ({ state, detail }) =>
        state === 'proven' ? confirm(healing, heal, detail) : testLog.disprove(heal, readOptions.live.redact(detail)),
    };
    await standIn(healing, heal);
    return outcome;
  } finally {
    mark.remove();
  }
}

/** Runs a check or read on the re-found subject, with the test's own matcher and expected value. */
export async function healSubject<Result>(
  healing: Healing<Result>,
  original?: Original<Result>,
): Promise<Outcome<Result> | undefined> {
  const { step, assessment } = healing;
  const { call, testLog, deadline } = step;
  if (call.use.action === 'dragTarget') return healDropTarget(healing);
  const { place, sought } = assessment.finding;
  const { ref } = assessment.permission.element;
  const target = sought.broken.at(-1);
  const mark = new Mark(place.frame);
  const subject = locate(place.frame, [...mark.chain, ...(call.use.collection && target ? filtersOf(target) : [])]);
  try {
    if ((await mark.put([ref])) === 0) return undefined;
    const slice = Math.min(CHECK_SLICE_MS, healing.terms?.timeout ?? (deadline.timeoutLeft || Infinity));
    const outcome = await outcomeOf(
      call.run({
        locator: subject,
        timeout: original ? slice : deadline.timeoutLeft,
        quiet: call.timeout !== 'immediate',
      }),
    );
    const heal = healRecord(step, assessment, healing.better);
    if (!outcome.ok) {
      const failed = { ...heal, proof: 'the check fails on it' };
      testLog.noteHeal(failed);
      call.explain(outcome.error, failedHealNote(failed, step.spec));
      return outcome;
    }
    // The text may have changed since it was vetted, and a partial matcher would not tell.
    const isStillRight = !call.use.partial || (await healing.again())?.permission.decision === 'automatic';
    if (!isStillRight || (original && (await countOf(call.frame, call.chain)) !== 0)) return undefined;
    const finished = await original?.withdraw(!!healing.terms);
    if (finished) return finished;
    // The trace would otherwise show only the original attempt, as a failure.
    if (call.timeout !== 'immediate' && call.use.kind !== 'read')
      await outcomeOf(call.run({ locator: subject, timeout: slice }));
    confirm(
      healing,
      heal,
      call.use.kind === 'read'
        ? 'it is the only element with that role, label and context'
        : 'the check holds for it, unchanged',
    );
    await standIn(healing, heal);
    return outcome;
  } finally {
    mark.remove();
  }
}

function confirm<Result>({ step }: Healing<Result>, heal: Heal, proof: string): void {
  if (step.testLog.failure && step.testLog.heals.some((other) => other.key === heal.key && other !== heal)) return;
  step.testLog.noteHeal({ ...heal, proven: true, proof: step.readOptions.live.redact(proof) });
  step.archive.earlierHeals.set(heal.cache.key, { signature: heal.cache.signature, better: heal.better });
}

/** From now on the re-found element answers for the broken locator, which must not turn up as another one. */
async function standIn<Result>({ step, assessment, better }: Healing<Result>, heal: Heal): Promise<void> {
  const { finding, permission, memory } = assessment;
  const { call, readOptions, testLog } = step;
  if (finding.sought.broken.length === 0) return;
  await step.absences.noteHeal(finding, permission.element, better, readOptions);
  const url = finding.place.frame.url();
  step.effects.guard(async () => {
    if (call.use.collection || finding.place.frame.url() !== url || !(await countOf(call.frame, call.chain))) return;
    const late = await find(
      { frame: call.frame, chain: call.chain, fingerprint: memory.step.fingerprint, use: call.use, among: true },
      readOptions,
    );
    const rival = late?.match.ranked.find(
      (judged) => isInItsPlace(judged) && isSameElement(judged) && !judged.candidate.hidden,
    )?.candidate;
    if (rival && rival.ref !== permission.element.ref)
      testLog.disprove(heal, 'the original locator turned up later, as another element');
  });
}
