import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { reviewPatches } from './support.js';
import { createFolder } from '../support/folder.js';
import { createProject } from '../support/project.js';
import { spec } from './support.js';

const SPEC = 'tests/größe a.spec.ts';
const total = (amount, more = '') => spec(`${more}await expect(page.getByTestId('total')).toHaveText('${amount}');`);

function folder(files = {}) {
  const project = createProject({ 'playwright.config.ts': null, ...files });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: project.root,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const write = (texts) => project.write(texts);
  function commit(texts) {
    write(texts);
    git('add', '.');
    git('commit', '-qm', 'A change');
    return git('rev-parse', 'HEAD');
  }
  function fetchFrom(origin, branch, ...options) {
    git('init', '-q');
    git('remote', 'add', 'origin', `file://${origin.root}`);
    git('fetch', '-q', ...options, 'origin', branch);
    git('checkout', '-qf', 'FETCH_HEAD');
  }
  const review = (...args) => project.cli(['review', ...args]);
  return {
    root: project.root,
    git,
    write,
    commit,
    fetchFrom,
    review,
    json: async (...args) => (await review('--json', ...args)).json,
  };
}

function repository() {
  const made = folder();
  made.git('init', '-qb', 'main');
  made.commit({ [SPEC]: total('£10') });
  return made;
}

test('compares the working tree with the merge base, and says what could go unnoticed', async () => {
  const { git, commit, write, review } = repository();
  git('branch', 'feature');
  commit({ 'tests/later.spec.ts': total('£1') });
  git('checkout', '-q', 'feature');
  expect((await review('--base', 'main')).exitCode).toBe(0);
  commit({ [SPEC]: total('£12') });
  write({ 'tests/new.spec.ts': total('£3', 'test.skip();\n') });
  const { stdout, exitCode } = await review('--base', 'main');
  expect(exitCode).toBe(1);
  expect(stdout.replace(/\b[0-9a-f]{16}\b/g, 'ID')).toBe(`Assertions
  blocked  ${SPEC}:3  ID
    The expected value changed, so a wrong result could now pass.
    before   expect(page.getByTestId('total')).toHaveText('£10')
    after    expect(page.getByTestId('total')).toHaveText('£12')
    reaches  pays

Tests that may not run
  review  tests/new.spec.ts:3  ID
    The test is now skipped, so a bug that it would show goes unnoticed.
    after    test.skip()
    reaches  pays

Automatic
  tests/new.spec.ts:2  A new test with checks.

Skipped tests: 0 → 1. Expected to fail: 0 → 0.
blocked: 1 finding blocked, 1 finding to review
Undo these edits, or have a person accept them all:
  npx mendwright review --base main --sign-off "REASON" --signed ID,ID
`);
});

test('--fail-on blocked prints every finding and fails on those, and the printed command signs all off', async () => {
  const { write, review } = repository();
  write({ [SPEC]: total('£10', 'test.slow();\n') });
  const gentle = await review('--fail-on', 'blocked');
  expect([gentle.exitCode, gentle.stdout]).toEqual([0, expect.stringContaining('`slow` triples the timeout')]);
  write({ [SPEC]: total('£12', 'test.slow();\n') });
  const { exitCode, stdout } = await review('--fail-on', 'blocked', '--format', 'markdown');
  expect(exitCode).toBe(1);
  const [, ids] = /npx mendwright review --sign-off "REASON" --signed ([\w,]+)/.exec(stdout);
  expect((await review('--sign-off', 'VAT', '--signed', ids)).exitCode).toBe(0);
});

test("the base is the remote's default branch, and a shallow clone is refused", async () => {
  const origin = repository();
  const clone = folder();
  clone.fetchFrom(origin, 'main');
  clone.commit({ [SPEC]: total('£12') });
  expect((await clone.json()).decision).toBe('blocked');

  origin.git('checkout', '-qb', 'feature');
  origin.commit({ [SPEC]: total('£12') });
  const shallow = folder();
  origin.git('checkout', '-q', 'main');
  shallow.fetchFrom(origin, 'feature', '--depth=1');
  for (const args of [[], ['--base', 'origin/main']]) {
    expect(await shallow.review(...args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('git fetch --unshallow'),
    });
  }
});

test('a sign-off covers the findings that were signed, and no later ones', async () => {
  const { git, commit, json, review } = repository();
  git('checkout', '-qb', 'feature');
  const signed = commit({ [SPEC]: total('£12') });
  const { findings } = await json('--base', 'main');
  const ways = [
    ['--signed-at', signed],
    ['--signed', findings[0].id],
  ].map((way) => ['--base', 'main', '--sign-off', 'VAT', ...way]);
  commit({ [SPEC]: `// Prices include VAT.\n${total('£12')}` });
  for (const way of ways)
    expect(await json(...way)).toMatchObject({
      decision: 'automatic',
      findings: [{ decision: 'blocked', signedOff: 'VAT' }],
    });
  commit({ [SPEC]: total('£0') });
  for (const way of ways) expect((await review(...way)).exitCode).toBe(1);
});

test('compares two files or two folders, and never runs them', async () => {
  const trap = `require('node:fs').writeFileSync('ran', '');\n`;
  const { root, json } = folder({ 'old/a.spec.js': trap + total('£10'), 'new/a.spec.js': trap + total('£12') });
  expect((await json('old', 'new')).findings).toMatchObject([{ decision: 'blocked', file: 'a.spec.js', line: 4 }]);
  expect((await json('old/a.spec.js', 'new/a.spec.js')).findings).toMatchObject([
    { decision: 'blocked', file: 'new/a.spec.js' },
  ]);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test('judges a page object without its tests', async () => {
  const pageObject = (name) =>
    `export class A { constructor(page) { this.save = page.getByRole('button', { name: '${name}' }); } }`;
  const { json } = folder({
    'a.ts': pageObject('Save changes'),
    'b.ts': pageObject('Save'),
    'c.ts': pageObject('Delete'),
  });
  expect((await json('a.ts', 'b.ts')).decision).toBe('automatic');
  expect((await json('a.ts', 'c.ts')).decision).toBe('review');
});

test('a file that does not parse is a finding with its position', async () => {
  const { write, json } = repository();
  write({ [SPEC]: total('£10', 'const = 1;\n') });
  expect((await json()).findings).toMatchObject([{ decision: 'review', file: SPEC, line: 3, column: 7 }]);
});

test('text from the diff stays text in every format', async () => {
  const { write, review } = repository();
  write({ [SPEC]: spec('', '\\n::stop-commands::x `<img src=x>` \\u001b[2J') });
  const [text, markdown, github] = await Promise.all(
    ['text', 'markdown', 'github'].map(async (format) => (await review('--format', format)).stdout),
  );
  expect(text).not.toContain('\u001b');
  expect(markdown).toContain('``  ::stop-commands::x `<img src=x>`  [2J ``');
  expect(github).toMatch(/^::warning file=tests\/größe a\.spec\.ts,line=2,/);
  expect(github).not.toMatch(/^::stop/m);
});

test.each([
  [['--base', 'nowhere'], 'git knows no commit named "nowhere". Check the name, or run git fetch.'],
  [['--sign-off', 'VAT'], 'add --signed-at COMMIT or --signed ID,ID'],
  [['--signed-at', 'HEAD'], 'a sign-off needs a reason'],
  [['main'], 'To compare with a branch, use --base REF.'],
  [['tests', 'gone'], 'gone does not exist.'],
  [['tests', SPEC], 'two files or two folders'],
])('%j is exit 2, with the remedy', async (args, message) => {
  expect(await repository().review(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('outside a repository, it offers OLD NEW', async () => {
  expect(await folder().review()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('mendwright review OLD NEW'),
  });
});

test('reviews patches that are not on disk', () => {
  const { root } = folder({ [SPEC]: total('£10') });
  expect(reviewPatches(root, new Map([[SPEC, total('£12')]])).decision).toBe('blocked');
});

test('quotes nothing from outside the repository, and follows a link inside it', async () => {
  const outside = createFolder({ 'data.txt': 'private words', 'sums/sum.ts': `export const sum = 'private sum';` });
  const { root, git, commit, write, review } = repository();
  const reads = spec(`await page.fill('a', readFileSync('tests/data.txt', 'utf8'));`);
  const importing = (path) =>
    `import { sum } from '${path}';\n${spec(`await expect(page.locator('b')).toHaveText(sum);`)}`;
  commit({
    'tests/data.txt': 'data',
    'tests/data.spec.ts': `import { readFileSync } from 'node:fs';\n${reads}`,
    'tests/sum.ts': `export const sum = '£1';`,
    ...Object.fromEntries(['linked', 'above', 'inside'].map((name) => [`tests/${name}.spec.ts`, importing('./sum')])),
  });
  git('checkout', '-qb', 'feature');
  write({
    'tests/data.txt': null,
    'shared/sum.ts': `export const sum = 'public sum';`,
    'tests/linked.spec.ts': importing('./out/sum'),
    'tests/above.spec.ts': importing(relative(join(root, 'tests'), outside.path('sums/sum'))),
    'tests/inside.spec.ts': importing('./in/sum'),
  });
  symlinkSync(outside.path('data.txt'), join(root, 'tests/data.txt'));
  symlinkSync(outside.path('sums'), join(root, 'tests/out'));
  symlinkSync('../shared', join(root, 'tests/in'));
  const { stdout, exitCode } = await review('--base', 'main', '--json');
  expect(exitCode).toBe(1);
  expect(stdout).not.toMatch(/private (?:words|sum)/);
  for (const part of ['tests/data.txt', 'linked.spec.ts', 'above.spec.ts', 'public sum'])
    expect(stdout).toContain(part);
});
