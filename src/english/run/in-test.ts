import { relative } from 'node:path';
import { selectors, test, type Frame, type Page, type TestInfo } from '@playwright/test';
import { asSentence, baseURLOf, expectTimeoutOf, isHooked, outOfSight } from '../../hook/english-support.js';
import { rootOf, specOf } from '../../hook/project-root.js';
import { embeddingModel, modelSettings } from '../../llm/settings.js';
import { plainText, printRows, shellWord } from '../../model/plain-text.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { decide } from '../../policy/decide.js';
import { parseMode } from '../../policy/settings.js';
import { evaluateIsolated, registerEngine } from '../../browser/isolated-world.js';
import { ask } from '../../browser/page-call.js';
import { isScript } from '../../store/paths.js';
import { UnclearStep } from '../read/intent.js';
import type { Step } from '../read/read-steps.js';
import { printStep, type ResolvedStep } from '../../model/resolved-step.js';
import { EnglishSession, type Means, type Resolution } from './session.js';
import { StepMemory } from './step-memory.js';

// A test or its fixtures may use the page before the first English step.
void registerEngine(selectors);

/** How one step went. It is part of `mendwright run --json`. */
export interface StepReport {
  readonly line: number;
  readonly text: string;
  readonly status: 'passed' | 'failed' | 'skipped' | 'not run';
  readonly means?: Means | undefined;
  /** Playwright source. */
  readonly calls: readonly string[];
}

/** Where a step or a test was written. */
export interface Origin {
  readonly file: string;
  readonly line: number;
}

/** The English steps of one Playwright test on one page: memory first, then the session. */
export class StepsInTest {
  readonly reports: StepReport[] = [];
  readonly session: EnglishSession;
  readonly #memory: StepMemory | undefined;
  readonly #spec: string;
  #calls: ResolvedStep[] = [];

  constructor(page: Page, testInfo: TestInfo, folder: string) {
    const root = rootOf(testInfo.config);
    this.#spec = specOf(testInfo);
    this.session = new EnglishSession(page, {
      baseURL: baseURLOf(page),
      folders: [folder, root],
      timeout: expectTimeoutOf(testInfo),
      testIdAttribute: testInfo.project.use.testIdAttribute,
      models: { embeddings: embeddingModel(), language: modelSettings() },
      around: (call, perform) => (this.#calls.push(call), asSentence(perform)),
    });
    // Without the step engine, a remembered locator could only break.
    if (!isHooked(test) || testInfo.tags.includes('@no-heal')) return;
    const key = { root, spec: this.#spec, titles: testInfo.titlePath.slice(1), project: testInfo.project.name };
    const memory = (this.#memory = new StepMemory(key, parseMode(process.env.MENDWRIGHT) === 'record'));
    if (memory.problem) console.warn(`mendwright: ${memory.problem}`);
    page.once('close', () => {
      try {
        if (testInfo.status === 'passed' && testInfo.errors.length === 0 && !testInfo.config.shard) memory.save();
      } catch (error) {
        console.warn(`mendwright: cannot write to .mendwright, so these steps are not remembered: ${String(error)}`);
      }
    });
  }

  async run(steps: readonly Step[], file: string): Promise<void> {
    const keys = steps.map((step) => this.#memory?.keyFor(step) ?? '');
    for (const step of steps) this.session.variables.note(step.text);
    // To believe an absence, a new step needs to know what was there before.
    const lastNewAbsence = steps.findLastIndex(
      ({ intents }, at) =>
        !this.#memory?.knows(keys[at] ?? '') && intents.some((intent) => 'negated' in intent && intent.negated),
    );
    let absorbed: Means | undefined;
    for (const [at, step] of steps.entries()) {
      const location = { file, line: step.line, column: 1 };
      const key = keys[at] ?? '';
      const known = this.#memory?.recall(key);
      const report = (status: StepReport['status'], means: Means | undefined): number =>
        this.reports.push({
          line: location.line,
          text: step.text,
          status,
          means,
          calls: this.#calls.map((call) => this.session.variables.hide(printStep(call))),
        });
      this.#calls = [];
      if (absorbed) {
        report('passed', absorbed);
        absorbed = undefined;
        continue;
      }
      const runStep = async (): Promise<Resolution> => {
        try {
          await this.session.start(step);
          return known
            ? await this.session.replay(step, known, at < lastNewAbsence)
            : await this.session.resolve(step, steps[at + 1]);
        } catch (error) {
          report('failed', known ? 'memory' : this.#calls.length > 0 ? 'built-in' : undefined);
          for (const { line, text } of steps.slice(at + 1))
            this.reports.push({ line, text, status: 'not run', calls: [] });
          throw await this.#explained(error, step, known, location);
        }
      };
      const resolution = await test.step(plainText(step.text), runStep, { location });
      report(resolution.skipped ? 'skipped' : 'passed', resolution.means);
      if (resolution.absorbsNext) absorbed = resolution.means;
      if (!known && !resolution.skipped && !this.session.variables.areIn(resolution))
        this.#memory?.learn(key, resolution);
    }
  }

  /** The error with the step's own line as its place, and without secrets. */
  async #explained(error: unknown, step: Step, known: Resolution | undefined, { file, line }: Origin): Promise<Error> {
    const { variables } = this.session;
    const place = `${relative(process.cwd(), file)}:${line}`;
    const isOurs = error instanceof UnclearStep || error instanceof UserError;
    // `heal` edits source, and this step's locator is in none.
    const message = messageOf(error).replace(/^.*(?:next {8}npx mendwright heal|proposal {4}).*\n?/gm, '');
    const proposal = known && !isOurs ? await this.#proposal(step, known) : [];
    const explained = new Error(
      variables.hide(
        [
          `${place}: ${plainText(step.text)}`,
          isOurs ? message.replace(/^[a-z]/, (first) => first.toUpperCase()) : `\n${message.trimEnd()}`,
          ...proposal,
        ].join('\n'),
      ),
    );
    explained.stack = `Error: ${explained.message}\n    at ${file}:${line}:1`;
    await this.#emptySecretFields();
    return explained;
  }

  async #proposal(step: Step, { calls }: Resolution): Promise<string[]> {
    const remembered = new Set(calls.map(({ locator }) => JSON.stringify(locator)));
    for (const at of step.intents.keys()) {
      const call = await this.session.rehearse(step, at);
      if (!call?.locator || remembered.has(JSON.stringify(call.locator))) continue;
      const { decision } = decide({
        kind: 'locator',
        use: call.kind === 'check' ? 'subject' : 'action',
        basis: 'none',
        name: 'different',
        sameRole: true,
      });
      const command = isScript(this.#spec) ? 'playwright test' : 'mendwright run';
      const rows = printRows([
        ['proposal', printStep(call)],
        ['to accept', `MENDWRIGHT=record npx ${command} ${shellWord(this.#spec)}`],
      ]);
      return [
        '',
        `mendwright: these words now fit another element than the remembered one, which needs ${decision}`,
        ...rows,
      ];
    }
    return [];
  }

  /** When a test fails, Playwright saves a snapshot of the page that has the content of every field. */
  async #emptySecretFields(): Promise<void> {
    const { page, variables } = this.session;
    const empty = (fields: Element[], secrets: readonly string[]): void => {
      for (const field of fields as HTMLInputElement[])
        if (secrets.some((secret) => field.value.includes(secret))) field.value = '';
    };
    const inFrame = (frame: Frame): Promise<void> =>
      evaluateIsolated(frame, frame.locator('input, textarea'), empty, variables.secrets);
    if (variables.secrets.length > 0) await ask(outOfSight(page, () => Promise.all(page.frames().map(inFrame))));
  }
}

const MARKS = { passed: '✓', failed: '✗', skipped: '-', 'not run': ' ' } as const;
const MAX_CALL_WIDTH = 150;

/** Each step, the means that resolved it, and what it did. */
export function printReports(reports: readonly StepReport[]): string {
  const width = Math.min(56, Math.max(...reports.map(({ text }) => text.length)));
  const shortened = (call: string): string =>
    call.length > MAX_CALL_WIDTH ? `${call.slice(0, MAX_CALL_WIDTH - 1)}…` : call;
  return reports
    .flatMap(({ text, status, means, calls }) => [
      `  ${MARKS[status]} ${plainText(text).padEnd(width)}  ${status === 'skipped' ? 'did not appear' : status === 'not run' ? status : (means ?? 'not understood')}`,
      ...calls.map(
        (call) =>
          `      ${shortened(plainText(call).replace(/await |;$|(?<=await (?:expect\()?)page\.(?=getBy|locator)/g, ''))}`,
      ),
    ])
    .join('\n');
}
