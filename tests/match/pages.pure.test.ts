import { expect, test } from 'vitest';
import { saysEmpty } from '../../src/match/notices.js';
import { rowsAfter, rowsBefore } from '../../src/match/pages.js';

/** `[x]` is a control and `*x` the current page. A `~` in front puts a part in a pager. */
const partsOf = (line) =>
  line.split(' | ').map((part, ref) => ({
    ref,
    text: part.replace(/^~?[*[]?|]$/g, ''),
    isOperable: part.includes('['),
    isCurrent: part.includes('*'),
    isInPager: part.startsWith('~'),
  }));

test.each([
  ['1 | [2] | [3] | 250 products | [Show all]', '2'],
  ['[1] | *2 | [3]', '3'],
  ['~[Previous] | ~[Next ›]', 'Next ›'],
  ['1–100 of 1,250 | [Go to next page]', 'Go to next page'],
  ['1 bis 100 von 250 | ~[›] | ~[»]', '›'],
  ['1..50 out of 63 | [next >>]', 'next >>'],
  ['[Load more orders]', 'Load more orders'],
  ['[Back] | [Next]', 'partial'],
  ['Page 1 of 3', 'partial'],
  ['Showing 100 of 250', 'partial'],
  ['250 results', 'partial'],
  ['Only the first 100 are shown', 'partial'],
  ['[1] | [2] | *3 | ~[Next]', 'whole'],
  ['151–250 of 250 | ~[Next]', 'whole'],
  ['~Next | 100 results', 'whole'],
  ['100 of 250 selected | [More]', 'whole'],
  ['1 - 7 January 2026 | 1 | 2', 'whole'],
])('100 rows above "%s": %s', (line, expected) => {
  const parts = partsOf(line);
  const more = rowsAfter(parts, { rows: 100, page: 1 });
  expect(more ? (parts[more.next]?.text ?? 'partial') : 'whole').toBe(expected);
});

test('a list that starts on a later page lacks its first rows', () => {
  const before = (line) => rowsBefore(partsOf(line), { rows: 100, page: 1 });
  expect(['[1] | *2', '101–200 of 200', '*1 | [2]'].map(before)).toEqual([
    'the list was on page 2',
    'the page says "101–200 of 200"',
    undefined,
  ]);
});

test('only a text that speaks of no rows says that a list is empty', () => {
  const empty = ['0 results (7 total)', 'No orders', 'No matching records found', 'Nothing here yet', 'No data'];
  const others = [
    '0 of 3 selected',
    '10 results',
    'No access',
    'No connection',
    'Could not load: no data',
    'Quota used up',
  ];
  expect([...empty, ...others].filter(saysEmpty)).toEqual(empty);
});
