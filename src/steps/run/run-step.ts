import { isNotASelect, isStrictnessError, type Outcome, outcomeOf } from '../core/call.js';
import { learnAction, learnSubject, waitsToShow } from '../learn/learn.js';
import { countOf } from '../../locators/locate.js';
import { matchesWrapper } from '../heal/matches-wrapper.js';
import { StepHealer } from '../heal/step-healer.js';
import { Original } from '../heal/original.js';
import type { HealableStep } from '../heal/healable-step.js';

/** Runs a step that needs its element: learns it if it is new, and heals it if its locator is broken. */
export async function runStep<Result>(step: HealableStep<Result>, isNested: boolean): Promise<Outcome<Result>> {
  const healer = new StepHealer(step);
  step.testLog.waiting.add(healer);
  try {
    return await runWith(healer, step, isNested);
  } finally {
    step.testLog.waiting.delete(healer);
  }
}

async function runWith<Result>(
  healer: StepHealer<Result>,
  step: HealableStep<Result>,
  isNested: boolean,
): Promise<Outcome<Result>> {
  const { call, key, known, learntSteps, testLog, absences } = step;
  if (
    call.timeout === 'immediate' &&
    !absences.isWorking(call.frame, call.chain) &&
    (await countOf(call.frame, call.chain)) === 0
  ) {
    const healed = await healer.healAtOnce('page');
    if (!healed && !known) learntSteps?.note(key, { optional: true });
    // A loop over nothing checks nothing.
    if (!healed && call.use.collection) await step.negativeChecks.notePassed(step);
    return healed ?? outcomeOf(call.run());
  }

  const original = new Original(call, step.deadline);
  await begin(step, original, isNested);
  call.letOthersPass?.();
  let outcome: Outcome<Result> | undefined;
  while (!(outcome = await original.wait(healer.pause))) {
    outcome = await healer.look(original);
    if (outcome && original.isWithdrawn) return outcome;
    if (outcome) break;
  }

  if (outcome.ok) {
    absences.noteWorking(call.frame, call.chain);
    step.negativeChecks.noteWorking(step);
    testLog.notePassed(key);
    learntSteps?.note(key, { optional: undefined });
    if (step.learns && call.use.kind !== 'action' && learntSteps) await learnSubject(step);
    return outcome;
  }
  if (isStrictnessError(outcome.error)) return (await healer.healAtOnce('matches')) ?? healer.refuse(outcome, false);
  const isMissing = (await countOf(call.frame, call.chain)) === 0;
  const isWrapper = !isMissing && (await matchesWrapper(step));
  if (isWrapper || isNotASelect(outcome.error)) {
    const healed =
      (isWrapper ? await healer.healAtOnce('wrapper') : undefined) ??
      (isNotASelect(outcome.error) ? await healer.healAtOnce('matches') : undefined);
    return healed ?? healer.refuse(outcome, false);
  }
  const guessed = isMissing && (await healer.guessAfterDeadline(original));
  if (guessed) return guessed;
  if (isMissing) learntSteps?.note(key, { optional: true });
  return healer.refuse(outcome, isMissing);
}

/**
 * An action is held back only where it has to be seen first: to learn it, because it may remove what a negative
 * check names, or because it could not be called off.
 */
async function begin<Result>(step: HealableStep<Result>, original: Original<Result>, isNested: boolean): Promise<void> {
  const { call, learntSteps, effects } = step;
  const { mentions } = step.negativeChecks;
  if (call.use.kind !== 'action') return void original.start();
  const learns = step.learns && !!learntSteps;
  const isAwaited = mentions.isAwaited(step);
  if (!learns && !isNested) await effects.close();
  if (learns || isAwaited) {
    const look = async (): Promise<boolean> => {
      if (learns) return learnAction(step, { watchesEffect: !isNested, reader: mentions.readerFor(step) });
      await mentions.lookBeforeAction(step);
      return true;
    };
    const isEarly = isAwaited && (await countOf(call.frame, call.chain)) === 0;
    return !isEarly && (await look())
      ? void original.start()
      : original.startWhen(waitsToShow(call.use) ? 'visible' : 'attached', look);
  }
  mentions.skipAction(step);
  if (call.abortable || (await countOf(call.frame, call.chain)) !== 0) void original.start();
}
