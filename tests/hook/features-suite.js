// A suite that uses Playwright's features around steps whose ids start with "was-", which a redesign renames.
import { expect } from 'vitest';
import { annotated, OK } from '../steps/site.js';
import { button } from '../steps/traps/markup.js';

const runs = (name, code, id = 'was-a') => `<button id="${id}" runs="${code}">${name}</button>`;

export const APPS = {
  desk: `<h1>Desk</h1>${button('Book', 'book', 'was-a')}<dl><dt>Floor</dt><dd id="floor-name">Third</dd></dl>`,
  door: runs('Enter', `document.cookie = 'user=ada; path=/'; localStorage.theme = 'dark'; send('in')`),
  clock: `<h1>Timer</h1>${runs('Start', `send('start'); setTimeout(() => ($('h1').textContent = new Date().toISOString()), 60000)`)}`,
  overlay: `<h1>Desk</h1>${button('Book', 'book', 'was-a')}<div role="dialog" aria-label="Cookies" style="position:fixed;inset:0;background:white">
    ${runs('Accept', `this.parentElement.remove()`, 'accept')}</div>`,
  dialog: runs('Rename', `send('name-' + prompt('Name?'))`),
  download: `<a id="was-a" href="files/parts.csv">Export</a>`,
  csp: {
    '': {
      main: button('Book', 'book', 'was-a'),
      headers: {
        'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'; report-uri api/violation",
      },
    },
  },
  hooks: `<button data-qa="was-a" sends="book">Book</button>`,
};

const BOOK = `await page.goto('/desk/'); await page.locator('#was-a').click(); ${OK}`;
const COOKIES = `page.getByRole('dialog', { name: 'Cookies' })`;
const HEAD = `import { readFileSync } from 'node:fs';\nimport { test, expect } from '@playwright/test';\n`;

export const FILES = {
  'sign-in.setup.js': `${HEAD}test('a dependency', async ({ page }) => {
  await page.goto('/door/'); await page.locator('#was-a').click(); ${OK}
  await page.context().storageState({ path: 'state.json' });
});`,
  'api.only.js': `${HEAD}test('API only', async ({ request }) => {
  await expect(await request.post('/desk/api/direct')).toBeOK();
});`,
  'remote.only.js': `${HEAD}test('connect and repeatEach', async ({ page }) => { ${BOOK} });`,
  'features.spec.js': `${HEAD}
test('storage state', async ({ page }) => {
  ${BOOK}
  expect(await page.evaluate(() => [document.cookie, localStorage.theme])).toEqual(['user=ada', 'dark']);
});
test('test.step', async ({ page }) => {
  const inner = () => test.step('inner', async () => { ${BOOK} return 7; }, { box: true });
  expect(await test.step('outer', inner, { timeout: 20000 })).toBe(7);
  await test.step.skip('skipped', () => page.locator('#none').click());
});
test('soft assertions', async ({ page }) => {
  await page.goto('/desk/');
  await expect.soft(page.locator('#floor-name')).toHaveText('Third');
  await page.locator('#was-a').click(); ${OK}
});
test.fail('a soft assertion that fails', async ({ page }) => {
  await page.goto('/desk/');
  await expect.soft(page.locator('h1')).toHaveText('Leave', { timeout: 500 });
  await page.getByRole('button').click(); ${OK}
});
test('toPass', async ({ page }) => {
  let attempts = 0;
  await page.goto('/desk/');
  await expect(async () => {
    await page.locator('#was-a').click(); ${OK}
    expect(++attempts).toBe(2);
  }).toPass({ intervals: [10], timeout: 20000 });
});
test('expect.poll', async ({ page }) => {
  let polls = 0;
  await page.goto('/desk/');
  await expect.poll(async () => (await page.locator('#floor-name').innerText()) + ++polls, { intervals: [10] }).toBe('Third3');
});
test('page.clock', async ({ page }) => {
  await page.clock.install({ time: '2030-01-01T00:00:00Z' });
  await page.goto('/clock/');
  await page.clock.pauseAt('2030-01-01T10:00:00Z');
  await page.locator('#was-a').click(); ${OK}
  await page.clock.runFor(60000);
  await expect(page.locator('h1')).toHaveText('2030-01-01T10:01:00.000Z');
});
test('addLocatorHandler', async ({ page }) => {
  await page.addLocatorHandler(${COOKIES}, () => page.locator('#accept').click());
  await page.goto('/overlay/'); await page.locator('#was-a').click(); ${OK}
});
test('dialogs', async ({ page }) => {
  await page.goto('/dialog/');
  const asked = page.waitForEvent('dialog');
  const clicked = page.locator('#was-a').click();
  await (await asked).accept('ada');
  await clicked; ${OK}
});
test('downloads', async ({ page }) => {
  await page.goto('/download/');
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator('#was-a').click()]);
  await download.saveAs(test.info().outputPath('saved'));
  expect([download.suggestedFilename(), readFileSync(test.info().outputPath('saved'), 'utf8')]).toEqual(['parts.csv', 'a,b']);
});
test('a strict CSP', async ({ page }) => { await page.goto('/csp/'); await page.locator('#was-a').click(); ${OK} });
test.describe(() => {
  test.use({ testIdAttribute: 'data-qa' });
  test('a custom test id attribute', async ({ page }) => {
    await page.goto('/hooks/'); await page.getByTestId('was-a').click(); ${OK}
  });
});
test.describe(() => {
  test.describe.configure({ mode: 'serial', retries: 1 });
  let page;
  test.beforeAll(async ({ browser }) => { page = await browser.newPage(); });
  test('serial mode', async () => { ${BOOK} });
  test('retries and traces', async ({}, { retry }) => { await expect(page.locator('#floor-name')).toHaveText('Third'); expect(retry).toBe(1); });
  test('after the retry', async () => { await expect(page.locator('#floor-name')).toHaveText('Third'); });
});`,
};

export const HEALING_TITLES = Object.values(FILES)
  .flatMap((text) => Array.from(text.matchAll(/\btest\('(.*?)'/g), ([, title]) => title))
  .filter((title) => title !== 'API only');

/** `remote` is the address of a browser server. */
export const configFor = (remote) => ({
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { actionTimeout: 15_000, trace: { mode: 'on-first-retry', screenshots: false } },
  projects: [
    { name: 'set-up', testMatch: '*.setup.js' },
    { name: 'main', dependencies: ['set-up'], use: { storageState: 'state.json' } },
    { name: 'api', testMatch: 'api.only.js', use: { launchOptions: { executablePath: '/no/browser/is/started' } } },
    ...(remote
      ? [
          {
            name: 'remote',
            testMatch: 'remote.only.js',
            repeatEach: 2,
            use: { connectOptions: { wsEndpoint: remote } },
          },
        ]
      : []),
  ],
});

// How often Playwright retried depends on the machine.
const withoutCallLog = (error) => error.replace(/Call log:[^]*/, '');

/** What a user sees of each test with this title. */
export function seenOf(run, title) {
  const tests = run.tests.filter((test) => test.title === title);
  expect(tests, run.output).not.toEqual([]);
  return tests.map(({ status, outcome, retry, errors, errorLocations, steps, attachments, annotations }) => ({
    status,
    outcome,
    retry,
    errors: errors.map(withoutCallLog),
    errorLocations,
    steps,
    attachments: attachments.map(({ name }) => name).filter((name) => !name.startsWith('_')),
    annotations: annotations.filter(({ type }) => type !== 'healed'),
  }));
}

export const isHealed = (run, title) =>
  run.tests.filter((test) => test.title === title).every((test) => annotated(test, 'healed').length > 0);

/** Runs the project, and adds the writes that each app received. */
export async function runOn(site, project, args, env) {
  site.forgetCalls();
  const run = await project.test(args, env);
  return { ...run, calls: Object.fromEntries(Object.keys(APPS).map((app) => [app, site.calls(app).sort()])) };
}
