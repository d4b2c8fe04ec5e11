import { expect, onTestFinished, test } from 'vitest';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';
import { createFolder } from '../../support/folder.js';
import { configSource, createProject } from '../../support/project.js';
import { startRepository } from './repository.js';
import { runAction } from './runner.js';

const SCREENS = {
  save: [button('id="save"', 'Save', 'save'), button('id="save-draft"', 'Save', 'save')],
  send: [button('', 'Send now!', 'send'), button('', 'Send now', 'send')],
  enter: [button('', 'Log in', 'enter'), button('', 'Sign in', 'enter')],
};
const clicking = (name, locator) => scenario(name, `await page.${locator}.click();`, said());
const FILES = {
  'e2e/playwright.config.ts': `import { appendFileSync } from 'node:fs';
appendFileSync(process.env.SEEN_BY_TESTS, JSON.stringify(process.env));\n${configSource({ config: QUICK })}`,
  'e2e/a.spec.ts': spec(
    clicking('save', `locator('#save')`),
    clicking('send', `getByRole('button', { name: 'Send now!' })`),
  ),
  'e2e/b.spec.ts': spec(clicking('enter', `getByRole('button', { name: 'Log in' })`)),
};

test('from two shards to a pull request with a commit for each automatic repair, and none for a proposal', async () => {
  const site = await startSite(SCREENS);
  onTestFinished(() => site.close());
  const storage = createFolder();
  const env = { BASE_URL: site.url, SEEN_BY_TESTS: storage.path('seen') };
  const project = createProject(FILES, { env });
  const green = await project.test(['-c', 'e2e']);
  expect(green.exitCode, green.output).toBe(0);
  const { github, local } = await startRepository({}, project);

  site.release = 1;
  for (const shard of [1, 2]) {
    const PLAYWRIGHT_BLOB_OUTPUT_FILE = storage.path(`artifacts/blob-report-${shard}/report.zip`);
    await project.test(['-c', 'e2e', `--shard=${shard}/2`, '--reporter=blob'], { PLAYWRIGHT_BLOB_OUTPUT_FILE });
  }
  project.write({ 'e2e/.mendwright/runs': null });
  const inputs = { command: 'heal', directory: 'e2e', blobs: 'blob-report-*', repair: 'true' };
  const healed = await runAction(github, inputs, { workspace: project.root, storage, env });
  expect(healed, healed.log).toMatchObject({ passed: false, summary: expect.stringContaining('Sign in') });
  expect(healed.summary).not.toContain('CAUTION');
  expect(github.requests).toEqual([]);
  expect(storage.read('seen')).not.toMatch(/token-that-writes|GITHUB_OUTPUT/);
  expect(storage.exists('artifacts/mendwright-report/index.html')).toBe(true);
  // The default branch still has the old locators, so its cache must too.
  const cached = Object.values(storage.readAll('caches/mendwright-/e2e/.mendwright/memory')).join();
  expect([cached.includes('#save"'), cached.includes('#save-draft"')]).toEqual([true, false]);

  const published = await runAction(github, { command: 'publish' }, { storage });
  expect(published, published.log).toMatchObject({
    passed: true,
    summary: expect.stringContaining('approve ID --from'),
  });
  const branch = github.pulls[0].head;
  expect(github.git('log', '--format=%s', `main..${branch}`).split('\n')).toEqual([
    'Remember the repaired tests',
    'Repair a drifted locator in a.spec.ts',
    'Repair a drifted locator in a.spec.ts',
  ]);
  expect(github.git('diff', '--name-only', 'main', `${branch}~1`)).toBe('e2e/a.spec.ts');
  const gate = await runAction(github, { command: 'review' }, { pull: github.pull(1) });
  // A diff shows that the name is equivalent. Only the run showed that the new id is the same button.
  expect(gate.summary.match(/\*\*(?:review|blocked)\*\* \S+/g)).toEqual(['**review** `e2e/a.spec.ts:5`']);

  local('reset', '--hard');
  local('pull', github.bare, branch);
  const mended = await project.test(['-c', 'e2e', 'a.spec'], { MENDWRIGHT: 'off' });
  expect(mended.statuses).toEqual({ save: 'passed', send: 'passed' });
}, 300_000);

test('a shard that left no report fails the job, and the comment names it', async () => {
  const project = createProject({ 'a.spec.ts': spec(`test('adds', () => expect(1 + 1).toBe(2));`) });
  const { github, push } = await startRepository({}, project);
  push('work', {});
  const settings = { storage: createFolder(), pull: github.pull(github.open({ head: 'work' })) };
  const PLAYWRIGHT_BLOB_OUTPUT_DIR = settings.storage.path('artifacts/blob-1');
  await project.test(['--shard=1/2', '--reporter=blob'], { PLAYWRIGHT_BLOB_OUTPUT_DIR });
  const healed = await runAction(
    github,
    { command: 'heal', blobs: 'blob-*' },
    { workspace: project.root, ...settings },
  );
  expect(healed.passed).toBe(false);
  expect(settings.storage.exists('caches')).toBe(false);
  await runAction(github, { command: 'publish' }, settings);
  expect(github.comments, healed.log).toMatchObject([{ body: expect.stringContaining('came from shard 2/2') }]);
});

test('restore adds cached memory, and committed memory wins', async () => {
  const { github, clone } = await startRepository({ '.mendwright/memory/a.json': 'committed' });
  const cache = 'caches/mendwright-/.mendwright/memory';
  const storage = createFolder({ [`${cache}/a.json`]: 'cached', [`${cache}/b.json`]: 'cached' });
  expect((await runAction(github, { command: 'restore' }, { workspace: clone.root, storage })).passed).toBe(true);
  expect(clone.readAll('.mendwright/memory')).toEqual({ 'a.json': 'committed', 'b.json': 'cached' });
});
