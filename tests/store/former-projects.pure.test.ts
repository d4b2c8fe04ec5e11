import { expect, it } from 'vitest';
import { FormerProjects } from '../../src/store/former-projects.js';
import { createFolder } from '../support/folder.js';
import { VARIANT } from './support.js';

it.each([
  ['renamed', `[{ name: 'new', use: { browserName: 'old' } }]`, ['new'], `old ${VARIANT}`, 'is replaced'],
  ['nameless before', `[{ name: 'new' }]`, ['new'], VARIANT, 'is replaced'],
  ['named by a variable', `[{ name: process.env.BROWSER }]`, ['new'], `old ${VARIANT}`, 'is borrowed'],
  ['still there', `names.map((name) => ({ name }))`, ['new', 'old'], `old ${VARIANT}`, 'is apart'],
  ['only there in CI', `[{ name: 'new' }, ...(CI ? [{ name: 'old' }] : [])]`, ['new'], `old ${VARIANT}`, 'is apart'],
  ['of another size', `[{ name: 'new' }]`, ['new'], 'old 400x700 en-US', 'is apart'],
])('the memory of a project that is %s: %s', (_, projects, all, variant, expected) => {
  const { root } = createFolder({ 'playwright.config.ts': `export default { projects: ${projects} };` });
  const former = new FormerProjects(root, { current: 'new', all });
  const outcome = former.areGoneForGood ? 'is replaced' : 'is borrowed';
  expect(former.includes(variant, `new ${VARIANT}`) ? outcome : 'is apart').toBe(expected);
});
