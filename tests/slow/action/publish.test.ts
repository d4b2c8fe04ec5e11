// From a working tree as `heal --apply` leaves it, to the pull request. heal.test.ts has the real `heal`.
import { expect, test } from 'vitest';
import { collectRepairs } from '../../../src/action/collect-repairs.js';
import { printShownDiff } from '../../../src/source/shown-diff.js';
import { createFolder } from '../../support/folder.js';
import { startRepository } from './repository.js';
import { runAction } from './runner.js';

const SPEC = 'e2e/tests/größe 1.spec.ts';
const SOURCE = `\ufeffimport { expect, test } from '@playwright/test';
test('saves', async ({ page }) => {
  await page.locator('#name').fill('secret');
  await page.locator('.save').click();
  await expect(page.getByRole('status')).toHaveText('Saved');
});
`;
const MEMORY = 'e2e/.mendwright/memory/a.json';
const FILES = {
  'e2e/playwright.config.ts': 'export default {};\n',
  '.github/workflows/ci.yml': 'on: push\n',
  '.gitattributes': '*.ts text eol=crlf\n',
  'package.json': '{}\n',
  [MEMORY]: '{}\n',
  [SPEC]: SOURCE.replaceAll('\n', '\r\n'),
};
const BRANCH = 'mendwright-repairs/main';
const NAME = { '#name': '#full-name' };
const BOTH = { ...NAME, '.save': '.store' };

async function startSuite() {
  const repository = await startRepository(FILES);
  const { github, clone, local } = repository;
  function repaired(replacements, editedBefore = []) {
    const before = clone.read(SPEC);
    const patches = Object.entries(replacements).map(([old, text], index) => {
      const start = before.indexOf(old);
      const diff = printShownDiff(() => before, [{ file: SPEC.slice(4), start, end: start + old.length, text }]);
      return { id: `patch${index}`, status: 'applied', old, new: 'fixes #1 @all', tests: [{}], diff };
    });
    const after = Object.entries(replacements).reduce((text, [old, next]) => text.replace(old, next), before);
    clone.write({ [SPEC]: after, [MEMORY]: '{"new":1}\n', 'package.json': '{"built":1}', 'e2e/.env': 'KEY=1' });
    try {
      return collectRepairs(clone.path('e2e'), patches, editedBefore);
    } finally {
      local('reset', '--hard');
      local('clean', '-fd');
    }
  }
  function publish(repairs, settings = {}) {
    const result = { version: 1, markdown: '## Report', isNews: true, hasProposals: false, repairs };
    const storage = createFolder({ 'artifacts/mendwright-result/result.json': JSON.stringify(result) });
    return runAction(github, { command: 'publish' }, { storage, ...settings });
  }
  const branches = () => github.git('for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n');
  return { ...repository, repaired, publish, branches };
}

test('each cause is a commit, and one pull request follows the runs until it is not needed', async () => {
  const { github, repaired, publish } = await startSuite();
  const main = github.git('rev-parse', 'main');
  const run = await publish(repaired(BOTH));
  expect(run, run.log).toMatchObject({ passed: true, outputs: { 'pull-request': '1' } });
  expect(github.pulls).toMatchObject([{ head: BRANCH, base: 'main', body: expect.stringContaining('`.save` →') }]);
  const textAt = (commit) => `${github.git('show', `${commit}:${SPEC}`)}\n`;
  expect(textAt(`${BRANCH}~2`)).toBe(SOURCE.replace('#name', '#full-name'));
  expect(textAt(`${BRANCH}~1`)).toBe(SOURCE.replace('#name', '#full-name').replace('.save', '.store'));
  expect(github.git('diff', '--name-only', '-z', 'main', BRANCH)).toBe(`${MEMORY}\0${SPEC}\0`);
  expect(github.git('log', '--format=%B', BRANCH)).not.toMatch(/fixes|@all/);

  await publish(repaired(BOTH));
  expect(github.pushes).toBe(1);
  await publish(repaired(NAME));
  expect(github.git('rev-list', '--count', `main..${BRANCH}`)).toBe('2');
  expect(github.pulls).toMatchObject([{ state: 'open', body: expect.not.stringContaining('.save') }]);

  await publish(undefined);
  expect(github.pulls).toMatchObject([{ state: 'open' }]);
  await publish(repaired({}));
  expect(github.pulls).toMatchObject([{ state: 'closed' }]);
  expect(github.git('rev-parse', 'main')).toBe(main);
});

test("a person's commit on the branch is neither replaced nor closed", async () => {
  const { github, local, push, repaired, publish } = await startSuite();
  const [both, none] = [repaired(BOTH), repaired({})];
  await publish(repaired(NAME));
  local('pull', github.bare, BRANCH);
  const theirs = push(BRANCH, { 'notes.md': 'Mine' });
  expect(await publish(both)).toMatchObject({ passed: true, summary: expect.stringContaining('left alone') });
  await publish(none);
  expect([github.git('rev-parse', BRANCH), github.pulls[0].state]).toEqual([theirs, 'open']);
});

test("a pull request's repairs go to its own branch, and a fork's nowhere", async () => {
  const { github, push, repaired, publish, branches } = await startSuite();
  const head = 'fix/$(id)`id`&"x"';
  push(head, { 'app.js': '' });
  const pull = github.pull(github.open({ head }));
  const run = await publish(repaired(NAME), { pull });
  expect(github.pulls[1], run.log).toMatchObject({ head: `mendwright-repairs/${head}`, base: head });
  expect(github.comments).toMatchObject([{ issue: 1, body: expect.stringContaining('repairs are in #2') }]);

  const [before, writes] = [branches(), github.writes()];
  push('main', {}, 'refs/pull/3/head');
  const fork = github.pull(github.open({ head: 'main', isFork: true }));
  expect((await publish(repaired(NAME), { pull: fork })).passed).toBe(true);
  expect((await publish(repaired(NAME), { branch: `mendwright-repairs/${head}` })).passed).toBe(true);
  expect([branches(), github.writes()]).toEqual([before, writes]);
});

test('a result that is more than new locators for this commit is not pushed', async () => {
  const { github, push, repaired, publish } = await startSuite();
  const sound = repaired(NAME);
  const writing = (file) => ({ ...sound, commits: [{ ...sound.commits[0], texts: { [file]: 'x' } }] });
  for (const [repairs, reason] of [
    [repaired({ Saved: '' }), 'review refuses'],
    [repaired({ "test('saves'": "test.skip('saves'" }), 'review refuses'],
    [writing('.github/workflows/ci.yml'), 'which no repair does'],
    [writing('package.json'), 'which no repair does'],
    [{ ...sound, memory: { [SPEC]: 'x' } }, 'which no repair does'],
    [writing('../outside.js'), 'this branch lacks ../outside.js'],
  ])
    expect(await publish(repairs)).toMatchObject({ passed: false, log: expect.stringContaining(reason) });
  expect(() => repaired(NAME, [SPEC])).toThrow(`an earlier step changed ${SPEC}`);
  push('main', { [SPEC]: `${SOURCE}// More\n` });
  expect(await publish(sound)).toMatchObject({ passed: false, log: expect.stringContaining('up to date') });
  expect([github.pushes, github.writes()]).toEqual([0, []]);
});

test("the default branch is never pushed to, and GitHub's refusals say what to change", async () => {
  const { github, repaired, publish } = await startSuite();
  const repairs = repaired(NAME);
  const fails = async (message, settings) =>
    expect(await publish(repairs, settings)).toMatchObject({ passed: false, log: expect.stringContaining(message) });
  github.defaultBranch = BRANCH;
  await fails('is the default branch');
  github.defaultBranch = 'main';
  await fails('"contents: write"', { token: 'token-that-reads' });
  expect(github.pushes).toBe(0);
  github.mayOpenPulls = false;
  await fails('turn on "Allow GitHub Actions to create and approve pull requests"');
});

test('where heal left no result, the comment no longer shows the last one', async () => {
  const { github, push, publish } = await startSuite();
  push('work', {});
  const pull = github.pull(github.open({ head: 'work' }));
  await publish(undefined, { pull });
  expect((await runAction(github, { command: 'publish' }, { pull })).passed).toBe(false);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('heal did not finish') }]);
});
