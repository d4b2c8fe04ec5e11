import { expect, test } from 'vitest';
import { printMemory } from '../../src/store/memory-format.js';
import { click, VARIANT } from './support.js';

test('names are short, and distinct on a file system that ignores case and reserves names', () => {
  const titles = ['Pays', 'pays', 'NUL', '支払う', '../..', 'a:b*c?'.repeat(99)];
  const names = ['con.spec.js', 'CON.spec.js', `../${'deep/'.repeat(60)}${'x'.repeat(99)}.spec.js`].flatMap((file) => [
    ...printMemory({
      file,
      tests: titles.map((title) => ({ titles: [title], variant: VARIANT, steps: [click('#a')] })),
    }).keys(),
  ]);
  expect(new Set(names).size).toBe(18);
  for (const name of names) expect(name).toMatch(/^[a-z\d][a-z\d-]{18,72}\.json$/);
});
