import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { guardedEdit } from '../../../src/repair/guarded-edit.js';
import { findConfig } from '../../../src/runner/find-config.js';
import { createProject } from '../../support/project.js';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';

const SCREENS = {
  save: [button('', 'Save changes', 'save'), button('', 'Save', 'save')],
  price: ['<h1>£54</h1>', '<h1>£0</h1>'],
};
const SAVE = spec(scenario('save', `await page.getByRole('button', { name: 'Save changes' }).click();`, said()));
const PRICE = spec(scenario('price', `await expect(page.locator('h1')).toHaveText('£54');`));

let site, project;
beforeAll(async () => {
  site = await startSite(SCREENS);
  project = createProject(
    { 'tests/save.spec.ts': SAVE, 'tests/price.spec.ts': PRICE, 'app.js': '' },
    { config: QUICK, env: { BASE_URL: site.url } },
  );
  const green = await project.test();
  expect(green.exitCode, green.output).toBe(0);
});
afterAll(() => site.close());

test('--from judges the failures of a blob report, and runs no other test', async () => {
  site.release = 1;
  await project.test(['price', '--reporter=blob']);
  site.requests.length = 0;
  const { json } = await project.cli(['heal', '--from', 'blob-report', '--json']);
  expect(json.failures).toMatchObject([{ file: 'tests/price.spec.ts', verdict: 'product-bug' }]);
  expect(site.requests.map(({ path }) => path)).not.toContain('/save');
});

test('what keeps a suite from running is exit 2', async () => {
  const gone = await startSite({});
  await gone.close();
  const down = await project.cli(['heal', 'price'], { BASE_URL: gone.url });
  expect([down.exitCode, down.stderr]).toEqual([2, expect.stringContaining('the app seems to be down')]);

  project.write({ 'tests/typo.spec.ts': 'test(' });
  const typo = await project.cli(['heal']);
  project.write({ 'tests/typo.spec.ts': null });
  expect([typo.exitCode, typo.stderr]).toEqual([2, expect.stringContaining('typo.spec.ts')]);

  for (const [args, message] of [
    [['heal', '--from', 'package.json'], 'neither a Playwright JSON report'],
    [['approve', 'abc'], 'there is no proposal abc'],
    [['approve', '--kind', 'locators'], 'Valid kinds'],
    [['reject'], 'name a proposal'],
  ]) {
    const run = await project.cli(args);
    expect([run.exitCode, run.stderr]).toEqual([2, expect.stringContaining(message)]);
  }
});

test('a guarded edit is written only if review and the runs allow it', async () => {
  site.release = 1;
  vi.stubEnv('BASE_URL', site.url);
  const edit = (file, text) => guardedEdit(findConfig(project.root), new Map([[file, text]]));
  await expect(edit('app.js', 'x')).rejects.toThrow('test code');
  expect(await edit('tests/price.spec.ts', PRICE.replace('£54', '£0'))).toMatchObject({
    status: 'withheld',
    kind: 'assertion',
  });
  expect(await edit('tests/price.spec.ts', PRICE.replace('test(', 'test.skip('))).toMatchObject({
    status: 'proposed',
    kind: 'skip',
  });
  expect(project.read('tests/price.spec.ts')).toBe(PRICE);

  const mended = SAVE.replace('Save changes', 'Save');
  expect(await edit('tests/save.spec.ts', mended)).toMatchObject({ status: 'applied' });
  expect(project.read('tests/save.spec.ts')).toBe(mended);
});
