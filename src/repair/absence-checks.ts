import { marksIn, marksOn, replaceMark } from '../match/chain/marks.js';
import { type Chain, type Link, sameLink } from '../model/chain.js';
import type { RanStep } from '../model/trial.js';
import type { Heal } from '../model/records.js';
import { difference, isQuery, samePlace, sameShape } from '../source/rewrite-locator.js';

/** A check of absence that is built on what broke passes for ever, unless it is repaired too. */
export function leansOn({ locator }: RanStep, heal: Heal, better: Chain): boolean {
  const broken = difference(heal.locator, better).old.filter(isQuery);
  const kept = [...marksIn(better), ...(heal.present ? marksOn(heal.present) : [])];
  const lost = marksIn(heal.locator).filter((mark) => !kept.includes(mark));
  return (
    locator.some((own) => broken.some((other) => sameLink(own, other))) ||
    marksIn(locator).some((mark) => lost.includes(mark))
  );
}

/** The absence check's locator, changed as the healed one is. Undefined where that would be a guess. */
export function followerOf(locator: Chain, healed: Chain, better: Chain): Chain | undefined {
  if (
    healed.every((own, index) => sameLink(own, locator[index])) &&
    (locator.length === healed.length || sameShape(healed, better))
  )
    return [
      ...better.map((own, index) => withPlace(own, healed[index], locator[index])),
      ...locator.slice(healed.length),
    ];
  if (healed.length !== better.length) return undefined;
  const swaps = healed.flatMap((old, index) =>
    sameLink(old, better[index])
      ? []
      : { old, next: better[index] as Link, isTarget: !healed.slice(index + 1).some(isQuery) },
  );
  const followed = locator.map((own): Link | undefined => {
    const swap = swaps.find(({ old }) => sameLink(old, own));
    if (swap)
      return sameShape([swap.old], [swap.next]) || swap.old.method === swap.next.method || !swap.isTarget
        ? swap.next
        : undefined;
    return swaps.reduce<Link | undefined>((result, { old, next }) => result && swapMark(result, old, next), own);
  });
  return followed.every((own) => own !== undefined) ? followed : undefined;
}

/** A link that is kept belongs to the follower's own source. */
const withPlace = (link: Link, old: Link | undefined, own: Link | undefined): Link => ({
  ...link,
  at: old && samePlace(link, old) ? own?.at : undefined,
});

function swapMark(own: Link, old: Link, next: Link): Link | undefined {
  const lost = marksIn([old]).filter((mark) => !marksIn([next]).includes(mark));
  const gained = marksIn([next]).filter((mark) => !marksIn([old]).includes(mark));
  const shared = lost.filter((mark) => marksIn([own]).includes(mark));
  if (shared.length === 0) return own;
  if (lost.length > 1 || gained.length !== 1) return undefined;
  return replaceMark([own], lost[0] ?? '', gained[0] ?? '')[0];
}
