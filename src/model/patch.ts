import type { RememberedTest } from './memory.js';
import type { Written } from './written.js';

/** Replaces a range of a file's text, which is taken without its byte order mark. */
export interface Edit {
  /** Relative to the project, with forward slashes. */
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface TestName {
  readonly file: string;
  /** Describe titles, then the test's own. */
  readonly titles: readonly string[];
}

export interface ListedTest extends TestName {
  readonly project: string;
  /** How `--test-list` names it, unless it cannot. */
  readonly listing: string | undefined;
  readonly line: number;
  readonly column: number;
}

export const CHANGE_KINDS = ['locator', 'assertion', 'wait', 'skip', 'data', 'flow', 'config'] as const;

/** A change to tests, and to the cases and defects that go with them. */
export interface Patch {
  /** A hash of `file`, `old` and `new`. */
  readonly id: string;
  readonly kind: (typeof CHANGE_KINDS)[number];
  readonly file: string;
  readonly line?: number | undefined;
  /** The change in short, such as two locators. */
  readonly old: string;
  readonly new: string;
  /** Why the policy allows it, or asks for a person. */
  readonly reason: string;
  /** A risk that a person must weigh. Such a proposal is approved by its id only, never by its kind. */
  readonly caution?: string | undefined;
  readonly tests: readonly TestName[];
  /** A unified diff. */
  readonly diff?: string | undefined;
  /** The runs that it has passed, in words. */
  readonly evidence?: string | undefined;
}

/** How memory follows a patch. */
export interface Rekeying {
  /** What the patched tests did when they were confirmed. */
  readonly learnt: readonly (RememberedTest & { readonly file: string })[];
  /** The steps whose locators it replaces, by `keyText`. */
  readonly retired: readonly (TestName & { readonly key: string })[];
}

export interface OwedRun {
  readonly test: ListedTest;
  /** It is enough that this many steps pass. Absent where the whole test must. */
  readonly stepsToPass?: number | undefined;
}

/** A patch's edits in one state of one file. */
export interface Placement {
  readonly file: string;
  /** A hash of the file's text. */
  readonly base: string;
  readonly edits: readonly Edit[];
}

/** A patch that waits for a person. One from an ordinary test run has not been tried, and has no edits yet. */
export interface Proposal extends Patch {
  readonly edits?: readonly Edit[] | undefined;
  /** By file, a hash of the text that the edits apply to. */
  readonly bases?: Readonly<Record<string, string>> | undefined;
  /** The ids of the run-time heals that it stands for. A rejection covers them too. */
  readonly heals?: readonly string[] | undefined;
  readonly rekeying?: Rekeying | undefined;
  /** The runs that `heal` could not make without a person's word. `approve` makes them. */
  readonly owed?: readonly OwedRun[] | undefined;
  /** The runs that have proven it. Another checkout makes them again. */
  readonly proofs?: readonly OwedRun[] | undefined;
  /** It needs no person, and waits only for `--apply`. */
  readonly isAutomatic?: boolean | undefined;
  /** It came from a report's folder, which anyone may have edited. */
  readonly isImported?: boolean | undefined;
  /** Where its edits stood before other patches moved them. */
  readonly earlier?: readonly Placement[] | undefined;
  readonly written?: Written | undefined;
  /** It was written, and has been taken out of the source again. */
  readonly isBack?: boolean | undefined;
}

/** What a person decided on a proposal or a heal. */
export interface Ruled extends Pick<Patch, 'id' | 'kind' | 'file' | 'old' | 'new'> {
  readonly decision: 'approved' | 'rejected';
  /** The person's own words. */
  readonly reason?: string | undefined;
  /** An ISO date. */
  readonly decidedAt: string;
  /** For a heal that was rejected along with a proposal: the id of that. */
  readonly partOf?: string | undefined;
}

/** A mark has the kind `skip`, but its test still runs. */
export const printKind = ({ kind, old, new: next }: Pick<Patch, 'kind' | 'old' | 'new'>): string =>
  kind === 'skip' && /\btest\.fail\(/.test(`${old} ${next}`) ? 'test.fail()' : kind;

export const printTestName = ({ file, titles }: TestName): string => [file, ...titles].join(' › ');
