// The other tests run on the latest Playwright. matrix.release.test.ts has every version, pnpm, git URLs and other Nodes.
import { beforeAll, expect, test } from 'vitest';
import { expectMainJob, sitDown } from './main-job.js';
import { emptyFolder, must, packTarball } from '../../install/packages.js';
import { suiteIn } from '../../install/suite.js';

let project;

beforeAll(async () => {
  project = emptyFolder({ ...suiteIn('esm', 'esm'), ...suiteIn('commonjs', 'commonjs') }, { name: 'my tests' });
  const packages = [await packTarball(), '@playwright/test@1.56'];
  await must(project, 'npm', 'install', '--save-dev', '--no-audit', '--no-fund', ...packages);
});

test.each(['esm/playwright.config.ts', 'commonjs/playwright.config.js'])(
  'the tarball heals a drift and keeps a bug red on the oldest Playwright: %s',
  async (config) => {
    const { playwright } = await expectMainJob(await sitDown(project, config));
    expect(playwright).toMatch(/^1\.56\./);
  },
);
