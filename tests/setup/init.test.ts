import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';

const CONFIG = `\uFEFFimport { defineConfig } from '@playwright/test';\r\nexport default defineConfig({});\r\n`;

test('edits the config once, and --undo restores it', async () => {
  const project = createProject({ 'playwright.config.ts': CONFIG });
  expect(await project.cli(['init'])).toMatchObject({
    exitCode: 0,
    output:
      'mendwright: added withMendwright to playwright.config.ts.\n' +
      '  Run the suite while it is green, then commit .mendwright/memory: npx playwright test\n' +
      '  If it is red already: npx mendwright heal\n',
  });
  const edited = project.read('playwright.config.ts');
  expect(edited).toContain('export default withMendwright(defineConfig({}));');
  expect((await project.cli(['init', '--json'])).json).toMatchObject({ status: 'unchanged' });
  expect(project.read('playwright.config.ts')).toBe(edited);
  expect((await project.cli(['init', '--undo'])).exitCode).toBe(0);
  expect(project.read('playwright.config.ts')).toBe(CONFIG);
});

test('--undo shows the options that it removes', async () => {
  const project = createProject({}, { options: { names: 'exact' } });
  expect((await project.cli(['init', '--undo'])).output).toContain('with its options {"names":"exact"}');
});

test('prints the lines to add, and keeps the file, where it cannot edit safely', async () => {
  const latin1 = Buffer.from('// café\nmodule.exports = {};\n', 'latin1');
  const project = createProject({ 'playwright.config.js': latin1 });
  expect(await project.cli(['init'])).toMatchObject({
    exitCode: 1,
    output:
      'mendwright: did not edit playwright.config.js: it is not saved as UTF-8. Add this yourself:\n' +
      `  const { withMendwright } = require('mendwright');\n  module.exports = withMendwright(yourConfig);\n`,
  });
  expect(readFileSync(project.path('playwright.config.js'))).toEqual(latin1);
});

test('from the root of a monorepo, names the configs to choose from', async () => {
  const project = createProject({
    'playwright.config.ts': null,
    'apps/back office/playwright.config.ts': CONFIG,
    'apps/web/playwright.e2e.config.ts': CONFIG,
  });
  expect(await project.cli(['init'])).toMatchObject({
    exitCode: 2,
    stderr:
      'mendwright: found several Playwright configs. Choose one:\n' +
      '  -c "apps/back office/playwright.config.ts"\n  -c apps/web/playwright.e2e.config.ts\n',
  });
  const { output } = await project.cli(['init', '-c', 'apps/back office']);
  expect(output).toContain('npx playwright test -c "apps/back office/playwright.config.ts"');
  expect(project.read('apps/web/playwright.e2e.config.ts')).toBe(CONFIG);
});

test('exits 2 when there is no such config', async () => {
  const project = createProject({ 'playwright.config.ts': null });
  const missing = await project.cli(['init', '--json']);
  expect(missing).toMatchObject({
    exitCode: 2,
    json: { error: expect.stringContaining('found no Playwright config') },
  });
  const misspelt = await project.cli(['init', '-c', 'e2e.ts']);
  expect(misspelt).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('e2e.ts does not exist') });
});
