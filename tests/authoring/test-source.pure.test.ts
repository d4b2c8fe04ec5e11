import { expect, test } from 'vitest';
import { testSource } from '../../src/authoring/generate/test-source.js';
import { createFolder } from '../support/folder.js';

test('a seed that returns early does not take the steps with it', () => {
  const project = createFolder({
    'early.ts': "test('seed', async ({ page }) => {\n  if (signedIn) return;\n  await signIn(page);\n});\n",
  });
  const seed = { file: 'early.ts', config: { root: project.root } };
  const clauses = [{ comment: '1. Reload', calls: [{ kind: 'action', method: 'reload', args: [] }] }];
  expect(testSource(seed, { file: 'specs/a.md', title: 'Reloads' }, 'a.spec.ts', { clauses })).toContain(`
    await (async () => {
      if (signedIn) return;
      await signIn(page);
    })();

    // 1. Reload
`);
});
