import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { keyText } from '../match/align.js';
import { identityText, mergeTest } from '../match/merge-memory.js';
import { groupBy } from '../model/group-by.js';
import { LIMITS, MEMORY_TOO_LARGE } from '../model/limits.js';
import type { RememberedTest } from '../model/memory.js';
import type { Rekeying } from '../model/patch.js';
import type { Learnt, TestRecord } from '../model/records.js';
import type { FormerMemory } from '../model/written.js';
import { migrateDecisions } from './decisions.js';
import { memoryHash } from './former-memory.js';
import { inOrder } from './log.js';
import { printMemory, withoutLayout, withStoredTexts } from './memory-format.js';
import { projectPath } from './paths.js';
import { isVersion1Path, listMemory, problemsIn, readSpecMemory, type StoredSpec } from './read-memory.js';
import { changesTo, changesWithLayout, layoutChanges, migrateMemory } from './write-memory.js';
import { type FileChange, writeChange } from './write-text.js';

type LearntTest = Omit<Learnt, 'file'> & { readonly relearns: boolean };

export interface MemoryFold {
  readonly learntSteps: number;
  readonly refreshedSteps?: number | undefined;
  readonly forgottenTests?: number | undefined;
  /** Files of format 1 that were rewritten. */
  readonly migratedFiles?: number | undefined;
  readonly problems: readonly string[];
}

/** The result does not depend on the order of the records, and folding them again changes nothing. */
export function foldMemory(root: string, records: readonly TestRecord[]): MemoryFold {
  const migratedFiles = migrateMemory(root);
  if (migratedFiles > 0) migrateDecisions(root);
  const learnt = records.flatMap(({ learnt: tests, relearns }) =>
    tests.map(({ file, ...test }) => ({ file, order: withoutLayout(test), test: { ...test, relearns } })),
  );
  const listing = listMemory(root);
  const folds = [...groupBy(learnt, ({ file }) => file)].map(([file, own]) => {
    const sorted = own.toSorted((a, b) => inOrder(a.order, b.order));
    const distinct = new Map(sorted.map(({ order, test }) => [order, test]));
    return foldSpec(root, readSpecMemory(root, file, listing), [...distinct.values()]);
  });
  return {
    migratedFiles,
    learntSteps: folds.reduce((sum, fold) => sum + fold.learntSteps, 0),
    problems: folds.flatMap((fold) => fold.problems),
  };
}

function foldSpec(root: string, stored: StoredSpec, learnt: readonly LearntTest[]): MemoryFold {
  const { file } = stored.memory;
  const relearnt = learnt.filter(({ relearns }) => relearns);
  const relearntNames = printMemory({ file, tests: relearnt });
  const replaced = stored.files.filter(
    ({ path, state }) =>
      (state === 'damaged' || state === 'conflicted') &&
      (isVersion1Path(path) ? relearnt.length > 0 : relearntNames.has(basename(path))),
  );
  const files = stored.files.filter((each) => !replaced.includes(each));
  const relearntTests = new Set(relearnt.map(identityText));
  const kept = stored.memory.tests.filter((test) => !relearntTests.has(identityText(test)));
  const renamed = new Set(
    learnt.flatMap(({ titles, formerVariant: variant }) =>
      variant === undefined ? [] : identityText({ titles, variant }),
    ),
  );
  const tests = merged(file, kept, learnt).filter((test) => !renamed.has(identityText(test)));
  const changes = changesTo(root, { ...stored, files }, tests);
  if (changes.some(({ text = '' }) => Buffer.byteLength(text) > LIMITS.memoryFileBytes))
    return {
      learntSteps: 0,
      problems: [`the memory of a test in ${file} ${MEMORY_TOO_LARGE}, so nothing was added. Split the test.`],
    };
  [...changes, ...layoutChanges(root, file, tests)].forEach(writeChange);
  for (const { path } of replaced) if (isVersion1Path(path)) rmSync(path);
  const unread = new Set(files.flatMap(({ path, state }) => (state === 'read' ? [] : basename(path))));
  const isWritten = (test: RememberedTest): boolean =>
    unread.size === 0 || ![...printMemory({ file, tests: [test] }).keys()].some((name) => unread.has(name));
  return {
    learntSteps: Math.max(countSteps(tests.filter(isWritten)) - countSteps(kept.filter(isWritten)), 0),
    problems: [
      ...problemsIn(files),
      ...replaced.map(({ path }) => `${projectPath(root, path)} was damaged, and what this run learnt replaces it.`),
    ],
  };
}

const countSteps = (tests: readonly RememberedTest[]): number =>
  tests.reduce((sum, { steps }) => sum + steps.length, 0);

function merged(file: string, known: readonly RememberedTest[], learnt: readonly RememberedTest[]): RememberedTest[] {
  const tests = new Map(known.map((test) => [identityText(test), test]));
  for (const test of learnt)
    tests.set(identityText(test), mergeTest(tests.get(identityText(test)), withStoredTexts(file, test)));
  return [...tests.values()];
}

/** After a repair: the replaced steps go, and their successors come. Every other entry stays as it was. */
export function rekeyedMemory(
  root: string,
  { learnt, retired }: Rekeying,
): { readonly changes: FileChange[]; readonly former: FormerMemory[] } {
  const listing = listMemory(root);
  const specs = [...new Set(learnt.map((test) => test.file))].map((file) => {
    const stored = readSpecMemory(root, file, listing);
    const gone = new Set(
      retired.filter((step) => step.file === file).map(({ titles, key }) => `${titles.join()} ${key}`),
    );
    const kept = stored.memory.tests.map((test) => ({
      ...test,
      steps: test.steps.filter((step) => !gone.has(`${test.titles.join()} ${keyText(step)}`)),
    }));
    const tests = merged(
      file,
      kept,
      learnt.filter((test) => test.file === file),
    );
    const former = tests.flatMap((test) => {
      const identity = identityText(test);
      const [before, after] = [
        stored.memory.tests.find((old) => identityText(old) === identity),
        memoryHash(file, test),
      ];
      return memoryHash(file, before) === after ? [] : { file, identity, before, after };
    });
    return { changes: changesWithLayout(root, stored, tests), former };
  });
  return { changes: specs.flatMap(({ changes }) => changes), former: specs.flatMap(({ former }) => former) };
}
