// Imported by the spec that `mendwright run` makes for each file.
import { resolve } from 'node:path';
import { test as baseTest } from '@playwright/test';
import { readCaseFile } from '../../cases/read-cases.js';
import { testsOf } from '../read/read-tests.js';
import { declareTest } from '../run/declare.js';
import type { RunSteps, TestFunction } from '../run/test-function.js';
import { RUN_VARIABLE, type SpecPlan } from '../run/spec-plan.js';

export function declareFile(
  { run, root, file, tests, url, prints }: SpecPlan,
  test: TestFunction = baseTest,
  body?: (run: RunSteps) => unknown,
): void {
  // A spec that a killed run left behind does nothing in the project's own runs.
  if (process.env[RUN_VARIABLE] !== run) return;
  if (url) test.use({ baseURL: url } as never);
  for (const english of testsOf(readCaseFile(root, file)).filter((_, at) => tests.includes(at)))
    declareTest(test, { root, english, at: { file: resolve(root, file), line: english.line }, body, prints });
}
