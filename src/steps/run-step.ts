import { isStrictnessError, type Outcome, outcomeOf } from './call.js';
import type { Inquiry } from './inquiry/inquiry.js';
import { learnAction, learnSubject, waitsToShow } from './learn.js';
import { countOf } from './locate.js';
import { matchesWrapper } from './matches-wrapper.js';
import { Mender } from './mender.js';
import { Original } from './original.js';
import type { Step } from './step.js';

/** Runs a step that needs its element: learns it if it is new, and heals it if its locator is broken. */
export async function runStep<Result>(
  step: Step<Result>,
  isNested: boolean,
  inquiry?: Inquiry,
): Promise<Outcome<Result>> {
  const mender = new Mender(step, inquiry);
  step.ledger.waiting.add(mender);
  try {
    return await runWith(mender, step, isNested);
  } finally {
    step.ledger.waiting.delete(mender);
  }
}

async function runWith<Result>(
  mender: Mender<Result>,
  step: Step<Result>,
  isNested: boolean,
): Promise<Outcome<Result>> {
  const { call, key, known, lessons, ledger, absences } = step;
  if (
    call.timeout === 'immediate' &&
    !absences.isWorking(call.frame, call.chain) &&
    (await countOf(call.frame, call.chain)) === 0
  ) {
    const healed = await mender.healAtOnce('page');
    if (!healed && !known) lessons?.note(key, { optional: true });
    // A loop over nothing checks nothing.
    if (!healed && call.use.collection) await step.negativeChecks.notePassed(step);
    return healed ?? outcomeOf(call.run());
  }

  const original = new Original(call, step.deadline);
  await begin(step, original, isNested);
  call.letOthersPass?.();
  let outcome: Outcome<Result> | undefined;
  while (!(outcome = await original.wait(mender.pause))) {
    outcome = await mender.look(original);
    if (outcome && original.isWithdrawn) return outcome;
    if (outcome) break;
  }

  if (outcome.ok) {
    absences.noteWorking(call.frame, call.chain);
    step.negativeChecks.noteWorking(step);
    ledger.notePassed(key);
    lessons?.note(key, { optional: undefined });
    if (step.learns && call.use.kind !== 'action' && lessons) await learnSubject(step);
    return outcome;
  }
  if (isStrictnessError(outcome.error)) return (await mender.healAtOnce('matches')) ?? mender.refuse(outcome, false);
  const isMissing = (await countOf(call.frame, call.chain)) === 0;
  if (!isMissing && (await matchesWrapper(step)))
    return (await mender.healAtOnce('wrapper')) ?? mender.refuse(outcome, false);
  if (isMissing) lessons?.note(key, { optional: true });
  return mender.refuse(outcome, isMissing);
}

/** An action is held back only where it has to be seen first: to learn it, or because it could not be called off. */
async function begin<Result>(step: Step<Result>, original: Original<Result>, isNested: boolean): Promise<void> {
  const { call, lessons, effects } = step;
  if (call.use.kind !== 'action') return void original.start();
  if (step.learns && lessons) {
    const learn = (): Promise<boolean> => learnAction(step, !isNested);
    return (await learn())
      ? void original.start()
      : original.startWhen(waitsToShow(call.use) ? 'visible' : 'attached', learn);
  }
  if (!isNested) await effects.close();
  if (call.abortable || (await countOf(call.frame, call.chain)) !== 0) void original.start();
}
