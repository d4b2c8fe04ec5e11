import { stripVTControlCharacters } from 'node:util';
import type { Page, Request, TestInfo } from '@playwright/test';
import { isCheck, UnclearStep } from '../../english/read/intent.js';
import { hasQuotation, quotationsIn } from '../../english/read/quotes.js';
import { readSteps, type Step } from '../../english/read/read-steps.js';
import { stepsOfCase } from '../../english/read/read-tests.js';
import { NothingFits } from '../../english/resolve/explain.js';
import type { EnglishSession, Resolution } from '../../english/run/session.js';
import { embeddingModel, modelSettings } from '../../llm/settings.js';
import type { Pattern } from '../../model/chain.js';
import { UserError } from '../../model/user-error.js';
import { classify, isAppTraffic } from '../../browser/requests.js';
import { siteOf } from '../../browser/sites.js';
import { isOutage, sessionOn } from '../seed/english-on.js';
import { tell, type Work } from '../seed/job.js';
import { Baseline } from './baseline.js';
import { acts, type Assignment, type Performance, type PerformedClause, type StepFailure } from './performance.js';
import { plainCheck } from './plain-checks.js';

const [SETTLE] = readSteps([{ text: 'Wait for the page to load', line: 0 }]) as [Step];

/** Performs each case once, from a fresh run of the seed. */
export class Performer implements Work {
  readonly turns: number;
  readonly result: Performance[] = [];

  constructor(private readonly assignments: readonly Assignment[]) {
    this.turns = assignments.length;
  }

  isDone(): boolean {
    return false;
  }

  async takeTurn(page: Page, testInfo: TestInfo): Promise<void> {
    const assignment = this.assignments[this.result.length] as Assignment;
    tell(`performing case ${this.result.length + 1} of ${this.turns}: ${assignment.title}`);
    const session = sessionOn(page, testInfo, { models: { embeddings: embeddingModel(), language: modelSettings() } });
    this.result.push(await perform(session, assignment));
    session.close();
  }
}

async function perform(session: EnglishSession, { steps: written, shown = {} }: Assignment): Promise<Performance> {
  const steps = stepsOfCase({ steps: written });
  const { requests, failedRequests } = listenTo(session);
  const opening = await session.start(steps[0]);
  const clauses: PerformedClause[] = opening ? [{ comment: undefined, calls: [opening] }] : [];
  const starts: number[] = clauses.map(() => 0);
  const passages = written.flatMap((step, at) => [
    { ...step, place: at, comment: step.text && `${at + 1}. ${step.text}` },
    ...step.expected.map((result) => ({ ...result, place: -1, comment: `expect: ${result.text}` })),
  ]);
  let [next, commented, baseline] = [0, 0, Baseline.BLANK];
  for (let step = steps[0]; step; step = steps[next]) {
    const { line } = step;
    const reached = passages.findLastIndex((passage) => passage.line <= line);
    const comment = passages
      .slice(commented, reached + 1)
      .flatMap((passage) => passage.comment || [])
      .join('\n');
    const passage = passages[reached];
    const own = steps
      .slice(next)
      .filter((each) => passages.findLastIndex((other) => other.line <= each.line) === reached);
    const calls = reached >= commented ? shown[passage?.place ?? -1] : undefined;
    commented = reached + 1;
    starts.push(requests.length);
    try {
      const before = step.intents.every(isCheck) ? undefined : await settledBaseline(session);
      // An agent's calls never stand in for a check, or for words that are plain enough.
      const usesShown = calls && !own.some(({ intents }) => intents.some(isCheck)) && !(await session.rehearse(step));
      const done = usesShown
        ? await session.replay(step, { means: 'memory', calls }, true)
        : await session.resolve(step, steps[next + 1]);
      checkWritable(session, done);
      if (before && done.calls.length > 0) baseline = before;
      const by = usesShown ? 'an agent' : done.means === 'built-in' ? undefined : 'a model';
      const checks = before ? undefined : await checksOf(session, step, done, baseline);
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
      return { clauses, failedRequests, failure: stepFailureOf(session, step, error) };
    }
  }
  return { clauses: withAnswers(clauses, starts, requests), failedRequests };
}

async function settledBaseline(session: EnglishSession): Promise<Baseline> {
  await session.resolve(SETTLE);
  return Baseline.of(session.page);
}

/** The checks of a step as they are to be written, and what they need in order to be able to fail. */
async function checksOf(
  session: EnglishSession,
  { text, intents }: Step,
  done: Resolution,
  baseline: Baseline,
): Promise<Pick<PerformedClause, 'calls' | 'news' | 'revealed'>> {
  const calls = await Promise.all(done.calls.map((call) => plainCheck(session, call, quotationsIn(text))));
  const locator = calls.findLast(
    (call) => call.kind === 'check' && call.matcher === 'toBeVisible' && !call.negated,
  )?.locator;
  const concealment = locator && (await baseline.concealmentOf(session.locator(locator)));
  return {
    calls,
    news: concealment ? 'new' : baseline.newsIn(intents),
    revealed: concealment && locator && { locator, concealment },
  };
}

function checkWritable({ variables }: EnglishSession, { calls, skipped }: Resolution): void {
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

function listenTo({ page }: EnglishSession): { requests: Request[]; failedRequests: string[] } {
  const [requests, failedRequests] = [[] as Request[], [] as string[]];
  const isOwn = (request: Request): boolean => isAppTraffic(request) && siteOf(request.url()) === siteOf(page.url());
  page.on('request', (request) => isOwn(request) && requests.push(request));
  page.on('response', (response) => {
    const request = response.request();
    if (response.status() >= 400 && isOwn(request))
      failedRequests.push(`${request.method()} ${new URL(request.url()).pathname} → ${response.status()}`);
  });
  return { requests, failedRequests };
}

/** What an action sets off can start after the action has returned, so its requests reach up to the next action. */
function withAnswers(
  clauses: readonly PerformedClause[],
  starts: readonly number[],
  requests: readonly Request[],
): PerformedClause[] {
  return clauses.map((clause, at) => {
    const end = starts[clauses.findIndex((other, index) => index > at && acts(other))];
    const own = acts(clause) ? requests.slice(starts[at], end) : [];
    const request = own.find((each) => classify(each).isWrite) ?? own[0];
    return { ...clause, answer: request && addressPattern(request.url()) };
  });
}

function addressPattern(url: string): Pattern {
  const parts = new URL(url).pathname
    .split('/')
    .map((part) => (/\d/.test(part) ? '[^/]+' : part.replace(/[^\w-]/g, '\\$&')));
  return { regex: `${parts.join('\\/')}(?:\\?|$)`, flags: '' };
}
