import { chromium, selectors } from '@playwright/test';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { registerEngine } from '../../src/browser/isolated-world.js';
import { callPage } from '../../src/browser/page-call.js';
import { shownCountOf } from '../../src/locators/locate.js';
import { allReplacements, anyReplacement, bestReplacement } from '../../src/locators/replacements.js';
import { branchesOf } from '../../src/match/chain/segments.js';
import { withoutWording } from '../../src/match/trial/written.js';
import { link, printChain } from '../../src/model/chain.js';
import { LiveValues } from '../../src/secrets/placeholders.js';
import { browserPath } from '../support/browser.js';

let browser, page;
beforeAll(async () => {
  await registerEngine(selectors);
  browser = await chromium.launch({ executablePath: browserPath });
  page = await browser.newPage();
});
afterAll(() => browser.close());

const LIBRARY = ['Bar', 'Card', 'Menu', 'Tabs', 'Icon', 'Chip']
  .map((part) => `<i class="Zed${part}-root"></i>`)
  .join('');
const CLICK = { action: 'click', kind: 'action' };
const SHOWS = { action: 'toBeVisible', kind: 'presence' };
const text = (...expected) => ({ action: 'toHaveText', kind: 'check', aboutText: true, expected });
const css = (...selectors) => selectors.map((selector) => link('locator', selector));
const row = (name) => [link('getByRole', 'row', { name })];
const rows = (make) =>
  [
    ['Fern', 3],
    ['Ivy', 9],
  ]
    .map(([name, count]) => make(name, count, name === 'Ivy' ? 'it' : ''))
    .join('');
const table = (cell) =>
  `<table><thead><tr><th>Plant<th>Quantity<tbody>${rows((name, count, it) => `<tr><td>${name}</td>${cell(count, it)}`)}</table>`;
const grid = (attribute) =>
  `<div role=grid><div role=row><div role=columnheader>Plant</div><div role=columnheader>Quantity</div></div>${rows(
    (name, count, it) =>
      `<div role=row><div role=gridcell>${name}</div><div role=gridcell ${attribute} ${it}>${count}</div></div>`,
  )}</div>`;

/** The element with the attribute `it` is the one that was found, with no memory. */
async function brokenOn(html, written, use, resolved = 0) {
  await page.setContent(LIBRARY + html);
  const frame = page.mainFrame();
  const request = { testIdAttribute: 'data-testid', as: use.collection ? 'collection' : 'element' };
  const { target } = await callPage(frame, 'describe', request, frame.locator('[it]'));
  const [branch] = branchesOf(written);
  const sought = { use, broken: branch.slice(resolved) };
  const readOptions = { testIdAttribute: 'data-testid', live: new LiveValues(() => true) };
  return [{ place: { frame, entry: [], local: written }, branch, resolved, sought }, target, readOptions];
}

test.each([
  {
    name: 'an id that keeps its words stays an id',
    html: '<button id="profile-save" it>Save</button>',
    written: css('#save-btn'),
    best: "locator('#profile-save')",
  },
  {
    name: "a role replaces a library's class",
    html: '<button class="ZedButton-root" it>Save</button>',
    written: css('.old-btn'),
    best: "getByRole('button', { name: 'Save', exact: true })",
  },
  {
    name: 'only the broken container changes',
    html: '<div role="dialog" aria-label="Remove?" class="ZedDialog-root"><div class="ZedDialog-actions"><button it>Yes</button></div></div>',
    written: [...css('.confirm'), link('getByRole', 'button', { name: 'Yes' })],
    best: "getByRole('dialog', { name: 'Remove?', exact: true }).getByRole('button', { name: 'Yes' })",
  },
  {
    name: 'the scope stays',
    html: table((_, it) => `<td><input type="checkbox" class="ZedSwitch-input" ${it}>`),
    written: [...row('Ivy'), ...css('.old-switch')],
    resolved: 1,
    best: "getByRole('row', { name: 'Ivy' }).getByRole('checkbox')",
  },
  {
    name: 'a position that the test had stays',
    html: '<ul><li><a href="/a" it>Fern</a><li><a href="/b">Ivy</a></ul>',
    written: [...css('.result'), link('first')],
    best: "getByRole('link').first()",
  },
  {
    name: 'a value is not found by its title',
    html: '<div data-testid="size"><div class="chosen" title="Large" it>Large</div></div>',
    written: [link('getByTestId', 'size'), ...css('.item')],
    use: text('Large'),
    resolved: 1,
    best: "getByTestId('size').locator('.chosen')",
  },
  {
    name: 'a value is found by its label and not by a utility class',
    html: '<style>.font-bold { font-weight: bold }</style><div><p>Revenue</p><p class="font-bold" it>£5</p></div>',
    written: css('.amount'),
    use: text('£5'),
    best: "getByText('Revenue', { exact: true }).locator(':scope + *')",
  },
  {
    name: 'a presence check names what is there',
    html: '<p class="ZedAlert-root" it>Nothing found</p>',
    written: css('.empty'),
    use: SHOWS,
    best: "getByText('Nothing found', { exact: true })",
  },
  {
    name: 'the rows of a table',
    html: table((count) => `<td>${count}`).replaceAll('<tr><td>', '<tr class="ZedRow-root" it><td>'),
    written: css('.old-line'),
    use: { action: 'toHaveCount', kind: 'check', collection: true },
    best: "locator('tbody > tr:has(td)')",
  },
])('$name', async ({ html, written, use = CLICK, resolved, best }) => {
  const broken = await brokenOn(html, written, use, resolved);
  const all = (await allReplacements(...broken)).map((chain) => printChain(chain));
  expect(all[0]).toBe(best);
  expect(printChain(await bestReplacement(...broken))).toBe(best);
  expect(all.join('\n')).not.toMatch(/Zed|nth|Large|font-bold/);
});

test.each([
  ['a table', table((count, it) => `<td ${it}>${count}`)],
  ['a grid', grid('')],
  ['a wrapper in a table', table((count, it) => `<td><b ${it}>${count}</b>`)],
])('a cell of %s is written by its row and column header', async (_, html) => {
  const [best] = await allReplacements(...(await brokenOn(html, css('.quantity-of-ivy'), text('9'))));
  expect(printChain(best)).toMatch(
    /^getByRole\('row'\)\.filter\(\{ hasText: 'Ivy' \}\).*normalize-space\(\)="Quantity"/,
  );
});

test("a cell keeps the test's own column attribute", async () => {
  const broken = await brokenOn(grid('col-id="stock"'), [...row('Ivy'), ...css('[col-id="qty"]')], text('9'), 1);
  // A trial has decided that the attribute only identifies.
  broken[0].sought.broken = broken[0].sought.broken.map((segment) => ({ ...segment, baseClaims: [] }));
  expect(printChain((await allReplacements(...broken))[0])).toBe(
    `getByRole('row', { name: 'Ivy' }).locator('[col-id="stock"]')`,
  );
});

test('where only a position would do, a heal can show it and a repair has nothing to write', async () => {
  const broken = await brokenOn('<div><button>Go</button><button it>Go</button></div>', css('#next'), CLICK);
  expect(await allReplacements(...broken)).toEqual([]);
  expect(printChain(await bestReplacement(...broken))).toBe("getByRole('button', { name: 'Go', exact: true }).nth(1)");
});

test('a locator that a person rejected is found again, though another is now the best', async () => {
  const broken = await brokenOn('<button id="profile-save" it>Save</button>', css('#save-btn'), CLICK);
  const rejected = "getByRole('button', { name: 'Save', exact: true })";
  expect(printChain(await anyReplacement(...broken, (chain) => printChain(chain) === rejected))).toBe(rejected);
});

test('a count of what is shown leaves out hidden copies', async () => {
  await page.setContent('<b>Tab</b><b hidden>Tab</b><p aria-hidden="true"><b>Tab</b></p><b>Tab</b>');
  expect(await shownCountOf(page.mainFrame(), css('b'))).toBe(2);
});

test('the first of several namesakes gets their new name', async () => {
  const html = '<button it>Choose a file</button><button>Choose a file</button><button>Send</button>';
  const [locator, ...rest] = await brokenOn(
    html,
    [link('getByRole', 'button', { name: 'Browse' }), link('first')],
    CLICK,
  );
  const sought = { use: CLICK, broken: locator.branch.map(withoutWording) };
  const best = await bestReplacement({ ...locator, sought }, ...rest);
  expect(printChain(best)).toBe("getByRole('button', { name: 'Choose a file', exact: true }).first()");
});
