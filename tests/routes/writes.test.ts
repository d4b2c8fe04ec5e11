// A write that sends something else, or that the page answers with an error, is not done. Another record's write is.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectTo } from '../support/mcp.js';
import { createProject } from '../support/project.js';
import { startServer } from '../support/server.js';

let site, project, agent;
beforeAll(async () => {
  site = await startServer();
  project = createProject();
  agent = await connectTo(project, ['--timeout', '3000']);
});
afterAll(() => Promise.all([agent.close(), site.close()]));

const row = (name, kind, isActive, note = '') =>
  `<tr data-active="${isActive}"><td>${name}<td>${kind}<td>${note}<td><button onclick="save(this.closest('tr'))">Save</button>`;

/** `sends` are the fields that the app's code adds, and `afterwards` is what it does with the row once it has its answer. */
const shop = ({ sends = { action: 'save', mode: 'draft' }, afterwards = '', note } = {}) => ({
  '/': `<!doctype html><html lang="en"><h1>Products</h1><table><thead><tr><th>Name<th>Kind<th>Note<th>Edit<tbody>
    ${row('Hammer', 'Tools', true)}${row('Rake', 'Garden', false)}${row('Kettle', 'Kitchen', true, note)}</table>
    <script src="/app.js"></script>`,
  '/app.js': () => ({
    headers: { 'content-type': 'text/javascript' },
    body: `async function save(row) {
      const [name, kind] = [...row.cells].map((cell) => cell.textContent);
      const record = { name, kind, active: row.dataset.active === 'true', letters: name.length };
      const body = JSON.stringify({ ...record, ...${JSON.stringify(sends)} });
      await fetch('/save', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
      ${afterwards}
    }`,
  }),
  '/save': 'ok',
});

const noting = (html) => `row.cells[2].innerHTML = ${JSON.stringify(html)};`;
const appending = (html) => `row.insertAdjacentHTML('afterend', ${JSON.stringify(html)});`;

async function learn(changes) {
  site.pages = shop(changes);
  await agent.must('browser_open', { url: site.url, fresh: true, parameters: { product: 'Hammer' } });
  await agent.act('click', ['Save', 'Hammer']);
  await agent.must('routes', { action: 'save', name: 'task', replace: true });
}

async function outcome(changes) {
  site.pages = shop(changes);
  const { data } = await agent.must('route_run', { name: 'task', parameters: { product: 'Rake' }, restart: true });
  return data.reason ?? data.outputs?.said ?? data.status;
}

test("a write must name the same action and fixed words, and may hold another record's data", async () => {
  await learn();
  expect.soft(await outcome()).toBe('done');
  expect
    .soft(await outcome({ sends: { action: 'delete', mode: 'draft' } }))
    .toBe('it sent POST /save with another value for "action"');
  expect
    .soft(await outcome({ sends: { action: 'save', mode: 'publish' } }))
    .toBe('it sent POST /save with another value for "mode"');
  expect.soft(await outcome({ sends: { mode: 'draft' } })).toBe('it sent POST /save with another action than before');
  expect.soft(await outcome({ sends: { action: 'save', mode: 'draft', onSale: 'on' } })).toBe('done');
});

test('an error that a write brings up in a row stops the run, and the data of rows does not', async () => {
  const held = '<span class="badge-warning">On hold</span>';
  const locked = '<span class="error">Konto gesperrt</span>';
  const says = 'the page says "Konto gesperrt"';
  await learn({ afterwards: noting(held) });
  expect.soft(await outcome({ afterwards: noting(locked), note: locked })).toBe(says);
  expect.soft(await outcome({ afterwards: appending(`<tr><td colspan="4">${locked}`) })).toBe(says);
  expect.soft(await outcome({ afterwards: noting('Could not save') })).toBe('the page says "Could not save"');
  expect
    .soft(await outcome({ afterwards: noting(held) + appending(row('Saw', 'Tools', true, locked)), note: locked }))
    .toBe('done');
  expect.soft(await outcome({ afterwards: noting('Changed by Ada') })).toBe('done');
});

test('a message that goes by itself is read, and stops the run if it is another', async () => {
  const toast = (text) => ({
    afterwards: `document.body.insertAdjacentHTML('beforeend', '<p class="toast">' + ${text} + '</p>');
      setTimeout(() => document.querySelector('.toast').remove(), window.lasts ?? 900);`,
  });
  site.pages = shop({ afterwards: `window.lasts = 4000; ${toast("'Saved ' + name").afterwards}` });
  await agent.must('browser_open', { url: site.url, fresh: true, parameters: { product: 'Hammer' } });
  const { text } = await agent.act('click', ['Save', 'Hammer']);
  await agent.must('browser_check', { expect: 'absent', value: 'Saved', wait: 10 });
  await agent.must('browser_check', { ref: /e\d+(?= "Saved)/.exec(text)[0], output: 'said' });
  await agent.must('routes', { action: 'save', name: 'task', replace: true });
  expect(project.read('.mendwright/routes/task.json')).not.toContain('Hammer');
  expect.soft(await outcome(toast("'Saved ' + name"))).toBe('Saved Rake');
  expect.soft(await outcome(toast("'Daily limit reached'"))).toMatch(/^the page says "Daily limit reached"/);
  expect.soft(await outcome(toast("'Saved'"))).toBe('the page did not show the message that it used to');
});

test("a dialog that quotes the row's other cells must quote those of the row that was picked", async () => {
  const asking = (kind) => ({
    ...shop(),
    '/': `${shop()['/'].replaceAll('save(this', 'ask(this')}
      <dialog id="d" aria-label="Confirm"><p id="q"></p><button onclick="save(picked); d.close()">Yes</button></dialog>
      <script>const ask = (row) => ((picked = row), (q.textContent = 'This changes all of ' + ${kind} + ' for good.'), d.showModal())</script>`,
  });
  const run = async (kind) => {
    site.pages = asking(kind);
    return (await agent.must('route_run', { name: 'task', parameters: { product: 'Rake' }, restart: true })).data;
  };
  site.pages = asking('row.cells[1].textContent');
  await agent.must('browser_open', { url: site.url, fresh: true, parameters: { product: 'Hammer' } });
  await agent.act('click', ['Save', 'Hammer']);
  await agent.act('click', 'button "Yes"');
  await agent.must('routes', { action: 'save', name: 'task', replace: true });
  expect((await run('row.cells[1].textContent')).status).toBe('done');
  site.requests.length = 0;
  expect((await run("'Tools'")).reason).toBe('its dialog asks another question, or about another record');
  expect(site.requests.filter(({ method }) => method === 'POST')).toEqual([]);
});

test('a route that was stored without what its rows said is stopped only by the wording of an error', async () => {
  await learn();
  const file = '.mendwright/routes/task.json';
  project.write({
    [file]: JSON.stringify(JSON.parse(project.read(file)), (key, value) => (key === 'inRows' ? undefined : value)),
  });
  expect.soft(await outcome({ afterwards: noting('<span class="badge-warning">On hold</span>') })).toBe('done');
  expect.soft(await outcome({ afterwards: noting('Could not save') })).toBe('the page says "Could not save"');
});
