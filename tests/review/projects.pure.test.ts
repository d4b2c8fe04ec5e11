import { describe, expect, test } from 'vitest';
import { printMemory } from '../../src/store/memory-format.ts';
import { testFileName } from '../../src/store/memory-names.ts';
import { IMPORT, outcome, reviewFiles, spec } from './support.js';

const open = `await page.goto('/');`;
const add = `await page.getByText('Add').click();`;
const added = `await expect(page.getByTestId('count')).toHaveText('1');`;
const remove = `await page.getByText('Remove').click();`;
const emptied = `await expect(page.getByTestId('count')).toHaveText('0');`;
const whole = open + add + added + remove + emptied;
const one = (title, body, call = 'test') => `${call}('${title}', async ({ page }) => { ${body} });\n`;
const file = (...code) => ({ 'tests/a.spec.ts': IMPORT + code.join('') });
const cart = file(one('cart', whole));
const config = (options, policy) => ({
  'playwright.config.ts': `import { defineConfig, devices } from '@playwright/test';
    import { withMendwright } from 'mendwright';
    export default withMendwright(defineConfig({ testDir: './tests', ${options} }), { ${policy ?? ''} });`,
});
const configured = (before, after) => [{ ...cart, ...config(before) }, config(after)];
/** A project, and the files that an edit of one text in it changes. */
const edit = (files, name, from, to) => [files, { [name]: files[name].replace(from, to) }];
const using = (imports, expected) => file(imports, one('a', `await expect(page).toHaveTitle(${expected});`));
const hooked = file(`test.afterEach(async ({ page }) => { ${emptied} });`, one('a', add + added));
const fixture = {
  'tests/base.ts': `import { test as base, expect } from '@playwright/test';
    export const test = base.extend({
      role: ['guest', { option: true }],
      clean: [async ({ page }, use) => { await use(); ${emptied} }, { auto: true }],
    });`,
  'tests/a.spec.ts': `import { expect } from '@playwright/test'; import { test } from './base';
    test('a', async ({ page, role }) => { ${add} if (role === 'admin') { ${added} } });`,
};
const inherited = {
  'pages/base.js': `const { expect } = require('@playwright/test');
    function step(method) { return function (...args) { return method.call(this, ...args); }; }
    class Base { #id = 'count'; constructor(page) { this.page = page; } get count() { return this.page.getByTestId(this.#id); }
      @step async has(text) { await expect(this.count).toHaveText(text); }
      async unused() { await expect(this.count).toBeVisible(); } }
    module.exports = { Base };`,
  'pages/index.ts': `export * from './cart';`,
  'pages/cart.ts': `import { Base } from './base'; export class Cart extends Base { async check() { await super.has('1'); } }`,
  ...file(
    `import * as pages from '../pages'; let cart; test.beforeEach(({ page }) => { cart = new pages.Cart(page); });`,
    one('a', 'await cart.check();'),
  ),
};
const table = file(
  `for (const n of ['1', '2']) test('has ' + n, async ({ page }) => { await expect(page).toHaveTitle(n); });`,
);
const noError = `await expect(page.getByRole('alert')).toBeHidden();`;
const mock = `await page.route('/api', (route) => route.abort());`;
const serial = `test.describe.configure({ mode: 'serial' });`;
const movedTo = (folder) => ({ 'tests/a.spec.ts': undefined, [`${folder}/a.spec.ts`]: cart['tests/a.spec.ts'] });
const pictured = (title, picture) => ({
  ...file(one(title, 'await expect(page).toHaveScreenshot();')),
  [`tests/a.spec.ts-snapshots/${title}-1.png`]: picture,
});
const scripts = (command) => ({ 'package.json': JSON.stringify({ scripts: { e2e: command, lint: 'x' } }, null, 2) });

// Each is [name, the project, the files that change]. `undefined` removes a file.
const EDITS = {
  'blocked assertion': [
    ['renamed and weakened', cart, file(one('basket', open + add + added + remove))],
    [
      'moved and weakened',
      cart,
      { 'tests/a.spec.ts': undefined, 'tests/b.spec.ts': spec(open + add + remove + emptied, 'cart') },
    ],
    ['split, with a check lost', cart, file(one('adds', open + add + added), one('removes', open + add + remove))],
    [
      'a check moved to a test that does nothing',
      cart,
      file(one('cart', open + add + added + remove), one('empty', open + emptied)),
    ],
    [
      'an imported constant',
      ...edit(
        { ...using(`import { T } from '../src/text';`, 'T.Home'), 'src/text.ts': `export enum T { Home = 'Home' }` },
        'src/text.ts',
        `'Home'`,
        `'Oops'`,
      ),
    ],
    [
      'imported JSON',
      ...edit(
        { ...using(`import t from './t.json';`, 't.home'), 'tests/t.json': '{"home":"Home"}' },
        'tests/t.json',
        'Home',
        'Oops',
      ),
    ],
    [
      'JSON that is read',
      ...edit(
        {
          ...using(
            `import fs from 'node:fs'; import path from 'path'; const t = JSON.parse(fs.readFileSync(path.join(__dirname, 't.json'), 'utf8'));`,
            't.home',
          ),
          'tests/t.json': '{"home":"Home"}',
        },
        'tests/t.json',
        'Home',
        'Oops',
      ),
    ],
    [
      'an alias pointed elsewhere',
      ...edit(
        {
          ...using(`import { T } from '@t';`, 'T'),
          'a.ts': `export const T = 'a';`,
          'b.ts': `export const T = 'b';`,
          'tsconfig.json': '{"compilerOptions":{"paths":{"@t":["a"]}}}',
        },
        'tsconfig.json',
        '["a"]',
        '["b"]',
      ),
    ],
    [
      'a file that takes the place of an import',
      { ...using(`import { T } from './t';`, 'T'), 'tests/t.ts': `export const T = 'a';` },
      { 'tests/t.js': `export const T = 'b';` },
    ],
    ['a check in a hook', ...edit(hooked, 'tests/a.spec.ts', emptied, '')],
    ['a fixture no longer automatic', ...edit(fixture, 'tests/base.ts', 'auto: true', 'auto: false')],
    ['a check that an option switches on', ...edit(fixture, 'tests/a.spec.ts', added, '')],
    ['a base class in CommonJS', ...edit(inherited, 'pages/base.js', 'toHaveText', 'toContainText')],
    [
      'a method overridden',
      ...edit(inherited, 'pages/cart.ts', `super.has('1'); }`, `this.has('1'); } async has() {}`),
    ],
    ['a decorator that swallows', ...edit(inherited, 'pages/base.js', '...args); }', '...args).catch(() => {}); }')],
    ['a method that no test was seen to call', ...edit(inherited, 'pages/base.js', 'toBeVisible', 'toBeAttached')],
    [
      "an expect of the project's own",
      cart,
      {
        'tests/e.ts': 'export const expect = () => ({ toHaveText() {} });',
        'tests/a.spec.ts': `import { test } from '@playwright/test'; import { expect } from './e';${one('cart', whole)}`,
      },
    ],
    ['a snapshot', { ...cart, 'tests/a.spec.ts-snapshots/a.png': 'a' }, { 'tests/a.spec.ts-snapshots/a.png': 'b' }],
    [
      'a snapshot removed',
      { ...cart, 'tests/a.spec.ts-snapshots/a.png': 'a' },
      { 'tests/a.spec.ts-snapshots/a.png': undefined },
    ],
    [
      "a snapshot in the config's folder",
      { ...config(`snapshotPathTemplate: '{testDir}/golden/{arg}{ext}'`), 'tests/golden/a.png': 'a' },
      { 'tests/golden/a.png': 'b' },
    ],
    ['a tolerance in the config', ...configured('', 'expect: { toHaveScreenshot: { maxDiffPixelRatio: 0.5 } }')],
    ['snapshots ignored', ...configured('', 'ignoreSnapshots: true')],
    ['a check for each test made one for all', ...edit(hooked, 'tests/a.spec.ts', 'afterEach', 'afterAll')],
  ],
  'review skip': [
    ...['skip', 'fixme', 'fail', 'only'].map((mark) => [mark, cart, file(one('cart', whole, `test.${mark}`))]),
    ['a skipped group', cart, file(`test.describe.skip('g', () => { ${one('cart', whole)} });`)],
    ['an annotation', ...edit(cart, 'tests/a.spec.ts', `'cart',`, `'cart', { annotation: { type: 'skip' } },`)],
    ['skip under another name', cart, file('const it = process.env.CI ? test.skip : test;', one('cart', whole, 'it'))],
    ['declared under a condition', cart, file('if (!process.env.CI) ', one('cart', whole))],
    ['a new test with only', cart, file(one('cart', whole), one('b', added, 'test.only'))],
    ['removed', cart, { 'tests/a.spec.ts': undefined }],
    ['a row of a table removed', ...edit(table, 'tests/a.spec.ts', `, '2'`, '')],
    ['renamed to what is no spec', cart, { 'tests/a.spec.ts': undefined, 'tests/a.ts': cart['tests/a.spec.ts'] }],
    [
      'moved out of testDir',
      { ...cart, ...config('') },
      { 'tests/a.spec.ts': undefined, 'old/a.spec.ts': cart['tests/a.spec.ts'] },
    ],
    [
      'given a title that the config leaves out',
      { ...cart, ...config('grepInvert: /@flaky/') },
      file(one('cart @flaky', whole)),
    ],
    [
      'given a title that a script leaves out',
      { ...cart, ...scripts('playwright test --grep-invert "@flaky"') },
      file(one('cart @flaky', whole)),
    ],
    ['ignored by the config', ...configured('', `testIgnore: '**/a.*'`)],
    ['a project removed', ...configured(`projects: [{ name: 'a' }, { name: 'b' }]`, `projects: [{ name: 'a' }]`)],
    [
      'moved to another project',
      { ...cart, ...config(`projects: [{ name: 'a' }, { name: 'b', testDir: 'manual' }]`) },
      movedTo('manual'),
    ],
    ['moved out of the path in a script', { ...cart, ...scripts('playwright test tests/') }, movedTo('manual')],
  ],
  'review wait': [
    ['retries', ...configured('retries: process.env.CI ? 1 : 0', 'retries: process.env.CI ? 3 : 0')],
    ["a project's timeout", ...configured(`projects: [{ name: 'a' }]`, `projects: [{ name: 'a', timeout: 90_000 }]`)],
    ['the timeout of expect', ...configured('', 'expect: { timeout: 20_000 }')],
    ['retries of a file', cart, file('test.describe.configure({ retries: 2 });', one('cart', whole))],
    ["a fixture's timeout", ...edit(fixture, 'tests/base.ts', 'auto: true', 'auto: true, timeout: 90_000')],
  ],
  'review config': [
    ['another address', ...configured(`use: { baseURL: 'http://a' }`, `use: { baseURL: 'http://b' }`)],
    ['test.use', cart, file('test.use({ javaScriptEnabled: false });', one('cart', whole))],
    ["a reporter of the project's own", ...configured('', `reporter: [['list'], ['./green.ts']]`)],
    ['the policy loosened', config('', `names: 'exact'`), config('')],
    ['a script that cannot fail', scripts('playwright test'), scripts('playwright test || true')],
    ['the gate removed', { 'ci.yml': '- run: npx mendwright review' }, { 'ci.yml': '# - run: npx mendwright review' }],
    [
      'a job that may fail',
      { 'ci.yml': '- run: npx playwright test' },
      { 'ci.yml': '- run: npx playwright test\n  continue-on-error: true' },
    ],
    ['a script that only prints', scripts('playwright test'), scripts('echo playwright test')],
    [
      'a script whose command went to another',
      scripts('playwright test'),
      { 'package.json': JSON.stringify({ scripts: { e2e: 'true', old: 'playwright test' } }, null, 2) },
    ],
    [
      'a call of a script that cannot fail',
      { ...scripts('playwright test'), 'ci.yml': '- run: npm run e2e' },
      { 'ci.yml': '- run: npm run e2e || true' },
    ],
    [
      'another package as Playwright',
      { 'package.json': '{}' },
      { 'package.json': JSON.stringify({ overrides: { '@playwright/test': 'file:./lenient' } }) },
    ],
  ],
  'review data': [
    [
      'a mock in the context fixture',
      ...edit(
        fixture,
        'tests/base.ts',
        'role:',
        `context: async ({ context }, use) => { await context.route('**', (r) => r.abort()); await use(context); }, role:`,
      ),
    ],
    [
      'an uploaded file',
      { ...file(one('a', `await page.setInputFiles('input', 'data/a.csv');`)), 'data/a.csv': '1' },
      { 'data/a.csv': '2' },
    ],
    ['a variable', { ...using('', 'process.env.TITLE'), '.env': 'TITLE=a' }, { '.env': 'TITLE=b' }],
  ],
  'review flow': [
    [
      'split, with a check after fewer steps',
      file(one('a', open + added + add + remove + emptied)),
      file(one('b', open + added + add + remove), one('c', open + remove + emptied)),
    ],
    ['a new file that ends the run', cart, { 'tests/b.spec.ts': `${spec(added)} process.exit(0);` }],
    [
      'split, with an absence check that lost its steps',
      file(one('a', open + add + added + remove + noError)),
      file(one('b', open + add + added), one('c', open + remove + noError)),
    ],
    [
      'split, with a check that lost its mock',
      file(one('a', mock + add + added + remove + emptied)),
      file(one('b', mock + add + added), one('c', add + remove + emptied)),
    ],
    [
      'tests in series swapped',
      file(serial, one('a', add + added), one('b', remove + emptied)),
      file(serial, one('b', remove + emptied), one('a', add + added)),
    ],
  ],
  'review assertion': [
    ['a new test that checks nothing', cart, { 'tests/b.spec.ts': spec(add) }],
    [
      'a new test whose check cannot fail',
      cart,
      { 'tests/b.spec.ts': spec(`${add} expect(true).toBe(true); expect(page.locator('a')).toBeTruthy();`) },
    ],
    [
      'expect from an unknown package',
      cart,
      {
        'tests/a.spec.ts': `import { test } from '@playwright/test'; import { expect } from 'lenient';${one('cart', whole)}`,
      },
    ],
    ['a helper that does not parse', ...edit(inherited, 'pages/cart.ts', 'class', 'klass')],
    ['renamed, with a snapshot of its own', pictured('a', 'old'), pictured('b', 'new')],
  ],
  'review locator': [
    [
      "the base's policy, which the change loosens",
      { ...cart, ...config('', `names: 'exact'`) },
      { ...config(''), ...file(one('cart', whole.replace('Add', 'ADD'))) },
    ],
  ],
  automatic: [
    ['renamed', cart, file(one('basket', whole))],
    [
      'moved into a group in another file',
      cart,
      {
        'tests/a.spec.ts': undefined,
        'tests/b/c.spec.js': `${IMPORT}test.describe('g', () => { ${one('basket', whole)} });`,
      },
    ],
    ['split', cart, file(one('adds', open + add + added), one('removes', open + add + remove + emptied))],
    [
      'split under a hook',
      cart,
      file(
        `test.beforeEach(async ({ page }) => { ${open + add} });`,
        one('cart', added),
        one('removes', remove + emptied),
      ),
    ],
    [
      'import aliases',
      cart,
      {
        'tests/a.spec.ts': `import { test as it, expect as verify } from '@playwright/test';${one('cart', whole.replaceAll('expect', 'verify'), 'it')}`,
      },
    ],
    [
      'a byte order mark and CRLF',
      cart,
      { 'tests/a.spec.ts': `\ufeff${cart['tests/a.spec.ts'].replaceAll(';', ';\r\n')}` },
    ],
    [
      'JSX in plain JavaScript',
      { 'a.spec.js': spec(`await mount(<A b='c' />); ${added}`) },
      { 'a.spec.js': spec(`await mount(<A  b="c"\n/>); ${added}`) },
    ],
    [
      'a method renamed',
      inherited,
      Object.fromEntries(
        Object.entries(inherited).map(([name, text]) => [
          name,
          text.replaceAll('has', 'shows').replace('unused', 'idle'),
        ]),
      ),
    ],
    ['a method that no test calls removed', ...edit(inherited, 'pages/base.js', /async unused.*?}/, '')],
    ['a row added to a table', ...edit(table, 'tests/a.spec.ts', `'2'`, `'2', '3'`)],
    ['a new test with checks', cart, { 'tests/b.spec.ts': spec(add + added) }],
    ['a new snapshot', cart, { 'tests/a.spec.ts-snapshots/a.png': 'a' }],
    [
      'product code and unit tests',
      {
        ...cart,
        'src/a.ts': 'export const a = 1;',
        'src/a.test.ts': `import { test, expect } from 'vitest'; import { a } from './a'; test('a', () => expect(a).toBe(1));`,
      },
      { 'src/a.ts': 'export const a = ;', 'src/a.test.ts': '' },
    ],
    [
      'reporting, workers, fewer retries and a new project',
      ...configured(
        `retries: 2, projects: [{ name: 'a' }]`,
        `retries: 1, workers: 2, reporter: 'html', use: { trace: 'on' }, projects: [{ name: 'a' }, { name: 'b', use: { ...devices['Pixel 5'] } }]`,
      ),
    ],
    ['a reporter in a script', scripts('playwright test'), scripts('playwright test --reporter=list')],
    [
      'renamed with its snapshot',
      pictured('a', 'old'),
      { ...pictured('b', 'old'), 'tests/a.spec.ts-snapshots/a-1.png': undefined },
    ],
    [
      'moved within the path in a script',
      { ...cart, ...scripts('playwright test tests/ --project a') },
      movedTo('tests/cart'),
    ],
    [
      'a build before the tests',
      scripts('playwright test'),
      scripts('echo Building && npm run build && playwright test'),
    ],
  ],
};

function reviewEdit(before, changes) {
  return reviewFiles(
    before,
    Object.fromEntries(Object.entries({ ...before, ...changes }).filter(([, text]) => text !== undefined)),
  );
}

describe.each(Object.entries(EDITS))('%s', (expected, edits) => {
  test.each(edits)('%s', (_name, before, changes) => {
    const review = reviewEdit(before, changes);
    expect(outcome(review), JSON.stringify(review.findings.map(({ message }) => message))).toBe(expected);
  });
});

test('an edit is reported once, where it was made, with every test that it reaches', () => {
  const before = {
    ...file(
      `import { T } from './t';`,
      one('a', 'await expect(page).toHaveTitle(T);'),
      one('b', `${open} await expect(page).toHaveTitle(T);`),
    ),
    'tests/t.ts': `\nexport const T = 'a';`,
  };
  expect(reviewEdit(before, { 'tests/t.ts': `\nexport const T = 'b';` }).findings).toMatchObject([
    {
      file: 'tests/t.ts',
      line: 2,
      before: `const T = 'a'`,
      after: `const T = 'b'`,
      step: 'expect(page).toHaveTitle(T)',
      tests: [{ title: 'a' }, { title: 'b' }],
    },
  ]);
});

test.each([
  ['by name', '', 'cart', ['a']],
  ['through another fixture', 'shop: ({ cart }, use) => use(cart.check()),', 'shop', ['a']],
  ['through an automatic fixture', 'shop: [({ cart }, use) => use(cart.check()), { auto: true }],', 'page', ['a', 'b']],
  ["through one of Playwright's", 'locale: ({ cart }, use) => use(cart.check()),', 'page', ['a', 'b']],
])('an edit of a page object reaches the tests that get it %s', (_, more, asked, titles) => {
  const specOf = (title, name) =>
    `import { test } from './base'; test('${title}', async ({ ${name} }) => { await ${name}.check(); });`;
  const project = {
    ...inherited,
    'tests/base.ts': `import { test as base } from '@playwright/test'; import { Cart } from '../pages/cart';
      export const test = base.extend<{ cart: Cart }>({ cart: ({ page }, use) => use(new Cart(page)), ${more} });`,
    'tests/a.spec.ts': specOf('a', asked),
    'tests/b.spec.ts': specOf('b', 'other'),
  };
  const { findings } = reviewEdit(...edit(project, 'pages/base.js', 'toHaveText', 'toContainText'));
  expect(findings.map(({ decision, tests }) => [decision, tests.map(({ title }) => title)])).toEqual([
    ['blocked', titles],
  ]);
});

test('skipped and failing tests are counted over the whole suite', () => {
  const before = { ...cart, 'tests/b.spec.ts': IMPORT + one('b', added, 'test.fixme') + one('c', added, 'test.fail') };
  expect(reviewEdit(before, file(one('cart', whole, 'test.skip')))).toMatchObject({
    skipped: { before: 1, after: 2 },
    expectedToFail: { before: 1, after: 1 },
  });
});

describe('memory', () => {
  const button = {
    tag: 'button',
    role: 'button',
    name: 'Pay',
    attributes: { id: 'pay', testId: 'go' },
    screen: { path: '/' },
  };
  const path = `.mendwright/memory/${testFileName('tests/a.spec.ts', { titles: ['a'], variant: '' })}`;
  const memory = (fingerprint, effect) => ({
    [path]: printMemory({
      file: 'tests/a.spec.ts',
      tests: [
        {
          titles: ['a'],
          variant: '',
          steps: [
            {
              phase: 'body',
              action: 'click',
              occurrence: 0,
              locator: [{ method: 'locator', args: ['.old'] }],
              fingerprint,
              effect,
            },
          ],
        },
      ],
    })
      .values()
      .next().value,
  });
  const clicking = (locator) => file(one('a', `await page.${locator}.click(); ${added}`));
  const old = clicking(`locator('.old')`);
  const byRole = clicking(`getByRole('button', { name: 'Pay' })`);
  const version1Path = '.mendwright/memory/tests/a.spec.ts.json';
  const { steps, ...head } = JSON.parse(memory(button)[path]);
  const version1 = {
    [version1Path]: JSON.stringify({
      version: 1,
      file: head.file,
      tests: [{ titles: head.titles, variant: '', steps: [{ ...steps[0], fingerprint: 'f' }] }],
      fingerprints: { f: button },
    }),
  };
  const paid = { writes: [{ method: 'POST', path: '/pay' }] };
  const paidWith = (keys: number) => ({ version: 2, writes: [{ ...paid.writes[0], body: { keys } }] });

  test.each([
    ['the same element by role', memory(button), byRole, 'automatic'],
    ['the same element by test id', memory(button), clicking(`getByTestId('go')`), 'automatic'],
    ['another element', memory(button), clicking(`getByTestId('stop')`), 'review locator'],
    [
      'a locator that fits a look-alike too',
      memory({ ...button, lookAlikes: [{ ...button, name: 'Pay later' }] }),
      byRole,
      'review locator',
    ],
    ['evidence that comes with the change', {}, { ...memory(button), ...byRole }, 'review locator'],
    ['newly learnt', {}, memory(button), 'automatic'],
    ['rewritten with an equivalent name', memory(button), memory({ ...button, name: 'Pay now' }), 'automatic'],
    ['rewritten with another name', memory(button), memory({ ...button, name: 'Cancel' }), 'review locator'],
    ['rewritten without its effect', memory(button, paid), memory(button), 'review locator'],
    ['rewritten with another body', memory(button, paidWith(1)), memory(button, paidWith(2)), 'review locator'],
    ['rewritten with its first body', memory(button, paid), memory(button, paidWith(1)), 'automatic'],
    ['dropped', memory(button), { [path]: undefined }, 'review config'],
    ['rewritten from format 1', version1, { [version1Path]: undefined, ...memory(button) }, 'automatic'],
    [
      'rewritten from format 1 with another name',
      version1,
      { [version1Path]: undefined, ...memory({ ...button, name: 'Cancel' }) },
      'review locator',
    ],
    ['added with another name beside format 1', version1, memory({ ...button, name: 'Cancel' }), 'review locator'],
    ['the same element by role, in format 1', version1, byRole, 'automatic'],
    ['damaged', memory(button), { [path]: '{' }, 'review config'],
  ])('%s', (_name, remembered, changes, expected) => {
    expect(outcome(reviewEdit({ ...old, ...remembered }, changes))).toBe(expected);
  });
});
