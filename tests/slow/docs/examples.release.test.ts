import { expect, onTestFinished, test, vi } from 'vitest';
import { openQuestions } from '../../../src/report/terminal/questions.js';
import { printScreen } from '../../../src/report/terminal/screen.js';
import { Reader, startSuite } from '../../docs/reader.js';
import { browserPath } from '../../support/browser.js';
import { blocksOf } from '../../support/markdown.js';
import { connect } from '../../support/mcp.js';
import { storedTests } from '../../support/memory.js';
import { createProject } from '../../support/project.js';
import { startShop } from '../../support/shop.js';

vi.setConfig({ testTimeout: 400_000 });

const blockOf = (page, language) => blocksOf(page).find((block) => block.language === language).text;

test('docs/setup.md', async () => {
  const sideOf = (sign) => blockOf('docs/setup.md', 'diff').replace(new RegExp(`^\\${sign}.*\n|^.`, 'gm'), '');
  const [before, after] = [sideOf('+'), sideOf('-')];
  const launch = `  use: { baseURL: process.env.BASE_URL, launchOptions: ${JSON.stringify({ executablePath: browserPath })} },\n`;
  const runnable = (config) => config.replace('  testDir', `${launch}  testDir`);
  const { project } = await startSuite({ files: { 'playwright.config.ts': runnable(before) } });
  const reader = new Reader('docs/setup.md', project);
  // tests/slow/install runs these.
  reader.skips('npm install', 'npm install', 'pnpm add', 'pnpm add');
  await reader.types('npx mendwright init');
  expect(project.read('playwright.config.ts')).toBe(runnable(after));
  await reader.types('npx playwright test');
  const output = await reader.types('npx mendwright doctor');
  reader.sees('mendwright: the set-up works', output, {
    '1.66.1': /playwright +([\d.]+)/.exec(output)[1],
    'chromium 156.0.8078.73 at /usr/bin/chromium': /chromium \d.*/.exec(output)[0],
  });
  await reader.types('npx mendwright init --undo');
  expect(project.read('playwright.config.ts')).toBe(runnable(before));
  reader.hasReadAll();
});

test('docs/heal.md', async () => {
  const { app, project } = await startSuite();
  await project.test();
  Object.assign(app.design, { saveClass: 'primary', order: 'Review order', details: 'Delivery' });
  const reader = new Reader('docs/heal.md', project);
  reader.sees('  proposal', await reader.types('npx mendwright heal', { exitCode: 1 }));
  await reader.types('npx mendwright heal --apply', { exitCode: 1 });
  expect(project.read('pages/profile.ts')).not.toContain('.btn-save');
  await project.test(['--reporter=blob']);
  await reader.types('npx mendwright heal --from', { exitCode: 1 });
  const question = openQuestions(project.root).find(({ id }) => id === 'a3010c31');
  const view = { position: 1, total: 3, notice: [], columns: 80, rows: 24 };
  reader.sees('1 of 3', printScreen({ question, ...view }).replace(/ +$/gm, ''));
  await reader.types('npx mendwright approve');
  expect(project.read('tests/basket.spec.ts')).toContain('Delivery');
  await reader.types('npx mendwright reject');
  // tests/repair and tests/report run these.
  reader.skips('npx mendwright heal --interactive', ...Array(4).fill('npx mendwright approve'));
  reader.hasReadAll();
});

test('docs/report.md', async () => {
  const { app, project } = await startSuite();
  await project.test(['profile']);
  app.design.saveClass = 'primary';
  await project.test(['profile']);
  const reader = new Reader('docs/report.md', project);
  for (const start of ['npx mendwright report --open', 'npx mendwright report --open --since'])
    expect(await reader.opens(start)).toContain('.btn-save');
  await reader.types('npx mendwright report');
  expect(project.read('mendwright-report/index.html')).toContain('.btn-save');
  reader.hasReadAll();
});

test('docs/audit.md', async () => {
  const reader = new Reader('docs/audit.md', (await startSuite()).project);
  await reader.types('npx playwright test');
  reader.sees('weak', await reader.types('npx mendwright audit', { exitCode: 1 }));
  reader.hasReadAll();
});

test('docs/ci.md', async () => {
  const { project } = await startSuite();
  const reader = new Reader('docs/ci.md', project);
  await reader.types('npx playwright test --shard', { env: { PLAYWRIGHT_BLOB_OUTPUT_DIR: 'all-blobs' } });
  expect(project.exists('.mendwright/memory')).toBe(false);
  await reader.types('npx playwright merge-reports');
  expect(storedTests(project, 'tests/basket.spec.ts')).not.toEqual([]);
  reader.hasReadAll();
});

test('docs/english.md', async () => {
  const shop = await startShop();
  onTestFinished(() => shop.close());
  const project = createProject({ 'playwright.config.ts': null });
  const reader = new Reader('docs/english.md', project);
  await reader.types('echo');
  await reader.types('npx mendwright run', { swap: { 'http://localhost:4173': shop.url } });

  const people = ['Ada Lovelace', 'Adam Smith'].map(
    (name) => `<tr><td>${name}</td><td><button>Edit</button></td></tr>`,
  );
  const { app, project: office } = await startSuite({
    files: { 'specs/people.md': '# Edit\n\ngo to /people\nclick Edit\nverify "Saved" is shown\n' },
  });
  app.pages['/people'] = `<h1>People</h1><table>${people.join('')}</table>`;
  const { json } = await office.cli(['run', 'specs/people.md', '--json']);
  reader.sees('specs/people.md', `${json.tests[0].error}\n`);
  reader.hasReadAll();

  const mixed = createProject(
    {
      'tests/drill.spec.ts': blockOf('docs/english.md', 'ts').replace(
        /^test\(/m,
        `test.beforeEach(({ page }) => page.goto('/'));\n$&`,
      ),
      'specs/drill.txt': project.read('drill.txt'),
    },
    { baseURL: shop.url },
  );
  const run = await mixed.test();
  expect(Object.values(run.statuses), run.output).toEqual(['passed', 'passed']);
});

test('docs/routes.md', async () => {
  const { app, project } = await startSuite();
  const reader = new Reader('docs/routes.md', project);
  const env = { ACCOUNTS_PASSWORD: 'open-sesame' };
  await reader.types('npx mendwright route learn', { env, swap: { 'https://accounts.example.com': app.url } });
  reader.sees('balance:', await reader.types('npx mendwright route run', { env }));

  app.design.balance = 'Look up';
  const { output } = await project.cli(['route', 'run', 'balance', '-p', 'customer=Bob', '--hold', '1'], env);
  const swap = { kqd: /on the page ([a-z]+)/.exec(output)[1] };
  expect(await reader.types('npx mendwright route repair', { swap })).toContain('balance: £75.00');
  reader.sees('mendwright: the route', output, swap);
  reader.hasReadAll();
});

test('docs/mcp.md', async () => {
  const { app, project } = await startSuite();
  const { args } = JSON.parse(blockOf('docs/mcp.md', 'json')).servers.mendwright;
  const agent = await connect([`node_modules/.bin/${args[0]}`, ...args.slice(1)], {
    cwd: project.root,
    env: { MENDWRIGHT_BROWSER: browserPath },
  });
  onTestFinished(() => agent.close());

  // A ref is known only once the page is open.
  const elements = { e4: 'textbox "Customer"', e6: 'button "Show balance"', e11: '£54.00' };
  const [calls, answer] = blockOf('docs/mcp.md', '').split('→ ');
  let reply;
  for (const [, tool, written] of calls.matchAll(/^(\w+) +(\{.*\})$/gm)) {
    const input = JSON.parse(written.replace('url,', `url: "${app.url}/accounts",`).replace(/(\w+): /g, '"$1": '));
    reply = await agent.must(tool, { ...input, ref: input.ref && (await agent.ref(elements[input.ref])) });
  }
  expect(reply.text).toBe(answer.trim());
});
