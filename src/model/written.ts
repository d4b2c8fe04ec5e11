import type { RememberedTest } from './memory.js';

/** Both count from 0. */
type LinePlace = readonly [line: number, column: number];

/** Edits of one text that can be found again after other lines have changed. */
export interface AnchoredEdits {
  /** A short hash of each line. The text itself may hold passwords. */
  readonly lines: readonly string[];
  readonly edits: readonly { readonly from: LinePlace; readonly to: LinePlace; readonly text: string }[];
}

export interface WrittenFile {
  readonly file: string;
  readonly isNew: boolean;
  readonly done: AnchoredEdits;
  /** They turn the new text into the old one. */
  readonly undone: AnchoredEdits;
}

/** What memory held of one test before a patch. */
export interface FormerMemory {
  readonly file: string;
  /** The test's `identityText`. */
  readonly identity: string;
  readonly before?: RememberedTest | undefined;
  /** A hash of what the patch made of it. */
  readonly after: string;
}

/** All that is needed to take a written patch back. */
export interface Written {
  /** An ISO date. */
  readonly at: string;
  readonly files: readonly WrittenFile[];
  readonly memory: readonly FormerMemory[];
}
