/** Text from a file, with the line that it starts on. Lines start at 1. */
export interface Passage {
  readonly text: string;
  readonly line: number;
}

export interface ExpectedResult extends Passage {
  /** Marked `(observed)`: the app did this, and no person has confirmed that it should. */
  readonly observed?: boolean | undefined;
}

/** `text` is empty for a step that only expects. */
export interface CaseStep extends Passage {
  readonly expected: readonly ExpectedResult[];
  /** What stands under a step of a feature. */
  readonly table?: readonly (readonly string[])[] | undefined;
  readonly docString?: string | undefined;
}

export type CaseStatus = 'draft' | 'approved';

/** One scenario. */
export interface Case {
  /** Relative to the project, with forward slashes. */
  readonly file: string;
  /** The line of its heading, and its last line. */
  readonly line: number;
  readonly endLine: number;
  /** Without its number. A file with no heading is named after itself. */
  readonly title: string;
  /** The title of the heading above it. */
  readonly group?: string | undefined;
  /** Approved, unless it or a heading above it says that it is a draft. */
  readonly status: CaseStatus;
  /** Where the status is written, if it is. */
  readonly statusLine?: number | undefined;
  /** The seed test and the test file, as written. */
  readonly seed?: string | undefined;
  readonly testFile?: string | undefined;
  /** The steps of a background come first. Results that are listed at the end belong to the last step. */
  readonly steps: readonly CaseStep[];
}

export interface Note extends Passage {
  /** Its writer set it apart, as a comment or under a label such as "Notes:". */
  readonly labelled?: boolean | undefined;
}

export interface CaseFile {
  readonly file: string;
  readonly cases: readonly Case[];
  /** Text that is neither a step nor an expected result, such as an overview. */
  readonly notes: readonly Note[];
  /** Headings with nothing under them. */
  readonly emptyHeadings: readonly Passage[];
}
