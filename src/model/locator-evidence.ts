import type { ElementFacts } from './fingerprint.js';

/** How a page uses one class. */
export interface ClassUse {
  /** How many different tags have it. */
  readonly tags: number;
  /** The page's classes that start with the same word, itself included. */
  readonly family: readonly string[];
  /** The share of the page's elements with a class that have one of the family. */
  readonly familyShare: number;
  /** The page's text has that first word. */
  readonly isInText: boolean;
  /** What the style rules for this class alone declare, as `property: value`. */
  readonly declarations: readonly string[];
}

export interface LocatorEvidenceRequest {
  readonly ref: number;
  readonly testIdAttribute: string;
  /** The attributes that the broken locator names. */
  readonly attributes: readonly string[];
}

/** What is needed to write a locator well, and not to find the element. */
export interface LocatorEvidence {
  /** Innermost first. */
  readonly ancestors: readonly ElementFacts[];
  /** Those of the requested attributes that the element has, with the same value on all members of a list. */
  readonly attributes: Readonly<Record<string, string>>;
  /** For the classes of the element and its ancestors. */
  readonly classes: Readonly<Record<string, ClassUse>>;
}
