import { afterAll, beforeAll, expect, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';
import { notesPage, startNotes } from '../../authoring/notes-app.js';

let app, elsewhere, model, project, planned, plan;

beforeAll(async () => {
  [app, elsewhere, model] = await Promise.all([
    startNotes(),
    startServer({ '*': 'away' }),
    startServer({ '*': { status: 500 } }),
  ]);
  const extra = `<a href="${elsewhere.url}/">Partner</a> <a href="/notes/1/delete">Bin</a> <a href="/gone">Terms</a> <a href="/out">Blog</a>
    <a href="/?add-to-cart=7">Buy</a> <a href="/exit">Leave</a> <button onclick="fetch('/api/deleteNote?id=1')">Tidy</button>
    <button onclick="location = '${elsewhere.url}/'">Offers</button> <button onclick="location = '/logout'">Done</button>`;
  app.pages['/'] = ({ headers }) => (headers.cookie === 'user=ada' ? notesPage({ extra }) : '<h1>Sign in</h1>');
  app.pages['/out'] = { status: 302, headers: { location: elsewhere.url } };
  app.pages['/exit'] = { status: 302, headers: { location: '/logout' } };
  const projects = [
    { name: 'prepare accounts', testMatch: '*.setup.ts' },
    { name: 'Desktop app', dependencies: ['prepare accounts'], use: { storageState: 'state.json' } },
    { name: 'Second', dependencies: ['prepare accounts'] },
  ];
  project = createProject(
    {
      'e2e/auth.setup.ts': `import { test } from '@playwright/test';
        test('sign in', async ({ context, baseURL }) => {
          await context.addCookies([{ name: 'user', value: 'ada', url: baseURL }]);
          await context.storageState({ path: 'state.json' });
        });`,
      'specs/app.md': 'mine',
    },
    { name: 'my project', baseURL: app.url, config: { testDir: 'e2e', projects } },
  );
  planned = await project.cli(['plan', '--json'], { MENDWRIGHT_MODEL_URL: model.url, MENDWRIGHT_MODEL: 'down' });
  plan = project.read(planned.json.file);
});

afterAll(() => Promise.all([app, elsewhere, model].map((server) => server.close())));

test('creates a seed, and runs it after a set-up project, whatever the projects are called', () => {
  expect(planned.json.seed).toEqual({ file: 'e2e/seed.spec.ts', created: true });
  expect(plan).toContain('- expect: the "Notes" heading is shown (observed)');
  expect(Object.keys(project.readAll('e2e'))).toEqual(['auth.setup.ts', 'seed.spec.ts']);
});

test('writes drafts, with negative and boundary cases from what the form declares', () => {
  expect(planned.exitCode).toBe(0);
  expect(plan).toContain('1. Click the "Save" button\n   - expect: the "Title" field is invalid\n');
  expect(plan).toContain('1. Type "aaaaa" into the "Title" field');
  expect(plan.match(/^\*\*Status:\*\* draft$/gm)).toHaveLength(planned.json.cases.length);
  expect(project.read('specs/app.md')).toBe('mine');
  expect(planned.stderr).toMatch(/visit 2 of at most 40/);
});

test('makes no write, signs nobody out, stays on the origin, and says so', () => {
  expect(new Set(app.requests.map(({ method, path }) => `${method} ${path}`))).toEqual(
    new Set(['GET /', 'GET /help', 'GET /out', 'GET /gone', 'GET /exit']),
  );
  expect(elsewhere.requests).toEqual([]);
  const why = (name) => planned.json.notExplored.find(({ what }) => what.includes(`"${name}"`))?.why;
  expect(why('Save')).toBe('it sends POST /api/notes, which needs --allow-writes');
  expect(why('Terms')).toBe('GET /gone answers 404, which looks like a bug');
  for (const name of ['Bin', 'Buy', 'Tidy']) expect(why(name)).toContain('--allow-writes');
  for (const name of ['Log out', 'Done', 'Leave']) expect(why(name)).toContain('--allow-sign-out');
  for (const name of ['Partner', 'Offers', 'Blog']) expect(why(name)).toContain('origin');
});

test('a model that is down costs only its titles', () => {
  expect(planned.json.warnings).toContainEqual(expect.stringContaining('status 500'));
});
