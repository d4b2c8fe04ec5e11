import { expect, it } from 'vitest';
import { failureOf } from '../../src/match/proof.ts';
import { apartFrom, judgeRead } from '../../src/match/reads.ts';

const TO_ROTA = { navigations: ['/rota'], firstReads: [2] };

it.each([
  ['own', {}, { firstReads: [1] }],
  ['unexpected', {}, { firstReads: [] }],
  ['harmless', { isFamiliar: true }, { firstReads: [] }],
  ['own', { leavesPage: true, barePath: '/rota' }, TO_ROTA],
  ['unexpected', { leavesPage: true, barePath: '/wipe' }, TO_ROTA],
  ['unexpected', { leavesPage: true }, TO_ROTA],
  ['harmless', {}, {}],
  ['harmless', { leavesPage: true }, { navigations: ['/rota'] }],
  ['unexpected', { leavesPage: true }, {}],
])('a read is %s: %j, for the effect %j', (verdict, read, remembered) =>
  expect(judgeRead({ digest: 1, leavesPage: false, isFamiliar: false, ...read }, remembered)).toBe(verdict),
);

it("leaves a page's token out of an address", () =>
  expect(apartFrom('/t/kwbrzd/desk', '/api/kwbrzd/rota')).toBe(apartFrom('/t/hqmtvx/desk', '/api/hqmtvx/rota')));

it('takes a request that was stopped in place of a navigation for that of another control', () =>
  expect(failureOf(TO_ROTA, {}, true)).toBe('other-write'));
