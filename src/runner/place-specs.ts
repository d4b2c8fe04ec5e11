import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../model/user-error.js';
import type { FoundConfig } from './find-config.js';
import { runForReport } from './json-report.js';

const SEED = /^seed\.(?:spec|test)\.[cm]?[jt]sx?$/;
const SEARCH_DEPTH = 4;

/** The project's `seed.spec.ts`. One that belongs to a project inside this one does not count. */
export function findSeed(folder: string, depth = SEARCH_DEPTH): string | undefined {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  if (depth < SEARCH_DEPTH && entries.some(({ name }) => name.startsWith('playwright.config.'))) return undefined;
  const seed = entries.find(({ name }) => SEED.test(name));
  if (seed || depth === 0) return seed && join(folder, seed.name);
  const folders = entries.filter(
    (entry) => entry.isDirectory() && !/^(?:\.|node_modules$|dist$|test-results$)/.test(entry.name),
  );
  return folders.reduce<string | undefined>(
    (found, { name }) => found ?? findSeed(join(folder, name), depth - 1),
    undefined,
  );
}

/** A path that the config takes for a test of its main project. Specs are made beside it, and named like it. */
export async function sampleSpec({ file, root }: FoundConfig, project?: string): Promise<string> {
  const args = ['--config', file, '--list', ...(project ? ['--project', project] : [])];
  const { report, output } = await runForReport(root, args, 'off');
  if (!report) throw new UserError(`the config ${file} did not load:\n${output.trim()}`);
  const { config, suites } = report;
  const files = suites
    .map((suite) => resolve(config.rootDir, suite.file))
    .filter((path) => !/set-?up|teardown/i.test(basename(path)));
  const usual = files.filter((path) => /\.(?:spec|test)\./.test(path));
  const testDir = config.projects.findLast(({ name }) => !/set-?up|teardown|clean/i.test(name))?.testDir ?? root;
  return (
    (usual.length > 0 ? usual : files).toSorted((a, b) => dirname(a).length - dirname(b).length)[0] ??
    join(testDir, 'english.spec.ts')
  );
}

/** Sorts as the files were given, which sharding relies on. */
export const specBeside = (sample: string, index: number): string =>
  join(dirname(sample), `mendwright-${process.pid}-${String(index).padStart(4, '0')}-${basename(sample)}`);
