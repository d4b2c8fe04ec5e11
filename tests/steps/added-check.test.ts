import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { against, OK, startSite } from './site.js';

const app = (id: string, name: string, runs: string) => ({
  files: `<h1>Files</h1><p><a href="rota">${name}</a></p><button id="bin" runs="${runs}">Bin</button>
    <header><button id="${id}" sends="save">Save</button></header>`,
});
const spec = (check: string) => ({
  'a.spec.js': `import { test, expect } from '@playwright/test';
  test('bins', async ({ page }) => {
    await page.goto('/files/');
    await page.locator('#bin').click();
    ${check}
    await page.locator('#save').click(); ${OK}
  });`,
});

test('a negative check that is added to a known test learns what it names, and then leaves memory alone', async () => {
  const site = await startSite(app('save', 'Week rota', "$('a').remove()"));
  const project = createProject(spec(''), against(site));
  await project.test();
  project.write(spec(`await expect(page.getByRole('link', { name: 'Week rota' })).toBeHidden();`));
  await project.test();
  await project.test();
  const memory = project.readAll('.mendwright/memory');
  await project.test();
  expect(project.readAll('.mendwright/memory')).toEqual(memory);

  site.apps = app('keep', 'Shift plan', 'void 0');
  expect((await project.test()).test('bins').error).toContain('so this check cannot fail');
  await site.close();
});
