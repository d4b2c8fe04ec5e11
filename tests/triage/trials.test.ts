import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { printChain } from '../../src/model/chain.ts';
import { SuiteRunner } from '../../src/runner/suite-runner.ts';
import { allObserved, hasPassed, healsOf } from '../../src/triage/run-facts.ts';
import { runTrials } from '../../src/triage/trials.ts';
import { button, QUICK, said, scenario, spec, startSite } from '../repair/site.js';
import { createProject } from '../support/project.js';

const LONG_TIMEOUT_MS = 40_000;
const tools = ['Help', 'Imprint', 'Language', 'Feedback'].map((name) => `<button>${name}</button>`).join('');
const toast = (kind) =>
  `<button onclick="this.insertAdjacentHTML('afterend', '<div role=alert data-kind=${kind}><span>No room</span></div>')">Book</button>`;
const menu = (testId, item) =>
  `<button data-testid="${testId}" onclick="this.nextSibling.hidden = false">Ines</button><div role="menu" hidden>${button('role="menuitem"', item, 'out')}</div>`;
const STAFF = [
  ['Ines', '38', '4'],
  ['Omar', '20', '20'],
];
const grid = (table, row, header, cell) =>
  table(
    row(['Name', 'Hours', 'Leave'].map(header).join('')) + STAFF.map((cells) => row(cells.map(cell).join(''))).join(''),
  );
const div = (role) => (inner) => `<div role="${role}">${inner}</div>`;
const tag = (name) => (inner, column) => `<${name} class="c${column ?? ''}">${inner}</${name}>`;

/** Each is a screen in its old and its new release, or only in the new, and then the steps of its test. */
const UNREMEMBERED = {
  profile: [
    [`<label>Email <input></label><label>City <input></label>${button('', 'Save', 'save')}${tools}`],
    `await page.locator('#profile_email').fill('ines@example.com');`,
    `await page.locator('.save-btn').click();`,
    `await expect(page.locator('.status-line')).toHaveText('Done');`,
  ],
  guessed: [[button('', 'Onwards', 'go')], `await page.locator('#commit').click();`, said()],
  committed: [[button('id="step"', 'Onwards', 'go') + tools], `await page.locator('#zq').click();`, said()],
  back: [
    [`<button onclick="say('Staff')">More</button><button onclick="say('Done')">More shifts</button>${tools}`],
    `await page.locator('.more').click();`,
    said(),
  ],
  several: [
    [button('', 'Save as', 'copy') + button('', 'Save', 'save')],
    `await page.getByRole('button', { name: 'Save' }).click();`,
    said(),
  ],
  subject: [
    [`<p class="Order_total">£0</p><p class="order-note">£54</p>`],
    `await expect(page.locator('.order-total')).toHaveText('£54');`,
  ],
  gone: [
    [`<div role="menu">${['Edit', 'Share'].map((name) => button('role="menuitem"', name, name)).join('')}</div>`],
    `await page.getByRole('menuitem', { name: 'Duplicate' }).click();`,
  ],
  select: [
    [
      `<div role="combobox" aria-label="Ward" tabindex="0" onclick="document.body.append(document.querySelector('template').content)">Any</div>${tools}
       <template><ul role="listbox" onclick="say(event.target.textContent)"><li role="option">East</li><li role="option">West</li></ul></template>`,
    ],
    `await page.locator('.ward-select').click();`,
    `await page.locator('.kit-dropdown .kit-option', { hasText: 'West' }).click();`,
    said('West'),
  ],
  switch: [
    [
      `<label><input type="checkbox" style="position:absolute;width:1px;height:1px;clip-path:inset(50%)" onchange="say('Done')"><i></i> Reminders</label>${tools}`,
    ],
    `await page.getByRole('switch', { name: 'Reminders' }).click();`,
    said(),
  ],
  tabs: [
    [
      `<div role="tablist"><button role="tab">Active</button><button role="tab" aria-selected="true">Past</button></div>`,
    ],
    `await expect(page.locator('.kit-tab-active')).toHaveText('Past');`,
  ],
  toast: [
    [toast('error')],
    `await page.getByText('Book').click();`,
    `await expect(page.locator('.toast-error')).toHaveText('No room');`,
  ],
  success: [
    [toast('success')],
    `await page.getByText('Book').click();`,
    `await expect(page.locator('.toast-error')).toHaveText('No room');`,
  ],
  behind: [
    [`<div aria-hidden="true"><div role="alert">No room</div></div>`],
    `await expect(page.locator('.toast')).toHaveText('No room');`,
  ],
  first: [
    [`<table><thead><tr><th>Name</th></tr></thead><tbody><tr><td>Ines</td></tr></tbody></table>`],
    `await expect(page.locator('.table-row').first()).toHaveText('Ines');`,
  ],
  wrapper: [
    [`<div data-testid="start"><input aria-label="Start date" oninput="say(this.value)"></div>`],
    `await page.getByTestId('start').fill('2031-03-09');`,
    said('2031-03-09'),
  ],
};
const NATIVE_WARDS = `<select aria-label="Ward" id="ward" onchange="say(this.value)"><option>East</option><option>West</option></select>`;
const drawnWards = (...names) =>
  `<div role="combobox" aria-label="Ward" tabindex="0" onclick="this.nextSibling.hidden = false">Any</div>` +
  `<ul role="listbox" hidden onclick="say('West')">${names.map((name) => `<li role="option">${name}</li>`).join('')}</ul>`;
const selectsWest = (locator, ...names) => [
  [NATIVE_WARDS, drawnWards(...names)],
  `await page.${locator}.selectOption('West');`,
  said('West'),
];
const rowMenu = (put) =>
  `<table><tr><td>Ines</td><td><button onclick="${put}(document.querySelector('template').content)">More</button></td></tr></table>` +
  `<template><div role="menu">${button('role="menuitem"', 'Remove', 'remove')}</div></template>`;
const REMEMBERED = {
  drawn: selectsWest(`locator('#ward')`, 'East', 'West'),
  'drawn-in-place': selectsWest(`getByLabel('Ward')`, 'East', 'WEST'),
  'drawn-without-it': selectsWest(`getByLabel('Ward')`, 'East', 'Northwest'),
  'drawn-and-sending-more': [
    [NATIVE_WARDS, drawnWards('West').replace("say('West')", "fetch('api/purge', { method: 'POST' }); say('West')")],
    `await page.getByLabel('Ward').selectOption('West');`,
    said('West'),
  ],
  portal: [
    [rowMenu('this.after'), rowMenu('document.body.append')],
    `const row = page.getByRole('row', { name: 'Ines' }); await row.getByRole('button', { name: 'More' }).click();`,
    `await row.getByRole('menuitem', { name: 'Remove' }).click();`,
    said(),
  ],
  rows: [
    ['rota', 'plan'].map(
      (name) =>
        `<table class="${name}"><thead><tr><th>Name</th></tr></thead><tbody><tr><td>Ines</td></tr></tbody></table>`,
    ),
    `await expect(page.locator('.rota tbody tr')).toHaveCount(1);`,
  ],
  cell: [
    [
      grid(tag('table'), tag('tr'), tag('th'), tag('td')),
      grid(div('grid'), div('row'), div('columnheader'), div('gridcell')),
    ],
    `await expect(page.getByRole('row', { name: 'Omar' }).locator('td.c2')).toHaveText('20');`,
  ],
  menu: [
    [menu('user-menu', 'Sign out'), menu('account-menu', 'Log out')],
    `await page.getByTestId('user-menu').click();`,
    `await Promise.all([page.waitForResponse('**/out'), page.getByRole('menuitem', { name: 'Sign out' }).click()]);`,
  ],
};
const SLOW = { slow: [['<h1>Rota</h1>'], `await page.locator('#nothing').click({ timeout: ${LONG_TIMEOUT_MS} });`] };
const SUITES = { 'unremembered.spec.ts': UNREMEMBERED, 'remembered.spec.ts': REMEMBERED, 'slow.spec.ts': SLOW };
const HINTS = { names: {}, replacements: [{ old: 'zq', new: 'step', commit: 'a1b2c3d', file: 'app.js' }] };

let site, runner, folder, results;
const resultOf = (title) => results.find(({ titles }) => titles[0] === title);
const trialsOf = (title) => allObserved(resultOf(title)).flatMap(({ trials }) => trials);
const pickedIn = (title) => trialsOf(title).map(({ candidates, pick }) => candidates[pick]);
const listed = (file) =>
  Object.keys(SUITES[file]).map((title) => ({
    file,
    titles: [title],
    project: '',
    listing: `[] › ${file} › ${title}`,
    records: [],
  }));

beforeAll(async () => {
  const cases = Object.values(SUITES).flatMap(Object.entries);
  site = await startSite(Object.fromEntries(cases.map(([name, [screens]]) => [name, screens])));
  const source = (suite) => spec(...Object.entries(suite).map(([name, [, ...steps]]) => scenario(name, ...steps)));
  const files = Object.fromEntries(Object.entries(SUITES).map(([file, suite]) => [file, source(suite)]));
  const project = createProject(files, { config: QUICK, env: { BASE_URL: site.url }, options: { pictures: false } });
  const green = await project.test(['/remembered.spec.ts']);
  expect(green.exitCode, green.output).toBe(0);
  site.release = 1;
  vi.stubEnv('BASE_URL', site.url);
  folder = project.path('trials');
  runner = new SuiteRunner({ file: project.path('playwright.config.ts'), root: project.root });
  const tests = [...listed('unremembered.spec.ts'), ...listed('remembered.spec.ts')];
  results = [...(await runTrials(runner, folder, tests, expect.unreachable, HINTS)).values()];
});
afterAll(() => site.close());

test('one trial walks past all broken steps, and a candidate that keeps the words may write', () => {
  expect(hasPassed(resultOf('profile')), resultOf('profile').error).toBe(true);
  expect(trialsOf('profile').map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'passed']);
  expect(site.writes().filter((path) => path.startsWith('/profile'))).toEqual(['/profile/api/save']);
});

test('the write of a mere guess is stopped', () => {
  expect(trialsOf('guessed')).toMatchObject([{ outcome: 'stopped', stopped: ['POST /guessed/api/go'] }]);
  expect(site.writes()).not.toContain('/guessed/api/go');
});

test('a candidate that a commit confirms may write, and keeps the form of its locator', () => {
  expect(hasPassed(resultOf('committed')), resultOf('committed').error).toBe(true);
  expect(pickedIn('committed')[0].evidence).toContain('`zq` became `step` in a1b2c3d');
  expect(printChain(healsOf(resultOf('committed'))[0].better)).toBe(`locator('#step')`);
});

test('where a later step fails, the next candidate is tried', () => {
  expect(hasPassed(resultOf('back')), resultOf('back').error).toBe(true);
  expect(trialsOf('back')[0].pick).toBe(1);
});

test('a locator that has come to match several elements goes to the one with its whole name', () => {
  expect(hasPassed(resultOf('several')), resultOf('several').error).toBe(true);
  expect(site.writes().filter((path) => path.startsWith('/several'))).toEqual(['/several/api/save']);
});

test('a click that shows other words is borne out by the write that follows, where no check does', () => {
  expect(hasPassed(resultOf('menu')), resultOf('menu').error).toBe(true);
  expect(trialsOf('menu')).toMatchObject([{ outcome: 'passed', reason: 'effect-differs' }, { outcome: 'passed' }]);
});

test('a check fails on its subject, although another element would make it pass', () => {
  expect(trialsOf('subject')).toMatchObject([{ outcome: 'check-failed', actual: '£0' }]);
});

test.each(['gone', 'success'])('nothing stands in for what is missing: %s', (title) => {
  expect(hasPassed(resultOf(title))).toBe(false);
  expect(trialsOf(title)).toMatchObject([{ outcome: 'no-candidate' }]);
});

test.each([
  ['select', [`getByLabel('Ward')`, `getByRole('option', { name: 'West', exact: true })`]],
  ['switch', [`getByText('Reminders', { exact: true })`]],
  ['tabs', [`getByRole('tab', { selected: true })`]],
  ['toast', [`getByRole('alert').and(locator('[data-kind="error"]'))`]],
  ['behind', [`locator('[role="alert"]')`]],
  ['first', [`locator('tbody').getByRole('row').first()`]],
  ['wrapper', [`getByLabel('Start date')`]],
])('a widget of another shape is found by role and behaviour: %s', (title, locators) => {
  expect(hasPassed(resultOf(title)), resultOf(title).error).toBe(true);
  expect(healsOf(resultOf(title)).map(({ better }) => printChain(better))).toEqual(locators);
});

test.each([
  ['drawn', [{ exact: true }]],
  ['drawn-in-place', [{ exact: false }]],
  ['drawn-without-it', []],
])('a select that the page now draws is opened, and only the same option is clicked: %s', (title, clicks) => {
  expect(hasPassed(resultOf(title)), resultOf(title).error).toBe(clicks.length > 0);
  const steps = allObserved(resultOf(title)).flatMap(({ missingSteps }) => missingSteps);
  expect(steps.map(({ clicksOption }) => clicksOption)).toEqual(clicks);
});

test('a drawn select is guarded as any healed step is, although its locator still matches', () => {
  expect(hasPassed(resultOf('drawn-and-sending-more'))).toBe(false);
  expect(site.writes().filter((path) => path.endsWith('purge'))).toEqual([]);
});

test("a row's menu is found where it has opened, outside the row", () => {
  expect(hasPassed(resultOf('portal')), resultOf('portal').error).toBe(true);
  expect(printChain(healsOf(resultOf('portal'))[0].better)).toBe(
    `getByRole('menuitem', { name: 'Remove', exact: true })`,
  );
});

test('the end of a selector that still matches is kept', () => {
  expect(healsOf(resultOf('rows')).map(({ better }) => printChain(better))).toEqual([`locator('tbody tr')`]);
});

test('a cell is known by its row and its column, and not by its value', () => {
  expect(hasPassed(resultOf('cell')), resultOf('cell').error).toBe(true);
  expect(healsOf(resultOf('cell'))[0].present).toMatchObject({ role: 'gridcell', column: 'Leave' });
});

test('on a page that has settled, a broken step does not wait out its timeout', async () => {
  const run = await runner.run({ purpose: '', mode: 'heal', tests: listed('slow.spec.ts'), commandRun: { folder } });
  expect(run.results[0].error).toContain(`waiting for locator('#nothing')`);
  expect(run.results[0].durationMs).toBeLessThan(LONG_TIMEOUT_MS / 2);
});
