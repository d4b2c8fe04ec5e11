import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { configSource, createProject } from '../support/project.js';
import { renamed } from '../steps/run-traps.js';
import { against, annotated, OK, startSite } from '../steps/site.js';
import { button } from '../steps/traps/markup.js';

const APPS = {
  desk: `<h1>Desk</h1>${button('Book', 'book', 'was-a')}<dl><dt>Floor</dt><dd id="floor-name">Third</dd></dl>`,
  names: button('Save changes', 'save'),
  door: `<form aria-label="Entry"><button type="button" sends="in">Log in</button></form>`,
  till: `<form aria-label="Till"><button type="button" sends="order">Place order</button></form>`,
};
const REDESIGN = {
  desk: renamed(APPS.desk),
  names: button('Save', 'save'),
  door: APPS.door.replace('Log in', 'Sign in'),
  till: APPS.till.replace('Place', 'Review'),
};

const FILES = {
  'pages/desk.js': `import { expect } from '@playwright/test';
export class Desk {
  constructor(page) {
    this.page = page;
    this.button = page.locator('#was-a');
  }
  async book() {
    const { page } = this;
    await page.goto('/desk/');
    await this.button.click();
    ${OK}
  }
}`,
  'fixtures.js': `import { test as base } from '@playwright/test';
import { Desk } from './pages/desk.js';
export const test = base.extend({
  booked: async ({ page }, use) => { await new Desk(page).book(); await use(page); },
  tidied: async ({ page }, use) => { await use(page); await new Desk(page).book(); },
  shared: [async ({ browser }, use, { project }) => {
    const page = await browser.newPage({ baseURL: project.use.baseURL });
    await new Desk(page).book();
    await use(page);
  }, { scope: 'worker' }],
});`,
  'shapes.spec.js': `import { test } from './fixtures.js';
import { Desk } from './pages/desk.js';
const bookAlone = async (browser) => {
  const context = await browser.newContext();
  await new Desk(await context.newPage()).book();
  await context.close();
};
test('page object', ({ page }) => new Desk(page).book());
test('page object again', ({ page }) => test.step('book', () => new Desk(page).book(), { box: true }));
test('fixture set-up', ({ booked }) => {});
test('fixture teardown', ({ tidied }) => {});
test('worker fixture', ({ shared }) => {});
test('own context', ({ browser }) => bookAlone(browser));
test.describe('a', () => { test.beforeEach(({ page }) => new Desk(page).book()); test('beforeEach', () => {}); });
test.describe('b', () => { test.afterEach(({ page }) => new Desk(page).book()); test('afterEach', () => {}); });
test.describe('c', () => { test.beforeAll(({ browser }) => bookAlone(browser)); test('beforeAll', () => {}); });
test.describe('d', () => { test.afterAll(({ browser }) => bookAlone(browser)); test('afterAll', () => {}); });`,
  'policy.spec.js': `import { test, expect } from '@playwright/test';
import { Desk } from './pages/desk.js';
const timeout = Number(process.env.PATIENCE ?? 8000);
const click = async (page, app, name) => { await page.goto(app); await page.getByRole('button', { name }).click({ timeout }); ${OK} };
test('renamed id', async ({ page }) => { await page.goto('/desk/'); await page.locator('#was-a').click({ timeout }); ${OK} });
test('filler word', ({ page }) => click(page, '/names/', 'Save changes'));
test('subject', async ({ page }) => { await page.goto('/desk/'); await expect(page.locator('#floor-name')).toHaveText('Third', { timeout }); });`,
  'refusals.spec.js': `import { test, expect } from '@playwright/test';
const timeout = Number(process.env.PATIENCE ?? 8000);
test('other meaning', async ({ page }) => {
  await page.goto('/till/');
  await page.getByRole('button', { name: 'Place order' }).click({ timeout }); ${OK}
});
test('synonym', async ({ page }) => {
  await page.goto('/door/');
  await page.getByRole('button', { name: 'Log in' }).click({ timeout }); ${OK}
});
const book = async ({ page }) => { await page.goto('/desk/'); await page.locator('#was-a').click({ timeout: timeout / 2 }); ${OK} };
test('tag in the title @no-heal', book);
test.describe('opted out', { tag: '@no-heal' }, () => test('tag on a describe', book));`,
};
const BRIEF = { PATIENCE: '1500' };

let site, project, memory;
const memoryNow = () => project.readAll('.mendwright/memory');
const configure = (options) => project.write({ 'playwright.config.ts': configSource({ options }) });

beforeAll(async () => {
  site = await startSite(APPS);
  project = createProject(FILES, against(site));
  const recording = await project.test();
  if (recording.exitCode !== 0) throw new Error(recording.output);
  memory = memoryNow();
  site.apps = REDESIGN;
});
afterAll(() => site.close());

describe('a suite after a redesign', () => {
  let run, log;
  beforeAll(async () => {
    site.forgetCalls();
    run = await project.test(['shapes', '--reporter=line']);
    log = project
      .read('.mendwright/runs/heals.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  });

  const SHAPES = ['page object', 'fixture set-up', 'fixture teardown', 'worker fixture', 'own context'];
  it.each([...SHAPES, 'beforeEach', 'afterEach', 'beforeAll', 'afterAll'])('heals and annotates: %s', (title) => {
    expect(run.test(title)).toMatchObject({ status: 'passed', error: '' });
    expect(annotated(run.test(title), 'healed')).toHaveLength(1);
  });

  it('heals both of two tests in one worker that share a broken locator, with one click each', () => {
    expect(annotated(run.test('page object again'), 'healed')).toEqual(annotated(run.test('page object'), 'healed'));
    expect(site.calls('desk')).toHaveLength(run.tests.length);
  });

  it('gives both locators, the place, the permission and the proof in the annotation', () => {
    expect(annotated(run.test('page object'), 'healed')[0]).toMatch(
      /^locator\('#was-a'\) → locator\('#new-a'\), created at pages\/desk\.js:5\. Allowed: same role.+\. Proof: .*POST \/desk\/api\/book/,
    );
  });

  it('logs each heal', () => {
    expect(log).toHaveLength(run.tests.length);
    expect(log.find(({ titles }) => titles[0] === 'page object')).toMatchObject({
      version: 1,
      file: 'shapes.spec.js',
      locator: "locator('#was-a')",
      better: "locator('#new-a')",
      createdAt: 'pages/desk.js:5',
      allowedBecause: expect.stringContaining('same role'),
      proven: true,
      proof: expect.stringContaining('POST /desk/api/book'),
    });
  });

  it('ends with a summary under the line reporter, with one entry for the locator', () => {
    expect(run.output).toMatch(
      /mendwright: healed 1 locator in 10 tests\n +healed +locator\('#was-a'\) +pages\/desk\.js:5, 10 tests\n/,
    );
  });

  it('does not take a heal for the new truth', () => expect(memoryNow()).toEqual(memory));
});

describe('refusals', () => {
  let run;
  beforeAll(async () => {
    site.forgetCalls();
    run = await project.test(['refusals', '--workers=2', '--fully-parallel'], BRIEF);
  });

  it("adds what was remembered, what was closest, why and what next to Playwright's error", () => {
    const { error, errorLocations } = run.test('other meaning');
    expect(error).toMatch(/^TimeoutError: locator\.click: Timeout 1500ms exceeded/);
    expect(error).toContain("waiting for getByRole('button', { name: 'Place order' })");
    expect(error.replace('in form "Till"', 'in "Till"')).toContain(
      [
        "mendwright: did not heal getByRole('button', { name: 'Place order' })   refusals.spec.js:5",
        '  remembered  button "Place order" in "Till", sent POST /till/api/order',
        '  closest     button "Review order": the name has another meaning',
        '  next        npx mendwright heal refusals.spec.js',
      ].join('\n'),
    );
    expect(errorLocations).toEqual(['refusals.spec.js:5']);
  });

  it('saves a candidate that needs review as a proposal, and fails', () => {
    const [proposal, ...others] = Object.values(project.readAll('.mendwright/runs/proposals')).map((text) =>
      JSON.parse(text),
    );
    expect(others).toEqual([]);
    expect(proposal).toMatchObject({
      kind: 'locator',
      file: 'refusals.spec.js',
      line: 9,
      old: "getByRole('button', { name: 'Log in' })",
      new: expect.stringContaining("name: 'Sign in'"),
    });
    expect(run.test('synonym').error).toContain(`(id ${proposal.id})`);
  });

  it.each(['tag in the title @no-heal', 'tag on a describe'])('leaves a test to Playwright: %s', (title) => {
    expect(run.test(title).status).toBe('failed');
    expect(run.test(title).error).not.toContain('mendwright:');
  });

  it('clicks nothing', () => expect(Object.keys(APPS).flatMap((app) => site.calls(app))).toEqual([]));
});

describe('modes', () => {
  const renamedId = async (mode) => {
    site.forgetCalls();
    const result = (await project.test(['-g', 'renamed id'], { MENDWRIGHT: mode, ...BRIEF })).test('renamed id');
    expect(result.status).toBe('failed');
    expect(site.calls('desk')).toEqual([]);
    expect(memoryNow()).toEqual(memory);
    return result.error;
  };

  it('suggest fails with the proposal in the error', async () => {
    expect(await renamedId('suggest')).toMatch(/Timeout 1500ms[^]*proposal +locator\('#new-a'\)/);
  });

  it('record heals nothing, and keeps the memory of a test that failed', async () => {
    expect(await renamedId('record')).toContain('Timeout 1500ms');
  });

  it('off says nothing', async () => expect(await renamedId('off')).not.toContain('mendwright:'));

  it('lists the valid modes for an unknown one', async () => {
    const run = await project.test([], { MENDWRIGHT: 'hael' });
    expect(run.exitCode).not.toBe(0);
    expect(run.output).toContain('unknown mode MENDWRIGHT=hael. Valid modes: heal, record, suggest, off.');
  });
});

describe('options', () => {
  it.each([
    [{ names: 'exact' }, 'filler word'],
    [{ assertionSubjects: false }, 'subject'],
  ])('%j sends only "%s" to review', async (options, title) => {
    configure(options);
    const run = await project.test(['policy'], { PATIENCE: '3000' });
    expect(run.statuses).toEqual({
      'renamed id': 'passed',
      'filler word': 'passed',
      subject: 'passed',
      [title]: 'failed',
    });
    expect(run.test(title).error).toContain('proposal');
  });

  it('lists the valid options for an unknown one', async () => {
    configure({ threshold: 0.5 });
    const run = await project.test();
    expect(run.exitCode).not.toBe(0);
    expect(run.output).toContain('unknown option "threshold". Valid options: names, assertionSubjects,');
  });
});
