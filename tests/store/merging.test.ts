import { expect, test } from 'vitest';
import { problemsIn, readAllMemory } from '../../src/store/read-memory.js';
import { against, annotated, OK, startSite } from '../steps/site.js';
import { button } from '../steps/traps/markup.js';
import { storedTests, storedTitles } from '../support/memory.js';
import { createProject } from '../support/project.js';
import { click, fold, learning, repositoryIn, specWith } from './support.js';

test('wherever the specs of 20 branches merge, so does memory, and every test then heals', async () => {
  const BODY = `await page.goto('/desk/');\nawait page.locator('#was').click();\n${OK}`;
  const site = await startSite({ desk: `<h1>Desk</h1>${button('Book', 'book', 'was')}` });
  const project = createProject({ 'a.spec.js': specWith(['first'], BODY) }, against(site));
  await project.test();
  // Equal steps in every test are the hardest case: git would take any deleted file and any added one for a rename.
  const [{ steps }] = storedTests(project);
  const git = repositoryIn(project);
  const commit = async (specs) => {
    project.write(Object.fromEntries(Object.entries(specs).map(([file, titles]) => [file, specWith(titles, BODY)])));
    await fold(
      project,
      Object.entries(specs).flatMap(([file, titles]) => titles.map((title) => learning(file, title, steps))),
    );
    git.commit();
  };
  const base = { 'a.spec.js': ['a1', 'a2', 'a3', 'a4', 'a5', 'a6'], 'b.spec.js': ['b1', 'b2', 'b3', 'b4', 'b5', 'b6'] };
  await commit(base);

  const EDITS = [
    (titles, at, name) => titles.toSpliced(at, 0, name),
    (titles, at) => titles.toSpliced(at, 1),
    (titles, at, name) => titles.with(at, name),
    (titles, at, name) => (at < 3 ? [...titles.slice(1), name] : [name, ...titles.slice(0, -1)]),
    (titles, at, name) => titles.toSpliced(at, 1).toSpliced((at + 3) % 5, 0, name),
  ];
  const branches = Array.from({ length: 20 }, (_, index) => `branch${index}`);
  for (const [index, branch] of branches.entries()) {
    git('checkout', '-qb', branch, 'main');
    const file = Object.keys(base)[index % 2];
    await commit({ ...base, [file]: EDITS[index % 5](base[file], Math.floor(index / 2) % 6, `of ${branch}`) });
  }

  const pairs = branches.flatMap((one, index) => branches.slice(index + 1).map((other) => [one, other]));
  const conflicts = pairs
    .map((pair) => git('merge-tree', '--write-tree', '--name-only', '--no-messages', ...pair))
    .map(({ stdout }) => stdout.trim().split('\n'))
    .filter(([tree, ...files]) => tree && !files.some((file) => file.endsWith('.spec.js')));
  expect(conflicts.length).toBeGreaterThan(120);
  expect(conflicts.flatMap(([, ...files]) => files)).toEqual([]);

  git('checkout', '-q', 'main');
  const merged = branches.filter((branch) => {
    if (git('merge', '--no-edit', branch).status === 0) return true;
    expect(git('diff', '--name-only', '--diff-filter=U').stdout).toContain('.spec.js');
    git('merge', '--abort');
    return false;
  });
  expect(merged.length).toBeGreaterThan(5);

  project.write({ '.mendwright/runs': null });
  const remembered = storedTitles(project);
  site.apps = { desk: `<h1>Desk</h1>${button('Book', 'book', 'now')}` };
  const run = await project.test();
  await site.close();
  expect(run.tests.map(({ title }) => title).sort((a, b) => a.localeCompare(b))).toEqual(remembered);
  expect(run.tests.filter((each) => each.status !== 'passed' || annotated(each, 'healed').length !== 1)).toEqual([]);
});

/** Commits `base`, lets two branches go on from it, and merges them. Each is a function that changes the project. */
async function merge(base, one, other, settings = { install: false }) {
  const project = createProject({ 'tests/a.spec.js': specWith(['pays']) }, settings);
  const git = repositoryIn(project);
  await base(project);
  git.commit();
  for (const [name, change] of Object.entries({ one, other })) {
    git('checkout', '-qb', name, 'main');
    await change(project);
    git.commit();
  }
  git('-c', 'merge.conflictStyle=diff3', 'merge', '--no-edit', 'one');
  return { project, conflicts: git('diff', '--name-only', '--diff-filter=U').stdout.split('\n').filter(Boolean) };
}

const recording =
  (steps, title = 'pays') =>
  (project) =>
    fold(project, [{ ...learning('tests/a.spec.js', title, steps), relearns: true }]);
const namesIn = ({ steps }) => steps.map(({ fingerprint }) => fingerprint.name);
const named = (...names) => names.map((name, index) => click(`#step-${index}`, { name }));

test('two branches that are the first to learn, and learn steps of the same hooks, merge', async () => {
  const hook = (...selectors) =>
    recording(
      selectors.map((selector) => click(selector, {}, { phase: 'beforeAll' })),
      [],
    );
  const { project, conflicts } = await merge(() => {}, hook('#both', '#one'), hook('#both', '#other'));
  expect(conflicts).toEqual([]);
  expect(storedTests(project)).toHaveLength(3);
});

test('changes to two neighbouring steps of one test merge', async () => {
  const { project, conflicts } = await merge(
    recording(named('Open', 'Save')),
    recording(named('Show', 'Save')),
    recording(named('Open', 'Keep')),
  );
  expect(conflicts).toEqual([]);
  expect(storedTests(project).map(namesIn)).toEqual([['Show', 'Keep']]);
});

test('a spec that one branch moves merges with a test that the other adds to it', async () => {
  const { project, conflicts } = await merge(
    recording(named('Open', 'Save')),
    (moving) => {
      moving.write({ 'tests/a.spec.js': null, 'e2e/a.spec.js': specWith(['pays']) });
      return fold(moving, [learning('e2e/a.spec.js', 'pays', named('Open', 'Save'))]);
    },
    (adding) => {
      adding.write({ 'tests/a.spec.js': specWith(['pays', 'x']) });
      return recording(named('Open'), 'x')(adding);
    },
  );
  expect(conflicts).toEqual([]);
  expect(storedTitles(project)).toEqual(['pays', 'x']);
});

test('where both changed one step, the warning names a command that keeps the other steps', async () => {
  const { project, conflicts } = await merge(
    recording(named('Open', 'Save', 'Close')),
    recording(named('Show', 'Store', 'Close')),
    recording(named('Open', 'Keep', 'Close', 'Leave')),
    {},
  );
  const [file] = conflicts;
  project.write({ [file]: project.read(file).replaceAll('\n', '\r\n') });
  expect(problemsIn(readAllMemory(project.root))).toEqual([expect.stringContaining('npx mendwright resolve')]);
  const { exitCode, json } = await project.cli(['resolve', '--json']);
  expect({ exitCode, json }).toEqual({
    exitCode: 0,
    json: { resolved: [{ file, keptSteps: 3, droppedSteps: 1 }], unresolved: [] },
  });
  expect(storedTests(project).map(namesIn)).toEqual([['Show', 'Close', 'Leave']]);

  const damaged = '<<<<<<< HEAD\n{\n=======\n[\n>>>>>>> one\n';
  project.write({ [file]: damaged });
  expect(await project.cli(['resolve', '--json'])).toMatchObject({ exitCode: 1, json: { unresolved: [file] } });
  expect(project.read(file)).toBe(damaged);
});

test('a file that was checked out with CRLF, or reformatted, is not rewritten', async () => {
  const project = createProject({ 'a.spec.js': specWith(['pays']) }, { install: false });
  await fold(project, [learning('a.spec.js', 'pays')]);
  const [{ path }] = storedTests(project);
  const text = JSON.stringify(JSON.parse(project.read(path)), null, 2).replaceAll('\n', '\r\n');
  project.write({ [path]: text });
  await fold(project, [learning('a.spec.js', 'pays')]);
  expect(project.read(path)).toBe(text);
});
