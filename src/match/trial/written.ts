// What the test wrote still holds in a trial, and goes on into the locator that is written for it.
import { type Link, link, printChain } from '../../model/chain.js';
import type { WideCandidate } from '../../model/wide-search.js';
import { also, type Claim, type Segment } from '../chain/segment.js';
import { withoutGenerated } from '../hooks/words.js';
import { type Clues, ownIdentifierIn, wordsIn } from './clues.js';
import { areOfOneFamily, declaredStateFor, widgetRoleOf } from './kinds.js';
import type { Ranked } from './ranked.js';

const mapClaims = (segment: Segment, change: (claim: Claim) => Claim | Claim[]): Segment => ({
  ...segment,
  baseClaims: segment.baseClaims.flatMap(change),
});

/** The browser draws a picker for these. A library that draws its own uses a plain text field. */
const HAS_NATIVE_PICKER = /\[type=["']?(?:date|time|datetime-local|month|week|number|search)["']?\]/;

/** An attribute that only identifies may be renamed. Without memory, a position among siblings is tested as written. */
export const asTestedInTrial = (segments: readonly Segment[], hasMemory: boolean): Segment[] =>
  segments.map((segment) =>
    mapClaims(segment, (claim) => {
      if (claim.kind === 'state' && !claim.negative && HAS_NATIVE_PICKER.test(printChain([claim.link])))
        return { kind: 'identifier', selector: '[type]', distinctive: false };
      const hook = ownIdentifierIn(claim);
      if (hook && !/\d/.test(hook.value))
        return { kind: 'identifier', selector: `[${hook.attribute}]`, distinctive: true };
      return claim.kind === 'position' && claim.link && !hasMemory ? { kind: 'state', link: claim.link } : claim;
    }),
  );

/** A control is still meant if it has the written name under a kindred role, or the name that a commit gave it. */
export function mayBeRenamed(
  { candidate, keepsWording, replacement }: Ranked,
  { role }: Clues,
  target: Segment,
): boolean {
  const now = widgetRoleOf(candidate);
  const namesControl = /^getBy(?:Role|Label|Placeholder)$/.test(target.base.method) && !!candidate.isClickable;
  return namesControl && (!role || role === now || areOfOneFamily(role, now)) && (keepsWording || !!replacement);
}

export const withoutWording = (target: Segment): Segment =>
  mapClaims(target, (claim) => (claim.kind === 'text' ? [] : claim));

function linkForState(word: string, candidate: WideCandidate): Link | undefined {
  const { classes = [], attributes = {}, testIdsInside = [], role } = candidate;
  const says = (name: string): boolean => wordsIn(name).includes(word) && /^[\w-]+$/.test(name);
  const declared = declaredStateFor(word, candidate);
  const [attribute] = Object.entries(attributes).filter(([name, value]) => name.startsWith('data-') && says(value));
  const [part] = testIdsInside.filter(says);
  const [own] = classes.filter((name) => says(name) && withoutGenerated(name) === name);
  const selector =
    declared ?? (attribute ? `[${attribute[0]}="${attribute[1]}"]` : part ? undefined : own && `.${own}`);
  if (role && declared === '[aria-selected="true"]') return also(link('getByRole', role, { selected: true }));
  if (selector) return also(link('locator', selector));
  return part ? link('filter', { has: { chain: [link('getByTestId', part)] } }) : undefined;
}

/** `.tab-active` and `.toast-error` check a state. Found another way, the subject must still be asked for it. */
export function withKeptStates(target: Segment, candidate: WideCandidate, { states }: Clues): Segment {
  const kept = states.flatMap((word) => linkForState(word, candidate) ?? []);
  return {
    ...target,
    baseClaims: [...target.baseClaims, ...kept.map((test): Claim => ({ kind: 'state', link: test }))],
  };
}
