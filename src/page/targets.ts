import type { PageTargets } from '../model/page-api.js';
import type { StepUse } from '../model/step.js';
import { refOf } from './refs.js';
import { inputOf, nameOf, roleOf } from './role.js';
import { isNoTarget } from './shortlist.js';
import { isInView, toBox } from './survey.js';
import { hasOwnText, textOf } from './text.js';
import { ancestorsOf, elementsUnder, is, isRendered } from './tree.js';
import { isClickable, isCovered, isLabelOfUsableControl, isOperable } from './widgets.js';

const MAX_TARGETS = 500;

/** The elements in the viewport that a person could point at for a step. */
export function targetsInView({ kind, needs }: Pick<StepUse, 'kind' | 'needs'>): PageTargets {
  const fits = (element: Element): boolean => {
    if (needs && needs !== 'pointer') return inputOf(element) === needs;
    if (kind !== 'action') return hasOwnText(element) || isOperable(element) || !!roleOf(element);
    if (isClickable(element)) return !isLabelOfUsableControl(element);
    return hasOwnText(element) && !ancestorsOf(element).some((above) => is(above, 'a, button, label'));
  };
  const elements = elementsUnder(document).filter(
    (element) =>
      isInView(element.getBoundingClientRect()) &&
      !isNoTarget(element) &&
      !is(element, 'html, body, main') &&
      isRendered(element) &&
      fits(element) &&
      // The input of a switch often lies under its own paint.
      (needs === 'tick' || !isCovered(element)),
  );
  return {
    scroll: [scrollX, scrollY],
    elements: elements.slice(0, MAX_TARGETS).map((element) => ({
      ref: refOf(element),
      tag: element.localName,
      role: roleOf(element),
      name: nameOf(element) || (inputOf(element) ? '' : textOf(element)),
      box: toBox(element.getBoundingClientRect()),
    })),
  };
}
