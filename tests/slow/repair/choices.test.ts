// One red suite, in which a person knows better than the trial: by number, by locator, and on the picture.
import { chromium, expect as expectPage } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { browserPath } from '../../support/browser.js';
import { createProject } from '../../support/project.js';
import { openPage, serveReport } from '../../support/report-page.js';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';

const see = expectPage.configure({ timeout: 120_000 });
const row = (name, control) => `<li><span>${name}</span> ${control}</li>`;
const field = (label, id = '') => `<p><label>${label} <input id="${id}"></label></p>`;

const SCREENS = {
  twice: [button('id="send"', 'Send', 'send'), button('', 'Send letter', 'send') + button('', 'Send parcel', 'send')],
  fields: [
    field('Town', 'town') + button('id="keep"', 'Keep', 'keep'),
    field('Billing place') + field('Delivery place') + button('', 'Keep it', 'keep'),
  ],
  silent: [
    button('id="pay"', 'Pay', 'pay') + button('', 'Wipe', 'wipe'),
    `<h2>New</h2><button onclick="say('Done')">Finish</button>${button('', 'Wipe', 'wipe')}${button('', 'Later', 'later')}`,
  ],
  rows: [
    `<ul>${row('Ann', button('class="drop"', 'Remove', 'drop')) + row('Bob', button('', 'Remove', 'drop'))}</ul>`,
    `<ul>${row('Ann', '') + row('Bob', button('', 'Remove', 'drop'))}</ul>`,
  ],
  reworded: [
    `<ul>${row('Ann Reed, guest', button('class="drop"', 'Remove', 'drop')) + row('Bob Hale, guest', button('', 'Remove', 'drop'))}</ul>`,
    `<ul>${row('Ann Reed (visitor)', button('', 'Remove', 'drop')) + row('Bob Hale, guest', button('', 'Remove', 'drop'))}</ul>`,
  ],
  longer: [
    `<ul>${row('Ann', button('class="drop"', 'Remove', 'drop')) + row('Bob', '')}</ul>`,
    `<ul>${row('Ann (visitor)', button('', 'Remove', 'drop')) + row('Bob', '')}</ul>`,
  ],
  miswired: [
    `<ul>${row('Ann', button('class="drop"', 'Remove', 'drop')) + row('Bob', '')}</ul>`,
    `<ul>${row('Ann (visitor)', button('', 'Remove', 'wipe')) + row('Bob', '')}</ul>`,
  ],
  total: [
    '<p>Total <b id="total">£54</b></p><p>Paid <b>£54</b></p>',
    '<p>Total <b id="total">£0</b></p><p>Paid <b>£54</b></p>',
  ],
  sum: ['<p id="sum">£54</p>', '<h2>Bill</h2><p class="x1">£0</p><p class="x2">£54</p>'],
};
const clicks = (selector) => `await page.locator('${selector}').click();`;
const TESTS = {
  twice: [clicks('#send'), said()],
  fields: [`await page.locator('#town').fill('Leeds');`, clicks('#keep'), said()],
  silent: [clicks('#pay'), said()],
  rows: [clicks('.drop'), said()],
  reworded: [clicks('.drop'), said()],
  longer: [clicks('.drop'), said()],
  miswired: [clicks('.drop'), said()],
  total: [`await expect(page.locator('#total')).toHaveText('£54');`],
  sum: [`await expect(page.locator('#sum')).toHaveText('£54');`],
};
const FILES = Object.fromEntries(
  Object.entries(TESTS).map(([name, lines]) => [`${name}.spec.ts`, spec(scenario(name, ...lines))]),
);

let site, project, healed;
const failure = (title) => healed.failures.find((each) => each.title === title);
const use = (id, choice) => project.cli(['approve', id, '--use', choice, '--json']);
const source = (name) => project.read(`${name}.spec.ts`);

beforeAll(async () => {
  site = await startSite(SCREENS);
  project = createProject(FILES, { config: QUICK, env: { BASE_URL: site.url } });
  const green = await project.test();
  expect(green.exitCode, green.output).toBe(0);
  site.release = 1;
  healed = (await project.cli(['heal', '--json'])).json;
});
afterAll(() => site.close());

test('--use N writes that candidate in place of the proposed one, and undo brings the proposal back', async () => {
  const { patches, steps } = failure('twice');
  const other = steps[0].candidates.findIndex(({ wasTried, veto }) => !wasTried && !veto);
  const memory = project.readAll('.mendwright/memory');
  const { json, output } = await use(patches[0], String(other + 1));
  expect(json, output).toMatchObject({ files: ['twice.spec.ts'], next: ['"twice.spec.ts › twice" passes.'] });
  expect(source('twice')).toContain(/"(.*?)"/.exec(steps[0].candidates[other].element)[1]);
  expect((await project.cli(['reject', patches[0]])).stderr).toContain('already approved');

  expect((await project.cli(['undo', patches[0], '--json'])).json).toMatchObject({ open: patches[0] });
  expect([source('twice'), project.readAll('.mendwright/memory')]).toEqual([FILES['twice.spec.ts'], memory]);
});

test('--use LOCATOR is written as it was given', async () => {
  const { exitCode, output } = await use(failure('twice').patches[0], `page.getByText('Send parcel')`);
  expect(exitCode, output).toBe(0);
  expect(source('twice')).toContain(`page.getByText('Send parcel').click()`);
});

describe('a choice does not work around a bug', () => {
  test.each([
    ['silent', `getByText('Finish')`, 'POST /silent/api/pay'],
    ['silent', `getByText('Later')`, 'that was stopped'],
    ['rows', `getByRole('button')`, "cannot be the step's element"],
    ['sum', `getByText('£54')`, 'by the value that the check expects'],
  ])('%s: %s', async (title, locator, reason) => {
    site.requests.length = 0;
    const stored = project.read('.mendwright/runs/triage.json');
    const { exitCode, json, output } = await use(failure(title).cause, locator);
    expect({ exitCode, json }, output).toMatchObject({
      exitCode: 1,
      json: { decisions: [], unproven: [{ reason: expect.stringContaining(reason) }] },
    });
    expect([source(title), site.writes()]).toEqual([FILES[`${title}.spec.ts`], []]);
    expect(project.read('.mendwright/runs/triage.json')).toBe(stored);
  });

  test('a check that found its subject with a wrong value has nothing to choose', async () => {
    expect(failure('total').verdict).toBe('product-bug');
    const { exitCode, stderr } = await use(failure('total').cause, 'p + p b');
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('no element to choose')]);
  });
});

describe('a row that has other words now', () => {
  const ANNS = `locator('li', { hasText: 'Ann' }).getByRole('button')`;

  test('can be chosen where it only gained some', async () => {
    const { exitCode, output } = await use(failure('longer').cause, ANNS);
    expect(exitCode, output).toBe(0);
    expect(source('longer')).toContain(ANNS);
  });

  test('cannot be told from its neighbour by a digest, so neither is written without a warning', async () => {
    const { exitCode, json } = await use(failure('reworded').cause, ANNS.replace('Ann', 'Bob'));
    expect(json).toMatchObject({ files: [], unproven: [{ reason: expect.stringContaining('may be another record') }] });
    expect([exitCode, source('reworded')]).toEqual([1, FILES['reworded.spec.ts']]);
  });

  test('is asked about once more where nothing shows it to be the same', async () => {
    const { json } = await use(failure('reworded').cause, ANNS);
    expect(json).toMatchObject({ files: [], unproven: [{ reason: expect.stringContaining('may be another record') }] });
    const { exitCode, output } = await project.cli(['approve', json.left[0]]);
    expect(exitCode, output).toBe(0);
    expect(source('reworded')).toContain(ANNS);
  });

  test('is still judged by the test', async () => {
    const { exitCode, output } = await use(failure('miswired').cause, ANNS);
    expect(output).toContain('stopped POST /miswired/api/wipe');
    expect([exitCode, source('miswired')], output).toEqual([1, FILES['miswired.spec.ts']]);
  });
});

describe('on the picture', () => {
  let browser, serving;
  beforeAll(async () => {
    [browser, serving] = await Promise.all([chromium.launch({ executablePath: browserPath }), serveReport(project)]);
  });
  afterAll(() => Promise.all([browser.close(), serving.stop()]));

  test.each([1280, 390])(
    'an undecided step is mended by a click, goes on to the next, and is undone: %i px',
    async (width) => {
      expect(failure('fields').verdict).toBe('undecided');
      const { page, rows, detail, violations, problems } = await openPage(browser, serving.url.href, {
        viewport: { width, height: 800 },
      });
      await rows.filter({ hasText: '#town' }).click();
      // A wide window shows the first entry's picture until this one is drawn.
      await see(detail).toContainText('#town');
      const picture = page.getByRole('img', { name: 'The page at this step' });
      const scale = (await picture.boundingBox()).width / 1280;
      // The second field.
      await picture.click({ position: { x: 180 * scale, y: 64 * scale } });
      await see(page.getByLabel('Element in the picture').locator(':checked')).toHaveText('textbox "Delivery place"');
      expect(await violations()).toEqual([]);
      await page.getByRole('button', { name: 'Use this element' }).click();
      await see(page.getByRole('status')).toContainText('trying your choice');
      await see(page.getByRole('status')).toContainText(/Approved[^]*To decide: \w{8}/);
      await see(page.getByRole('status')).toBeInViewport();
      expect(source('fields')).toMatch(/getByLabel\('Delivery place'.*\n.*#keep/);
      expect(await violations()).toEqual([]);

      // That heal of one test has left the verdicts of the others, and their pictures.
      const { entries } = (await project.cli(['report', '--json'])).json;
      expect(entries.find(({ title }) => title.includes('#total'))).toMatchObject({
        verdict: 'product-bug',
        links: [{ kind: 'screenshot' }],
      });

      await page.getByRole('button', { name: 'Undo' }).click();
      await see(page.getByRole('status')).toContainText('Undone');
      await see(picture).toBeVisible();
      expect([source('fields'), problems]).toEqual([FILES['fields.spec.ts'], []]);
    },
  );
});
