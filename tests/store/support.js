import { spawnSync } from 'node:child_process';
import { checkoutAt } from '../../src/runner/checkout.js';
import { foldRecords } from '../../src/store/fold.js';
import { record } from '../support/records.js';

export const VARIANT = '1280x720 en-US';

/** A remembered click. `facts` are those of its element. */
export const click = (selector, facts = {}, fields = {}) => ({
  phase: 'body',
  action: 'click',
  locator: [{ method: 'locator', args: [selector] }],
  occurrence: 0,
  effect: { version: 2, writes: [{ method: 'POST', path: '/api/save' }] },
  fingerprint: { tag: 'button', role: 'button', name: 'Save', screen: { path: '/', language: 'en' }, ...facts },
  ...fields,
});

/** The record of a green test that learnt `steps`. */
export const learning = (file, title, steps = [click('#save')], fields = {}) => {
  const test = { file, titles: [title].flat(), variant: VARIANT, ...fields };
  return record(title, 0, { ...test, learnt: steps.length > 0 ? [{ ...test, steps }] : [] });
};

/** Ends a run as the teardown does. */
export const fold = ({ root }, records) =>
  foldRecords(root, records, { learn: true, checkout: checkoutAt(root, [root]) });

export const specWith = (titles, body = '') =>
  `import { test, expect } from '@playwright/test';\n${titles.map((title) => `\ntest('${title}', async ({ page }) => {\n${body}\n});\n`).join('')}`;

/** Makes the project a repository, and returns a function that runs git there. */
export function repositoryIn({ root }) {
  const settings = ['user.name=Tester', 'user.email=tester@example.test', 'commit.gpgsign=false'];
  const git = (...args) =>
    spawnSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: root, encoding: 'utf8' });
  git('init', '-qb', 'main');
  return Object.assign(git, { commit: () => (git('add', '-A'), git('commit', '-qm', 'change')) });
}
