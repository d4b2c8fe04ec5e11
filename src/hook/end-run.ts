import { resolve } from 'node:path';
import { causeOf } from '../model/cause.js';
import { githubAnnotation } from '../model/markup.js';
import type { ObservedRecord } from '../model/observations.js';
import { healAnnotation } from '../steps/core/messages.js';
import { projectPath } from '../store/paths.js';

/** GitHub places an annotation by its path in the repository, which a project may lie deep inside. */
export const annotatedPath = (root: string, file: string): string =>
  projectPath(process.env['GITHUB_WORKSPACE'] ?? process.cwd(), resolve(root, file));

/** One annotation for each healed locator, when the run is in GitHub Actions. */
export function annotateHeals(root: string, records: readonly ObservedRecord[]): string[] {
  if (process.env['GITHUB_ACTIONS'] !== 'true') return [];
  const heals = records.flatMap((record) => record.heals).filter(({ proven }) => proven);
  return [...new Map(heals.map((heal) => [causeOf(heal), heal])).values()].map((heal) =>
    githubAnnotation({
      level: 'warning',
      file: heal.createdAt && annotatedPath(root, heal.createdAt.file),
      line: heal.createdAt?.line,
      title: 'Mendwright: healed',
      lines: [healAnnotation(heal)],
    }),
  );
}

export const printOverBudget = (breaches: readonly string[]): string =>
  [
    'mendwright: the run is over its heal budget',
    ...breaches.map((breach) => `  ${breach}`),
    '  Repair the heals with: npx mendwright heal --apply',
  ].join('\n');
