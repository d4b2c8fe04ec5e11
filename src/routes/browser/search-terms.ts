// A search finds parts of words, or nothing, so a page may answer it without showing its term as a word.
import { sameText } from '../../match/names.js';
import { wordPattern } from '../../secrets/masker.js';
import type { OutlineEntry } from './outline.js';

type Shown = Pick<OutlineEntry, 'wording' | 'row'>;

/** It stands only in rows, and there as a part of several different texts. A record's own name does not. */
export function isSearchTerm(value: string, shown: readonly Shown[]): boolean {
  const holders = shown.filter(({ wording }) => wordPattern(value).test(wording));
  const areSeveral = (part: keyof Shown): boolean => new Set(holders.map((each) => each[part])).size > 1;
  return (
    /\p{L}/u.test(value) &&
    holders.every(({ row, wording }) => row !== undefined && !sameText(wording, value)) &&
    areSeveral('row') &&
    areSeveral('wording')
  );
}

export const isFoundInRows = (value: string, shown: readonly Shown[]): boolean =>
  shown.some(({ row, wording }) => row !== undefined && wording.toLowerCase().includes(value.toLowerCase()));
