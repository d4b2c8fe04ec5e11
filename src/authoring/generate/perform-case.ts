import { stripVTControlCharacters } from 'node:util';
import type { CaseStep } from '../../cases/case.js';
import {
  type EnglishSession,
  hasQuotation,
  isCheck,
  newUniqueWord,
  NothingFits,
  quotationsIn,
  readSteps,
  type Resolution,
  type Step,
  stepsOfCase,
  UnclearStep,
  UNIQUE,
} from '../../english/engine.js';
import { UserError } from '../../model/user-error.js';
import { isOutage } from '../seed/english-on.js';
import { PageBefore } from './page-before.js';
import { CaseTraffic } from './case-traffic.js';
import type { CaseToPerform, PerformedCase, PerformedClause, StepFailure } from './performed-case.js';
import { plainCheck } from './plain-checks.js';

const [SETTLE] = readSteps([{ text: 'Wait for the page to load', line: 0 }]) as [Step];

/** The word is no secret, so unlike other variables it may be expected, and may stand in a locator. */
const withWord = <Passage extends { readonly text: string }>(passage: Passage, word: string): Passage => ({
  ...passage,
  text: passage.text.replace(new RegExp(`\\{\\{\\s*${UNIQUE}\\s*\\}\\}|\\$\\{${UNIQUE}\\}`, 'g'), word),
});

/** Each action and each expected result, with its comment in the test. `place` is an action's place in the case. */
const passagesOf = (steps: readonly CaseStep[]): { line: number; place: number; comment: string | undefined }[] =>
  steps.flatMap(({ line, text, expected }, at) => [
    { line, place: at, comment: text && `${at + 1}. ${text}` },
    ...expected.map((result) => ({ line: result.line, place: -1, comment: `expect: ${result.text}` })),
  ]);

/** Does the steps of a case, and notes the calls that each took. */
export async function performCase(
  session: EnglishSession,
  { steps: written, shown = {} }: CaseToPerform,
): Promise<PerformedCase> {
  const uniqueWord = newUniqueWord();
  const steps = stepsOfCase({
    steps: written.map((step) => ({
      ...withWord(step, uniqueWord),
      expected: step.expected.map((result) => withWord(result, uniqueWord)),
    })),
  });
  const traffic = new CaseTraffic(session);
  traffic.startClause(0);
  const opening = await session.start(steps[0]);
  const clauses: PerformedClause[] = opening ? [{ comment: undefined, calls: [opening] }] : [];
  const passages = passagesOf(written);
  const passageOf = ({ line }: Step): number => passages.findLastIndex((passage) => passage.line <= line);
  let [next, commented, pageBefore] = [0, 0, PageBefore.BLANK];
  for (let step = steps[0]; step; step = steps[next]) {
    const { line } = step;
    const reached = passageOf(step);
    const comment = passages
      .slice(commented, reached + 1)
      .flatMap((passage) => passage.comment || [])
      .join('\n');
    const passage = passages[reached];
    const own = steps.slice(next).filter((each) => passageOf(each) === reached);
    const calls = reached >= commented ? shown[passage?.place ?? -1] : undefined;
    commented = reached + 1;
    traffic.startClause(clauses.length);
    try {
      const before = step.intents.every(isCheck) ? undefined : await settledPage(session);
      // An agent's calls never stand in for a check, or for words that are plain enough.
      const usesShown = calls && !own.some(({ intents }) => intents.some(isCheck)) && !(await session.rehearse(step));
      const done = usesShown
        ? await session.replay(step, { means: 'memory', calls }, true)
        : await session.resolve(step, steps[next + 1]);
      checkWritable(session, done);
      if (before && done.calls.length > 0) pageBefore = before;
      const by = usesShown ? 'an agent' : done.means === 'built-in' ? undefined : 'a model';
      const checks = before ? undefined : await checksOf(session, step, done, pageBefore);
      clauses.push({
        comment: comment || undefined,
        calls: done.calls,
        when: done.when,
        guess: by && { line, by },
        ...checks,
      });
      next += usesShown ? own.length : done.absorbsNext ? 2 : 1;
    } catch (error) {
      if (isOutage(error)) throw error;
      const failure = stepFailureOf(session, step, error);
      const asWritten = (text: string): string => text.replaceAll(uniqueWord, `{{${UNIQUE}}}`);
      return {
        clauses,
        failedRequests: traffic.failedRequests,
        failure: { ...failure, text: asWritten(failure.text), message: asWritten(failure.message) },
      };
    }
  }
  return { clauses: traffic.withAnswers(clauses), failedRequests: traffic.failedRequests, uniqueWord };
}

async function settledPage(session: EnglishSession): Promise<PageBefore> {
  await session.resolve(SETTLE);
  return PageBefore.of(session.page);
}

/** The checks of a step as they are to be written, and what they need in order to be able to fail. */
async function checksOf(
  session: EnglishSession,
  { text, intents }: Step,
  done: Resolution,
  pageBefore: PageBefore,
): Promise<Pick<PerformedClause, 'calls' | 'news' | 'revealed'>> {
  const calls = await Promise.all(done.calls.map((call) => plainCheck(session, call, quotationsIn(text))));
  const locator = calls.findLast(
    (call) => call.kind === 'check' && call.matcher === 'toBeVisible' && !call.negated,
  )?.locator;
  const concealment = locator && (await pageBefore.concealmentOf(session.locator(locator)));
  return {
    calls,
    news: concealment ? 'new' : pageBefore.newsIn(intents),
    revealed: concealment && locator && { locator, concealment },
  };
}

function checkWritable({ variables }: EnglishSession, { calls, skipped, afresh }: Resolution): void {
  if (afresh === 'judgement')
    throw new UnclearStep(
      'no Playwright assertion says this. Name the exact value, or run the case with "mendwright run".',
    );
  if (skipped) throw new UnclearStep('what it allows for did not appear, so no locator for it could be confirmed.');
  if (variables.areIn(calls))
    throw new UnclearStep("it would put a variable's value into the test's source. A variable can only be typed.");
}

/** In doubt, a check that finds nothing is the app's fault. So is a missing control that the case names exactly. */
function stepFailureOf({ variables }: EnglishSession, { line, text, intents }: Step, error: unknown): StepFailure {
  const message = variables.hide(stripVTControlCharacters((error as Error).message)).trim();
  const namesExactly = intents.some(
    (intent) => isCheck(intent) || ('target' in intent && hasQuotation(intent.target ?? '')),
  );
  const isMissing = (error instanceof NothingFits && namesExactly) || /^this is not |has no option/.test(message);
  const isUnclear = (error instanceof UnclearStep || error instanceof UserError) && !isMissing;
  return { kind: isUnclear ? 'unclear' : 'contradicted', line, text, message };
}
