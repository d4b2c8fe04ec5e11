import { type Chain, link, type Link, printChain } from '../../model/chain.js';
import { also, type Claim, linksOf, type Segment } from './segment.js';
import type { Branch } from './segments.js';

/** How a locator depends on a part of another one that broke. */
export interface Overlap {
  /** The shared part stands for the other locator's own target, not for something around it. */
  readonly atTarget: boolean;
  /** The other locator narrows the shared part, or this one does so differently: all similar elements are meant. */
  readonly widened: boolean;
  /** What this locator goes on to say, starting from the shared part. */
  readonly rest: Chain;
}

const selectorsOf = ({ baseClaims }: Segment): string[] =>
  baseClaims.flatMap((claim) => ('selector' in claim ? claim.selector : []));

const wordingsOf = ({ baseClaims }: Segment): string[] =>
  baseClaims.flatMap((claim) => (claim.kind === 'text' ? claim.written.toLowerCase() : []));

const printed = (segments: readonly Segment[]): string => printChain(linksOf(segments));

/** Whether `segment` is written on top of `other`: `li.item.done` is built on `li.item`. */
function buildsOn(segment: Segment, other: Segment): boolean {
  if (printChain([segment.base]) === printChain([other.base])) return true;
  const isMark = (claim: Claim): boolean =>
    claim.kind === 'class' || claim.kind === 'data' || (claim.kind === 'identifier' && claim.distinctive);
  const marks = other.baseClaims.filter(isMark).flatMap((claim) => ('selector' in claim ? claim.selector : []));
  if (marks.length > 0) return marks.some((mark) => selectorsOf(segment).includes(mark));
  const wording = wordingsOf(other).join();
  return wording !== '' && wording === wordingsOf(segment).join();
}

function extraLinks(segment: Segment, other: Segment): Link[] {
  if (printChain([segment.base]) === printChain([other.base])) return [];
  return segment.baseClaims.flatMap((claim): Link[] => {
    if (claim.kind === 'text' && wordingsOf(other).includes(claim.written.toLowerCase())) return [];
    if ('link' in claim) return claim.link ? [claim.link] : [];
    const isExtra = (claim.kind === 'class' || claim.kind === 'data') && !selectorsOf(other).includes(claim.selector);
    if (!isExtra) return [];
    return [
      claim.selector.startsWith('xpath=') ? link('locator', claim.selector) : also(link('locator', claim.selector)),
    ];
  });
}

/** `resolved` is how many leading segments of `broken` still match. */
export function overlapWith(branch: Branch, broken: Branch, resolved: number): Overlap | undefined {
  const target = broken.at(-1);
  const targetAt = target ? branch.findLastIndex((segment) => buildsOn(segment, target)) : -1;
  const leadsAlike = targetAt >= 0 && printed(branch.slice(0, targetAt)) === printed(broken.slice(0, -1));
  // Where only the target's own segment broke, it is broken wherever it is written.
  const atTarget = targetAt >= 0 && (leadsAlike || resolved === broken.length - 1);
  const [index, other] = atTarget
    ? [targetAt, target]
    : [branch.findIndex((segment) => broken[resolved] && buildsOn(segment, broken[resolved])), broken[resolved]];
  const shared = branch[index];
  if (!shared || !other) return undefined;
  const isSame = printed(branch.slice(0, index + 1)) === printed(atTarget ? broken : broken.slice(0, resolved + 1));
  const after = linksOf(branch.slice(index + 1));
  if (isSame) return { atTarget, widened: false, rest: after };
  const keepsLead = index > 0 && (leadsAlike ? resolved >= index : atTarget);
  const within = keepsLead ? [link('and', { chain: [...linksOf(branch.slice(0, index)), link('locator', '*')] })] : [];
  return { atTarget, widened: true, rest: [...within, ...extraLinks(shared, other), ...shared.refinements, ...after] };
}
