// An artifact is untrusted. No process can start in these tests, so a refusal here comes before anything runs.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { approveAsAsked } from '../../src/repair/approve-request.ts';
import { printArtifact, readArtifact } from '../../src/repair/artifact.ts';
import { ImportingProject } from '../../src/repair/import-limits.ts';
import { buildReport } from '../../src/report/build-report.ts';
import { writeFolder } from '../../src/report/output/write-folder.ts';
import { findConfig } from '../../src/runner/find-config.ts';
import { withoutSecretValues } from '../../src/secrets/source-strings.ts';
import { readProposals } from '../../src/store/proposals.ts';
import { createFolder } from '../support/folder.js';
import { proposal, propose } from '../support/proposals.js';

const FILE = 'form.spec.js';
const SPEC = `import { expect, test } from '@playwright/test';

test('b', async ({ page }) => {
  await page.goto('/');
  await page.locator('#save').click();
  await expect(page.locator('#total')).toContainText('£54');
  await expect(page.locator('#error')).toBeHidden();
});
`;
const FILES = {
  [FILE]: SPEC,
  'playwright.config.js': 'export default {};\n',
  'package.json': '{ "scripts": { "test": "playwright test" } }\n',
  'src/app.js': 'export const price = 54;\n',
  'README.md': '# App\n',
};
const PROOFS = [{ test: { file: FILE, titles: ['b'], project: '', line: 3, column: 1 } }];
const MARK = `test.fail(true, 'Known bug: defects/x.md');\n  page.setDefaultTimeout(3000);\n  `;

let project, config, from;
const made = (id, changes, fields) => proposal(project, id, changes, { proofs: PROOFS, ...fields });
const inserted = (id, text, fields) => {
  const patch = made(id, [[FILE, 'await page.goto', text]], fields);
  return { ...patch, edits: patch.edits.map((edit) => ({ ...edit, end: edit.start })) };
};
const offer = (...proposals) => project.write({ '../art/proposals.json': printArtifact(proposals) });
const take = (request = {}) => approveAsAsked(config, { from, ...request });

beforeEach(() => {
  project = createFolder(FILES);
  config = findConfig(project.root);
  from = join(project.parent, 'art');
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
});

describe('is refused, with nothing run or written, if it', () => {
  const CHECK = `await expect(page.locator('#total')).toContainText('£54');`;
  it.each([
    ['removes a check', [FILE, CHECK, ''], {}, 'review finds more'],
    ['changes an expected value as a locator', [FILE, "'£54'", "'£0'"], {}, 'review finds more'],
    [
      'weakens a matcher as a new value',
      [FILE, "toContainText('£54')", 'toBeVisible()'],
      { kind: 'assertion' },
      'more than an expected value',
    ],
    ['expects the empty text', [FILE, "'£54'", "''"], { kind: 'assertion' }, 'more than an expected value'],
    ['lets a check look at the whole page', [FILE, '#total', 'body'], {}, 'whole page'],
    [
      'lets a check accept either of two elements',
      [FILE, "locator('#total')", "locator('#total').or(page.locator('p')).first()"],
      {},
      'adds a position or an alternative',
    ],
    [
      'finds a subject by its expected value',
      [FILE, "locator('#total')", "getByText('£54')"],
      {},
      'by the value that the check expects',
    ],
    ['makes a check of absence look for nothing', [FILE, '#error', '#nothing'], {}, 'a check of absence'],
    ['swallows a failure', [FILE, "('£54')", "('£54').catch(() => {})"], {}, 'review finds more'],
    ['skips the test as a locator', [FILE, "test('b'", "test.skip('b'"], {}, 'review finds more'],
    [
      'skips the test as a mark',
      [FILE, "test('b'", "test.skip('b'"],
      { kind: 'skip' },
      'more than add or remove test.fail()',
    ],
    ['removes a check as a mark', [FILE, CHECK, ''], { kind: 'skip' }, 'review finds more'],
    ['runs other code', [FILE, "'#save'", 'process.env.HOME'], {}, 'not a Playwright step'],
    ['breaks the file', [FILE, "'#save'", "'#save"], {}, 'syntax error'],
    ['names no test to prove it', [FILE, '#save', '#keep'], { proofs: [] }, 'lacks its edits or its tests'],
    ['edits the config', ['playwright.config.js', '{}', '{ retries: 9 }'], {}, 'neither test code'],
    ['edits a script', ['package.json', 'playwright test', 'true'], {}, 'neither test code'],
    ['edits the product', ['src/app.js', '54', '0'], {}, 'neither test code'],
    ['edits a document', ['README.md', 'App', 'X'], {}, 'neither test code'],
    ['adds a file', ['.github/workflows/x.yml', '', 'on: push'], {}, 'neither test code'],
    ['writes above the project', ['../outside.spec.js', '', 'x'], {}, 'outside the project'],
    ['writes by a path that comes back', ['defects/../../outside.md', '', 'x'], {}, 'outside the project'],
    ['writes by an absolute path', ['/tmp/outside.spec.js', '', 'x'], {}, 'outside the project'],
    ['writes through a link', ['defects/x.md', '', 'x'], {}, 'outside the project'],
    ['writes into git', ['.git/hooks/pre-commit', '', 'x'], {}, 'outside the project'],
  ])('%s', async (name, change, fields, message) => {
    if (name.includes('link')) symlinkSync(project.parent, project.path('defects'), 'junction');
    if (name.includes('git')) project.write({ '.git/HEAD': '' });
    offer(made('bad', [change], fields));
    await expect(take({ ids: ['bad'], reason: 'why' })).rejects.toThrow(message);
    expect(readProposals(project.root)).toEqual([]);
    for (const [file, text] of Object.entries(FILES)) expect(project.read(file)).toBe(text);
  });

  it('makes other code only together with another edit', () => {
    project.write({ [FILE]: SPEC.replace("'#save'", "'#a' + '#b'") });
    const [first, second] = [
      made('one', [[FILE, "'#a'", "/*'#a'"]]),
      made('two', [[FILE, '#b', "*/ process.env.HOME + '"]]),
    ];
    const importing = new ImportingProject(config, {}, [{ ...second, isImported: true }]);
    expect(() => importing.textsOf([first, second])).toThrow('not a Playwright step');
  });
});

describe('taking proposals over', () => {
  it('leaves out a bad one that was not named, and makes the others owe their runs', async () => {
    offer(
      made('good', [[FILE, '#save', '#keep']]),
      made('check', [[FILE, "locator('#total')", "getByTestId('sum')"]]),
      made('value', [[FILE, "'£54'", "'£60'"]], { kind: 'assertion' }),
      inserted('click', `await page.getByRole('tab', { name: 'More' }).click();\n  `, { kind: 'flow' }),
      made('wait', [[FILE, "('£54')", "('£54', { timeout: 15000 })"]], { kind: 'wait' }),
      made('bad', [[FILE, "'£54'", "'£0'"]]),
    );
    expect((await take()).left).toEqual(['good', 'check', 'value', 'click', 'wait']);
    expect(console.error).toHaveBeenCalledWith(expect.stringContaining('refused bad'));
    for (const each of readProposals(project.root)) expect(each.owed).toMatchObject(PROOFS);
    await expect(take({ kind: 'locator' })).rejects.toThrow('approved by id');
  });

  it('believes no claim that a proposal is proven, automatic or of another text', async () => {
    const forged = {
      ...made('good', [[FILE, '#save', '#keep']]),
      isAutomatic: true,
      evidence: 'all green',
      diff: '+ x',
    };
    project.write({ '../art/proposals.json': JSON.stringify({ version: 1, proposals: [forged] }) });
    await take();
    const [{ isAutomatic, evidence, diff }] = readProposals(project.root);
    expect({ isAutomatic, evidence, diff }).toEqual({ diff: expect.stringContaining("locator('#keep')") });
  });

  it('writes a mark and its defect only with a reason, also in a checkout with other line ends', async () => {
    const mark = inserted('mark', MARK, { kind: 'skip', proofs: [] });
    const defect = made('mark', [['defects/x.md', '', '# Bug\n']]);
    offer({ ...mark, edits: [...mark.edits, ...defect.edits], bases: { ...mark.bases, ...defect.bases } });
    project.write({ [FILE]: SPEC.replaceAll('\n', '\r\n') });
    await expect(take({ ids: ['mark'] })).rejects.toThrow('needs a reason');
    expect(await take({ ids: ['mark'], reason: 'known' })).toMatchObject({ files: ['defects/x.md', FILE] });
    expect(project.read(FILE)).toBe(SPEC.replace('await', `${MARK}await`).replaceAll('\n', '\r\n'));
    await expect(take({ ids: ['mark'], reason: 'known' })).rejects.toThrow('already approved');
  });

  it('says so if the checkout is at another commit', async () => {
    offer(made('good', [[FILE, '#save', '#keep']]));
    project.write({ [FILE]: `// more\n${SPEC}` });
    await expect(take({ ids: ['good'] })).rejects.toThrow('Check out the commit of that run');
  });
});

describe('what --from reads', () => {
  const zip = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

  it('is the folder, its page, a folder around it, or a zip of either', () => {
    const text = printArtifact([made('good', [[FILE, '#save', '#keep']])]);
    project.write({
      '../a/mendwright-report/proposals.json': `\ufeff${text}`,
      '../a/mendwright-report/index.html': '',
      '../flat.zip': zip({ 'proposals.json': text, '../../evil.txt': 'x' }),
      '../nested.ZIP': zip({ 'e2e/mendwright-report/proposals.json': text, 'playwright-report/index.html': '' }),
    });
    for (const path of ['a', 'a/mendwright-report', 'a/mendwright-report/index.html', 'flat.zip', 'nested.ZIP'])
      expect(readArtifact(join(project.parent, path)), path).toMatchObject([{ id: 'good' }]);
  });

  it.each([
    ['nothing', null, 'no such file or folder'],
    ['cut.zip', zip({ 'proposals.json': '{}' }).slice(0, 40), 'not a mendwright-report folder'],
    ['blob.zip', zip({ 'report.jsonl': '' }), 'not a mendwright-report folder'],
    ['two.zip', zip({ 'a/proposals.json': '', 'b/proposals.json': '' }), 'several reports'],
    ['proposals.json', '{ "version": 1, "proposals": [{ "id": "../x" }] }', 'is damaged'],
    ['proposals.json', '{ "version": 2 }', 'a newer Mendwright'],
  ])('names what is wrong with %s', (name, content, message) => {
    project.write({ [`../${name}`]: content });
    expect(() => readArtifact(join(project.parent, name))).toThrow(message);
  });
});

describe('the folder', () => {
  it('holds no edit that types text', () => {
    propose(project, 'types', [[FILE, '.click()', ".fill('hunter2')"]]);
    writeFolder(project.root, { report: buildReport(project.root) });
    expect(JSON.stringify(project.readAll('mendwright-report'))).not.toContain('hunter2');
    expect(readArtifact(project.path('mendwright-report'))).toMatchObject([{ id: 'types' }]);
  });

  it.each([
    ['2. Fill "Password" with "hunter2"', '2. Fill "Password" with "…"'],
    ["Type 'my secret' into the PIN field", "Type '…' into the PIN field"],
    ['Sign in as ann, password: hunter2', 'Sign in as ann, password: …'],
    ['1. Click "Save"', '1. Click "Save"'],
  ])('copies the line of a case %j as %j', (line, copied) => expect(withoutSecretValues(line)).toBe(copied));
});
