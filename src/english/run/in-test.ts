import { dirname, relative } from 'node:path';
import { selectors, test, type Frame, type Page, type TestInfo } from '@playwright/test';
import { asSentence, baseURLOf, expectTimeoutOf, isHooked, outOfSight } from '../../hook/english-support.js';
import { rootOf, specOf } from '../../hook/project-root.js';
import { embeddingModel, modelSettings } from '../../llm/settings.js';
import { plainText } from '../../model/plain-text.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { parseMode } from '../../policy/settings.js';
import { evaluateIsolated, registerEngine } from '../../browser/isolated-world.js';
import { ask } from '../../browser/page-call.js';
import { projectPath } from '../../store/paths.js';
import { Contradicted, UnclearStep } from '../read/intent.js';
import type { Step } from '../read/read-steps.js';
import { printStep, type ResolvedStep } from '../../model/resolved-step.js';
import type { Means, Resolution } from './resolution.js';
import { EnglishSession } from './session.js';
import { readOn } from './read-on.js';
import { StepMemory } from './step-memory.js';
import { Translations } from './translations.js';
import { WayOut } from './way-out.js';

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
  /** What a new step acted on or looked at, and what it found. */
  readonly account: readonly string[];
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
  readonly #translations: Translations;
  readonly #wayOut: WayOut;
  #calls: ResolvedStep[] = [];
  /** How many of them only opened the first page. */
  #opened = 0;
  #account: string[] = [];

  constructor(page: Page, testInfo: TestInfo, file: string) {
    const root = rootOf(testInfo.config);
    const [spec, titles] = [specOf(testInfo), testInfo.titlePath.slice(1)];
    this.session = new EnglishSession(page, {
      baseURL: baseURLOf(page),
      folders: [dirname(file), root],
      timeout: expectTimeoutOf(testInfo),
      testIdAttribute: testInfo.project.use.testIdAttribute,
      models: { embeddings: embeddingModel(), language: modelSettings() },
      tell: (account) => this.#account.push(account),
      around: (call, perform) => (this.#calls.push(call), asSentence(perform)),
    });
    this.#translations = new Translations(root, projectPath(root, file));
    this.#wayOut = new WayOut(this.session, root, { file: spec, titles }, this.#translations);
    // Without the step engine, a remembered locator could only break.
    if (!isHooked(test) || testInfo.tags.includes('@no-heal')) return;
    const key = { root, spec, titles, project: testInfo.project.name };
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

  async run(written: readonly Step[], file: string): Promise<void> {
    const steps = written.map(this.#translations.apply);
    const keys = steps.map((step) => this.#memory?.keyFor(step) ?? '');
    for (const step of steps) this.session.variables.note(step.text);
    // To believe an absence, a new step needs to know what was there before.
    const lastNewAbsence = steps.findLastIndex(
      ({ intents }, at) =>
        !this.#memory?.knows(keys[at] ?? '') && intents.some((intent) => 'negated' in intent && intent.negated),
    );
    let absorbed: Means | undefined;
    for (const [at, step] of steps.entries()) {
      const key = keys[at] ?? '';
      const known = step.problem ? undefined : this.#memory?.recall(key);
      [this.#calls, this.#account] = [[], []];
      if (absorbed) {
        this.#report(step, 'passed', absorbed);
        absorbed = undefined;
        continue;
      }
      const runStep = async (): Promise<Resolution> => {
        try {
          await this.session.start(step);
          this.#opened = this.#calls.length;
          return known
            ? await this.session.replay(step, known, at < lastNewAbsence)
            : await this.session.resolve(step, steps[at + 1]);
        } catch (error) {
          throw await this.#failure(error, steps.slice(at), file, known && { known, key });
        }
      };
      const resolution = await test.step(plainText(step.text), runStep, {
        location: { file, line: step.line, column: 1 },
      });
      this.#report(step, resolution.skipped ? 'skipped' : 'passed', resolution.means);
      if (resolution.absorbsNext) absorbed = resolution.means;
      if (!known && !resolution.skipped && !resolution.afresh && !this.session.variables.areIn(resolution))
        this.#memory?.learn(key, resolution);
    }
  }

  #report({ line, text, translation }: Step, status: StepReport['status'], means: Means | undefined): void {
    const calls = this.#calls.map((call) => this.session.variables.hide(printStep(call)));
    const account = [...(translation ? [`read as: ${translation}`] : []), ...this.#account];
    this.reports.push({ line, text, status, means, calls, account });
  }

  /** The error for the first of the steps, with every later one that cannot be read either, and without secrets. */
  async #failure(
    error: unknown,
    steps: readonly Step[],
    file: string,
    remembered?: { known: Resolution; key: string },
  ): Promise<Error> {
    const [step, ...later] = steps as [Step, ...Step[]];
    const [memory, failedAt] = [this.#memory, this.#calls.length - this.#opened - 1];
    const isUnderstood = this.#calls.length > this.#opened || error instanceof Contradicted;
    this.#report(step, 'failed', remembered ? 'memory' : isUnderstood ? 'built-in' : undefined);
    const isUnclear = error instanceof UnclearStep && !remembered;
    const advice =
      remembered && memory
        ? this.#wayOut.forChanged(step, remembered.known, error, { memory, key: remembered.key, failedAt })
        : isUnclear
          ? this.#wayOut.forUnclear(step, error)
          : undefined;
    const told = [printFailure(file, step, error, (await advice?.catch(() => [])) ?? [])];
    const statuses = new Map<Step, StepReport['status']>();
    if (isUnclear)
      await readOn(this.session, steps, {
        onDone: (each) => statuses.set(each, 'passed'),
        onUnclear: async (each, problem, isOnItsScreen) => {
          statuses.set(each, 'failed');
          told.push(
            printFailure(file, each, problem, isOnItsScreen ? await this.#wayOut.forUnclear(each, problem) : []),
          );
        },
      });
    [this.#calls, this.#account] = [[], []];
    for (const each of later)
      this.#report(each, statuses.get(each) ?? 'not run', statuses.get(each) === 'passed' ? 'built-in' : undefined);
    const explained = new Error(this.session.variables.hide(told.join('\n\n')));
    explained.stack = `Error: ${explained.message}\n    at ${file}:${step.line}:1`;
    await this.#emptySecretFields();
    return explained;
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

function printFailure(file: string, { line, text }: Step, error: unknown, advice: readonly string[]): string {
  const isOurs = error instanceof UnclearStep || error instanceof Contradicted || error instanceof UserError;
  // `heal` edits source, and this step's locator is in none.
  const message = messageOf(error).replace(/^.*(?:next {8}npx mendwright heal|proposal {4}).*\n?/gm, '');
  return [
    `${relative(process.cwd(), file)}:${line}: ${plainText(text)}`,
    isOurs ? message.replace(/^[a-z]/, (first) => first.toUpperCase()) : `\n${message.trimEnd()}`,
    ...advice,
  ].join('\n');
}

const MARKS = { passed: '✓', failed: '✗', skipped: '-', 'not run': ' ' } as const;
const MAX_CALL_WIDTH = 150;

/** Each step, the means that resolved it, and what it did. */
export function printReports(reports: readonly StepReport[]): string {
  const width = Math.min(56, Math.max(...reports.map(({ text }) => text.length)));
  const shortened = (call: string): string =>
    call.length > MAX_CALL_WIDTH ? `${call.slice(0, MAX_CALL_WIDTH - 1)}…` : call;
  return reports
    .flatMap(({ text, status, means, calls, account }) => [
      `  ${MARKS[status]} ${plainText(text).padEnd(width)}  ${status === 'skipped' ? 'did not appear' : status === 'not run' ? status : (means ?? 'not understood')}`,
      ...account.map((line) => `      ${plainText(line)}`),
      ...calls.map(
        (call) =>
          `      ${shortened(plainText(call).replace(/await |;$|(?<=await (?:expect\()?)page\.(?=getBy|locator)/g, ''))}`,
      ),
    ])
    .join('\n');
}
