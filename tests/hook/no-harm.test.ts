import { readFileSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { storedTests } from '../support/memory.js';
import { createProject } from '../support/project.js';
import { against, annotated, OK, startSite } from '../steps/site.js';
import { button, cell, table } from '../steps/traps/markup.js';

const ROWS = 500;
const APPS = {
  form: {
    '': `<h1>Visit</h1><label>Name <input></label>${button('Send', 'send', 'send')}<button disabled>Undo</button><ul><li>A<li>B</ul>
    <button runs="alert('Hi')">Greet</button><iframe src="inner"></iframe>`,
    inner: '<p>Inside</p>',
  },
  rows: table(
    ['Part'],
    Array.from({ length: ROWS }, (_, row) => [cell(`Part ${row}`)]),
  ),
};
const HEAD = `import { test, expect } from '@playwright/test';\n`;

const SPEC = `${HEAD}test.beforeEach(({ page }) => page.goto('/form/'));
test('passes', async ({ page }) => {
  await test.step('fill in', () => page.getByLabel('Name').fill('Ines'));
  await page.click('#send'); ${OK}
  await expect(page.locator('li')).toHaveCount(2);
  await expect(page.locator('li').nth(1)).toHaveText('B');
  await expect(page.locator('.none')).toBeHidden();
  await page.getByText('Greet').click();
  await expect(page.frameLocator('iframe').getByText('Inside')).toBeVisible();
  await (await page.waitForSelector('h1')).dispose();
  await expect(page.locator('li').click()).rejects.toThrow('strict mode violation');
  await expect(page.locator('##').click()).rejects.toThrow('Unexpected token');
});
test('fails', async ({ page }) => {
  test.fail();
  await expect.soft(page.locator('h1'), 'the heading').toHaveText('Leave', { timeout: 700 });
  await expect.soft(page.locator('.none')).toBeVisible({ timeout: 300 });
  await page.getByText('Undo').click({ timeout: 700 });
});`;

/** The files of a zip archive, by its central directory. */
function unzip(path) {
  const zip = readFileSync(path);
  const files = {};
  let entry = zip.readUInt32LE(zip.lastIndexOf('PK\x05\x06') + 16);
  while (zip.toString('latin1', entry, entry + 4) === 'PK\x01\x02') {
    const [name, extra, comment] = [28, 30, 32].map((field) => zip.readUInt16LE(entry + field));
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
    files[zip.toString('utf8', entry + 46, entry + 46 + name)] = zip.readUInt16LE(entry + 10)
      ? inflateRawSync(data)
      : data;
    entry += 46 + name + extra + comment;
  }
  return files;
}

const traceActions = ({ attachments }) =>
  Object.entries(unzip(attachments.find(({ name }) => name === 'trace').path))
    .filter(([name]) => name.endsWith('.trace'))
    .flatMap(([, data]) =>
      String(data)
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    )
    .filter(({ type }) => type === 'before')
    .map((action) => `${action.class}.${action.method} ${action.title ?? ''} ${action.params?.selector ?? ''}`)
    .sort();

// How often Playwright retried depends on the machine.
const withoutCallLog = (error) => error.replace(/Call log:[^]*/, '');

let site;
beforeAll(async () => {
  site = await startSite(APPS);
});
afterAll(() => site.close());

describe('with nothing broken', () => {
  const seen = {};
  beforeAll(async () => {
    const project = createProject(
      { 'a.spec.js': SPEC },
      against(site, { config: { use: { trace: { mode: 'on', screenshots: false } } } }),
    );
    for (const [name, mode] of Object.entries({ off: 'off', 'on first recording': 'heal', 'with memory': 'heal' })) {
      const { tests } = await project.test([], { MENDWRIGHT: mode });
      seen[name] = {
        results: tests.map(({ status, annotations }) => ({ status, annotations })),
        steps: tests.map(({ steps }) => steps),
        errors: tests.map(({ errors }) => errors.map(withoutCallLog)),
        locations: tests.map(({ errorLocations }) => errorLocations),
        'trace actions': tests.map(traceActions),
        files: Object.keys(project.readAll('.mendwright')),
      };
    }
  });

  it('MENDWRIGHT=off runs the suite and writes nothing', () => {
    expect(seen.off.results.map(({ status }) => status)).toEqual(['passed', 'failed']);
    expect(seen.off.files).toEqual([]);
    expect(seen['with memory'].files).toContainEqual(expect.stringMatching(/^memory\/a-.*\.json$/));
  });

  describe.each(['on first recording', 'with memory'])('%s', (name) => {
    for (const part of ['results', 'steps', 'errors', 'locations', 'trace actions']) {
      // The trace shows the attachment that carries what was learnt.
      it(`${part} are as without us`, () => expect(seen[name][part]).toEqual(seen.off[part]));
    }
  });
});

describe('calls that the test does not await', () => {
  const spec = `import { test as base, expect } from '@playwright/test';
  const test = base.extend({ page: async ({ context }, use) => use(await context.newPage()) });
  const isGone = Boolean(process.env.GONE);
  test.beforeEach(async ({ page }) => {
    await page.setContent('<h1>Parts</h1><input><input><p></p>' + (isGone ? '' : '<a href="#">Add</a> <b>Two</b>'));
    await page.locator('h1').click();
  });
  const settle = (...calls) => (isGone ? undefined : Promise.all(calls));
  test('checks', async ({ page }) => {
    // Playwright rejects the two in either order, so both have one matcher.
    await settle(expect(page.locator('a')).toHaveText('Add'), expect(page.locator('b')).toHaveText('Two'));
  });
  test('an action', async ({ page }) => { await settle(page.locator('a').click()); });
  test('a read', async ({ page }) => { await settle(page.locator('b').textContent()); });
  test('order of calls', async ({ page }) => {
    await page.evaluate(() => addEventListener('input', ({ target }) => (document.title += target.value)));
    const filling = page.locator('input').first().fill('one');
    await page.locator('h1').click();
    expect(await page.title()).toBe('one');
    await filling;
  });
  test('one call waits for what the next brings', async ({ page }) => {
    const add = () => document.body.append(document.createElement('textarea'));
    await Promise.all([page.locator('textarea').fill('late', { timeout: 1900 }), page.evaluate(add)]);
  });
  test('order of errors', async ({ page }) => {
    const first = page.locator('a').textContent({ timeout: isGone ? 600 : 0 });
    await Promise.all([first, page.waitForFunction((gone) => !gone, isGone, { timeout: 900 })]);
  });
  test('a timeout while an action is held back', async ({ page }) => {
    if (!isGone) return;
    test.setTimeout(3000);
    const filling = page.getByTestId('nickname').fill('x');
    // The worker is too busy to run our timers before the test's own.
    setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000), 50);
    await filling;
  });`;
  // How far Playwright came before the page closed depends on the machine.
  const outcomes = ({ tests }) =>
    tests.map(({ title, status, errors }) => ({ title, status, errors: errors.map((error) => error.split('\n')[0]) }));

  it('end as without us, with and without memory', async () => {
    const project = createProject({ 'a.spec.js': spec }, against(site));
    const plain = await project.test([], { GONE: '1', MENDWRIGHT: 'off' });
    expect(plain.tests.filter(({ status }) => status === 'passed')).toHaveLength(2);
    const unknown = await project.test([], { GONE: '1' });
    const green = await project.test();
    expect(green.exitCode, green.output).toBe(0);
    for (const run of [unknown, await project.test([], { GONE: '1' })]) {
      expect(outcomes(run)).toEqual(outcomes(plain));
      expect(run.test('a timeout while an action is held back').errors.join()).toContain(
        "waiting for getByTestId('nickname')",
      );
    }
  });
});

it('reads 500 unchanged rows with hardly a call to the page of its own', async () => {
  const spec = `${HEAD}test('rows', async ({ page }) => {
    await page.goto('/rows/');
    const rows = await page.locator('tbody tr').all();
    for (const [index, row] of rows.entries()) expect(await row.locator('td').textContent()).toBe('Part ' + index);
  });`;
  const project = createProject({ 'a.spec.js': spec }, against(site, { config: { timeout: 100_000 } }));
  expect((await project.test()).statuses).toEqual({ rows: 'passed' });
  const run = await project.test([], { DEBUG: 'pw:channel' });
  expect(run.statuses).toEqual({ rows: 'passed' });
  const calls = run.stderr.match(/SEND> .*"guid":"frame@/g).length;
  expect(calls).toBeGreaterThan(ROWS);
  expect(calls).toBeLessThan(ROWS * 1.05);
});

describe('a fault of our own', () => {
  const spec = `${HEAD}test('green', async ({ page }) => { await page.goto('/form/'); await page.locator('#send').click(); ${OK} });`;
  const DAMAGE = {
    truncated: [(text) => text.slice(0, 100), 'is truncated or is not JSON'],
    conflicted: [(text) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> theirs\n`, 'holds merge conflict markers'],
    newer: [(text) => text.replace('"version":2', '"version":99'), 'from a newer Mendwright'],
  };
  const memoryOf = (name) => stored.find(({ file }) => file === `${name}.spec.js`).path;
  const warningsOf = ({ output }) => output.match(/mendwright: warning: .*/g) ?? [];
  let project, stored, damaged, run;

  beforeAll(async () => {
    const specs = Object.fromEntries(Object.keys(DAMAGE).map((name) => [`${name}.spec.js`, spec]));
    const thrower = `${HEAD}test('healer throws', async ({ page }) => {
      await page.goto('/form/');
      if (process.env.BREAK) await page.evaluate(() => {
        document.querySelector('#send').id = 'other';
        // A field's name hides the form's own method, in every world.
        document.querySelector('#other').outerHTML = '<form id="other" role="button">Send<input name="getAttribute"></form>';
      });
      test.fail(Boolean(process.env.BREAK));
      await page.locator('#send').click({ timeout: process.env.BREAK ? 1500 : 8000 }); ${OK}
    });`;
    project = createProject({ ...specs, 'thrower.spec.js': thrower }, against(site));
    await project.test();
    stored = storedTests(project);
    damaged = Object.fromEntries(
      Object.entries(DAMAGE).map(([name, [damage]]) => [memoryOf(name), damage(project.read(memoryOf(name)))]),
    );
    project.write(damaged);
    run = await project.test([], { BREAK: '1' });
  });

  it.each(Object.keys(DAMAGE))('%s memory gives one warning, and leaves the result and the file', (name) => {
    expect(run.tests.find(({ file }) => file === `${name}.spec.js`).status).toBe('passed');
    expect(warningsOf(run).filter((line) => line.includes(memoryOf(name)))).toEqual([
      expect.stringContaining(DAMAGE[name][1]),
    ]);
    expect(project.read(memoryOf(name))).toBe(damaged[memoryOf(name)]);
  });

  it('shows the original error when the healer itself throws', () => {
    const result = run.test('healer throws');
    expect(result.errors).toEqual([expect.stringMatching(/^TimeoutError: locator\.click: Timeout 1500ms exceeded/)]);
    expect(annotated(result, 'mendwright-warning')).toHaveLength(1);
  });

  it('record replaces damaged memory, but not that of a newer version', async () => {
    await project.test(['-g', 'green'], { MENDWRIGHT: 'record' });
    for (const name of ['truncated', 'conflicted'])
      expect(JSON.parse(project.read(memoryOf(name))).titles).toEqual(['green']);
    expect(project.read(memoryOf('newer'))).toBe(damaged[memoryOf('newer')]);
  });

  it('an unwritable .mendwright gives one warning and leaves the results', async () => {
    project.write({ '.mendwright': null });
    project.write({ '.mendwright': 'in the way' });
    const blocked = await project.test(['-g', 'green', '--workers=2']);
    expect(blocked.exitCode).toBe(0);
    expect(warningsOf(blocked)).toEqual([expect.stringContaining('cannot write to .mendwright')]);
  });
});
