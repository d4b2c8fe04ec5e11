import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { renamed } from '../../steps/run-traps.js';
import { annotated, OK, startSite } from '../../steps/site.js';
import { button } from '../../steps/traps/markup.js';
import { emptyFolder, must, packTarball } from '../../install/packages.js';

// Debian's build. Of the versions tried, only this Playwright drives it.
const [FIREFOX, PLAYWRIGHT] = ['/usr/bin/firefox-esr', '@playwright/test@1.64.1'];

const APPS = {
  desk: `<h1>Desk</h1><label>Name <input id="was-n"></label>${button('Book', 'book', 'was-a')}
    <dl><dt>Floor</dt><dd id="floor-name">Third</dd></dl>`,
  order: `<h1>Order</h1>${button('Place order', 'place', 'was-a')}`,
};
const SPEC = `import { test, expect } from '@playwright/test';
test('drift', async ({ page, browserName }) => {
  expect(browserName).toBe('firefox');
  await page.goto('/desk/');
  await page.locator('#was-n').fill('Ada');
  await page.locator('#was-a').click(); ${OK}
  await expect(page.locator('#floor-name')).toHaveText('Third');
});
test('bug', async ({ page }) => { await page.goto('/order/'); await page.locator('#was-a').click(); ${OK} });`;

const CONFIG = `import { withMendwright } from 'mendwright';
export default withMendwright({
  workers: 1,
  timeout: 90_000,
  use: {
    baseURL: process.env.BASE_URL,
    actionTimeout: 8_000,
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: { executablePath: '${FIREFOX}' },
  },
});`;

test.skipIf(!existsSync(FIREFOX))('Firefox heals drift and keeps a bug red', { timeout: 600_000 }, async () => {
  const site = await startSite(APPS);
  onTestFinished(() => site.close());
  const project = emptyFolder({ 'playwright.config.js': CONFIG, 'a.spec.js': SPEC }, { env: { BASE_URL: site.url } });
  await must(project, 'npm', 'install', '--save-dev', '--no-audit', '--no-fund', await packTarball(), PLAYWRIGHT);
  const green = await project.test();
  expect(green.exitCode, green.output).toBe(0);

  site.apps = { ...renamed(APPS), order: `<h1>Order</h1>${button('Review order', 'review', 'other')}` };
  const run = await project.test();
  expect(run.statuses, run.output).toEqual({ drift: 'passed', bug: 'failed' });
  expect(annotated(run.test('drift'), 'healed')).toHaveLength(3);
  expect(run.test('bug').error).toContain('the name has another meaning');
  expect(site.calls('order')).toEqual(['place']);
});
