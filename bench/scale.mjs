// Time and memory at ten times the usual size: a suite of 10,000 tests, and a page of 100,000 elements.
import assert from 'node:assert/strict';
import { createProject } from '../tests/support/project.js';
import { startServer } from '../tests/support/server.js';
import { largePage } from './support/large-page.mjs';
import { loadSource } from './support/load-source.mjs';

const [SPECS, TESTS_IN_SPEC, ELEMENTS] = [1_000, 10, 100_000];

const { foldRecords } = await loadSource('store/fold.ts');
const { readAllMemory, readSpecMemory } = await loadSource('store/read-memory.ts');

const spec = `import { expect, test } from '@playwright/test';
test('ships orders', async ({ page }) => {
  await page.goto('/');
  for (let index = 0; index < 3; index++) {
    const row = page.locator(\`#order-\${index}\`);
    await row.locator('.note').fill('fragile');
    await row.locator('.ship').click();
    await expect(row.locator('span')).toHaveText('Shipped');
  }
  await expect(page.locator('h1')).toHaveText('Orders');
  console.log('worker', process.resourceUsage().maxRSS);
});`;
const server = await startServer({ '/': largePage(ELEMENTS) });
const project = createProject(
  { 'orders.spec.ts': spec },
  { baseURL: server.url, config: { timeout: 300_000, expect: { timeout: 30_000 } } },
);
const megabytes = (kilobytes) => `${Math.round(kilobytes / 1024)} MB`;

async function onLargePage(label, mode = 'heal') {
  const run = await project.test([], { MENDWRIGHT: mode });
  assert.equal(run.exitCode, 0, run.output);
  const seconds = (run.test('ships orders').duration / 1000).toFixed(1);
  console.log(`${label.padEnd(20)}${seconds} s, worker ${megabytes(/worker (\d+)/.exec(run.output)[1])}`);
}

async function onLargeSuite(label, work) {
  const started = performance.now();
  await work();
  const ms = Math.round(performance.now() - started);
  console.log(`${label.padEnd(28)}${ms} ms, peak so far ${megabytes(process.resourceUsage().maxRSS)}`);
}

console.log(`One test of 10 steps on ${ELEMENTS.toLocaleString('en')} elements`);
await onLargePage('plain Playwright', 'off');
await onLargePage('first recording');
await onLargePage('all steps known');
server.pages['/'] = largePage(ELEMENTS, { redesigned: true });
await onLargePage('6 actions healed');

// Running 10,000 tests would time Playwright, so each is a copy of what the one above taught.
const [learnt] = readSpecMemory(project.root, 'orders.spec.ts').memory.tests;
const files = Array.from({ length: SPECS }, (_, index) => `tests/orders-${index}.spec.ts`);
const records = files.flatMap((file) =>
  Array.from({ length: TESTS_IN_SPEC }, (_, index) => {
    const identity = { file, titles: [`ships orders ${index}`], variant: learnt.variant };
    return {
      ...identity,
      version: 1,
      run: 'scale',
      retry: 0,
      finishedAt: new Date().toISOString(),
      passed: true,
      relearns: false,
      learnt: [{ ...learnt, ...identity }],
      heals: [],
      refusals: [],
      warnings: [],
    };
  }),
);
project.write(Object.fromEntries(files.map((file) => [file, spec])));

console.log(`\n${records.length.toLocaleString('en')} tests of 10 steps in ${SPECS.toLocaleString('en')} specs`);
await onLargeSuite('store a first recording', () => foldRecords(project.root, records, { learn: true }));
const known = records.map((record) => ({ ...record, run: 'again', learnt: [] }));
await onLargeSuite('end a green run', () => foldRecords(project.root, known, { learn: true }));
await onLargeSuite('read one spec', () =>
  assert.equal(readSpecMemory(project.root, files[0]).files.length, TESTS_IN_SPEC),
);
await onLargeSuite('read all, after a break', () =>
  assert.equal(readAllMemory(project.root).length, records.length + 1),
);
project.remove();
await server.close();
