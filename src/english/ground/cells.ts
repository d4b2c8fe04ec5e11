import { hasRole, isField, lineOf, under, type ViewElement } from '../../model/view.js';

/** The header of a cell's column, also where the cell is its row's own header. */
export function columnOf(cell: ViewElement): string | undefined {
  const { parent: row, column } = cell;
  if (column !== undefined || row?.role !== 'row' || !(cell.tag === 'th' || hasRole(cell, 'rowheader'))) return column;
  const header = lineOf(row)
    .find((outer) => hasRole(outer, 'table grid'))
    ?.children.find(({ tag }) => tag === 'thead')
    ?.children.at(-1);
  return header !== row && header?.children.length === row.children.length
    ? header.children[row.children.indexOf(cell)]?.text
    : undefined;
}

/** A field in a table is called by its column. */
export const columnAround = (field: ViewElement): string | undefined =>
  lineOf(field)
    .slice(1, 5)
    .find(({ column }) => column)?.column;

/** The field that is all the value that a cell has. */
export function fieldOf(cell: ViewElement): ViewElement | undefined {
  const [field, ...others] = under(cell).filter(
    (part) => isField(part) && part.accepts !== 'tick' && part.accepts !== 'file',
  );
  return others.length === 0 && (field?.options || !cell.text) ? field : undefined;
}

/** What a person reads in an element: a field's value, the chosen option, or the text. */
export const shownIn = (element: ViewElement): string =>
  fieldOf(element)?.value ??
  element.text ??
  under(element).find(({ attributes }) => attributes?.alt)?.attributes?.alt ??
  '';

/** A `th` beside data has that role too. Below a table's head, even a cell without text is data, such as a tick box. */
export function isColumnHeader({ role, parent: row }: ViewElement): boolean {
  const isBelowHead = row?.parent?.tag === 'tbody' && row.parent.parent?.children.some(({ tag }) => tag === 'thead');
  return role === 'columnheader' && !row?.children.some(({ tag, text }) => tag === 'td' && (text || isBelowHead));
}
