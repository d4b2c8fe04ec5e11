import { request } from 'node:http';
import { pathToFileURL } from 'node:url';
import { chromium, expect as expectPage } from '@playwright/test';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { foldRecords } from '../../src/store/fold.ts';
import { saveTriage } from '../../src/store/triage.ts';
import { browserPath } from '../support/browser.js';
import { createProject } from '../support/project.js';
import { propose } from '../support/proposals.js';
import { daysAgo, failure, heal, HOSTILE, record, refusal } from '../support/records.js';
import { openPage, serveReport } from '../support/report-page.js';

const FORM = `export const form = (page) => ({
  open: () => page.getByLabel('PIN').fill('hunter2'),
  save: page.locator('#save'),
  logIn: page.locator('#log-in'),
});\n`;
const LONG = 'W'.repeat(400);
const see = expectPage.configure({ timeout: 15_000 });

let browser, project, file;

beforeAll(async () => {
  project = createProject({
    'form.spec.js': `test('a'); test('b'); test('c');`,
    'pages/form.js': FORM,
    'pages/stale.js': `page.locator('#stale');`,
    'defects/save 500.md': '# Saving fails',
  });
  const heals = [
    heal('#save'),
    heal(HOSTILE, { name: HOSTILE, line: 8, path: HOSTILE }),
    heal(LONG, { name: LONG, line: 9 }),
  ];
  const refusals = [refusal('#log-in', { line: 4, id: 'p1' })];
  await foldRecords(project.root, [record('a', 2, { heals }), record('b', 2, { refusals })], { learn: true });
  propose(project, 'p1', [['pages/form.js', "locator('#log-in')", "getByRole('button', { name: 'Sign in' })"]]);
  propose(project, 'p2', [['pages/stale.js', "locator('#stale')", "getByText('Fresh')"]]);
  const bug = failure('c', 'product-bug', { defect: 'defects/save 500.md', evidence: { consoleErrors: [HOSTILE] } });
  saveTriage(project.root, { finishedAt: daysAgo(1), tests: 3, failures: [bug], patches: [], warnings: [] });
  const [run, launched] = await Promise.all([
    project.cli(['report']),
    chromium.launch({ executablePath: browserPath }),
  ]);
  browser = launched;
  expect(run).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('1 product bug, 2 proposals, 3 automatic heals'),
  });
  file = pathToFileURL(project.path('mendwright-report/index.html')).href;
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => browser?.close());

const open = (url, options) => openPage(browser, url, options);

describe('the file', () => {
  it('opens on the product bug, loads nothing else, and shows hostile text as text', async () => {
    const { page, rows, detail, problems, requests } = await open(file);
    await see(detail).toContainText('Saving now fails with 500.');
    await see(detail).toContainText('</script><img src=x onerror="window.hacked=1">');
    await rows.filter({ hasText: 'onerror' }).click();
    await see(detail.getByRole('heading', { level: 2 })).toContainText('\\u202e');
    expect(await page.evaluate(() => [window.hacked, document.images.length])).toEqual([undefined, 0]);
    expect({ problems, requests }).toEqual({ problems: [], requests: [file] });
    expect(project.read('mendwright-report/index.html')).toContain("locator('#log-in')");
    expect(project.read('mendwright-report/index.html')).not.toContain('hunter2');
  });

  it('is searched, filtered and read by keyboard, and reads well without pictures', async () => {
    const { page, rows, detail } = await open(file);
    await page.keyboard.type('jjk');
    await see(rows.nth(1)).toBeFocused();
    await see(detail).toContainText('npx mendwright approve p1');
    await see(detail).toContainText("+  logIn: page.getByRole('button', { name: 'Sign in' }),");
    await page.keyboard.type('/FORM.js:3 save\n');
    await see(rows).toHaveCount(1);
    await see(rows).toBeFocused();
    for (const text of [
      'Then',
      'button "Save" in "Profile"',
      'btn btn-primary',
      'sent POST /api/save',
      'another meaning',
    ])
      await see(detail).toContainText(text);
    await page.getByRole('button', { name: 'Proposals 0' }).click();
    await see(page.getByRole('heading', { name: 'Nothing matches' })).toBeVisible();
    await page.getByRole('searchbox').clear();
    await see(rows).toHaveCount(2);
  });

  it.each([
    ['light', 1280],
    ['dark', 1280],
    ['light', 360],
  ])('has no axe violation and no sideways scroll: %s, %i px', async (colorScheme, width) => {
    const { page, rows, detail, violations } = await open(file, { colorScheme, viewport: { width, height: 800 } });
    const check = async () => {
      expect(await violations()).toEqual([]);
      const overflowing = () =>
        [...document.querySelectorAll('html, main, article')].filter((box) => box.scrollWidth > box.clientWidth).length;
      expect(await page.evaluate(overflowing)).toBe(0);
    };
    await check();
    for (const text of ['#log-in', 'WWW']) {
      await rows.filter({ hasText: text }).click();
      await see(detail).toContainText(text);
      await check();
      await page.goBack();
    }
    await page.getByRole('link', { name: 'Trends' }).click();
    await see(page.getByText('Heal rate')).toBeVisible();
    await check();
  });

  it('finds any text that an entry shows, and keeps the search over a visit to the trends and the theme over a reload', async () => {
    const { page, rows } = await open(file, { colorScheme: 'light' });
    await page.getByRole('searchbox').fill('btn-primary /api/save "Save all"');
    await see(rows).toHaveCount(2);
    await page.getByRole('link', { name: 'Trends' }).click();
    await page.getByRole('link', { name: 'Review' }).click();
    await see(page.getByRole('searchbox')).toHaveValue(/btn-primary/);
    await page.getByRole('button', { name: 'Dark mode' }).click();
    await page.reload();
    await see(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  });

  it('says what to do before the first run', async () => {
    const fresh = createProject();
    expect(await fresh.cli(['report'])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('No runs yet') });
    const { page, violations } = await open(pathToFileURL(fresh.path('mendwright-report/index.html')).href);
    await see(page.getByRole('main')).toContainText('npx playwright test');
    expect(await violations()).toEqual([]);
  });
});

describe('report --open', () => {
  let serving, url;
  beforeAll(async () => {
    serving = await serveReport(project);
    url = serving.url;
  });
  afterAll(() => serving.stop());

  const statusOf = (path, headers, body) =>
    new Promise((resolve, reject) => {
      request(new URL(path, url), { method: body ? 'POST' : 'GET', headers }, (reply) =>
        resolve(reply.resume().statusCode),
      )
        .on('error', reject)
        .end(body);
    });

  it('refuses a request without the token, or with another Host or Origin', async () => {
    const right = { origin: url.origin, 'x-mendwright-token': url.searchParams.get('token') };
    const approve = (headers) => statusOf('/approve', headers, '{ "ids": ["p1"] }');
    const statuses = await Promise.all([
      approve({ origin: url.origin }),
      approve({ ...right, 'x-mendwright-token': 'x'.repeat(32) }),
      approve({ ...right, origin: 'http://example.com' }),
      approve({ 'x-mendwright-token': right['x-mendwright-token'] }),
      approve({ ...right, host: `example.com:${url.port}` }),
      statusOf('/'),
      statusOf(`/${url.search}`, { host: `example.com:${url.port}` }),
    ]);
    expect(statuses).toEqual(Array(7).fill(403));
    expect(url.hostname).toBe('127.0.0.1');
    expect(await statusOf('/approve', right, '{ "ids": "p1"')).toBe(400);
    expect(project.read('pages/form.js')).toBe(FORM);
  });

  it('serves the files that it links to, and no other', async () => {
    const paths = ['defects/save%20500.md', 'package.json', '../project/pages/form.js'];
    expect(await Promise.all(paths.map((path) => statusOf(`/file${url.search}&path=${path}`)))).toEqual([
      200, 404, 404,
    ]);
  });

  it('approves into the source, says why it cannot, and rejects a heal', async () => {
    const { page, rows, detail, violations } = await open(url.href);
    await rows.filter({ hasText: '#log-in' }).click();
    await page.getByRole('button', { name: 'Approve' }).click();
    await see(page.getByRole('status')).toContainText("Approved locator('#log-in')");
    expect(project.read('pages/form.js')).toBe(
      FORM.replace("locator('#log-in')", "getByRole('button', { name: 'Sign in' })"),
    );

    await page.getByRole('link', { name: 'Next entry' }).click();
    await see(detail).toContainText('#stale');
    project.write({ 'pages/stale.js': `// edited\npage.locator('#stale');` });
    await page.getByRole('button', { name: 'Approve' }).click();
    await see(page.getByRole('alert')).toContainText('pages/stale.js has changed since p2 was tried');
    expect(await violations()).toEqual([]);

    await rows.filter({ hasText: '#save' }).click();
    await see(detail).toContainText('#save');
    await page.getByLabel('Reason').fill('just the wrong kind');
    await page.getByRole('button', { name: 'Reject' }).click();
    await page.getByRole('button', { name: 'Settled 2' }).click();
    await see(rows).toContainText(['Rejected: just the wrong kind.', 'Approved.']);
    expect(JSON.parse(project.read('.mendwright/decisions/healsave.json'))).toMatchObject({ decision: 'rejected' });
    expect(project.read('mendwright-report/index.html')).toContain('just the wrong kind');
  });
});
