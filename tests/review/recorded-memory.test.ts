import { expect, test } from 'vitest';
import { reviewPatches } from './support.js';
import { createProject } from '../support/project.js';
import { spec } from './support.js';

const paying = (locator) =>
  spec(`await page.setContent('<button class="a" id="pay" data-testid="go" onclick="out.innerText = 1">Pay</button><button class="b">Cancel</button><p id="out"></p>');
    await page.${locator}.click();
    await expect(page.locator('#out')).toHaveText('1');`);

test('memory from a real run shows which locators mean the same element', async () => {
  const project = createProject({ 'tests/pay.spec.ts': paying(`locator('.a')`) });
  const decide = (locator) => reviewPatches(project.root, new Map([['tests/pay.spec.ts', paying(locator)]])).decision;
  expect(decide(`getByTestId('go')`)).toBe('review');
  expect(await project.playwright(['test'])).toMatchObject({ exitCode: 0 });
  const same = [`getByTestId('go')`, `getByRole('button', { name: 'Pay' })`, `locator('#pay')`];
  expect(same.map(decide)).toEqual(['automatic', 'automatic', 'automatic']);
  expect([`locator('.b')`, `getByRole('button', { name: 'Cancel' })`].map(decide)).toEqual(['review', 'review']);
});
