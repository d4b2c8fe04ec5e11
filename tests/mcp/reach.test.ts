// What an agent would otherwise need another browser tool for.
import { PNG } from 'pngjs';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { connectTo } from '../support/mcp.js';
import { createProject } from '../support/project.js';
import { startServer } from '../support/server.js';

const SECRET = 'correct-horse-battery';
let site, agent;

beforeAll(async () => {
  site = await startServer({
    '/': {
      headers: { 'set-cookie': 'visitor=plainlookingvalue' },
      body: `<body style="margin: 0"><p id="echo" style="margin: 0; width: 99px; color: red">Desk</p>
      <input aria-label="Code" oninput="echo.textContent = this.value"> <a href="/help" target="_blank">Help</a>
      <button onclick="fetch('/rename?list=2', { method: 'POST', body: JSON.stringify({ name: prompt('Name?', 'Old'), apiKey: 'abc' }) })">Rename</button>
      <button draggable="true" id="card">Card</button>
      <h2 ondragover="event.preventDefault()" ondrop="this.after('Dropped')">Done</h2>
      <button onclick="fetch('/slow').then(() => this.after('Exported'))">Export</button><div style="height: 3000px"></div>
      <script>onscroll = () => scrollY > 2000 && !document.title && document.body.append((document.title = 'The end'))</script>`,
    },
    '/help': '<title>Help</title><h1>Help</h1>',
    '/slow': { delay: 6_000, json: {} },
    'POST /rename': { json: { ok: true, seenAs: 'plainlookingvalue', token: 'xyz' } },
  });
  agent = await connectTo(createProject(), ['--timeout', '2000', '--secret', 'CODE'], { CODE: SECRET });
});
beforeEach(() => agent.must('browser_open', { url: site.url, fresh: true }));
afterAll(() => Promise.all([agent.close(), site.close()]));

const textOf = async (tool, input) => (await agent.call(tool, input)).text;
const renamedTo = () => JSON.parse(site.requests.findLast(({ path }) => path === '/rename').body).name;

test('a screenshot paints over what repeats a secret', async () => {
  async function hasRedText() {
    const { content } = await agent.client.callTool({ name: 'browser_look', arguments: { show: 'screenshot' } });
    const { data } = PNG.sync.read(Buffer.from(content[0].data, 'base64'));
    return data.some((red, at) => at % 4 === 0 && red > 240 && data[at + 1] < 90 && data[at + 2] < 90);
  }
  expect(await hasRedText()).toBe(true);
  await agent.act('fill', 'textbox', { secret: 'CODE' });
  expect(await hasRedText()).toBe(false);
});

test('lists and changes tabs, and says which tab a ref is in', async () => {
  const ref = await agent.ref('Rename');
  await agent.act('click', 'link "Help"');
  expect(await textOf('browser_look', { show: 'tabs' })).toBe(
    `1. ${site.url}/ ""\n2. ${site.url}/help "Help" [current]`,
  );
  expect(await textOf('browser_act', { action: 'click', ref })).toContain(`the ref ${ref} is in tab 1`);
  expect(await textOf('browser_act', { action: 'tab', value: 3 })).toContain('there is no tab 3');
  await agent.must('browser_act', { action: 'tab', value: 1 });
  await agent.must('browser_act', { action: 'click', ref, accept: true });
  expect(renamedTo()).toBe('Old');
});

test("a prompt's answer is sent, and is a parameter of the route", async () => {
  await agent.act('click', 'Rename', { answer: 'Groceries' });
  expect(renamedTo()).toBe('Groceries');
  const [, number] = /(\d+)\. POST/.exec(await textOf('browser_look', { show: 'requests' }));
  const details = await textOf('browser_look', { request: Number(number) });
  expect(details).toContain('Query\n  list: 2\nBody\n  name: Groceries\n  apiKey: (hidden)\nAnswer\n  ok: true');
  expect(details).not.toMatch(/plainlookingvalue|xyz/);
  await agent.must('routes', { action: 'save', name: 'rename' });
  expect((await agent.must('route_run', { name: 'rename', parameters: { answer: 'Chores' } })).data.status).toBe(
    'done',
  );
  expect(renamedTo()).toBe('Chores');
});

test('drags and scrolls, also in a route', async () => {
  expect((await agent.act('drag', 'Card', { to: await agent.ref('heading "Done"') })).text).toContain('Dropped');
  await agent.must('browser_act', { action: 'scroll', value: 'bottom' });
  await agent.must('browser_check', { expect: 'title', value: 'The end' });
  await agent.must('routes', { action: 'save', name: 'move' });
  expect((await agent.must('route_run', { name: 'move' })).data).toMatchObject({ status: 'done' });
});

test('a check waits as long as it is told, and fails in the words that it was asked in', async () => {
  expect(await textOf('browser_check', { expect: 'visible', value: 'Exported', wait: 1 })).toContain(
    'expected "Exported" to be visible, but nothing on show has that text',
  );
  const ref = await agent.ref('Export');
  expect(await textOf('browser_check', { expect: 'disabled', ref, wait: 1 })).toContain(
    `expected ${ref} to be disabled, but it is enabled`,
  );
  await agent.must('browser_act', { action: 'click', ref });
  await agent.must('browser_check', { expect: 'visible', value: 'Exported', wait: 30 });
});
