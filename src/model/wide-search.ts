import type { Candidate, Fingerprint, Sighting } from './fingerprint.js';
import type { StepUse } from './step.js';

/** A trial's look at the page. It needs no memory, and takes in more than an ordinary run may heal to. */
export interface WideSearchRequest {
  readonly testIdAttribute: string;
  readonly where: 'document' | 'inside' | 'among';
  readonly use: Pick<StepUse, 'kind' | 'needs' | 'collection'>;
  /** Beginnings of words that the element, or something around it, may have. */
  readonly stems: readonly string[];
  /** Texts that a container of the element holds. */
  readonly containerTexts: readonly string[];
  /** Refs of what variants of the broken locator match. */
  readonly variants: readonly number[];
  readonly hint?: Fingerprint | undefined;
}

export interface WideCandidate extends Candidate {
  /** For each ancestor, innermost first: its hooks. */
  readonly hooksAbove?: readonly string[] | undefined;
  readonly rolesAbove?: readonly string[] | undefined;
  /** The hooks of a small element's parts. */
  readonly hooksInside?: readonly string[] | undefined;
  readonly testIdsInside?: readonly string[] | undefined;
  /** The one control that it wraps or labels. */
  readonly control?: { readonly role?: string | undefined; readonly name?: string | undefined } | undefined;
  /** Selectors for the states that it declares, such as `[aria-current="page"]`. */
  readonly declaredStates?: readonly string[] | undefined;
  /** It has appeared, or its text has changed, since the test's last action began. */
  readonly isNew?: boolean | undefined;
  /** Something else would get a click that is aimed at it. */
  readonly isCovered?: boolean | undefined;
  readonly isClickable?: boolean | undefined;
  readonly submitsForm?: boolean | undefined;
  readonly opensPopup?: boolean | undefined;
  /** It is, or is part of, the row of a table's column headers. */
  readonly isHeader?: boolean | undefined;
  /** How much text its smallest ancestor with all the container texts has. */
  readonly containerSize?: number | undefined;
  /** The indexes of the request's variants that match it. */
  readonly variants?: readonly number[] | undefined;
}

export interface WideSighting extends Sighting {
  readonly candidates: readonly WideCandidate[];
  /** The distinct classes of the page, without their generated parts. */
  readonly classes?: readonly string[] | undefined;
}
