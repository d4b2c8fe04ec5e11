import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JSONReportTest } from '@playwright/test/reporter';
import type { FoundConfig } from '../runner/find-config.js';
import { findPlaywright } from '../runner/playwright.js';
import { memoriesIn, readAllMemory } from '../store/read-memory.js';
import type { Check } from './check.js';
import { causeIn, inTemporaryFolder, runForReport, type ReportedRun } from '../runner/json-report.js';
import { PROBE_STEPS, probeFiles } from './probe-project.js';

/** Runs one tiny test in each of the config's browsers. The hook attaches if that test's steps are remembered. */
export const checkBrowsersAndHook = ({ file, root }: FoundConfig, packageEntry: string): Promise<Check[]> =>
  inTemporaryFolder(async (folder) => {
    for (const [name, text] of Object.entries(probeFiles(file, packageEntry, findPlaywright(root).cli))) {
      writeFileSync(join(folder, name), text);
    }
    const run = await runForReport(root, ['--config', folder], 'record');
    const browsers = run.specs.flatMap(({ tests }) => tests).map(checkBrowser);
    const steps = memoriesIn(readAllMemory(folder)).flatMap(({ tests }) => tests.flatMap((test) => test.steps));
    const attached = PROBE_STEPS.every((action) => steps.some((step) => step.action === action && step.fingerprint));
    return [...browsers, { name: 'hook', ...judgeHook(run, browsers, attached) }];
  });

function checkBrowser({ projectName, results: [result] }: JSONReportTest): Check {
  const found = result?.annotations.find(({ type }) => type === 'browser')?.description;
  if (found) return { name: 'browser', ok: true, message: `${projectName} ${found}` };
  return {
    name: 'browser',
    ok: false,
    message: `${projectName} does not start: ${causeIn(result?.error?.message ?? '')}`,
    next: `npx playwright install ${projectName}, or correct use.launchOptions.executablePath`,
  };
}

function judgeHook(
  { report, output }: ReportedRun,
  browsers: readonly Check[],
  attached: boolean,
): Omit<Check, 'name'> {
  if (attached) return { ok: true, message: 'attaches: a trial click and assertion were remembered' };
  if (!report) return { ok: false, message: `not tried, because the config does not load: ${causeIn(output)}` };
  if (!report.config.metadata.wrapped) {
    return { ok: false, message: 'the config does not use withMendwright', next: 'npx mendwright init' };
  }
  if (!browsers.some(({ ok }) => ok)) return { ok: false, message: 'not tried, because no browser starts' };
  const printed = report.suites
    .flatMap(({ specs }) => specs.flatMap(({ tests }) => tests.flatMap(({ results }) => results)))
    .flatMap(({ stdout, stderr }) => [...stdout, ...stderr].map((chunk) => ('text' in chunk ? chunk.text : '')));
  const warning = /mendwright: (.*)/.exec([...printed, output].join('\n'))?.[1];
  return {
    ok: false,
    message: `does not attach: ${warning ?? 'the steps of a trial test were not remembered'}`,
    next: 'make sure that only one @playwright/test is installed, and upgrade mendwright',
  };
}
