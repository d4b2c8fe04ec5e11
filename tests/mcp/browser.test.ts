import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectTo } from '../support/mcp.js';
import { createProject } from '../support/project.js';
import { startServer } from '../support/server.js';

const PASSWORD = 'c0rrect "horse" & b@ttery';
const FROM_ENVIRONMENT = 'Tr0ub4dor+3/xyz';
let site, other, project, agent;

beforeAll(async () => {
  other = await startServer({ '*': '<h1>Elsewhere</h1>' });
  site = await startServer({
    '/': `<title>Team</title><h1>Team</h1>
      <table><tr><th>Name<th>Role<th></tr><tr><td>Ada<td>Admin<td><button onclick="if (confirm('Sure?')) this.closest('tr').cells[0].textContent = 'Cyd'">Rename</button></tr></table>
      <select aria-label="Size"><option>Small<option>Large</select> <label><input type="checkbox"> Notify</label>
      <a href="/away">Away</a> <a href="${other.url}" target="_blank">Partner</a> <iframe title="Notes" src="/notes"></iframe>
      <script>console.warn('careful'); fetch('/missing?key=abc'); null.x</script>`,
    '/unusual': `<style>.tap { cursor: pointer } .tap i { display: block; height: 3px }</style>
      <div class="tap" title="Menu"><i></i><i></i><i></i></div>
      <div class="tap"><b>Oak</b> <b>£40</b> <b>In stock</b></div>
      <input id="gift" type="checkbox" hidden><label for="gift">Gift wrap</label>
      <p role="slider" aria-label="Volume">3</p>
      <button style="display: contents">Borrow</button>
      <a href="/long"><b style="position: absolute; right: 0">Corner</b></a>
      <p><x-note>In a slot</x-note></p><div contenteditable aria-label="Draft"><p>Dear Ada</p></div>
      <script>document.querySelector('x-note').attachShadow({ mode: 'open' }).innerHTML = '<slot></slot>'</script>`,
    '/notes': '<button onclick="this.after(\'Noted\')">Add note</button>',
    '/away': { status: 302, headers: { location: other.url } },
    '/long': Array.from({ length: 2000 }, (_, index) => `<p><a href="/${index}">Entry ${index}</a></p>`).join(''),
    '/sign-in': `<h1>Sign in</h1><form action="/welcome"><label>Password <input id="p" name="p" type="password" oninput="console.log(this.value)"></label>
      <button type="button" onclick="p.type = 'text'; this.textContent = 'Hide'">Reveal</button><button>Enter</button></form>`,
    '/welcome': ({ query }) =>
      `<title>${query.p}</title><h1>Welcome</h1><p>You typed ${query.p.toUpperCase()}</p><dl><dt>Points</dt><dd>42</dd></dl>`,
  });
  project = createProject({ '.env': 'KEY=1' });
  const args = ['--timeout', '2000', '--secret', 'TEAM_PASSWORD', '--allow-origin', site.url];
  agent = await connectTo(project, args, { TEAM_PASSWORD: FROM_ENVIRONMENT, OTHER_KEY: 'not for pages' });
});
afterAll(() => Promise.all([agent.close(), site.close(), other.close()]));

test('the tool list is small', async () => {
  const { tools } = await agent.client.listTools();
  expect(tools.length).toBeLessThanOrEqual(12);
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(12_000);
});

test('looks, acts by ref, checks, and tells what the page logged', async () => {
  expect((await agent.call('browser_look')).text).toBe('no page is open. Call browser_open first.');
  expect((await agent.must('browser_open', { url: site.url })).text).toBe(
    [
      `${site.url}/ "Team"`,
      'e1 heading "Team"',
      'e2 table',
      'e3 "Name" | e4 "Role"',
      'e5 "Ada" | e6 "Admin" | e7 button "Rename"',
      'e8 combobox "Size" = "Small" of "Small", "Large"',
      'e9 checkbox "Notify"',
      'e10 link "Away"',
      'e11 link "Partner"',
      'e12 button "Add note"',
    ].join('\n'),
  );
  await agent.must('browser_act', { action: 'select', ref: 'e8', value: 'Large' });
  expect((await agent.must('browser_act', { action: 'check', ref: 'e9' })).text).toMatch(
    /New or changed:\ne9 checkbox "Notify" \[checked]$/,
  );
  expect((await agent.must('browser_act', { action: 'click', ref: 'e12' })).text).toContain('showed "Noted"');
  await agent.must('browser_check', { expect: 'checked', ref: 'e9' });
  await agent.must('browser_check', { expect: 'absent', value: 'Cyd' });
  expect((await agent.call('browser_check', { expect: 'text', ref: 'e6', value: 'Guest' })).text).toContain(
    'expected the text of e6 to be "Guest", but it is "Admin"',
  );

  // The button is the same element, but its row is now someone else's.
  expect((await agent.must('browser_act', { action: 'click', ref: 'e7', accept: true })).text).toContain(
    'accepted the dialog "Sure?"',
  );
  expect((await agent.call('browser_act', { action: 'click', ref: 'e7' })).text).toContain('the ref e7 is stale');
  expect((await agent.call('browser_act', { action: 'upload', ref: 'e9', value: '.env' })).text).toContain(
    'cannot upload',
  );

  const notes = async (show) => (await agent.must('browser_look', { show })).text;
  expect(await notes('console')).toContain('warning: careful');
  expect(await notes('errors')).toContain('TypeError');
  expect(await notes('requests')).toContain(`GET ${site.url}/missing 404`);
  expect(await notes('steps')).toMatch(/^2\. selectOption "Large" combobox "Size".*\(\d+ ms\)$/m);
});

test('goes only to http and https, and only to the named origins', async () => {
  for (const url of [`file://${project.path('package.json')}`, 'data:text/html,hi', 'about:blank'])
    expect((await agent.call('browser_open', { url })).text).toContain('Give a full http:// or https:// address');
  for (const url of [other.url, `${site.url}/away`])
    expect((await agent.call('browser_open', { url })).text).toContain('is not allowed');
  await agent.must('browser_open', { url: site.url });
  for (const link of ['Away', 'Partner']) expect((await agent.act('click', link)).text).toContain('is not allowed');
  expect(other.requests).toEqual([]);
});

test('three calls at once all get an answer, and a large page comes in pages', async () => {
  const [first, second, found] = await Promise.all([
    agent.must('browser_open', { url: `${site.url}/long` }),
    agent.must('browser_look', { page: 2 }),
    agent.must('browser_look', { find: 'entry 1999' }),
  ]);
  expect(first.text.length).toBeLessThan(7_000);
  expect(first.text).toMatch(/"Entry 0"[^]*page 1 of \d/);
  expect(second.text).not.toContain('"Entry 0"');
  expect(found.text).toMatch(/\ne\d+ link "Entry 1999"$/);
});

test.each([
  ['typed', { value: PASSWORD }, 'SITE_PASSWORD', /c0rrect|horse/i],
  ['named', { secret: 'TEAM_PASSWORD' }, 'TEAM_PASSWORD', /Tr0ub4dor/i],
])('a password that is %s appears in no reply and no file', async (name, given, variable, trace) => {
  await agent.must('browser_open', { url: `${site.url}/sign-in`, fresh: true });
  expect(
    (await agent.call('browser_act', { action: 'fill', ref: await agent.ref('password'), secret: 'OTHER_KEY' })).text,
  ).toContain('--secret OTHER_KEY');
  await agent.act('fill', 'password', given);
  await agent.act('click', 'Reveal');
  await agent.act('click', 'button "Enter"');
  expect(site.requests.at(-1).query.p).toBe(given.value ?? FROM_ENVIRONMENT);
  await agent.read('"42"', 'points');
  for (const show of ['page', 'console', 'requests', 'steps']) await agent.must('browser_look', { show });
  await agent.must('routes', {
    action: 'note',
    site: site.url,
    fact: `the password is ${site.requests.at(-1).query.p}`,
  });
  expect((await agent.must('routes', { action: 'save', name })).data.secrets).toEqual([variable]);
  const { text } = await agent.call('route_run', { name });
  expect(text).toContain(given.secret ? '"points":"42"' : '--secret SITE_PASSWORD');
  expect(JSON.stringify([agent.replies, project.readAll('.mendwright')])).not.toMatch(trace);
});

test('lists controls of unusual make, and ticks a hidden box through its label', async () => {
  await agent.must('browser_open', { url: `${site.url}/unusual` });
  const { text } = await agent.must('browser_look');
  expect(
    text
      .replace(/^e\d+ /gm, '')
      .split('\n')
      .slice(1),
  ).toEqual([
    'clickable "Menu"',
    'clickable',
    '"Oak"',
    '"£40"',
    '"In stock"',
    'checkbox "Gift wrap"',
    'slider "Volume"',
    'button "Borrow"',
    'clickable "Corner"',
    '"In a slot"',
    'textbox "Draft" = "Dear Ada"',
  ]);
  const [ref] = /e\d+(?= checkbox)/.exec(text);
  await agent.must('browser_act', { action: 'check', ref });
  expect((await agent.must('browser_look')).text).toContain('checkbox "Gift wrap" [checked]');
});

test.skipIf(process.platform === 'win32')(
  'a crashed browser is restarted, and the browser ends with the server',
  async () => {
    const browserPid = () =>
      Number(execFileSync('pgrep', ['-P', String(agent.pid)], { encoding: 'utf8' }).split('\n')[0]);
    await agent.must('browser_open', { url: site.url });
    // Its whole group, since the executable may be a wrapper script.
    process.kill(-browserPid(), 'SIGKILL');
    await expect
      .poll(async () => (await agent.call('browser_look')).text, { timeout: 10_000 })
      .toContain('the browser crashed');
    expect((await agent.must('browser_open', { url: site.url })).text).toContain('heading "Team"');

    const pid = browserPid();
    await agent.close();
    await expect
      .poll(
        () => {
          try {
            return process.kill(pid, 0);
          } catch {
            return false;
          }
        },
        { timeout: 10_000 },
      )
      .toBe(false);
  },
);
