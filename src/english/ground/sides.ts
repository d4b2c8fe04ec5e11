import type { ViewElement } from '../../model/view.js';
import { shape } from '../read/quotes.js';

const SIDE = '(?<side>(?:top|bottom|upper|lower)(?:[ -](?:left|right))?|left|right)(?:[ -]hand)?';
const behind = shape(
  `(?<rest>.+?),? (?:at|on|in|to|near) the (?:very )?${SIDE}(?: side| corner)?(?: of the (?:page|screen))?`,
);
const inFront = shape(`the ${SIDE} (?<rest>.+)`);

/** In pixels. Closer elements stand side by side to a reader. */
const CLEAR_LEAD = 20;
/** Of the page's extent. What lies further from a side is not said to be on it. */
const MOST_FROM_SIDE = 0.6;

/** "the filter on the right" and "the left menu", each as a phrase and a side. */
export const sideOf = (phrase: string, where: 'behind' | 'in front'): { rest: string; side: string } | undefined => {
  const { rest, side } = (where === 'behind' ? behind : inFront)(phrase) ?? {};
  return rest && side ? { rest: where === 'behind' ? rest : `the ${rest}`, side: side.toLowerCase() } : undefined;
};

const extents = new WeakMap<object, readonly number[]>();

/** For each direction that the side names, how far the element is from that edge, and how far anything can be. */
function distances({ middle = [0, 0], view }: ViewElement, side: string): { away: number; extent: number }[] {
  const extent =
    extents.get(view) ??
    [0, 1].map((axis) => view.elements.reduce((most, each) => Math.max(most, each.middle?.[axis] ?? 0), 1));
  extents.set(view, extent);
  return side.split(/[ -]/).map((word) => {
    const axis = /left|right/.test(word) ? 0 : 1;
    const [at, most = 1] = [middle[axis], extent[axis]];
    return { away: /left|top|upper/.test(word) ? at : most - at, extent: most };
  });
}

export const isOnSide = (element: ViewElement, side: string): boolean =>
  distances(element, side).every(({ away, extent }) => away <= Math.max(extent * MOST_FROM_SIDE, 150));

export function nearestTo<T extends { readonly element: ViewElement }>(side: string, found: readonly T[]): T[] {
  const away = ({ element }: T): number => distances(element, side).reduce((sum, each) => sum + each.away, 0);
  const least = Math.min(...found.map(away));
  return found.filter((each) => away(each) < least + CLEAR_LEAD);
}
