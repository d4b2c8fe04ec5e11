import type { BrowserContext, Page, PlaywrightTestOptions } from '@playwright/test';
import type { CommandRun } from '../model/trial.js';
import type { Phase } from '../model/memory.js';
import type { MendwrightOptions, Mode } from '../model/options.js';
import { hasNews, type ObservedRecord } from '../model/observations.js';
import { RECORD_ATTACHMENT, type TestRecord } from '../model/records.js';
import { healAnnotation } from '../steps/core/messages.js';
import { SetUpValues } from '../steps/learn/set-up-values.js';
import type { Owner } from '../steps/learn/test-memory.js';
import { type TestHost, TestRun } from '../steps/run/test-run.js';
import { LookBudget, type TestClock } from '../browser/time.js';
import { Archive } from '../store/archive.js';
import { FormerProjects } from '../store/former-projects.js';
import { appendToJournal } from '../store/journal.js';
import { projectPath } from '../store/paths.js';
import { CallsUnderWay } from './calls-under-way.js';
import { Chains } from './chains.js';
import { extensionsFor } from './extensions.js';
import { intercept, type Interception } from './intercept.js';
import {
  type InstrumentationListener,
  missingInternals,
  type PlaywrightRoot,
  type PrivateTestInfo,
  unseen,
} from './internals.js';
import { rootOf, specOf } from './project-root.js';
import { warnOnce, warnUnwritable } from './warn-once.js';

/** What one worker may spend at first on looking at known steps again. */
const LOOK_AGAIN_MS = 30;

export interface Settings {
  readonly mode: Mode;
  readonly options: MendwrightOptions;
  readonly run: string;
  readonly commandRun?: CommandRun | undefined;
}

type Given = Pick<PlaywrightTestOptions, 'testIdAttribute' | 'viewport' | 'locale'> & {
  readonly playwright: PlaywrightRoot;
};
type Fixture = (given: Given, use: () => Promise<void>, testInfo: PrivateTestInfo) => Promise<void>;

const HOOKS: readonly Phase[] = ['beforeAll', 'beforeEach', 'afterEach', 'afterAll'];

/** Runs around each test, and around each `beforeAll` and `afterAll` hook. */
export function createFixture(settings: Settings): Fixture {
  let worker: { readonly interception: Interception; readonly archive: Archive } | undefined;
  const lookBudget = settings.commandRun ? undefined : new LookBudget(LOOK_AGAIN_MS);
  const setUpValues = new SetUpValues();
  const extensionsOf = extensionsFor(settings.options, settings.commandRun);
  return async ({ playwright, testIdAttribute, viewport, locale }, use, testInfo) => {
    const missing = missingInternals(playwright, testInfo);
    if (missing) {
      warnOnce(
        settings.run,
        `this version of Playwright has no ${missing}, so nothing is learnt or healed. Upgrade Mendwright.`,
      );
      return use();
    }
    if (!worker) {
      const root = rootOf(testInfo.config);
      worker = {
        interception: { root, chains: new Chains(root), calls: new CallsUnderWay(), current: undefined },
        archive: new Archive(root),
      };
      intercept(playwright._connection, worker.interception);
    }
    const { interception, archive } = worker;
    const variant = [testInfo.project.name, viewport && `${viewport.width}x${viewport.height}`, locale]
      .filter(Boolean)
      .join(' ');
    const test = { ...describeTest(testInfo, archive.root), ...settings, variant };
    const run = testInfo.tags.includes('@no-heal')
      ? undefined
      : new TestRun({
          ...test,
          archive,
          formerProjects: new FormerProjects(archive.root, {
            current: testInfo.project.name,
            all: testInfo.config.projects.map(({ name }) => name),
          }),
          lookBudget,
          unseen: (work) => unseen(playwright, work),
          setUpValues,
          testIdAttribute,
          extensions: (context) => extensionsOf(test, context),
        });
    const listener = listenerFor(playwright, interception);
    playwright._instrumentation.addListener(listener);
    interception.current = run;

    await use();

    await interception.calls.deliverErrors();
    playwright._instrumentation.removeListener(listener);
    interception.current = undefined;
    interception.chains.forgetUses();
    if (!run) return;
    const { record, failure } = await unseen(playwright, () => run.finish());
    publish(record, testInfo, archive.root, settings);
    if (failure && !testInfo.errors.some(({ message }) => message?.includes(failure.message)))
      throw pointedAtTest(failure, record, archive.root);
  };
}

function listenerFor(playwright: PlaywrightRoot, interception: Interception): InstrumentationListener {
  const watch = (page: Page): void => interception.chains.watch(page);
  return {
    async runAfterCreateBrowserContext(context: BrowserContext) {
      context.pages().forEach(watch);
      context.once('page', watch);
      await unseen(playwright, async () => interception.current?.contextCreated(context));
    },
    runBeforeCloseBrowserContext: () => unseen(playwright, async () => interception.current?.beforeClose()),
  };
}

function describeTest(
  testInfo: PrivateTestInfo,
  root: string,
): TestClock &
  Pick<TestHost, 'file' | 'titles' | 'retry' | 'owner' | 'isPassing'> & {
    readonly servesOthers: boolean;
    errorText(): string | undefined;
  } {
  const file = specOf(testInfo);
  const titles = testInfo.titlePath.slice(1);
  const running = (): PrivateTestInfo['_timeoutManager']['_running'] => testInfo._timeoutManager._running;
  const owner = (): Owner => {
    const { type, fixture } = running()?.runnable ?? {};
    const phase = HOOKS.find((hook) => hook === type) ?? 'body';
    // A worker's fixture has a time slot of its own, and runs in whichever test needs it first.
    if (fixture?.slot && fixture.location)
      return { file: projectPath(root, fixture.location.file), titles: [], phase: 'beforeAll' };
    return { file, titles: phase.endsWith('All') ? [] : titles, phase };
  };
  return {
    file,
    titles,
    retry: testInfo.retry,
    servesOthers: testInfo.config.projects.some(({ dependencies, teardown }) =>
      [...dependencies, teardown].includes(testInfo.project.name),
    ),
    owner,
    timeLeft: () => (running()?.slot.timeout ? (running()?.deadline ?? Infinity) - performance.now() : Infinity),
    addTime: (ms) => testInfo.setTimeout(testInfo.timeout && testInfo.timeout + ms),
    isPassing: () => testInfo.status === 'passed' && testInfo.errors.length === 0,
    errorText: () => testInfo.errors.map(({ message, value }) => message ?? value).join('\n') || undefined,
  };
}

function publish(
  finished: ObservedRecord,
  testInfo: PrivateTestInfo,
  root: string,
  { run, commandRun, options }: Settings,
): void {
  const record = {
    ...finished,
    run,
    expected: testInfo.expectedStatus,
    budget: options.budget,
    trace: commandRun ? undefined : projectPath(root, `${testInfo.outputDir}/trace.zip`),
  };
  for (const heal of record.heals)
    testInfo.annotations.push({ type: heal.proven ? 'healed' : 'heal-failed', description: healAnnotation(heal) });
  for (const description of record.warnings) testInfo.annotations.push({ type: 'mendwright-warning', description });
  // An attachment shows in the trace, so what a green test learnt is attached only where it must travel.
  const travels = !!commandRun || !!testInfo.config.shard || testInfo.config.reporter.some(([name]) => name === 'blob');
  if (travels || hasNews({ ...record, learnt: [] }))
    testInfo.attachments.push({
      name: RECORD_ATTACHMENT,
      contentType: 'application/json',
      body: Buffer.from(JSON.stringify(travels ? record : { ...record, pictures: {}, shots: {} })),
    });
  if (commandRun) return;
  try {
    appendToJournal(root, run, record);
  } catch (error) {
    if (hasNews(record)) warnUnwritable(run, error);
  }
}

/** The code frame should show the healed step, not our teardown. */
function pointedAtTest(failure: Error, { heals, refusals }: TestRecord, root: string): Error {
  const at = (heals.find(({ proven }) => !proven) ?? refusals.at(-1))?.usedAt;
  const error = new Error(failure.message);
  error.stack = `Error: ${failure.message}${at ? `\n    at ${root}/${at.file}:${at.line}:${at.column}` : ''}`;
  return error;
}
