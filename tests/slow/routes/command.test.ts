import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';
import { startAccountsSite } from '../../routes/accounts-site.js';

let accounts, bank, project;
const route = (args, env) => project.cli(['route', ...args], env);

beforeAll(async () => {
  accounts = await startAccountsSite();
  const signedIn = (page) => (request) =>
    request.headers.cookie === 'id=1' ? page(request) : { status: 302, headers: { location: '/login' } };
  bank = await startServer({
    '/login':
      '<h1>Sign in</h1><form method="post"><label>Password <input type="password" name="p"></label><button>Sign in</button></form>',
    'POST /login': ({ body }) => ({
      status: 303,
      headers: body === 'p=open-sesame' ? { location: '/', 'set-cookie': 'id=1' } : { location: '/login' },
    }),
    '/': signedIn(
      () => `<h1>Statements</h1><table><caption>Payments</caption><tr><th>Payee<th>Amount</tr><tr><td>Rent<td>£900</tr><tr><td>Gas<td>£40</tr></table>
      <a href="/export">Export</a>`,
    ),
    '/export': { headers: { 'content-disposition': 'attachment; filename=payments-7.csv' }, body: 'Rent,900' },
  });
  project = createProject({ 'playwright.config.ts': null });
});
afterAll(() => Promise.all([accounts.close(), bank.close()]));

test('learns from English, and a repair in a later command goes on without repeating a write', async () => {
  project.write({
    'steps.txt':
      '\ufeff1. Type "{{customer}}" into Customer\r\n2. Click “Mark as seen”\r\n\r\n3. Click Show balance\r\n4. Read the balance\r\n',
  });
  const learnt = await route(['learn', 'balance', '--url', accounts.url, '--file', 'steps.txt', '-p', 'customer=Ada']);
  expect(learnt.output).toContain('balance: £120.50');

  accounts.changes = { show: 'Look up' };
  const stopped = await route(['run', 'balance', '-p', 'customer=Bob', '--timeout', '2000', '--hold', '1']);
  expect(stopped.exitCode).toBe(1);
  expect(stopped.stdout.replace(/\b[a-z]{3}\d+  /g, 'REF  ')).toMatch(
    /^mendwright: the route balance needs a repair at step 4\n {2}purpose +Click Show balance\n {2}why .*\n {2}sent +POST \/api\/seen\n {2}on the page REF {2}button "Look up"/,
  );
  expect(await route(['repair', 'balance', 'e1'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('stale'),
  });
  const [, ref] = /(\w+) {2}button "Look up"/.exec(stopped.stdout);
  expect(await route(['repair', 'balance', ref])).toMatchObject({ exitCode: 0, stdout: 'balance: £75.00\n' });
  expect(accounts.count('/api/seen')).toBe(2);
  expect((await route(['repair', 'balance', ref])).stderr).toContain('no run of "balance" is waiting');

  expect((await route(['show', 'balance'])).stdout).toMatch(
    /repaired .*step 4: button "Show balance".* → button "Look up"/,
  );
  expect((await route(['list', accounts.url, '--json'])).json.routes).toMatchObject([{ name: 'balance' }]);
  await route(['forget', 'balance']);
  expect((await route(['run', 'balance'])).stderr).toContain('there is no route "balance"');
});

test('signs in by a secret or a storage state, and returns a table and a download', async () => {
  const steps = [
    'type $BANK_PASSWORD into Password',
    'click Sign in',
    'read the Payments table as payments',
    'click Export and keep the file as statement',
  ];
  const env = { BANK_PASSWORD: 'open-sesame' };
  const learnt = await route(['learn', 'payments', '--url', bank.url, ...steps], env);
  expect(learnt.output).toContain('secrets     BANK_PASSWORD');
  const { outputs } = (await route(['run', 'payments', '--json'], env)).json;
  expect(outputs.payments).toEqual({
    columns: ['Payee', 'Amount'],
    rows: [
      ['Rent', '£900'],
      ['Gas', '£40'],
    ],
  });
  expect(readFileSync(outputs.statement.file, 'utf8')).toBe('Rent,900');
  expect(JSON.stringify([learnt.output, project.readAll('.mendwright')])).not.toContain('sesame');

  project.write({
    'state.json': JSON.stringify({ cookies: [{ name: 'id', value: '1', domain: '127.0.0.1', path: '/' }] }),
  });
  const rent = await route([
    'learn',
    'rent',
    '--url',
    bank.url,
    '--storage-state',
    'state.json',
    'read the Amount in the row for Rent as rent',
  ]);
  expect(rent.output).toContain('rent: £900');
  expect((await route(['run', 'rent', '--timeout', '1000', '--json'])).json.status).toBe('sign-in');
});

test('bad input names its cause', async () => {
  project.write({
    '.mendwright/routes/cut.json': '{ "version": 1, "st',
    '.mendwright/routes/new.json': '{ "version": 2 }',
  });
  const cases = [
    [['show', 'cut'], 'cut.json is not JSON'],
    [['show', 'new'], 'is from a newer Mendwright'],
    [['forget', '../../package'], 'cannot name a route'],
    [['learn', 'x', '--url', bank.url, 'type {{who}} into Name'], 'Pass --param who=VALUE'],
  ];
  for (const [args, message] of cases)
    expect(await route(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
