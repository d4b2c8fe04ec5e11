// A lost element may only mean that the site has no such record, or no rows. That takes evidence, as any answer does.
import { callPage, inventoryOf } from '../../browser/page-call.js';
import { compareNames, sameText, wordsOf } from '../../match/names.js';
import { rowsBefore } from '../../match/pages.js';
import { revealed } from '../../match/reveal.js';
import { hasRole, lineOf, rowAround, under, type ViewElement, viewOf } from '../../model/view.js';
import { wordPattern } from '../../secrets/masker.js';
import type { Spot } from '../browser/dispatch.js';
import { hasParameter } from '../browser/locate-target.js';
import { newlyEmpty } from '../browser/notices.js';
import { type Answer, observe, whyMissing } from '../browser/outputs.js';
import type { RouteContext } from '../browser/route-context.js';
import type { Landing, RouteStep, Target } from '../route.js';
import { placeholdersIn } from '../values.js';
import { furtherRows } from './further-rows.js';

export type Absence =
  | { readonly kind: 'empty'; readonly answer: Answer }
  | { readonly kind: 'not-found' | 'unseen'; readonly reason: string }
  /** The list goes on behind this control. */
  | { readonly kind: 'further'; readonly reason: string; readonly next: Spot };

/** How far a list has been searched. */
export interface Search {
  /** Counted from 1. */
  readonly page: number;
  /** The text of each row so far. `absenceOf` adds those on show. */
  readonly seen: Set<string>;
}

/** `landing` is that of the last action. */
export async function absenceOf(
  context: RouteContext,
  { target, output }: RouteStep,
  landing: Landing | undefined,
  { page, seen }: Search,
): Promise<Absence | undefined> {
  const { values, readOptions } = context;
  const frame = context.page.mainFrame();
  const inventory = await inventoryOf(frame, readOptions.testIdAttribute);
  const { elements } = viewOf(inventory ?? { title: '', elements: [] }, []);
  const [body] = elements;
  if (!target || !body || target.fingerprint.screen.frame || !isSameScreen(context, target, elements)) return undefined;
  const said = await newlyEmpty(context, landing);
  if (output?.columns) {
    const columns = output.columns.map((column) => values.fill(column));
    const isHeader = (element: ViewElement): boolean => element.tag === 'th' || hasRole(element, 'columnheader');
    if (
      !said ||
      elements.some((each) => isHeader(each) && columns.some((one) => one && sameText(one, each.text ?? '')))
    )
      return undefined;
    const now = (await observe(context, { frame, entry: [], ref: body.ref }, output))?.output;
    const isAnswer = now && !whyMissing(context, { ...output, shows: [] }, { ...now, shape: undefined });
    return isAnswer ? { kind: 'empty', answer: { columns, rows: [] } } : undefined;
  }
  const { item, name, text, position = {} } = target.fingerprint;
  const texts = elements.flatMap((each) => (each.hasOwnText && (rowAround(each) ?? each.isControl) && each.text) || []);
  const keys = [name ?? text ?? '', ...(item?.texts ?? [])].filter(hasParameter);
  // Only the parameter's own absence says that there is no record. The words around it may be another record's data.
  const isAbsent = (name: string): boolean =>
    [`{{${name}}}`, ...keys.filter((key) => key.includes(`{{${name}}}`))].every((key) =>
      isMissing(values.fill(revealed(key, texts)), texts),
    );
  const missing = values.parameters.get(
    placeholdersIn(keys).find((name) => values.parameters.has(name) && isAbsent(name)) ?? '',
  );
  const peers = peersOf(context, target, elements);
  if (said && peers.length === 0 && (missing ?? Object.keys(position).length > 0))
    return { kind: 'not-found', reason: `the page says "${said}"` };
  const [peer] = peers;
  if (!missing || !peer) return undefined;
  const list = lineOf(peer).find((outer) => /^(?:table|ul|ol)$/.test(outer.tag) || hasRole(outer, 'table grid list'));
  const parts = (await callPage(frame, 'pagerOf', (list ?? rowAround(peer)?.parent ?? peer).ref)) ?? [];
  const row = rowAround(peer) ?? peer;
  const siblings = row.parent?.children.filter(({ tag }) => tag === row.tag) ?? [];
  for (const each of siblings) seen.add(JSON.stringify(under(each).map((part) => part.text)));
  // Not every row need have such an element, and not every row need be a record, so the page's count may mean either.
  const states = [siblings.length, new Set(peers.map((each) => rowAround(each) ?? each)).size].map((rows) => ({
    rows,
    page,
    read: rows === siblings.length ? seen.size : 0,
  }));
  const more = states.map((state) => furtherRows(parts, state)).find(Boolean);
  const unseen = more?.sign ?? (page === 1 ? states.map((state) => rowsBefore(parts, state)).find(Boolean) : undefined);
  if (!unseen) return { kind: 'not-found', reason: `the list has no "${missing}"` };
  const reason = `"${missing}" is not among the rows that were seen, and ${unseen}`;
  return more?.next === undefined
    ? { kind: 'unseen', reason }
    : { kind: 'further', reason, next: { frame, entry: [], ref: more.next } };
}

function isSameScreen(
  { values, page }: RouteContext,
  { fingerprint }: Target,
  elements: readonly ViewElement[],
): boolean {
  const { heading, path } = fingerprint.screen;
  const withoutFigures = (text: string): string => values.fill(values.mask(text)).replace(/\d+|s\b/g, '');
  const isHeading = ({ level, text = '' }: ViewElement): boolean =>
    !!level && compareNames(withoutFigures(revealed(heading ?? '', text)), withoutFigures(text)) === 'equivalent';
  return heading ? elements.some(isHeading) : values.pathOf(page.url()) === path;
}

/** "Kettle lid" is another record than "Kettle". "Kettle (new)" and "Order #4" may be "Kettle" and "4" in a new design. */
function isMissing(key: string, texts: readonly string[]): boolean {
  const mayBeIt = (text: string): boolean =>
    wordPattern(key).test(text) &&
    (!/\p{L}/u.test(key) || wordsOf(text.replace(/\(.*?\)/g, '')).length <= wordsOf(key).length);
  return !texts.some((text) => sameText(key, text) || mayBeIt(text));
}

/** The elements that are to other records what the lost one was to its own. */
function peersOf(
  { values }: RouteContext,
  { fingerprint, keyPlaces = {} }: Target,
  all: readonly ViewElement[],
): ViewElement[] {
  const { tag, role, column, trail = [], item, name } = fingerprint;
  const columnOf = (element: ViewElement): string | undefined => lineOf(element).find((each) => each.column)?.column;
  const hasKeyColumns = (row: ViewElement | undefined): boolean =>
    Object.values(keyPlaces).every(
      (place) =>
        /^(?:anywhere|text \d+)$/.test(place) ||
        (row && under(row).some((cell) => wordsOf(values.mask(cell.column ?? '')).join(' ') === place)),
    );
  const standsAsBefore = (element: ViewElement): boolean =>
    trail.every((outline, at) => lineOf(element)[at + 1]?.tag === /^[\w-]+/.exec(outline)?.[0]);
  return all.filter(
    (element) =>
      element.tag === tag &&
      element.role === role &&
      (!column || sameText(values.fill(column), columnOf(element) ?? '')) &&
      (!name || hasParameter(name) || sameText(name, element.name ?? '')) &&
      (item || rowAround(element)) &&
      standsAsBefore(element) &&
      hasKeyColumns(rowAround(element)),
  );
}
