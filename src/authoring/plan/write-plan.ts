import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { specsFolder } from '../../cases/read-cases.js';
import { groupBy } from '../../model/group-by.js';
import { plainText } from '../../model/plain-text.js';
import { projectPath } from '../../store/paths.js';
import { writeText } from '../../store/write-text.js';
import { slugOf } from '../slug.js';
import type { Omission, Scenario } from '../explore/scenario.js';

export interface Plan {
  readonly name: string;
  readonly seed: string;
  readonly scenarios: readonly Scenario[];
  readonly notExplored: readonly Omission[];
}

/** One line that opens no comment or tag, so that a text cannot add a status or hide a step. */
const inline = (text: string): string =>
  plainText(text)
    .replace(/<(?=[!/a-z])/gi, '‹')
    .trim();

/** Each case says for itself that it is a draft, so that each can be approved alone. */
function printScenario({ title, steps, coveredBy = [] }: Scenario): string[] {
  const lines = steps.flatMap(({ text, expected }, at) => [
    `${at + 1}. ${inline(text)}`,
    ...expected.map(
      (result) =>
        `${' '.repeat(`${at + 1}. `.length)}- expect: ${inline(result.text)}${result.observed ? ' (observed)' : ''}`,
    ),
  ]);
  const covered = coveredBy.length > 0 ? [`**Covered by:** ${inline(coveredBy.join('; '))}`] : [];
  return [`### ${inline(title)}`, '**Status:** draft', ...covered, '**Steps:**', lines.join('\n')];
}

export function printPlanFile({ name, seed, scenarios, notExplored }: Plan): string {
  const groups = [...groupBy(scenarios, ({ group }) => group)].flatMap(([group, own]) => [
    `## ${inline(group)}`,
    ...own.flatMap(printScenario),
  ]);
  const omitted = [...new Set(notExplored.map(({ what, why }) => `> - ${inline(what)}: ${inline(why)}`))];
  return `${[
    `# Test plan: ${inline(name)}`,
    `**Seed:** \`${seed}\``,
    '> A result marked (observed) is what the app did, which may be a bug. Correct it or confirm it, then change the status of its case from draft to approved.',
    ...groups,
    ...(omitted.length > 0 ? ['## Not explored', omitted.join('\n')] : []),
  ].join('\n\n')}\n`;
}

/** Never replaces a file: people edit plans. Returns its path from `root`. */
export function writePlan(root: string, plan: Plan): string {
  for (let number = 1; ; number++) {
    const path = join(specsFolder(root), `${slugOf(plan.name)}${number > 1 ? `-${number}` : ''}.md`);
    if (existsSync(path)) continue;
    writeText(path, printPlanFile(plan));
    return projectPath(root, path);
  }
}
