// Each case learns a route on one day's page and runs it on another's: the answer is right, or there is none.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectTo } from '../../support/mcp.js';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';

let site, agent;
beforeAll(async () => {
  site = await startServer();
  agent = await connectTo(createProject(), ['--timeout', '1500']);
});
afterAll(() => Promise.all([agent.close(), site.close()]));

const serve = (page) =>
  (site.pages = typeof page === 'string' ? { '/': `<!doctype html><html lang="en">${page}` } : page);

async function learn(page, steps, parameters) {
  serve(page);
  await agent.must('browser_open', { url: site.url, fresh: true, parameters });
  await steps();
  return agent.call('routes', { action: 'save', name: 'task', replace: true });
}

/** The output, or else why there is none. */
async function answer(page, parameters) {
  serve(page);
  const { data } = await agent.must('route_run', { name: 'task', parameters });
  return data.status === 'done' ? data.outputs.it : `${data.status}: ${data.reason}`;
}

const table = (columns, ...rows) =>
  `<h1>Orders</h1><table><thead><tr><th>${columns.join('<th>')}<tbody>${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;

test('a figure is known by its label, title, unit and filter, not by its id', async () => {
  const report = ({
    title = 'Daily report',
    period = '<option>Today<option>Month',
    a = ['Revenue', '£10'],
    b = ['Costs', '£3'],
    more = '',
  }) =>
    `<h1>${title}</h1><select aria-label="Period">${period}</select><dl><dt>${a[0]}<dd id="a">${a[1]}<dt>${b[0]}<dd id="b">${b[1]}</dl>${more}`;
  await learn(report({}), () => agent.read('£10', 'it'));
  expect(await answer(report({ a: ['Costs', '£10'], b: ['Revenue', '£3'] }))).toMatch(/^repair/);
  expect(
    await answer(
      report({ a: ['Revenue', '£0'], more: '<script>setTimeout(() => (a.textContent = "£12"), 700)</script>' }),
    ),
  ).toBe('£12');
  expect(await answer(report({ a: ['Net revenue', '£7'] }))).toMatch(/^repair/);
  expect(await answer(report({ title: 'Daily report (archived)' }))).toMatch(/^repair/);
  expect(await answer(report({ a: ['Revenue', '12%'] }))).toBe('repair: it used to read like "£#", and now does not');
  expect(await answer(report({ a: ['Revenue', '—'] }))).toMatch(/^stopped: it shows a placeholder/);
  expect(await answer(report({ period: '<option>Month' }))).toBe('stopped: "Period" is set to "Month", not "Today"');
  expect(await answer(report({ more: '<p role="alert">Could not refresh the figures</p>' }))).toMatch(
    /^stopped: the page says/,
  );
});

test('two lists with one label must both be set as they were', async () => {
  const report = (operator) =>
    `<h1>Report</h1><select aria-label="Region"><option>${operator}</select><select aria-label="Region"><option>North</select>
    <dl><dt>Revenue<dd>£10</dl>`;
  await learn(report('is'), () => agent.read('£10', 'it'));
  expect(await answer(report('is not'))).toBe('stopped: "Region (1 of 2)" is set to "is not", not "is"');
});

test('a row is the one that the parameter names, in the learnt column', async () => {
  const columns = ['No.', 'Customer', 'Net', 'Gross'];
  const first = table(columns, [42, 'Ada', '£1', '£2'], [7, 'Bob', '£3', '£4']);
  await learn(first, () => agent.read('£2', 'it'), { order: '42' });
  expect(
    await answer(
      table(
        ['No.', 'Customer', 'Gross', 'Net'],
        [42, 'Ada', '£2', '£1'],
        [77, 'Cyd', '£7', '£5'],
        [7, 'Bob', '£9', '£8'],
      ),
      { order: '7' },
    ),
  ).toBe('£9');
  expect(await answer(first, { order: '4' })).toBe('not-found: the list has no "4"');
  expect(await answer(table(['Customer', 'Net', 'Gross'], ['Ada', '£1', '£2']), { order: '4' })).toMatch(/^repair/);
  expect((await agent.call('route_repair', { ref: await agent.ref('£2') })).text).toContain(
    'the step is about "order"',
  );
  expect(await answer(table(columns, [7, 'Ada', '£1', '£2'], [7, 'Bob', '£3', '£4']), { order: '7' })).toMatch(
    /^repair/,
  );
  // The number stands in another row too, but as a quantity.
  expect(
    await answer(table(['No.', 'Items', 'Net', 'Gross'], [42, 7, '£1', '£2'], [43, 1, '£3', '£4']), { order: '7' }),
  ).toMatch(/^repair/);
  expect((await learn(first, () => agent.read('£2', 'it'), { order: '99' })).text).toContain(
    'no step uses the parameter "order"',
  );
});

test('the newest row has to be asked for by position', async () => {
  const days = (...rows) => table(['Day', 'Sales'], ...rows);
  const first = days(['2026-03-02', '£5'], ['2026-03-01', '£4']);
  expect((await learn(first, () => agent.read('£5', 'it'))).text).toContain('position');
  await learn(first, () => agent.read('£5', 'it', { position: 'first' }));
  expect(await answer(days(['2026-03-03', '£6'], ['2026-03-02', '£5'], ['2026-03-01', '£4']))).toBe('£6');
});

test("a group's title is no part of the columns", async () => {
  const grouped = (group) =>
    `<h1>Work</h1><table><tr><th>Name<th>Net<tr><th colspan="2">${group}<tr><td>Ada<td>£1</table>`;
  await learn(grouped('Urgent'), () => agent.read('table', 'it'));
  expect((await answer(grouped('Later'))).columns).toEqual(['Name', 'Net']);
});

test('a table keeps its learnt columns', async () => {
  await learn(table(['Name', 'Net'], ['Ada', '£1']), () => agent.read('table', 'it'));
  expect(await answer(table(['Tax', 'Net', 'Name'], ['£0', '£3', 'Bob']))).toEqual({
    columns: ['Name', 'Net'],
    rows: [['Bob', '£3']],
  });
  expect(await answer(table(['Name', 'Gross'], ['Bob', '£3']))).toBe('repair: the table has no column "Net" any more');
});

test('a value that the step before did not refresh is no answer', async () => {
  const page = (handler) =>
    `<h1>Rates</h1><button onclick="${handler}">Convert</button><p id="note"></p><dl><dt>Result<dd id="r">1.00</dl>`;
  await learn(page("r.textContent = '1.25'"), async () => {
    await agent.act('click', 'Convert');
    await agent.read('1.25', 'it');
  });
  expect(await answer(page("r.textContent = '1.31'"))).toBe('1.31');
  expect(await answer(page("note.textContent = 'Working'"))).toMatch(/^stopped: step 2 used to update it/);
});

test('a search result is read by its place, and only if the search was sent', async () => {
  const parts = (query) => ({
    '/': `<h1>Parts</h1><input aria-label="Code" id="q"><ul id="o"></ul>
      <button onclick="fetch('/find?q=' + ${query}).then((answer) => answer.text()).then((html) => (o.innerHTML = html))">Find</button>`,
    '/find': ({ query: { q } }) =>
      `<li><span>${q === 'T-200' ? 'Toaster' : 'Kettle'}</span> <span class="price">${q === 'T-200' ? '£30' : '£20'}</span>`,
  });
  await learn(parts('q.value'), async () => {
    await agent.act('fill', 'textbox', { value: 'K-100' });
    await agent.act('click', 'Find');
    await agent.read('"£20"', 'it', { position: 'first' });
  });
  expect(await answer(parts('q.value'), { code: 'T-200' })).toBe('£30');
  expect(await answer(parts("''"), { code: 'T-200' })).toMatch(/^stopped: it used to have sent the value of "code"/);
});

test('the count of a search holds for a part of a word and for no result, but not for a search that is ignored', async () => {
  const people = (term = (q) => q) => ({
    '/': ({ query: { q = '' } }) => {
      const found = ['Ada King', 'Ada Byron', 'Bob Stone'].filter((name) => name.includes(term(q)));
      const list = found.length > 0 ? `<ul><li>${found.join('<li>')}</ul>` : '<p>No records found</p>';
      return `<h1>People</h1><form><input name="q" aria-label="Term"><button>Find</button></form>
        <dl><dt>Count<dd>${found.length}</dl>${list}`;
    },
  });
  await learn(people(), async () => {
    await agent.act('fill', 'textbox', { value: 'Ada' });
    await agent.act('click', 'Find');
    await agent.read('"2"', 'it');
  });
  expect(await answer(people(), { term: 'Sto' })).toBe('1');
  expect(await answer(people(), { term: 'Zed' })).toBe('0');
  expect(
    await answer(
      people(() => ''),
      { term: 'Zed' },
    ),
  ).toMatch(/^stopped: the page does not show the value/);
});

test('a figure keeps the words that qualify it', async () => {
  const balance = (value) => `<h1>Account</h1><dl><dt>Balance<dd>${value}</dl>`;
  await learn(balance('<b>£120</b>'), () => agent.read('£120', 'it'));
  expect(await answer(balance('<b>£75</b> <i>overdrawn</i>'))).toBe('£75 overdrawn');
  const sentence = (value) => `<h1>Account</h1><p>Balance: ${value}</p>`;
  await learn(sentence('<b id="b">£120</b>'), async () => {
    const { text } = await agent.must('browser_look');
    await agent.must('browser_check', { ref: /e\d+(?= "£120")/.exec(text)[0], output: 'it' });
  });
  expect(await answer(sentence('<b id="b">£75</b> overdrawn'))).toBe('£75 overdrawn');
  expect(await answer(sentence('<i>−</i><b id="b">£75</b>'))).toBe('−£75');
});

test('a write that the page answers with other words is not done, whatever the words are', async () => {
  const pay = (reply) => ({
    '/': `<h1>Bills</h1><div id="out"></div>
      <button onclick="fetch('/pay', { method: 'POST' }).then((answer) => answer.text()).then((html) => (out.innerHTML = html))">Pay</button>`,
    '/pay': reply,
  });
  const outcome = async (reply) => {
    serve(pay(reply));
    const { data } = await agent.must('route_run', { name: 'task', restart: true });
    return data.reason ?? data.status;
  };
  await learn(pay('<p>Paid 12 bills</p>'), () => agent.act('click', 'Pay'));
  expect(await outcome('<p>Paid 1 bill</p>')).toBe('done');
  expect(await outcome('<p>Daily limit reached</p>')).toBe('the page says "Daily limit reached"');
  expect(await outcome('<p>Paid 3 bills</p><p role="status">Konto gesperrt</p>')).toBe(
    'the page says "Konto gesperrt"',
  );
});

test('a table is whole only if nothing says that it goes on, and empty only if the page says so', async () => {
  const rows = (...names) => table(['Name', 'Net'], ...names.map((name) => [name, '£1']));
  await learn(rows('Ada'), () => agent.read('table', 'it'));
  expect(await answer(`${rows('Ada', 'Bob')}<p>Showing 1–2 of 250</p>`)).toBe(
    'partial: "it" has 2 rows of a longer list: the page says "Showing 1–2 of 250"',
  );
  const more = `<button onclick="document.querySelector('tbody').insertRow().innerHTML = '<td>Bob<td>£2'; this.remove()">Load more</button>`;
  expect((await answer(rows('Ada') + more)).rows.map(([name]) => name)).toEqual(['Ada', 'Bob']);
  expect((await answer(table(['Name', 'Net'], ['No orders yet']))).rows).toEqual([]);
  expect(await answer(table(['Name', 'Net'], ['Quota used up']))).toMatch(/^stopped/);
  expect(await answer('<h1>Orders</h1><p>Quota used up</p>')).toMatch(/^repair/);
});

const CREW = ['Ada', 'Bob', 'Cyd', 'Dan', 'Eve', 'Fay', 'Gus', 'Hal', 'Ida', 'Jo'];

/** Four to a page, with a count that has no range, and arrows that have no names. */
const crew = (link = (id) => `<a href="/crew/${id}">${id}</a>`) => ({
  '/': ({ query: { from = 0 } }) => {
    const rows = CREW.map((name, at) => [link(at + 11), name]).slice(Number(from), Number(from) + 4);
    const arrow = (to) =>
      `<button ${CREW[to] ? '' : 'disabled'} onclick="location.search = 'from=${to}'"><svg width="9" height="9"/></button>`;
    return `${table(['No.', 'Name'], ...rows)}<p>Showing ${rows.length} of 10</p>
      <div class="pager">${arrow(from - 4)}<input type="number">${arrow(Number(from) + 4)}</div>`;
  },
  '*': ({ path }) => `<title>Crew</title><aside><h3>Crew</h3></aside>
    <h1>Member</h1><h2>Id: ${path.slice(-2)}</h2><dl><dt>Desk<dd>D${path.slice(-2)}</dl>`,
});

test('arrows without names are followed until the count is reached', async () => {
  await learn(crew(), () => agent.read('table', 'it'));
  expect((await answer(crew())).rows.map(([, name]) => name)).toEqual(CREW);
});

test("a link that is named by its row's number is found in another row, on any page", async () => {
  const steps = async () => {
    await agent.act('click', 'link "12"');
    await agent.read('"D12"', 'it');
  };
  await learn(crew(), steps, { name: 'Bob' });
  expect(await answer(crew(), { name: 'Ida' })).toBe('D19');
  expect(await answer(crew(), { name: 'Zoe' })).toBe('not-found: the list has no "Zoe"');
  expect(
    await answer(
      crew((id) => `<a href="/crew/${id}">Dismiss</a>`),
      { name: 'Ada' },
    ),
  ).toMatch(/^repair/);
});

test('a record is found among tables that lay out the page, behind a pager in a row, at an address such as /user7', async () => {
  const people = [
    ['alan', 'Alan Turing'],
    ['grace', 'Grace Hopper'],
    ['ada', 'Ada King'],
  ];
  const rows = (from, to) =>
    people.slice(from, to).map(([user, name], at) => `<tr><td><a href="/user${from + at + 1}">${user}</a><td>${name}`);
  const list = (from, to, pager) =>
    `<h1>People</h1><table><tr><td>Menu<td><table><tr><th>User<th>Name${rows(from, to).join('')}
    <tr><th colspan="2"><table><tr><th>${from + 1}..${to} out of 3<th>${pager}</table></table></table>`;
  const pages = {
    '/': ({ query }) => (query.from ? list(2, 3, '') : list(0, 2, '<a href="?from=2">next &gt;&gt;</a>')),
    '*': ({ path }) => `<h2>User${path.at(-1)} Editing</h2><dl><dt>Desk<dd>D${path.at(-1)}</dl>`,
  };
  const steps = async () => {
    await agent.act('click', 'link "alan"');
    await agent.read('"D1"', 'it');
  };
  await learn(pages, steps, { user: 'alan' });
  expect(await answer(pages, { user: 'grace' })).toBe('D2');
  expect(await answer(pages, { user: 'ada' })).toBe('D3');
  expect(await answer(pages, { user: 'marie' })).toBe('not-found: the list has no "marie"');
});
