import type { Reading, Table } from '../model/route-api.js';
import { iconOf } from './icon.js';
import { itemAround } from './items.js';
import { labelOf } from './neighbours.js';
import { isMessage } from './notices.js';
import { withQualifiers } from './qualifiers.js';
import { nameOf } from './role.js';
import { columnOf, levelOf, visibleHeadings } from './sections.js';
import { HEADER, isToolRow, ROW, TABLE } from './tables.js';
import { chunksIn, textOf } from './text.js';
import { isRendered, lineOf, queryAll, is } from './tree.js';

const COLUMN_HEADER = 'thead th, [role=columnheader]';
const CELL = `${HEADER}, td, [role=cell], [role=gridcell], [role=rowheader]`;

export const read = (element: Element): Reading => ({
  text: withQualifiers(element, wholeText(element)),
  table: is(element, TABLE) ? tableOf(element) : undefined,
  isPassword: is(element, '[type=password]'),
  isStruck: lineOf(element).some((node) => getComputedStyle(node).textDecorationLine.includes('line-through')),
  entries: entriesIn(element),
  declaredRows:
    Number(element.ariaRowCount) - element.querySelectorAll(`:is(${ROW}):has(${COLUMN_HEADER})`).length || undefined,
  isMessage: isMessage(element) || undefined,
});

function entriesIn(element: Element): number | undefined {
  const entries = element.querySelectorAll('li, article, [role=listitem]');
  return entries.length > 1 && !is(element, TABLE) ? entries.length : undefined;
}

export const rowOf = (element: Element): { text: string; column: string | undefined }[] =>
  chunksIn(itemAround(element) ?? element, { limit: 40 }).map(({ text, parent }) => ({
    text,
    column: columnOf(parent),
  }));

/** A record's name is repeated in one of its fields, starts the document's title, or has the address's number. */
export function recordTitle(): string | null {
  const values = queryAll('input[type=text], input:not([type])').map((field) =>
    (field as HTMLInputElement).value.trim(),
  );
  const titles = visibleHeadings(document)
    // The site's own name starts the document's title too.
    .filter((heading) => levelOf(heading) > 1 && !heading.closest('nav, aside, body > header'))
    .map(textOf);
  const number = /(\d+)\D*$/.exec(location.pathname)?.[1];
  const isName = (title: string): boolean =>
    values.includes(title) || document.title.startsWith(title) || (!!number && title.split(/\D+/).includes(number));
  return titles.find((title) => title && isName(title)) ?? null;
}

export const chosenIn = (list: HTMLSelectElement): string =>
  Array.from(list.selectedOptions, ({ label }) => label).join(', ');

/** As a person sees it, and never cut short. */
function wholeText(element: Element): string {
  if (element instanceof HTMLSelectElement) return chosenIn(element);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return element.type === 'password' ? '' : element.value;
  const text = element instanceof HTMLElement && !element.shadowRoot ? element.innerText : '';
  return (text.trim() || textOf(element) || pictured(element)).replace(/[^\S\n]+/g, ' ').trim();
}

/** What holds only pictures says what they are called, as a tick that is named "Yes" does. */
function pictured(element: Element): string {
  const pictures = [element, ...element.querySelectorAll('*')].filter(
    (each) => is(each, 'img, svg, [role=img], :is(i, span):is([aria-label], [title])') && isRendered(each),
  );
  const calledOf = (picture: Element): string =>
    nameOf(picture) || picture.getAttribute('title') || picture.querySelector('title')?.textContent || '';
  return [...new Set(pictures.map(calledOf).filter(Boolean))].join(', ');
}

/**
 * A tick and a cross that have no name must not both read as an empty cell. Only a table's cells are read so, since a
 * lone value that is such an icon may as well be a spinner.
 */
function unnamedIconIn(cell: Element): string {
  if (is(cell, COLUMN_HEADER) || cell.querySelector('input')) return '';
  const innermost = Array.from(cell.querySelectorAll('svg, :not(svg *, :has(*))'));
  const icons = innermost.filter(isRendered).flatMap(iconOf);
  return icons.length > 0 ? `[${icons.find((icon) => !icon.startsWith('#')) ?? 'picture'}]` : '';
}

function tableOf(table: Element): Table {
  const partsOf = (parent: Element, part: string, whole: string): Element[] =>
    Array.from(parent.querySelectorAll(part)).filter(
      (each) => each.parentElement?.closest(whole) === parent && isRendered(each),
    );
  const rows = partsOf(table, ROW, TABLE)
    .filter(
      (row, at, all) =>
        !(isToolRow(row) && (row.querySelector('table') || all.length > 2) && (at === 0 || at === all.length - 1)),
    )
    .map((row) => partsOf(row, CELL, ROW));
  const isHeader = (cells: readonly Element[]): boolean =>
    cells.some((cell) => cell.closest('thead') && table.contains(cell.closest('thead'))) ||
    (cells.some((cell) => cell.matches(HEADER)) && cells.every((cell) => cell.matches(HEADER) || !textOf(cell)));
  // One cell across the table, below its headers, is the title of a group of rows.
  const isGroupTitle = (cells: readonly Element[], at: number): boolean =>
    cells.length === 1 && (rows[at - 1]?.length ?? 0) > 1 && !cells[0]?.closest('thead');
  const firstBody = rows.findIndex((cells, at) => !isHeader(cells) || isGroupTitle(cells, at));
  const headers = firstBody < 0 ? rows.length : firstBody;
  const grid = gridOf(rows);
  const columns = (grid[headers - 1] ?? []).map((_, index) =>
    [...new Set(grid.slice(0, headers).map((texts) => texts[index]))].join(' ').trim(),
  );
  const body = rows.slice(headers).filter((cells) => cells.length > 0);
  // One cell across an otherwise empty table says "No orders" or "Loading".
  const notice = body.length === 1 && body[0]?.length === 1 && columns.length > 1 ? grid.at(-1)?.[0] : undefined;
  return { columns, rows: notice === undefined ? grid.slice(headers).filter((texts) => texts.length > 0) : [], notice };
}

/** A cell that spans several places stands in each of them, so that no value slips into another column. */
function gridOf(rows: readonly (readonly Element[])[]): string[][] {
  const grid = rows.map((): string[] => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const { colSpan = 1, rowSpan = 1 } = cell as Partial<HTMLTableCellElement>;
      const fields = Array.from(cell.querySelectorAll('input:not([type=checkbox], [type=radio]), select'));
      const field = fields.find(isRendered);
      const text = wholeText(field ?? cell) || unnamedIconIn(cell);
      for (const texts of grid.slice(top, rowSpan === 0 ? undefined : top + rowSpan)) {
        for (let column = left; column < left + colSpan; column++) texts[column] = text;
      }
      left += colSpan;
    }
  });
  return grid.map((texts) => Array.from(texts, (text) => text ?? ''));
}

const CHOICE =
  'select, :checked:not(option), [type=checkbox], [aria-checked], [aria-pressed], [role=tab][aria-selected=true], [aria-sort=ascending], [aria-sort=descending]';

/** The other fields of a form that edits a record are that record's data. They filter nothing. */
function isData(choice: Element, subject: Element): boolean {
  if (is(choice, '[role=tab], [aria-sort]')) return false;
  const form = choice.closest('form');
  const isEditable = is(subject, ':read-write, select:enabled');
  const holdsWords = Array.from(form?.querySelectorAll('input') ?? []).some(
    ({ type, defaultValue }) => type === 'text' && /\p{L}/u.test(defaultValue),
  );
  return (
    form === subject.closest('form') &&
    (isEditable || (!!form && is(form, '[method=post i]') && holdsWords && !is(subject, TABLE)))
  );
}

export function choices(subject: Element): Record<string, string> {
  const isInRow = (element: Element): boolean => !element.hasAttribute('aria-sort') && !!element.closest(ROW);
  const chosen = queryAll(CHOICE)
    .filter((element) => isRendered(element) && !isInRow(element) && !isData(element, subject))
    .map((element) => [element, ...choiceOf(element)] as const);
  return Object.fromEntries(
    chosen.flatMap(([element, name, choice]) => {
      const namesakes = chosen.flatMap(([other, otherName]) => (otherName === name ? other : []));
      if (!name || (namesakes.length > 1 && !shareLabel(namesakes))) return [];
      const place = namesakes.length > 1 ? ` (${namesakes.indexOf(element) + 1} of ${namesakes.length})` : '';
      return [[name + place, choice]];
    }),
  );
}

/** A filter's operator and its value offer different options. A list that each record repeats offers the same. */
const shareLabel = (fields: readonly Element[]): boolean =>
  fields.every((field) => field instanceof HTMLSelectElement) &&
  new Set(fields.map(({ textContent }) => textContent)).size === fields.length;

function choiceOf(element: Element): readonly [name: string, choice: string] {
  const name = nameOf(element) || labelOf(element) || element.getAttribute('name') || element.id;
  if (element instanceof HTMLSelectElement) return [name, chosenIn(element)];
  if (element.hasAttribute('aria-sort')) return ['the order', `${textOf(element)}, ${element.ariaSort}`];
  if (is(element, '[role=tab]'))
    return [`the tab ${element.closest('[role=tablist]')?.ariaLabel ?? ''}`.trim(), name.replace(/\W*\d+\)$/, '')];
  if (is(element, '[type=radio]')) return [element.getAttribute('name') ?? '', name];
  return [name, is(element, ':checked, [aria-checked=true], [aria-pressed=true]') ? 'on' : 'off'];
}
