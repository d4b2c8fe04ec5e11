import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { getOrInsert } from '../../model/get-or-insert.js';
import { printTestName } from '../../model/patch.js';
import { plural } from '../../model/plain-text.js';
import type { History } from '../read-history.js';
import { type Entry, MAX_TRACES, needsPerson } from '../report.js';
import { existenceOfTests } from './causes.js';

/** One entry for the tests that failed with no broken locator and no verdict, so that a red run never looks clean. */
export function unexplainedFailures(root: string, history: History, entries: readonly Entry[]): Entry[] {
  const explains = (entry: Entry, time: string): boolean =>
    needsPerson(entry) || (entry.group !== 'heal' && (entry.lastSeen ?? '') > time);
  const entriesOf = new Map<string, Entry[]>();
  for (const entry of entries)
    for (const name of entry.tests.map(printTestName)) getOrInsert(entriesOf, name, () => []).push(entry);
  const { failures = [], finishedAt } = history.triage ?? {};
  const judgedAt = new Map(failures.map((failure) => [printTestName(failure), failure.judgedAt ?? finishedAt]));
  const isThere = existenceOfTests(root);
  const failed = [...history.outcomes].flatMap(([name, test]) => {
    const isJudged = (judgedAt.get(name) ?? '') > test.time;
    const isExplained = isJudged || entriesOf.get(name)?.some((entry) => explains(entry, test.time));
    return test.outcome === 'failed' && !isExplained && isThere(test) ? test : [];
  });
  const [first] = failed;
  if (!first) return [];
  const traces = failed.flatMap(({ trace }) => (trace && existsSync(resolve(root, trace)) ? trace : []));
  return [
    {
      id: 'unexplained',
      group: 'failure',
      title: failed.length === 1 ? first.titles.join(' › ') : plural(failed.length, 'failed test'),
      summary: 'No remembered locator explains the failure, and it has no verdict yet.',
      file: first.file,
      lastSeen: failed.at(-1)?.time,
      tests: failed.map(({ file, titles }) => ({ file, titles, variants: [] })),
      steps: [],
      patches: [],
      evidence: [],
      links: traces.slice(0, MAX_TRACES).map((file) => ({ kind: 'trace', file })),
      approve: [],
      reject: [],
      undo: [],
    },
  ];
}
