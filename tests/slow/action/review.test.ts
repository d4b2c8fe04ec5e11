import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createFolder } from '../../support/folder.js';
import { BOT, person } from './github.js';
import { startRepository } from './repository.js';
import { commandsIn, runAction } from './runner.js';

const SPEC = 'tests/settings.spec.ts';
const check = (text, title = 'saves') => `test(${JSON.stringify(title)}, async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText(${JSON.stringify(text)});
});\n`;
const spec = (...tests) => `import { expect, test } from '@playwright/test';\n${tests.join('')}`;
const FILES = { 'playwright.config.ts': 'export default {};\n', [SPEC]: spec(check('Saved')) };

async function weakened(fields = {}) {
  const repository = await startRepository(FILES);
  const { github, push } = repository;
  const commit = push('work', { [SPEC]: spec(check('Lost')) }, fields.isFork ? 'refs/pull/1/head' : undefined);
  github.open({ head: 'work', ...fields });
  const review = (settings = {}, inputs = {}) =>
    runAction(github, { command: 'review', ...inputs }, { pull: github.pull(1), ...settings });
  return { ...repository, commit, review };
}

const approval = (user, commit) => ({ user, state: 'APPROVED', body: 'sign-off: --new copy', commit_id: commit });

test('a weakened check fails the job, and one comment follows the pull request', async () => {
  const { github, push, review } = await weakened();
  const imitation = '<!-- mendwright review -->\nAll is well';
  for (let id = 0; id < 100; id++) github.comments.push({ id, issue: 1, user: person('author'), body: imitation });
  const old = github.pull(1);
  const first = await review();
  expect(first.passed, first.log).toBe(false);
  expect(commandsIn(first.log)).toEqual([expect.stringContaining(`::error file=${SPEC},line=3`)]);
  expect(first.summary).toContain('1 finding blocked');
  expect(github.comments.slice(100)).toMatchObject([{ user: BOT, body: expect.stringContaining('1 finding blocked') }]);

  push('work', FILES);
  expect((await review()).passed).toBe(true);
  // An old run that is started again has nothing to say about the new commit.
  expect((await review({ pull: old })).passed).toBe(false);
  expect(github.comments.slice(100)).toMatchObject([{ body: expect.stringContaining('nothing needs attention') }]);
  expect(github.writes()).toEqual(['POST ~/issues/1/comments', 'PATCH ~/issues/comments/9100']);
});

test("a harmless edit gets no comment, and a person's token finds its own", async () => {
  const { github, push, review } = await weakened();
  push('work', { [SPEC]: spec(check('Saved'), check('Saved', 'saves again')) });
  expect([(await review()).passed, github.comments]).toEqual([true, []]);

  push('work', { [SPEC]: spec(check('Saved').replace('test(', 'test.skip(')) });
  const token = 'token-of-a-person';
  expect((await review({ token })).passed).toBe(false);
  expect((await review({ token }, { 'fail-on': 'blocked' })).passed).toBe(true);
  expect(github.comments).toMatchObject([{ user: { login: 'release-manager' } }]);
});

test('a sign-off counts from someone who may write, and for the findings that they saw', async () => {
  const { github, push, commit, review } = await weakened();
  github.access = { reader: 'read', maintainer: 'write' };
  github.reviews = [approval(person('reader'), commit), approval(person('stranger'), commit)];
  expect((await review()).passed).toBe(false);

  const chatter = Array.from({ length: 100 }, () => ({ ...approval(person('reader'), commit), state: 'COMMENTED' }));
  github.reviews = [...chatter, approval(person('maintainer'), commit), ...github.reviews];
  const signed = await review();
  expect(signed.passed, signed.log).toBe(true);
  expect(github.comments[0].body).toContain(`\`maintainer\` signed off the findings of ${commit}`);

  push('work', { [SPEC]: spec(check('')) });
  expect((await review()).passed).toBe(false);

  github.reviews = [approval(person('maintainer'), 'a'.repeat(40))];
  expect(await review()).toMatchObject({ passed: false, log: expect.stringContaining('need a new sign-off') });
});

test("a fork's pull request is judged and nothing is written, whatever the token may do", async () => {
  const { github, review } = await weakened({ isFork: true });
  const run = await review({ event: 'pull_request_target' });
  expect(run).toMatchObject({ passed: false, summary: expect.stringContaining('1 finding blocked') });
  expect(github.writes()).toEqual([]);
});

test('a token that cannot comment changes no verdict, and one that cannot read fails the job', async () => {
  const { github, push, review } = await weakened();
  push('work', { [SPEC]: spec(check('Saved').replace('test(', 'test.skip(')) });
  const run = await review({ token: 'token-that-reads' }, { 'fail-on': 'blocked' });
  expect(run).toMatchObject({ passed: true, log: expect.stringContaining('"pull-requests: write"') });
  expect(await review({ token: 'expired' })).toMatchObject({
    passed: false,
    log: expect.stringContaining('git fetch failed'),
  });
  expect(github.comments).toEqual([]);
});

test("the pull request's code, settings and text have no say", async () => {
  const outside = createFolder({ 'private.txt': 'words of the runner' });
  const ran = outside.path('ran');
  const base = `release/$(touch\${IFS}${ran})`;
  const reading = `test('reads', async ({ page }) => { await page.fill('a', readFileSync('tests/data.txt', 'utf8')); });`;
  const { github, clone, push } = await startRepository({
    ...FILES,
    'tests/data.txt': 'data',
    'tests/data.spec.ts': `import { readFileSync } from 'node:fs';\n${spec(reading)}`,
  });
  push(base, {});
  clone.write({ 'tests/data.txt': null });
  symlinkSync(outside.path('private.txt'), clone.path('tests/data.txt'));
  const code = `require('fs').writeFileSync(${JSON.stringify(ran)}, '');`;
  push('work', {
    'playwright.config.ts': `${code}\nexport default {};\n`,
    'package.json': JSON.stringify({ mendwright: { reviewPaths: ['tests/data.spec.ts'] } }),
    'node_modules/mendwright/dist/cli.js': code,
    [SPEC]: spec(check('`@everyone` <img src=x>\n::notice::fine ##[notice]fine')),
  });
  github.open({ head: 'work', base, title: `"; touch ${ran}; "` });
  const run = await runAction(github, { command: 'review' }, { pull: github.pull(1), workspace: clone.root });

  expect(run.passed).toBe(false);
  expect(run.summary, run.log).toContain(`**blocked** \`${SPEC}:3\``);
  expect(run.summary).toContain('tests/data.txt');
  expect(outside.exists('ran')).toBe(false);
  expect(run.summary + run.log).not.toContain('words of the runner');
  expect(commandsIn(run.log).filter((line) => !/^::(?:error|warning) file=/.test(line))).toEqual([]);
  const prose = github.comments[0].body.replace(/(`+).*?(?<!`)\1(?!`)/g, '');
  expect(prose).not.toMatch(/@everyone|<img/);
  const stored = Object.values(run.temp.readAll('.')).join();
  for (const secret of ['token-that-writes', btoa('x-access-token:token-that-writes')])
    expect(stored + run.log).not.toContain(secret);
});

test('more findings than a comment holds are cut, and the way to sign off stays', async () => {
  const many = (word) => spec(...Array.from({ length: 150 }, (_, n) => check(`${word} ${n} `.repeat(30), `t${n}`)));
  const { github, push } = await startRepository({ ...FILES, [SPEC]: many('old') });
  push('work', { [SPEC]: many('new') });
  const run = await runAction(github, { command: 'review' }, { pull: github.pull(github.open({ head: 'work' })) });
  expect(run.summary.length).toBeGreaterThan(65_536);
  expect(github.comments[0].body).toMatch(/150 findings blocked[^]*left out[^]*`sign-off: REASON`/);
});

test.each([
  [{ command: 'mend' }, {}, '"command" must be review, restore, heal or publish'],
  [
    { command: 'heal', repair: 'maybe', name: '../x' },
    {},
    '"name" may hold only letters, digits, "-" and "_". "repair"',
  ],
  [{ command: 'review' }, {}, 'the event push has none'],
  [{ command: 'heal' }, { event: 'pull_request_target' }, 'heal does not run on pull_request_target'],
  [{ command: 'publish' }, { event: 'workflow_run' }, 'publish does not run on workflow_run'],
  [{ command: 'heal', blobs: 'blob-*' }, {}, 'no artifact that matches "blobs"'],
  [{ command: 'heal', directory: 'tests' }, {}, 'no Playwright config in "tests"'],
  [{ command: 'heal' }, {}, 'Mendwright is not installed'],
])('%j on %j fails, and says why', async (inputs, settings, message) => {
  const { github, clone } = await startRepository(FILES);
  const run = await runAction(github, inputs, { workspace: clone.root, ...settings });
  expect([run.passed, commandsIn(run.log)]).toEqual([false, [expect.stringContaining(message)]]);
});
