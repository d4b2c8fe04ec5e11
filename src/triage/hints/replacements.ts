// Reads from a change to the app's source what took the place of a hook or a wording.
import { diffArrays } from 'diff';
import { compareNames } from '../../match/names.js';
import { escapePattern } from '../../model/escape-pattern.js';
import type { Replacement } from '../../model/trial.js';
import type { Hunk } from '../../runner/git-history.js';

/** Longer lines are generated, and larger hunks are rewrites in which no line follows from another. */
const MAX_LINE_LENGTH = 1_000;
const MAX_HUNK_LINES = 200;
const MAX_LINES_PAIRED_BY_PLACE = 3;
const MAX_TEXT_LENGTH = 120;

/** What ends a string, an attribute's value or an element's text in any language. An apostrophe in a word does not. */
const DELIMITER = /(["`<>{}]|(?<!\p{L})'|'(?!\p{L}))/u;
const WORD = /[\p{L}\p{N}_-]+/gu;

const piecesOf = (line: string): string[] =>
  line
    .split(DELIMITER)
    .map((piece) => piece.trim())
    .filter(Boolean);

export const spells = (source: string, text: string): boolean =>
  source.includes(text) && new RegExp(`(?<![\\w-])${escapePattern(text)}(?![\\w-])`).test(source);

export const printReplacement = ({ old, new: next, commit }: Replacement): string =>
  `\`${old}\` became \`${next}\` in ${commit ?? 'a change that is not committed yet'}`;

/** What stands where `before` stood. Empty if it only moved, or went without a successor. */
export function successorsIn(hunk: Pick<Hunk, 'removed' | 'added'>, before: string): string[] {
  const { removed, added } = hunk;
  if (removed.length + added.length > MAX_HUNK_LINES) return [];
  const successors = removed.flatMap((line, index) => {
    const next = line.length <= MAX_LINE_LENGTH && spells(line, before) ? lineInPlaceOf(hunk, index) : undefined;
    return changedPieces(line, next ?? line).flatMap(([old, now]) =>
      spells(old, before) && !added.some((other) => piecesOf(other).includes(old))
        ? (successorOf(before, old, now) ?? [])
        : [],
    );
  });
  return [...new Set(successors)].filter(
    (after) =>
      after !== before &&
      after.length <= MAX_TEXT_LENGTH &&
      /\p{L}/u.test(after) &&
      // It was there already, beside the element that went.
      !removed.some((line) => piecesOf(line).includes(after)) &&
      compareNames(before.replace(/[-_]/g, ' '), after.replace(/[-_]/g, ' ')) !== 'conflicting',
  );
}

/** The added line that keeps most of a removed one, or in a small change the one in its place. */
function lineInPlaceOf({ removed, added }: Pick<Hunk, 'removed' | 'added'>, index: number): string | undefined {
  const own = piecesOf(removed[index] ?? '').filter((piece) => !DELIMITER.test(piece));
  const kept = added.map((line) => own.filter((piece) => piecesOf(line).includes(piece)).length);
  const most = Math.max(0, ...kept);
  const hasPlace = removed.length === added.length;
  if (hasPlace && kept[index] === most && (most > 0 || added.length <= MAX_LINES_PAIRED_BY_PLACE)) return added[index];
  const isClear = most * 2 >= own.length && kept.indexOf(most) === kept.lastIndexOf(most);
  return isClear ? added[kept.indexOf(most)] : undefined;
}

/** The pieces that were exchanged one for one. */
function changedPieces(line: string, next: string): (readonly [old: string, now: string])[] {
  return diffArrays(piecesOf(line), piecesOf(next)).flatMap(({ removed, value }, index, changes) => {
    const following = changes[index + 1];
    return removed && following?.added && following.value.length === value.length
      ? value.map((old, place) => [old, following.value[place] ?? ''] as const)
      : [];
  });
}

function successorOf(before: string, old: string, now: string): string | undefined {
  const at = old.indexOf(before);
  const [lead, rest] = [old.slice(0, at), old.slice(at + before.length)];
  if (now.startsWith(lead) && now.endsWith(rest)) return now.slice(lead.length, now.length - rest.length).trim();
  // Several classes of one element may change together.
  const [oldWords, newWords]: string[][] = [old, now].map((piece) => piece.match(WORD) ?? []);
  const lost = oldWords?.filter((word) => !newWords?.includes(word)) ?? [];
  const gained = newWords?.filter((word) => !oldWords?.includes(word)) ?? [];
  return lost.length === gained.length ? gained[lost.indexOf(before)] : undefined;
}
