// Each route is learnt from English with one value, and has to give the right answer for others.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectTo } from '../../support/mcp.js';
import { createProject } from '../../support/project.js';
import { startStockSite } from '../../routes/stock-site.js';

let site, project, agent;
beforeAll(async () => {
  site = await startStockSite();
  project = createProject();
  agent = await connectTo(project, ['--timeout', '3000']);
});
afterAll(() => Promise.all([agent.close(), site.close()]));

const tryToLearn = (path, parameters, ...steps) =>
  project.cli([
    'route',
    'learn',
    'task',
    '--replace',
    `--url=${site.url}${path}`,
    ...Object.entries(parameters).flatMap((pair) => ['-p', pair.join('=')]),
    ...steps,
  ]);

async function learn(...task) {
  const { exitCode, output } = await tryToLearn(...task);
  expect(exitCode, output).toBe(0);
}

const run = async (parameters) => (await agent.must('route_run', { name: 'task', parameters })).data;

async function answer(parameters) {
  const { status, outputs, reason } = await run(parameters);
  return status === 'done' ? (outputs.it.rows?.map((cells) => cells.join(' ')) ?? outputs.it) : `${status}: ${reason}`;
}

test('an unnamed table is known by its columns, whatever it holds', async () => {
  await learn('/orders', { status: 'Paid' }, 'click "{{status}}"', 'read the table as it');
  expect(await answer({ status: 'New' })).toEqual(['1 New']);
  expect(await answer({ status: 'Shipped' })).toEqual(['4 Shipped', '5 Shipped', '6 Shipped']);
  expect(await answer({ status: 'Returned' })).toEqual([]);
  expect(await answer({ status: 'Lost' })).toBe('not-found: the list has no "Lost"');
});

test('the second of two fields with one label is not taken for the field of a second row', async () => {
  const steps = ['select "{{status}}" in the second Status', 'click Apply', 'read the table as it'];
  await learn('/filter', { status: 'Paid' }, ...steps);
  expect(await answer({ status: 'New' })).toEqual(['1 New']);
});

test("a field is read whatever the record's other fields hold", async () => {
  await learn('/products', { product: 'Hammer' }, 'click "{{product}}"', 'read the Stock field as it');
  expect(await answer({ product: 'Rake' })).toBe('0');
  expect(await answer({ product: 'Kettle' })).toBe('7');
  expect(await answer({ product: 'Kettle lid' })).toBe('3');
  expect(await answer({ product: 'Spade' })).toBe('not-found: the list has no "Spade"');
});

test('a search with no result gives an empty table', async () => {
  await learn('/products', { q: 'Hammer' }, 'type "{{q}}" into Query', 'click Search', 'read the table as it');
  expect(await answer({ q: 'Rake' })).toEqual(['Rake No']);
  expect(await answer({ q: 'kett' })).toEqual(['Kettle Yes', 'Kettle lid Yes']);
  expect((await run({ q: 'Spade' })).outputs).toEqual({ it: { columns: ['Name', 'Active'], rows: [] } });
});

test('an address with an unknown id is not found', async () => {
  await learn('/products/{{id}}', { id: '1' }, 'read the Stock field as it');
  expect(await answer({ id: '2' })).toBe('0');
  expect(await answer({ id: '3' })).toBe('7');
  expect(await answer({ id: '99' })).toBe('not-found: the site answered HTTP 404 for "99"');
});

test("a form that refuses gives the page's words, and holds up no later run", async () => {
  const steps = ['click "{{product}}"', 'type "{{stock}}" into Stock', 'click Save', 'read the success message as it'];
  await learn('/products', { product: 'Hammer', stock: '555' }, ...steps);
  expect(await answer({ product: 'Rake', stock: '12' })).toBe('The product “Rake” was changed.');
  expect(await answer({ product: 'Rake', stock: 'lots' })).toBe(
    'refused: the page says "Stock: Whole numbers only, please."',
  );
  expect(await answer({ product: 'Kettle', stock: '8' })).toBe('The product “Kettle” was changed.');
});

test('a cell that holds only a picture gives its name', async () => {
  await learn('/products', { product: 'Hammer' }, 'read Active in the row for {{product}} as it');
  expect(await answer({ product: 'Rake' })).toBe('No');
  expect(await answer({ product: 'Kettle' })).toBe('Yes');
  expect(await answer({ product: 'Kettle lid' })).toBe('Yes');
});

test('an icon without a name is not read as an empty cell', async () => {
  await learn('/icons', {}, 'read the table as it');
  expect(await answer({})).toEqual(['Item 1 [check]', 'Item 2 [times]', 'Item 3 [picture]', 'Item 4 ', 'Item 5 ']);
});

test('a list is followed through its pages, and is partial beyond the limit', async () => {
  await learn('/log?of={{of}}', { of: 'few' }, 'read the table as it');
  const entries = (count) => Array.from({ length: count }, (_, at) => `Entry ${at + 1} £${at + 1}`);
  expect(await answer({ of: 'some' })).toEqual(entries(5));
  expect(await answer({ of: 'many' })).toEqual(entries(7));
  const { status, reason, outputs } = await run({ of: 'endless' });
  expect([status, outputs.it.rows.length]).toEqual(['partial', 60]);
  expect(reason).toBe('"it" has 60 rows of a longer list: the page offers "21", and a run reads at most 20 pages');
});

test('a record is looked for on every page before it counts as not found', async () => {
  await learn('/log?of=many', { entry: 'Entry 2' }, 'read the Sum in the row for "{{entry}}" as it');
  expect(await answer({ entry: 'Entry 1' })).toBe('£1');
  expect(await answer({ entry: 'Entry 7' })).toBe('£7');
  expect(await answer({ entry: 'Entry 8' })).toBe('not-found: the list has no "Entry 8"');
});

test('a read that fits nothing says what the page has', async () => {
  const { exitCode, stderr } = await tryToLearn('/products', {}, 'read the weather');
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('The page has heading "Products"')]);
});
