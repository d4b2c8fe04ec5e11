import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needsPerson } from '../../src/action/heal.js';
import { fitted } from '../../src/action/job-output.js';
import { missingShards } from '../../src/action/shards.js';
import { signOffsIn } from '../../src/action/sign-off.js';
import { linesChangedBy, splitByCause } from '../../src/action/split-by-cause.js';
import { applyEdits, printDiff } from '../../src/source/edits.js';

/** `patches` maps an id to its edits. */
function split(files, patches) {
  const read = (file) => files[file];
  const diffs = Object.entries(patches).map(([id, edits]) => [id, linesChangedBy(printDiff(read, edits))]);
  const repairs = [...applyEdits(read, Object.values(patches).flat())].map(([file, after]) => {
    const lines = new Map(diffs.filter(([, own]) => own.has(file)).map(([id, own]) => [id, own.get(file)]));
    return [file, { before: files[file], after, lines }];
  });
  const steps = splitByCause(Object.keys(patches), new Map(repairs));
  return steps.map(({ ids, texts }) => [ids.join('+'), Object.fromEntries(texts)]);
}
const at = (start, text, file = 'f') => ({ file, start, end: start + 1, text });

test.each([
  [
    'neighbouring lines are apart',
    { x: [at(2, 'B')], y: [at(0, 'A')] },
    [
      ['x', { f: 'a\nB\nc d\ne' }],
      ['y', { f: 'A\nB\nc d\ne' }],
    ],
  ],
  ['two causes on one line are together', { x: [at(4, 'C')], y: [at(6, 'D')] }, [['x+y', { f: 'a\nb\nC D\ne' }]]],
  [
    'a cause reaches all its files, and may add lines',
    { x: [at(0, 'A\nA'), at(0, 'G', 'g')], y: [at(8, 'E')] },
    [
      ['x', { f: 'A\nA\nb\nc d\ne', g: 'G\n' }],
      ['y', { f: 'A\nA\nb\nc d\nE' }],
    ],
  ],
])('in the commits, %s', (_, patches, steps) => {
  expect(split({ f: 'a\nb\nc d\ne', g: 'g\n' }, patches)).toEqual(steps);
});

test('the commits always end in the text that was proven', () => {
  const line = fc.record({
    old: fc.constantFrom('a', 'b', '-'),
    text: fc.constantFrom('a', 'b', 'a\nb', '', '-- a'),
    id: fc.constantFrom('x', 'y', 'z', undefined),
  });
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const f = lines.map(({ old }) => `${old}\n`).join('');
      const editsOf = (id) => lines.flatMap((each, index) => (each.id === id ? at(index * 2, each.text) : []));
      const steps = split({ f }, { x: editsOf('x'), y: editsOf('y'), z: editsOf('z') });
      expect(steps.at(-1)?.[1].f ?? f).toBe(lines.map(({ old, text, id }) => `${id ? text : old}\n`).join(''));
    }),
  );
});

test.each([
  ['1/1', ''],
  ['2/3 1/3 3/3', ''],
  ['2/4 3/4', '1/4 4/4'],
  ['1/2 2/2 1/2', '2/2'],
  ['1/1 1/2 2/2 1/3 2/3', '3/3'],
])('beside the shards %s, these are missing: %s', (given, missing) => {
  const shards = given.split(' ').map((shard) => ({ current: Number(shard[0]), total: Number(shard[2]) }));
  expect(missingShards(shards).join(' ')).toBe(missing);
});

const signed = {
  user: { login: 'ann', type: 'User' },
  state: 'APPROVED',
  body: 'Sign-off: VAT\r\nMore',
  commit_id: 'c',
};
const later = (state, login = 'ann') => ({ ...signed, user: { login, type: 'User' }, state, body: '' });

test.each([
  ['an approval with a reason', [signed], ['VAT']],
  ['the newest first', [signed, { ...signed, body: 'sign-off: copy' }], ['copy', 'VAT']],
  ["after a comment, or another's objection", [signed, later('COMMENTED'), later('CHANGES_REQUESTED', 'bo')], ['VAT']],
  ['not once its reviewer objects', [signed, later('CHANGES_REQUESTED')], []],
  ['not once it is dismissed', [{ ...signed, state: 'DISMISSED' }], []],
  ['not without a reason', [{ ...signed, body: 'sign-off: ' }], []],
  ['not in the middle of a sentence', [{ ...signed, body: 'No sign-off: ask Bo' }], []],
  ['not from a bot', [{ ...signed, user: { login: 'ci', type: 'Bot' } }], []],
  ['not from the author', [{ ...signed, user: { login: 'author', type: 'User' } }], []],
  ['not from a deleted account', [{ ...signed, user: null }], []],
])('a sign-off stands: %s', (_, reviews, reasons) => {
  expect(signOffsIn(reviews, 'author').map(({ reason }) => reason)).toEqual(reasons);
});

test.each([
  ['test-defect', ['ready', 'applied'], false],
  ['flake', [], false],
  ['test-defect', ['applied', 'proposed'], true],
  ['test-defect', ['withheld'], true],
  ['test-defect', [], true],
  ['product-bug', ['applied'], true],
  ['undecided', [], true],
  ['a verdict of a later version', [], true],
])('%s with patches %j fails the heal job: %s', (verdict, statuses, fails) => {
  const patches = statuses.map((status) => ({ id: status, status }));
  expect(needsPerson({ failures: [{ verdict, patches: statuses }], patches })).toBe(fails);
});

test('Markdown is cut between lines', () => {
  expect(fitted('- `a`\n- `@b c`', 14)).toBe('- `a`\n- `@b c`');
  expect(fitted('- `a`\n- `@b c`', 12)).toBe('- `a`\n\nThe rest is left out for lack of room.');
});
