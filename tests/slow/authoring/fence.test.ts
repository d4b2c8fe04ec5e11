import { expect, onTestFinished, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';

async function plan(pages, options = [], seed = "await page.goto('/');") {
  const app = await startServer(pages);
  onTestFinished(() => app.close());
  const project = createProject(
    { 'seed.spec.ts': `import { test } from '@playwright/test';\ntest('seed', async ({ page }) => {\n${seed}\n});\n` },
    { baseURL: app.url },
  );
  const run = await project.cli(['plan', ...options]);
  const writes = app.requests
    .filter(({ method }) => method !== 'GET')
    .map(({ method, path }) => [method, path].join(' '));
  return { ...run, writes, why: (name) => run.json.notExplored.find(({ what }) => what.includes(`"${name}"`))?.why };
}

test('no write leaves by a socket, a worker, a beacon, a popup or a timer', async () => {
  const page = `<h1>Board</h1><script>const socket = new WebSocket('ws://' + location.host);</script>
    <button onclick="socket.send('star'); starred.hidden = false">Star</button>
    <p id="starred" hidden>Starred <button onclick="this.textContent = 'All stars'">More</button></p>
    <button onclick="fetch('/pins', { method: 'POST' })">Pin</button>
    <button onclick="new Worker('/worker.js')">Crunch</button>
    <button onclick="navigator.sendBeacon('/flags')">Flag</button>
    <button onclick="addEventListener('pagehide', () => navigator.sendBeacon('/drafts'))">Draft</button>
    <button onclick="setTimeout(() => fetch('/later', { method: 'PUT' }), 400)">Snooze</button>
    <form method="post" action="/exports" target="_blank"><button>Export</button></form>`;
  const { writes, why, json } = await plan(
    {
      '/': page,
      '/worker.js': "fetch('/sums', { method: 'POST' });",
      '/service.js': `onactivate = () => clients.claim();
        onfetch = (event) => event.respondWith(fetch(event.request));`,
    },
    ['--json'],
    `await page.goto('/');
    await page.evaluate(() => navigator.serviceWorker.register('/service.js').then(() => {}));
    await page.waitForFunction(() => navigator.serviceWorker.controller);`,
  );
  expect(json, JSON.stringify(json)).toHaveProperty('notExplored');
  expect(writes).toEqual([]);
  for (const name of ['Star', 'Pin', 'Crunch', 'Flag', 'Snooze', 'Export'])
    expect(why(name), name).toContain('--allow-writes');
});

test('--allow-changes signs nobody out', async () => {
  const logOut = JSON.stringify({ query: 'mutation UserLogout { ok }' });
  const { writes, why } = await plan(
    {
      '/': `<h1>Board</h1><script>const logOut = ${JSON.stringify(logOut)};</script>
        <button onclick="fetch('/pins', { method: 'POST' })">Pin</button>
        <button onclick="fetch('/api/session', { method: 'DELETE' })">Bye</button>
        <button onclick="fetch('/graphql', { method: 'POST', body: logOut })">Quit</button>
        <form method="post" action="/users/sign_out"><button>Lock</button></form>`,
    },
    ['--allow-changes', '--json'],
  );
  expect(writes).toEqual(['POST /pins']);
  for (const name of ['Bye', 'Quit', 'Lock']) expect(why(name), name).toContain('--allow-sign-out');
});

test('an error page is no place to start', async () => {
  const { exitCode, stderr } = await plan({ '/': { status: 500, body: '<h1>Something broke</h1>' } });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('its page / answers 500')]);
});

test("nor is a sign-in provider's", async () => {
  const provider = await startServer({ '*': '<h1>Sign in</h1><a href="/forgot">Forgot</a>' });
  onTestFinished(() => provider.close());
  const location = provider.url.replace('127.0.0.1', 'localhost');
  const { exitCode, stderr } = await plan({ '/': { status: 302, headers: { location } } });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`it ends on ${location}`)]);
  expect(provider.requests.map(({ path }) => path)).toEqual(['/']);
});
