import { expect, test } from 'vitest';
import { namesRecord } from '../../src/routes/browser/row-link.js';

test.each([
  ['12 /orders/12', true],
  ['INV-0012 /invoices?id=12', true],
  ['Ada /users/1, Bob /users/2, Cyd /users/3, Dan /users/4', true],
  ['3 /orders/12/items', false],
  ['Edit /users/1, Edit /users/2, Edit /users/3, Edit /users/4', false],
  ['Lock /users/1/toggle, Unlock /users/2/toggle', false],
  ['Approve /1/approve, Ship /2/ship, Refund /3/refund, Close /4/close', false],
  ['Approve /#, Ship /#, Refund /#, Close /#', false],
])('the first of the links "%s" is named after its record: %s', (line, expected) => {
  const column = line.split(', ').map((link) => {
    const [name, href] = link.split(' ');
    return { name, href, path: href.replace(/\d+/g, ':id') };
  });
  expect(namesRecord(column[0], column)).toBe(expected);
});
