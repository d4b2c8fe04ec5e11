import { describe, expect, it } from 'vitest';
import { checkMemory } from '../../src/setup/check-memory.js';
import { storedTests, storedTitles } from '../support/memory.js';
import { createProject } from '../support/project.js';
import { click, fold, learning, repositoryIn, specWith } from './support.js';

const SPEC = 'tests/a.spec.js';
const OTHER = learning('other.spec.js', 'other', []);

async function remembering(fields, files = {}) {
  const specs = { [SPEC]: specWith(['pays', 'stays']), 'other.spec.js': specWith(['other']) };
  const project = createProject({ ...specs, ...files }, { install: false });
  const git = repositoryIn(project);
  await fold(project, [learning(SPEC, 'pays', undefined, fields), learning(SPEC, 'stays')]);
  git.commit();
  return { project, git };
}

const withStays = (source) => ({ [SPEC]: specWith(['stays']) + source });

describe('a run of other tests', () => {
  it.each([
    ['was deleted', withStays(''), ['stays']],
    ['was in a spec that is deleted', { [SPEC]: null }, []],
    ['was in a folder that is deleted', { tests: null }, []],
    [
      'was deleted beside titles that are computed in another way',
      withStays('test(`adds ${n}`, async () => {});'),
      ['stays'],
    ],
  ])('drops the memory of a test that %s', async (_, edit, left) => {
    const { project } = await remembering();
    project.write(edit);
    expect((await fold(project, [OTHER])).forgottenTests).toBe(2 - left.length);
    expect(storedTitles(project)).toEqual(left);
  });

  it.each([
    ['is unchanged', {}],
    ['is skipped', withStays(`test.skip('pays', async () => {});`)],
    ['may have been renamed', withStays(`test('pays by card', async () => {});`)],
    ['may have been moved', { ...withStays(''), 'more/b.spec.js': specWith(['pays']) }],
    ['is in a spec that was moved', { [SPEC]: null, 'more/b.spec.js': specWith(['pays', 'stays']) }],
    ['now has its title from a template', withStays('test(`pa${ending}`, async () => {});')],
    ['now has its title from data', withStays('for (const row of rows) test(row.title, async () => {});')],
    ['is now declared by a helper', { ...withStays(`import './pay.js';`), 'tests/pay.js': `declare('pays')` }],
  ])('keeps the memory of a test that %s', async (_, edit) => {
    const { project } = await remembering();
    project.write(edit);
    await fold(project, [OTHER]);
    expect(storedTitles(project)).toEqual(['pays', 'stays']);
  });

  it('keeps the memory of a computed title', async () => {
    const { project } = await remembering({ computedTitle: true });
    project.write(withStays(''));
    await fold(project, [OTHER]);
    expect(storedTitles(project)).toEqual(['pays', 'stays']);
  });

  it.each([
    ['is not generated yet', { tests: null }],
    ['was generated from another branch', withStays('')],
  ])('keeps the memory of an ignored spec that %s', async (_, edit) => {
    const { project, git } = await remembering({}, { '.gitignore': 'tests/\n*.spec.js\n' });
    expect(git('ls-files', '.mendwright/memory/*.json').stdout.trim().split('\n')).toHaveLength(2);
    project.write(edit);
    await fold(project, [OTHER]);
    expect(storedTitles(project)).toEqual(['pays', 'stays']);
  });

  it('keeps the memory of a spec outside a sparse checkout', async () => {
    const { project, git } = await remembering();
    git('sparse-checkout', 'set', '.mendwright');
    expect(project.exists(SPEC)).toBe(false);
    await fold(project, [OTHER]);
    expect(storedTitles(project)).toEqual(['pays', 'stays']);
  });

  it('without git, keeps the memory of a folder that is missing as a whole', async () => {
    const { project } = await remembering();
    project.write({ '.git': null, tests: null });
    await fold(project, [OTHER]);
    expect(storedTitles(project)).toEqual(['pays', 'stays']);
  });
});

it('the memory of a renamed test stays until it has passed under its new name, in each project', async () => {
  const { project } = await remembering();
  await fold(
    project,
    ['pays', 'stays'].map((title) => learning(SPEC, title, undefined, { variant: 'phone' })),
  );
  project.write({ [SPEC]: specWith(['pays by card', 'stays']) });
  const variantsOfOld = () =>
    storedTests(project).flatMap(({ titles, variant }) => (titles[0] === 'pays' ? variant : []));
  await fold(project, [{ ...learning(SPEC, 'pays by card', []), passed: false }]);
  expect(variantsOfOld()).toHaveLength(2);
  await fold(project, [learning(SPEC, 'pays by card')]);
  expect(variantsOfOld()).toEqual(['phone']);
});

it('a test that was skipped all along does not hold up the dropping of another', async () => {
  const skipped = `test.skip('later', async () => {});`;
  const { project } = await remembering({}, { [SPEC]: specWith(['pays', 'stays']) + skipped });
  project.write(withStays(skipped));
  await fold(project, [OTHER]);
  expect(storedTitles(project)).toEqual(['stays']);
});

it("a deleted spec takes its hooks' memory and its plain-English steps along", async () => {
  const steps = '.mendwright/memory/tests/a.spec.js.steps/pays-1.jsonl';
  const { project } = await remembering({}, { [steps]: '{"version":1,"titles":["pays"],"project":""}\n' });
  await fold(project, [learning(SPEC, [], [click('#seed', {}, { phase: 'beforeAll' })])]);
  project.write({ [SPEC]: null });
  await fold(project, [OTHER]);
  expect(Object.keys(project.readAll('.mendwright/memory'))).toEqual(['.gitattributes']);
});

it.each([
  ['nothing', 'tests/\n', []],
  ['one file', '*pays*\n', [{ ok: false, message: expect.stringMatching(/^git ignores .*pays.*check-ignore/) }]],
  ['the folder', '.mendwright/\n', [{ ok: true, message: 'git ignores .mendwright/memory' }]],
])('doctor tells when git ignores %s of memory', async (_, rules, expected) => {
  const { project } = await remembering({}, { '.gitignore': rules });
  expect(checkMemory(project.root, { specs: [] }).checks).toMatchObject(expected);
});
