import { expect, test } from 'vitest';
import { leavesDeadCheck } from '../../src/triage/usable-heals.ts';
import { run } from '../support/runs.js';

test('a test with a negative check that cannot fail is mended only together with that check', () => {
  const at = (line) => ({ createdAt: { file: 'rota.ts', line, column: 5 } });
  const dead = run({ error: 'It failed', refusals: [{ reason: 'check-dead', ...at(7) }] });
  expect(leavesDeadCheck(dead, [at(3)])).toBe(true);
  expect(leavesDeadCheck(dead, [at(3), at(7)])).toBe(false);
  expect(leavesDeadCheck(run({ error: 'It failed', refusals: [{ reason: 'look-alike', ...at(7) }] }), [])).toBe(false);
});
