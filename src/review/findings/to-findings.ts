import type { SourceLocation } from '../../model/chain.js';
import type { MendwrightOptions } from '../../model/options.js';
import { decide, type Decision } from '../../policy/decide.js';
import type { Site } from '../../source/fact.js';
import type { Project } from '../../source/project.js';
import { contentHash } from '../../store/content-hash.js';
import type { Finding, Observation, ReachedTest } from './finding.js';

export interface Versions {
  readonly before: Project;
  readonly after: Project;
  readonly changed: ReadonlySet<string>;
}

const KINDS: readonly Finding['kind'][] = ['assertion', 'skip', 'locator', 'flow', 'wait', 'data', 'config'];
const DECISIONS: readonly Decision[] = ['blocked', 'review', 'automatic'];

function locate(
  { sites = [], oldSites = [], testSite }: Observation,
  { before, after, changed }: Versions,
): SourceLocation {
  const inVersion = (project: Project, all: readonly (Site | undefined)[]): { project: Project; site: Site }[] =>
    all.flatMap((site) => (site ? [{ project, site }] : []));
  const places = [...inVersion(after, sites), ...inVersion(before, oldSites), ...inVersion(after, [testSite])];
  const place = places.find(({ site }) => changed.has(site.file)) ?? places[0];
  return place?.project.locate(place.site) ?? { file: '', line: 1, column: 1 };
}

/** Asks the policy about each observation, and reports an edit once however many tests it reaches. */
export function toFindings(
  observations: readonly Observation[],
  versions: Versions,
  policy: MendwrightOptions,
): Finding[] {
  const groups = new Map<string, { finding: Omit<Finding, 'id' | 'tests'>; tests: Map<string, ReachedTest> }>();
  for (const observation of observations) {
    const { change, before, after } = observation;
    const { decision, reason } = decide(change, policy);
    const opening = decision === 'automatic' ? 'The locator means the same element' : observation.message;
    const message = change.kind === 'locator' ? `${opening}: ${reason}.` : observation.message;
    const finding = { kind: change.kind, decision, ...locate(observation, versions), message, before, after };
    const key = JSON.stringify(finding);
    const group = groups.get(key) ?? { finding, tests: new Map<string, ReachedTest>() };
    groups.set(key, group);
    for (const test of observation.tests ?? []) group.tests.set(`${test.file}\n${test.title}`, test);
  }
  const seen = new Map<string, number>();
  return [...groups.values()]
    .map(({ finding, tests }) => {
      const { kind, file, message, before, after } = finding;
      // Where there is no before and after to show, the whole file is what gets signed.
      const content = (before ?? after) === undefined ? versions.after.read(file) : undefined;
      const identity = JSON.stringify([kind, file, message, before, after, content, [...tests.keys()].sort()]);
      seen.set(identity, (seen.get(identity) ?? 0) + 1);
      return { id: contentHash(identity + seen.get(identity), 16), ...finding, tests: [...tests.values()] };
    })
    .sort(
      (a, b) =>
        Number(a.decision === 'automatic') - Number(b.decision === 'automatic') ||
        KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
        DECISIONS.indexOf(a.decision) - DECISIONS.indexOf(b.decision) ||
        a.file.localeCompare(b.file, 'en') ||
        a.line - b.line,
    );
}
