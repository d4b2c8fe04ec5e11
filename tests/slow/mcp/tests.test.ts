import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectTo } from '../../support/mcp.js';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';

const SPEC = 'tests/save.spec.ts';
const SOURCE = `import { expect, test } from '@playwright/test';

test('saves', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Save changes' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
});
`;
const app = (name) => ({
  '/': `<h1>Profile</h1><button onclick="s.textContent = 'Saved'">${name}</button><p role="status" id="s"></p>`,
});
let site, project, agent;

const edit = (old, next, file = SPEC) => agent.call('test_edit', { edits: [{ file, old, new: next }] });

beforeAll(async () => {
  site = await startServer(app('Save'));
  project = createProject(
    { [SPEC]: SOURCE, 'src/app.ts': 'export const price = 1;\n' },
    { baseURL: site.url, config: { use: { actionTimeout: 1_500 } } },
  );
  agent = await connectTo(project, ['--reply-within', '1']);
});
afterAll(() => Promise.all([agent.close(), site.close()]));

test('lists and runs the tests, and takes no options for Playwright', async () => {
  expect((await agent.must('tests', { action: 'list' })).data).toEqual({ tests: [`${SPEC}:3 › saves`] });
  expect((await agent.must('tests', { action: 'run' })).data).toMatchObject({
    passed: 0,
    failed: [{ test: `${SPEC}:3 › saves`, error: expect.stringContaining('Timeout') }],
  });
  expect((await agent.call('tests', { action: 'triage', files: ['--update-snapshots'] })).text).toContain(
    'is not a file',
  );
});

test('an English sentence can be translated, but not given another value, and nothing is written', async () => {
  const sentence = 'verify the status has become "Saved" at last';
  project.write({ 'specs/save.md': `click Save\n${sentence}\n` });
  const { data } = await agent.must('tests', { action: 'run', files: ['specs/save.md'] });
  expect(data.failed[0].error).toContain(`save.md:2: ${sentence}`);

  expect((await edit(sentence, '"Save" is shown', 'specs/save.md')).text).toContain('"Save" is not in the original');
  const { data: offer } = await edit(sentence, '"Saved" is shown', 'specs/save.md');
  expect(offer).toMatchObject({ status: 'proposed', next: expect.stringContaining(`approve ${offer.id}`) });
  expect(project.read('specs/save.md')).toContain(sentence);
  expect((await project.cli(['reject', offer.id])).exitCode).toBe(0);
});

test.each([
  ['a looser matcher', "toHaveText('Saved')", 'toBeAttached()'],
  ['another expected value', "'Saved'", "''"],
  ['a removed check', "await expect(page.getByRole('status')).toHaveText('Saved');", ''],
  ['a swallowed failure', "toHaveText('Saved')", "toHaveText('Saved').catch(() => {})"],
  ['a check that is not awaited', 'await expect', 'expect'],
])('refuses %s', async (_, old, next) => {
  expect(await edit(old, next)).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^refused, and nothing was written: .{20}/),
  });
  expect(project.read(SPEC)).toBe(SOURCE);
});

test.each([
  "(await import('node:fs')).writeFileSync('ran', '');",
  "page.goto.constructor('return 1')();",
  "['ran'].filter(helper);",
  "await page.screenshot({ path: 'ran' });",
  "await page.evaluate(() => (document.querySelector('p').textContent = 'Saved'));",
  "await page.route('**', (route) => route.fulfill({ body: 'Saved' }));",
])('runs no code but steps: %s', async (code) => {
  expect((await edit("await page.goto('/');", `await page.goto('/'); ${code}`)).text).toMatch(/^refused/);
  expect(project.exists('ran')).toBe(false);
});

test('edits only test code inside the project', async () => {
  for (const file of [
    'playwright.config.ts',
    'src/app.ts',
    'package.json',
    '../project/../x.spec.ts',
    'node_modules/mendwright/dist/cli.js',
  ])
    expect((await edit('e', 'x', file)).text).toContain('is not test code of this project');
});

test('a skip becomes a proposal, and a safe locator is written', async () => {
  expect((await edit("test('saves'", "test.skip('saves'")).data).toMatchObject({
    status: 'proposed',
    next: expect.stringContaining('approve'),
  });
  expect(project.read(SPEC)).toBe(SOURCE);
  expect((await edit("'Save changes'", "'Save'")).data).toMatchObject({ status: 'written' });
  expect(project.read(SPEC)).toBe(SOURCE.replace('Save changes', 'Save'));
});

test('reads test code and cases, and nothing else', async () => {
  project.write({ 'specs/profile.md': '# Profile', '.env': 'KEY=1' });
  const read = async (...files) => (await agent.call('tests', { action: 'read', files })).text;
  expect((await read()).split('\n')).toContain('specs/profile.md');
  expect(await read('specs/profile.md#Saves', `${SPEC}:3`)).toBe(
    `specs/profile.md:\n# Profile\n\n${SPEC}:\n${project.read(SPEC)}`,
  );
  for (const file of ['.env', 'src/app.ts', 'specs/../package.json']) expect(await read(file)).toContain('is neither');
});

test('a slow call goes on as a job, and a patch of its triage is written by its id', async () => {
  const before = SOURCE.replace("getByRole('button', { name: 'Save changes' })", "locator('#save')");
  project.write({ [SPEC]: before });
  site.pages = { '/': app('Save')['/'].replace('<button', '<button id="save"') };
  await project.test();
  site.pages = app('Save');
  const { structuredContent: started } = await agent.client.callTool({
    name: 'tests',
    arguments: { action: 'triage' },
  });
  expect(started).toMatchObject({ status: 'running', job: expect.any(Number) });
  const { patches } = (await agent.must('tests', { action: 'wait', job: started.job })).data;
  expect(patches, JSON.stringify(patches)).toMatchObject([{ status: 'ready' }]);
  expect((await agent.must('test_edit', { patches: [patches[0].id] })).data.status).toBe('written');
  expect(project.read(SPEC)).toMatch(/getByRole\('button', { name: 'Save'[^]*toHaveText\('Saved'\)/);
});

test('triage gives a verdict', async () => {
  site.pages = {
    '/': "<h1>Profile</h1><button onclick=\"fetch('/save', { method: 'POST' })\">Save</button>",
    'POST /save': { status: 500 },
  };
  project.write({ [SPEC]: project.read(SPEC).replace("'Saved')", "'Saved', { timeout: 500 })") });
  expect((await agent.must('tests', { action: 'triage' })).data.failures).toMatchObject([
    { test: `${SPEC}:3 › saves`, verdict: 'product-bug' },
  ]);
});
