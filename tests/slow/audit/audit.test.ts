import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { printAudit } from '../../../src/audit/print-audit.js';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';

const APP = `<h1>Basket</h1>
<button onclick="details.hidden = false">Details</button><p id="details" hidden>Ships from Leeds</p>
<button onclick="fetch('/api/like', { method: 'POST' }); said.textContent = 'Liked'">Like</button>
<button onclick="fetch('/api/save', { method: 'POST' }).then((r) => (said.textContent = r.ok ? 'Saved' : 'Sorry'))">Save</button>
<p id="said"></p><p id="total">£12.50</p>`;

const spec = (tests: Record<string, string>) =>
  `import { existsSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
const click = (page, name) => page.getByRole('button', { name }).click();
const isSecondAuditRun = (name) => process.env.AUDITING && (existsSync(name) || writeFileSync(name, ''));
test.beforeEach(({ page }) => page.goto('/'));
${Object.entries(tests)
  .map(([title, body]) => `test('${title}', async ({ page }) => { ${body} });`)
  .join('\n')}`;

const TESTS = {
  'clicks and checks something else': `await click(page, 'Details'); await expect(page.getByRole('heading')).toBeVisible();`,
  'trusts an optimistic page': `await click(page, 'Like'); await expect(page.getByText('Liked')).toBeVisible();`,
  'only sees the total': `await expect(page.locator('#total')).toBeVisible();`,
  saves: `await click(page, 'Save'); await expect(page.getByText('Saved')).toBeVisible();`,
  'checks the total': `await expect(page.locator('#total')).toHaveText('£12.50');`,
  'is red': `await expect(page.locator('#total')).toBeVisible(); expect(process.env.AUDITING).toBeFalsy();`,
  'passes only once': `await expect(page.locator('#total')).toBeVisible(); expect(isSecondAuditRun('once')).toBeFalsy();`,
  'takes another way': `if (!isSecondAuditRun('way')) await expect(page.locator('#total')).toHaveText('£12.50');`,
  'has no steps': `await expect(page).toHaveURL('/');`,
};

let server, project, stored, run;
const audited = (title) => run.json.tests.find((each) => each.title === title);
const outcomes = (title) => Object.fromEntries(audited(title).breakages.map(({ kind, outcome }) => [kind, outcome]));

beforeAll(async () => {
  server = await startServer({ '/': APP, '*': { json: {} } });
  project = createProject({ 'basket.spec.ts': spec(TESTS) }, { env: { BASE_URL: server.url } });
  const green = await project.test();
  expect(green.exitCode, green.output).toBe(0);
  project.write({ 'basket.spec.ts': spec({ ...TESTS, 'is new': `await click(page, 'Details');` }) });
  stored = project.readAll('.mendwright');
  run = await project.cli(['audit', '--json'], { AUDITING: '1' });
});
afterAll(() => server.close());

describe('a weakened test', () => {
  test('is found by a dead control, and told what to check', () => {
    expect(audited('clicks and checks something else')).toMatchObject({
      status: 'weak',
      breakages: [{ kind: 'dead-control', missing: 'a check that "Ships from Leeds" appears' }],
    });
  });

  test('is found by a failed write', () => {
    expect(audited('trusts an optimistic page').status).toBe('weak');
    expect(outcomes('trusts an optimistic page')).toEqual({ 'dead-control': 'noticed', 'failed-write': 'unnoticed' });
  });

  test('is found by a wrong value', () => {
    expect(printAudit({ ok: false, tests: [audited('only sees the total')] })).toBe(
      [
        'weak  basket.spec.ts:8 › only sees the total',
        '  still passes under 1 of 1 breakage',
        '  passes when  <p> "£12.50" beside "Save" shows another number   basket.spec.ts:8',
        '  missing      a check of the exact value, with toHaveText: toBeVisible accepts a wrong one here',
        '',
        '1 test: 1 weak',
      ].join('\n'),
    );
  });
});

test('clears the tests that notice every breakage, and no others', () => {
  const sound = run.json.tests.filter(({ status }) => status === 'sound').map(({ title }) => title);
  expect(sound).toEqual(['saves', 'checks the total']);
  expect(outcomes('saves')).toEqual({ 'dead-control': 'noticed', 'failed-write': 'noticed' });
  expect(outcomes('checks the total')).toEqual({ 'wrong-value': 'noticed' });
});

test.each([
  ['is red', 'failing'],
  ['passes only once', 'failing'],
  ['is new', 'no-memory'],
  ['takes another way', 'not-broken'],
  ['has no steps', 'nothing-to-break'],
])('says of a test that %s: %s', (title, status) => {
  expect(audited(title).status).toBe(status);
});

test('exits 1, shares runs between tests, and learns and logs nothing', () => {
  expect(run.exitCode).toBe(1);
  // A slow run also says what is left of it.
  const runs = run.stderr
    .trim()
    .split('\n')
    .filter((line) => !/\d+ of \d+ done/.test(line));
  expect(runs).toEqual([
    'mendwright: running the tests with nothing broken',
    'mendwright: breaking the page, round 1 (7 tests)',
    'mendwright: breaking the page, round 2 (2 tests)',
    'mendwright: confirming that the tests still pass (4 tests)',
  ]);
  expect(project.readAll('.mendwright')).toEqual(stored);
});

test('exits 2 when the filter matches no test', async () => {
  const { exitCode, stderr } = await project.cli(['audit', 'no-such-file']);
  expect(stderr).toMatch(/could not run:\n.*No tests found/);
  expect(exitCode).toBe(2);
});
