// `heal --apply` writes all its patches at once. Their diffs hide strings, so they only say which lines are whose.
import { diffArrays } from 'diff';

export interface FileRepair {
  readonly before: string;
  readonly after: string;
  /** By the id of each patch, the lines of `before` that it changes, counted from 0. */
  readonly lines: ReadonlyMap<string, ReadonlySet<number>>;
}

export interface Step {
  readonly ids: readonly string[];
  /** The files that it changes, as they are after it and all steps before it. */
  readonly texts: ReadonlyMap<string, string>;
}

/** A run of lines. It has no owners where nothing changed. */
interface Piece {
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly owners: readonly string[];
}

/** By file, the old lines that a unified diff removes. */
export function linesChangedBy(diff: string): Map<string, Set<number>> {
  const files = new Map<string, Set<number>>();
  let [lines, at] = [new Set<number>(), 0];
  for (const line of diff.replace(/^--- .*\n(?=\+\+\+ b\/)/gm, '').split('\n')) {
    const start = /^@@ -(\d+)/.exec(line)?.[1];
    if (line.startsWith('+++ b/')) files.set(line.slice('+++ b/'.length), (lines = new Set()));
    else if (start) at = Number(start) - 1;
    else if (line.startsWith('-')) lines.add(at++);
    else if (line.startsWith(' ')) at++;
  }
  return files;
}

function piecesOf({ before, after, lines }: FileRepair): Piece[] {
  const runs: { before: string[]; after: string[]; isChange: boolean }[] = [];
  for (const { value, added, removed } of diffArrays(before.split(/(?<=\n)/), after.split(/(?<=\n)/))) {
    const isChange = added || removed;
    if (!isChange || !runs.at(-1)?.isChange) runs.push({ before: [], after: [], isChange });
    const run = runs.at(-1) as (typeof runs)[number];
    if (!added) run.before = value;
    if (!removed) run.after = value;
  }
  let at = 0;
  return runs
    .flatMap((run) =>
      run.isChange && run.before.length === run.after.length
        ? run.before.map((line, index) => ({ ...run, before: [line], after: run.after.slice(index, index + 1) }))
        : run,
    )
    .map(({ isChange, ...piece }) => {
      const own = piece.before.map(() => at++);
      const owners = [...lines].flatMap(([id, changed]) => (own.some((line) => changed.has(line)) ? id : []));
      // Among equal lines, two diffs can disagree on which one changed.
      return { ...piece, owners: !isChange ? [] : owners.length > 0 ? owners : [...lines.keys()] };
    });
}

/** One step for each patch, in the order of `ids`. Patches that share a line share a step. The last gives `after`. */
export function splitByCause(ids: readonly string[], files: ReadonlyMap<string, FileRepair>): Step[] {
  const pieces = [...files].map(([file, repair]) => [file, piecesOf(repair)] as const);
  const groupOf = new Map(ids.map((id) => [id, [id]]));
  for (const { owners } of pieces.flatMap(([, own]) => own)) {
    const joined = ids.filter((id) => owners.some((owner) => groupOf.get(owner)?.includes(id)));
    for (const id of joined) groupOf.set(id, joined);
  }
  const done = new Set<string>();
  return [...new Set(groupOf.values())]
    .map((group) => {
      for (const id of group) done.add(id);
      const textOf = (own: readonly Piece[]): string =>
        own.flatMap(({ before, after, owners }) => (owners.some((id) => done.has(id)) ? after : before)).join('');
      const changed = pieces.filter(([, own]) => own.some(({ owners }) => owners.some((id) => group.includes(id))));
      return { ids: group, texts: new Map(changed.map(([file, own]) => [file, textOf(own)])) };
    })
    .filter(({ texts }) => texts.size > 0);
}
