import { createPatch, OMIT_HEADERS } from 'diff';
import type { Edit } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';

export type ReadFile = (file: string) => string | undefined;

export const sameEdit = (a: Edit, b: Edit): boolean =>
  a.file === b.file && a.start === b.start && a.end === b.end && a.text === b.text;

/** Two edits that want different things of the same text. */
export const clash = (a: Edit, b: Edit): boolean =>
  a.file === b.file && a.start < b.end && b.start < a.end && !sameEdit(a, b);

export const distinctEdits = (edits: readonly Edit[]): Edit[] =>
  edits.filter((edit, index) => edits.findIndex((other) => sameEdit(edit, other)) === index);

export const inFileOrder = (edits: readonly Edit[]): Edit[] =>
  distinctEdits(edits).sort((a, b) => a.start - b.start || a.end - b.end);

/** The new text of each edited file. A file that does not exist counts as empty. */
export function applyEdits(read: ReadFile, edits: readonly Edit[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { file, start, end, text } of inFileOrder(edits).reverse()) {
    const before = texts.get(file) ?? read(file) ?? '';
    texts.set(file, before.slice(0, start) + text + before.slice(end));
  }
  return texts;
}

/** The edits as they stand once others have been applied. Undefined where they clash. */
export function rebaseEdits(edits: readonly Edit[], applied: readonly Edit[]): Edit[] | undefined {
  if (edits.some((edit) => applied.some((other) => clash(edit, other)))) return undefined;
  return edits
    .filter((edit) => !applied.some((other) => sameEdit(edit, other)))
    .map((edit) => {
      const shift = distinctEdits(applied)
        .filter(({ file, end }) => file === edit.file && end <= edit.start)
        .reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
      return { ...edit, start: edit.start + shift, end: edit.end + shift };
    });
}

/** The edits that take these back, in the text that they make. */
export function inverseEdits(read: ReadFile, edits: readonly Edit[]): Edit[] {
  const shifts = new Map<string, number>();
  return inFileOrder(edits).map(({ file, start, end, text }) => {
    const shift = shifts.get(file) ?? 0;
    shifts.set(file, shift + text.length - (end - start));
    return { file, start: start + shift, end: start + shift + text.length, text: (read(file) ?? '').slice(start, end) };
  });
}

/** A unified diff for people, so its file names are not escaped. */
export const printDiff = (read: ReadFile, edits: readonly Edit[], context = 2): string =>
  [...applyEdits(read, edits)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, text]) => {
      const [before, name] = [read(file), plainText(file)];
      const hunks = createPatch(file, before ?? '', text, '', '', { context, headerOptions: OMIT_HEADERS });
      return `--- ${before === undefined ? '/dev/null' : `a/${name}`}\n+++ b/${name}\n${hunks}`;
    })
    .join('');

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
