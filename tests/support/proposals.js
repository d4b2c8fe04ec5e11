// Proposals as `mendwright heal` stores them, for tests that need no run.
import { basesOf, readerOf } from '../../src/repair/write-patches.ts';
import { printDiff } from '../../src/source/edits.ts';
import { saveProposal } from '../../src/store/proposals.ts';

/** Each change is `[file, old text, new text]`. With an empty old text, it is a new file. */
export function proposal(project, id, changes, fields = {}) {
  const read = readerOf(project.root);
  const edits = changes.map(([file, before, text]) => {
    const start = (read(file) ?? '').indexOf(before);
    if (start < 0) throw new Error(`${file} does not hold ${before}`);
    return { file, start, end: start + before.length, text };
  });
  const [[file, old, next]] = changes;
  const line = read(file)?.slice(0, edits[0].start).split('\n').length;
  const tests = [{ file: 'form.spec.js', titles: ['b'] }];
  const patch = { id, kind: 'locator', file, line, old, new: next, reason: 'the name is different', tests };
  return { ...patch, edits, bases: basesOf(read, edits), diff: printDiff(read, edits), ...fields };
}

export const propose = (project, ...given) => saveProposal(project.root, proposal(project, ...given));
