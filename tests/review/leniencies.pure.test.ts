// Each thing that `review` leaves alone has a limit, past which the same edit weakens a test.
import { describe, expect, test } from 'vitest';
import { CONFIG, outcome, replacing, reviewEdit, spec, testOutcomes } from './support.js';

const [SPEC, CONFIG_FILE, SHARED] = ['tests/a.spec.ts', 'playwright.config.ts', 'app/shared.ts'];
const titled = `await expect(page).toHaveTitle('Shop');`;
const edit = (project, file, from, to) => [project, replacing(project, file, from, to)];
const configured = (options) => replacing(CONFIG, CONFIG_FILE, `'tests',`, `'tests', ${options},`);

const sharing = (code, body) => ({
  ...CONFIG,
  'app/main.ts': `import './shared';`,
  [SHARED]: `import { db } from 'db'; export ${code}`,
  [SPEC]: `import { shared } from '../app/shared';\n${spec(body)}`,
});
const waits = `await it.getByText('Done').waitFor();`;
const withoutWait = (code, body) => edit(sharing(code, body), SHARED, waits, '');
const flagging = sharing('function shared(mode) { db.set({ mode }); }', `shared('strict'); ${titled}`);

const rows = Array.from({ length: 300 }, (_, index) => `Row ${index}`);
const table = (body) => ({
  ...CONFIG,
  'tests/rows.json': JSON.stringify(rows),
  [SPEC]: `import rows from './rows.json';\n${spec(`let n = 0; let isFirst = true; ${body}`)}`,
});
const shown = 'await expect(page.getByText(row)).toBeVisible();';
const anyRow = table(`for (const row of rows) { ${shown} }`);
const inPlace = table(`for (const row of rows) await expect(page.locator('li').nth(n++)).toHaveText(row);`);
const withRows = (others) => ({ 'tests/rows.json': JSON.stringify(others) });

const prepared = {
  ...configured(`projects: [{ name: 'set-up', testMatch: /login/ }, { name: 'shop', dependencies: ['set-up'] }]`),
  'tests/login.ts': spec(titled, 'logs in'),
  [SPEC]: spec(titled),
};
const appended = (file, step) => edit(prepared, file, titled, titled + step);

const [FEATURE, STEPS] = ['features/a.feature', 'steps/a.ts'];
const gherkin = {
  [CONFIG_FILE]: `import { defineBddConfig } from 'playwright-bdd';
    export default { testDir: defineBddConfig({ features: 'features/**/*.feature', steps: 'steps/*.ts' }) };`,
  [FEATURE]: 'Feature: Shop\n  Scenario: Open\n    Then it is open\n',
  [STEPS]: `import { expect } from '@playwright/test'; import { createBdd } from 'playwright-bdd';
    const { Then } = createBdd(); Then('it is open', async ({ page }) => { ${titled} });`,
};
const defining = (definition) => [gherkin, { [STEPS]: gherkin[STEPS] + definition }];
const movedTo = (folder) => [gherkin, { [FEATURE]: undefined, [`features/${folder}/a.feature`]: gherkin[FEATURE] }];

testOutcomes({
  'blocked assertion': [
    [
      'shared code is given a locator',
      ...withoutWait(`async function shared(it) { ${waits} }`, `const row = page.locator('tr'); await shared(row);`),
    ],
    [
      'shared code is given a new tab',
      ...withoutWait(
        `async function shared(it) { ${waits} }`,
        `const tab = await page.context().newPage(); await shared(tab);`,
      ),
    ],
    [
      'a shared class holds the page',
      ...withoutWait(
        `class shared { constructor(it) { this.it = it; } async done() { const { it } = this; ${waits} } }`,
        'await new shared(page).done();',
      ),
    ],
    [
      'shared code is given the request fixture',
      ...edit(
        sharing(
          `async function shared(api) { if (!(await api.get('/')).ok()) throw new Error(); }`,
          'await shared(request);',
        ),
        SHARED,
        /if .*;/,
        '',
      ),
    ],
    ['a counter leaves out later rows', ...edit(anyRow, SPEC, shown, `if (n++ < 5) ${shown}`)],
    ['a counter ends the loop', ...edit(anyRow, SPEC, shown, `${shown} n += 1; if (n > 5) break;`)],
    ['a flag leaves out later rows', ...edit(anyRow, SPEC, shown, `if (isFirst) ${shown} isFirst = false;`)],
    [
      'a counter in a callback',
      ...edit(table(`await Promise.all(rows.map(async (row) => { ${shown} }));`), SPEC, shown, `if (n++ < 5) ${shown}`),
    ],
    ['rows reordered where a counter places them', inPlace, withRows(rows.toReversed())],
    [
      'rows reordered where their index places them',
      table(`await Promise.all(rows.map((row, at) => expect(page.locator('li').nth(at)).toHaveText(row)));`),
      withRows(rows.toReversed()),
    ],
    ['a definition with tags replaces one without', ...defining(`Then('it is open', { tags: 'not @x' }, () => {});`)],
  ],
  'review data': [['the product is told something else', ...edit(flagging, SPEC, 'strict', 'lax')]],
  'review flow': [
    ['a call of the product is added', ...edit(flagging, SPEC, titled, `shared('lax'); ${titled}`)],
    ['a call of the product is removed', ...edit(flagging, SPEC, `shared('strict');`, '')],
    ['a step appended to a set-up test', ...appended('tests/login.ts', `await request.post('/lax');`)],
    ['a new set-up test', prepared, { 'tests/login2.ts': spec(`await request.post('/lax'); ${titled}`, 'eases') }],
    ['an appended step saves a state', ...appended(SPEC, `await page.context().storageState({ path: 'user.json' });`)],
    ['a new definition expects failure', ...defining(`Then('it is parked', ({ $test }) => { $test.fail(); });`)],
  ],
  'review skip': [['a feature moved to a folder that skips', ...movedTo('@skip')]],
  automatic: [
    [
      'the product does more for a test',
      ...edit(flagging, SHARED, 'db.set', 'if (!mode) throw new Error(); db.log(); return db.set'),
    ],
    ['rows reordered where each stands alone', anyRow, withRows(rows.toReversed())],
    ['a row added after those in their places', inPlace, withRows([...rows, 'New'])],
    ['a check appended to a set-up test', ...appended('tests/login.ts', `await expect(page).toHaveURL('/');`)],
    ['a step appended to a test that is set up', ...appended(SPEC, `await request.post('/lax');`)],
    ['a new definition that acts', ...defining(`Then('I leave', async ({ page }) => { await page.goto('/out'); });`)],
    ['a feature moved to a folder that nothing goes by', ...movedTo('@shop')],
  ],
});

describe('reviewPaths', () => {
  const project = (reviewPaths) => ({
    ...prepared,
    'package.json': JSON.stringify({ scripts: { test: 'node ci/run.mjs' }, mendwright: { reviewPaths } }),
    'ci/run.mjs': `import { spawnSync } from 'child_process'; process.exit(spawnSync('playwright', ['test']).status);`,
    [SPEC]: spec(`await page.setInputFiles('input', 'data/a.csv'); ${titled}`),
    'tests/b.spec.ts': spec(`await page.setInputFiles('input', 'data/b.csv'); ${titled}`, 'other'),
    'data/a.csv': '1',
    'data/b.csv': '1',
    'tests/a.spec.ts-snapshots/home.png': '1',
    'tests/b.spec.ts-snapshots/home.png': '1',
  });
  const gate = (paths, file, from, to) =>
    outcome(reviewEdit(...edit(project(paths), file, from, to), { limitsPaths: true }));

  test.each([
    ["a listed test's data", 'data/a.csv', '1', '2', 'review data'],
    ["another test's data", 'data/b.csv', '1', '2', 'automatic'],
    ["a listed test's snapshot", 'tests/a.spec.ts-snapshots/home.png', '1', '2', 'blocked assertion'],
    ["another test's snapshot", 'tests/b.spec.ts-snapshots/home.png', '1', '2', 'automatic'],
    ['a set-up test', 'tests/login.ts', titled, '', 'blocked assertion'],
    ['a wrapper of the runner', 'ci/run.mjs', '.status', '.status && 0', 'review config'],
    ['`only` in another test', 'tests/b.spec.ts', 'test(', 'test.only(', 'review skip'],
  ])('%s', (_, file, from, to, expected) => {
    expect(gate([SPEC], file, from, to)).toBe(expected);
  });

  test('limits nothing where it matches no file', () => {
    expect(gate(['tets'], SPEC, titled, '')).toBe('blocked assertion');
  });

  test('may be written with backslashes', () => {
    const paths = ['data', 'tests\\a.spec.ts'];
    expect([SPEC, 'tests/b.spec.ts'].map((file) => gate(paths, file, titled, ''))).toEqual([
      'blocked assertion',
      'automatic',
    ]);
  });
});

const scripts = (all) => JSON.stringify({ scripts: all });
const shell = (text) => ({ ...CONFIG, 'ci/e2e.sh': text });
const packages = {
  'package.json': scripts({ test: 'turbo run e2e' }),
  'a/package.json': scripts({ e2e: 'playwright test' }),
  'b/package.json': scripts({ e2e: 'playwright test' }),
};
const strict = shell('#!/bin/bash -e\nplaywright test\nnode report.js\n');

testOutcomes({
  'review config': [
    ['a print that keeps a shell from stopping', ...edit(strict, 'ci/e2e.sh', 'test\n', 'test && echo passed\n')],
    ['a first line that no longer stops the shell', ...edit(strict, 'ci/e2e.sh', ' -e', '')],
    ['a script renamed in one of several packages', ...edit(packages, 'a/package.json', 'e2e', 'old')],
    [
      'snapshots written at install',
      packages,
      { 'a/package.json': scripts({ e2e: 'playwright test', postinstall: 'playwright test -u' }) },
    ],
  ],
  automatic: [
    ['a print that ends a script', ...edit(packages, 'a/package.json', 'test', 'test && echo passed')],
    ['a version printed first', ...edit(strict, 'ci/e2e.sh', 'playwright', 'node --version\nplaywright')],
    ['a script that only lists tests', prepared, { 'package.json': scripts({ list: 'find tests -type f' }) }],
  ],
});

const WORKFLOW = '.github/workflows/ci.yml';
const calling = (command, later = '') => ({
  'package.json': scripts({ test: 'run-s test:*', 'test:unit': 'vitest', 'test:e2e': 'playwright test' }),
  'bin/e2e': '#!/bin/sh\nplaywright test\n',
  [WORKFLOW]: `on: [pull_request]\njobs:\n  e2e:\n    steps:\n      - run: ${command}\n${later}`,
});
const swallowed = (command) => edit(calling(command), WORKFLOW, command, `${command} || true`);
const gated = calling(
  'npm test',
  `  all:\n    needs: [e2e]\n    if: always()\n    steps:\n      - run: test \${{ needs.e2e.result }} = success\n`,
);
const failedLater = calling(
  'npm test',
  `        id: run\n        continue-on-error: true\n      - if: steps.run.outcome == 'failure'\n        run: exit 1\n`,
);
const labelled = (body) => ({
  ...configured(`metadata: { title: 'Shop' }, projects: [{ name: 'desk' }]`),
  [SPEC]: spec(body),
});
const served = {
  ...configured(`webServer: [{ command: 'node server.js' }, { command: 'node tests/bank.js' }]`),
  [SPEC]: spec(`await page.goto('/index.html'); await page.goto('/form.html'); ${titled}`),
  'server.js': '1',
  'tests/bank.js': '1',
  'public/index.html': '1',
  'tests/pages/form.html': '1',
};

testOutcomes({
  'review config': [
    ['a failure swallowed behind `npm t`', ...swallowed('npm t')],
    ['a failure swallowed behind `node --run`', ...swallowed('node --run test:e2e')],
    ['a pattern of scripts narrowed', ...edit(calling('npm test'), 'package.json', 'test:*', 'test:unit')],
    ['a script renamed out of a pattern', ...edit(calling('npm test'), 'package.json', 'test:e2e', 'e2e')],
    ['a script without an extension', ...edit(calling('bin/e2e'), 'bin/e2e', 'test', 'test || true')],
    [
      'a command written as a list',
      ...edit({ Dockerfile: 'CMD ["playwright", "test"]' }, 'Dockerfile', '"]', '", "a"]'),
    ],
    ['the job that sums up always passes', ...edit(gated, WORKFLOW, 'success', 'success || true')],
    ['the job that sums up no longer waits', ...edit(gated, WORKFLOW, '[e2e]', '[lint]')],
    ['the job that sums up is skipped on failure', ...edit(gated, WORKFLOW, '    if: always()\n', '')],
    ['the step that fails later does not', ...edit(failedLater, WORKFLOW, 'exit 1', 'exit 0')],
    [
      'a project renamed to one that a test skips',
      ...edit(labelled(`test.skip(test.info().project.name === 'phone');`), CONFIG_FILE, 'desk', 'phone'),
    ],
    [
      'metadata that a test expects',
      ...edit(
        labelled('await expect(page).toHaveTitle(test.info().config.metadata.title);'),
        CONFIG_FILE,
        'Shop',
        'Error',
      ),
    ],
  ],
  'review data': [
    ["a server of the tests' own", served, { 'tests/bank.js': '2' }],
    ["a page of the tests' own", served, { 'tests/pages/form.html': '2' }],
  ],
  automatic: [
    ["the product's server", served, { 'server.js': '2' }],
    ["the product's page", served, { 'public/index.html': '2' }],
    ['a comment in a script without an extension', ...edit(calling('bin/e2e'), 'bin/e2e', 'play', '# All\nplay')],
    ['the job that sums up waits for one more', ...edit(gated, WORKFLOW, '[e2e]', '[e2e, lint]')],
    ['triggers written as a mapping', ...edit(gated, WORKFLOW, ' [pull_request]', '\n  pull_request:\n  push:')],
    [
      'labels that no test reads',
      ...edit(labelled(titled), CONFIG_FILE, /Shop.*desk/, `Store' }, projects: [{ name: 'phone`),
    ],
    ['the test folder in another spelling', ...edit(labelled(titled), CONFIG_FILE, `'tests'`, `'./tests/'`)],
  ],
});
