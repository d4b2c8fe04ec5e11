// What the hook costs a green test, and what it keeps on disk.
import { createProject } from '../tests/support/project.js';
import { startServer } from '../tests/support/server.js';
import { largePage } from './support/large-page.mjs';
import { median, medianAndSpread } from './support/statistics.mjs';

const ROUNDS = Number(process.env.ROUNDS ?? 9);
const STEPS = 100;

const server = await startServer({ '/': largePage(3_000) });
const spec = `import { expect, test } from '@playwright/test';
test('warms up', async ({ page }) => {
  await page.goto('/');
});
test('ships orders', async ({ page }) => {
  await page.goto('/');
  for (let index = 0; index < ${STEPS / 4}; index++) {
    const row = page.locator(\`#order-\${index}\`);
    await row.locator('.note').fill('fragile');
    await expect(row.locator('.note')).toHaveValue('fragile');
    await row.getByRole('button', { name: 'Ship' }).click();
    await expect(row.locator('.status')).toHaveText('Shipped');
  }
});`;
const project = createProject({ 'orders.spec.ts': spec }, { baseURL: server.url });

async function duration(mode) {
  const run = await project.test([], { MENDWRIGHT: mode });
  if (run.exitCode !== 0) throw new Error(run.output);
  return run.test('ships orders').duration;
}

const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  project.write({ '.mendwright': null });
  // Plain Playwright runs between the two, so that both ratios meet the same machine.
  rounds.push({ first: await duration('heal'), plain: await duration('off'), known: await duration('heal') });
}
const bytes = Object.values(project.readAll('.mendwright/memory')).join('').length;

const startUps = [];
const probe = `await import('@playwright/test');
  const started = performance.now();
  (await import('mendwright')).withMendwright({});
  console.log(performance.now() - started);`;
for (let round = 0; round < 2 * ROUNDS; round++) {
  startUps.push(Number((await project.run(process.execPath, ['--input-type=module', '-e', probe])).stdout));
}

console.log(
  `${STEPS} steps on 3,000 elements; plain Playwright takes ${median(rounds.map(({ plain }) => plain))} ms. Median (range) of ${ROUNDS} rounds.`,
);
console.log(`all steps known   ${medianAndSpread(rounds.map(({ known, plain }) => known / plain))} × plain`);
console.log(`first recording   ${medianAndSpread(rounds.map(({ first, plain }) => first / plain))} × plain`);
console.log(`start-up          ${medianAndSpread(startUps, 0)} ms`);
console.log(`memory on disk    ${Math.round(bytes / STEPS)} bytes a step`);
project.remove();
await server.close();
