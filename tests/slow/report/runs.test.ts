import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { browserPath } from '../../support/browser.js';
import { storedTests, storedTitles } from '../../support/memory.js';
import { configSource, createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';

const SECRET = 'tangerine-4711';
const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8];

// Whatever shows typed text is red, and the button that heals is green.
const desk = (isNew) => `<!doctype html><html lang="en"><h1>Desk</h1>
<style>input, .echo { color: #f00; font: bold 30px sans-serif } button { padding: 20px } .book { background: #0f0; border: 0 }</style>
<label>Code <input oninput="echo.innerHTML = '<b>' + value.slice(0, 5) + '</b>' + value.slice(5).toUpperCase()"></label>
<p id="echo" class="echo"></p>
<div style="margin-left: ${isNew ? 500 : 0}px"><button class="book" id="${isNew ? 'b' : 'book'}" onclick="send('book')">Book</button></div>
<button onclick="send('door')">${isNew ? 'Sign in' : 'Log in'}</button><p role="status" id="said"></p>
<script>
  const send = (name) => fetch('/api/' + name, { method: 'POST' }).then(() => (said.textContent = 'Done'));
  window.disturbed = 0;
  addEventListener('load', () => {
    new MutationObserver((changes) => (disturbed += changes.filter(({ target }) => target !== echo && target !== said).length))
      .observe(document, { subtree: true, childList: true, attributes: true });
    for (const type of ['resize', 'scroll', 'blur']) addEventListener(type, () => disturbed++);
  });
</script>`;

const IMPORT = `import { test, expect } from '@playwright/test';`;
const DONE = `await expect(page.getByRole('status')).toHaveText('Done');`;
const FILES = {
  'pages/desk.js': `export const bookButton = (page) =>\n  page.locator('#book');\n`,
  'desk.spec.js': `${IMPORT} import { bookButton } from './pages/desk.js';
for (const title of ['books', 'books again']) test(title, async ({ page }) => {
  await page.goto('/desk');
  await page.keyboard.press('Tab');
  await page.keyboard.insertText('${SECRET}');
  await bookButton(page).click(); ${DONE}
  if (process.env.GREEN) expect(await page.evaluate('disturbed')).toBe(0);
});
test('logs in', async ({ page }) => {
  await page.goto('/desk');
  await page.getByRole('button', { name: 'Log in' }).click({ timeout: Number(process.env.PATIENCE ?? 0) }); ${DONE}
});`,
};
// Eight tests of one spec, so that every worker and both shards have a part of one memory file.
const MORE = {
  'more.spec.js': `${IMPORT}
for (const n of [${NUMBERS.join()}]) test('new ' + n, async ({ page }) => {
  await page.goto('/more');
  await page.getByRole('button', { name: 'Item ' + n }).click(); ${DONE}
});`,
};
const more = `<h1>More</h1><p role="status" id="said"></p>${NUMBERS.map((n) => `<button onclick="said.textContent = 'Done'">Item ${n}</button>`).join('')}`;

let server, alone, sharded, run;
const configured = (options) => ({
  'playwright.config.ts': configSource({
    options,
    config: { fullyParallel: true, timeout: 90_000, expect: { timeout: 30_000 }, use: { deviceScaleFactor: 2 } },
  }),
});

beforeAll(async () => {
  server = await startServer({ '/desk': desk(false), '/more': more, '*': { json: {} } });
  const env = { BASE_URL: server.url };
  alone = createProject({ ...FILES, ...configured() }, { env });
  const green = await alone.test([], { GREEN: '1' });
  expect(green.exitCode, green.output).toBe(0);

  server.pages['/desk'] = desk(true);
  alone.write(MORE);
  sharded = createProject({ ...FILES, ...MORE, ...configured({ budget: { maxHeals: 0 } }) }, { env });
  for (const kept of ['.mendwright/memory', '.mendwright/runs/cache'])
    cpSync(alone.path(kept), sharded.path(kept), { recursive: true });
  run = await alone.test(['--reporter=line,html'], {
    PLAYWRIGHT_HTML_OPEN: 'never',
    GITHUB_ACTIONS: 'true',
    PATIENCE: '2500',
  });
});
afterAll(() => server.close());

describe('the report of a real run', () => {
  let entries;
  beforeAll(async () => ({ entries } = (await alone.cli(['report', '--json'])).json));

  const pictureOf = (name) => PNG.sync.read(readFileSync(alone.path(`.mendwright/runs/pictures/${name}`)));

  it('names the line of a heal in a page object, and every test that it affects', () => {
    expect(entries).toMatchObject([
      { group: 'proposal', steps: [{ changes: [{ field: 'name', before: 'Log in', after: 'Sign in' }] }] },
      {
        group: 'heal',
        file: 'pages/desk.js',
        line: 2,
        source: "page.locator('#book');",
        tests: [{ titles: ['books'] }, { titles: ['books again'] }],
        steps: [{ proof: expect.stringContaining('POST /api/book') }],
      },
    ]);
  });

  it('marks the element where it was, and where it is', () => {
    const [{ before, after }] = entries[1].steps;
    for (const { picture, box } of [before, after]) {
      const { data, width } = pictureOf(`${picture}.png`);
      const at = 4 * ((box[1] + 5) * width + box[0] + 5);
      expect([...data.subarray(at, at + 3)]).toEqual([0, 255, 0]);
    }
    expect(after.box[0] - before.box[0]).toBe(500);
  });

  it('keeps typed text out of every picture and file', () => {
    for (const name of readdirSync(alone.path('.mendwright/runs/pictures'))) {
      const { data } = pictureOf(name);
      expect(data.some((red, at) => at % 4 === 0 && red > 240 && data[at + 1] < 40 && data[at + 2] < 40)).toBe(false);
    }
    const texts = Object.values({ ...alone.readAll('.mendwright'), ...alone.readAll('mendwright-report') });
    expect(texts.filter((text) => text.toLowerCase().includes(SECRET))).toEqual([]);
  });

  it("shows the heal as a GitHub annotation, with its pictures in the report, and in Playwright's HTML report", async () => {
    expect(run.output.match(/^::.*?(?= →)/gm)).toEqual([
      "::warning file=pages/desk.js,line=2,title=Mendwright%3A healed::locator('#book')",
    ]);
    const browser = await chromium.launch({ executablePath: browserPath });
    try {
      const page = await browser.newPage();
      await page.goto(`${pathToFileURL(alone.path('mendwright-report/index.html')).href}#${entries[1].id}`);
      for (const when of ['Then', 'Now']) await page.getByRole('img', { name: `${when}: button "Book"` }).waitFor();
      await page.goto(pathToFileURL(alone.path('playwright-report/index.html')).href);
      await page.getByRole('link', { name: 'books again', exact: true }).click();
      expect(await page.getByText('created at pages/desk.js:2').textContent()).toContain("locator('#book') →");
    } finally {
      await browser.close();
    }
  });
});

describe('two shards of four workers, at once in one folder', () => {
  let shards, merged, merge;
  const mergeInto = (project, folder, env) =>
    project.playwright(['merge-reports', '--reporter', 'mendwright/reporter', sharded.path(folder)], env);
  const freshCheckout = () => {
    const project = createProject({ ...FILES, ...MORE });
    cpSync(sharded.path('.mendwright/memory'), project.path('.mendwright/memory'), { recursive: true });
    return project;
  };

  beforeAll(async () => {
    const toBlob = (name, args) =>
      sharded.test([...args, '--reporter=blob,mendwright/reporter', `--output=out-${name}`], {
        PATIENCE: '2500',
        PLAYWRIGHT_BLOB_OUTPUT_FILE: sharded.path(`blobs/${name}.zip`),
      });
    // The test that must run into its timeout runs by itself: eight browsers would leave it no time for a proposal.
    shards = await Promise.all(
      [1, 2].map((n) => toBlob(n, [`--shard=${n}/2`, '--workers=4', '--grep-invert=logs in'])),
    );
    await toBlob(3, ['--shard=1/1', '--grep=logs in']);
    merged = freshCheckout();
    merge = await mergeInto(merged, 'blobs');
  });

  it('write no memory, and lose no line of history', async () => {
    expect(new Set(storedTests(sharded).map(({ file }) => file))).toEqual(new Set(['desk.spec.js']));
    const { json } = await sharded.cli(['report', '--json']);
    expect(json.warnings).toEqual([]);
    expect(json.trends.runs.map(({ tests }) => tests).sort()).toEqual([1, 5, 5]);
  });

  it('merge into the memory of one worker, and into its heals and proposals', async () => {
    expect(storedTitles(merged, 'more.spec.js')).toContain('new 8');
    expect(merged.readAll('.mendwright/memory')).toEqual(alone.readAll('.mendwright/memory'));
    expect(merged.readAll('.mendwright/runs/proposals')).toEqual(alone.readAll('.mendwright/runs/proposals'));
    const { json } = await merged.cli(['report', '--json']);
    expect(json.trends.runs).toMatchObject([{ tests: 11, failedTests: 1, healedTests: 2 }]);
    expect(json.entries.map(({ group, tests }) => `${group} ${tests.length}`)).toEqual(['proposal 1', 'heal 2']);
    expect(readdirSync(merged.path('.mendwright/runs/pictures'))).not.toEqual([]);
  });

  it('merge to the same result twice, and in another order', async () => {
    // One cache holds the times of the checkout's specs.
    const stored = (project) => ({ ...project.readAll('.mendwright'), 'runs/cache/whole-specs.json': '' });
    const once = stored(merged);
    mkdirSync(sharded.path('swapped'));
    for (const shard of [1, 2, 3])
      copyFileSync(sharded.path(`blobs/${shard}.zip`), sharded.path(`swapped/${4 - shard}.zip`));
    const other = freshCheckout();
    await Promise.all([mergeInto(merged, 'blobs'), mergeInto(other, 'swapped')]);
    expect(stored(merged)).toEqual(once);
    expect(stored(other)).toEqual(once);
  });

  it('are held to the heal budget, each and together', () => {
    for (const { output, exitCode } of [shards[0], merge]) {
      expect(output).toContain('the run is over its heal budget\n  1 locator was healed, and maxHeals is 0');
      expect(exitCode).toBe(1);
    }
    expect(shards[1].exitCode).toBe(0);
  });
});

it('fails a run of passing tests that is over its budget', async () => {
  alone.write(configured({ budget: { maxAgeDays: 0 } }));
  const { statuses, exitCode, output } = await alone.test(['-g', 'books again']);
  expect({ statuses, exitCode }).toEqual({ statuses: { 'books again': 'passed' }, exitCode: 1 });
  expect(output).toMatch(/locator\('#book'\) at pages\/desk.js:2 has been healed since [\d-]+, and maxAgeDays is 0/);
});
