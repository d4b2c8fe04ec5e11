import { expect, test } from 'vitest';
import { printReview } from '../../src/review/output/print-review.ts';
import { CONFIG, IMPORT, reviewEdit, spec } from './support.js';

const FILE = 'tests/a.spec.ts';
const open = (review) => review.findings.filter(({ decision }) => decision !== 'automatic');
const editing = (...bodies) => {
  const [before, after] = bodies.map((lines) => ({ [FILE]: spec(lines.join('\n')) }));
  return reviewEdit({ ...CONFIG, ...before }, after);
};
const everywhere = (lines, from, to) =>
  editing(
    lines,
    lines.map((line) => line.replace(from, to)),
  );
const titled = `await expect(page).toHaveTitle('Shop');`;

test('one rename in several statements is one finding, which shows them all', () => {
  const lines = [`await page.getByTestId('q').fill('tea');`, titled, `await page.getByTestId('q').press('Enter');`];
  expect(open(everywhere(lines, `'q'`, `'search'`))).toMatchObject([
    {
      line: 3,
      alsoAt: [{ line: 5 }],
      after: `page.getByTestId('search').fill('tea')\npage.getByTestId('search').press('Enter')`,
    },
  ]);
});

test('other expected values are findings of their own', () => {
  const lines = [
    `await expect(page.locator('#a')).toHaveText('1');`,
    `await expect(page.locator('#b')).toHaveText('2');`,
  ];
  expect(open(everywhere(lines, /'\d'/, `'0'`))).toHaveLength(2);
});

test('a field that goes from several records is one finding, whatever it held', () => {
  const record = (name) => [`await db.user.create({`, `name: '${name}',`, `slug: '${name}-1',`, `});`];
  const lines = [...record('ada'), ...record('bo'), titled];
  expect(open(everywhere(lines, /slug.*/, ''))).toMatchObject([{ kind: 'data', alsoAt: [{}] }]);
});

test('steps wrapped in a retry are one finding', () => {
  const click = (options) => `await page.getByText('Go').click(${options});`;
  const wrapped = ['await expect(async () => {', click('{ timeout: 900 }'), titled, '}).toPass();'];
  expect(open(editing([click(''), titled], wrapped))).toHaveLength(1);
});

test('a refresh of snapshots is one finding', () => {
  const shots = (text) =>
    Object.fromEntries(['a', 'b', 'c'].map((name) => [`${FILE}-snapshots/${name}.png`, text + name]));
  const review = reviewEdit({ ...CONFIG, [FILE]: spec(titled), ...shots('old') }, shots('new'));
  expect(open(review)).toMatchObject([{ decision: 'blocked', message: expect.stringMatching(/^3 snapshots/) }]);
});

test("an argument of a helper is shown at the helper's call, and is not changed data as well", () => {
  const helper = `${IMPORT}export async function pick(page, name) {
    await page.getByRole('row', { name }).getByRole('button').click();
    await page.getByRole('option', { name }).click();
  }`;
  const calling = (name) => ({
    [FILE]: `import { pick } from './pick';\n${spec(`await pick(page, '${name}');\n${titled}`)}`,
  });
  expect(open(reviewEdit({ ...CONFIG, 'tests/pick.ts': helper, ...calling('Ada') }, calling('Bo')))).toMatchObject([
    { file: FILE, line: 4, kind: 'locator', before: `pick(page, 'Ada')`, after: `pick(page, 'Bo')` },
  ]);
});

test('a line of the old file is marked as one', () => {
  const review = editing([`await page.goto('/');`, titled], [`await page.goto('/');`]);
  expect(printReview(review, 'text', { args: [], failOn: 'review' })).toContain(`${FILE}:4 (old file)`);
});

test('one helper that several page objects start to call is one finding', () => {
  const pages = `class Base { constructor(page) { this.page = page; } async rest() { await this.page.waitForTimeout(9); } }`;
  const lines = (rest) => [
    pages,
    'const [cart, shop] = [new Base(page), new Base(page)];',
    rest('cart'),
    titled,
    rest('shop'),
    titled,
  ];
  expect(
    open(
      editing(
        lines(() => ''),
        lines((name) => `await ${name}.rest();`),
      ),
    ),
  ).toMatchObject([{ alsoAt: [{}] }]);
});

test('a value that is joined from a constant elsewhere is shown where that was edited', () => {
  const kinds = (kind) => ({ 'tests/kinds.ts': `export const KIND = '${kind}';` });
  const body = 'await page.getByLabel("Name").fill(`new ${KIND}`);';
  const project = { ...CONFIG, ...kinds('FILE'), [FILE]: `import { KIND } from './kinds';\n${spec(body + titled)}` };
  expect(open(reviewEdit(project, kinds('Folder')))).toMatchObject([
    { file: 'tests/kinds.ts', after: `const KIND = 'Folder'` },
  ]);
});

test('one rename in a step and in a check is one finding', () => {
  const lines = [`await page.getByLabel('Tea').check();`, `await expect(page.getByLabel('Tea')).toBeEnabled();`];
  expect(open(everywhere(lines, 'Tea', 'Coffee'))).toMatchObject([{ alsoAt: [{ line: 4 }] }]);
});

test('a field whose value stands elsewhere in an expected record is shown where it was added', () => {
  const state = (more) => ({ 'tests/state.ts': `export const STATE = {\n  name: '',\n${more}};` });
  const body = `expect(await page.evaluate('state')).toEqual({ ...STATE });`;
  const project = { ...CONFIG, ...state(''), [FILE]: `import { STATE } from './state';\n${spec(body)}` };
  expect(open(reviewEdit(project, state(`  city: '',\n`)))).toMatchObject([{ file: 'tests/state.ts' }]);
});

test('the removed tests of a loop are each named once', () => {
  const tests = (names) => ({
    [FILE]: `${IMPORT}for (const name of ${JSON.stringify(names)}) test(name, async ({ page }) => { await expect(page).toHaveTitle(name); });`,
  });
  const review = reviewEdit({ ...CONFIG, ...tests(['Ada', 'Bob', 'Cyd']) }, tests(['Ada']));
  expect(printReview(review, 'text', { args: [], failOn: 'review' }).match(/Bob|Cyd/g)).toEqual(['Bob', 'Cyd']);
});

test('an option that a test reads too is one finding', () => {
  const config = (port) => ({ 'playwright.config.ts': `export default { webServer: { port: ${port} } };` });
  const reading = `import config from '../playwright.config';\n${spec(`await page.goto('//host:' + config.webServer.port);`)}`;
  expect(open(reviewEdit({ ...config(80), [FILE]: reading }, config(81)))).toHaveLength(1);
});

test('of a long option, the part that changed is shown', () => {
  const others = Array.from({ length: 9 }, (_, index) => ({ command: `serve ${index}` }));
  const config = (command) => ({
    'playwright.config.ts': `export default { webServer: ${JSON.stringify([...others, { command }])} };`,
  });
  expect(open(reviewEdit(config('real'), config('stub')))).toMatchObject([{ after: `webServer: 'stub'` }]);
});

test('one word renamed in several selectors is one finding', () => {
  const lines = [`await page.click('[data-tab="1"]');`, titled, `await page.click('[data-tab="2"]');`];
  expect(open(everywhere(lines, 'tab', 'pane'))).toMatchObject([{ alsoAt: [{ line: 5 }] }]);
});

test('two options that one constant sets are one finding', () => {
  const scaled = (scale, more) => ({
    [FILE]: `const scale = ${scale};\n${spec(titled + more)}test.use({ deviceScaleFactor: scale, viewport: { width: 900 / scale } });`,
  });
  expect(open(reviewEdit({ ...CONFIG, ...scaled(2, '') }, scaled(3, `\n${titled}`)))).toMatchObject([{ line: 1 }]);
});

test('a dropped entry of a matrix is shown with its list', () => {
  const workflow = (browsers) => ({
    '.github/workflows/ci.yml': `jobs:\n  e2e:\n    strategy:\n      matrix:\n        browser: [${browsers}]\n    steps:\n      - run: npx playwright test\n`,
  });
  expect(open(reviewEdit(workflow('webkit, firefox'), workflow('webkit')))).toMatchObject([
    { before: 'browser: firefox' },
  ]);
});
