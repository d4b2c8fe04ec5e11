import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { keyText } from '../../src/match/align.ts';
import { approve, reject } from '../../src/repair/decide-proposals.ts';
import { removeOutdatedProposals } from '../../src/repair/keep-earlier.ts';
import { undo } from '../../src/repair/undo.ts';
import { withWholeSource, writePatches } from '../../src/repair/write-patches.ts';
import { buildReport } from '../../src/report/build-report.ts';
import { printReport } from '../../src/report/output/print-report.ts';
import { foldRecords } from '../../src/store/fold.ts';
import { readProposals } from '../../src/store/proposals.ts';
import { saveTriage } from '../../src/store/triage.ts';
import { createFolder } from '../support/folder.js';
import { proposal, propose } from '../support/proposals.js';
import { daysAgo, failure, heal, record, refusal } from '../support/records.js';

const PAGE = 'pages/form.js';
const FORM = `\ufeffexport const form = (page) => ({\r
  pin: () => page.getByLabel('PIN').fill('hunter2'),\r
  save: page.locator('#save'),\r
  logIn: page.locator('#box').locator('#log-in'),\r
});\r\n`;
const SPEC = `test('a', async () => {\n  first();\n});\ntest('b', async () => {\n  second();\n});\n`;

let project, root;
const yes = (...ids) => approve(root, { ids });
const waiting = () => readProposals(root).map(({ id }) => id);
const entryOf = (id) => buildReport(root).entries.find(({ patches }) => patches.some((patch) => patch.id === id));

beforeEach(() => {
  project = createFolder({ [PAGE]: FORM, 'form.spec.js': SPEC });
  root = project.root;
  propose(project, 'save', [[PAGE, '#save', '#keep-it']], { heals: ['save', 'healsave'] });
  propose(project, 'box', [[PAGE, '#box', '#panel']]);
  propose(project, 'login', [[PAGE, '#log-in', '#in']]);
});

describe('undoing an approval', () => {
  it('puts the source back, and the proposal can be approved again', async () => {
    await yes('save');
    expect(await undo(root, 'save')).toEqual({ id: 'save', was: 'approved', files: [PAGE], open: 'save' });
    expect([project.read(PAGE), project.readAll('.mendwright/decisions')]).toEqual([FORM, {}]);
    await yes('save', 'box');
    expect(project.read(PAGE)).toBe(FORM.replace('#save', '#keep-it').replace('#box', '#panel'));
  });

  it('keeps edits of other lines, and refuses if its own lines were edited', async () => {
    await yes('save');
    await yes('login');
    project.write({ [PAGE]: project.read(PAGE).replace('export', '// note\r\nexport').replace('logIn', 'signIn') });
    await expect(undo(root, 'login')).rejects.toThrow('the lines that login wrote in pages/form.js have been edited');
    await undo(root, 'save');
    expect(project.read(PAGE)).toBe(
      FORM.replace('export', '// note\r\nexport').replace('logIn', 'signIn').replace('#log-in', '#in'),
    );
  });

  it('takes back one of two approvals on a line, and names a later one that changed the same text', async () => {
    await yes('login');
    await yes('box');
    await undo(root, 'login');
    propose(project, 'again', [[PAGE, '#panel', '#side']]);
    await yes('again');
    await expect(undo(root, 'box')).rejects.toThrow('(again), undo it first');
    await undo(root, 'again');
    await undo(root, 'box');
    expect([project.read(PAGE), waiting()]).toEqual([FORM, ['again', 'box', 'login', 'save']]);
  });

  it('leaves the source as the standing approvals make it, in any order of approving and undoing', async () => {
    const lines = Array.from({ length: 4 }, (_, index) => `click('#old-${index}');\n`);
    const changes = ["click('#same');\n", "click('#same');\n", "open();\nclick('#x');\n", "click('#a-much-longer');\n"];
    await fc.assert(
      fc.asyncProperty(fc.array(fc.nat(3), { maxLength: 8 }), async (toggles) => {
        const folder = createFolder({ 'a.js': lines.join('') });
        for (const [at, line] of lines.entries())
          propose(folder, `p${at}`, [['a.js', line.trim(), changes[at].trim()]]);
        const written = new Set();
        for (const at of toggles) {
          await (written.delete(at)
            ? undo(folder.root, `p${at}`)
            : written.add(at) && approve(folder.root, { ids: [`p${at}`] }));
          expect(folder.read('a.js')).toBe(
            lines.map((line, index) => (written.has(index) ? changes[index] : line)).join(''),
          );
        }
      }),
      { numRuns: 25, examples: [[[1, 0, 1]], [[1, 0, 2, 1]]] },
    );
  });

  it('removes a defect with the last mark that links to it, unless a person has added to it', async () => {
    const mark = (id, call) => [
      id,
      [
        ['form.spec.js', call, `test.fail(true, 'Known bug: defects/x.md');\n  ${call}`],
        ['defects/x.md', '', '# Bug\n'],
      ],
      { kind: 'skip' },
    ];
    propose(project, ...mark('a', 'first'));
    propose(project, ...mark('b', 'second'));
    await yes('a');
    await yes('b');
    await undo(root, 'b');
    expect(project.exists('defects/x.md')).toBe(true);
    await undo(root, 'a');
    expect([project.read('form.spec.js'), project.exists('defects/x.md')]).toEqual([SPEC, false]);
    await yes('b');
    project.write({ 'defects/x.md': `${project.read('defects/x.md')}Seen on staging too.\n` });
    await undo(root, 'b');
    expect(project.read('defects/x.md')).toBe('# Bug\nSeen on staging too.\n');
  });

  it('gives the old locator its memory back, with the effect that proves a heal of it', async () => {
    const remembered = (selector) => {
      const { key, remembered: fingerprint, effect } = heal(selector);
      return { file: 'form.spec.js', titles: ['b'], variant: 'v', steps: [{ ...key, fingerprint, effect }] };
    };
    await foldRecords(root, [record('b', 3, { learnt: [remembered('#save')] })], { learn: true });
    const before = project.readAll('.mendwright/memory');
    const retired = [{ file: 'form.spec.js', titles: ['b'], key: keyText(heal('#save').key) }];
    propose(project, 'save', [[PAGE, '#save', '#keep-it']], {
      rekeying: { learnt: [remembered('#keep-it')], retired },
    });
    await yes('save');
    expect(JSON.stringify(project.readAll('.mendwright/memory'))).not.toContain('#save');
    await undo(root, 'save');
    expect(project.readAll('.mendwright/memory')).toEqual(before);

    await yes('save');
    await foldRecords(root, [record('b', 1, { learnt: [remembered('#more')] })], { learn: true });
    await undo(root, 'save');
    expect(JSON.stringify(project.readAll('.mendwright/memory'))).toMatch(/#save.*#more/);
  });

  it('takes back what heal --apply wrote', async () => {
    const automatic = proposal(project, 'auto', [['form.spec.js', 'first', 'one']], { isAutomatic: true });
    await withWholeSource(root, () => writePatches(root, [automatic]));
    for (const format of ['text', 'markdown'])
      expect(printReport(buildReport(root), format, root, '')).toMatch(
        /Written into the tests \(1\)[^]*applied as `?auto/,
      );
    await expect(reject(root, { ids: ['auto'] })).rejects.toThrow('auto is already applied');
    expect(await undo(root, 'auto')).toMatchObject({ was: 'applied', open: 'auto' });
    expect([project.read('form.spec.js'), entryOf('auto').group]).toEqual([SPEC, 'heal']);
  });

  it('says what to do where the approval was made in another checkout, or never', async () => {
    await yes('save');
    project.write({ '.mendwright/runs': null });
    await expect(undo(root, 'save')).rejects.toThrow('Take its change back with git');
    await expect(undo(root, '../x')).rejects.toThrow('nothing has been decided on ../x');
  });
});

describe('a rejection', () => {
  it('is undone with the heals that it covered, and its proposal has followed other approvals', async () => {
    await reject(root, { ids: ['login'] });
    await reject(root, { ids: ['save'] });
    await yes('box');
    expect(await undo(root, 'healsave')).toMatchObject({ id: 'save', was: 'rejected', open: 'save' });
    await undo(root, 'login');
    expect(Object.keys(project.readAll('.mendwright/decisions'))).toEqual(['box.json']);
    await yes('login');
    expect(project.read(PAGE)).toBe(FORM.replace('#box', '#panel').replace('#log-in', '#in'));
  });

  it('does not bring back a proposal whose test a later heal has judged', async () => {
    await reject(root, { ids: ['save'] });
    removeOutdatedProposals(root, () => true, []);
    expect(await undo(root, 'save')).toMatchObject({ open: undefined });
    expect(waiting()).toEqual([]);
  });

  it('keeps its reason and the verdict in the report, also once the test has failed again', async () => {
    await foldRecords(root, [record('b', 2, { refusals: [refusal('#save', { id: 'save' })] })], { learn: true });
    const failures = [failure('b', 'intent-change', { patches: ['save'], evidence: { at: `${PAGE}:3` } })];
    saveTriage(root, { finishedAt: daysAgo(1), tests: 1, failures, patches: [], warnings: [] });
    await reject(root, { ids: ['save'], reason: 'fixed today' });
    const kept = {
      verdict: 'intent-change',
      summary: expect.stringContaining('Rejected: fixed today.'),
      undo: ['save'],
    };
    expect(entryOf('save')).toMatchObject(kept);
    await foldRecords(root, [record('b', -1, { refusals: [refusal('#save')] })], { learn: true });
    expect(entryOf('save')).toMatchObject({ ...kept, group: 'failure' });
  });
});

it('a second, other answer is refused, and the way to undo is named', async () => {
  const { diff: _, ...patch } = proposal(project, 'save', [[PAGE, '#save', '#keep-it']]);
  saveTriage(root, {
    finishedAt: daysAgo(1),
    tests: 1,
    failures: [],
    patches: [{ ...patch, status: 'proposed' }],
    warnings: [],
  });
  await yes('save');
  for (const id of ['save', 'healsave'])
    await expect(reject(root, { ids: [id] })).rejects.toThrow(
      `already approved. To take that back: npx mendwright undo ${id}`,
    );
  await reject(root, { ids: ['box'] });
  await expect(yes('box')).rejects.toThrow('box is already rejected. To take that back: npx mendwright undo box');
});

it('"settled" follows the source, whatever has passed meanwhile', async () => {
  await foldRecords(root, [record('b', 2, { refusals: [refusal('#save', { id: 'save' })] })], { learn: true });
  await yes('box');
  await yes('login');
  await yes('save');
  await foldRecords(root, [record('b', -1)], { learn: true });
  const approved = project.read(PAGE);
  const groups = () => ['box', 'login', 'save'].map((id) => entryOf(id).group);
  for (const [text, group] of [
    [approved, 'settled'],
    [FORM, 'proposal'],
    [approved.replace('#keep-it', '#by-hand'), 'settled'],
    [FORM, 'proposal'],
  ]) {
    project.write({ [PAGE]: text });
    expect(groups()).toEqual([group, group, group]);
  }
  await yes('login');
  await yes('save', 'box');
  expect(project.read(PAGE)).toBe(approved);
});
