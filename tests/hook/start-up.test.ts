import { expect, it } from 'vitest';
import { createProject } from '../support/project.js';

const SPEC = `import { createRequire } from 'node:module';
import { expect, test } from '@playwright/test';

const hasParser = () => Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes('postcss-selector-parser'));

test.beforeEach(({ page }) => page.setContent('<label>Title <input></label><button class="save">Save</button>'));
test.afterEach(({}, { title }) => console.log(\`parser after \${title}: \${hasParser()}\`));

test('roles', async ({ page }) => {
  await page.getByLabel('Title').fill('Tides');
  await expect(page.getByRole('button', { name: 'Save' })).toBeVisible();
  await expect(page.getByTestId('error')).toBeHidden();
});

test('css', ({ page }) => page.locator('button:is(.save, .send)').click());
`;

it('loads the CSS parser only once a green worker has a CSS locator to learn', async () => {
  const run = await createProject({ 'tests/note.spec.js': SPEC }).test();
  expect(run.statuses, run.output).toEqual({ roles: 'passed', css: 'passed' });
  expect(run.output.match(/parser after \w+: \w+/g)).toEqual(['parser after roles: false', 'parser after css: true']);
});
