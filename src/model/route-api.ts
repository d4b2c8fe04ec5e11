export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** What stands in place of the rows. */
  readonly notice?: string | undefined;
}

export interface Reading {
  readonly text: string;
  readonly table?: Table | undefined;
  readonly isPassword: boolean;
  /** It is struck through, as an old price is. */
  readonly isStruck: boolean;
  /** How many entries it has, if it is a list that is no table. */
  readonly entries?: number | undefined;
  /** How many rows a table says that it has, drawn or not. */
  readonly declaredRows?: number | undefined;
  /** It is announced, or styled, as a message to the user. */
  readonly isMessage?: boolean | undefined;
}

/**
 * Something that the page says. A `refusal` is about a field's value, an `error` is marked or worded as one, and a
 * `message` is marked as neither good nor bad. `empty` says that there is nothing to show, and a `remark` is plain text.
 */
export interface Notice {
  readonly kind: 'refusal' | 'error' | 'message' | 'empty' | 'remark';
  readonly text: string;
  readonly ref: number;
}

/** A row of a table, with its texts that are marked or worded as errors. */
export interface Row {
  /** Its first other text. Empty for a row that holds no record, such as one with a single cell. */
  readonly key: string;
  readonly errors: readonly Notice[];
}

/** A control or a short text near a list. */
export interface PagerPart {
  readonly ref: number;
  readonly text: string;
  /** It is a control, and is enabled. */
  readonly isOperable?: boolean | undefined;
  /** Its markup says so. */
  readonly isCurrent?: boolean | undefined;
  readonly isNext?: boolean | undefined;
  /** It stands in what the markup calls a pager, or links to the same list with another number. */
  readonly isInPager?: boolean | undefined;
}

/** In the numbers that the page was stamped with. */
export interface Age {
  /** The step after which the element was first on show. */
  readonly shownBy: number;
  /** The last step that changed anything in it. */
  readonly writtenBy: number;
}

/** What agents and routes ask of a page, beyond what tests do. */
export interface RouteApi {
  /** What each element is about, to notice one that was reused for another row. Null for one that is gone. */
  identify(elements: readonly Element[], refs: readonly number[]): (string | null)[];
  read(elements: readonly Element[], ref: number): Reading | null;
  /** Puts everything that changed since the last stamp down to this step. */
  stamp(elements: readonly Element[], step: number): null;
  ageOf(elements: readonly Element[], ref: number): Age | null;
  /** The texts of the element's row or card, each with its column. */
  rowOf(elements: readonly Element[], ref: number): { text: string; column?: string | undefined }[] | null;
  notices(elements: readonly Element[], request: null): Notice[];
  rows(elements: readonly Element[], request: null): Row[];
  /** The subheading that is the name of the page's record, if there is one. */
  recordTitle(elements: readonly Element[], request: null): string | null;
  pagerOf(elements: readonly Element[], ref: number): PagerPart[] | null;
  scrollToEnd(elements: readonly Element[], ref: number): null;
  /** The cell or definition whose value the element is a part of, or else the element. */
  valueAround(elements: readonly Element[], ref: number): number | null;
  /** What is chosen in the page's lists, tabs, tick boxes and sortable columns, by their names, as far as it may bear on the element. */
  choices(elements: readonly Element[], ref: number): Record<string, string> | null;
}
