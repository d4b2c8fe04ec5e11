import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as baseTest, type Page, type TestInfo } from '@playwright/test';
import { parseCases } from '../cases/parse-cases.js';
import { caseFilesIn, readCaseFile } from '../cases/read-cases.js';
import { UserError } from '../model/user-error.js';
import { projectPath } from '../store/paths.js';
import { stepsOfCase, testsOf } from './read/read-tests.js';
import { declareTest } from './run/declare.js';
import { printReports, StepsInTest, type Origin } from './run/in-test.js';
import { callFrom, type TestFunction } from './run/test-function.js';

const running = new WeakMap<Page, { readonly testInfo: TestInfo; readonly steps: StepsInTest }>();

/** Runs plain-English steps from an ordinary test. "It" carries over from one call to the next. */
export async function english(page: Page, text: string): Promise<void> {
  const caller = callerOf(english);
  if (typeof text !== 'string' || typeof page?.mainFrame !== 'function')
    throw new UserError("mendwright: call it as english(page, 'click Save').");
  const testInfo = baseTest.info();
  const { cases, notes } = parseCases(text, 'steps');
  const steps = cases.flatMap(stepsOfCase).map((step) => ({ ...step, line: step.line - 1 + caller.line }));
  const stray = notes.find(({ labelled }) => !labelled);
  if (steps.length === 0 || stray) throw new UserError('mendwright: english() takes steps, without headings.');
  const known = running.get(page);
  const inTest = known?.testInfo === testInfo ? known.steps : new StepsInTest(page, testInfo, caller.file);
  if (known?.testInfo !== testInfo) known?.steps.session.close();
  running.set(page, { testInfo, steps: inTest });
  const before = inTest.reports.length;
  try {
    await inTest.run(steps, caller.file);
  } finally {
    await testInfo.attach('steps', { body: printReports(inTest.reports.slice(before)) });
  }
}

export interface EnglishTestsOptions {
  /** Your own `test`, for its automatic fixtures. Default: Playwright's. */
  readonly test?: TestFunction | undefined;
}

/** Declares the tests in a file, or in every file below a folder. The path is relative to the spec that calls this. */
export function englishTests(path: string, { test = baseTest }: EnglishTestsOptions = {}): void {
  const caller = callerOf(englishTests);
  const root = dirname(caller.file);
  const start = resolve(root, path);
  const isFile = statSync(start, { throwIfNoEntry: false })?.isFile();
  const files = isFile ? [start] : caseFilesIn(start);
  if (files.length === 0) throw new UserError(`mendwright: there is no .md, .txt or .feature file in ${start}.`);
  for (const file of files) {
    callFrom(caller, test.describe, projectPath(isFile ? dirname(start) : start, file), () => {
      for (const each of testsOf(readCaseFile(root, file))) declareTest(test, { root, english: each, at: caller });
    });
  }
}

function callerOf(entry: (...args: never[]) => unknown): Origin {
  const trace: { stack?: string } = {};
  Error.captureStackTrace(trace, entry);
  const [, file = '', line] = /^\s*at (?:.*? \()?(.+):(\d+):\d+\)?$/m.exec(trace.stack ?? '') ?? [];
  return { file: file.startsWith('file:') ? fileURLToPath(file) : file, line: Number(line ?? 1) };
}
