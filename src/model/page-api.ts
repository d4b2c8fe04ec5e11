import type { Contents } from './contents.js';
import type { PageChange } from './effect.js';
import type { Box, Candidate, Fingerprint, Screen, Sighting } from './fingerprint.js';
import type { PageHook } from './hook.js';
import type { Inventory } from './inventory.js';
import type { RouteApi } from './route-api.js';
import type { LocatorEvidence, LocatorEvidenceRequest } from './locator-evidence.js';
import type { StepUse } from './step.js';
import type { Survey } from './survey.js';
import type { WideSearchRequest, WideSighting } from './wide-search.js';

/** The page script registers itself under `Symbol.for(PAGE_API_KEY)`. */
export const PAGE_API_KEY = 'mendwright';

/** The page script keeps marked elements under `Symbol.for(MARKS_KEY)`, as a map from token to elements. */
export const MARKS_KEY = 'mendwright.marks';

/** The init script, in the app's world, and the page script, outside it, talk through these events on the window. */
export const PAGE_EVENTS = {
  timersWanted: 'mendwright.timers.wanted',
  /** Its detail is `Scheduled` as JSON. */
  timers: 'mendwright.timers',
  /** Its detail is the dialog's message. */
  dialog: 'mendwright.dialog',
} as const;

/** One look describes and judges at most this many elements. */
export const MAX_CANDIDATES = 30;

interface PendingTimer {
  readonly id: number;
  readonly delay: number;
  /** Milliseconds until it first runs, which is negative for an interval that has run. */
  readonly dueIn: number;
  readonly repeats: boolean;
}

/** What the app has asked the browser to call later. */
export interface Scheduled {
  readonly timers: readonly PendingTimer[];
  /** It has just asked for an animation frame or an idle moment. */
  readonly wantsFrame: boolean;
}

export interface WatchRequest {
  readonly id: number;
  /** What the action is expected to change. */
  readonly aspect: 'page' | 'value' | 'tick' | 'focus';
}

export interface DescribeRequest {
  readonly testIdAttribute: string;
  readonly as: 'element' | 'collection';
  /** Count a hidden element as not there yet. */
  readonly mustShow?: boolean | undefined;
  /** Take the first of several matches, as `page.click(selector)` does. */
  readonly first?: boolean | undefined;
  /** Also tell its rank among the elements with its tag and classes, as is always done for the first of several. */
  readonly ranked?: boolean | undefined;
  readonly watch?: WatchRequest | undefined;
  /** Also tell which other classes have these prefixes. */
  readonly prefixes?: readonly string[] | undefined;
  /** Also tell the page's contents to this reader. */
  readonly reader?: string | undefined;
}

export interface Description {
  readonly prefixed?: readonly string[] | undefined;
  readonly count: number;
  /** Absent unless the elements are what the request asked for. */
  readonly target?: Candidate | undefined;
  readonly lookAlikes: readonly Candidate[];
  readonly screen: Screen;
  /** The watch that this request ended by starting another. */
  readonly ended?: { readonly id: number; readonly change: PageChange } | undefined;
  /** Given with a watch on the page, whose action may send them. */
  readonly fields?: FieldValues | undefined;
  readonly contents?: Contents | undefined;
}

export interface SearchRequest {
  readonly testIdAttribute: string;
  /** Guides the choice of which elements are described. Its placeholders are filled in. */
  readonly hint: Fingerprint;
  /** Search the whole document, inside the given elements, or among them. */
  readonly where: 'document' | 'inside' | 'among';
}

export interface Activity {
  /** Milliseconds since an element was last added, or since the first look. */
  readonly quietFor: number;
  readonly loading: boolean;
  /** Each round of an interval has an id of its own. */
  readonly timers: readonly {
    readonly id: string;
    readonly delay: number;
    readonly repeats: boolean;
    /** Milliseconds since it was set. */
    readonly age: number;
  }[];
  /** A script runs frame by frame, or a sound or film plays to its end. */
  readonly isPlaying: boolean;
  /** The animations and transitions that are running and will end. */
  readonly animations: readonly {
    readonly name: string;
    readonly age: number;
    readonly endsIn: number;
    /** It moves the element that was asked about, something around it, or a part of its message. */
    readonly isOnElement: boolean;
  }[];
}

/** One hook, as patterns for the selectors of a style sheet and for a script or template. */
export interface CodePatterns {
  readonly style: string;
  readonly script: string;
}

export interface PageCode {
  /** For each hook, whether it occurs in the document's styles, inline scripts or templates. */
  readonly found: readonly boolean[];
  /** Its scripts that are files. */
  readonly addresses: readonly string[];
}

/** Which elements to mark, starting from a candidate. */
export type Relatives = 'self' | 'item' | 'within-item' | 'other-items' | 'ancestors';

export interface FieldValues {
  /** What a person could have typed or chosen. */
  readonly entered: readonly string[];
  /** What the page holds for its own use, or shows as chosen. */
  readonly given: readonly string[];
}

export interface MarkRequest {
  readonly token: string;
  readonly refs: readonly number[];
  readonly relatives: Relatives;
}

/** CSS for all elements with the tag and classes of one element, and of the row, card or dialog around it. */
export interface SimilarSelectors {
  readonly self: string;
  readonly container: string;
}

/** The matches of a locator that include what was sought. */
export interface Comparison {
  readonly index: number;
  /** How many other elements match. */
  readonly others: number;
  /** None of the others is on show. */
  readonly areOthersHidden: boolean;
}

/** What a person could point at in the viewport. */
export interface PageTargets {
  readonly scroll: Survey['scroll'];
  readonly elements: readonly {
    readonly ref: number;
    readonly tag: string;
    readonly role?: string | undefined;
    /** Or else its text. */
    readonly name: string;
    readonly box: Box;
  }[];
}

/** Each method gets the elements that a locator matched (none, when called on a frame) and one plain argument. */
export interface PageApi extends RouteApi {
  describe(elements: readonly Element[], request: DescribeRequest): Description;
  search(elements: readonly Element[], request: SearchRequest): Sighting;
  searchWidely(elements: readonly Element[], request: WideSearchRequest): WideSighting;
  refOfAll(elements: readonly Element[], request: null): number;
  /** From now on, a wide search tells what has appeared since. */
  noteShown(elements: readonly Element[], request: null): null;
  /** The hooks that hold one of the fragments. */
  hooks(elements: readonly Element[], fragments: readonly string[]): readonly PageHook[];
  /** What has changed since the same reader last asked in this document. */
  contents(elements: readonly Element[], reader: string): Contents;
  /** The classes elsewhere on the page that have one of the prefixes. */
  prefixed(elements: readonly Element[], prefixes: readonly string[]): readonly string[];
  searchCode(elements: readonly Element[], patterns: readonly CodePatterns[]): PageCode;
  /** Whether the elements are one, which takes no input itself. */
  isWrapper(elements: readonly Element[], request: null): boolean;
  screen(elements: readonly Element[], request: null): Screen;
  inventory(elements: readonly Element[], testIdAttribute: string): Inventory;
  survey(elements: readonly Element[], request: null): Survey;
  targets(elements: readonly Element[], use: Pick<StepUse, 'kind' | 'needs'>): PageTargets;
  activity(elements: readonly Element[], ref: number | null): Activity;
  /** Moves the token to the requested elements, and returns how many they are. */
  mark(elements: readonly Element[], request: MarkRequest): number;
  similarSelectors(elements: readonly Element[], ref: number): SimilarSelectors | null;
  locatorEvidence(elements: readonly Element[], request: LocatorEvidenceRequest): LocatorEvidence | null;
  refsOf(elements: readonly Element[], nothing: null): number[];
  /** Null unless the elements include all that the refs stand for. */
  compareWithRefs(elements: readonly Element[], refs: readonly number[]): Comparison | null;
  watch(elements: readonly Element[], request: WatchRequest & { readonly ref: number }): null;
  fieldValues(elements: readonly Element[], nothing: null): FieldValues;
  changeSince(elements: readonly Element[], watchId: number): PageChange | null;
}
