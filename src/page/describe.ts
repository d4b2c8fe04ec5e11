import type { Candidate, Screen } from '../model/fingerprint.js';
import { attributesOf, classesOf, outlineOf, statesOf } from './attributes.js';
import { iconOf } from './icon.js';
import { itemAround, itemOf } from './items.js';
import { isLive, labelOf, nearTexts, vicinityOf, wordsBeside } from './neighbours.js';
import { refOf } from './refs.js';
import { hostOf, inputOf, isControl, isDisabled, nameOf, roleOf } from './role.js';
import { columnOf, dialogAround, dialogTitle, landmarkOf, levelOf, sectionsOf, visibleHeadings } from './sections.js';
import { hasLetters, textOf } from './text.js';
import { ancestorsOf, is, isRendered } from './tree.js';

const TRAIL_LENGTH = 3;
const SCREEN_HEADINGS = 5;
const MESSAGE_DEPTH = 4;

/** What an element is, without where it stands. */
export function sketchElement(element: Element, testIdAttribute: string): Candidate {
  const name = nameOf(element);
  const text = textOf(element);
  const namesItself = inputOf(element)
    ? name !== '' && name !== element.getAttribute('placeholder')
    : isControl(element) && hasLetters(name);
  return {
    ref: refOf(element),
    tag: element.localName,
    role: roleOf(element),
    name,
    text,
    label: namesItself ? undefined : labelOf(element),
    icon: iconOf(element),
    attributes: attributesOf(element, testIdAttribute),
    classes: classesOf(element),
    column: columnOf(element),
  };
}

/** A target is told from its sibling items; a candidate brings what the vetoes need to judge it. */
export function describeElement(
  element: Element,
  testIdAttribute: string,
  as: 'target' | 'look-alike' | 'candidate',
): Candidate {
  const host = hostOf(element);
  const dialog = dialogAround(element);
  const ancestors = ancestorsOf(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  const facts: Candidate = {
    ...sketchElement(element, testIdAttribute),
    hostRole: host && roleOf(host),
    trail: ancestors.slice(0, TRAIL_LENGTH).map(outlineOf),
    item: itemOf(element, as === 'target'),
    sections: sectionsOf(element),
    dialog: dialog && dialogTitle(dialog, element),
    landmark: landmarkOf(element),
    near: nearTexts(element),
    hidden: !isRendered(element) || undefined,
    box: [Math.round(x + scrollX), Math.round(y + scrollY), Math.round(width), Math.round(height)],
    beside: as === 'look-alike' ? undefined : wordsBeside(element),
  };
  if (as !== 'candidate') return facts;
  return {
    ...facts,
    vicinity: vicinityOf(element),
    states: statesOf(element),
    ancestorStates: [...new Set(ancestors.slice(0, 8).flatMap((node) => [...classesOf(node), ...statesOf(node)]))],
    disabled: isDisabled(element) || undefined,
    ariaHidden: [element, ...ancestors].some((node) => is(node, '[aria-hidden=true]')) || undefined,
    accepts: inputOf(element),
    isPosted: (!!inputOf(element) && ancestors.some((node) => is(node, 'form[method=post i]'))) || undefined,
    announced: [element, ...ancestors.slice(0, MESSAGE_DEPTH)].some(isLive) || undefined,
  };
}

export function describeScreen(): Screen {
  const headings = visibleHeadings(document)
    .slice(0, 30)
    .filter((heading) => !dialogAround(heading));
  const main = headings.find((heading) => levelOf(heading) === 1);
  const others = headings.filter((heading) => heading !== main && !itemAround(heading)?.matches('li, tr, article'));
  return {
    path: location.href,
    language: document.documentElement.lang.split('-')[0]?.toLowerCase(),
    heading: main && textOf(main),
    headings: others.slice(0, SCREEN_HEADINGS).map(textOf).filter(Boolean),
  };
}
