import { useMemo } from 'preact/hooks';
import { getOrInsert } from '../../model/get-or-insert.js';
import { printKind, printTestName } from '../../model/patch.js';
import { type Entry, type Group, GROUPS } from '../report.js';
import { placeOf } from '../wording.js';

export type Filter = Group | 'open';

export const isWithin = (filter: Filter, { group }: Entry): boolean =>
  filter === 'open' ? group !== 'settled' : group === filter;

/** Names of pictures, and dates, which the page does not show as they are stored. */
const UNSHOWN = /^(?:picture|takenAt|firstSeen|lastSeen)$/;

const textsIn = (value: unknown): string[] =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap(([field, each]) => (UNSHOWN.test(field) ? [] : textsIn(each)))
    : typeof value === 'string'
      ? [value]
      : [];

const searchTextOf = (entry: Entry): string =>
  [
    ...textsIn(entry),
    placeOf(entry),
    GROUPS[entry.group].one,
    ...entry.tests.map(printTestName),
    ...entry.patches.map(printKind),
  ]
    .join('\n')
    .toLowerCase();

/** The entries that hold every word of the query, anywhere. */
export function useSearch(entries: readonly Entry[], query: string): Entry[] {
  const texts = useMemo(() => new Map<Entry, string>(), [entries]);
  return useMemo(() => {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const textOf = (entry: Entry): string => getOrInsert(texts, entry, searchTextOf);
    return entries.filter((entry) => words.every((word) => textOf(entry).includes(word)));
  }, [entries, query, texts]);
}
