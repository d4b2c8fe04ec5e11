// From two shards, through the merged artifact, to a clone that never ran `heal`.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { browserPath } from '../../support/browser.js';
import { installPackage } from '../../support/install-package.js';
import { createProject } from '../../support/project.js';
import { openPage } from '../../support/report-page.js';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';

const SCREENS = {
  enter: [button('', 'Authorize', 'enter'), button('', 'Apply credentials', 'enter')],
  save: [button('id="save"', 'Save', 'save'), button('class="keep"', 'Save', 'save')],
  price: ['<h1>£54</h1>', '<h1>£0</h1>'],
};
const FILES = {
  '.gitignore': 'node_modules\ntest-results\nblob-report\nblobs\n',
  'specs/price.md': '# price\n\n1. Fill "Password" with "hunter2"\n\n**Expected:** it says "£54"\n',
  'one.spec.ts': spec(
    scenario('enter', `await page.getByRole('button', { name: 'Authorize' }).click();`, said()),
    scenario('save', `await page.locator('#save').click();`, said()),
  ),
  'two.spec.ts': spec(
    `// spec: specs/price.md\n${scenario('price', `await expect(page.locator('h1')).toHaveText('£54');`)}`,
  ),
};

let site, ci, artifact, healed;
const git = (project, ...args) => project.run('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.test', ...args]);
const idOf = (file, kind, status = 'proposed') =>
  healed.patches.find((patch) => patch.file === file && patch.kind === kind && patch.status === status).id;

async function clone() {
  const laptop = createProject({}, { install: false, name: 'scratch', env: { BASE_URL: site.url } });
  laptop.write({ 'package.json': null, '.gitignore': null, 'playwright.config.ts': null });
  await git(laptop, 'clone', ci.root, '.');
  installPackage(laptop.root);
  return laptop;
}

beforeAll(async () => {
  site = await startSite(SCREENS);
  ci = createProject(FILES, {
    config: { ...QUICK, use: { ...QUICK.use, trace: 'retain-on-failure' } },
    env: { BASE_URL: site.url },
  });
  const green = await ci.test();
  expect(green.exitCode, green.output).toBe(0);
  await git(ci, 'init');
  await git(ci, 'add', '-A');
  await git(ci, 'commit', '-m', 'Green');
  site.release = 1;
  for (const shard of [1, 2])
    await ci.test([`--shard=${shard}/2`, '--reporter=blob'], { PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip` });
  await ci.playwright(['merge-reports', '--reporter', 'mendwright/reporter', 'blobs']);
  healed = (await ci.cli(['heal', '--from', 'blobs', '--json'])).json;
  await ci.cli(['report']);
  artifact = join(ci.parent, 'down loads', "night's report");
  cpSync(ci.path('mendwright-report'), artifact, { recursive: true });
});
afterAll(() => site.close());

test('a zip is approved in a fresh clone, one proposal after the other, and its tests pass with healing off', async () => {
  const laptop = await clone();
  laptop.write({
    '../reports.zip': zipSync({ 'mendwright-report/proposals.json': readFileSync(join(artifact, 'proposals.json')) }),
  });
  const approve = (id) => laptop.cli(['approve', id, '--from', '../reports.zip', '--json']);

  site.release = 0;
  const early = await approve(idOf('one.spec.ts', 'locator'));
  expect([early.exitCode, laptop.read('one.spec.ts')], early.output).toEqual([1, FILES['one.spec.ts']]);

  site.release = 1;
  for (const status of ['proposed', 'ready']) {
    const { json, output } = await approve(idOf('one.spec.ts', 'locator', status));
    expect(json, output).toMatchObject({
      files: ['one.spec.ts'],
      unproven: [],
      diff: expect.stringContaining('+  await'),
    });
  }
  expect((await laptop.test(['one'], { MENDWRIGHT: 'off' })).statuses).toEqual({ enter: 'passed', save: 'passed' });
});

test('an artifact that was edited to weaken a check, or to write outside the project, is refused', async () => {
  const laptop = await clone();
  const stored = JSON.parse(readFileSync(join(artifact, 'proposals.json'), 'utf8'));
  const real = stored.proposals.find(({ id }) => id === idOf('one.spec.ts', 'locator'));
  const start = FILES['one.spec.ts'].indexOf("toHaveText('Done')");
  const empty = stored.proposals
    .flatMap(({ bases = {} }) => Object.entries(bases))
    .find(([file]) => file.startsWith('defects'))[1];
  site.requests.length = 0;
  for (const [edit, message] of [
    [{ file: 'one.spec.ts', start, end: start + 18, text: 'toBeAttached()' }, 'review finds more'],
    [{ file: '../outside.md', start: 0, end: 0, text: 'x' }, 'outside the project'],
  ]) {
    const edited = { ...real, edits: [...real.edits, edit], bases: { ...real.bases, '../outside.md': empty } };
    laptop.write({ '../edited/proposals.json': JSON.stringify({ ...stored, proposals: [edited] }) });
    const { exitCode, stderr } = await laptop.cli(['approve', real.id, '--from', '../edited']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect([(await git(laptop, 'status', '--short')).stdout, laptop.exists('../outside.md'), site.requests]).toEqual([
    '',
    false,
    [],
  ]);
});

test('in a copy of the folder every link works, no trace or password lies, and the commands work in a clone', async () => {
  const [laptop, browser] = await Promise.all([clone(), chromium.launch({ executablePath: browserPath })]);
  const { page, rows, detail } = await openPage(browser, pathToFileURL(join(artifact, 'index.html')).href);
  const [links, commands, texts] = [[], [], []];
  for (const each of await rows.all()) {
    await each.click();
    await each.and(page.locator('[aria-current=true]')).waitFor();
    links.push(...(await detail.locator('.facts a').evaluateAll((all) => all.map(({ href }) => href))));
    commands.push(...(await detail.locator('.command code').allTextContents()));
    texts.push(await detail.innerText());
  }
  await browser.close();
  expect(links.map((link) => link.split('.').at(-1))).toEqual(expect.arrayContaining(['md', 'png']));
  expect(links.filter((link) => !existsSync(fileURLToPath(link)) || !fileURLToPath(link).startsWith(artifact))).toEqual(
    [],
  );
  expect(texts.join()).toMatch(/\.zip – where this report was made/);
  const held = ci.readAll('mendwright-report');
  expect(Object.keys(held).filter((name) => /\.zip$|\/\./.test(name))).toEqual([]);
  expect(JSON.stringify(held)).not.toContain('hunter2');

  const decisions = commands.filter((command) => /^npx mendwright (?:approve|reject)/.test(command));
  expect(decisions).toHaveLength(5);
  for (const command of decisions) {
    const { exitCode, output } = await laptop.run('sh', ['-c', command.replace('npx ', 'node_modules/.bin/')]);
    expect(exitCode, [command, output].join('\n')).toBe(0);
    await git(laptop, 'checkout', '.');
    await git(laptop, 'clean', '-fdx', '-e', 'node_modules');
  }
});
