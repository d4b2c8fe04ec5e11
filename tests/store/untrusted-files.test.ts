// Stored files come from checkouts, caches and blob reports. `outside` is a folder beside the project.
import { symlinkSync } from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { StepMemory } from '../../src/english/run/step-memory.js';
import { approve, reject } from '../../src/repair/decide-proposals.js';
import { basesOf } from '../../src/repair/write-patches.js';
import { printSummary } from '../../src/hook/summary.js';
import { foldRecords } from '../../src/store/fold.js';
import { saveProposal } from '../../src/store/proposals.js';
import { saveTriage } from '../../src/store/triage.js';
import { filesIn } from '../support/faults.js';
import { daysAgo, failure, heal, HOSTILE, record, refusal } from '../support/records.js';
import { storedTests } from '../support/memory.js';
import { createProject } from '../support/project.js';

const OUTSIDE = { 'outside/notes.js': `page.locator('#private') // Private` };
const STEP = { phase: 'body', action: 'click', locator: [], occurrence: 0, optional: true };

let project;
const outside = () => filesIn(project.path('..'), /^project$/);
const fold = (fields) => foldRecords(project.root, [record('a', 0, fields)], { learn: true });
const learnt = (file) => [{ file, titles: ['a'], variant: '', steps: [STEP] }];

function proposeEditOf(file, text) {
  const edits = [{ file, start: 0, end: 0, text: '// Edited\n' }];
  const patch = { id: 'p', kind: 'locator', file, old: '', new: '', reason: '', tests: [] };
  saveProposal(project.root, { ...patch, edits, bases: basesOf(() => text, edits) });
}

beforeEach(() => {
  project = createProject({ '.git/HEAD': '', '../outside/notes.js': OUTSIDE['outside/notes.js'] });
  symlinkSync('../outside', project.path('link'));
});

describe('no stored path leads out of the project', () => {
  it.each([
    ['../outside/notes.js', OUTSIDE['outside/notes.js']],
    ['link/notes.js', OUTSIDE['outside/notes.js']],
    ['link/new/file.js', ''],
    ['.git/HEAD', ''],
  ])('a proposal for %s', async (file, text) => {
    proposeEditOf(file, text);
    await expect(approve(project.root, { ids: ['p'] })).rejects.toThrow('is outside the project');
    expect(outside()).toEqual(OUTSIDE);
  });

  it('though tests above the config are in it', async () => {
    project.write({ '.git': null, '../.git/HEAD': '' });
    proposeEditOf('../outside/notes.js', OUTSIDE['outside/notes.js']);
    await approve(project.root, { ids: ['p'] });
    expect(project.read('../outside/notes.js')).toContain('// Edited');
  });

  it("a record's spec, proposal id or picture", async () => {
    const id = '../../../../outside/x';
    const shots = { key: { picture: id, size: [1, 1], takenAt: daysAgo(0) } };
    await fold({
      learnt: learnt('../../../outside/x'),
      refusals: [refusal('#a', { id })],
      shots,
      pictures: { [id]: '' },
    });
    await reject(project.root, { ids: [id] });
    expect(outside()).toEqual(OUTSIDE);
    expect(Object.keys(project.readAll('.mendwright/decisions'))).toHaveLength(1);
  });

  it('a memory file that is a link', async () => {
    project.write({ 'a.spec.js': `test('a')`, '.mendwright/memory/.gitattributes': '' });
    symlinkSync(project.path('../outside/notes.js'), project.path('.mendwright/memory/a.spec.js.json'));
    await fold({ learnt: learnt('a.spec.js'), relearns: true });
    expect(outside()).toEqual(OUTSIDE);
    expect(storedTests(project, 'a.spec.js')).toHaveLength(1);
  });

  it('an undo record', async () => {
    const files = [{ file: '../outside/new.js', before: 'x' }];
    project.write({ '.mendwright/runs/undo.json': JSON.stringify({ version: 1, pid: 1, files }) });
    await expect(approve(project.root, { ids: ['p'] })).rejects.toThrow('undo.json is damaged');
    expect(outside()).toEqual(OUTSIDE);
  });

  it('a source line or a screenshot in the report', async () => {
    const file = '../outside/notes.js';
    await fold({ heals: [heal('#private', { file, line: 1 })] });
    const failures = [failure('b', 'product-bug', { evidence: { screenshot: file } })];
    saveTriage(project.root, { finishedAt: daysAgo(0), tests: 1, failures, patches: [], warnings: [] });
    const { json } = await project.cli(['report', '--json']);
    expect(json.entries.map(({ source, links }) => [source, links])).toEqual([
      [undefined, []],
      [undefined, []],
    ]);
    expect(project.read('mendwright-report/index.html')).not.toContain(btoa(OUTSIDE['outside/notes.js']));
  });

  it('a remembered upload that the test does not name', () => {
    project.write({ 'a.txt': 'upload ../outside/named.png' });
    const open = () => new StepMemory({ root: project.root, spec: 'a.txt', titles: ['a'], project: '' }, false);
    const paths = ['photo.png', '../outside/named.png', '../outside/notes.js'];
    const memory = open();
    for (const path of paths)
      memory.learn(path, { calls: [{ kind: 'action', method: 'setInputFiles', args: [path] }] });
    memory.save();
    expect(paths.map((path) => open().knows(path))).toEqual([true, true, false]);
  });
});

it('hostile text in memory stays one line of text in the summary', async () => {
  project.write({ [`.mendwright/memory/\u001b[2J.json`]: '{' });
  const records = [record(HOSTILE, 0, { heals: [heal(HOSTILE, { name: HOSTILE, file: HOSTILE })] })];
  const summary = printSummary(records, await fold({ learnt: learnt('\u001b[2J') }));
  expect(summary).toMatch(/onerror[^]*is truncated/);
  expect(summary).not.toMatch(/^::|(?!\n)[\p{Cc}\u202e]/mu);
});
