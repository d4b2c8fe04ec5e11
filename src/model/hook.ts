/** One class, or the value of another attribute, by which a locator can name an element. */
export interface Hook {
  readonly attribute: string;
  /** Empty for an attribute that is only present. */
  readonly value: string;
}

/** A hook as a test wrote it. */
export interface WrittenHook extends Hook {
  /** It matches any value that holds it, as `[class*=…]` does. */
  readonly partial?: boolean | undefined;
  /** The locator asks for elements that lack it, as `:not(…)` does. */
  readonly negated?: boolean | undefined;
}

/** A hook that is on the page now. */
export interface PageHook extends Hook {
  /** That of the first element that has it. */
  readonly tag: string;
}

export const printHook = ({ attribute, value }: Hook): string =>
  attribute === 'class'
    ? `.${value}`
    : attribute === 'id'
      ? `#${value}`
      : `[${attribute}${value && `=${JSON.stringify(value)}`}]`;

export const matchesHook = (written: WrittenHook, { attribute, value }: Hook): boolean =>
  written.attribute === attribute &&
  (written.partial || written.value === '' ? value.includes(written.value) : value === written.value);
