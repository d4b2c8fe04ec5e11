import { resolve } from 'node:path';
import { plural } from '../model/plain-text.js';
import { ignoredMemory, printIgnoredMemory } from '../runner/checkout.js';
import { projectPath } from '../store/paths.js';
import { memoriesIn, problemsIn, readAllMemory } from '../store/read-memory.js';
import type { Check } from './check.js';
import type { ReportedRun } from '../runner/json-report.js';

export interface TestCounts {
  /** A test that runs in several projects counts once. */
  readonly total: number;
  readonly withMemory: number;
}

export function checkMemory(root: string, { report, specs }: ReportedRun): { tests: TestCounts; checks: Check[] } {
  const files = readAllMemory(root);
  const key = (file: string, titles: readonly string[]): string => JSON.stringify([file, titles]);
  const remembered = new Set(
    memoriesIn(files).flatMap(({ file, tests }) => tests.map(({ titles }) => key(file, titles))),
  );
  const listed = new Set(
    specs.map(({ file, titles }) => key(projectPath(root, resolve(report?.config.rootDir ?? root, file)), titles)),
  );
  const tests = { total: listed.size, withMemory: [...listed].filter((test) => remembered.has(test)).length };
  const count: Check = {
    name: 'memory',
    ok: true,
    message: `${tests.withMemory} of ${plural(tests.total, 'test')}`,
    next: tests.withMemory === 0 ? 'run the suite while it is green: only then can it heal' : undefined,
  };
  const problems = problemsIn(files).map((message) => ({ name: 'memory', ok: false, message }));
  return { tests, checks: [...(tests.total > 0 ? [count] : []), ...problems, ...checkIgnored(root)] };
}

/** Ignoring the whole folder is how memory is kept in a CI cache, so that is told but is no problem. */
function checkIgnored(root: string): Check[] {
  const { files, isWhole } = ignoredMemory(root);
  if (files.length === 0) return [];
  if (!isWhole) return [{ name: 'memory', ok: false, message: printIgnoredMemory(files) }];
  const next = 'stop ignoring it, or keep it in a cache: without memory nothing heals in CI';
  return [{ name: 'memory', ok: true, message: 'git ignores .mendwright/memory', next }];
}
