// Slips of the hand in the served report, at a desk and on a phone.
import { chromium, expect as expectPage } from '@playwright/test';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { saveTriage } from '../../../src/store/triage.ts';
import { browserPath } from '../../support/browser.js';
import { createProject } from '../../support/project.js';
import { propose } from '../../support/proposals.js';
import { daysAgo, failure } from '../../support/records.js';
import { openPage, serveReport } from '../../support/report-page.js';

const FILE = 'form.spec.js';
const NAMES = ['one', 'two', 'three'];
const SPEC = `test('a'); test('b'); test('c');\n${NAMES.map((name) => `page.locator('#${name}');\n`).join('')}`;
const see = expectPage.configure({ timeout: 15_000 });

let browser, project, serving;
const decisions = () => Object.keys(project.readAll('.mendwright/decisions'));

beforeAll(async () => {
  project = createProject();
  [browser, serving] = await Promise.all([chromium.launch({ executablePath: browserPath }), serveReport(project)]);
});
beforeEach(() => {
  project.write({ [FILE]: SPEC, '.mendwright': null });
  for (const name of NAMES)
    propose(project, name, [[FILE, `#${name}`, `#new-${name}`]], { caution: 'it says more. '.repeat(20) });
  propose(project, 'mark', [[FILE, "test('c'", "test.fail('c'"]], { kind: 'skip', old: 'c', new: 'test.fail() for x' });
  const failures = [
    failure('b', 'intent-change', { patches: ['one'], evidence: { locator: '#one' } }),
    failure('c', 'product-bug', { patches: ['mark'] }),
  ];
  saveTriage(project.root, { finishedAt: daysAgo(1), tests: 3, failures, patches: [], warnings: [] });
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => Promise.all([browser.close(), serving.stop()]));

describe.each([1280, 390])('at %i px', (width) => {
  async function open(text) {
    const opened = await openPage(browser, serving.url.href, { viewport: { width, height: 700 } });
    const { page, rows, detail } = opened;
    await rows.filter({ hasText: text }).click();
    await see(detail).toContainText(text);
    return {
      ...opened,
      status: page.getByRole('status'),
      button: (name) => page.getByRole('button', { name, exact: true }),
    };
  }

  it.each([
    ['Approve', 100],
    ['Reject', 250],
  ])('a double-click on %s, %i ms apart, is one decision, which is confirmed in view', async (name, gap) => {
    const { page, status, button, violations } = await open('#one');
    await button('Approve').click();
    await page.getByRole('link', { name: 'Next entry' }).click();
    await button(name).click({ trial: true });
    const { x, y } = await button(name).boundingBox();
    for (const delay of [gap, 1_000]) {
      await page.mouse.click(x + 20, y + 10);
      await page.waitForTimeout(delay);
    }
    await see(status).toContainText(new RegExp(`^${name}.*#two`));
    await see(status).toBeInViewport({ ratio: 1 });
    await see(button('Reject')).toHaveCount(0);
    expect(decisions()).toEqual(['one.json', 'two.json']);
    expect(await violations()).toEqual([]);
  });

  it('keeps the reason and the verdict of a rejection, and undoes it and an approval', async () => {
    const { page, detail, status, button, violations } = await open('#one');
    await page.getByLabel('Reason').fill('fixed today');
    await button('Reject').click();
    await see(detail).toContainText(/intent-change[^]*Rejected: fixed today/);
    await button('Undo').click();
    await button('Approve').click();
    await see(status).toContainText('Approved');
    await button('Undo').click();
    await see(status).toContainText('Undone');
    await see(button('Approve')).toBeEnabled();
    expect([project.read(FILE), decisions(), await violations()]).toEqual([SPEC, [], []]);
  });

  it('tells a second tab that a mark is already approved, and offers the way back', async () => {
    const [first, second] = [await open('Saving now fails'), await open('Saving now fails')];
    await see(first.detail).toContainText('test.fail(), waits for a person');
    await first.button('Approve').click();
    await see(first.status).toContainText('Approved');
    await second.button('Reject').click();
    await see(second.page.getByRole('alert')).toContainText(
      'already approved. To take that back: npx mendwright undo mark',
    );
    await second.button('Undo').click();
    await see(second.status).toContainText('Undone');
    expect(project.read(FILE)).toBe(SPEC);
  });

  it('opens the entry that an address names, whatever the filter', async () => {
    const { page, rows, detail, status, button } = await open('#two');
    await button('Approve').click();
    await see(status).toContainText('Approved');
    const settled = page.url();
    await page.evaluate(() => (location.hash = ''));
    await page.getByRole('button', { name: 'Product bugs' }).click();
    await rows.click();
    await see(detail).toContainText('Saving now fails');
    await page.goto(settled);
    await see(detail).toContainText(/#two[^]*Approved/);
    await page.goBack();
    await see(detail).toContainText('Saving now fails');
    await see((await openPage(browser, settled)).detail).toContainText('#two');
  });
});
