// `fixtures/version-1` is a project as Mendwright 0.1 left it. Never edit it: a new format gets a sample of its own.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readCaseFile } from '../../src/cases/read-cases.js';
import { keyText } from '../../src/match/align.js';
import { isOutdated } from '../../src/match/merge-memory.js';
import { memoriesIn, readAllMemory } from '../../src/store/read-memory.js';
import { storedTests } from '../support/memory.js';
import { configSource, createProject } from '../support/project.js';
import { startSite } from './site.js';

const SAMPLE = join(import.meta.dirname, 'fixtures/version-1');

let site;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

const stepsIn = (root) =>
  memoriesIn(readAllMemory(root))
    .flatMap(({ file, tests }) =>
      tests.flatMap(({ titles, steps }) =>
        steps.map(
          (step) => `${file} ${titles.join()} ${keyText(step)} ${step.fingerprint.tag} ${step.fingerprint.name}`,
        ),
      ),
    )
    .sort();

function openSample({ redesigned = false } = {}) {
  Object.assign(site, { redesigned, requests: [] });
  const project = createProject({}, { env: { BASE_URL: site.url } });
  cpSync(SAMPLE, project.root, { recursive: true });
  return project;
}

test('memory heals every step, a rejection still holds, and every file is rewritten whole', async () => {
  const project = openSample({ redesigned: true });
  const run = await project.test(['billing', 'decided']);
  expect(run.statuses, run.output).toEqual({
    'saves the profile': 'passed',
    'reminds a customer': 'passed',
    'exports and leaves': 'passed',
    subscribes: 'failed',
  });
  expect(run.output).toContain('healed 7 locators in 3 tests');
  expect(run.test('subscribes').error).toContain('rejected');
  expect(site.writes()).toEqual(['/api/profile', '/api/remind']);
  expect(stepsIn(project.root)).toEqual(stepsIn(SAMPLE));
  expect(storedTests(project).map(({ version }) => version)).toEqual(Array(5).fill(2));
});

test('a green run learns the steps of format 1 again', async () => {
  const project = openSample();
  const run = await project.test(['billing']);
  expect(run.output).toContain('rewrote 3 memory files');
  const steps = storedTests(project, 'tests/billing.spec.ts').flatMap((stored) => stored.steps);
  expect(steps).toHaveLength(10);
  expect(steps.filter(isOutdated)).toEqual([]);
  expect(storedTests(project, 'tests/decided.spec.ts')[0].steps.some(isOutdated)).toBe(true);
});

test('memory of format 2 opens whole', () => expect(stepsIn(join(SAMPLE, '../version-2'))).toEqual(stepsIn(SAMPLE)));

test('the memory of a plain-English test replays every step', async () => {
  const { json } = await openSample().cli(['run', 'profile.txt', '--json']);
  expect(json.tests[0].steps.map(({ status, means }) => `${status} ${means}`)).toEqual(Array(4).fill('passed memory'));
  expect(site.writes()).toEqual(['/api/profile']);
});

test('a route replays, and the facts of its site are shown', async () => {
  const project = openSample({ redesigned: true });
  expect((await project.cli(['route', 'show', 'remind', '--json'])).json).toMatchObject({
    description: 'Remind a customer',
    parameters: ['customer'],
    writes: ['POST /api/remind'],
    facts: ['sends reminders by email'],
  });
  const file = '.mendwright/routes/remind.json';
  project.write({ [file]: project.read(file).replaceAll('http://billing.test', site.url) });
  const { json } = await project.cli(['route', 'run', 'remind', '-p', 'customer=Bob', '--hold', '0', '--json']);
  expect(json).toMatchObject({ status: 'done', outputs: { amount: '£75' } });
  expect(site.writes()).toEqual(['/api/remind']);
});

test('the first run of a route takes the text of rows out of it, and the second changes nothing', async () => {
  const project = openSample();
  const file = '.mendwright/routes/remind.json';
  project.write({ [file]: project.read(file).replaceAll('http://billing.test', site.url) });
  const run = async () => {
    const { json } = await project.cli(['route', 'run', 'remind', '-p', 'customer=Bob', '--hold', '0', '--json']);
    expect(json).toMatchObject({ status: 'done', outputs: { amount: '£75' } });
    return project.read(file);
  };
  expect(project.read(file)).toContain('£54 Bob');
  const migrated = await run();
  expect(migrated).not.toMatch(/£54|Bob/);
  expect(await run()).toBe(migrated);
});

test('the first test run takes page text out of decisions, and leaves the others as they are', async () => {
  const project = openSample();
  const file = '.mendwright/decisions/ad7dc369.json';
  const untouched = project.read('.mendwright/decisions/c75c96bf.json');
  project.write({ [file]: project.read(file).replace(`"getByRole(`, `"getByText('Zebulon Quartz').getByRole(`) });
  await project.test(['decided']);
  expect(JSON.parse(project.read(file))).toMatchObject({
    decision: 'rejected',
    reason: 'another list',
    new: expect.stringMatching(/^getByText\('…'\)/),
  });
  expect(project.read('.mendwright/decisions/c75c96bf.json')).toBe(untouched);
});

test('cases keep their titles, status, files, steps and results', () => {
  const common = { group: 'Invoices', seed: 'tests/seed.spec.ts' };
  expect(readCaseFile(SAMPLE, 'specs/billing.md')).toMatchObject({
    notes: [],
    cases: [
      {
        ...common,
        title: 'Remind a customer',
        status: 'approved',
        testFile: 'tests/remind.spec.ts',
        steps: [
          { text: 'Go to /invoices', expected: [] },
          { text: 'Click Remind in the row for Bob', expected: [{ text: '"Reminded Bob" is shown' }] },
        ],
      },
      {
        ...common,
        title: 'Save the profile',
        status: 'draft',
        steps: [
          { text: 'Go to /profile' },
          { text: 'Type "Grace" into the "Name" field' },
          {
            text: 'Click the "Save" button',
            expected: [{ text: '"Saved" is shown', observed: true }, { text: 'The URL contains /profile' }],
          },
        ],
      },
    ],
  });
});

test('a defect still tells its own failure from another', async () => {
  const project = openSample();
  const marked = project.read('tests/total.spec.ts');
  project.write({ 'tests/total-other.spec.ts': marked.replace('toHaveText', 'toContainText') });
  const { json } = await project.cli(['heal', 'total', '--json']);
  expect(json).toMatchObject({
    tests: 2,
    failures: [{ file: 'tests/total-other.spec.ts', summary: expect.stringContaining('fails in another way') }],
  });
});

test('history and decisions are read to the last line', async () => {
  const { json } = await openSample().cli(['report', '--json']);
  expect(json.warnings).toEqual([]);
  expect(json.entries.filter(({ group }) => group === 'heal')).toHaveLength(7);
  expect(json.trends).toMatchObject({
    runs: [{ tests: 4 }, { tests: 1 }, { failedTests: 1 }, { tests: 5, healedTests: 4 }],
    falseHeals: [{ old: `locator('#join')`, reason: 'another list' }],
  });
});

test("the attachments of a blob report merge into the sample's memory and heals", async () => {
  const sample = openSample();
  const records = Object.values(sample.readAll('attachments')).flatMap((text) => text.trim().split('\n'));
  const project = createProject({
    'playwright.config.ts': configSource({ plain: true, config: { testMatch: 'shard.spec.ts' } }),
    ...Object.fromEntries(Object.entries(sample.readAll('tests')).map(([name, text]) => [`tests/${name}`, text])),
    'shard.spec.ts': `import { test } from '@playwright/test';
      test('shard', async () => {
        for (const body of ${JSON.stringify(records)})
          await test.info().attach('_mendwright', { body, contentType: 'application/json' });
      });`,
  });
  await project.test(['--reporter=blob']);
  const merge = await project.playwright(['merge-reports', '--reporter', 'mendwright/reporter', 'blob-report']);
  expect(merge.output).toContain('healed 8 locators in 4 tests');
  expect(merge.output).not.toContain('warning');
  expect(stepsIn(project.root)).toEqual(stepsIn(SAMPLE).filter((step) => step.startsWith('tests/')));
});
