import type { ResolvedStep } from '../model/resolved-step.js';
import type { UsualNotices } from '../match/notices.js';
import type { Chain } from '../model/chain.js';
import type { Effect } from '../model/effect.js';
import type { Fingerprint } from '../model/fingerprint.js';

/** How a step's element is found. Parameters and secrets stand as `{{name}}` throughout a route. */
export interface Target {
  readonly fingerprint: Fingerprint;
  /** Confirmed in the page. The one that worked last comes first. */
  readonly locators: readonly Chain[];
  /** The index of the step after which the element was first on show. */
  readonly shownBy: number;
  /** Where in its row each text that identifies the row stands: a column, or a count. */
  readonly keyPlaces?: Readonly<Record<string, string>> | undefined;
  /** It is a link that is named after its row's record, so its name is taken from the row of the day. */
  readonly isNamedByRow?: boolean | undefined;
  /** What its dialog asks about the row that an earlier step picked. */
  readonly question?: Question | undefined;
  readonly isPassword?: boolean | undefined;
}

export interface Question {
  /** With `<column>` where it quotes the row. */
  readonly text: string;
  readonly columns: readonly string[];
}

/** What shows that an action landed. */
export interface Landing {
  readonly effect: Effect;
  /** The data that it fetched, such as `GET /api/rates`. */
  readonly reads?: readonly string[] | undefined;
  /** The parameters that its requests held. */
  readonly carries?: readonly string[] | undefined;
  /** It changed the page in a way that depends on the data. A later step shows that it was the right way. */
  readonly changesPage?: boolean | undefined;
  /** What the page said when all went well. */
  readonly notices?: UsualNotices | undefined;
  /** The first routes have these instead: only the notices that were worded as errors. */
  readonly complaints?: readonly string[] | undefined;
  /** What the browser's own dialog asked. No other question gets a yes. */
  readonly question?: string | undefined;
}

/** What was true of an answer when it was learnt, and must be again. */
interface Circumstances {
  /** The index of the last step that changed it. */
  readonly writtenBy: number;
  /** The parameters that the page showed, and those in its address. */
  readonly shows: readonly string[];
  /** Those of `shows` that were searched for: they stood only in the rows found, as parts of longer texts. */
  readonly searches?: readonly string[] | undefined;
  readonly addressHolds: readonly string[];
  readonly choices: Readonly<Record<string, string>>;
}

export interface Output extends Circumstances {
  readonly name: string;
  /** A table's headers. Absent for a text. */
  readonly columns?: readonly string[] | undefined;
  /** A text with `#` for each figure. */
  readonly shape?: string | undefined;
  readonly isStruck?: boolean | undefined;
  readonly isMessage?: boolean | undefined;
  /** The gist of a message that goes by itself. Its step has no target. */
  readonly passing?: string | undefined;
}

export interface RouteStep {
  readonly purpose: string;
  /** Where it ran. It runs nowhere else. */
  readonly origin: string;
  /** Absent for a read. Its own locator is there only for a step without a target. */
  readonly call?: ResolvedStep | undefined;
  readonly target?: Target | undefined;
  readonly landing?: Landing | undefined;
  readonly output?: Output | undefined;
  /** The name of the output that holds the file which it downloads. */
  readonly download?: string | undefined;
  /** The step runs only if this is on the page. */
  readonly when?: Chain | undefined;
}

export interface Route {
  readonly name: string;
  readonly description?: string | undefined;
  /** The origin that it starts on. */
  readonly site: string;
  /** Tells one learning from the next. */
  readonly learntAt: string;
  readonly parameters: readonly string[];
  /** Parameters that are only typed, and never looked for in the page. */
  readonly faint?: readonly string[] | undefined;
  /** Names of environment variables. */
  readonly secrets: readonly string[];
  /** Requests that the site makes by itself, and those that it leaves open. */
  readonly background: readonly string[];
  readonly endless: readonly string[];
  readonly steps: readonly RouteStep[];
  readonly repairs?: readonly Repair[] | undefined;
  readonly retired?: string | undefined;
}

export interface Repair {
  readonly at: string;
  /** Counted from 1. */
  readonly step: number;
  readonly from: string;
  readonly to: string;
}

export const outputsOf = ({ steps }: Pick<Route, 'steps'>): string[] =>
  steps.flatMap(({ output, download }) => output?.name ?? download ?? []);
