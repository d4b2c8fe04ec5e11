import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { objectionTo } from '../scripts/lint-layout.mjs';

test('every folder in src/ has its place in the layout', () => {
  const files = readdirSync(join(import.meta.dirname, '../src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => file.replaceAll('\\', '/'));
  expect(new Set(files.map(dirname))).toContain('steps/core');
  expect(files.flatMap((file) => objectionTo(file, 'zod') ?? [])).toEqual([]);
});

test.each([
  ['browser/a.ts', '../locators/b.js', 'locators does not come before browser.'],
  ['locators/a.ts', '../steps/engine.js', 'steps does not come before locators.'],
  ['cli/a.ts', '../index.js', 'index.js does not come before cli.'],
  ['steps/find/a.ts', '../heal/b.js', 'In steps/, heal/ does not come before find/.'],
  ['steps/find/a.ts', '../../steps/heal/b.js', 'In steps/, heal/ does not come before find/.'],
  ['steps/audit/a.ts', '../trial/b.js', 'In steps/, trial/ does not come before audit/.'],
  ['steps/core/a.ts', '../engine.js', 'engine.js is for other folders.'],
  ['routes/learn/a.ts', '../../steps/learn/b.js', 'Other folders import only engine.js from steps/.'],
  [
    'mcp/a.ts',
    '../english/read/b.js',
    'Other folders import only engine.js and command/run-files.js and command/for-agents.js from english/.',
  ],
  ['browser/a.ts', '../page/b.js', 'Other folders import nothing from page/.'],
  ['policy/a.ts', 'node:fs', 'policy/ is pure functions on plain data.'],
  ['match/rules/a.ts', '@playwright/test', 'match/ is pure functions on plain data.'],
  ['helpers/a.ts', 'zod', 'Give helpers/ its place in scripts/lint-layout.mjs.'],
  ['steps/helpers/a.ts', 'zod', 'Give steps/helpers/ its place in scripts/lint-layout.mjs.'],
  ['steps/heal/a.ts', '../find/b.js', undefined],
  ['hook/a.ts', '../steps/run/b.js', undefined],
  ['routes/learn/a.ts', '../../steps/engine.js', undefined],
  ['routes/learn/a.ts', '../route.js', undefined],
])('%s importing %s: %s', (file, specifier, objection) => {
  expect(objectionTo(file, specifier)).toBe(objection);
});
