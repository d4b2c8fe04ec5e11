import { useOf } from '../browser/dispatch.js';
import type { RouteContext } from '../browser/route-context.js';
import { locateTarget } from '../browser/locate-target.js';
import type { Route, RouteStep } from '../route.js';

const usesParameter = ({ call, target }: RouteStep, { parameters }: Route): boolean =>
  parameters.some((name) => JSON.stringify([call, target?.fingerprint]).includes(`{${name}}`));

/**
 * The steps that count as broken when the step at `lost` finds no element: those repaired in this run, that one, and
 * later ones whose elements used to be on the page by now. Once a parameter is in play, a missing element may only
 * mean that the site has no such record, so then only repairs count.
 */
export async function brokenSteps(
  context: RouteContext,
  route: Route,
  lost: number,
  repaired: ReadonlySet<number>,
): Promise<number> {
  const { steps } = route;
  if (steps.slice(0, lost).some((step) => usesParameter(step, route))) return repaired.size;
  const broken = new Set(repaired);
  for (const [index, step] of steps.entries()) {
    const { target, call, when } = step;
    if (index < lost || !target || when || target.shownBy >= lost) continue;
    if (usesParameter({ ...step, call: undefined }, route)) continue;
    const found = index === lost ? undefined : await locateTarget(context, target, useOf(call), true);
    if (!found || (!found.spot && !found.isThere)) broken.add(index);
  }
  // Where the only element of a short route is lost, a repair is still the cheaper way.
  return broken.size > 1 ? broken.size : 0;
}
