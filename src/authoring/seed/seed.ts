import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findSeed, sampleSpec } from '../../runner/place-specs.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import type { FoundConfig } from '../../runner/find-config.js';
import { causeIn, runForReport } from '../../runner/json-report.js';
import { fileFilter } from '../../runner/suite-runner.js';
import { resultsIn } from '../../runner/test-results.js';
import { projectPath } from '../../store/paths.js';
import { writeText } from '../../store/write-text.js';

export interface SeedChoice {
  /** From the working directory, or from the config's folder. */
  readonly seed?: string | undefined;
  readonly project?: string | undefined;
}

export interface SeedFile {
  /** Relative to the config's folder. */
  readonly file: string;
  readonly created: boolean;
}

export interface Seed extends SeedFile {
  readonly config: FoundConfig;
  /** The one project that runs it. */
  readonly project: string;
}

const NEW_SEED = `import { expect, test } from '@playwright/test';

test('seed', async ({ page }) => {
  // The set-up that every scenario shares, such as signing in.
});
`;

/** The seed that is named, else the project's own, else a new one beside its tests. */
export async function seedFile(config: FoundConfig, { seed, project }: SeedChoice): Promise<SeedFile> {
  const { root } = config;
  const found = seed === undefined ? findSeed(root) : [resolve(root, seed), resolve(seed)].find(existsSync);
  if (found) return { file: projectPath(root, found), created: false };
  if (seed !== undefined) throw new UserError(`the seed test ${plainText(seed)} does not exist.`);
  const sample = await sampleSpec(config, project);
  const path = join(dirname(sample), `seed${suffixOf(sample)}`);
  const created = !existsSync(path);
  if (created) writeText(path, NEW_SEED);
  return { file: projectPath(root, path), created };
}

/** Such as `.spec.ts`: what makes the config take a file for a test. */
export const suffixOf = (test: string): string => /(?:\.[^.]+)?\.[^.]+$/.exec(basename(test))?.[0] ?? '.spec.ts';

/** The seed, and the first project that runs it, whatever the projects are called. */
export async function prepareSeed(config: FoundConfig, choice: SeedChoice): Promise<Seed> {
  const { file, created } = await seedFile(config, choice);
  const args = ['--config', config.file, '--list', fileFilter(resolve(config.root, file))];
  const { report, output } = await runForReport(config.root, args, 'off');
  const problem = report ? report.errors.find(({ message }) => !message?.includes('No tests found'))?.message : output;
  if (!report || problem) throw new UserError(`the seed test ${file} did not load: ${causeIn(problem ?? '')}`);
  const running = new Set(resultsIn(report, config.root).flatMap((test) => (test.file === file ? test.project : [])));
  const projects = report.config.projects.map(({ name }) => name).filter((name) => running.has(name));
  const project = choice.project === undefined ? projects[0] : projects.find((name) => name === choice.project);
  if (project !== undefined) return { config, file, created, project };
  throw new UserError(
    projects.length === 0
      ? `no project of the config runs the seed test ${file}. Move it to where your tests are, or pass --seed FILE.`
      : `the project "${plainText(choice.project ?? '')}" does not run ${file}. These do: ${projects.map((name) => `"${name}"`).join(', ')}.`,
  );
}
