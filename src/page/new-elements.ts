import type { StepKind } from '../model/step.js';
import { elementsUnder, isRendered } from './tree.js';

/** What was on show as the last two actions began, the later first. */
let shownBefore: WeakMap<Element, string>[] = [];

const leafText = (element: Element): string => (element.firstElementChild ? '' : (element.textContent ?? ''));

/** Notes what is on show as an action begins, so that what it brings can be told from what was there. */
export function noteShown(): null {
  const shown = elementsUnder(document).filter(isRendered);
  shownBefore = [new WeakMap(shown.map((element) => [element, leafText(element)])), ...shownBefore.slice(0, 1)];
  return null;
}

/** Whether the action before a step has brought the element, or changed its text. An action has been noted itself. */
export function isNew(element: Element, step: StepKind): boolean {
  const before = shownBefore[step === 'action' ? 1 : 0];
  return !!before && isRendered(element) && before.get(element) !== leafText(element);
}
