import { type Chain, link, type Link } from '../../model/chain.js';
import type { Position } from '../../model/fingerprint.js';
import { isTestHook } from '../tokens.js';

/** One thing that a locator says about an element. `link` tests it on an element that was found another way. */
export type Claim =
  | { readonly kind: 'identifier'; readonly selector: string; readonly distinctive: boolean }
  | { readonly kind: 'class'; readonly selector: string; readonly name: string }
  | { readonly kind: 'data'; readonly selector: string; readonly name: string; readonly value: string }
  | { readonly kind: 'role'; readonly selector: string; readonly role: string }
  | { readonly kind: 'text'; readonly link: Link; readonly written: string }
  | { readonly kind: 'state'; readonly link: Link; readonly negative?: boolean }
  /** `index` is a place among the locator's own matches, as `nth` gives it. */
  | { readonly kind: 'position'; readonly from: keyof Position; readonly index?: number; readonly link?: Link }
  /** One side of `and`: it binds as long as it still matches something. */
  | { readonly kind: 'conjunct'; readonly chain: Chain }
  /** A selector that we cannot read, and so cannot vouch for. */
  | { readonly kind: 'opaque'; readonly selector: string };

/** The part of a locator that stands for one element on the way to the target. */
export interface Segment {
  /** Relative to the segment before. */
  readonly base: Link;
  /** Links that narrow the base's matches, such as `filter` and `nth`. */
  readonly refinements: Chain;
  readonly baseClaims: readonly Claim[];
  readonly refinementClaims: readonly Claim[];
  /** It is reached through a parent or sibling, so the segment before does not contain it. */
  readonly sideways?: boolean | undefined;
  /** It is the last segment of a call in the test, not the middle of a selector. */
  readonly endsLink?: boolean | undefined;
}

export const segment = (base: Link, baseClaims: readonly Claim[], sideways = false): Segment => ({
  base,
  baseClaims,
  refinements: [],
  refinementClaims: [],
  sideways,
});

export const claimsOf = ({ baseClaims, refinementClaims }: Segment): Claim[] => [...baseClaims, ...refinementClaims];

export const claimsOfKind = <Kind extends Claim['kind']>(
  segments: readonly Segment[],
  kind: Kind,
): Extract<Claim, { kind: Kind }>[] =>
  segments.flatMap(claimsOf).filter((claim): claim is Extract<Claim, { kind: Kind }> => claim.kind === kind);

/** Without `div` and `span`, which say nothing about what an element is. */
export const tagsIn = (segment: Segment): string[] =>
  claimsOfKind([segment], 'identifier').flatMap(({ selector, distinctive }) =>
    !distinctive && /^(?!div$|span$)[a-z][\w-]*$/i.test(selector) ? selector.toLowerCase() : [],
  );

export const linksOf = (segments: readonly Segment[]): Chain =>
  segments.flatMap(({ base, refinements }) => [base, ...refinements]);

/** What a segment says of one kind, as links that narrow a locator. */
export const testsIn = (segment: Segment, kind: 'state' | 'text'): Link[] =>
  claimsOf(segment).flatMap((claim) => (claim.kind === kind ? claim.link : []));

/** The same for all that narrows a collection: states and texts in the selector, and the filters after it. */
export function filtersOf(segment: Segment): Link[] {
  const selector = { ...segment, refinementClaims: [] };
  return [...testsIn(selector, 'state'), ...testsIn(selector, 'text'), ...segment.refinements];
}

export const also = (other: Link): Link => link('and', { chain: [other] });

const IDENTIFYING =
  /^(?:id|name|for|style|on\w+|formcontrolname|ng-.*|v-.*|aria-(?:labelledby|describedby|controls|owns))$/;
const NAMING = /^(?:aria-label|placeholder|title|alt)$/;

/** What a test says by writing an attribute. Whatever is not known to merely identify is a state. */
export function attributeClaims(name: string, value: string | undefined, selector: string, test: Link): Claim[] {
  if (name === 'class')
    return (value ?? '')
      .split(/\s+/)
      .filter(Boolean)
      .map((part) => ({ kind: 'class', name: part, selector }));
  if (name === 'role' && value) return [{ kind: 'role', role: value, selector }];
  if (NAMING.test(name)) return [{ kind: 'text', link: test, written: value ?? '' }];
  if (IDENTIFYING.test(name) || isTestHook(name)) return [{ kind: 'identifier', selector, distinctive: true }];
  const isFlag = /^(?:true|false)?$/.test(value ?? '');
  return name.startsWith('data-') && !isFlag
    ? [{ kind: 'data', name, value: value ?? '', selector }]
    : [{ kind: 'state', link: test }];
}

/** Whether an attribute holds a hook, as against a text or a state that the browser acts on. */
export const namesElement = (attribute: string): boolean =>
  attribute === 'class' ||
  attribute.startsWith('data-') ||
  isTestHook(attribute) ||
  (IDENTIFYING.test(attribute) && !/^(?:style|on\w+)$/.test(attribute));

export const isNamingAttribute = (attribute: string): boolean => NAMING.test(attribute);

/** The browser defines the values of these, so no redesign renames one. One that is missing here only costs a heal. */
const BROWSERS_OWN =
  /^(?:type|role|aria-.*|tabindex|contenteditable|draggable|hidden|disabled|checked|selected|style)$/;

/** Whether an attribute that is no hook holds something that the app's author chose, as `href` and `title` do. */
export const holdsAuthorsValue = (attribute: string): boolean =>
  !namesElement(attribute) && (NAMING.test(attribute) || !BROWSERS_OWN.test(attribute));
