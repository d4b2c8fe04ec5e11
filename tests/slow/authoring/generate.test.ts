import { afterAll, beforeAll, expect, test } from 'vitest';
import { configSource, createProject } from '../../support/project.js';
import { notesPage, startNotes } from '../../authoring/notes-app.js';

const saving = (title, expected, first = 'Type $NOTE into the "Title" field') =>
  `## ${title}\n1. ${first}\n2. Click "Save"\n   - expect: ${expected}\n`;

const CASES = [
  '# Notes\n',
  saving("Saves Ada's note", '"Note saved" is shown'),
  saving('Shows no error', '"Something broke" is not shown').replace('\n', '\n**File:** `tests/deep/quiet.spec.ts`\n'),
  '## Shows a tip\n1. Click "Hint"\n   - expect: "Keep it short" is shown\n',
  '## Unfolds the terms\n1. Click "Terms"\n   - expect: "No refunds" is shown\n',
  '## Has a file\nFile: mine.spec.ts\n1. Verify "Notes" is shown\n',
  saving('Says the wrong thing', '"Note stored" is shown'),
  saving('Is vague', '"Note saved" is shown', 'Type a good title into the "Title" field'),
  saving('Is a draft', '"Note saved" is shown').replace('\n', '\nStatus: draft\n'),
].join('\n');

/** Playwright calls both texts visible all along. */
const transparentTip = (works) => `<button onclick="if (${works}) tip.style.opacity = 1">Hint</button>
  <div id="tip" style="opacity: 0">Keep it short</div>
  <button onclick="if (${works}) terms.style.height = 'auto'">Terms</button>
  <div id="terms" style="height: 0; overflow: hidden"><p>No refunds</p></div>`;

let app, project, generated;
const outcome = (title) => generated.json.cases.find((each) => each.title === title);

beforeAll(async () => {
  app = await startNotes();
  app.pages['/'] = notesPage({ extra: transparentTip(true) });
  project = createProject(
    {
      'tests/fixtures.ts': `import { test as base } from '@playwright/test';
        export const test = base.extend({ start: async ({}, use) => use('/') });`,
      'tests/seed.spec.ts': `import { test } from './fixtures';\n\ntest('seed', async ({ page, start }) => {\n  await page.goto(start);\n});\n`,
      'mine.spec.ts': '// mine\n',
      'specs/notes.md': `\ufeff${CASES.replaceAll('\n', '\r\n')}`,
    },
    { name: 'my project', baseURL: app.url, config: { expect: { timeout: 2000 } }, env: { NOTE: 'xyzzy' } },
  );
  generated = await project.cli(['generate', 'specs/notes.md', '--no-audit', '--json']);
});

afterAll(() => app.close());

test("writes an ordinary test, with the seed's imports and fixtures", () => {
  expect(project.read(outcome("Saves Ada's note").file)).toMatchInlineSnapshot(`
    "// spec: specs/notes.md
    // seed: tests/seed.spec.ts

    import { expect } from '@playwright/test';
    import { test } from './fixtures';

    test.describe('Notes', () => {
      test('Saves Ada\\'s note', async ({ page, start }) => {
        await page.goto(start);

        // 1. Type $NOTE into the "Title" field
        await page.getByLabel('Title').fill(process.env.NOTE!);

        // 2. Click "Save"
        await page.getByRole('button', { name: 'Save', exact: true }).click();
        // expect: "Note saved" is shown
        await expect(page.getByText('Note saved', { exact: true }).filter({ visible: true }).first()).toBeVisible();
      });
    });
    "
  `);
  expect(project.read('tests/deep/quiet.spec.ts')).toContain("import { test } from '../fixtures';");
});

test('a case that the app contradicts is a defect, and no test', () => {
  const { status, defect } = outcome('Says the wrong thing');
  expect([status, generated.exitCode]).toEqual(['defect', 1]);
  expect(project.read(defect)).toContain('"Note stored" is shown');
  expect(['Is vague', 'Is a draft'].map((title) => outcome(title).status)).toEqual(['unclear', 'draft']);
  expect(Object.keys(project.readAll('tests'))).toEqual([
    'deep/quiet.spec.ts',
    'fixtures.ts',
    'saves-ada-s-note.spec.ts',
    'seed.spec.ts',
    'shows-a-tip.spec.ts',
    'unfolds-the-terms.spec.ts',
  ]);
  expect(JSON.stringify([project.readAll('tests'), project.readAll('defects'), generated.output])).not.toContain(
    'xyzzy',
  );
});

test('without Mendwright, the tests fail on an error that is drawn late and on a text that stays out of sight', async () => {
  const config = configSource({ baseURL: app.url, plain: true, config: { expect: { timeout: 1000 } } });
  project.write({ 'plain.config.ts': config });
  app.pages['POST /api/notes'] = { status: 500, delay: 300 };
  app.pages['/'] = notesPage({ extra: transparentTip(false) });
  const { tests } = await project.test(['-c', 'plain.config.ts', 'quiet', 'tip', 'terms']);
  app.pages['POST /api/notes'] = { json: {} };
  expect(tests.map(({ error }) => /toHaveCount|toBeInViewport|toBe\b/.exec(error)?.[0])).toEqual([
    'toHaveCount',
    'toBe',
    'toBeInViewport',
  ]);
});

test('leaves a file that exists alone, and shows the diff', () => {
  expect(outcome('Has a file')).toMatchObject({ status: 'differs', diff: expect.stringContaining('-// mine') });
  expect(project.read('mine.spec.ts')).toBe('// mine\n');
});
