import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { Reader } from './reader.js';

const spec = (text) => `import { expect, test } from '@playwright/test';

test('confirms that preferences are saved', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('${text}')).toBeVisible();
});
`;

test('docs/review.md: a weakened check is blocked until it is signed off', async () => {
  const project = createProject({ 'tests/settings.spec.ts': spec('Settings saved') });
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = async (...args) => (await project.run('git', [...identity, ...args])).stdout.trim();
  for (const command of ['init', 'add .', 'commit -m Start', 'update-ref refs/remotes/origin/main HEAD'])
    await git(...command.split(' '));
  await git('remote', 'add', 'origin', '.');
  await git('update-ref', 'refs/remotes/origin/next', 'HEAD');
  await git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/main');
  project.write({ 'tests/settings.spec.ts': spec('Settings') });
  await git('commit', '-am', 'Weaken');

  const reader = new Reader('docs/review.md', project);
  const swap = { 'npx mendwright': 'node_modules/.bin/mendwright', '4f2a9c1': await git('rev-parse', 'HEAD') };
  reader.sees('Assertions', await reader.types('npx mendwright review', { exitCode: 1, swap }));
  await reader.types('npx mendwright review --base', { exitCode: 1, swap });
  await reader.types('npx mendwright review --fail-on', { exitCode: 1, swap });
  await reader.types('npx mendwright review --sign-off', { swap });
  await reader.types('npx mendwright review --sign-off', { swap });

  project.write({ 'OLD/a.spec.ts': spec('Settings saved'), 'NEW/a.spec.ts': spec('Settings') });
  expect(await reader.types('npx mendwright review OLD NEW', { exitCode: 1, swap })).toContain('1 finding blocked');
  reader.hasReadAll();
});
