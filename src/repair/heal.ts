import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { linkedDefect } from '../cases/defects.js';
import { printTestName } from '../model/patch.js';
import { type Failure, type Triage, VERDICTS } from '../model/triage.js';
import type { FoundConfig } from '../runner/find-config.js';
import type { RunnerOptions } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { contentHash } from '../store/content-hash.js';
import { foldRecords } from '../store/fold.js';
import { runsFolder } from '../store/paths.js';
import { readProposals, removeProposal } from '../store/proposals.js';
import { saveTriage } from '../store/triage.js';
import { evidenceOf, oracleOf } from '../triage/describe-failure.js';
import { type TestRuns, mendedRun, furthestFailure } from '../triage/test-runs.js';
import { hasPassed } from '../triage/run-facts.js';
import { rerunFailures } from '../triage/rerun-failures.js';
import { runFirst } from '../triage/first-run.js';
import { diagnose, type Diagnosis } from '../triage/verdicts.js';
import { draftFromRuns } from './draft-locators.js';
import { markDraft, raceDraft, unmarkDraft, waitDraft } from './draft-steps.js';
import { fileDefects } from './file-defects.js';
import { prove, type Proven } from './prove.js';
import { reviewDraft } from './review-draft.js';
import { savePatches } from './save-patches.js';
import { type Draft, draftsOf, type TestRepair } from './draft.js';
import { RepairProject } from './repair-project.js';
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

interface Judged {
  readonly runs: TestRuns;
  readonly diagnosis: Diagnosis;
}

const NO_EDIT = 'No one edit is right for every use of the locator, or it is not made in test code. Change it by hand.';

/** Gives every failure a verdict, proves what can be repaired, and with `apply` writes what is automatic. */
export async function heal(config: FoundConfig, options: HealOptions = {}): Promise<Triage> {
  const { root } = config;
  const { filters = [], grep, project: projectNames = [], from, apply = false } = options;
  const project = new RepairProject(config, options);
  const folder = join(runsFolder(root), 'evidence');
  await withWholeSource(root, () => rmSync(folder, { recursive: true, force: true }));
  const projects = projectNames.map((name) => `--project=${name}`);

  project.readSources();
  const firstRun = await runFirst(
    project.runner,
    [...projects, ...(grep ? [`--grep=${grep}`] : []), ...filters],
    from,
    folder,
  );
  project.include(firstRun.results);
  const warnings = new Set(firstRun.warnings);
  const warn = (warning: string): void => void warnings.add(warning);
  const allRuns = await rerunFailures({ runner: project.runner, suite: project.suite, folder, warn }, firstRun);
  const judged = allRuns.flatMap((runs) => {
    const diagnosis = diagnose(runs, root);
    return diagnosis ? { runs, diagnosis } : [];
  });

  const repairs = draftRepairs(project, judged, firstRun.results);
  for (const each of draftsOf(repairs)) reviewDraft(project, each);
  const unsteady = new Set(
    allRuns.flatMap(({ first, again, interference }) =>
      interference || (hasPassed(again) && !mendedRun({ first, again })) ? testId(first) : [],
    ),
  );
  const proven = await prove(project, repairs, { results: firstRun.results, unsteady, args: projects });

  const described = judged.map(({ runs, diagnosis }) => ({
    runs,
    failure: toFailure(root, runs, withRace(diagnosis, runs, proven)),
  }));
  const bugs = described.filter(({ failure }) => failure.verdict === 'product-bug');
  const defects = fileDefects(project, bugs);
  const marks = bugs.flatMap(({ runs, failure }): TestRepair[] => {
    const defect = defects.get(failure.cause);
    const isSteady = !runs.first.isKnownBug && !unsteady.has(testId(runs.first));
    const mark = defect && isSteady ? markDraft(project, runs.first, defect.file, defect.edits) : undefined;
    return mark ? [{ test: runs.first, needs: [mark] }] : [];
  });
  // A guess that did not mend its test is not worth a person's time.
  const offered = shared([
    ...repairs.filter((repair) => !isGuess(repair) || proven.some(({ test }) => test === repair.test)),
    ...marks,
  ]);
  for (const each of draftsOf(offered.slice(offered.length - marks.length))) reviewDraft(project, each);

  await foldRecords(
    root,
    firstRun.results.flatMap(({ records }) => records),
    { learn: true },
  );
  return withWholeSource(root, () => {
    const ran = new Set(firstRun.results.map(printTestName));
    for (const { id, tests } of readProposals(root))
      if (tests.some((test) => ran.has(printTestName(test)))) removeProposal(root, id);
    const edits = [...defects.values()].flatMap((defect) => defect.edits);
    const documentEdits = { id: 'the defects', edits, bases: basesOf((file) => project.read(file), edits) };
    const patches = savePatches(project, draftsOf(offered), offered, proven, apply, [documentEdits]);
    const failures = described.map(({ runs, failure }): Failure => {
      const needs = offered.filter(({ test }) => testId(test) === testId(runs.first)).flatMap((repair) => repair.needs);
      const lacksEdit = needs.length === 0 && mendedRun(runs) && !runs.first.isKnownBug;
      const defect =
        failure.verdict === 'product-bug' ? defects.get(failure.cause)?.file : linkedDefect(runs.first.annotations);
      const pictured = described.find(
        ({ failure: other }) => other.cause === failure.cause && other.evidence.screenshot,
      );
      const evidence = {
        ...failure.evidence,
        screenshot: failure.evidence.screenshot ?? pictured?.failure.evidence.screenshot,
      };
      return {
        ...failure,
        evidence,
        patches: needs.map(({ id }) => id),
        defect,
        advice: lacksEdit ? NO_EDIT : failure.advice,
      };
    });
    const triage = {
      finishedAt: new Date().toISOString(),
      tests: firstRun.total,
      failures: failures.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict)),
      patches,
      warnings: [...warnings],
    };
    saveTriage(root, triage);
    return triage;
  });
}

/** Anything that is not repaired and written needs a person. */
export const needsAttention = ({ failures, patches }: Triage): boolean =>
  failures.some(
    (failure) =>
      failure.patches.length === 0 ||
      failure.patches.some((id) => patches.find((patch) => patch.id === id)?.status !== 'applied'),
  );

const isGuess = ({ needs }: TestRepair): boolean => needs.some(({ kind }) => kind === 'wait');

function draftRepairs(project: RepairProject, judged: readonly Judged[], all: readonly TestResult[]): TestRepair[] {
  const runs = judged.flatMap(({ runs }) => mendedRun(runs) ?? []);
  const fromRuns = draftFromRuns(project, runs, all, (test) => oracleOf(project.root, test).case);
  const repairs = judged.flatMap(({ runs, diagnosis: { verdict } }): TestRepair[] => {
    const { first } = runs;
    const repair = fromRuns.find(({ test }) => test === mendedRun(runs));
    if (verdict === 'product-fixed') {
      const defect = linkedDefect(first.annotations);
      const isLast = !all.some(
        ({ annotations, status }) => status !== 'passed' && linkedDefect(annotations) === defect,
      );
      const unmark = unmarkDraft(project, first, isLast);
      return repair && unmark ? [{ ...repair, needs: [...repair.needs, unmark] }] : [];
    }
    if (repair) return [repair];
    const run = furthestFailure(runs);
    const mayGuess = (verdict === 'product-bug' || verdict === 'flake') && !first.isKnownBug;
    const guess = mayGuess ? (waitDraft(project, run) ?? raceDraft(project, run)) : undefined;
    return guess ? [{ test: run, needs: [guess] }] : [];
  });
  return shared(repairs);
}

/** Equal drafts, as from one test in several projects, become one. Unequal ones get ids that differ. */
function shared(repairs: readonly TestRepair[]): TestRepair[] {
  const byEdits = new Map<string, Draft>();
  const ids = new Set<string>();
  const own = (each: Draft): Draft => {
    const key = JSON.stringify(each.edits);
    if (!byEdits.has(key)) {
      while (ids.has(each.id)) each.id = contentHash(each.id);
      ids.add(each.id);
      byEdits.set(key, each);
    }
    return byEdits.get(key) ?? each;
  };
  return repairs.map(({ test, needs }) => ({ test, needs: needs.map(own) }));
}

/** That a test raced the page is known only once the check that waits has passed. */
function withRace(diagnosis: Diagnosis, { first }: TestRuns, proven: readonly Proven[]): Diagnosis {
  const race = proven
    .find(({ test }) => testId(test) === testId(first))
    ?.needs.find(({ kind, caution }) => kind === 'wait' && !caution);
  const summary = 'The test races the page: its check looks only once, and passes when it waits.';
  return race ? { verdict: 'test-defect', confidence: 'high', summary, cause: race.id } : diagnosis;
}

function toFailure(root: string, runs: TestRuns, { cause, ...diagnosis }: Diagnosis): Failure {
  const { file, titles, project, line } = runs.first;
  return {
    file,
    title: titles.at(-1) ?? '',
    titles,
    project,
    line,
    ...diagnosis,
    cause: contentHash(`${diagnosis.verdict} ${cause}`),
    oracle: oracleOf(root, runs.first).oracle,
    evidence: evidenceOf(root, runs),
    patches: [],
  };
}
