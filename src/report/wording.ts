// Phrases that the page and the printed formats share.
import { plural } from '../model/plain-text.js';
import type { Entry, Group, MarkedTest, Report } from './report.js';

const COUNTED: readonly (readonly [Group, one: string, many?: string])[] = [
  ['bug', 'product bug'],
  ['failure', 'not healed', 'not healed'],
  ['proposal', 'proposal'],
  ['heal', 'automatic heal'],
  ['flake', 'flake'],
];

export function headlineOf({ entries, trends, since }: Report): string {
  const counts = COUNTED.flatMap(([group, one, many]) => {
    const count = entries.filter((entry) => entry.group === group).length;
    return count > 0 ? plural(count, one, many) : [];
  });
  if (counts.length > 0) return counts.join(', ');
  if (trends.runs.length > 0 || entries.length > 0) return 'Nothing to review';
  return `No runs ${since ? 'in this period' : 'yet'}. Run "npx playwright test" first.`;
}

export const placeOf = ({ file, line }: Pick<Entry, 'file' | 'line'>): string => (line ? `${file}:${line}` : file);

/** What stands, or would stand, in the place of the entry's locator. */
export const replacementIn = ({ patches, steps, group }: Entry): string | undefined =>
  (group === 'heal' || group === 'proposal') && patches.every(({ kind }) => kind === 'locator')
    ? (patches[0]?.new ?? steps[0]?.better)
    : undefined;

export const percent = (share: number | null): string => (share === null ? '–' : `${Math.round(share * 100)}%`);

export const daysBetween = (from: string, to: string): number =>
  Math.max(0, Math.floor((Date.parse(to) - Date.parse(from)) / 86_400_000));

export function ageOf({ since, exact }: MarkedTest, now: string): string {
  const days = daysBetween(since, now);
  if (days === 0) return exact ? 'under a day' : 'age unknown';
  return `${exact ? '' : 'at least '}${plural(days, 'day')}`;
}
