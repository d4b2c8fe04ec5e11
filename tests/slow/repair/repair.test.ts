import { afterAll, beforeAll, expect, test } from 'vitest';
import { storedTests } from '../../support/memory.js';
import { createProject } from '../../support/project.js';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';

const rows = (cls) =>
  `<table>${['Ann', 'Bob'].map((name) => `<tr id="row-${name}"><td>${name}</td><td>${button(`class="${cls}"`, 'Remove', `remove-${name}`)}</td></tr>`).join('')}</table>`;
const cards = (box, fold) =>
  ['Folders', 'Labels']
    .map((title) => `<div class="${box}"><h3>${title}</h3>${button(`class="${fold}"`, 'Fold', `fold-${title}`)}</div>`)
    .join('');
const form = (error) =>
  `<label>Email <input oninput="document.querySelector('main p').hidden = true"></label><p class="${error}">Email is required</p>`;
const tasks = (task, done) => `<h1>Tasks</h1><ul><li class="${task} ${done}">Write</li></ul>`;
const rowMenu = (put) =>
  `<table><tr><td>Ines</td><td><button onclick="${put}(document.querySelector('template').content)">More</button></td></tr></table>` +
  `<template><div role="menu">${button('role="menuitem"', 'Remove', 'remove')}</div></template>`;
const wards = (write) => [
  `<select aria-label="Ward" onchange="fetch('api/ward', { method: 'POST' }); say('Done')"><option>East<option>West</select>`,
  `<div role="combobox" aria-label="Ward" onclick="this.nextSibling.hidden = false">East</div><ul role="listbox" hidden>` +
    `<li role="option" onclick="${write ? `fetch('api/${write}', { method: 'POST' });` : ''} say('Done')">West</li></ul>`,
];
const pair = (make, before, after) => [make(before), make(after)];

const SCREENS = {
  shared: pair((id) => button(`id="${id}"`, 'Publish', 'publish'), 'publish', 'go-live'),
  constant: pair((id) => button(`id="${id}"`, 'Export', 'export'), 'export', 'download'),
  map: pair((id) => `<dl><dt>Total</dt><dd class="${id}">£54</dd></dl>`, 'total', 'amount'),
  json: pair((id) => `<dl><dt>Sum</dt><dd class="${id}">£12</dd></dl>`, 'sum', 'figure'),
  template: pair(rows, 'del', 'row-action'),
  container: [cards('box', 'collapse'), cards('card', 'toggle')],
  caller: pair((name) => button('', name, 'save') + button('', 'Cancel', 'cancel'), 'Save changes', 'Save'),
  several: pair(
    (v) =>
      `<label>City <input id="${v}-city"></label>${button(`id="${v === 'a' ? 'a-go' : 'start'}"`, "Let's go", 'go')}`,
    'a',
    'b',
  ),
  absence: pair(form, 'error', 'invalid'),
  state: [tasks('task', 'completed'), tasks('todo', 'is-done')],
  respelled: pair(
    (name) => `<h1>Crew</h1><p class="${name}size">2 aboard</p><ul><li class="${name}row">Ines</li></ul>`,
    'crew-',
    'Crew_',
  ),
  shorter: pair((name) => button('id="park"', name, 'park'), 'Park draft', 'Park'),
  longer: pair((name) => `<label>${name} <input id="mail"></label>`, 'Email', 'Work email'),
  working: pair((id) => button(`id="${id}"`, 'Close', 'close'), 'close', 'shut'),
  broken: pair((id) => button(`id="${id}"`, 'Close', 'close'), 'close', 'shut'),
  portal: pair(rowMenu, 'this.after', 'document.body.append'),
  ward: wards('ward'),
  unsaved: wards(undefined),
  product: pair((id) => button(`data-testid="${id}"`, 'Print', 'print'), 'print', 'printer'),
};

const FILES = {
  'pages/editor.ts': `import type { Page } from '@playwright/test';
export class Editor {
  constructor(readonly page: Page) {}
  get publish() {
    return this.page
      .locator('#publish');
  }
  remove(name: string) {
    return this.page.locator(\`#row-\${name} .del\`);
  }
  panel(title: string) {
    return this.page.locator('.box', { hasText: title });
  }
  press(name: string) {
    return this.page.getByRole('button', { name }).click();
  }
  close() {
    return this.page.locator('#close').click();
  }
}
`,
  'pages/selectors.ts': `export const EXPORT = '#export';\nexport const BASKET = { total: '.total' };\n`,
  'pages/selectors.json': '{ "sum": ".sum" }\n',
  'app/ids.ts': `export const PRINT = 'print';\n`,
  'app/main.ts': `import { PRINT } from './ids';\nconsole.log(PRINT);\n`,
  'tests/objects.spec.ts': spec(
    `import { PRINT } from '../app/ids';\nimport { Editor } from '../pages/editor';\nimport { BASKET, EXPORT } from '../pages/selectors';\nimport map from '../pages/selectors.json' with { type: 'json' };\n`,
    scenario('json', `await expect(page.locator(map.sum)).toHaveText('£12');`),
    scenario('shared', 'await new Editor(page).publish.click();', said()),
    scenario('shared', 'await new Editor(page).publish.click();').replace("'shared'", "'shared again'"),
    scenario('constant', 'await page.click(EXPORT);', said()),
    scenario('map', `await expect(page.locator(BASKET.total)).toHaveText('£54');`),
    scenario('template', `await new Editor(page).remove('Bob').click();`, said()),
    scenario('container', `await new Editor(page).panel('Labels').locator('.collapse').click();`, said()),
    scenario('caller', `await new Editor(page).press('Save changes');`, said()),
    scenario(
      'absence',
      `await expect(page.locator('.error')).toBeVisible();`,
      `await page.getByLabel('Email').fill('a@example.com');`,
      `await expect(page.locator('.error')).toBeHidden();`,
    ),
    scenario('state', `await expect(page.locator('.task.completed')).toHaveText('Write');`),
    scenario(
      'respelled',
      `await expect(page.locator('.crew-size')).toBeVisible();`,
      `await expect(page.locator('.crew-row', { hasText: 'Omar' })).toHaveCount(0);`,
    ),
    scenario('shorter', `await page.getByRole('button', { name: 'Park draft' }).click();`, said()),
    scenario('longer', `await page.getByLabel('Email', { exact: true }).fill('a@example.com');`),
    scenario('working', 'await new Editor(page).close();', said()),
    scenario('broken', 'await new Editor(page).close();', said()),
    scenario(
      'portal',
      `const row = page.getByRole('row', { name: 'Ines' });`,
      `await row.getByRole('button', { name: 'More' }).click();`,
      `await row.getByRole('menuitem', { name: 'Remove' }).click();`,
      said(),
    ),
    ...['ward', 'unsaved'].map((title) =>
      scenario(title, `await page.getByLabel('Ward').selectOption('West');`, said()),
    ),
    scenario('product', 'await page.getByTestId(PRINT).click();', said()),
  ),
  'tests/windows.spec.js':
    `\ufeff${spec(scenario('several', `await page.locator('#a-city').fill('Zürich 🏔');`, `await page.locator('#a-go').click();`, said()))}`
      .replaceAll("'", '"')
      .replaceAll('\n', '\r\n'),
};

let site, project, healed;
const patchOf = (title) => healed.json.patches.find(({ tests }) => tests.some(({ titles }) => titles[0] === title));

beforeAll(async () => {
  site = await startSite(SCREENS, { 'POST /broken/api/close': () => ({ status: site.release ? 500 : 200 }) });
  project = createProject(FILES, { config: QUICK, env: { BASE_URL: site.url } });
  const green = await project.test();
  expect(green.exitCode, green.output).toBe(0);
  site.release = 1;
  healed = await project.cli(['heal', '--apply', '--json']);
});
afterAll(() => site.close());

test('a page object is edited once for all its users, in its own layout', () => {
  expect(project.read('pages/editor.ts')).toContain(
    `this.page\n      .getByRole('button', { name: 'Publish', exact: true });`,
  );
  expect(patchOf('shared')).toMatchObject({ status: 'applied', file: 'pages/editor.ts', line: 6 });
  expect(patchOf('shared again')).toBe(patchOf('shared'));
  const causes = healed.json.failures.filter(({ title }) => title.startsWith('shared')).map(({ cause }) => cause);
  expect(causes).toEqual([causes[0], causes[0]]);
});

test('constants, selector maps and callers are edited where the text stands', () => {
  expect(project.read('pages/selectors.ts')).toBe(
    `export const EXPORT = 'role=button[name="Export"]';\nexport const BASKET = { total: '.amount' };\n`,
  );
  expect(project.read('pages/selectors.json')).toBe('{ "sum": ".figure" }\n');
  expect(project.read('tests/objects.spec.ts')).toContain(`press('Save');`);
});

test('variables are kept', () => {
  const editor = project.read('pages/editor.ts');
  expect(editor).toContain("locator(`#row-${name}`).getByRole('button', { name: 'Remove', exact: true })");
  expect(editor).toContain(`locator('.card', { hasText: title })`);
  expect(editor).toContain(`getByRole('button', { name })`);
});

test('several broken steps are mended in a file with a byte order mark, CRLF and double quotes', () => {
  expect(project.read('tests/windows.spec.js')).toBe(
    FILES['tests/windows.spec.js']
      .replace('locator("#a-city")', 'locator("#b-city")')
      .replace('locator("#a-go")', `getByRole("button", { name: "Let's go", exact: true })`),
  );
});

test('a respelled check is written in its new spelling, and so is a negative check beside it', () => {
  const source = project.read('tests/objects.spec.ts');
  expect(source).toContain(`locator('.Crew_size')).toBeVisible()`);
  expect(source).toContain(`locator('.Crew_row', { hasText: 'Omar' })).toHaveCount(0)`);
});

test("a menu that has left its row is named from the page, with a caution, and the row's other steps stay", () => {
  const { diff, caution } = patchOf('portal');
  expect(diff.match(/^\+ .*/gm)).toEqual([expect.stringContaining(`await page.getByRole('menuitem'`)]);
  expect(caution).toBeTruthy();
});

test('a drawn select gets two clicks, unless they no longer send its write', () => {
  expect(patchOf('ward')).toMatchObject({ kind: 'flow', status: 'proposed', caution: expect.any(String) });
  expect(patchOf('ward').diff).toContain(`getByRole('option'`);
  expect(healed.json.failures.find(({ title }) => title === 'unsaved').verdict).toBe('product-bug');
  expect(healed.json.patches.filter(({ kind }) => kind === 'flow')).toHaveLength(1);
});

test('bulk approval takes a name that lost a word, but no name that gained one, and no check that lost one', async () => {
  const { json } = await project.cli(['approve', '--kind', 'locator', '--json']);
  expect(json.decisions.map(({ id }) => id)).toEqual([patchOf('shorter').id]);
  expect(patchOf('longer').caution).toContain('"Email" became "Work email"');
  expect(patchOf('absence').caution).toContain('lost the word "error"');
  expect(patchOf('state').caution).toContain('lost the word "completed"');
  expect(project.read('tests/objects.spec.ts')).toContain(`locator('.error')).toBeVisible()`);
});

test('once approved by their ids, an absence check follows the repair, and a state stays in its locator', async () => {
  const approved = await project.cli([
    'approve',
    ...['absence', 'state', 'longer', 'portal', 'ward'].map((title) => patchOf(title).id),
  ]);
  expect(approved.exitCode, approved.output).toBe(0);
  const source = project.read('tests/objects.spec.ts');
  expect(source).toContain(`locator('.invalid')).toBeHidden()`);
  expect(source).toContain(`locator('.todo.is-done')).toHaveText('Write')`);
});

test('a patch that would turn a product bug green waits for a person, and --kind passes it over', async () => {
  expect(healed.json.failures.find(({ title }) => title === 'broken').verdict).toBe('product-bug');
  expect(patchOf('working')).toMatchObject({ status: 'proposed', caution: expect.stringContaining('broken') });
  expect((await project.cli(['approve', '--kind', 'locator', '--json'])).json.left).toContain(patchOf('working').id);
  expect(project.read('pages/editor.ts')).toContain(`locator('#close')`);
});

test('a constant that the product imports is not edited', () => {
  expect(project.read('app/ids.ts')).toBe(FILES['app/ids.ts']);
  expect(healed.json.failures.find(({ title }) => title === 'product')).toMatchObject({
    patches: [],
    advice: expect.stringContaining('by hand'),
  });
});

test('memory follows the repair', () => {
  const memory = JSON.stringify(storedTests(project, 'tests/objects.spec.ts'));
  expect(memory).toContain('"args":["button",{"name":"Publish","exact":true}]');
  expect(memory).not.toContain('"args":["#publish"]');
  expect(memory).toContain('"args":["#close"]');
});

test('every patched test passes with healing off', async () => {
  const { statuses } = await project.test(['--grep-invert', 'unsaved|working|broken|product'], { MENDWRIGHT: 'off' });
  expect(Object.values(statuses)).toEqual(Array(16).fill('passed'));
});

test('a rejected heal is not made again', async () => {
  const rejected = await project.cli(['reject', patchOf('working').id, '--reason', 'wrong button']);
  expect(rejected.exitCode).toBe(0);
  expect(project.read(`.mendwright/decisions/${patchOf('working').id}.json`)).toContain('wrong button');
  site.requests.length = 0;
  const run = await project.test(['-g', 'working']);
  expect(run.statuses).toEqual({ working: 'failed' });
  expect(run.output).toContain('a person rejected this heal');
  expect(site.writes()).toEqual([]);
});
