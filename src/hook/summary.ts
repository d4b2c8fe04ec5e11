import { printChain, printLocation } from '../model/chain.js';
import { plainText, plural, printRows } from '../model/plain-text.js';
import { whyRefused } from '../model/reasons.js';
import type { BrokenStep, TestRecord } from '../model/records.js';
import type { MemoryFold } from '../store/fold-memory.js';

const MAX_ENTRIES = 20;

/** What ends a run. Empty when there is nothing to say. One broken locator is one entry, however many tests use it. */
export function printSummary(records: readonly TestRecord[], fold: MemoryFold | undefined): string {
  const heals = byCause(records, (record) => record.heals.filter(({ proven }) => proven));
  const failed = byCause(records, (record) => record.heals.filter(({ proven }) => !proven));
  const refusals = byCause(records, (record) => record.refusals);
  const warnings = new Set([...records.flatMap((record) => record.warnings), ...(fold?.problems ?? [])]);
  const counts = [
    heals.length > 0 &&
      `healed ${plural(heals.length, 'locator')} in ${plural(new Set(heals.flatMap(({ tests }) => [...tests])).size, 'test')}`,
    failed.length + refusals.length > 0 && `did not heal ${plural(failed.length + refusals.length, 'locator')}`,
    fold?.learntSteps && `remembered ${plural(fold.learntSteps, 'step')}`,
    fold?.refreshedSteps && `refreshed ${plural(fold.refreshedSteps, 'step')}`,
    fold?.forgottenTests && `dropped the memory of ${plural(fold.forgottenTests, 'test')} whose source is gone`,
    fold?.migratedFiles && `rewrote ${plural(fold.migratedFiles, 'memory file')} in the current format`,
  ].filter(Boolean);
  const entries = [
    ...heals.map((cause) =>
      entry('healed', cause, [
        ['use', printChain(cause.step.better)],
        ['proof', cause.step.proof],
      ]),
    ),
    ...failed.map((cause) =>
      entry('not proven', cause, [
        ['re-found', printChain(cause.step.better)],
        ['but', cause.step.proof],
      ]),
    ),
    ...refusals.map((cause) => {
      const { proposal } = cause.step;
      return entry('not healed', cause, [
        ['reason', whyRefused(cause.step)],
        ['proposal', proposal && `${printChain(proposal.better)} (id ${proposal.id})`],
      ]);
    }),
  ];
  return [
    ...(counts.length > 0 ? [`mendwright: ${counts.join(', ')}`] : []),
    ...entries.slice(0, MAX_ENTRIES).flat(),
    ...(entries.length > MAX_ENTRIES
      ? [`  and ${entries.length - MAX_ENTRIES} more; every heal is in .mendwright/runs/heals.jsonl`]
      : []),
    ...(entries.length > 0 ? printRows([['next', 'npx mendwright heal']]) : []),
    ...[...warnings].sort().map((warning) => `mendwright: warning: ${plainText(warning)}`),
  ].join('\n');
}

interface Cause<Step> {
  readonly step: Step;
  readonly tests: ReadonlySet<string>;
}

function byCause<Step extends BrokenStep>(
  records: readonly TestRecord[],
  stepsOf: (record: TestRecord) => readonly Step[],
): Cause<Step>[] {
  const causes = new Map<string, { step: Step; tests: Set<string> }>();
  for (const record of records) {
    for (const step of stepsOf(record)) {
      const name = `${step.createdAt?.file} ${String(step.createdAt?.line).padStart(6)} ${printChain(step.key.locator)}`;
      const cause = causes.get(name) ?? { step, tests: new Set<string>() };
      causes.set(name, cause);
      cause.tests.add(JSON.stringify([record.file, record.titles]));
    }
  }
  return [...causes].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, cause]) => cause);
}

function entry(label: string, { step, tests }: Cause<BrokenStep>, details: Parameters<typeof printRows>[0]): string[] {
  const where = [step.createdAt && printLocation(step.createdAt), tests.size > 1 && plural(tests.size, 'test')]
    .filter(Boolean)
    .join(', ');
  return [...printRows([[label, `${printChain(step.locator)}   ${where}`]]), ...printRows(details, ' '.repeat(14))];
}
