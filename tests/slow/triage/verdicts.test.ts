import { afterAll, beforeAll, expect, test } from 'vitest';
import { REASONS } from '../../../src/model/reasons.ts';
import { createProject } from '../../support/project.js';
import { button, DEADLINE_MS, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';

const later = (ms, code) => `<script>setTimeout(() => { ${code} }, ${ms})</script>`;
const names = new Set();
let visits = 0;

const SCREENS = {
  redrawn: [
    `<button id="info" onclick="say('Done'); this.after('Opens at nine')">Hours</button>`,
    `<button id="more" onclick="say('Done'); this.after('From the early morning')">Hours</button>`,
  ],
  renamed: [button('', 'Authorize', 'login'), button('', 'Apply credentials', 'login')],
  replaced: [button('id="keep"', 'Keep', 'keep'), button('id="wipe"', 'Wipe', 'wipe')],
  slow: [
    '<h1>Dashboard</h1>',
    later(DEADLINE_MS + 2_000, `document.querySelector('main').innerHTML = '<h1>Dashboard</h1>'`),
  ],
  racy: [
    '<h1>Ready</h1>',
    `<h1>Loading</h1>${later(DEADLINE_MS / 2, `document.querySelector('h1').textContent = 'Ready'`)}`,
  ],
  flaky: (release) => `<h1>${release === 1 && visits++ === 0 ? 'Oops' : 'Fine'}</h1>`,
  fixed: (release) => `<h1>${release === 0 ? 'Wrong' : 'Right'}</h1>`,
  total: [
    '<h1>£54</h1>',
    `<h1>£0</h1><script>console.error('no prices'); throw new Error('<b>undefined</b> price')</script>`,
    '<p>Gone</p>',
  ],
  signup: [
    `<label>Name <input></label><button onclick="fetch('/names', { method: 'POST', body: document.querySelector('input').value }).then((answer) => say(answer.ok ? 'Done' : 'No'))">Join</button>`,
  ],
};

const PAGES = {
  'POST /names': ({ body }) => (site.release > 0 && names.has(body) ? { status: 400 } : (names.add(body), {})),
  'POST /reset': () => (names.clear(), {}),
};

const joins = (title) =>
  scenario(
    'signup',
    `await page.getByLabel('Name').fill('Grace');`,
    `await page.getByRole('button').click();`,
    said(),
  ).replace("'signup'", `'${title}'`);

const FILES = {
  'reset.js': `export default () => fetch(process.env.BASE_URL + '/reset', { method: 'POST' }).then(() => {});\n`,
  'specs/login.md': '# Log in\n\n1. Open the page\n2. Click "Authorize"\n\n**Expected:** it says Done\n',
  'tests/app.spec.ts': spec(
    `// spec: specs/login.md\n${scenario('renamed', `await page.getByRole('button', { name: 'Authorize' }).click();`, said())}`,
  ),
  'tests/more.spec.ts': spec(
    scenario('redrawn', `await page.locator('#info').click();`, said()),
    scenario('replaced', `await page.locator('#keep').click();`, said()),
    scenario('slow', `await expect(page.getByRole('heading', { name: 'Dashboard' })).toBeVisible();`),
    scenario('racy', `expect(await page.locator('h1').textContent()).toBe('Ready');`),
    scenario('total', `await expect(page.locator('h1')).toHaveText('£54');`),
  ),
  'tests/unsteady.spec.ts': spec(
    scenario('flaky', `await expect(page.locator('h1')).toHaveText('Fine');`),
    joins('joins'),
    joins('joins too'),
  ),
  'tests/known.spec.ts': spec(
    scenario(
      'fixed',
      `test.fail(true, 'Known bug: defects/heading.md');`,
      `await expect(page.locator('h1')).toHaveText('Right');`,
    ),
  ),
  'defects/heading.md': '# The heading is wrong\n\n**Status:** open\n',
};

let site, project, healed;
const failure = (title) => healed.json.failures.find((each) => each.title === title);
const patchOf = (title, kind) =>
  healed.json.patches.find((patch) => failure(title).patches.includes(patch.id) && patch.kind === kind);

beforeAll(async () => {
  site = await startSite(SCREENS, PAGES);
  project = createProject(FILES, { config: { ...QUICK, globalSetup: './reset.js' }, env: { BASE_URL: site.url } });
  const green = await project.test();
  expect(green.exitCode, green.output).toBe(0);
  site.release = 1;
  healed = await project.cli(['heal', '--json']);
});
afterAll(() => site.close());

test('each failure gets one verdict, and without --apply no file changes', () => {
  expect(Object.fromEntries(healed.json.failures.map(({ title, verdict }) => [title, verdict]))).toEqual({
    renamed: 'intent-change',
    redrawn: 'intent-change',
    replaced: 'undecided',
    slow: 'product-bug',
    racy: 'test-defect',
    total: 'product-bug',
    flaky: 'flake',
    'joins too': 'isolation-defect',
    fixed: 'product-fixed',
  });
  expect(healed.exitCode).toBe(1);
  for (const [file, text] of Object.entries(FILES)) expect(project.read(file)).toBe(text);
  expect(Object.keys(project.readAll('defects'))).toEqual(['heading.md']);
});

test('a trial makes no write that memory does not expect', () => {
  expect(site.writes()).not.toContain('/replaced/api/wipe');
  expect(failure('replaced').summary).toContain('it would have sent POST /replaced/api/wipe');
});

test('a step that redraws the page in another way is proposed with a caution', () => {
  expect(patchOf('redrawn', 'locator')).toMatchObject({ status: 'proposed', caution: REASONS['effect-differs'] });
});

test('an isolation defect names the other test and the value, and a flake is only reported', () => {
  expect(failure('joins too').summary).toBe(
    'The test passes alone, and fails with "tests/unsteady.spec.ts › joins", which enters "Grace".',
  );
  expect(failure('flaky').patches).toEqual([]);
});

test('a product bug shows its evidence and its oracle', () => {
  const { evidence, oracle } = failure('total');
  expect(evidence).toMatchObject({ consoleErrors: ['no prices'], pageErrors: ['<b>undefined</b> price'] });
  expect(project.exists(evidence.screenshot)).toBe(true);
  expect(oracle.kind).toBe('last-green-run');
});

test('a late element gets at most a wait proposal with both timings', () => {
  expect(patchOf('slow', 'wait')).toMatchObject({
    status: 'proposed',
    reason: expect.stringMatching(/within 1 s when green, [\d.]+ s now/),
  });
});

test('approval writes proposals one after the other, with the case and the defect', async () => {
  expect(failure('renamed').oracle).toMatchObject({ kind: 'case', file: 'specs/login.md' });
  for (const ids of [
    [patchOf('racy', 'wait').id, patchOf('fixed', 'skip').id],
    [patchOf('total', 'skip').id],
    [patchOf('renamed', 'locator').id],
  ])
    expect((await project.cli(['approve', ...ids])).exitCode).toBe(0);
  expect(project.read('specs/login.md')).toContain('2. Click "Apply credentials"');
  expect(project.read('tests/app.spec.ts')).toContain(`{ name: 'Apply credentials', exact: true }`);
  expect(project.read('tests/more.spec.ts')).toContain(`await expect(page.locator('h1')).toHaveText('Ready');`);
  expect(project.read('tests/more.spec.ts')).toContain(
    `=> {\n  test.fail(true, 'Known bug: ${failure('total').defect}');\n  await page.goto('/total');`,
  );
  expect(project.read(failure('total').defect)).toContain('Page error: \\<b\\>…\\</b\\> price');
  expect(project.read('tests/known.spec.ts')).toBe(FILES['tests/known.spec.ts'].replace(/ {2}test\.fail.*\n/, ''));
  expect(project.read('defects/heading.md')).toContain('**Status:** closed');
});

test('a proposal whose source has changed is refused', async () => {
  project.write({ 'tests/more.spec.ts': `// edited\n${project.read('tests/more.spec.ts')}` });
  const refused = await project.cli(['approve', patchOf('slow', 'wait').id]);
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toContain('tests/more.spec.ts has changed since');
});

test('a known bug is quiet until it fails in another way', async () => {
  expect(await project.cli(['heal', '-g', 'total', '--json'])).toMatchObject({ exitCode: 0, json: { failures: [] } });
  site.release = 2;
  const [again] = (await project.cli(['heal', '-g', 'total', '--json'])).json.failures;
  expect(again).toMatchObject({ verdict: 'product-bug', summary: expect.stringContaining('now fails in another way') });
});
