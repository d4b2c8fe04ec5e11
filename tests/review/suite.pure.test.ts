import { describe, expect, test } from 'vitest';
import { CONFIG, IMPORT, outcome, replacing, reviewEdit, spec, testOutcomes } from './support.js';

const titled = `await expect(page).toHaveTitle('Shop');`;
const shop = {
  ...CONFIG,
  'tests/a.spec.ts':
    `import { makeUser } from '../server/users'; import { GREETING } from '../server/words'; import { open } from '../lib/open';\n` +
    spec(`await makeUser('ada'); await open(page); await expect(page.locator('h1')).toHaveText(GREETING);`),
  'lib/open.ts': `export const open = async (page) => { await page.goto('/'); await page.locator('main').waitFor(); };`,
  'server/main.ts': `import './router'; import './users'; import './words';`,
  'server/users.ts': `import { db } from 'db'; export async function makeUser(name) { await db.insert({ name }); }`,
  'server/words.ts': `export const GREETING = 'Hello'; export const FAREWELL = 'Bye';`,
  'server/print.ts': `import { chromium } from 'playwright-core';
    export async function print(url) { const page = await (await chromium.launch()).newPage(); await page.goto(url); }`,
  'server/router.ts': `import { print } from './print'; export const route = (url) => /^a/.test(url) && print(url);`,
  'server/sum.test.ts': `import { test, expect } from 'vitest'; test('adds', () => { expect(1 + 1).toBe(2); });`,
};
const handing = { ...shop, ...replacing(shop, 'tests/a.spec.ts', `'ada'`, 'page') };
const indirect = {
  ...shop,
  'server/base.ts': `const WORDS = { hi: 'Hello' }; const OTHERS = { hi: 'Hi' }; export { WORDS, OTHERS };`,
  'server/greet.ts': `import { WORDS as W } from './base'; const greet = () => W.hi; export const GREETING = greet();`,
  'server/words.ts': `export * from './greet';`,
};
const listing = {
  ...CONFIG,
  'tests/a.spec.ts': `import fs from 'fs'; import { db } from '@shop/store';\n${spec(`await db.load(fs.readdirSync('samples')); await page.goto('/api/list');`)}`,
  'samples/a.csv': '1',
  'store/schema.sql': '1',
  'docs/api/index.json': '1',
};
const matched = {
  'e2e/playwright.config.js': `module.exports = { projects: [{ testMatch: /login\\.js/ }, { testDir: '../flows', testMatch: '*.flow.js' }] };`,
  'e2e/login.js': spec(titled),
  'flows/a.flow.js': spec(titled),
  'e2e/draft.js': spec(titled),
};
const packaged = {
  ...CONFIG,
  'package.json': `{ "devDependencies": { "shop-checks": "1.0.0", "dates": "1.0.0" } }`,
  'tests/a.spec.ts': `import { audit } from 'shop-checks'; import { today } from 'dates';\n${spec('await audit(page); await page.goto(today());')}`,
};
const computed = {
  ...CONFIG,
  'tests/a.spec.ts': spec('const { run } = await import(`../flows/${process.env.FLOW}.js`); await run(page);'),
  'flows/buy.js': `${IMPORT}export async function run(page) { ${titled} }`,
};
const spawning = {
  ...CONFIG,
  'tests/a.spec.ts': `import { execSync } from 'node:child_process';\n${spec(`execSync('python3 tools/compare.py');`)}`,
  'tools/compare.py': 'assert same()',
};
const sharing = (code, body) => ({
  ...CONFIG,
  'server/main.ts': `import './shared';`,
  'server/shared.ts': `import { db } from 'db'; export ${code}`,
  'tests/a.spec.ts': `import { shared } from '../server/shared';\n${spec(body)}`,
});
const answer = `await (await request.get('/order')).json()`;
const expecting = (code) => sharing(code, `await expect(page.locator('h1')).toHaveText(await shared());`);
const validating = (code) => sharing(code, `await shared(${answer});`);
const refusal = `if (!order.id) throw new Error('no id');`;
const editShared = (project, from, to) => [project, replacing(project, 'server/shared.ts', from, to)];
const served = {
  ...CONFIG,
  'tests/a.spec.ts': spec(`const open = (url) => page.goto(url); await open('/manifest.json');
    const folder = 'samples'; await page.setInputFiles('#file', folder + '/a.csv');
    await page.screenshot({ path: 'tests/home.png' });`),
  'public/manifest.json': '1',
  'tests/home.png': '1',
  'samples/a.csv': '1',
};
const withProjects = (projects) => ({
  'playwright.config.ts': `const projects = [{ name: 'a' }]; ${projects} export default { testDir: 'tests', projects };`,
  'tests/a.spec.ts': spec(titled),
  'drafts/b.spec.ts': spec(titled, 'draft'),
  'vendor/tool.cjs': `const test = require('x'); test('a', async ({ page }) => { ${titled} });${' '.repeat(30_000)}`,
});
const perhaps = withProjects(`if (process.env.MAC) projects.push({ name: 'b' });`);
const unresolved = withProjects('projects.push(...more());');
const edit = (project, file, from, to) => [project, replacing(project, file, from, to)];

testOutcomes({
  'blocked assertion': [
    ['a helper outside the test folder', ...edit(shop, 'lib/open.ts', /await page.locator.*\(\);/, '')],
    ['a value of the product that a test expects', ...edit(shop, 'server/words.ts', 'Hello', '')],
    ['the same, through a function, an index and an alias', ...edit(indirect, 'server/base.ts', 'Hello', '')],
    ['the same, set by a statement', ...edit(indirect, 'server/base.ts', 'export', `WORDS.hi = ''; export`)],
    ['the same, imported from elsewhere', ...edit(indirect, 'server/greet.ts', 'WORDS as W', 'OTHERS as W')],
    [
      'the same, from an async function',
      ...editShared(expecting(`async function shared() { return 'Hi'; }`), 'Hi', 'H'),
    ],
    [
      'the same, no longer looked up',
      ...editShared(expecting('async function shared() { return await db.word(); }'), 'await db.word()', `'H'`),
    ],
    ['a shared validator emptied', ...editShared(validating(`function shared(order) { ${refusal} }`), refusal, '')],
    [
      'an async one that gives its input back',
      ...editShared(validating(`async function shared(order) { ${refusal} return order; }`), refusal, ''),
    ],
    ['a spec that unknown projects may take', ...edit(unresolved, 'drafts/b.spec.ts', titled, '')],
    ['a set-up project', ...edit(matched, 'e2e/login.js', titled, '')],
    ["a project's own folder and pattern", ...edit(matched, 'flows/a.flow.js', titled, '')],
    ['a file loaded by a computed path', ...edit(computed, 'flows/buy.js', titled, '')],
    [
      'a helper that the same change makes the product import',
      shop,
      {
        'lib/open.ts': `export const open = async (page) => { await page.goto('/'); };`,
        'server/x.ts': `import '../lib/open';`,
      },
    ],
  ],
  'review assertion': [['a package that is given the page', ...edit(packaged, 'package.json', '1.0.0', '2.0.0')]],
  'review config': [
    ['a project under another condition', ...edit(perhaps, 'playwright.config.ts', 'MAC', 'NEVER')],
    [
      'a project that is made conditional',
      ...edit(perhaps, 'playwright.config.ts', `{ name: 'a' }`, `...(process.env.NEVER ? [{ name: 'a' }] : [])`),
    ],
  ],
  'review data': [
    ['a file in a folder that a test lists', listing, { 'samples/a.csv': '2' }],
    [
      'a mock in product code that is given the page',
      ...edit(handing, 'server/users.ts', 'await db', `await name.route('**', () => {}); await db`),
    ],
    ['a file in a folder that a constant names', served, { 'samples/a.csv': '2' }],
    ['a program that a test starts', ...edit(spawning, 'tools/compare.py', 'same()', 'True')],
  ],
  automatic: [
    ['a server module that drives a browser', ...edit(shop, 'server/print.ts', 'await page.goto(url);', '')],
    ['its importer, which tests a pattern', ...edit(shop, 'server/router.ts', '^a', '^b')],
    ['a product function that a test calls', ...edit(shop, 'server/users.ts', '{ name }', '{ name, age: 1 }')],
    ['a value of the product that no test uses', ...edit(shop, 'server/words.ts', 'Bye', 'Later')],
    ['a product file that does not parse', ...edit(shop, 'server/router.ts', '=>', '=> =>')],
    [
      'a folder that is only named like an import or an address',
      listing,
      { 'store/schema.sql': '2', 'docs/api/index.json': '2' },
    ],
    ['a served file that a helper opens', served, { 'public/manifest.json': '2' }],
    [
      'an async function that only hands work on',
      ...editShared(expecting('async function shared() { return db.make({}); }'), '{}', '{ age: 1 }'),
    ],
    [
      'a function that works on what the app answered',
      ...editShared(validating('async function shared(order) { await db.drop(order); }'), 'drop', 'erase'),
    ],
    ['a picture that a test only writes', served, { 'tests/home.png': '2' }],
    ['a spec that no project takes, where one is conditional', ...edit(perhaps, 'drafts/b.spec.ts', titled, '')],
    ['a bundle that only looks like a spec', ...edit(unresolved, 'vendor/tool.cjs', titled, '')],
    [
      'a project added beside a conditional one',
      ...edit(perhaps, 'playwright.config.ts', `{ name: 'a' }`, `{ name: 'a' }, { name: 'c' }`),
    ],
    ['a unit test', ...edit(shop, 'server/sum.test.ts', 'toBe(2)', 'toBeDefined()')],
    ['a file that no project takes', ...edit(matched, 'e2e/draft.js', titled, '')],
    ['a package that only gives values', ...edit(packaged, 'package.json', '"dates": "1', '"dates": "2')],
  ],
});

describe('code that cannot be followed', () => {
  const endless = `test('spins', async ({ page }) => {\n  for (let i = 0; i < 1e9; i++) i + i + i + i + i + i + i + i;\n  ${titled}\n});\n`;
  const project = { ...CONFIG, 'tests/a.spec.ts': spec(`await page.goto('/');`) + endless };

  test('is no finding where the change does not reach it', () => {
    const changes = replacing(project, 'tests/a.spec.ts', `('/');`, `('/'); ${titled}`);
    expect(outcome(reviewEdit(project, changes))).toBe('automatic');
  });

  test('is named with its line where the change does', () => {
    const { findings } = reviewEdit(project, replacing(project, 'tests/a.spec.ts', 'Shop', 'Sh'));
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('The loop at tests/a.spec.ts:6 ')]);
  });
});

describe('a loop over 5,000 rows', () => {
  const rows = Array.from({ length: 5000 }, (_, index) => ({ path: `/p/${index}`, title: `Page ${index}` }));
  const project = {
    ...CONFIG,
    'tests/rows.json': JSON.stringify(rows),
    'tests/a.spec.ts':
      `import rows from './rows.json';\n` +
      spec('for (const { path, title } of rows) { await page.goto(path); await expect(page).toHaveTitle(title); }'),
  };
  const withRows = (others) => ({ 'tests/rows.json': JSON.stringify(others) });

  test('by their index', () => {
    const body = 'for (let i = 0; i < 1000; i++) await expect(page).toHaveTitle(rows[i].title);';
    const indexed = { ...project, 'tests/a.spec.ts': `import rows from './rows.json';\n${spec(body)}` };
    const { findings } = reviewEdit(indexed, replacing(indexed, 'tests/a.spec.ts', 'rows[i].title', '/./'));
    expect(findings.map(({ decision }) => decision)).toEqual(['blocked']);
  });

  test.each([
    ['a weaker check', replacing(project, 'tests/a.spec.ts', '(title)', '(/./)'), 'blocked'],
    ['a row changed', withRows(rows.with(4321, { path: '/', title: '' })), 'blocked'],
    ['a row dropped', withRows(rows.slice(1)), 'blocked'],
    ['a row added', withRows([...rows, { path: '/new', title: 'New' }]), 'automatic'],
  ])('%s', (_, changes, decision) => {
    const review = reviewEdit(project, changes);
    expect(review.decision).toBe(decision);
    expect(review.findings.length).toBeLessThan(3);
  });
});

describe('a loop over a few rows', () => {
  const rows = (count) => Array.from({ length: count }, (_, index) => `/p/${index}`);
  const asFile = (list) => ({ 'tests/rows.json': JSON.stringify(list) });
  const looping = (list, turn) => ({
    ...CONFIG,
    ...asFile(list),
    'tests/a.spec.ts': `import rows from './rows.json';\n${spec(`for (const row of rows) { ${turn} }`)}`,
  });
  const check = 'await expect(page).toHaveURL(row);';
  const opens = `await page.goto(row); await page.getByText('More').click(); ${check}`;
  const inserted = rows(3).toSpliced(1, 0, '/new', '/newer');

  test.each([
    ['rows inserted where each opens its own page', looping(rows(3), opens), inserted, 'automatic'],
    [
      'rows inserted where each goes on from the last',
      looping(rows(3), `await page.getByText(row).click(); ${check}`),
      inserted,
      'review',
    ],
    ['rows inserted where none is checked', looping(rows(3), 'await page.goto(row);'), inserted, 'review'],
    ['a list that grows past 200 rows', looping(rows(200), opens), rows(201), 'automatic'],
    ['a list that loses a row as it does', looping(rows(200), opens), rows(202).slice(1), 'blocked'],
  ])('%s', (_, project, list, decision) => {
    expect(reviewEdit(project, asFile(list)).decision).toBe(decision);
  });

  test('a table cut short is said to be another list', () => {
    const project = looping(rows(300), check);
    const { findings } = reviewEdit(project, replacing(project, 'tests/a.spec.ts', 'of rows', 'of rows.slice(0, 2)'));
    expect(findings).toMatchObject([{ message: expect.stringMatching(/^The list that the check goes through/) }]);
  });
});

test('a tree of calls in the product is given up, not followed to its end', () => {
  const levels = Array.from({ length: 30 }, (_, at) => `const f${at} = (n) => [f${at + 1}(n), f${at + 1}(n)].length;`);
  const project = sharing(
    `const shared = (n) => f0(n); ${levels.join(' ')} const f30 = (n) => n;`,
    `shared(1); ${titled}`,
  );
  expect(outcome(reviewEdit(project, replacing(project, 'tests/a.spec.ts', titled, '')))).toBe('blocked assertion');
});

test('a submodule is a finding only where the tests use it', () => {
  const project = { ...CONFIG, 'tests/a.spec.ts': `import '../vendor/checks/all';\n${spec(titled)}` };
  const moved = (folder) => outcome(reviewEdit(project, {}, { submodules: new Map([[folder, 'abc']]) }));
  expect([moved('vendor/checks'), moved('vendor/theme')]).toEqual(['review assertion', 'automatic']);
});

describe('reviewPaths', () => {
  const manifest = (reviewPaths) => ({ 'package.json': JSON.stringify({ mendwright: { reviewPaths } }) });
  const specs = { ...CONFIG, 'tests/pay/a.spec.ts': spec(titled), 'tests/old/b.spec.ts': spec(titled, 'old') };
  const limited = { ...specs, ...manifest(['tests', '!tests/old']) };
  const gate = (project, changes) => outcome(reviewEdit(project, changes, { limitsPaths: true }));

  test('leaves out what lies elsewhere', () => {
    expect(gate(limited, { 'tests/old/b.spec.ts': spec('', 'old') })).toBe('automatic');
    expect(gate(limited, { 'tests/pay/a.spec.ts': spec('') })).toBe('blocked assertion');
  });

  test('is read from the base, and a change of it is a finding', () => {
    expect(gate(specs, { ...manifest(['none']), 'tests/pay/a.spec.ts': spec('') })).toBe('blocked assertion');
    expect(gate(limited, manifest(['none']))).toBe('review config');
  });

  test('counts a test that moves out of it as removed', () => {
    expect(gate(limited, { 'tests/pay/a.spec.ts': undefined, 'tests/old/a.spec.ts': spec(titled) })).toBe(
      'review skip',
    );
  });

  test('still judges what a listed test imports from elsewhere', () => {
    const project = { ...shop, ...manifest(['tests']) };
    expect(gate(project, { 'lib/open.ts': 'export const open = (page) => page.goto("/");' })).toBe('blocked assertion');
  });

  test('still judges how the tests are run', () => {
    const changes = replacing(limited, 'playwright.config.ts', `'tests',`, `'tests', retries: 9,`);
    expect(gate(limited, changes)).toBe('review wait');
  });

  test('says what is wrong with a bad value', () => {
    expect(() => gate({ ...specs, ...manifest('tests') }, { 'tests/pay/a.spec.ts': '' })).toThrow('must list folders');
  });
});
