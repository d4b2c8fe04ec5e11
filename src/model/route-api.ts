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
  /** The errors that the page reports. */
  complaints(elements: readonly Element[], request: null): string[];
  /** What is chosen in the page's lists, tabs, tick boxes and sortable columns, by their names. */
  choices(elements: readonly Element[], request: null): Record<string, string>;
}
