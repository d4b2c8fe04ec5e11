// Canaries enter by every way in, and stand around the target. None has a shape that would give it away.
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { hasPrivateShape } from '../../../src/secrets/shapes.js';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';
import { createProject } from '../../support/project.js';

const SEED = Number(process.env.CANARY_SEED ?? 14);

/** For each way in: what the test does before and after it opens the page, and how the page reads the value. */
const WAYS = {
  cookie: {
    before: `await context.addCookies([{ name: 'c', value: VALUE, url: baseURL }]);`,
    read: `document.cookie.slice(2)`,
  },
  header: { use: `extraHTTPHeaders: { 'x-team': VALUE }`, read: `await (await fetch('/header')).text()` },
  login: { use: `httpCredentials: { username: 'u', password: VALUE }`, read: `await (await fetch('/login')).text()` },
  local: { read: `localStorage.team` },
  indexed: { read: `await fromDatabase()` },
  path: { read: `location.pathname.split('/')[2]` },
  query: { read: `new URLSearchParams(location.search).get('q')` },
  init: { before: `await page.addInitScript((value) => (window.team = value), VALUE);`, read: `window.team` },
  mock: {
    before: `await page.route('**/mock', (route) => route.fulfill({ json: { team: VALUE } }));`,
    read: `(await (await fetch('/mock')).json()).team`,
  },
  socket: {
    before: `await page.routeWebSocket('**/socket', (socket) => socket.send(VALUE));`,
    read: `await new Promise((done) => (new WebSocket('/socket').onmessage = ({ data }) => done(data)))`,
  },
  api: {
    before: `await request.put('/store', { data: { team: VALUE } });`,
    read: `(await (await fetch('/store')).json()).team`,
  },
  evaluate: { after: `await page.evaluate((value) => show('evaluate', value), VALUE);` },
  typed: { after: `await page.getByLabel('Note').fill(VALUE);` },
  selected: { after: `await page.getByLabel('Team').selectOption(VALUE);` },
  upload: {
    after: `await page.getByLabel('File').setInputFiles({ name: VALUE, mimeType: 'text/plain', buffer: Buffer.from('a') });`,
  },
  answer: { after: `page.once('dialog', (dialog) => dialog.accept(VALUE)); await page.getByText('Ask').click();` },
  event: { after: `await page.getByLabel('Note').dispatchEvent('keydown', { key: VALUE });` },
};
const OTHERS = ['setUp', 'content', 'filter', 'expected', 'row', 'sibling', 'near', 'neighbour', 'change', 'read'];

const names = [...Object.keys(WAYS), ...OTHERS];
const words = fc.sample(fc.noBias(fc.stringMatching(/^([bdfglmnprst][aeiou]){7}$/)), {
  seed: SEED,
  numRuns: names.length,
});
const canary = Object.fromEntries(names.map((name, index) => [name, words[index]]));
const lines = (part) =>
  Object.entries(WAYS).flatMap(([name, way]) => way[part]?.replace('VALUE', `given.${name}`) ?? []);

const ECHOES = `<!doctype html><html lang="en"><title>App</title><h1>Echoes</h1>
<label>Note <input oninput="show('typed', value)" onkeydown="show('event', event.key)"></label>
<label>Team <select onchange="show('selected', value)"><option></option><option>${canary.selected}</option></select></label>
<label>File <input type="file" onchange="show('upload', files[0].name)"></label>
<button onclick="show('answer', prompt('Which?'))">Ask</button>
<script>
  const show = (way, value) => void document.body.insertAdjacentHTML('beforeend',
    '<section><h2>Of ' + value + '</h2><a href="#" id="' + way + '" title="' + value + '">Use ' + value + '</a></section>');
  const fromDatabase = () => new Promise((done) => (indexedDB.open('d').onsuccess = ({ target }) =>
    (target.result.transaction('s').objectStore('s').get('k').onsuccess = (event) => done(event.target.result))));
  ${Object.entries(WAYS)
    .flatMap(([name, { read }]) => (read ? `(async () => show('${name}', ${read}))();` : []))
    .join('\n')}
</script>`;

const SPEC = spec(
  `import { readFileSync } from 'node:fs';
const given = JSON.parse(readFileSync('../given.json', 'utf8'));
test.describe(() => {
  const indexedDB = [{ name: 'd', version: 1, stores: [{ name: 's', autoIncrement: false, indexes: [], records: [{ key: 'k', value: given.indexed }] }] }];
  const origin = { origin: process.env.BASE_URL, localStorage: [{ name: 'team', value: given.local }], indexedDB };
  test.use({ ${lines('use').join(', ')}, storageState: { cookies: [], origins: [origin] } });
  test('ways in', async ({ page, context, request, baseURL }) => {
    ${lines('before').join('\n')}
    await page.goto(\`/echoes/\${given.path}?q=\${given.query}\`);
    ${lines('after').join('\n')}
    ${Object.keys(WAYS)
      .map(
        (name) =>
          `await expect(page.locator('#${name}')).toBeVisible();\nconsole.log(await page.locator('#${name}').getAttribute('title'));`,
      )
      .join('\n')}
    await page.setContent('<h1>' + given.content + '</h1><button>' + given.content + '</button>');
    await page.locator('button').click();
  });
});
test.describe(() => {
  test.beforeAll(({ request }) => request.put('/name', { data: given.setUp }));
  test('set up earlier', async ({ page }) => {
    await page.goto('/named');
    await page.locator('button').click();
  });
});`,
  scenario(
    'row',
    `await page.locator('li').filter({ hasText: process.env.CUSTOMER }).locator('.old').click();`,
    said(),
  ),
  scenario(
    'near',
    `await page.locator('#old').click();`,
    `await expect(page.locator('#owner')).toHaveText(process.env.OWNER);`,
  ),
  scenario('renamed', `await page.getByRole('row', { name: 'Ada' }).locator('.old').click();`, said()),
);

const row = (text, control) => `<li><span>${text}</span> <span>${canary.row}</span> ${control}</li>`;
const rows = (name) =>
  `<ul>${row(canary.filter, name ? button(`class="${name}"`, 'Refund', 'a') : '')}${row(canary.sibling, button('', 'Refund', 'b'))}</ul>`;
const reveal = `onclick="this.after(document.createElement('hr'), '${canary.change}')"`;
const near = (id, owner) =>
  `<div><p>Send ${canary.near} a reminder</p><button id="${id}" ${reveal}>Send</button><button>${canary.neighbour}</button></div><dl><dt>Owner</dt><dd id="owner">${owner}</dd></dl>`;
const table = (control) =>
  `<table><tr><td>Ada ${canary.row}</td><td>${control}</td></tr><tr><td>${canary.sibling}</td><td></td></tr></table>`;

let site, project, env, stored, named;
beforeAll(async () => {
  const decoded = ({ authorization }) => atob(authorization.slice('Basic '.length)).slice('u:'.length);
  site = await startSite(
    {
      row: [rows('old'), rows('new'), rows()],
      near: [near('old', canary.expected), near('new', canary.expected), near('old', canary.read)],
      renamed: [0, 1, 2].map((release) =>
        table(release < 2 ? button('class="old"', 'Archive', 'c') : button('class="new"', 'Archive entry', 'c')),
      ),
    },
    {
      [`/echoes/${canary.path}`]: ECHOES,
      '/header': ({ headers }) => headers['x-team'],
      '/login': ({ headers }) =>
        headers.authorization ? decoded(headers) : { status: 401, headers: { 'www-authenticate': 'Basic' } },
      '/name': ({ body }) => (named = body),
      '/named': () => `<!doctype html><h1>Of ${named}</h1><button>Open ${named}</button>`,
      '/store': ({ body }) => (stored = body || stored),
    },
  );
  project = createProject({ 'a.spec.js': SPEC, '../given.json': JSON.stringify(canary) }, { config: QUICK });
  env = { BASE_URL: site.url, CUSTOMER: canary.filter, OWNER: canary.expected };
  await project.run('git', ['init', '-q']);
});
afterAll(() => site.close());

async function committed() {
  const { stdout } = await project.run('git', ['ls-files', '-z', '--others', '--exclude-standard']);
  return stdout.split('\0').filter(Boolean);
}

async function leaks() {
  const inBase64 = (value) => ['', 'a', 'aa'].map((shift) => btoa(shift + value).slice(4, -4));
  return (await committed()).flatMap((file) => {
    const text = `${file} ${project.read(file)}`;
    const spellings = (value) => [value, encodeURIComponent(value), ...inBase64(value)];
    return names
      .filter((name) => spellings(canary[name]).some((each) => text.includes(each)))
      .map((name) => `${name} in ${file}`);
  });
}

it('a green run commits no canary, and under 1 KB a step', async () => {
  expect(words.filter(hasPrivateShape)).toEqual([]);
  const run = await project.test([], env);
  expect(run.exitCode, run.output).toBe(0);
  expect(
    Object.keys(WAYS).filter((name) => !run.output.includes(canary[name])),
    'never shown',
  ).toEqual([]);
  expect(await leaks()).toEqual([]);
  const memory = Object.values(project.readAll('.mendwright/memory')).join('');
  expect(memory.length / memory.match(/"occurrence"/g).length).toBeLessThan(1_000);
});

it('nor do a route, a plain-English test and a generated one', async () => {
  const steps = [`open ${site.url}/renamed`, 'click Archive in the row for Ada', `open ${site.url}/near`, 'click Send'];
  project.write({
    'steps.txt': `${steps.join('\n')}\nverify "Owner" is shown\n`,
    'seed.spec.js': `import { test } from '@playwright/test';\ntest('seed', ({ page }) => page.goto('/renamed'));\n`,
    'specs/a.md': '## Archives\n1. Click "Archive" in the row for Ada\n   - expect: "Ada" is shown\n',
  });
  for (const command of [
    ['route', 'learn', 'archive', '--url', `${site.url}/renamed`, ...steps.slice(1), 'read the Owner'],
    ['run', 'steps.txt'],
    ['generate', 'specs/a.md', '--no-audit'],
  ]) {
    const { exitCode, output } = await project.cli(command, env);
    expect(exitCode, output).toBe(0);
  }
  for (const kind of ['routes/archive.json', '.jsonl', 'archives.spec'])
    expect((await committed()).join()).toContain(kind);
  expect(await leaks()).toEqual([]);
}, 240_000);

it('the digests still heal', async () => {
  site.release = 1;
  const run = await project.test(['--grep', 'row|near'], env);
  expect(run.statuses, run.output).toEqual({ row: 'passed', near: 'passed' });
});

it('defects and decisions hold none either, while a person still reads the row', async () => {
  site.release = 2;
  const { json, output } = await project.cli(['heal', '--apply', '--json', '--grep', 'row|near|renamed'], env);
  expect(json.failures.find(({ title }) => title === 'renamed').evidence.remembered, output).toContain(
    `Ada ${canary.row}`,
  );
  expect(output).not.toContain('{{#');
  const [proposal] = json.patches.filter(({ kind, status }) => kind === 'locator' && status !== 'applied');
  expect((await project.cli(['reject', proposal.id])).exitCode).toBe(0);
  expect((await committed()).join()).toMatch(/\.mendwright\/decisions\/.*defects\//);
  expect(await leaks()).toEqual([]);
}, 240_000);
