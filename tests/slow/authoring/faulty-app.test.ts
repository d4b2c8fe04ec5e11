import { expect, onTestFinished, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';

const OLD = [
  { id: 1, name: 'Ada Lovelace' },
  { id: 2, name: 'Grace Hopper' },
];

/** No id stands in its markup. It draws each change itself, and its bulk action ignores the ticks. */
const PAGE = `<h1>Contacts</h1><form><label>Name <input required></label><button>Add contact</button></form>
  <button id="bulk">Delete selected</button><table><thead><tr><td><th>Name<th>Actions</thead><tbody></tbody></table>
  <script type="module">
    const api = (method, path, body) => fetch('/api/contacts' + path, { method, body }).then((answer) => answer.json());
    const body = document.querySelector('tbody');
    const contacts = await api('GET', '');
    function draw({ id, name }) {
      const row = body.insertRow();
      row.innerHTML = '<td><input type="checkbox" aria-label="Pick"><td>' + name + '<td><button>Delete</button>';
      row.querySelector('button').onclick = () => api('DELETE', '/' + id).then(() => row.remove());
    }
    contacts.forEach(draw);
    document.forms[0].onsubmit = (event) => {
      event.preventDefault();
      api('POST', '', JSON.stringify({ name: event.target[0].value })).then(draw);
      event.target.reset();
    };
    bulk.onclick = () => contacts.forEach(({ id }) => api('DELETE', '/' + id).catch(() => {}));
  </script>`;

test("a faulty bulk action reaches nobody's record, and a test sees what the server did not store", async () => {
  let [contacts, lastId, stores] = [[...OLD], OLD.length, true];
  const app = await startServer({
    '/': PAGE,
    '/api/contacts': () => ({ json: contacts }),
    'POST /api/contacts': ({ body }) => ({ json: contacts[contacts.push({ id: ++lastId, ...JSON.parse(body) }) - 1] }),
    '*': ({ path }) => {
      if (stores) contacts = contacts.filter(({ id }) => !path.endsWith(`/${id}`));
      return { json: {} };
    },
  });
  onTestFinished(() => app.close());
  const project = createProject({}, { baseURL: app.url, config: { expect: { timeout: 2000 } } });
  const { json: planned } = await project.cli(['plan', '--allow-writes', '--max-visits=5', '--json']);
  expect(contacts.slice(0, OLD.length)).toEqual(OLD);
  expect(planned.notExplored).toContainEqual({
    what: expect.stringContaining('bulk action'),
    why: expect.stringContaining('--allow-changes'),
  });

  const reference = `${planned.file}#Delete a contact`;
  await project.cli(['approve', reference]);
  const { json: generated } = await project.cli(['generate', reference, '--no-audit', '--json']);
  expect(generated?.cases, JSON.stringify(planned)).toMatchObject([{ status: 'written' }]);
  stores = false;
  const run = await project.test([generated.cases[0].file]);
  expect(run.test('Delete a contact').error).toContain('toHaveCount');
}, 240_000);
