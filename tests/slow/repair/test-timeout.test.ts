import { expect, onTestFinished, test } from 'vitest';
import { button, said, scenario, spec, startSite } from '../../repair/site.js';
import { createProject } from '../../support/project.js';

const PANELS = ['Books', 'Orders', 'Users', 'Stock', 'Prices', 'Reviews']
  .map((name) => `<button aria-expanded="false">${name}</button>`)
  .join('');
const dialogWith = (name) =>
  `${PANELS}<div role="dialog" aria-label="Key" style="position:fixed;inset:0;background:white">${button('class="go"', name, 'key')}</div>`;

test("with no action timeout, the search for a missing step leaves the test's time to a trial", async () => {
  const site = await startSite({ key: [dialogWith('Authorize'), dialogWith('Apply credentials')] });
  onTestFinished(() => site.close());
  const source = spec(scenario('key', `await page.getByRole('button', { name: 'Authorize' }).click();`, said()));
  const project = createProject({ 'a.spec.js': source }, { baseURL: site.url, config: { timeout: 6_000 } });
  await project.test();

  site.release = 1;
  const { json } = await project.cli(['heal', '--json']);
  expect(json.failures).toMatchObject([{ verdict: 'intent-change' }]);
  expect(json.patches).toMatchObject([{ kind: 'locator', diff: expect.stringContaining('Apply credentials') }]);
});
