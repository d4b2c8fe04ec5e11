import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { foldRecords } from '../../../src/store/fold.js';
import { readJournals } from '../../../src/store/journal.js';
import { readAllMemory } from '../../../src/store/read-memory.js';
import { renamed } from '../../steps/run-traps.js';
import { against, annotated, OK, startSite } from '../../steps/site.js';
import { button } from '../../steps/traps/markup.js';
import { createProject } from '../../support/project.js';
import { atEveryMoment, filesIn } from '../../support/faults.js';

const APPS = { desk: `<h1>Desk</h1>${button('Book', 'book', 'was-a')}` };
const books = (title, first = '') =>
  `test('${title}', async ({ page }) => { await page.goto('/desk/'); ${first} await page.locator('#was-a').click(); ${OK} });\n`;
const HEAD = `import { test, expect } from '@playwright/test';
const crash = async (page) => void (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});\n`;
const FILES = {
  'a.spec.js': HEAD + books('first') + books('second'),
  'b.spec.js':
    HEAD +
    books('before the crashes') +
    books(
      'page crashes',
      `if (process.env.CRASH) { test.fail(); await page.evaluate(() => document.querySelector('button').remove()); setTimeout(crash, 400, page); }`,
    ) +
    books(
      'worker dies',
      `if (process.env.CRASH) { await page.locator('#was-a').click(); await page.context().browser().close(); process.kill(process.pid, 'SIGKILL'); }`,
    ) +
    books('after the crashes'),
};

let site, project, runs;
const titlesIn = (root) => readAllMemory(root).flatMap(({ memory }) => memory.tests.map(({ titles }) => titles[0]));

beforeAll(async () => {
  site = await startSite(APPS);
  project = createProject(FILES, against(site));
  runs = await Promise.all([
    project.test(['-g', 'first|before', '--output=test-results/1']),
    project.test(['-g', 'page crashes|dies|after', '--output=test-results/2']),
  ]);
});
afterAll(() => site.close());

it('two runs at once both reach the memory of one spec, and the history', () => {
  expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(titlesIn(project.root)).toEqual([
    'first',
    'after the crashes',
    'before the crashes',
    'page crashes',
    'worker dies',
  ]);
  expect(project.read('.mendwright/runs/runs.jsonl').trim().split('\n')).toHaveLength(2);
});

it('a kill at any point of recording leaves memory as it was or as it will be, and the next fold completes it', async () => {
  const memoryIn = (root, except) => filesIn(join(root, '.mendwright/memory'), except);
  const before = memoryIn(project.root);
  const { moments } = await atEveryMoment(project, (env) => project.test(['-g', 'second'], env));
  const after = memoryIn(project.root);
  expect(after).not.toEqual(before);
  const journalsIn = (root) =>
    readdirSync(join(root, '.mendwright/runs/journals')).flatMap((run) => readJournals(root, run));
  const records = moments.map(journalsIn).find(({ length }) => length > 0);
  expect(moments.length).toBeGreaterThan(8);
  for (const root of moments) {
    expect([before, after], root).toContainEqual(memoryIn(root, /\.mendwright-tmp$/));
    for (const file of Object.keys(memoryIn(root))) utimesSync(join(root, '.mendwright/memory', file), 0, 0);
    await foldRecords(root, records, { learn: true });
    expect(memoryIn(root), root).toEqual(after);
  }
});

describe('a crash in the middle of a heal', () => {
  let run, memory;
  beforeAll(async () => {
    memory = project.readAll('.mendwright/memory');
    site.apps = renamed(APPS);
    run = await project.test(['b.spec'], { CRASH: '1' });
  });

  it("of the page fails the test with Playwright's own error", () => {
    expect(run.test('page crashes').errors).toEqual([expect.stringMatching(/^Error: locator\.click: .*crashed/)]);
  });

  it('of the worker fails its test, and keeps the heals before and after it', () => {
    expect(run.test('worker dies').error).toContain('worker process exited unexpectedly');
    for (const title of ['before the crashes', 'after the crashes']) {
      expect(annotated(run.test(title), 'healed')).toHaveLength(1);
      expect(project.read('.mendwright/runs/heals.jsonl')).toContain(title);
    }
  });

  it('leaves memory as it was', () => expect(project.readAll('.mendwright/memory')).toEqual(memory));
});
