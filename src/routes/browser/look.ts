import type { Frame } from '@playwright/test';
import { isOnShow } from '../../locators/locate.js';
import { groupBy } from '../../model/group-by.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { inventoryOf } from '../../browser/page-call.js';
import { type OutlineEntry, outlineEntries } from './outline.js';
import type { Refs } from './refs.js';
import type { RouteContext } from './route-context.js';

const PAGE_CHARACTERS = 6_000;
const REF_CHARACTERS = 6;
const MAX_WORDING = 200;
const MAX_OPTIONS = 12;

export interface Entry extends OutlineEntry {
  readonly frame: Frame;
  /** Such as `button "Save" [disabled]`, with secrets hidden. */
  readonly printed: string;
}

export interface LookRequest {
  /** Counted from 1. */
  readonly page?: number | undefined;
  /** Keeps only the lines that hold this text. */
  readonly find?: string | undefined;
}

/** Everything on show, frame by frame. */
export async function entriesOf({ page, settings, secretFields, readOptions }: RouteContext): Promise<Entry[]> {
  const hide = (text: string): string => settings.secrets.hide(text);
  const inFrame = async (frame: Frame): Promise<Entry[]> => {
    if (!(await isOnShow(frame))) return [];
    return outlineEntries((await inventoryOf(frame, readOptions.testIdAttribute))?.elements ?? [])
      .map((entry) => (entry.value && secretFields.has(entry.ref) ? { ...entry, value: '(filled)' } : entry))
      .map((entry) => ({ ...entry, frame, printed: printEntry(entry, hide) }));
  };
  return (await Promise.all(page.frames().map(inFrame))).flat();
}

function printEntry(
  { kind, wording, value, options = [], states = [] }: OutlineEntry,
  hide: (text: string) => string,
): string {
  const quoted = (text: string): string => {
    const hidden = plainText(hide(text));
    return JSON.stringify(hidden.length > MAX_WORDING ? `${hidden.slice(0, MAX_WORDING).toWellFormed()}…` : hidden);
  };
  const more = options.length > MAX_OPTIONS ? ` and ${options.length - MAX_OPTIONS} more` : '';
  return [
    kind !== 'text' && kind,
    wording && quoted(wording),
    value && `= ${quoted(value)}`,
    options.length > 0 && `of ${options.slice(0, MAX_OPTIONS).map(quoted).join(', ')}${more}`,
    states.length > 0 && `[${states.join(', ')}]`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What stands in one row or list item shares a line. */
export function linesOf(entries: readonly Entry[]): Entry[][] {
  const lines: Entry[][] = [];
  for (const entry of entries) {
    const last = lines.at(-1);
    if (last && entry.row !== undefined && last[0]?.row === entry.row && last.length < 20) last.push(entry);
    else lines.push([entry]);
  }
  return lines;
}

export async function nameEntries(refs: Refs, entries: readonly Entry[]): Promise<Map<Entry, string>> {
  const names = new Map<Entry, string>();
  for (const [frame, own] of groupBy(entries, (entry) => entry.frame)) {
    const given = await refs.name(frame, own);
    own.forEach((entry, index) => names.set(entry, given[index] ?? ''));
  }
  return names;
}

/** One page of lines, each element with its ref. */
export async function printLines(
  refs: Refs,
  all: readonly Entry[][],
  { page = 1, find }: LookRequest,
): Promise<string[]> {
  const wanted = find?.trim().toLowerCase();
  const lines = wanted ? all.filter((line) => line.some(({ printed }) => printed.toLowerCase().includes(wanted))) : all;
  const pages: Entry[][][] = [[]];
  let size = 0;
  for (const line of lines) {
    const length = line.reduce((sum, { printed }) => sum + printed.length + REF_CHARACTERS, 0);
    if (size > 0 && size + length > PAGE_CHARACTERS) [size] = [0, pages.push([])];
    size += length;
    pages.at(-1)?.push(line);
  }
  const shown = pages[page - 1];
  if (!shown) throw new UserError(`there is no page ${page}. The last is ${pages.length}.`);
  const names = await nameEntries(refs, shown.flat());
  const printed = shown.map((line) => line.map((entry) => `${names.get(entry)} ${entry.printed}`).join(' | '));
  const footer = pages.length > 1 ? [`(page ${page} of ${pages.length}: browser_look takes page and find)`] : [];
  return wanted && lines.length === 0 ? ['(nothing on the page holds that text)'] : [...printed, ...footer];
}
