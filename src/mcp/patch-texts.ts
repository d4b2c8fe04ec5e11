// Turns the patches that triage showed back into the text of their files.
import { parsePatch } from 'diff';
import { commonEnds } from '../model/common-ends.js';
import type { Edit } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import type { TriagedPatch } from '../model/triage.js';
import { UserError } from '../model/user-error.js';
import { applyEdits, clash, type ReadFile } from '../source/edits.js';
import { escapePattern } from '../model/escape-pattern.js';
import type { Replacement } from '../repair/agent-edit.js';

/** A stored diff has this in place of each string that might be a password. */
const LEFT_OUT = '…';

/** The file's own text for each string that the diff left out of these lines. Undefined if they are not in the file. */
const leftOutOf = (shown: string, real: string): string[] | undefined =>
  new RegExp(`^${shown.split(LEFT_OUT).map(escapePattern).join('([^]*?)')}$`).exec(real)?.slice(1);

/** The least edit, so that two patches may change one line. */
function editBetween(file: string, offset: number, before: string, after: string): Edit {
  const [head, tail] = commonEnds(before, after);
  return {
    file,
    start: offset + head,
    end: offset + before.length - tail,
    text: after.slice(head, after.length - tail),
  };
}

function editsOf({ id, diff = '' }: TriagedPatch, read: ReadFile): Edit[] {
  return parsePatch(diff).flatMap(({ newFileName = '', hunks }) => {
    const file = newFileName.replace(/^b\//, '');
    const lines = (read(file) ?? '').split('\n');
    return hunks.flatMap(({ oldStart, oldLines, lines: changes }) => {
      const side = (marks: RegExp): string =>
        changes.flatMap((line) => (marks.test(line) ? line.slice(1) : [])).join('\n');
      const before = lines.slice(oldStart - 1, oldStart - 1 + oldLines).join('\n');
      const strings = leftOutOf(side(/^[ -]/), before);
      const parts = side(/^[ +]/).split(LEFT_OUT);
      if (strings?.length !== parts.length - 1)
        throw new UserError(
          `the patch ${id} no longer fits ${plainText(file)}. Run triage again, or send it as edits.`,
        );
      const after = parts.map((part, at) => part + (strings[at] ?? '')).join('');
      const offset = lines.slice(0, oldStart - 1).reduce((sum, line) => sum + line.length + 1, 0);
      const [olds, news] = [before.split('\n'), after.split('\n')];
      if (olds.length !== news.length) return editBetween(file, offset, before, after);
      const startOf = (at: number): number => olds.slice(0, at).reduce((sum, line) => sum + line.length + 1, offset);
      return olds.flatMap((line, at) =>
        line === news[at] ? [] : editBetween(file, startOf(at), line, news[at] ?? ''),
      );
    });
  });
}

function readyPatch(id: string, patches: readonly TriagedPatch[]): TriagedPatch {
  const patch = patches.find((each) => each.id === id.trim());
  if (!patch)
    throw new UserError(`the last triage has no patch "${plainText(id)}". Run triage, and take an id from it.`);
  if (patch.status === 'ready') return patch;
  const why = {
    proposed: `waits for a person, who decides with: npx mendwright approve ${patch.id}`,
    withheld: `was withheld: ${patch.reason}`,
    applied: 'has been written already.',
  };
  throw new UserError(`the patch ${patch.id} ${why[patch.status]}`);
}

/** The patches as an agent could have sent them, so that they pass the same review and runs as any edit. */
export function replacementsFor(
  ids: readonly string[],
  patches: readonly TriagedPatch[],
  read: ReadFile,
): Replacement[] {
  const edits = ids.flatMap((id) => editsOf(readyPatch(id, patches), read));
  if (edits.some((edit) => edits.some((other) => clash(edit, other))))
    throw new UserError('these patches change the same text. Send one, and run triage again.');
  return Array.from(applyEdits(read, edits), ([file, text]) => ({ file, old: read(file) ?? '', new: text }));
}
