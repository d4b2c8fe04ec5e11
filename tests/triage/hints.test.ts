import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openProject } from '../../src/source/project.ts';
import { diskView } from '../../src/source/project-view.ts';
import { openSuite } from '../../src/source/suite/suite.ts';
import { successorsIn } from '../../src/triage/hints/replacements.ts';
import { trialHints } from '../../src/triage/hints/trial-hints.ts';
import { createProject } from '../support/project.js';

test.each([
  ['an attribute', 'save-btn', ['<b data-testid="save-btn">Save</b>'], ['<b data-testid="keep">Save</b>'], ['keep']],
  ['one class of several', 'del', ['<a class="btn del big">'], ['<a class="btn row-action big">'], ['row-action']],
  ['classes that change together', 'x-row', ['<a class="x-row x-big">'], ['<a class="y-row y-big">'], ['y-row']],
  ['a text on its own line', 'Save', ['  Save'], ['  Save profile'], ['Save profile']],
  ['a translation', "Let's go", [`"go": "Let's go",`], ['"go": "Start",'], ['Start']],
  ['a key without quotes', 'Sign in', ['login: Sign in'], ['login: Enter'], ['Enter']],
  ['a line among new ones', 'pay', ['<b id="pay">Pay</b>'], ['<div>', '<b id="buy">Pay</b>', '</div>'], ['buy']],
  ['a part of another hook', 'save', ['<b id="save-all">'], ['<b id="keep-all">'], []],
  ['a line that only moved', 'pay', ['<b id="pay">', '<i id="x">'], ['<i id="x">', '<b id="pay">'], []],
  ['a removal', 'pay', ['<b id="pay">Pay</b>'], [], []],
  ['a neighbour that stays', 'pay', ['<b id="pay">', '<b id="back">'], ['<b id="back" >'], []],
  ['an opposite', 'Delete', ['<b>Delete</b>'], ['<b>Delete all</b>'], []],
])('what took the place of %s', (_, before, removed, added, expected) =>
  expect(successorsIn({ removed, added }, before)).toEqual(expected),
);

const TESTS = {
  'e2e/profile.ts': `const CANCEL = '#abort';
export class Profile {
  constructor(page) {
    this.page = page;
    this.saveButton = page.getByTestId('save-btn');
  }
  async discard() {
    await this.page.click(CANCEL);
  }
}`,
  'e2e/a.spec.ts': `import { expect, test } from '@playwright/test';
import { Profile } from './profile';
test('saves', async ({ page }) => {
  await new Profile(page).saveButton.click();
  await new Profile(page).discard();
  await test.step('Open the menu', async () => {
    await page.getByRole('button', { name: 'More' }).click();
  });
  await expect(page.locator('p.kit-note')).toHaveText('Saved');
});`,
};
const app = (save, more, saved) => ({
  'app/页面.html': `<b data-testid="${save}">Go</b>\r\n<hr>\r\n<button>${more}</button>\r\n<hr>\r\n<p>${saved}</p>\r\n`,
});

function hintsIn(root) {
  const suite = openSuite(openProject(diskView(root)), [], []);
  return trialHints(root, suite, [{ file: 'a.spec.ts', titles: ['saves'] }]);
}

test('the source names each locator, also where there is no repository', () => {
  const project = createProject(TESTS, { install: false });
  expect(hintsIn(project.path('e2e'))).toEqual({
    names: {
      'profile.ts:5': ['saveButton'],
      'profile.ts:8': ['CANCEL', 'discard'],
      'a.spec.ts:7': ['Open the menu'],
    },
    replacements: [],
    classes: ['kit-note'],
  });
});

test('history names what replaced a hook or a wording, and a shallow clone names nothing', () => {
  const project = createProject({ ...TESTS, ...app('save-btn', 'More', 'Saved') }, { install: false });
  const git = (...args) => execFileSync('git', args, { cwd: project.root, encoding: 'utf8', stdio: 'pipe' }).trim();
  const commit = (files) => {
    project.write(files);
    git('add', '-A');
    git('-c', 'user.name=T', '-c', 'user.email=t@example.test', 'commit', '-qm', 'change');
    return git('rev-parse', '--short', 'HEAD');
  };
  git('init', '-q');
  commit({});
  const first = commit(app('save', 'Options', 'Saved'));
  const second = commit(app('profile-save', 'More', 'Saved'));
  project.write(app('profile-save', 'More', 'Stored'));

  const file = '../app/页面.html';
  expect(hintsIn(project.path('e2e')).replacements).toEqual([
    { old: 'Saved', new: 'Stored', commit: undefined, file },
    { old: 'save-btn', new: 'save', commit: first, file },
    { old: 'save-btn', new: 'profile-save', commit: second, file },
  ]);
  git('clone', '-q', '--depth=1', `file://${project.root}`, '../shallow');
  expect(hintsIn(project.path('../shallow/e2e')).replacements).toEqual([]);
});
