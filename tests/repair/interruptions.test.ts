import { chmodSync, lstatSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { approve } from '../../src/repair/decide-proposals.js';
import { basesOf, withWholeSource } from '../../src/repair/write-patches.js';
import { foldRecords } from '../../src/store/fold.js';
import { saveProposal } from '../../src/store/proposals.js';
import { record } from '../support/records.js';
import { configSource, createProject } from '../support/project.js';
import { atEveryMoment, CLI, filesIn, killedBefore, withLittleSpace, withReadOnly } from '../support/faults.js';

const SOURCES = {
  'a.spec.js': `\ufeffpage.locator('#old');\r\npage.locator('#other');\r\n`,
  'pages/b.js': `page.locator('#old');\n`,
  'pages/c.js': `page.locator('#old');\n${'// A long file.\n'.repeat(1000)}`,
};
const step = (selector) => ({
  phase: 'body',
  action: 'click',
  locator: [{ method: 'locator', args: [selector] }],
  occurrence: 0,
  fingerprint: { tag: 'button', screen: { path: '/' } },
});
const learnt = (selector) => [{ file: 'a.spec.js', titles: ['a'], variant: '', steps: [step(selector)] }];

let project, before;
const state = (root = project.root) => filesIn(root, /^\.mendwright\/runs\/undo\.json\.\d+/);

function propose(id, files, old, text, more = []) {
  const read = (file) => SOURCES[file]?.replace('\ufeff', '');
  const edits = files.map((file) => {
    const start = read(file).indexOf(old);
    return { file, start, end: start + old.length, text };
  });
  edits.push(...more);
  const proposal = { id, kind: 'locator', file: files[0], old, new: text, reason: '', tests: [], edits };
  saveProposal(project.root, {
    ...proposal,
    bases: basesOf(read, edits),
    rekeying: { learnt: learnt(text), retired: [] },
  });
}

beforeEach(async () => {
  vi.spyOn(console, 'error').mockReset().mockReturnValue();
  project = createProject(SOURCES);
  await foldRecords(project.root, [record('a', 0, { learnt: learnt('#old') })], { learn: true });
  propose('all', Object.keys(SOURCES), '#old', '#newer', [{ file: 'defects/d.md', start: 0, end: 0, text: '# Bug' }]);
  propose('other', ['a.spec.js'], '#other', '#else');
  before = state();
});

describe('a repair of several files', () => {
  it('is taken back after a kill at any point, with its memory, proposals and decision', async () => {
    const { moments, output } = await atEveryMoment(project, (env) => project.cli(['approve', 'all'], env));
    expect(project.read('a.spec.js'), output).toBe(SOURCES['a.spec.js'].replace('#old', '#newer'));
    expect(moments.filter((root) => state(root)['a.spec.js'] !== before['a.spec.js']).length).toBeGreaterThan(4);
    for (const root of moments) {
      await withWholeSource(root, () => undefined);
      expect(state(root), root).toEqual(before);
    }
  });

  it('is named by a test run after a real kill, and can be made again', async () => {
    await killedBefore(project, 'a.spec.js', (env) => project.cli(['approve', 'all'], env));
    expect([project.read('pages/b.js'), project.read('a.spec.js')]).toEqual([
      expect.stringContaining('#newer'),
      before['a.spec.js'],
    ]);
    const { problems } = await foldRecords(project.root, [record('a', 0)], { learn: true });
    expect(problems).toEqual([expect.stringContaining('a repair was interrupted')]);

    const again = await project.cli(['approve', 'all']);
    expect([again.exitCode, again.stderr]).toEqual([0, expect.stringContaining('pages/b.js is back as it was')]);
    for (const [file, text] of Object.entries(SOURCES)) expect(project.read(file)).toBe(text.replace('#old', '#newer'));
  });

  it('never undoes what a person has written since the kill', async () => {
    await killedBefore(project, 'a.spec.js', (env) => project.cli(['approve', 'all'], env));
    project.write({ 'pages/b.js': '// mine' });
    await withWholeSource(project.root, () => undefined);
    expect(state()).toEqual({ ...before, 'pages/b.js': '// mine' });
    expect(console.error).toHaveBeenCalledWith(expect.stringContaining('pages/b.js has changed since'));
  });

  it('waits for a person where the undo record cannot be read', async () => {
    project.write({ '.mendwright/runs/undo.json': '{"version":2}' });
    await expect(approve(project.root, { ids: ['all'] })).rejects.toThrow(
      'undo.json is damaged or from another version',
    );
    expect(state()).toEqual({ ...before, '.mendwright/runs/undo.json': '{"version":2}' });
  });

  it('changes nothing on a full disk', async () => {
    const run = await withLittleSpace(project, [CLI, 'approve', 'all']);
    expect([run.exitCode, run.stderr]).toEqual([2, expect.stringMatching(/^.*nothing was written: EFBIG.*\n$/)]);
    expect(state()).toEqual(before);
  });

  it.each(['pages/c.js', '.mendwright'])('changes nothing where %s is read-only, and says so at once', async (path) => {
    const run = await withReadOnly(project, [path], [CLI, 'approve', 'all']);
    expect([run.exitCode, run.stderr]).toEqual([2, expect.stringMatching(new RegExp(`^.*EACCES.*${path}.*\n$`))]);
    expect(run.duration).toBeLessThan(20_000);
    expect(state()).toEqual(before);
  });

  it('lands beside another that is approved at the same time', async () => {
    const runs = await Promise.all(['all', 'other'].map((id) => project.cli(['approve', id])));
    expect(runs.map(({ stderr }) => stderr)).toEqual(['', '']);
    expect(project.read('a.spec.js')).toBe(SOURCES['a.spec.js'].replace('#old', '#newer').replace('#other', '#else'));
  });

  it("keeps a file's mode, and a link a link", async () => {
    chmodSync(project.path('pages/c.js'), 0o770);
    renameSync(project.path('pages/b.js'), project.path('b.js'));
    symlinkSync('../b.js', project.path('pages/b.js'));
    await approve(project.root, { ids: ['all'] });
    expect(statSync(project.path('pages/c.js')).mode & 0o777).toBe(0o770);
    expect(lstatSync(project.path('pages/b.js')).isSymbolicLink()).toBe(true);
    expect(project.read('b.js')).toContain('#newer');
  });
});

it('init leaves the config whole on a full disk', async () => {
  project.write({ 'playwright.config.ts': configSource({ plain: true }) + '// A long file.\n'.repeat(1000) });
  before = state();
  const run = await withLittleSpace(project, [CLI, 'init']);
  expect([run.exitCode, run.stderr]).toEqual([2, expect.stringContaining('which is unchanged')]);
  expect(state()).toEqual(before);
});
