import { resolve } from 'node:path';
import type { test as baseTest } from '@playwright/test';
import { plainText } from '../../model/plain-text.js';
import { STEPS_ATTACHMENT } from './spec-plan.js';
import type { EnglishTest } from '../read/read-tests.js';
import { isMeantAsCheck } from '../read/translation.js';
import { callFrom, type RunSteps, type TestFunction } from './test-function.js';
import { printReports, StepsInTest, type Origin } from './in-test.js';

interface Declaration {
  readonly root: string;
  readonly english: EnglishTest;
  /** Where Playwright should say that the test is. */
  readonly at: Origin;
  /** Makes the test's body, which names the fixtures that it needs. */
  readonly body?: ((run: RunSteps) => unknown) | undefined;
  readonly prints?: boolean | undefined;
}

const plainBody =
  (run: RunSteps): Parameters<typeof baseTest>[2] =>
  ({ page }, testInfo) =>
    run(page, testInfo);

export function declareTest(test: TestFunction, { root, english, at, body = plainBody, prints }: Declaration): void {
  const { steps, problems, titles } = english;
  const file = resolve(root, english.file);
  const run: RunSteps = async (page, testInfo) => {
    const inTest = new StepsInTest(page, testInfo, file);
    try {
      await inTest.run(steps, file);
    } finally {
      const { reports, session } = inTest;
      const data = { steps: reports, modelCalls: session.guesser.modelCalls };
      testInfo.attachments.push({
        name: STEPS_ATTACHMENT,
        contentType: 'application/json',
        body: Buffer.from(JSON.stringify(data)),
      });
      if (prints) console.log(`\n${plainText([english.file, ...titles].join(' › '))}\n${printReports(reports)}`);
      else await testInfo.attach('steps', { body: printReports(reports) });
    }
  };
  const refuse = (): never => {
    const message = problems.join('\n');
    throw Object.assign(new Error(message), {
      stack: `Error: ${message}\n    at ${file}:${english.line}:1`,
    });
  };
  const [title = '', inner] = titles.map(plainText);
  // A step that cannot be read may have a translation, and its rewording needs its page.
  const canRun = problems.length === 0 || (steps.some(({ problem }) => problem) && steps.some(isMeantAsCheck));
  const declare = (): void => callFrom(at, test, inner ?? title, canRun ? body(run) : refuse);
  if (inner === undefined) declare();
  else callFrom(at, test.describe, title, declare);
}
