// One red suite in a monorepo, from `heal` through each kind of decision.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { configSource, createProject } from '../../support/project.js';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';

const pair = (make, before, after) => [make(before), make(after)];
const enter = pair((name) => button('', name, 'enter'), 'Authorize', 'Apply credentials');

const SCREENS = {
  unseen: [button('data-testid="profile-keep"', 'Apply', 'keep') + button('', 'Back', 'back')],
  enters: enter,
  'enters-too': enter,
  'also-saves': [
    button('', 'Document', 'create'),
    `<button onclick="send('create').then(() => fetch('/also-saves/api/save', { method: 'POST' }))">Text file</button>`,
  ],
  reworded: pair((text) => button('', 'Store', 'store', text), 'Saved', 'Changes saved'),
  silent: [button('', 'Store', 'store', 'Saved'), `<button onclick="say('Draft saved')">Store</button>`],
  empty: pair((text) => `<h1>Orders</h1><p>${text}</p>`, 'No orders found', 'No matching orders'),
  further: [`<h1>£54</h1>${button('id="buy"', 'Buy', 'buy')}`, `<h1>£0</h1>${button('id="purchase"', 'Buy', 'buy')}`],
};

const clicks = (name) => `await page.getByRole('button', { name: '${name}' }).click();`;
const FILES = {
  'playwright.config.ts': null,
  'e2e/playwright.config.ts': configSource({ config: { ...QUICK, projects: [{ name: 'nightly', default: false }] } }),
  'app/profile.html': '<button data-testid="save-btn">Apply</button>\n',
  'libs/profile.ts': `export const saveButton = (page) => page.getByTestId('save-btn');\n`,
  'e2e/specs/store.md': '# Store\n\n1. Click "Store"\n\n**Expected:** it says "Saved"\n',
  'e2e/保存.spec.ts': spec(
    `import { saveButton } from '../libs/profile';\n`,
    `test.describe.configure({ mode: 'serial' });\n`,
    scenario('unseen', 'await saveButton(page).click();', said()),
    scenario('enters', clicks('Authorize'), said()),
  ),
  'e2e/more.spec.ts': spec(
    scenario('enters-too', clicks('Authorize'), said()),
    scenario('also-saves', clicks('Document'), said()),
    `// spec: specs/store.md\n${scenario('reworded', clicks('Store'), said('Saved'))}`,
    scenario('silent', clicks('Store'), said('Saved')),
    scenario('empty', `await expect(page.getByText('No orders found')).toBeVisible();`),
    scenario(
      'further',
      `await page.locator('#buy').click();`,
      said(),
      `await expect(page.locator('h1')).toHaveText(/54/);`,
    ),
  ),
};

let site, project, healed, commit, writesOfHeal;
const cli = (...args) => project.cli([...args, '-c', 'e2e']);
const failure = (title) => healed.failures.find((each) => each.title === title);
const patchOf = (title, kind = 'locator') =>
  healed.patches.find((patch) => failure(title).patches.includes(patch.id) && patch.kind === kind);

beforeAll(async () => {
  site = await startSite(SCREENS);
  project = createProject(FILES, { env: { BASE_URL: site.url } });
  const git = (...args) => project.run('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.test', ...args]);
  await git('init');
  await git('add', '-A');
  await git('commit', '-m', 'Start');
  project.write({ 'app/profile.html': FILES['app/profile.html'].replace('save-btn', 'profile-keep') });
  await git('commit', '-am', 'Rename the button');
  commit = (await git('rev-parse', '--short', 'HEAD')).stdout.trim();
  const green = await project.test(['-c', 'e2e', '--project=nightly', '--grep-invert', 'unseen']);
  expect(green.exitCode, green.output).toBe(0);
  site.release = 1;
  site.requests.length = 0;
  healed = (await cli('heal', '--project', 'nightly', '--apply', '--json')).json;
  writesOfHeal = site.writes();
});
afterAll(() => site.close());

test('only a failure with evidence is a product bug, and files a defect', () => {
  expect(Object.fromEntries(healed.failures.map(({ title, verdict }) => [title, verdict]))).toEqual({
    unseen: 'test-defect',
    enters: 'intent-change',
    'enters-too': 'intent-change',
    'also-saves': 'undecided',
    reworded: 'intent-change',
    silent: 'product-bug',
    empty: 'undecided',
    further: 'product-bug',
  });
  expect(Object.keys(project.readAll('e2e/defects')).map((name) => name.split('-')[0])).toEqual(['further', 'silent']);
  for (const [file, text] of Object.entries(FILES)) if (file.includes('spec')) expect(project.read(file)).toBe(text);
});

test('without memory, the proposal names the commit, and edits a page object outside the config’s folder', () => {
  expect(patchOf('unseen')).toMatchObject({
    status: 'proposed',
    file: '../libs/profile.ts',
    reason: `\`save-btn\` became \`profile-keep\` in ${commit}`,
  });
});

test('a reworded button is one proposal for all its files, also for a test that an earlier failure kept from running', () => {
  expect(patchOf('enters')).toBe(patchOf('enters-too'));
  expect(failure('enters').cause).toBe(failure('enters-too').cause);
  expect(patchOf('enters').diff.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/more.spec.ts', '+++ b/保存.spec.ts']);
});

test('the fix for a step is offered although its test fails further on', () => {
  expect(patchOf('further')).toMatchObject({ status: 'proposed', caution: expect.stringContaining('further on') });
});

test('a text in the place of a missing one is offered as the new expected value', () => {
  expect(patchOf('empty', 'assertion')).toMatchObject({ old: '"No orders found"', new: '"No matching orders"' });
});

test('heal on some tests keeps what it knew of the others, and a filter that matches nothing changes nothing', async () => {
  const before = project.readAll('e2e/.mendwright');
  const typo = await cli('heal', '--project', 'nightly', 'nowhere');
  expect([typo.exitCode, project.readAll('e2e/.mendwright')]).toEqual([2, before]);

  const { json } = await cli('heal', '--project', 'nightly', '-g', 'silent', '--json');
  expect(json.failures.map(({ title }) => title)).toEqual(['silent']);
  const stored = JSON.parse(project.read('e2e/.mendwright/runs/triage.json'));
  expect(stored.failures).toHaveLength(healed.failures.length);
  expect(stored.failures.find(({ title }) => title === 'further')).toMatchObject(failure('further'));
  expect(project.exists(`e2e/${failure('further').evidence.screenshot}`)).toBe(true);
});

test('a write that a trial stopped is sent only once a person approves, and approve proves before it writes', async () => {
  expect(writesOfHeal).not.toContain('/also-saves/api/save');
  expect(patchOf('also-saves').caution).toContain('POST /also-saves/api/save');

  site.release = 0;
  const refused = await cli('approve', patchOf('also-saves').id, patchOf('unseen').id, '--json');
  expect(refused).toMatchObject({
    exitCode: 1,
    json: { files: ['../libs/profile.ts'], unproven: [{ reason: expect.stringContaining('does not pass with it') }] },
  });
  expect(project.read('libs/profile.ts')).toContain(`getByTestId('profile-keep')`);

  site.release = 1;
  expect((await cli('approve', patchOf('also-saves').id, patchOf('enters').id)).exitCode).toBe(0);
  expect(project.read('e2e/more.spec.ts')).toContain('Text file');
  for (const file of ['e2e/more.spec.ts', 'e2e/保存.spec.ts']) expect(project.read(file)).not.toContain('Authorize');
});

test('a new expected value is approved by itself and with a reason, and never offered beside a lost write', async () => {
  expect(patchOf('silent', 'assertion')).toBeUndefined();
  const { id, ...patch } = patchOf('reworded', 'assertion');
  expect(patch).toMatchObject({ status: 'proposed', old: '"Saved"', new: '"Changes saved"' });
  for (const args of [[id], ['--kind', 'assertion', '--reason', 'x'], [id, patchOf('further').id, '--reason', 'x']]) {
    const refused = await cli('approve', ...args);
    expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('--reason TEXT')]);
  }

  const approved = await cli('approve', id, '--reason', 'the copy was edited');
  expect(approved.exitCode, approved.output).toBe(0);
  expect(project.read('e2e/specs/store.md')).toContain('it says "Changes saved"');
  expect(project.read('e2e/more.spec.ts').match(/(?<=toHaveText\(')[^']*aved/g)).toEqual(['Changes saved', 'Saved']);
  expect(project.read(`e2e/.mendwright/decisions/${id}.json`)).toContain('the copy was edited');
});
