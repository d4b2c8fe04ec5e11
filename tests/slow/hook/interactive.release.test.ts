import { chromium, expect as expectOf } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { renamed } from '../../steps/run-traps.js';
import { OK, startSite } from '../../steps/site.js';
import { button } from '../../steps/traps/markup.js';
import { browserPath } from '../../support/browser.js';
import { storedTests } from '../../support/memory.js';
import { createProject } from '../../support/project.js';
import { runProcess } from '../../support/run-process.js';

const APPS = { desk: `<h1>Desk</h1>${button('Book', 'book', 'was-a')}` };
const CHANGED = { desk: `<h1>Desk</h1>${button('Cancel booking', 'cancel', 'other')}` };
const SPEC = `import { test, expect } from '@playwright/test';
test('books', async ({ page }) => { await page.goto('/desk/'); await page.locator('#was-a').click(); ${OK} });`;

function start(project, args, env) {
  const running = runProcess(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', ...args], {
    cwd: project.root,
    env,
    stdin: 'pipe',
  });
  onTestFinished(() => void running.child.kill());
  let printed = '';
  running.child.stdout.on('data', (chunk) => (printed += chunk));
  const prints = async (pattern) => {
    await expect.poll(() => printed, { timeout: 60_000 }).toMatch(pattern);
    return pattern.exec(printed);
  };
  return { child: running.child, prints, ended: running };
}

/** Each opens the mode, runs the one test, and leaves. */
const MODES = {
  async UI(project) {
    const { child, prints, ended } = start(project, ['--ui-host=127.0.0.1', '--ui-port=0']);
    const [url] = await prints(/http:\S+/);
    const browser = await chromium.launch({ executablePath: browserPath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    await page.getByRole('treeitem', { name: /a\.spec\.js/ }).waitFor();
    await page.getByRole('button', { name: 'Run all' }).click();
    const result = page.getByRole('treeitem', { name: /a\.spec\.js/ }).locator('.codicon-check, .codicon-error');
    await expectOf(result.first()).toBeVisible({ timeout: 60_000 });
    const passed = await result.first().evaluate(({ className }) => className.includes('check'));
    await expectOf(page.getByRole('button', { name: 'Run all' })).toBeEnabled();
    child.kill('SIGINT');
    return { passed, output: (await ended).output };
  },
  async watch(project) {
    const { child, prints, ended } = start(project, [], { PWTEST_WATCH: '1' });
    await prints(/Waiting for file changes/);
    child.stdin.write('\r');
    const [, result] = await prints(/1 (passed|failed)[^]*Waiting for file changes/);
    child.stdin.end('q');
    return { passed: result === 'passed', output: (await ended).output };
  },
};

test.each(Object.keys(MODES))('%s mode learns, heals, and keeps a change red', { timeout: 300_000 }, async (mode) => {
  const site = await startSite(APPS);
  onTestFinished(() => site.close());
  const project = createProject(
    { 'a.spec.js': SPEC },
    { baseURL: site.url, config: { use: { actionTimeout: 5_000 } } },
  );
  expect(await MODES[mode](project)).toMatchObject({ passed: true });
  expect(storedTests(project, 'a.spec.js')).not.toEqual([]);

  site.apps = renamed(APPS);
  expect(await MODES[mode](project)).toEqual({ passed: true, output: expect.stringContaining('healed 1 locator') });

  site.apps = CHANGED;
  expect(await MODES[mode](project)).toMatchObject({ passed: false });
  expect(site.calls('desk')).toEqual(['book', 'book']);
});
