import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startAccountsSite } from '../routes/accounts-site.js';
import { connectTo } from '../support/mcp.js';
import { createProject } from '../support/project.js';

const FILE = '.mendwright/routes/balance.json';
let site, project, agent, learnt;

const run = async (customer = 'Bob', rest = {}) =>
  (await agent.must('route_run', { name: 'balance', parameters: { customer }, ...rest })).data;
const steps = () => JSON.parse(project.read(FILE)).steps;

beforeAll(async () => {
  site = await startAccountsSite();
  project = createProject();
  agent = await connectTo(project, ['--timeout', '2000']);
  await agent.must('browser_open', { url: site.url, fresh: true });
  await agent.act('fill', 'textbox "Customer"', { value: 'Ada' });
  await agent.act('click', 'Mark as seen');
  await agent.act('click', 'Show balance', { purpose: 'ask for the balance' });
  await agent.read('£120.50', 'balance');
  await agent.must('routes', { action: 'save', name: 'balance' });
  learnt = project.read(FILE);
});
beforeEach(() => {
  site.changes = {};
  site.requests.length = 0;
  project.write({ [FILE]: learnt, '.mendwright/runs/routes': null });
});
afterAll(() => Promise.all([agent.close(), site.close()]));

test('a learnt route replays in one call, for another value', async () => {
  expect(learnt).not.toMatch(/Ada|120\.50/);
  expect((await agent.must('routes', { action: 'find', site: site.url })).data.routes).toMatchObject([
    { name: 'balance', parameters: ['customer'], outputs: ['balance'], writes: ['POST /api/seen'] },
  ]);
  expect(await run()).toEqual({ status: 'done', route: 'balance', outputs: { balance: '£75.00' } });
  expect(project.read(FILE)).toBe(learnt);
  expect((await agent.call('route_run', { name: 'balance' })).text).toBe(
    'the route "balance" needs a value for customer.',
  );
});

test('CSS drift needs no repair, and the locator that worked comes first next time', async () => {
  site.changes = { restyled: true, show: 'Show the balance' };
  const before = steps();
  expect(await run()).toEqual({ status: 'done', route: 'balance', outputs: { balance: '£75.00' }, healed: [4] });
  expect(steps()[3].target.locators[0]).toEqual([
    { method: 'getByRole', args: ['button', { name: 'Show the balance', exact: true }] },
  ]);
  expect(steps().map(({ target }) => target?.fingerprint)).toEqual(before.map(({ target }) => target?.fingerprint));
});

test('a lost step is repaired by ref, alone, and no write is repeated', async () => {
  site.changes = { show: 'Look up' };
  const before = steps();
  const request = await run();
  expect(request).toMatchObject({
    status: 'repair',
    step: 4,
    purpose: 'ask for the balance',
    writes: ['POST /api/seen'],
  });
  expect(request.outputs).toBeUndefined();
  expect(request.controls[0].element).toContain('button "Look up"');

  expect((await agent.call('route_repair', { ref: '#show' })).text).toContain('Selectors are not taken');
  expect((await agent.call('route_repair', { ref: 'e1' })).text).toContain('stale');
  expect((await agent.call('route_run', { name: 'balance', parameters: { customer: 'Bob' } })).text).toContain(
    'had sent POST /api/seen',
  );
  const { ref } = request.controls[0];
  expect((await agent.must('route_repair', { ref })).data).toMatchObject({
    status: 'done',
    outputs: { balance: '£75.00' },
  });
  expect((await agent.call('route_repair', { ref })).text).toContain('stale');
  expect(site.count('/api/seen')).toBe(1);

  const after = steps();
  expect(after[3].target.fingerprint.name).toBe('Look up');
  expect(after.toSpliced(3, 1)).toEqual(before.toSpliced(3, 1));
  expect((await agent.must('routes', { action: 'show', name: 'balance' })).data.repairs).toMatchObject([{ step: 4 }]);
  expect((await run('Cyd')).outputs).toEqual({ balance: '£9.99' });
});

test('a repair with the wrong ref sends nothing and is not kept', async () => {
  site.changes = { show: 'Look up' };
  const { ref } = (await run()).controls.find(({ element }) => element.includes('Close account'));
  expect((await agent.must('route_repair', { ref })).data).toMatchObject({ status: 'stopped', step: 4 });
  expect(site.count('/api/close')).toBe(0);
  expect(project.read(FILE)).toBe(learnt);
});

test('a dead button stops the run', async () => {
  site.changes = { dead: true };
  expect(await run()).toEqual({
    status: 'stopped',
    route: 'balance',
    step: 4,
    purpose: 'ask for the balance',
    reason: 'it used to have fetched GET /api/balance; this time it did not',
    writes: ['POST /api/seen'],
    next: expect.any(String),
  });
});

test.each([
  ['outage', { home: { status: 503, body: 'Down' } }],
  ['outage', { home: '<h1>We will be back soon</h1>' }],
  ['outage', { api: { status: 500 } }],
  ['sign-in', { home: '<h1>Acme</h1><input aria-label="User"><input type="password" aria-label="Password">' }],
])('%s is no rebuild: %j', async (status, changes) => {
  site.changes = changes;
  expect((await run()).status).toBe(status);
  expect(project.read(FILE)).toBe(learnt);
});

test('a rebuilt site retires the route, and its facts are offered at the next learning', async () => {
  await agent.must('routes', { action: 'note', site: site.url, fact: 'sends a code by text' });
  site.changes = { rebuilt: true };
  expect(await run()).toMatchObject({ status: 'retired', facts: expect.arrayContaining(['sends a code by text']) });
  expect((await agent.call('route_run', { name: 'balance' })).text).toContain('is retired');
  expect((await agent.must('browser_open', { url: site.url, fresh: true })).text).toMatch(
    /Facts about this site: .*sends a code by text/,
  );
});
