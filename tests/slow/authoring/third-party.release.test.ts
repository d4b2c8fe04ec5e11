import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveUis } from '../../../bench/english/serve.mjs';
import { must } from '../../install/packages.js';
import { REPOSITORY } from '../../support/install-package.js';
import { createProject } from '../../support/project.js';

test('plan, approve, generate: green on SB Admin 2', { timeout: 600_000 }, async () => {
  const uis = await serveUis();
  onTestFinished(() => uis.close());
  const seed = `import { expect, test } from '@playwright/test';

test('seed', async ({ page }) => {
  await page.goto('/npm/startbootstrap-sb-admin-2/tables.html');
});
`;
  // The theme asks for web fonts and photographs, which the test must not fetch.
  const launchOptions = { args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'] };
  const project = createProject(
    { 'tests/seed.spec.ts': seed },
    { baseURL: uis.url, config: { use: { launchOptions } } },
  );
  await must(project, 'npm', 'ci', '--prefix', join(REPOSITORY, 'bench/english'), '--ignore-scripts');

  const { json: planned } = await project.cli(['plan', '--max-visits=12', '--json']);
  expect(planned.cases.length).toBeGreaterThanOrEqual(5);
  await project.cli(['approve', planned.file]);
  const { json: generated } = await project.cli(['generate', planned.file, '--no-audit', '--json']);
  expect(generated.cases).toMatchObject(planned.cases.map(() => ({ status: 'written' })));

  const run = await project.test([], { MENDWRIGHT: 'off' });
  expect(run.exitCode, run.output).toBe(0);
  expect(run.tests).toHaveLength(planned.cases.length + 1);
});
