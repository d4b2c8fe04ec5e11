// The report as plain data: what `--json` prints, and what the page is drawn from. Times are ISO dates.
import type { HealKind } from '../model/cause.js';
import type { OpenStep } from '../model/choice.js';
import type { Shot } from '../model/observations.js';
import type { Patch, TestName } from '../model/patch.js';
import type { Failure } from '../model/triage.js';

export const REPORT_VERSION = 1;

/** In the order in which a person should read them. */
export const GROUPS = {
  bug: { one: 'Product bug', many: 'Product bugs' },
  failure: { one: 'Not healed', many: 'Not healed' },
  proposal: { one: 'Proposal', many: 'Proposals' },
  heal: { one: 'Automatic heal', many: 'Automatic heals' },
  flake: { one: 'Flake', many: 'Flakes' },
  settled: { one: 'Settled', many: 'Settled' },
} as const;

export type Group = keyof typeof GROUPS;

export const GROUP_ORDER = Object.keys(GROUPS) as readonly Group[];

export const needsPerson = ({ group }: Pick<Entry, 'group'>): boolean =>
  group === 'bug' || group === 'failure' || group === 'proposal';

export interface Change {
  readonly field: string;
  readonly before: string;
  readonly after: string;
}

/** One step that broke. All in words. */
export interface StepEvidence {
  readonly outcome: 'healed' | 'unproven' | 'refused';
  readonly action: string;
  readonly locator: string;
  readonly better?: string | undefined;
  readonly screen: string;
  readonly remembered: string;
  readonly present?: string | undefined;
  /** Why the policy allowed the heal, or why there was none. */
  readonly reason: string;
  readonly effect?: string | undefined;
  readonly proof?: string | undefined;
  readonly changes: readonly Change[];
  /** The fields of the fingerprint that are as they were. */
  readonly unchanged: readonly string[];
  readonly ruledOut: readonly { readonly element: string; readonly reason: string }[];
  readonly before?: Shot | undefined;
  readonly after?: Shot | undefined;
}

export interface AffectedTest extends TestName {
  readonly variants: readonly string[];
  /** `file:line` of the step. */
  readonly usedAt?: string | undefined;
}

export interface ShownPatch extends Omit<Patch, 'tests'> {
  /** `untried` comes from a test run, and needs `mendwright heal` before it can be approved. */
  readonly status: 'untried' | 'proposed' | 'ready' | 'withheld' | 'applied' | 'approved' | 'rejected';
  /** The reason that a person gave for the decision. */
  readonly note?: string | undefined;
}

/** How many traces an entry links to. */
export const MAX_TRACES = 3;

export interface FileLink {
  readonly kind: 'case' | 'defect' | 'trace' | 'screenshot';
  /** Relative to the project. */
  readonly file: string;
}

export interface ShownChoice extends Pick<
  OpenStep,
  'action' | 'locator' | 'sought' | 'found' | 'candidates' | 'picture'
> {
  readonly id: string;
}

/** One cause. */
export interface Entry {
  readonly id: string;
  readonly group: Group;
  /** The locator that broke, or else the test. */
  readonly title: string;
  readonly summary: string;
  readonly file: string;
  readonly line?: number | undefined;
  /** The text of that line. */
  readonly source?: string | undefined;
  readonly verdict?: Failure['verdict'] | undefined;
  readonly confidence?: Failure['confidence'] | undefined;
  readonly firstSeen?: string | undefined;
  readonly lastSeen?: string | undefined;
  readonly tests: readonly AffectedTest[];
  readonly steps: readonly StepEvidence[];
  readonly patches: readonly ShownPatch[];
  /** What `mendwright heal` saw. */
  readonly evidence: readonly { readonly label: string; readonly text: string }[];
  readonly links: readonly FileLink[];
  /** The ids that `mendwright approve` and `mendwright reject` take for it. */
  readonly approve: readonly string[];
  readonly reject: readonly string[];
  /** Those that `mendwright undo` takes. */
  readonly undo: readonly string[];
  /** The step for which `mendwright approve ID --use` can name an element. */
  readonly choice?: ShownChoice | undefined;
}

export interface RunPoint {
  readonly time: string;
  readonly tests: number;
  readonly failedTests: number;
  readonly healedTests: number;
  readonly healed: Readonly<Partial<Record<HealKind, number>>>;
  readonly notHealed: number;
}

/** A locator or a page. */
export interface Hotspot {
  readonly name: string;
  readonly at?: string | undefined;
  /** Once for each test in each run. */
  readonly heals: number;
  readonly failedTests: number;
}

export interface SlowerStep {
  readonly file: string;
  readonly action: string;
  readonly locator: string;
  readonly beforeMs: number;
  readonly nowMs: number;
}

export interface MarkedTest extends TestName {
  readonly mark: string;
  /** The mark applies only under a condition, such as in one browser. */
  readonly conditional: boolean;
  /** `file:line` of the mark. */
  readonly at: string;
  readonly since: string;
  /** False where it is only known to be at least that old. */
  readonly exact: boolean;
}

export interface Trends {
  readonly runs: readonly RunPoint[];
  readonly healsByKind: Readonly<Record<HealKind, number>>;
  /** The share of broken locators that were healed. Null where nothing broke. */
  readonly healRate: number | null;
  /** The share of test runs that passed only by a heal. */
  readonly healedTestRate: number | null;
  /** How many different heals there were, and those of them that a person rejected. */
  readonly heals: number;
  readonly falseHeals: readonly Pick<Patch, 'id' | 'file' | 'old' | 'new' | 'reason'>[];
  readonly locators: readonly Hotspot[];
  readonly pages: readonly Hotspot[];
  readonly slowerSteps: readonly SlowerStep[];
  readonly markedTests: readonly MarkedTest[];
}

export interface Report {
  readonly version: typeof REPORT_VERSION;
  readonly project: string;
  readonly generatedAt: string;
  readonly since?: string | undefined;
  readonly entries: readonly Entry[];
  readonly trends: Trends;
  /** How the latest run broke the heal budget. */
  readonly overBudget: readonly string[];
  readonly warnings: readonly string[];
}

/** What the page needs besides the report. */
export interface PageData {
  readonly report: Report;
  /** What a command needs to find the config, if anything. */
  readonly configOption?: string | undefined;
  /** The proposals that the folder holds without their edits. */
  readonly staysBehind?: readonly string[] | undefined;
  /** What the path of a file in git is appended to, where the repository can be browsed. */
  readonly repositoryBase?: string | undefined;
  /** The page is served by `report --open`, and so can approve and reject. */
  readonly served: boolean;
}

export const TOKEN_HEADER = 'x-mendwright-token';

export type Verb = 'approve' | 'reject' | 'undo';

/** What the server says to a decision. */
export interface Answer {
  readonly report: Report;
  /** What was decided, or is open again. */
  readonly ids: readonly string[];
  readonly problem?: string | undefined;
  /** The id of a person's own choice that needs a second approval. */
  readonly waitsAs?: string | undefined;
  /** How the tests of a person's own choice now stand. */
  readonly next?: readonly string[] | undefined;
}

export const COPIES_FOLDER = 'files';

/** Where a linked file lies in the report's folder. An upload may leave out what begins with a dot. */
export const copyOf = (file: string): string =>
  [COPIES_FOLDER, ...file.split(/[/\\]/).map((part) => part.replace(/^\.+/, '_'))].join('/');

/** The masked screenshot that `mendwright heal` took of a failure, where no step has a picture of the page as it is. */
export const screenshotOf = ({ links, steps, group, choice }: Entry): string | undefined =>
  needsPerson({ group }) && !choice?.picture && !steps.some(({ after }) => after)
    ? links.find(({ kind }) => kind === 'screenshot')?.file
    : undefined;
