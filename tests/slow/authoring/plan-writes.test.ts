import { expect, onTestFinished, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';

const SEED = "import { test } from '@playwright/test';\ntest('seed', ({ page }) => page.goto('/').then(() => {}));\n";

async function plan(pages, options) {
  const app = await startServer(pages);
  onTestFinished(() => app.close());
  return createProject({ 'seed.spec.ts': SEED }, { baseURL: app.url }).cli(['plan', '--json', ...options]);
}

test('--allow-writes removes the record that it made, and no other, whatever the button is called', async () => {
  const people = new Map([
    [1, 'Sam Sample'],
    [2, 'Ada'],
  ]);
  const removed = [];
  const home = { status: 303, headers: { location: '/' } };
  const row = ([id, name]) => `<li>${name} <form method="post" action="/people/${id}"><button>Zap</button></form>`;
  const { json, exitCode } = await plan(
    {
      '/': () => `<h1>People</h1><ul>${[...people].map(row).join('')}</ul>
        <form method="post" action="/people"><label>Name <input name="name"></label><button>Add</button></form>`,
      'POST /people': ({ body }) => (people.set(3, new URLSearchParams(body).get('name')), home),
      '*': ({ path }) => {
        const id = Number(path.split('/')[2]);
        removed.push(people.get(id));
        people.delete(id);
        return home;
      },
    },
    ['--allow-writes'],
  );
  expect(removed).toEqual([expect.stringMatching(/^Sample name [a-z]{6}$/)]);
  expect(json.notExplored).toContainEqual({
    what: 'Use "Zap" on "People"',
    why: 'it sends POST /people/1 and may change a record that exploring did not make, which needs --allow-changes',
  });
  expect(exitCode).toBe(0);
});

test('an exploration that loses its session exits 1 and says why', async () => {
  let isSignedIn = true;
  const { json, exitCode } = await plan(
    {
      '/': () =>
        isSignedIn
          ? '<h1>Desk</h1><a href="/door">Door</a> <a href="/help">Help</a>'
          : { status: 302, headers: { location: '/gate' } },
      '/door': () => ((isSignedIn = false), '<h1>Goodbye</h1>'),
      '/gate': '<h1>Who is there?</h1>',
    },
    [],
  );
  expect(exitCode).toBe(1);
  expect(json.stoppedEarly).toContain('the seed used to end on / and now ends on /gate');
  expect(json.notExplored).toEqual([{ what: 'Open "Help" on "Desk"', why: expect.stringContaining('stopped early') }]);
});
