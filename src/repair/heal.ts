import { printTestName } from '../model/patch.js';
import type { Triage } from '../model/triage.js';
import type { FoundConfig } from '../runner/find-config.js';
import type { RunnerOptions } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { foldRecords } from '../store/fold.js';
import { evidenceFolder } from '../store/paths.js';
import { saveTriage } from '../store/triage.js';
import { checkFilters, type FirstRun, isSuspect, runFirst } from '../triage/first-run.js';
import { trialHints } from '../triage/hints/trial-hints.js';
import { rerunFailures } from '../triage/rerun-failures.js';
import { filesUsedIn, hasPassed } from '../triage/run-facts.js';
import { gatherFacts, type TestFacts } from '../triage/test-facts.js';
import { lastFailure, mendedRun } from '../triage/test-runs.js';
import { diagnose } from '../triage/verdicts/diagnose.js';
import { draftsOf } from './draft.js';
import {
  type Covers,
  earlierTriage,
  removeOutdatedProposals,
  removeUnusedEvidence,
  withEarlier,
} from './keep-earlier.js';
import { linkFailures, makeOffers } from './offers.js';
import { type Baseline, type Before, beforeOf } from './proof-runs.js';
import { RepairProject } from './repair-project.js';
import { savePatches } from './save-patches.js';
import { basesOf, withWholeSource } from './write-patches.js';

export interface HealOptions extends RunnerOptions {
  /** As `playwright test` takes them. */
  readonly filters?: readonly string[] | undefined;
  readonly grep?: string | undefined;
  readonly project?: readonly string[] | undefined;
  /** A JSON or blob report of a finished run. */
  readonly from?: string | undefined;
  readonly apply?: boolean | undefined;
}

/** Gives every failure a verdict, proves what can be repaired, and with `apply` writes what is automatic. */
export async function heal(config: FoundConfig, options: HealOptions = {}): Promise<Triage> {
  // Taking the lock puts back what an interrupted repair left, before the source is read.
  await withWholeSource(config.root, () => undefined);
  return judgeAndRepair(config, options).finally(() => removeUnusedEvidence(config.root));
}

async function judgeAndRepair(config: FoundConfig, options: HealOptions): Promise<Triage> {
  const { root } = config;
  const { filters = [], grep, project: projectNames = [], from, apply = false } = options;
  const project = new RepairProject(config, options);
  const [{ runner }, folder] = [project, evidenceFolder(root)];
  const projects = projectNames.map((name) => `--project=${name}`);

  project.readSources();
  const firstRun = await runFirst(runner, [...projects, ...(grep ? [`--grep=${grep}`] : []), ...filters], from, folder);
  project.include(firstRun.results.flatMap(filesUsedIn));
  if (from === undefined) checkFilters(root, filters, project.suite.project.files());
  const { suite } = project;
  const warnings = new Set(firstRun.warnings);
  const warn = (warning: string): void => void warnings.add(warning);
  const red = [
    ...firstRun.suspects.filter(({ status }) => status !== 'passed'),
    ...firstRun.results.filter(({ isBlocked }) => isBlocked),
  ];
  const hints = trialHints(root, suite, red);
  const { results, reruns } = await rerunFailures({ runner, suite, folder, warn, hints }, firstRun);
  const allFacts = gatherFacts(
    {
      root,
      suite,
      results: [...results, ...reruns.flatMap(({ again }) => again ?? [])],
      replacements: hints.replacements,
    },
    reruns.filter(({ first }) => isSuspect(first)),
  );
  const judged = allFacts.flatMap((facts) => {
    const diagnosis = diagnose(facts);
    return diagnosis ? { facts, diagnosis } : [];
  });

  // A finished run may have had projects that run only where they are named.
  const args = from === undefined ? projects : [...new Set(results.map((result) => `--project=${result.project}`))];
  const offers = await makeOffers(project, judged, results, { before: beforeOfEach(results, allFacts), args });
  await foldRecords(
    root,
    results.flatMap(({ records }) => records),
    { learn: true },
  );
  return withWholeSource(root, () => {
    const covers = coverageOf(firstRun, filters.length === 0 && !grep, from === undefined);
    const earlier = earlierTriage(root, covers);
    removeOutdatedProposals(root, covers, earlier.failures);
    const { repairs, proven, defectEdits: edits } = offers;
    const defects = { id: 'the defects', edits, bases: basesOf((file) => project.read(file), edits) };
    const patches = savePatches(project, draftsOf(repairs), repairs, proven, apply, [defects]);
    const finishedAt = new Date().toISOString();
    const triage = {
      finishedAt,
      tests: firstRun.total,
      failures: linkFailures(offers),
      patches,
      warnings: [...warnings],
    };
    saveTriage(root, withEarlier(triage, earlier));
    return triage;
  });
}

/** Anything that is not wholly repaired and written needs a person. */
export const needsAttention = ({ failures, patches }: Triage): boolean =>
  failures.some(
    (failure) =>
      failure.verdict !== 'test-defect' ||
      failure.advice !== undefined ||
      failure.patches.length === 0 ||
      failure.patches.some((id) => patches.find((patch) => patch.id === id)?.status !== 'applied'),
  );

function beforeOfEach(results: readonly TestResult[], suspects: readonly TestFacts[]): Baseline['before'] {
  const ofSuspect = (facts: TestFacts): Before =>
    facts.interference || hasPassed(facts.again) || mendedRun(facts)
      ? { state: 'either' }
      : beforeOf(lastFailure(facts));
  return new Map([
    ...results.map((result) => [testId(result), beforeOf(result)] as const),
    ...suspects.map((facts) => [testId(facts.first), ofSuspect(facts)] as const),
  ]);
}

/** A run of a whole project also has the last word on its tests that are gone. */
function coverageOf({ results, company }: FirstRun, isUnfiltered: boolean, ranHere: boolean): Covers {
  const ran = [...results, ...(isUnfiltered ? (company.tests ?? []) : [])];
  const projects = new Set(ran.map(({ project }) => project));
  const [ids, names] = [new Set(ran.map(testId)), new Set(ran.map(printTestName))];
  return ({ project, ...test }) =>
    project === undefined
      ? names.has(printTestName(test))
      : ids.has(testId({ project, ...test })) || (isUnfiltered && ranHere && projects.has(project));
}
