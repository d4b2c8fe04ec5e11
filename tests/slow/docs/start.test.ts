// The pages that a new user reads first. tests/slow/docs follows the others.
import { expect, test } from 'vitest';
import { Reader, startSuite } from '../../docs/reader.js';

test('README.md: a red suite is mended, then the first heal and the first refusal', async () => {
  const { app, project } = await startSuite({ plain: true, files: { 'tests/basket.spec.ts': null } });
  const reader = new Reader('README.md', project);
  // tests/slow/install and this very run.
  reader.skips('npm install', 'npm run demo', 'npm test');
  const git = (...args) => project.run('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.test', ...args]);
  await git('init');
  for (const saveClass of ['btn-save', 'profile-save']) {
    app.design.saveClass = saveClass;
    project.write({ 'app/profile.html': `<button class="${saveClass}">Save</button>\n` });
    await git('add', 'app');
    await git('commit', '-m', 'Style the button');
  }
  const commit = (await git('rev-parse', '--short', 'HEAD')).stdout.trim();
  const written = project.read('pages/profile.ts');
  await reader.types('npx mendwright init');
  const healed = await reader.types('npx mendwright heal', { exitCode: 1 });
  const id = /proposal +(\w+)/.exec(healed)?.[1];
  reader.sees('test-defect', healed);
  reader.sees('  proposal', healed, { '0b5cd2f1': id, a1b2c3d: commit });
  await reader.types('npx mendwright approve', { swap: { '0b5cd2f1': id } });
  expect(project.read('pages/profile.ts')).toBe(written.replace('.btn-save', '.profile-save'));

  project.write({ 'pages/profile.ts': written });
  app.design.saveClass = 'btn-save';
  await reader.types('npx playwright test');

  app.design.saveClass = 'primary';
  reader.sees('mendwright: healed', (await project.test(['profile'])).output);
  app.design.order = 'Review order';
  reader.sees('mendwright: did not heal', `${(await project.test(['checkout'])).test('places an order').error}\n`);
  reader.hasReadAll();
});
