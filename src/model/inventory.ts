import type { ElementFacts, Input } from './fingerprint.js';

/** One element that is on show. Elements are listed in document order, and are known by their place in the list. */
export interface ListedElement extends ElementFacts {
  readonly ref: number;
  readonly parent?: number | undefined;
  /** It holds text directly. */
  readonly hasOwnText?: boolean | undefined;
  readonly accepts?: Input | undefined;
  /** It is a field, or its role says that it can be operated. */
  readonly isControl?: boolean | undefined;
  /** What a person would call a control, a dialog or what is clickable, even one without a name. */
  readonly wording?: string | undefined;
  /** What a field holds, or the option that is chosen. Never a password. */
  readonly value?: string | undefined;
  readonly states?: readonly string[] | undefined;
  /** The labels of a list's options. */
  readonly options?: readonly string[] | undefined;
  /** It looks or acts as if it could be clicked, whatever its role. */
  readonly clickable?: boolean | undefined;
  readonly disabled?: boolean | undefined;
  readonly isDialog?: boolean | undefined;
  /** It floats over the page. */
  readonly floats?: boolean | undefined;
  /** For a `label`, its field. */
  readonly labelFor?: number | undefined;
  /** A tick box that is drawn by its label, and takes no clicks itself. */
  readonly covered?: boolean | undefined;
  /** The ARIA states that it declares, true or false. */
  readonly declares?: readonly string[] | undefined;
  readonly expanded?: boolean | undefined;
  /** A heading's level. */
  readonly level?: number | undefined;
  /** A style changes the case of its letters. */
  readonly recased?: boolean | undefined;
  readonly focused?: boolean | undefined;
  /** Where a link leads, in full. */
  readonly href?: string | undefined;
  /** For a part of a web component that shows the component's content, the component. */
  readonly host?: number | undefined;
  readonly submits?: boolean | undefined;
  readonly red?: boolean | undefined;
  /** Its middle, in pixels from the top left of the document. */
  readonly middle?: readonly [x: number, y: number] | undefined;
}

export interface Inventory {
  readonly title: string;
  readonly elements: readonly ListedElement[];
}
