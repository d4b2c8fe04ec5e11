import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';
import { startShop } from '../../support/shop.js';

const DRILL = 'search for a drill, open the first result, add it to the cart, verify the cart shows 1 item\n';
const PASSWORD = 'analytical-engine';

let shop;
beforeAll(async () => void (shop = await startShop()));
afterAll(() => shop.close());

test('the sentence passes with no config and no memory, replays from a seed through the redesign, and fails on a wrong cart', async () => {
  const project = createProject({ 'playwright.config.ts': null, 'drill.txt': DRILL });
  const run = (env, ...options) => ((shop.env = env), project.cli(['run', 'drill.txt', '--url', shop.url, ...options]));

  const first = await run({});
  expect(first.exitCode, first.output).toBe(0);
  expect(first.stdout).toMatch(
    /✓ open the first result +built-in\n +clicked link "Cordless drill".*\n +getByRole\('listitem'\)\.first\(\)\.getByRole\('link'\)\.click\(\)/,
  );
  const memory = project.readAll('.mendwright/memory');

  project.write({
    'seed.spec.ts': `import { test } from '@playwright/test';
    import { writeFileSync } from 'node:fs';
    test('seed', async ({ page }) => { await page.goto('${shop.url}'); writeFileSync('seeded', ''); });`,
  });
  const wrong = await run({ SHOP_REDESIGN: '1', SHOP_BUG: 'cart-count' }, '--json');
  const [outcome] = wrong.json.tests;
  expect(wrong.exitCode).toBe(1);
  expect(outcome.steps.map(({ status, means }) => `${status} ${means}`)).toEqual([
    ...Array(3).fill('passed memory'),
    'failed memory',
  ]);
  expect(outcome.error).toMatch(/drill.txt:1: verify the cart shows 1 item[^]*toHaveText[^]*"Cart 2"/);
  expect(project.readAll('.mendwright/memory')).toEqual(memory);
  expect(readdirSync(project.root).sort()).toEqual([
    '.gitignore',
    '.mendwright',
    'drill.txt',
    'node_modules',
    'package.json',
    'seed.spec.ts',
    'seeded',
  ]);
});

test("inside a project it starts from the seed's set-up, and keeps secrets out of everything it writes", async () => {
  shop.env = { SHOP_REDESIGN: '1' };
  const project = createProject(
    {
      'tests/fixtures.ts': `import { test as base } from '@playwright/test';
        export const test = base.extend<{ path: string }>({ path: '/sign-in' });`,
      'tests/seed.spec.ts': `import { test } from './fixtures';
        test.describe('Seed', () => { test('seed', async ({ page: start, path }) => { await start.goto(path); }); });`,
      'specs/account.md': `# Account\n## Signs in\n1. Log in as $SHOP_USER with password $SHOP_PASSWORD\n   - expect: the page shows "Signed in as"
        \n## Is unclear\ntype $SHOP_PASSWORD into Password\nclick the link in the menu\nverify "x" is shown\n## Buys\n${DRILL}`,
    },
    {
      config: {
        testDir: 'tests',
        reporter: [['line'], ['json', { outputFile: 'out/report.json' }], ['blob', { outputDir: 'blob' }]],
      },
    },
  );
  const env = { BASE_URL: shop.url, SHOP_USER: 'ada@example.com', SHOP_PASSWORD: PASSWORD };
  const { json, exitCode, output } = await project.cli(['run', 'specs', '--json'], env);
  expect(
    json.tests.map(({ file, line, status }) => `${file}:${line} ${status}`),
    output,
  ).toEqual(['specs/account.md:2 passed', 'specs/account.md:6 failed', 'specs/account.md:10 passed']);
  expect(exitCode).toBe(1);
  expect(json.tests[1].error).toMatch(
    /specs.account.md:8: click the link in the menu\n.*fits 2 elements[^]*write: the "Sign in" link/,
  );
  expect(json.tests[1].steps.map(({ status }) => status)).toEqual(['passed', 'failed', 'not run']);
  const merged = await project.playwright(['merge-reports', 'blob', '--reporter=json']);
  const written = JSON.stringify([
    output,
    merged.output,
    ...['.mendwright', 'test-results', 'out'].map((folder) => project.readAll(folder)),
  ]);
  expect(written).not.toContain(PASSWORD);
  expect(JSON.stringify(project.readAll('.mendwright'))).not.toContain(env.SHOP_USER);
  expect(readdirSync(project.path('tests')).sort()).toEqual(['fixtures.ts', 'seed.spec.ts']);
});

test('mendwright/english: a remembered step is healed and proven, never asks a model again, and a new choice is a proposal', async () => {
  const form = (button, action = '/api/save') =>
    `<h1>Profile</h1><label>Name <input></label><button onclick="fetch('${action}', { method: 'POST' }).then(() => out.textContent = 'Stored')">${button}</button><p id=out></p>`;
  const app = await startServer({
    '/healed': form('Save changes'),
    '/dead': form('Save changes'),
    '/renamed': form('Log in'),
    '/model': `<label>Name <input></label><button onclick="out.textContent = 'Stored'">Send</button><p id=out></p>`,
    '*': '',
  });
  const choice = { step: 'dispatch the profile', element: 'Send', action: 'click' };
  const model = await startServer({
    '*': { json: { choices: [{ message: { content: JSON.stringify(choice) }, finish_reason: 'stop' }] } },
  });
  const project = createProject(
    {
      'english/healed.txt': 'go to /healed, click Save, verify "Stored" is shown',
      'english/dead.txt': 'go to /dead, click Save, verify "Stored" is shown',
      'english/renamed.txt': 'go to /renamed, sign in, verify "Stored" is shown',
      'a.spec.ts': `import { test } from '@playwright/test';
        import { english, englishTests } from 'mendwright/english';
        englishTests('english');
        test('model', async ({ page }) => {
          await page.goto('/model');
          await english(page, \`type "user \${Date.now()}" into Name\`);
          await english(page, 'dispatch the profile, verify "Stored" is shown');
        });`,
    },
    {
      config: { use: { actionTimeout: 3000 }, expect: { timeout: 2000 } },
      env: { BASE_URL: app.url, MENDWRIGHT_MODEL_URL: model.url, MENDWRIGHT_MODEL: 'm' },
    },
  );
  const first = await project.test();
  expect(first.statuses, first.output).toEqual({
    dead: 'passed',
    healed: 'passed',
    renamed: 'passed',
    model: 'passed',
  });
  const [calls, memory] = [model.requests.length, project.readAll('.mendwright/memory')];
  expect(calls).toBeGreaterThan(0);

  Object.assign(app.pages, {
    '/healed': form('Save'),
    '/dead': form('Save', '/api/other'),
    '/renamed': form('Sign in'),
  });
  const second = await project.test();
  expect(second.statuses, second.output).toEqual({
    dead: 'failed',
    healed: 'passed',
    renamed: 'failed',
    model: 'passed',
  });
  expect(second.test('healed').annotations.map(({ type }) => type)).toContain('healed');
  expect(second.output).toContain(
    "proposal    await page.getByRole('button', { name: 'Sign in', exact: true }).click();",
  );
  expect(model.requests).toHaveLength(calls);
  expect(project.readAll('.mendwright/memory')).toEqual(memory);

  const approval = await project.cli(['approve', /to accept +npx mendwright approve (\w+)/.exec(second.output)[1]]);
  expect(approval.exitCode, approval.output).toBe(0);
  expect((await project.test(['--grep', 'renamed'])).statuses).toEqual({ renamed: 'passed' });
  await Promise.all([app.close(), model.close()]);
});

test('a remembered yes goes only to the question that it was for', async () => {
  const people = (question, ...names) =>
    `<ul>${names.map((name) => `<li>${name} <button onclick="if (confirm('${question} ${name}?')) fetch('/api/${question.toLowerCase()}', { method: 'POST' })">Remove</button>`).join('')}</ul>`;
  const app = await startServer({
    '/same': people('Drop', 'Ada', 'Bob'),
    '/other': people('Hide', 'Ada', 'Bob'),
    '*': '',
  });
  const project = createProject(
    {
      'english/same.txt': 'go to /same, click the first Remove button, accept the confirmation, verify "Ada" is shown',
      'english/other.txt':
        'go to /other, click the first Remove button, accept the confirmation, verify "Ada" is shown',
      'a.spec.ts': `import { englishTests } from 'mendwright/english';\nenglishTests('english');`,
    },
    { env: { BASE_URL: app.url } },
  );
  const first = await project.test();
  expect(first.statuses, first.output).toEqual({ same: 'passed', other: 'passed' });
  const memory = JSON.stringify(project.readAll('.mendwright/memory'));
  expect(memory).toContain('question');
  expect(memory).not.toMatch(/Drop|Hide/);

  Object.assign(app.pages, { '/same': people('Drop', 'Cyd', 'Ada'), '/other': people('Erase', 'Ada', 'Bob') });
  const second = await project.test();
  expect(second.statuses, second.output).toEqual({ same: 'passed', other: 'failed' });
  expect(second.output).toContain('The page asked another question, "Erase Ada?", and got no for an answer.');
  expect(app.requests.map(({ path }) => path)).not.toContain('/api/erase');
  await app.close();
});

test('one run reports every sentence that cannot be read, and a translation waits for a person once', async () => {
  const app = await startServer({
    '/': '<h1>Stock</h1><label>Town <input></label><table><tr><th>Part<th>Left<tr><td>Hinge<td>4</table><a href=/next>More</a>',
    '/next': `<h1>More</h1><label>Postal area <input></label><button onclick="fetch('/api/save', { method: 'POST' })">Save</button>`,
    '*': '',
  });
  const translation = JSON.stringify({ sentences: ['the "Left" of "Hinge" is "4"'] });
  const model = await startServer({ '*': { json: { choices: [{ message: { content: translation } }] } } });
  const project = createProject(
    {
      'many.txt':
        'type "Leeds" into "City"\nverify the remainder of Hinge is 4\nclick More\ntype "N1" into "Area code"\nclick Save\nenter a valid email',
      'one.txt': 'verify the remainder of Hinge is 4',
    },
    { config: { expect: { timeout: 1000 } }, env: { BASE_URL: app.url } },
  );
  const env = { MENDWRIGHT_MODEL_URL: model.url, MENDWRIGHT_MODEL: 'm' };
  const { json, output } = await project.cli(['run', 'many.txt', 'one.txt', '--json'], env);
  const [many, one] = json.tests;
  expect(many.error.match(/many.txt:\d|would run .*/g), output).toEqual([
    'many.txt:1',
    'would run   type "Leeds" into the "Town" field',
    'many.txt:2',
    'would run   the "Left" of "Hinge" is "4"',
    'many.txt:4',
    'would run   type "N1" into the "Postal area" field',
    'many.txt:6',
  ]);
  expect(app.requests.map(({ path }) => path)).not.toContain('/api/save');
  expect(one.status).toBe('failed');

  const calls = model.requests.length;
  expect((await project.cli(['approve', /approve (\w+)/.exec(one.error)[1]])).exitCode).toBe(0);
  const approved = await project.cli(['run', 'one.txt'], env);
  expect(approved.exitCode, approved.output).toBe(0);
  expect(approved.stdout).toMatch(
    /read as: the "Left" of "Hinge" is "4"\n +looked at text "4" in the row for "Hinge", under "Left", and found "4"/,
  );
  expect(model.requests).toHaveLength(calls);
  await Promise.all([app.close(), model.close()]);
});

test.each([
  [['missing.txt'], 'there is no file missing.txt.'],
  [['drill.txt', '--url', 'ftp://x'], '--url "ftp://x" is not an address such as http://localhost:3000.'],
])('run %j cannot run', async (args, message) => {
  const { exitCode, stderr } = await createProject({ 'playwright.config.ts': null, 'drill.txt': DRILL }).cli([
    'run',
    ...args,
  ]);
  expect([exitCode, stderr.trim()]).toEqual([2, `mendwright: ${message}`]);
});
