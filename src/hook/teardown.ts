import type { FullConfig } from '@playwright/test';
import { hasNews, type ObservedRecord } from '../model/observations.js';
import { checkoutAt, ignoredMemory, printIgnoredMemory } from '../runner/checkout.js';
import { printSummary } from './summary.js';
import { type Fold, foldRecords } from '../store/fold.js';
import { dropJournals, readJournals } from '../store/journal.js';
import { judgeBudget } from '../store/judge-budget.js';
import { annotateHeals, printOverBudget } from './end-run.js';
import { rootOf } from './project-root.js';
import { runId } from './run-id.js';
import { forgetWarnings, warnUnwritable } from './warn-once.js';

/** Folds the workers' journals and prints the summary. Only the heal budget changes the run's result. */
export default async function teardown({ configFile, shard, projects }: FullConfig): Promise<void> {
  const root = rootOf({ configFile });
  const run = runId();
  let breaches: readonly string[] = [];
  try {
    const records: ObservedRecord[] = readJournals(root, run);
    const warn = (error: unknown): undefined => (records.some(hasNews) ? warnUnwritable(run, error) : undefined);
    const checkout = checkoutAt(root, [...new Set(projects.map(({ testDir }) => testDir))]);
    const fold =
      records.length > 0 ? await foldRecords(root, records, { learn: !shard, checkout }).catch(warn) : undefined;
    if (fold) dropJournals(root, run);
    breaches = fold?.overBudget ?? judgeBudget(records);
    const summary = printSummary(records, fold && withIgnoredMemory(root, fold));
    // On stderr, since a JSON reporter may own stdout. The line reporter erases the last line.
    if (summary) console.error(['', summary, ...(shard ? [] : annotateHeals(root, records)), ''].join('\n'));
  } catch (error) {
    warnUnwritable(run, error);
  }
  forgetWarnings(run);
  // A stack would only show our own code.
  if (breaches.length > 0) throw Object.assign(new Error(printOverBudget(breaches)), { stack: undefined });
}

/** Who ignores the whole folder keeps memory in a cache, and needs no warning. */
function withIgnoredMemory(root: string, fold: Fold): Fold {
  const ignored = fold.learntSteps > 0 ? ignoredMemory(root) : undefined;
  if (!ignored || ignored.isWhole || ignored.files.length === 0) return fold;
  return { ...fold, problems: [...fold.problems, printIgnoredMemory(ignored.files)] };
}
