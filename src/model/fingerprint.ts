/** Left, top, width and height in CSS pixels. */
export type Box = readonly [number, number, number, number];

/** The row, card or list item that an element stands in. */
export interface Item {
  /** Its texts. Memory keeps only those that tell it from its siblings. */
  readonly texts: readonly string[];
  /** The element is the item itself. */
  readonly own?: boolean | undefined;
  /** Only varying values told it from its siblings. */
  readonly vague?: boolean | undefined;
  /** As `tag#id.class`. Not stored. */
  readonly outline?: string | undefined;
  /** The texts that no sibling has; absent where there is no sibling. Not stored. */
  readonly distinct?: readonly string[] | undefined;
}

/** Facts that differ between machines and with other tests' data, so they live in the cache and never in memory. */
export interface Layout {
  readonly box?: Box | undefined;
  /** The words just before and after it, those of other controls included. */
  readonly beside?: string | undefined;
}

/** What can be said about one element. Empty fields are left out. */
export interface ElementFacts extends Layout {
  readonly tag: string;
  /** The ARIA role. Absent for roles without a meaning of their own. */
  readonly role?: string | undefined;
  /** The role of the control that this element is only the label or icon of. */
  readonly hostRole?: string | undefined;
  readonly name?: string | undefined;
  /** Visible text. Never the content of a field. */
  readonly text?: string | undefined;
  /** The neighbouring text that says what this element is, such as the `dt` of a `dd`. */
  readonly label?: string | undefined;
  /** Names of the icon, and hashes (`#…`) of its shape. */
  readonly icon?: readonly string[] | undefined;
  readonly attributes?: Readonly<Record<string, string>> | undefined;
  readonly classes?: readonly string[] | undefined;
  /** The nearest ancestors, innermost first, each as `tag#id.class`. */
  readonly trail?: readonly string[] | undefined;
  readonly item?: Item | undefined;
  readonly column?: string | undefined;
  /** Titles of the enclosing sections, innermost first. */
  readonly sections?: readonly string[] | undefined;
  /** The title of the enclosing dialog; empty for a dialog without one. */
  readonly dialog?: string | undefined;
  readonly landmark?: string | undefined;
  /** Texts that share a small box with the element, closest first. */
  readonly near?: readonly string[] | undefined;
  readonly hidden?: boolean | undefined;
}

export interface Screen {
  /** A path pattern, such as `/orders/:id`. */
  readonly path: string;
  readonly language?: string | undefined;
  readonly heading?: string | undefined;
  /** The first few headings after the main one. */
  readonly headings?: readonly string[] | undefined;
  /** What names the frame, for an element inside one. */
  readonly frame?: string | undefined;
}

/** An element's place among repeated items, counted from both ends. */
export interface Position {
  readonly fromStart: number;
  readonly fromEnd: number;
}

/** The simplest rule that yields exactly the members of a collection. */
export type Grouping = 'section' | 'path' | 'parent' | 'class';

export interface Collection {
  readonly grouping: Grouping;
  readonly texts: readonly string[];
}

export interface LookAlike extends ElementFacts {
  /** It had the target's name, so its context is kept too. */
  readonly twin?: boolean | undefined;
  readonly collection?: Collection | undefined;
}

/** For a collection, the facts are those that its members share. */
export interface Fingerprint extends ElementFacts {
  readonly screen: Screen;
  readonly lookAlikes?: readonly LookAlike[] | undefined;
  /** Kept only where the locator names a position. */
  readonly position?: Partial<Position> | undefined;
  /** Its place among all elements with its tag and classes, which may be in several lists or in none. Kept like `position`. */
  readonly rank?: Partial<Position> | undefined;
  readonly collection?: Collection | undefined;
  /** Classes elsewhere on the page that had the prefix of one in the locator. Kept only for checks. */
  readonly prefixed?: readonly string[] | undefined;
}

/** An element, or a collection, that is on the page now. */
export interface Candidate extends ElementFacts {
  /** Names the element within its document. */
  readonly ref: number;
  /** Refs of the other candidates that contain this one. */
  readonly inside?: readonly number[] | undefined;
  readonly position?: Position | undefined;
  readonly rank?: Position | undefined;
  /** Its rank within the part of the page that was searched. */
  readonly rankInScope?: Position | undefined;
  readonly collection?: Collection | undefined;
  /** The texts closest to it in reading order, whatever box they are in. */
  readonly vicinity?: readonly string[] | undefined;
  /** The states that it declares other than by class, such as `selected`. */
  readonly states?: readonly string[] | undefined;
  /** Classes and states of its ancestors. */
  readonly ancestorStates?: readonly string[] | undefined;
  readonly disabled?: boolean | undefined;
  /** It shows, but is hidden from assistive technology, and so from a locator that names a role. */
  readonly ariaHidden?: boolean | undefined;
  /** It is in a live region, as a passing message is. */
  readonly announced?: boolean | undefined;
  /** It is a field of a form that the browser itself posts. */
  readonly isPosted?: boolean | undefined;
  /** The kind of input that it takes. */
  readonly accepts?: Input | undefined;
}

export type Input = 'text' | 'option' | 'tick' | 'file';

/** One look at a frame. */
export interface Sighting {
  readonly screen: Screen;
  readonly candidates: readonly Candidate[];
  /** Those of the sought element's surrounding texts that are still somewhere on the page. */
  readonly remainingTexts: readonly string[];
}
