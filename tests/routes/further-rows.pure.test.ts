import { expect, test } from 'vitest';
import { furtherRows } from '../../src/routes/replay/further-rows.js';

/** `[x]` is an enabled control of a pager, and `(x)` a disabled one. */
const partsOf = (line) =>
  line.split(' | ').map((part, ref) => ({
    ref,
    text: part.replace(/^[[(]|[\])]$/g, ''),
    isOperable: part.startsWith('['),
    isInPager: /^[[(]/.test(part),
  }));

test.each([
  ['() | []', 1, 10, 1],
  ['() | () | [] | []', 1, 10, 2],
  ['[] | []', 2, 20, 1],
  ['10 of 30 | [] | []', 2, 20, 2],
  ['[] | []', 1, 10, 'partial'],
  ['[]', 1, 10, 'partial'],
  ['[] | ()', 1, 10, 'partial'],
  ['10 of 30 | [] | ()', 2, 20, 'partial'],
  ['10 of 30 | [] | []', 3, 30, 'whole'],
  ['[] | ()', 2, 20, 'whole'],
  ['() | ()', 1, 10, 'whole'],
  ['1–10 of 10 | []', 1, 10, 'whole'],
  ['[] | (Next)', 1, 10, 'whole'],
])('10 rows above "%s", on page %i with %i read: %s', (line, page, read, expected) => {
  const more = furtherRows(partsOf(line), { rows: 10, page, read });
  expect(more ? (more.next ?? 'partial') : 'whole').toBe(expected);
});
