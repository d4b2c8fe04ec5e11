import { resolve } from 'node:path';
import type { Case } from '../../cases/case.js';
import { modelSettings } from '../../llm/settings.js';
import { groupBy } from '../../model/group-by.js';
import { plainText, plural } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import type { FoundConfig } from '../../runner/find-config.js';
import type { RunnerOptions } from '../../runner/suite-runner.js';
import { printDiff } from '../../source/edits.js';
import { readText } from '../../store/read-text.js';
import { runFromSeed } from '../seed/run-from-seed.js';
import { prepareSeed, type Seed, type SeedChoice, type SeedFile } from '../seed/seed.js';
import type { ChosenCase } from './choose-cases.js';
import { fileDefect } from './file-defect.js';
import { type Generated, needsAttention, type Outcome } from './outcome.js';
import type { CaseToPerform, PerformedCase, PerformJob } from './performed-case.js';
import { placeTest } from './place-test.js';
import { testSource } from './test-source.js';
import { auditFiles, type Candidate, writeAndRun } from './try-tests.js';

export interface GenerateRequest extends SeedChoice, RunnerOptions, Pick<CaseToPerform, 'shown'> {
  readonly overwrite?: boolean | undefined;
  readonly audit: boolean;
}

const about = ({ file, line, title }: Case): Pick<Outcome, 'case' | 'title'> => ({ case: `${file}:${line}`, title });

/** Performs each approved case, and writes a test for each that the app bears out. */
export async function generate(
  config: FoundConfig,
  chosen: readonly ChosenCase[],
  request: GenerateRequest,
): Promise<Generated> {
  modelSettings();
  if (chosen.every(({ scenario }) => scenario.status === 'draft'))
    throw new UserError(
      `a test is made only from an approved case, and ${chosen.length > 1 ? 'these are drafts' : 'this is a draft'}. A person has to read it, and then run: npx mendwright approve ${chosen[0]?.scenario.file}`,
    );
  const outcomes = new Map<Case, Outcome>();
  for (const { scenario, problems } of chosen) {
    if (scenario.status === 'draft') outcomes.set(scenario, { ...about(scenario), status: 'draft' });
    else if (problems.length > 0)
      outcomes.set(scenario, { ...about(scenario), status: 'unclear', message: problems.join('\n') });
  }
  const ready = chosen.map(({ scenario }) => scenario).filter((scenario) => !outcomes.has(scenario));
  const seedOf = (scenario: Case): string | undefined => request.seed ?? scenario.seed?.replaceAll('\\', '/');
  const [seeds, taken] = [[] as SeedFile[], new Set<string>()];
  for (const [named, own] of groupBy(ready, seedOf)) {
    request.onProgress?.('running the seed test');
    const seed = await prepareSeed(config, { seed: named, project: request.project });
    seeds.push({ file: seed.file, created: seed.created });
    const jobs = own.map((scenario) => {
      const file = placeTest(seed, scenario, taken);
      taken.add(file);
      return { scenario, file };
    });
    for (const [at, outcome] of (await generateFrom(seed, jobs, request)).entries())
      outcomes.set(jobs[at]?.scenario as Case, outcome);
  }
  const cases = chosen.flatMap(({ scenario }) => outcomes.get(scenario) ?? []);
  return { ok: !cases.some(needsAttention), seeds, cases };
}

interface Placed {
  readonly scenario: Case;
  readonly file: string;
}

async function generateFrom(seed: Seed, jobs: readonly Placed[], request: GenerateRequest): Promise<Outcome[]> {
  const { onProgress, signal, shown } = request;
  const cases = jobs.map(({ scenario: { title, steps } }) => ({ title, steps, shown }));
  const job: PerformJob = { kind: 'perform', cases };
  const { result, problem } = await runFromSeed<PerformedCase[]>(seed, job, {
    signal,
    onNews: (news) => onProgress?.(plainText(news)),
  });
  const derived = jobs.map((job, at): Derived => {
    const performed = result[at];
    if (performed) return derive(seed, job, performed, request.overwrite === true);
    return { outcome: { ...about(job.scenario), status: 'failed', message: `the run stopped before it: ${problem}` } };
  });
  const candidates = derived.flatMap(({ candidate }) => candidate ?? []);
  if (candidates.length === 0) return derived.map(({ outcome }) => outcome);
  onProgress?.(`running ${plural(candidates.length, 'test')}`);
  const errors = await writeAndRun(seed, candidates, signal);
  const green = candidates.map(({ file }) => file).filter((file) => !errors.has(file));
  const audits = request.audit && green.length > 0 ? await auditFiles(seed, green, request) : undefined;
  return derived.map(({ outcome }) => {
    const error = errors.get(outcome.file ?? '');
    if (error === undefined) return { ...outcome, ...audits?.get(outcome.file ?? '') };
    const message = `the case could be performed, but its test did not pass, so it was not kept:\n${error}`;
    return { case: outcome.case, title: outcome.title, status: 'failed', message };
  });
}

interface Derived {
  readonly outcome: Outcome;
  readonly candidate?: Candidate;
}

function derive(seed: Seed, { scenario, file }: Placed, performed: PerformedCase, overwrite: boolean): Derived {
  const { root } = seed.config;
  const { failure, clauses, failedRequests } = performed;
  const old = readText(resolve(root, file));
  if (failure) {
    const message = [
      `${scenario.file}:${failure.line}: ${failure.text}`,
      failure.message.split('\nCall log:')[0]?.trim(),
      ...(old === undefined ? [] : [`${file} was left as it is, and may not check what the case says now`]),
    ].join('\n');
    const defect = failure.kind === 'contradicted' ? fileDefect(root, scenario, failure, failedRequests) : undefined;
    return { outcome: { ...about(scenario), status: defect ? 'defect' : 'unclear', message, defect } };
  }
  const text = testSource(seed, scenario, file, performed);
  const guesses = clauses.flatMap(({ guess }) =>
    guess ? `${scenario.file}:${guess.line}: ${guess.by} chose how to do this step, so read its calls` : [],
  );
  const plain = (source: string): string => source.replaceAll('\r\n', '\n');
  const outcome = { ...about(scenario), file, message: guesses.join('\n') || undefined };
  if (old === undefined)
    return { outcome: { ...outcome, status: 'written' }, candidate: { file, text, replaces: false } };
  if (plain(old) === plain(text)) return { outcome: { ...outcome, status: 'unchanged' } };
  const diff = printDiff(() => plain(old), [{ file, start: 0, end: old.length, text: plain(text) }]);
  if (overwrite) return { outcome: { ...outcome, status: 'written', diff }, candidate: { file, text, replaces: true } };
  return {
    outcome: { ...outcome, status: 'differs', diff, message: '"mendwright generate --overwrite" writes this change' },
  };
}
