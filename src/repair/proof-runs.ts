import { resolve } from 'node:path';
import type { SourceLocation } from '../model/chain.js';
import type { Mode } from '../model/options.js';
import { type ListedTest, printTestName } from '../model/patch.js';
import { causeIn, inTemporaryFolder } from '../runner/json-report.js';
import { fileFilter, type SuiteRequest, type SuiteRun } from '../runner/suite-runner.js';
import { isGreen, testId, type TestResult } from '../runner/test-results.js';
import { failedStepPlaces, healsOf, serverErrorsOf, stepsPassedIn } from '../triage/run-facts.js';
import { addCaution, type Draft, draftsOf, lower, type Proven, type TestRepair, upTo } from './draft.js';
import { draftsAt, draftsUsedBy } from './drafts-used.js';
import type { RepairProject } from './repair-project.js';

/** Beyond this, the files would not fit on a command line, and the whole suite runs. */
const MAX_NAMED_FILES = 50;

/** How a test ran without any patch. It is `either` if it healed or fails only at times, so that no result is a surprise. */
export type Before =
  | { readonly state: 'green' | 'either' }
  | { readonly state: 'red'; readonly failedAt: readonly SourceLocation[] };

export interface Baseline {
  /** By `testId`. Other affected tests are run as needed. */
  readonly before: ReadonlyMap<string, Before>;
  /** It names every test that is rightly red, so another that passes with the patches needs no run without them. */
  readonly namesAllRed?: boolean | undefined;
  /** Limits the run of the affected tests to some projects. */
  readonly args: readonly string[];
  /** Tests that must not run with the patches. */
  readonly leftOut?: readonly ListedTest[] | undefined;
}

export function beforeOf(result: TestResult): Before {
  if (result.status === 'failed' || result.status === 'timedOut')
    return { state: 'red', failedAt: failedStepPlaces(result) };
  const isPlain = result.status === 'passed' && !result.isKnownBug && healsOf(result).length === 0;
  return { state: isPlain ? 'green' : 'either' };
}

const hasPassed = (run: SuiteRun, test: ListedTest): boolean => run.find(test)?.status === 'passed';

function whyNot(run: SuiteRun, test: ListedTest): string {
  const result = run.find(test);
  const detail =
    result?.status === 'skipped' ? 'it was skipped' : causeIn(result?.error ?? run.errors[0] ?? 'it did not run');
  return `"${test.titles.join(' › ')}" does not pass with it: ${detail}`;
}

const unservedIn = ({ results, unserved }: SuiteRun, { edits }: Draft): string | undefined =>
  results.length > 0 ? edits.find(({ file }) => unserved.includes(file))?.file : undefined;

/** As much of a repair as a run bears out. */
function heldIn(run: SuiteRun, repair: TestRepair): Proven | undefined {
  const result = run.find(repair.test);
  const [isPassing, steps] = [result?.status === 'passed', result ? stepsPassedIn(result) : 0];
  const kept = upTo(
    repair,
    (draft, stepsToPass = Infinity) => !!unservedIn(run, draft) || (!isPassing && steps < stepsToPass),
  );
  const learnt = result?.records.flatMap((record) => record.learnt) ?? [];
  const serverErrors = result ? serverErrorsOf(result) : [];
  return kept && { ...kept, isPartial: kept.isPartial || !isPassing, learnt, serverErrors };
}

export class ProofRuns {
  readonly #project: RepairProject;
  readonly #baseline: Baseline;

  constructor(project: RepairProject, baseline: Baseline) {
    this.#project = project;
    this.#baseline = baseline;
  }

  /**
   * Runs every test that a draft can reach, and notes the steps of the repaired ones for memory. Those must get past
   * their steps. No other test may turn red, and none that is rightly red may turn green.
   */
  async runAffected(repairs: readonly TestRepair[]): Promise<Proven[]> {
    const drafts = draftsOf(repairs);
    if (drafts.length === 0) return [];
    const edited = drafts.flatMap(({ edits }) => edits.map(({ file }) => file));
    const files = new Set([...repairs.map(({ test }) => test.file), ...this.#project.specsReaching(edited)]);
    const filters =
      files.size > MAX_NAMED_FILES ? [] : [...files].map((file) => fileFilter(resolve(this.#project.root, file)));
    const args = [...this.#baseline.args, ...filters];
    const run = await this.#record(
      { purpose: 'proving patches: the affected tests', args, except: this.#baseline.leftOut },
      drafts,
    );

    // Another test may have got in the way, which is no fault of the patch.
    const short = repairs.filter((repair) => heldIn(run, repair)?.needs.length !== repair.needs.length);
    const tests = [...new Map(short.map(({ test }) => [testId(test), test])).values()];
    const alone =
      tests.length > 0 && run.results.length > 1
        ? await this.#record({ purpose: 'proving patches: the failures alone', tests }, drafts)
        : run;
    const runOf = (repair: TestRepair): SuiteRun => (short.includes(repair) ? alone : run);
    const held = repairs.flatMap((repair) => heldIn(runOf(repair), repair) ?? []);
    const kept = draftsOf(held);
    for (const repair of repairs) {
      for (const draft of repair.needs.filter((each) => !kept.includes(each))) {
        const unserved = unservedIn(runOf(repair), draft);
        const why = unserved ? `the run never read the patched ${unserved}` : whyNot(runOf(repair), repair.test);
        lower(draft, 'withheld', why);
      }
    }
    const mended = new Set(held.flatMap(({ test, isPartial }) => (isPartial ? [] : testId(test))));
    const others = run.results.filter((result) => !mended.has(testId(result)));
    if (kept.length > 0) await this.#judgeOthers(run, others, kept);
    return held;
  }

  async #judgeOthers(run: SuiteRun, others: readonly TestResult[], drafts: readonly Draft[]): Promise<void> {
    const before = await this.#beforeOfAll(others);
    for (const result of others) {
      const then = before.get(testId(result));
      if (then?.state === 'green' && !isGreen(result) && result.status !== 'skipped') {
        for (const each of await this.#whatBreaks(result, drafts)) lower(each, 'withheld', whyNot(run, result));
      } else if (then?.state === 'red' && result.status === 'passed') {
        const atFailure = draftsAt(this.#project, drafts, then.failedAt);
        for (const each of atFailure.length > 0 ? atFailure : draftsUsedBy(this.#project, drafts, result)) {
          addCaution(
            each,
            `it also turns "${printTestName(result)}" green, which fails for a reason that the test does not check`,
          );
          lower(each, 'review', 'it may hide a bug');
        }
      }
    }
  }

  /** What no person will see runs once more, without the proposals: one test for each draft. */
  async confirm(repairs: readonly TestRepair[]): Promise<void> {
    const simplestFirst = repairs.toSorted((a, b) => a.needs.length - b.needs.length);
    const drafts = draftsOf(repairs);
    const samples = [
      ...new Set(drafts.flatMap((each) => simplestFirst.find(({ needs }) => needs.includes(each)) ?? [])),
    ];
    if (samples.length === 0) return;
    const tests = samples.map(({ test }) => test);
    const run = await this.#run('proving patches: the automatic ones once more', 'off', tests, drafts);
    for (const { test, needs } of samples.filter((each) => !hasPassed(run, each.test))) {
      for (const each of needs) {
        if (run.find(test)?.isBlocked) lower(each, 'review', 'its test runs only once a proposal mends an earlier one');
        else lower(each, 'withheld', whyNot(run, test));
      }
    }
  }

  async #beforeOfAll(results: readonly TestResult[]): Promise<ReadonlyMap<string, Before>> {
    const { before, namesAllRed } = this.#baseline;
    const unknown = results.filter(
      (result) => !before.has(testId(result)) && result.status !== 'skipped' && !(namesAllRed && isGreen(result)),
    );
    if (unknown.length === 0) return before;
    const run = await this.#run('running the affected tests as they are', 'heal', unknown, []);
    return new Map([...run.results.map((result) => [testId(result), beforeOf(result)] as const), ...before]);
  }

  /** The drafts that make a test fail. None, if it does not fail again. */
  async #whatBreaks(test: TestResult, drafts: readonly Draft[]): Promise<readonly Draft[]> {
    const used = draftsUsedBy(this.#project, drafts, test);
    const failsWith = async (some: readonly Draft[]): Promise<boolean> =>
      !hasPassed(await this.#run('proving patches: an unexpected failure', 'off', [test], some), test);
    if (used.length === 0 || !(await failsWith(used))) return [];
    if (used.length === 1) return used;
    const guilty: Draft[] = [];
    for (const each of used) if (await failsWith([each])) guilty.push(each);
    return guilty.length > 0 ? guilty : used;
  }

  #record(
    request: Pick<SuiteRequest, 'purpose' | 'args' | 'tests' | 'except'>,
    drafts: readonly Draft[],
  ): Promise<SuiteRun> {
    const texts = this.#project.textsOf(drafts);
    return inTemporaryFolder((folder) =>
      this.#project.runner.run({ ...request, mode: 'record', texts, commandRun: { folder } }),
    );
  }

  #run(purpose: string, mode: Mode, tests: readonly ListedTest[], drafts: readonly Draft[]): Promise<SuiteRun> {
    return this.#project.runner.run({ purpose, mode, tests, texts: this.#project.textsOf(drafts) });
  }
}
