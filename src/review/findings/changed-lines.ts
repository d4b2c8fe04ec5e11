import { diffArrays } from 'diff';
import { getOrInsert } from '../../model/get-or-insert.js';
import type { Site } from '../../source/fact.js';
import type { Project } from '../../source/project.js';

export type Version = 'before' | 'after';

/** Lines next to each other that differ, as a range of each version. A range is empty where lines only came or went. */
export type Hunk = Readonly<Record<Version, Site>>;

export interface Versions extends Readonly<Record<Version, Project>> {
  readonly changed: ReadonlySet<string>;
  /** None for a file that is not part of the change. */
  hunksIn(file: string): readonly Hunk[];
}

const MOST_EDITS = 3000;

/** The lines that hold more than space or a comment, without their indent. */
const codeLines = (text: string): RegExpExecArray[] =>
  [...text.matchAll(/\S(?:[^\r\n]*\S)?/g)].filter(
    ([line]) => !/^(\/\/|\/\*(?!.*\*\/.)|\*\/$|\*$|\* (?!.*\*\/.))/.test(line),
  );

function findHunks(file: string, oldText: string, newText: string): Hunk[] {
  const [old, now] = [codeLines(oldText), codeLines(newText)];
  const range = (lines: readonly RegExpExecArray[], from: number, to: number, length: number): Site => {
    const [start, last] = [lines[from]?.index ?? length, lines[to - 1]];
    return { file, start, end: to > from && last ? last.index + last[0].length : start };
  };
  const parts = diffArrays(
    old.map(([line]) => line),
    now.map(([line]) => line),
    { maxEditLength: MOST_EDITS },
  ) ?? [
    { removed: true, added: false, count: old.length },
    { removed: false, added: true, count: now.length },
  ];
  const hunks: Hunk[] = [];
  let [i, j, fromI, fromJ] = [0, 0, 0, 0];
  for (const { added, removed, count } of [...parts, { added: false, removed: false, count: 0 }]) {
    const isCommon = !added && !removed;
    if (isCommon && (i > fromI || j > fromJ))
      hunks.push({ before: range(old, fromI, i, oldText.length), after: range(now, fromJ, j, newText.length) });
    if (!added) i += count;
    if (!removed) j += count;
    if (isCommon) [fromI, fromJ] = [i, j];
  }
  return hunks;
}

export function versionsOf(before: Project, after: Project, changed: ReadonlySet<string>): Versions {
  const hunks = new Map<string, readonly Hunk[]>();
  return {
    before,
    after,
    changed,
    hunksIn: (file) =>
      changed.has(file)
        ? getOrInsert(hunks, file, () => findHunks(file, before.read(file) ?? '', after.read(file) ?? ''))
        : [],
  };
}

/** The hunks that change a site. One without a range stands for its whole file. */
export const hunksAt = (versions: Versions, version: Version, site: Site): readonly Hunk[] =>
  versions
    .hunksIn(site.file)
    .filter(({ [version]: { start, end } }) => site.end === 0 || (start < site.end && site.start < end));
