import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { link } from '../../src/model/chain.ts';
import { foldRecords } from '../../src/store/fold.ts';
import { appendToJournal, readJournals } from '../../src/store/journal.ts';
import { memoryFolder } from '../../src/store/paths.ts';
import { record } from '../support/records.js';

const step = fc.record({
  phase: fc.constant('body'),
  action: fc.constant('click'),
  locator: fc.constantFrom('#a', '#b', '#c').map((selector) => [link('locator', selector)]),
  occurrence: fc.constant(0),
  fingerprint: fc.constantFrom('Save', 'Send').map((name) => ({ tag: 'button', name, screen: { path: '/' } })),
  optional: fc.constantFrom(undefined, true),
});

// Few titles and one time, so that repeats of a test meet with different steps and nothing else orders them.
const records = fc.array(
  fc
    .record({
      file: fc.constantFrom('a.spec.js', 'b.spec.js'),
      titles: fc.constantFrom(['pays'], ['cart', 'pays']),
      variant: fc.constant('1280x720 en-US'),
      background: fc.constantFrom(undefined, ['GET /a'], ['GET /b']),
      steps: fc.uniqueArray(step, { minLength: 1, selector: ({ locator }) => locator[0].args[0] }),
    })
    .map((each) => record('pays', 1, { file: each.file, titles: each.titles, learnt: [each] })),
  { minLength: 2, maxLength: 6 },
);

async function memoryAfter(journal) {
  const root = mkdtempSync(join(tmpdir(), 'fold-'));
  for (const each of journal) appendToJournal(root, 'run', each);
  await foldRecords(root, readJournals(root, 'run'), { learn: true });
  const folder = memoryFolder(root);
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => readFileSync(join(folder, name), 'utf8'));
}

test('memory is the same whatever the order of the journals, and if one is read twice', async () => {
  const reordered = records.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  await fc.assert(
    fc.asyncProperty(reordered, async ([all, shuffled]) => {
      const expected = await memoryAfter(all);
      expect(expected).toHaveLength(new Set(all.map(({ file, titles }) => [file, titles].join())).size);
      expect(await memoryAfter([...shuffled, shuffled[0]])).toEqual(expected);
    }),
    { seed: 1, numRuns: 25 },
  );
});
