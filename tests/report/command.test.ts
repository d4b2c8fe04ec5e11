import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { buildReport } from '../../src/report/build-report.ts';
import { foldRecords } from '../../src/store/fold.ts';
import { createProject } from '../support/project.js';
import { daysAgo, heal, record } from '../support/records.js';

it('dates skipped and known-bug tests by the commit that marked them', () => {
  const project = createProject({
    'marks.spec.js': `import { test } from '@playwright/test';
test.skip('old', async () => {});
test('bug', async () => { test.fail(); });
test('sometimes', async ({ browserName }) => { test.skip(browserName === 'webkit'); });
test('sound', async () => {});\n`,
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: project.root });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Mark', '--date=2020-02-03T04:05:06Z');
  appendFileSync(project.path('marks.spec.js'), `test.fixme('new', async () => {});\n`);
  expect(buildReport(project.root).trends.markedTests).toMatchObject([
    { titles: ['old'], mark: 'skip', at: 'marks.spec.js:2', since: '2020-02-03T04:05:06.000Z', exact: true },
    { titles: ['bug'], mark: 'fail', conditional: false },
    { titles: ['sometimes'], conditional: true },
    { titles: ['new'], mark: 'fixme', exact: false },
  ]);
});

it('skips damaged lines with a warning, and keeps stdout one JSON document', async () => {
  const project = createProject({ 'form.spec.js': `test('a');` });
  await foldRecords(project.root, [record('a', 1, { heals: [heal('#save')] })], { learn: true });
  for (const name of ['heals', 'broken', 'runs', 'timings', 'shots', 'outcomes']) {
    const damage = ['{"version":1,"ti', 'null', `{"version":1,"time":"${daysAgo(1)}"}`, '\0\0'];
    appendFileSync(project.path(`.mendwright/runs/${name}.jsonl`), damage.join('\r\n'));
  }
  project.write({
    '.mendwright/runs/triage.json': '{ "version": 1, "fail',
    '.mendwright/runs/proposals/p1.json': '{ "version": 1, "id": "p1" }',
    '.mendwright/decisions/d1.json': '<<<<<<< HEAD',
  });
  const { json, stderr, exitCode } = await project.cli(['report', '--json']);
  expect(stderr).toContain('warning: skipped 4 damaged lines in .mendwright/runs/heals.jsonl.');
  expect(stderr).toContain('warning: skipped .mendwright/decisions/d1.json: it is damaged');
  expect(json.warnings).toHaveLength(9);
  expect(json.entries).toMatchObject([{ group: 'heal' }]);
  expect(exitCode).toBe(0);
  expect(project.read('mendwright-report/.gitignore')).toBe('*\n');
});
