import { diffArrays } from 'diff';
import { memoize } from '../match/memoize.js';
import { commonEnds } from '../model/common-ends.js';
import type { Edit } from '../model/patch.js';
import type { AnchoredEdits } from '../model/written.js';
import { contentHash } from './content-hash.js';

/** So short that no line can be guessed from its hash. */
const HASH_LENGTH = 6;

function linesOf(text: string): { readonly hashes: string[]; readonly starts: number[] } {
  const lines = text.split('\n');
  let next = 0;
  return {
    hashes: lines.map((line) => contentHash(line, HASH_LENGTH)),
    starts: lines.map(({ length }) => (next += length + 1) - length - 1),
  };
}

export function anchor(text: string, edits: readonly Edit[]): AnchoredEdits {
  const { hashes, starts } = linesOf(text);
  const placeOf = (offset: number): [number, number] => {
    const line = starts.findLastIndex((start) => start <= offset);
    return [line, offset - (starts[line] ?? 0)];
  };
  return {
    lines: hashes,
    edits: edits.map(({ start, end, text: next }) => ({ from: placeOf(start), to: placeOf(end), text: next })),
  };
}

/** For each old line, its index now. Undefined for one that has changed or gone, or that an equal line could be taken for. */
function matchLines(before: readonly string[], now: readonly string[]): (number | undefined)[] {
  const [head, tail] = commonEnds(before, now);
  const [old, present] = [before.slice(head, before.length - tail), now.slice(head, now.length - tail)];
  const countIn = (lines: readonly string[], hash: string): number => lines.filter((each) => each === hash).length;
  const isCertain = memoize((hash) => countIn(old, hash) === countIn(present, hash));
  let next = head;
  const between = diffArrays(old, present).flatMap(({ added, removed, value }) => {
    const indexes = value.map(() => (removed ? undefined : next++));
    return added ? [] : indexes.map((index, at) => (isCertain(value[at] ?? '') ? index : undefined));
  });
  const from = (start: number, length: number): number[] => Array.from({ length }, (_, index) => start + index);
  return [...from(0, head), ...between, ...from(now.length - tail, tail)];
}

/** The edits in a file's present text. Undefined if any line that they touch has changed. */
export function findAgain(file: string, text: string, { lines, edits }: AnchoredEdits): Edit[] | undefined {
  const { hashes, starts } = linesOf(text);
  const moved = matchLines(lines, hashes);
  const offsetOf = ([line, column]: readonly [number, number]): number => (starts[moved[line] ?? 0] ?? 0) + column;
  const isIntact = ({ from, to }: AnchoredEdits['edits'][number]): boolean => {
    // An insertion may leave its own line as it was, so its place is known by the lines around it.
    const reach = Number(String(from) === String(to));
    const own = moved.slice(Math.max(0, from[0] - reach), to[0] + reach + 1);
    return own.every((line, index) => line !== undefined && line === (own[0] ?? 0) + index);
  };
  return edits.every(isIntact)
    ? edits.map(({ from, to, text: next }) => ({ file, start: offsetOf(from), end: offsetOf(to), text: next }))
    : undefined;
}
