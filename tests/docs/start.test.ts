// The pages that a new user reads first. tests/slow/docs follows the others.
import { test } from 'vitest';
import { Reader, startSuite } from './reader.js';

test('README.md: the first heal, and the first refusal', async () => {
  const { app, project } = await startSuite({ plain: true, files: { 'tests/basket.spec.ts': null } });
  const reader = new Reader('README.md', project);
  // tests/slow/install and this very run.
  reader.skips('npm install', 'npm run demo', 'npm test');
  await reader.types('npx mendwright init');
  await reader.types('npx playwright test');

  app.design.saveClass = 'primary';
  reader.sees('mendwright: healed', (await project.test(['profile'])).output);
  app.design.order = 'Review order';
  reader.sees('mendwright: did not heal', `${(await project.test(['checkout'])).test('places an order').error}\n`);
  reader.hasReadAll();
});
