import { writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { FullConfig, Reporter, Suite, TestCase, TestError } from '@playwright/test/reporter';
import { projectPath } from '../../store/paths.js';
import type { StepReport } from '../run/in-test.js';
import { RUN_VARIABLE, STEPS_ATTACHMENT } from '../run/spec-plan.js';

export interface TestOutcome {
  readonly file: string;
  readonly line: number;
  readonly title: string;
  readonly project: string;
  readonly status: 'passed' | 'failed' | 'flaky' | 'skipped';
  readonly error?: string | undefined;
  /** Locators that were healed. */
  readonly heals: readonly string[];
  readonly steps: readonly StepReport[];
  readonly modelCalls: number;
}

export interface RunResults {
  readonly tests: readonly TestOutcome[];
  /** Errors outside any test. */
  readonly errors: readonly string[];
}

const STATUSES = { expected: 'passed', unexpected: 'failed', flaky: 'flaky', skipped: 'skipped' } as const;

const textOf = (error: TestError): string => stripVTControlCharacters(error.message ?? error.value ?? '');

/** Runs beside the project's own reporters, and hands the results to `mendwright run`. */
export default class ResultsReporter implements Reporter {
  readonly #errors: string[] = [];
  #suite: Suite | undefined;

  printsToStdio(): boolean {
    return false;
  }

  onBegin(_: FullConfig, suite: Suite): void {
    this.#suite = suite;
  }

  onError(error: TestError): void {
    this.#errors.push(textOf(error));
  }

  onEnd(): void {
    const results: RunResults = { tests: this.#suite?.allTests().map(outcomeOf) ?? [], errors: this.#errors };
    writeFileSync(process.env[RUN_VARIABLE] ?? '', JSON.stringify(results));
  }
}

function outcomeOf(test: TestCase): TestOutcome {
  const result = test.results.at(-1);
  const body = result?.attachments.find(({ name }) => name === STEPS_ATTACHMENT)?.body;
  return {
    file: projectPath(process.cwd(), test.location.file),
    line: test.location.line,
    title: test.title,
    project: test.parent.project()?.name ?? '',
    status: STATUSES[test.outcome()],
    error: result?.errors.map(textOf).join('\n\n') || undefined,
    heals: test.annotations.flatMap(({ type, description }) => (type === 'healed' && description ? description : [])),
    ...(body
      ? (JSON.parse(body.toString()) as Pick<TestOutcome, 'steps' | 'modelCalls'>)
      : { steps: [], modelCalls: 0 }),
  };
}
