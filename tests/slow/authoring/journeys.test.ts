import { afterAll, beforeAll, expect, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { OLD_BOOKS, startLibrary } from '../../authoring/library-app.js';

const JOURNEYS = [
  'Add a book',
  'Find a book that was just added',
  'Rename a book',
  'Delete a book',
  'Tick a book and run "Delete selected"',
  'Search the books for "Middlemarch"',
  'Search the books for something that is not there',
  'Filter the books by "Novels"',
  'Sort the books by "Title"',
  'A new book needs its required fields',
];

let library, project, planned, plan;
const caseCalled = (title) => plan.split('### ').find((text) => text.startsWith(`${title}\n`));

beforeAll(async () => {
  library = await startLibrary();
  project = createProject({}, { baseURL: library.url, config: { expect: { timeout: 2000 } } });
  planned = (await project.cli(['plan', '--allow-writes', '--max-visits=11', '--json'])).json;
  plan = project.read(planned.file);
}, 240_000);

afterAll(() => library.close());

test('the visits go to journeys, and all navigation is one case', () => {
  expect(planned.cases.map(({ title }) => title).sort(), JSON.stringify(planned.notExplored)).toEqual(
    [...JOURNEYS, 'Open each page that a link leads to'].sort(),
  );
  expect(caseCalled('Open each page that a link leads to')).toContain('the "Opening hours" heading is shown');
});

test('a case says what a person would, with data of its own, and expects what was entered', () => {
  expect(caseCalled('Add a book')).toContain('- expect: the "Shelf" of "Sample book {{unique}}" is "Science"\n');
  expect(caseCalled('Delete a book')).toContain(
    'Click the "Delete" button in the row for "Sample book {{unique}}" and accept the confirmation\n' +
      '   - expect: "Middlemarch" is listed\n' +
      '   - expect: "Sample book {{unique}}" is not listed\n',
  );
  expect(plan).not.toMatch(/the (?:first|second|third|fourth) /);
});

test('the tests pass beside what earlier runs left, fail on a bug, and change no record from before', async () => {
  const titles = ['Rename a book', 'Delete a book', 'Sort the books by "Title"'];
  const references = titles.map((title) => `${planned.file}#${title}`);
  await project.cli(['approve', ...references]);
  const { json } = await project.cli(['generate', ...references, '--no-audit', '--json']);
  expect(json.cases).toMatchObject(titles.map(() => ({ status: 'written' })));

  library.forgetsEdits = true;
  const { statuses } = await project.test(json.cases.map(({ file }) => file));
  expect(titles.map((title) => statuses[title])).toEqual(['failed', 'passed', 'passed']);
  expect(library.books.slice(0, OLD_BOOKS.length)).toEqual(OLD_BOOKS);
}, 240_000);
