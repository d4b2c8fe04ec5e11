import { resolve } from 'node:path';
import type { Mode } from '../model/options.js';
import { printTestName, type Rekeying } from '../model/patch.js';
import { causeIn } from '../runner/json-report.js';
import { fileFilter, type SuiteRun } from '../runner/suite-runner.js';
import { isGreen, testId, type TestResult } from '../runner/test-results.js';
import { declarationAt } from '../source/known-bug-mark.js';
import { healsOf } from '../triage/run-facts.js';
import { type Draft, draftsOf, lower, type TestRepair } from './draft.js';
import type { RepairProject } from './repair-project.js';

export const EVIDENCE = 'two isolated green runs, a run of the affected tests and a confirmation, all with healing off';

/** A draft whose test does not pass alone gets one more of its tests. */
const MAX_SAMPLES = 2;
/** Beyond this, the files would not fit on a command line, and the whole suite runs. */
const MAX_NAMED_FILES = 50;

export interface Baseline {
  /** How tests ran without any patch, with healing on. Other affected tests are run as needed. */
  readonly results: readonly TestResult[];
  /** Tests that fail only at times, so that their passing says nothing. */
  readonly unsteady: ReadonlySet<string>;
  /** Limits every run to some projects. */
  readonly args: readonly string[];
}

export interface Proven extends TestRepair {
  readonly learnt: Rekeying['learnt'];
}

const standing = (repairs: readonly TestRepair[]): TestRepair[] =>
  repairs.filter(({ needs }) => needs.every((each) => each.standing !== 'withheld'));

const isAutomatic = ({ needs }: TestRepair): boolean => needs.every((each) => each.standing === 'automatic');

const hasPassed = (run: SuiteRun, test: TestResult): boolean => run.find(test)?.status === 'passed';

function whyNot(run: SuiteRun, test: TestResult): string {
  const result = run.find(test);
  const detail =
    result?.status === 'skipped' ? 'it was skipped' : causeIn(result?.error ?? run.errors[0] ?? 'it did not run');
  return `"${test.titles.join(' › ')}" does not pass with it: ${detail}`;
}

/** Takes drafts through the evidence runs, many to a run. Those that fail are withheld; the repairs that hold are returned. */
export async function prove(
  project: RepairProject,
  repairs: readonly TestRepair[],
  baseline: Baseline,
): Promise<Proven[]> {
  const runs = new EvidenceRuns(project, baseline);
  const alone = await runs.runAlone(standing(repairs));
  await runs.runAffected(alone);
  const left = standing(alone);
  const cautioned = new Set(draftsOf(left).filter(({ caution }) => caution));
  // What is written by itself must hold by itself.
  for (const each of draftsOf(left))
    if (!left.some((repair) => repair.needs.includes(each) && isAutomatic(repair)))
      lower(each, 'review', 'it mends a test only together with a proposal');
  for (const each of draftsOf(left))
    if (
      !left.some(({ needs }) => needs.includes(each) && needs.every((other) => other === each || !cautioned.has(other)))
    )
      each.caution ??= 'it mends a test only together with a proposal that carries a caution';
  const automatic = left.filter(isAutomatic);
  const proven = [
    ...(await runs.confirm(automatic, draftsOf(automatic))),
    ...(await runs.confirm(
      standing(left).filter((repair) => !isAutomatic(repair)),
      draftsOf(standing(left)),
    )),
  ];
  const held = proven.filter((repair) => standing([repair]).length > 0);
  for (const each of draftsOf(repairs))
    if (!draftsOf(held).includes(each)) lower(each, 'withheld', 'its test also needs a patch that was withheld');
  return held;
}

class EvidenceRuns {
  readonly #project: RepairProject;
  readonly #baseline: Baseline;

  constructor(project: RepairProject, baseline: Baseline) {
    this.#project = project;
    this.#baseline = baseline;
  }

  /** Runs one test for each draft, twice, without the rest of the suite. */
  async runAlone(repairs: readonly TestRepair[]): Promise<TestRepair[]> {
    const passed = new Set<Draft>();
    const failed = new Map<TestRepair, string>();
    const open = (): TestRepair[] => standing(repairs).filter((repair) => !failed.has(repair));
    for (let attempt = 0; attempt < MAX_SAMPLES; attempt++) {
      const simplestFirst = open().sort(
        (a, b) => Number(isAutomatic(b)) - Number(isAutomatic(a)) || a.needs.length - b.needs.length,
      );
      const untried = draftsOf(open()).filter((each) => !passed.has(each));
      let samples = [
        ...new Set(untried.flatMap((each) => simplestFirst.find(({ needs }) => needs.includes(each)) ?? [])),
      ];
      for (const turn of [1, 2]) {
        if (samples.length === 0) break;
        const run = await this.#run(
          `proving patches: isolated run ${turn} of 2`,
          'off',
          samples.map(({ test }) => test),
          draftsOf(open()),
        );
        for (const sample of samples) {
          const unserved = sample.needs.flatMap(({ edits }) => edits).find(({ file }) => run.unserved.includes(file));
          if (unserved && run.results.length > 0) failed.set(sample, `the run never read the patched ${unserved.file}`);
          else if (!hasPassed(run, sample.test)) failed.set(sample, whyNot(run, sample.test));
        }
        samples = samples.filter((sample) => !failed.has(sample));
      }
      for (const each of draftsOf(samples)) passed.add(each);
    }
    for (const [{ needs }, reason] of failed)
      for (const each of needs) if (!passed.has(each)) lower(each, 'withheld', reason);
    return open().filter(({ needs }) => needs.every((each) => passed.has(each)));
  }

  /** Runs every test that a draft can reach. None may turn red, and none that is rightly red may turn green. */
  async runAffected(repairs: readonly TestRepair[]): Promise<void> {
    const drafts = draftsOf(repairs);
    if (drafts.length === 0) return;
    const { runner, root } = this.#project;
    const { args, unsteady } = this.#baseline;
    const files = new Set([...repairs.map(({ test }) => test.file), ...this.#project.specsReaching(filesOf(drafts))]);
    const filters = files.size > MAX_NAMED_FILES ? [] : [...files].map((file) => fileFilter(resolve(root, file)));
    const texts = this.#project.textsOf(drafts);
    const run = await runner.run({
      purpose: 'proving patches: the affected tests',
      mode: 'off',
      args: [...args, ...filters],
      texts,
    });
    const before = await this.#baselineOf(run.results);
    const mended = new Set(repairs.map(({ test }) => testId(test)));

    for (const { test, needs } of repairs)
      if (!run.find(test)) for (const each of needs) lower(each, 'withheld', whyNot(run, test));
    for (const result of run.results) {
      const [id, then] = [testId(result), before.get(testId(result))];
      if (unsteady.has(id) && !mended.has(id)) continue;
      const mustPass = mended.has(id) || (then?.status === 'passed' && !then.isKnownBug && healsOf(then).length === 0);
      const mustFail = !mended.has(id) && (then?.status === 'failed' || then?.status === 'timedOut');
      if (mustPass && !isGreen(result) && (result.status !== 'skipped' || mended.has(id))) {
        const own = repairs.find(({ test }) => testId(test) === id)?.needs ?? [];
        for (const each of await this.#blame(then ?? result, drafts, own, false))
          lower(each, 'withheld', whyNot(run, result));
      } else if (mustFail && result.status === 'passed') {
        for (const each of await this.#blame(then, drafts, [], true)) {
          each.caution ??= `it also turns "${printTestName(result)}" green, which fails for a reason that the test does not check`;
          lower(each, 'review', 'it may hide a bug');
        }
      }
    }
  }

  /** The last run heals nothing either, and notes the steps as they are now, for memory. */
  async confirm(repairs: readonly TestRepair[], drafts: readonly Draft[]): Promise<Proven[]> {
    if (repairs.length === 0) return [];
    const run = await this.#run(
      'proving patches: the confirmation',
      'record',
      repairs.map(({ test }) => test),
      drafts,
    );
    return repairs.flatMap((repair) => {
      const learnt = run.find(repair.test)?.records.flatMap((record) => record.learnt) ?? [];
      if (hasPassed(run, repair.test)) return { ...repair, learnt };
      for (const each of repair.needs) lower(each, 'withheld', whyNot(run, repair.test));
      return [];
    });
  }

  async #baselineOf(tests: readonly TestResult[]): Promise<Map<string, TestResult>> {
    const known = new Map(this.#baseline.results.map((result) => [testId(result), result]));
    const unknown = tests.filter((test) => !known.has(testId(test)) && test.status !== 'skipped');
    const { results = [] } =
      unknown.length > 0 ? await this.#run('running the affected tests as they are', 'heal', unknown, []) : {};
    return new Map([...results.map((result) => [testId(result), result] as const), ...known]);
  }

  /** The drafts that give a test its unexpected result. None, if that result does not come again. */
  async #blame(test: TestResult, drafts: readonly Draft[], own: readonly Draft[], passes: boolean): Promise<Draft[]> {
    const suspects = drafts.filter((each) => own.includes(each) || this.#reaches(each, test));
    const recurs = async (some: readonly Draft[]): Promise<boolean> =>
      hasPassed(await this.#run('proving patches: an unexpected result', 'off', [test], some), test) === passes;
    if (suspects.length <= 1) return passes || (suspects.length === 1 && (await recurs(suspects))) ? suspects : [];
    if (own.length > 0 && (await recurs(own))) return [...own];
    const guilty: Draft[] = [];
    for (const each of suspects) if (!own.includes(each) && (await recurs([...own, each]))) guilty.push(each);
    return guilty.length > 0 || !(await recurs(suspects)) ? guilty : suspects;
  }

  /** An edit inside one test does not reach its neighbour. */
  #reaches({ edits }: Draft, test: TestResult): boolean {
    const source = this.#project.suite.project.parsed(test.file);
    const others = this.#baseline.results
      .filter(({ file, line }) => file === test.file && line !== test.line)
      .flatMap((other) => (source && declarationAt(source, other)) ?? []);
    return edits.some(({ file, start }) =>
      file === test.file
        ? !others.some((other) => other.start <= start && start < other.end)
        : this.#project.specsReaching([file]).includes(test.file),
    );
  }

  #run(purpose: string, mode: Mode, tests: readonly TestResult[], drafts: readonly Draft[]): Promise<SuiteRun> {
    return this.#project.runner.run({ purpose, mode, tests, texts: this.#project.textsOf(drafts) });
  }
}

const filesOf = (drafts: readonly Draft[]): string[] => drafts.flatMap(({ edits }) => edits.map(({ file }) => file));
