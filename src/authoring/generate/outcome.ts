import type { TriedBreakage, Status } from '../../audit/result.js';
import { groupBy } from '../../model/group-by.js';
import { plainText, plural } from '../../model/plain-text.js';
import type { SeedFile } from '../seed/seed.js';

/** What became of one case. */
export interface Outcome {
  /** The case, as `file:line`. */
  readonly case: string;
  readonly title: string;
  /** `weak`: written, but it passed however the page was broken. `differs`: its test exists, and was left alone. */
  readonly status: 'written' | 'unchanged' | 'weak' | 'differs' | 'draft' | 'unclear' | 'defect' | 'failed';
  /** The test. */
  readonly file?: string | undefined;
  readonly message?: string | undefined;
  /** From the test that was there to the one that the case gives now. */
  readonly diff?: string | undefined;
  readonly defect?: string | undefined;
  readonly audit?:
    | { readonly status: Status; readonly reason: string; readonly breakages: readonly TriedBreakage[] }
    | undefined;
}

export interface Generated {
  readonly ok: boolean;
  readonly seeds: readonly SeedFile[];
  readonly cases: readonly Outcome[];
}

export const needsAttention = ({ status }: Outcome): boolean => !['written', 'unchanged', 'draft'].includes(status);

function printOutcome({ case: at, title, status, file, message, diff, defect, audit }: Outcome): string[] {
  const missing = audit?.breakages.flatMap((each) =>
    each.missing ? [`passes when ${each.broke}`, `  missing: ${each.missing}`] : [],
  );
  const details = [
    ...(message?.split('\n') ?? []),
    ...(defect ? [`see ${defect}`] : []),
    ...(audit ? [`audit: ${audit.reason}`, ...(missing ?? [])] : []),
  ];
  return [
    `${status.padEnd(10)}${title}  ${file ?? at}`,
    ...details.map((line) => `${' '.repeat(10)}${line}`.trimEnd()),
    ...(diff?.split(/\r?\n/) ?? []),
  ];
}

export function printGenerated({ seeds, cases }: Generated): string {
  const counts = [...groupBy(cases, ({ status }) => status)].map(([status, { length }]) => `${length} ${status}`);
  return [
    ...seeds.flatMap(({ file, created }) => (created ? `created the seed test ${file}` : [])),
    ...cases.flatMap(printOutcome),
    '',
    `${plural(cases.length, 'case')}: ${counts.join(', ')}`,
  ]
    .map(plainText)
    .join('\n');
}
