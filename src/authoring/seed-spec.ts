// Imported by the copy of the seed that `runFromSeed` makes.
import { join } from 'node:path';
import { selectors, test as baseTest } from '@playwright/test';
import { callFrom, type RunSteps, type TestFunction } from '../english/engine.js';
import { prepareContext } from '../browser/init-script.js';
import { registerEngine } from '../browser/isolated-world.js';
import { readText } from '../store/read-text.js';
import { writeText } from '../store/write-text.js';
import { CaseRunner } from './generate/case-runner.js';
import type { PerformJob } from './generate/performed-case.js';
import type { ExploreJob } from './explore/scenario.js';
import { Explorer } from './plan/explorer.js';
import { KeepPageOpen } from './seed/keep-page-open.js';
import { type HoldJob, JOB_FILE, RESULT_FILE, RUN_VARIABLE, type Work } from './seed/job.js';

let work: Work | undefined;

/** Runs before the seed's own code, so that a turn which is not needed skips the seed's hooks too. */
export function prepareFile(folder: string): void {
  // A spec that a killed run left behind does nothing in the project's own runs.
  if (process.env[RUN_VARIABLE] !== folder) return;
  // The seed's own fixtures may use a page before the hook below runs.
  void registerEngine(selectors);
  const job = JSON.parse(readText(join(folder, JOB_FILE)) ?? '') as ExploreJob | PerformJob | HoldJob;
  if (job.kind === 'explore') work = new Explorer(job.bounds);
  else work = job.kind === 'perform' ? new CaseRunner(job.cases) : new KeepPageOpen(folder, job.owner);
  baseTest.beforeEach(() => baseTest.skip(work?.isDone?.() === true));
  // Settling waits for short timers, which only a page that is tracked from its start can tell of.
  baseTest.beforeEach(({ context }) => prepareContext(context));
}

export function declareFile(
  { folder, spec }: { folder: string; spec: string },
  test: TestFunction,
  body: (run: RunSteps) => unknown,
): void {
  const takeTurn: RunSteps = async (page, testInfo) => {
    // Each step has a limit of its own.
    testInfo.setTimeout(0);
    await work?.takeTurn(page, testInfo);
    writeText(join(folder, RESULT_FILE), JSON.stringify(work?.result));
  };
  for (let turn = 1; turn <= (work?.turns ?? 0); turn++)
    callFrom({ file: spec, line: 1 }, test, `turn ${turn}`, body(takeTurn));
}
