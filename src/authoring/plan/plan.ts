import { modelSettings } from '../../llm/settings.js';
import { groupBy } from '../../model/group-by.js';
import { plainText, plural } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import type { FoundConfig } from '../../runner/find-config.js';
import type { RunnerOptions } from '../../runner/suite-runner.js';
import { runFromSeed } from '../seed/run-from-seed.js';
import { prepareSeed, type SeedChoice, type SeedFile } from '../seed/seed.js';
import { withCoverage } from './coverage.js';
import { type Bounds, type Exploration, type ExploreJob, type Omission, VISITS_RAN_OUT } from '../explore/scenario.js';
import { writePlan } from './write-plan.js';

export interface PlanRequest extends SeedChoice, RunnerOptions {
  readonly flow?: string | undefined;
  readonly url?: string | undefined;
  readonly maxVisits: string;
  readonly allowWrites?: boolean | undefined;
  readonly allowChanges?: boolean | undefined;
  readonly allowSignOut?: boolean | undefined;
}

export interface Planned {
  /** Absent where no scenario was found. */
  readonly file: string | undefined;
  readonly seed: SeedFile;
  readonly visits: number;
  readonly cases: readonly { readonly group: string; readonly title: string; readonly coveredBy: readonly string[] }[];
  readonly notExplored: readonly Omission[];
  /** Why exploring ended before it had used its visits or tried everything. */
  readonly stoppedEarly?: string | undefined;
  readonly warnings: readonly string[];
}

const MOST_VISITS = 500;

/** Newer versions of Playwright do so unasked. */
const ROUTE_SERVICE_WORKERS = { PW_EXPERIMENTAL_SERVICE_WORKER_NETWORK_EVENTS: '1' };

/** Explores from the seed's page, and writes what it finds as draft cases. */
export async function plan(config: FoundConfig, request: PlanRequest): Promise<Planned> {
  const bounds = boundsOf(request);
  const model = modelSettings();
  request.onProgress?.('running the seed test');
  const seed = await prepareSeed(config, request);
  const job: ExploreJob = { kind: 'explore', bounds };
  const { result, problem } = await runFromSeed<Exploration>(seed, job, {
    signal: request.signal,
    env: ROUTE_SERVICE_WORKERS,
    onNews: (news) => request.onProgress?.(plainText(news)),
  });
  const warnings = problem ? [`Exploring stopped early: ${problem}`] : [];
  let scenarios = withCoverage(config.root, seed.file, result.scenarios);
  try {
    if (model && scenarios.length > 0) scenarios = await (await import('./retitle.js')).retitle(model, scenarios);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warnings.push(`The titles are the built-in ones: ${error.message}`);
  }
  const { visits } = result;
  const notExplored = result.notExplored.map(({ what, why }) => ({
    what,
    why: problem && why === VISITS_RAN_OUT ? `exploring stopped early: ${problem}` : why,
  }));
  const name = request.flow?.trim() || 'app';
  return {
    file: scenarios.length > 0 ? writePlan(config.root, { name, seed: seed.file, scenarios, notExplored }) : undefined,
    seed: { file: seed.file, created: seed.created },
    visits,
    cases: scenarios.map(({ group, title, coveredBy = [] }) => ({ group, title, coveredBy })),
    notExplored,
    stoppedEarly: problem,
    warnings,
  };
}

function boundsOf(request: PlanRequest): Bounds {
  const { flow, url, maxVisits, allowWrites = false, allowChanges = false, allowSignOut = false } = request;
  if (!/^[1-9]\d*$/.test(maxVisits) || Number(maxVisits) > MOST_VISITS)
    throw new UserError(
      `--max-visits is a whole number from 1 to ${MOST_VISITS}, and cannot be "${plainText(maxVisits)}".`,
    );
  if (url !== undefined && !/^(?:https?:\/\/|\/|localhost\b)[^\s"]*$/i.test(url))
    throw new UserError(`--url "${plainText(url)}" is not an address such as /cart or http://localhost:3000.`);
  return {
    flow,
    url,
    maxVisits: Number(maxVisits),
    allowWrites: allowWrites || allowChanges,
    allowChanges,
    allowSignOut,
  };
}

const MOST_LISTED = 3;

function printOmissions(omissions: readonly Omission[]): string[] {
  return [...groupBy(omissions, ({ why }) => why)].flatMap(([why, own]) => {
    const all = [...new Set(own.map(({ what }) => `    ${what}`))];
    const more = all.length - MOST_LISTED;
    return [`  ${why}`, ...all.slice(0, MOST_LISTED), ...(more > 0 ? [`    and ${more} more`] : [])];
  });
}

export function printPlanned({ file, seed, visits, cases, notExplored, warnings }: Planned): string {
  const covering = ([first, ...others]: readonly string[]): string =>
    first ? `  (covered by ${first}${others.length > 0 ? ` and ${others.length} more` : ''})` : '';
  return [
    file
      ? `mendwright: wrote ${plural(cases.length, 'draft case')} to ${file}, from ${plural(visits, 'visit')}`
      : `mendwright: found no scenario in ${plural(visits, 'visit')}, and wrote no plan`,
    ...(seed.created ? [`  created the seed test ${seed.file}`] : []),
    ...cases.map(({ group, title, coveredBy }) => `  ${group} › ${title}${covering(coveredBy)}`),
    ...(notExplored.length > 0 ? ['', 'Not explored'] : []),
    ...printOmissions(notExplored),
    ...warnings.flatMap((warning) => ['', warning]),
    ...(file
      ? ['', `Read it and correct it. Then: npx mendwright approve ${file}, and npx mendwright generate ${file}`]
      : []),
  ]
    .map(plainText)
    .join('\n');
}
