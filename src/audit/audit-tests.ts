import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Order } from '../model/breakage.js';
import { groupBy } from '../model/group-by.js';
import { UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import { inTemporaryFolder } from '../runner/json-report.js';
import { isSerial, type RunnerOptions, type SuiteRequest, type SuiteRun, SuiteRunner } from '../runner/suite-runner.js';
import { checkRan } from '../triage/check-ran.js';
import type { Audit, Status } from './result.js';
import { TestAudit } from './test-audit.js';

export interface AuditOptions extends RunnerOptions {
  /** As `playwright test` takes them. Default: every test. */
  readonly filters?: readonly string[] | undefined;
}

const NEEDS_NO_ATTENTION: readonly Status[] = ['sound', 'nothing-to-break', 'skipped'];

/**
 * Breaks the page under each test, one thing at a time, and tells which tests still pass.
 * A test needs memory, so it must have passed an ordinary run. Nothing is written to the project.
 */
export async function auditTests(config: FoundConfig, { filters = [], ...options }: AuditOptions = {}): Promise<Audit> {
  const runner = new SuiteRunner(config, options);
  const green = await run(runner, { purpose: 'running the tests with nothing broken', args: filters });
  checkHooked(green);
  const audits = green.results.map((result) => new TestAudit(result));

  for (let number = 1, round; (round = nextRound(audits, config.root)).length > 0; number++)
    await breakEach(runner, round, `breaking the page, round ${number}`);

  // This run also lets a set-up project put right what it saved while it was broken.
  const toConfirm = audits.filter(({ hasNoticed, servesOthers }) => hasNoticed || servesOthers);
  if (audits.some(({ hasNoticed }) => hasNoticed) || toConfirm.some((each) => each.judge().status === 'weak')) {
    const tests = toConfirm.map(({ test }) => test);
    const again = await run(runner, { purpose: 'confirming that the tests still pass', tests });
    for (const audit of toConfirm) audit.noteUnbroken(again.find(audit.test));
  }

  const tests = audits.map((audit) => audit.judge());
  const statuses = tests.map(({ status }) => status);
  return { ok: statuses.includes('sound') && statuses.every((status) => NEEDS_NO_ATTENTION.includes(status)), tests };
}

async function run(
  runner: SuiteRunner,
  { args = [], ...request }: Pick<SuiteRequest, 'purpose' | 'tests' | 'args'>,
  orders?: string,
): Promise<SuiteRun> {
  const finished = await runner.run({
    ...request,
    mode: 'suggest',
    args: ['--repeat-each=1', ...args],
    commandRun: { audit: { orders } },
  });
  checkRan(finished);
  return finished;
}

function checkHooked({ results }: SuiteRun): void {
  const ran = results.filter(({ status }) => status !== 'skipped');
  if (ran.some(({ status }) => status === 'passed') && ran.every(({ records }) => records.length === 0))
    throw new UserError(
      'Mendwright sees none of these tests: the config lacks withMendwright, or they are tagged @no-heal. Run "npx mendwright doctor".',
    );
}

/** Tests that build on one another are never broken in the same run: the second would fail for the first one's sake. */
function nextRound(audits: readonly TestAudit[], root: string): TestAudit[] {
  const waiting = audits.filter(({ next }) => next);
  const setUp = waiting.find(({ servesOthers }) => servesOthers)?.test.project;
  const ready = waiting.filter(({ test }) => setUp === undefined || test.project === setUp);
  return [...groupBy(ready, ({ test }) => test.file)].flatMap(([file, inFile]) =>
    isSerial(resolve(root, file)) ? inFile.slice(0, 1) : inFile,
  );
}

function breakEach(runner: SuiteRunner, round: readonly TestAudit[], purpose: string): Promise<void> {
  return inTemporaryFolder(async (folder) => {
    const file = join(folder, 'orders.json');
    const orders = round.flatMap(({ key, next, patienceMs }): [string, Order][] =>
      next ? [[key, { breakage: next.breakage, patienceMs }]] : [],
    );
    writeFileSync(file, JSON.stringify(Object.fromEntries(orders)));
    const broken = await run(runner, { purpose, tests: round.map(({ test }) => test) }, file);
    for (const audit of round) if (audit.next) audit.noteBroken(audit.next, broken.find(audit.test));
  });
}
