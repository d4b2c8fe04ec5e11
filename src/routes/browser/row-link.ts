// In a row that a parameter picks, a link may be named by the row's own data, as "12" or "Ada King" is.
import { inventoryOf } from '../../browser/page-call.js';
import { sameText, wordsOf } from '../../match/names.js';
import { revealed } from '../../match/reveal.js';
import { hasRole, lineOf, rowAround, under, type ViewElement, viewOf } from '../../model/view.js';
import { wordPattern } from '../../secrets/masker.js';
import type { Target } from '../route.js';
import type { RouteContext } from './route-context.js';

export interface Link {
  readonly name: string;
  readonly href: string;
  /** Its address without what names a record. */
  readonly path: string;
}

/** Fewer rows may each offer another action, such as "Approve", "Ship" and "Refund". */
const LEAST_ROWS = 4;

/** Whether a link's name says which record it opens, and not what it does. `column` has the links of all rows. */
export function namesRecord({ name, href, path }: Link, column: readonly Link[]): boolean {
  const [, number] = /^\S*?(\d+)$/.exec(name) ?? [];
  if (number && wordPattern(String(Number(number))).test(href.replace(/^\w+:\/\/[^/]*/, ''))) return true;
  const differIn = (part: keyof Link): boolean => new Set(column.map((link) => link[part])).size === column.length;
  return column.length >= LEAST_ROWS && differIn('name') && differIn('href') && column.every((it) => it.path === path);
}

const columnOf = (element: ViewElement): string => lineOf(element).find((each) => each.column)?.column ?? '';

/** The only link of the target's column in the only row that has its keys, if that link is named after its record. */
export async function rowLinkOf(
  { page, readOptions, values }: RouteContext,
  { fingerprint: { column }, keyPlaces = {} }: Pick<Target, 'fingerprint' | 'keyPlaces'>,
): Promise<ViewElement | undefined> {
  const keys = Object.entries(keyPlaces);
  const inventory = column && keys.length > 0 && (await inventoryOf(page.mainFrame(), readOptions.testIdAttribute));
  if (!inventory) return undefined;
  const links = viewOf(inventory, []).elements.filter(
    (each) => hasRole(each, 'link') && each.name && sameText(values.fill(column), columnOf(each)),
  );
  const hasKeys = (row: ViewElement): boolean =>
    keys.every(([key, place]) =>
      under(row)
        .filter(({ text = '' }) => sameText(values.fill(revealed(key, text)), text))
        .some((cell) => wordsOf(values.mask(columnOf(cell))).join(' ') === place),
    );
  const [only, other] = links.filter((link) => hasKeys(rowAround(link) ?? link));
  const asLink = ({ name = '', href = '' }: ViewElement): Link => ({ name, href, path: href && values.pathOf(href) });
  return only && !other && namesRecord(asLink(only), links.map(asLink)) ? only : undefined;
}
