// Tables also lay pages and pagers out, so the rows of data have to be told from the rest.
import { is } from './tree.js';

export const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
export const ROW = 'tr, [role=row]';
export const HEADER = 'th, [role=columnheader]';

/** It has a row of headers, and a cell below them. */
export function holdsData(table: Element): boolean {
  const own = (selector: string): Element[] =>
    Array.from(table.querySelectorAll(selector)).filter((part) => part.closest(TABLE) === table);
  const cells = Array.from(own(ROW)[0]?.children ?? []);
  return cells.filter((cell) => is(cell, HEADER)).length > 1 && own('td, [role=cell], [role=gridcell]').length > 0;
}

/** One cell across the table that holds its pager or its buttons. */
export function isToolRow(row: Element): boolean {
  const [cell, other] = row.children;
  return (
    !other &&
    cell instanceof HTMLTableCellElement &&
    cell.colSpan > 1 &&
    !!cell.querySelector('table, nav, a + a, li a, button')
  );
}
