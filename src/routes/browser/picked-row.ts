// A dialog may name the row that a parameter picked by another of its cells, as in "Delete user 6?".
import { callPage } from '../../browser/page-call.js';
import { escapePattern } from '../../model/escape-pattern.js';
import type { Candidate } from '../../model/fingerprint.js';
import { digested } from '../../secrets/digest.js';
import type { Question, Target } from '../route.js';
import type { Spot } from './dispatch.js';
import type { RouteContext } from './route-context.js';

/** The first text of each cell, by its column. */
export type Cells = ReadonlyMap<string, string>;

/** Keeps the cells of the row that an action is about to use, if a parameter picked it. */
export async function notePickedRow(context: RouteContext, { keyPlaces = {} }: Target, spot: Spot): Promise<void> {
  if (Object.keys(keyPlaces).length === 0) return;
  const { values } = context;
  const cells = (await callPage(spot.frame, 'rowOf', spot.ref)) ?? [];
  context.pickedRow = new Map(
    cells.toReversed().flatMap(({ text, column }) => (column ? [[values.mask(column), values.mask(text)]] : [])),
  );
}

const asWord = (text: string): RegExp => new RegExp(`(?<![\\p{L}\\d])${escapePattern(text)}(?![\\p{L}\\d])`, 'u');

const withColumns = (text: string, columns: readonly string[], row: Cells): string =>
  columns.reduce((rest, column) => rest.replace(asWord(row.get(column) ?? ''), () => `<${column}>`), text);

/** The text with the names of columns in place of the row's data. Undefined if it quotes none but parameters. */
export function questionIn(text: string, row: Cells): Question | undefined {
  const quoted = [...row].filter(([, cell]) => !cell.includes('{{') && asWord(cell).test(text));
  const columns = quoted.toSorted(([, a], [, b]) => b.length - a.length).map(([column]) => column);
  return columns.length > 0 ? { text: withColumns(text, columns, row), columns } : undefined;
}

/** Whether the learnt question stands beside the element, about this row. */
export const asksAbout = ({ near = [] }: Pick<Candidate, 'near'>, { text, columns }: Question, row: Cells): boolean =>
  columns.every((column) => row.has(column)) &&
  near.some((now) => digested(withColumns(now, columns, row)) === digested(text));
