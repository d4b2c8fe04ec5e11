import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { ObservedRecord } from '../model/observations.js';
import { logBreaks } from './broken-log.js';
import { foldMemory, type MemoryFold } from './fold-memory.js';
import { logHeals } from './heal-log.js';
import { journalsFolder } from './journal.js';
import { judgeBudget } from './judge-budget.js';
import { withStoreLock } from './lock.js';
import { inOrder } from './log.js';
import { foldLooks } from './looks.js';
import { logOutcomes } from './outcome-log.js';
import { memoryFolder } from './paths.js';
import { savePictures } from './pictures.js';
import { saveProposals } from './proposals.js';
import { type Checkout, pruneMemory } from './prune-memory.js';
import { namesIn } from './read-text.js';
import { logRun } from './run-log.js';
import { logTimings } from './timing-log.js';
import { STAGED_SUFFIX } from './write-text.js';
import { hasUnfinished } from './write-together.js';
import { saveWordings } from './wordings.js';

const ABANDONED_MS = { journal: 3 * 86_400_000, staged: 10_000 };
const INTERRUPTED =
  'a repair was interrupted, so some tests may be half changed. "npx mendwright heal" puts them back as they were.';

export interface Fold extends MemoryFold {
  /** How the run broke the heal budget, in words. */
  readonly overBudget: readonly string[];
}

/**
 * The one writer: turns a run's records into memory, history and proposals. A shard passes `learn: false`. The memory
 * of deleted tests is dropped only where a `checkout` is given.
 */
export function foldRecords(
  root: string,
  unordered: readonly ObservedRecord[],
  { learn, checkout }: { readonly learn: boolean; readonly checkout?: Checkout },
): Promise<Fold> {
  const placeOf = ({ finishedAt, file, titles, variant }: ObservedRecord): string =>
    [finishedAt, file, ...titles, variant].join('\n');
  const records = unordered.toSorted((a, b) => inOrder(placeOf(a), placeOf(b)));
  return withStoreLock(root, () => {
    const fold = learn ? foldMemory(root, records) : { learntSteps: 0, problems: [] };
    saveWordings(
      root,
      records.flatMap(({ learnt, looked = [] }) => [...learnt, ...looked]),
    );
    const refreshedSteps = learn ? foldLooks(root, records) : 0;
    const forgottenTests = learn && checkout ? pruneMemory(root, records, checkout) : 0;
    logHeals(root, records);
    saveProposals(root, records);
    const overBudget = judgeBudget(records, logBreaks(root, records));
    logRun(root, records, overBudget);
    logOutcomes(root, records);
    logTimings(root, records);
    savePictures(root, records);
    dropLeftovers(root);
    const problems = [...fold.problems, ...(hasUnfinished(root) ? [INTERRUPTED] : [])];
    return { ...fold, refreshedSteps, forgottenTests, problems, overBudget };
  });
}

/** What killed processes left behind. Anything younger may belong to a run that is still going. */
function dropLeftovers(root: string): void {
  const below = (folder: string, recursive: boolean): string[] =>
    namesIn(folder, recursive).map((name) => join(folder, name));
  const drop = (path: string, ageMs: number): void => {
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - written > ageMs) rmSync(path, { recursive: true, force: true });
  };
  for (const path of below(journalsFolder(root), false)) drop(path, ABANDONED_MS.journal);
  for (const path of below(memoryFolder(root), true)) if (path.endsWith(STAGED_SUFFIX)) drop(path, ABANDONED_MS.staged);
}
