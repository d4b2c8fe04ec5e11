import { expect, onTestFinished, test } from 'vitest';
import { notesPage, startNotes } from '../../authoring/notes-app.js';
import { createProject } from '../../support/project.js';

const FILE = 'tests/saves-a-note.spec.ts';
const CASE = `# Notes

## Saves a note

1. Type "Milk" into the "Title" field
2. Click the "Save" button
   - expect: "Note saved" is shown
`;

test(
  'after an approved intent-change the test is derived again, and its diff shown',
  { timeout: 400_000 },
  async () => {
    const app = await startNotes();
    onTestFinished(() => app.close());
    const project = createProject(
      { 'specs/notes.md': CASE },
      { baseURL: app.url, config: { testDir: 'tests', expect: { timeout: 2000 }, use: { actionTimeout: 2000 } } },
    );
    const generate = (...options) => project.cli(['generate', 'specs/notes.md', '--no-audit', ...options]);
    await generate();

    app.pages['/'] = notesPage({ save: 'Store' }).replace('id="store"', 'id="save"');
    const { json: healed } = await project.cli(['heal', FILE, '--json']);
    expect(healed.failures).toMatchObject([{ verdict: 'intent-change' }]);
    expect((await project.cli(['approve', ...healed.failures[0].patches])).exitCode).toBe(0);
    expect(project.read('specs/notes.md')).toBe(CASE.replace('"Save"', '"Store"'));

    const approved = project.read(FILE);
    const shown = await generate();
    expect(shown.stdout).toMatch(/^differs[^]*^\+ +\/\/ 2\. Click the "Store" button/m);
    expect([shown.exitCode, project.read(FILE)]).toEqual([1, approved]);
    expect((await generate('--overwrite')).exitCode).toBe(0);
    expect(project.read(FILE)).toMatch(/"Store" button\n.*name: 'Store'/);

    project.write({ 'specs/notes.md': project.read('specs/notes.md').replace('Note saved', 'Note stored') });
    expect((await generate('--overwrite')).stdout).toMatch(/^defect[^]*was left as it is/);
    expect(project.read(FILE)).toContain('Note saved');
  },
);
