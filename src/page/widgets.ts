// Component libraries build one control from several elements. These functions go by role and behaviour alone.
import type { WideCandidate, WideSearchRequest } from '../model/wide-search.js';
import { attributesOf, classesOf } from './attributes.js';
import { isNew } from './new-elements.js';
import { inputOf, isControl, nameOf, roleOf } from './role.js';
import { ancestorsOf, elementsUnder, is, isRendered, parentOf } from './tree.js';

const LEVELS_ABOVE = 12;
/** An element with more parts than this is a region, and not one widget. */
const MAX_PARTS = 16;
const OPERABLE =
  'a, summary, label, [onclick], [tabindex]:not([tabindex="-1"]), [role=combobox], [role=treeitem], [aria-haspopup]';
const DECLARED_STATES = ['selected', 'current', 'checked', 'pressed', 'expanded', 'invalid'].map(
  (state) => `aria-${state}`,
);

/** Cheap enough to ask of every element. */
export const isOperable = (element: Element): boolean =>
  is(element, OPERABLE) || isControl(element) || !!inputOf(element);

/** A select that the page draws itself. */
export const opensList = (element: Element): boolean =>
  is(element, ':is([role=combobox], [aria-haspopup=listbox]):not(select)');

const hasPointerCursor = (element: Element | undefined): boolean =>
  !!element && getComputedStyle(element).cursor === 'pointer';

export const isClickable = (element: Element): boolean =>
  isOperable(element) || (hasPointerCursor(element) && !hasPointerCursor(parentOf(element)));

const partsOf = (element: Element): readonly Element[] =>
  element.childElementCount <= MAX_PARTS && elementsUnder(element).length <= MAX_PARTS ? elementsUnder(element) : [];

export function controlOf(element: Element): Element | undefined {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (isControl(element) || inputOf(element)) return undefined;
  const controls = partsOf(element).filter(
    (part) => part.localName !== 'label' && (isControl(part) || inputOf(part) || roleOf(part) === 'combobox'),
  );
  const exposed = controls.filter((control) => !is(control, '[aria-hidden=true]'));
  return exposed.length === 1 ? exposed[0] : undefined;
}

/** The nearest ancestor with a test id, if that is small enough to be one widget. */
export function widgetAround(element: Element, testIdAttribute: string): Element | undefined {
  const holder = ancestorsOf(element).find((each) => each.hasAttribute(testIdAttribute));
  return holder && partsOf(holder).length > 0 ? holder : undefined;
}

export function isCovered(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  if (width <= 1 || height <= 1 || element.closest('[inert]')) return true;
  const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x + width / 2, y + height / 2);
  // What lies outside the viewport or a scrolling box may be free once it is scrolled to.
  return !!hit && !hit.contains(element) && !element.contains(hit) && !isScrolledAway(element);
}

/** A label stands in only for a control that cannot be reached itself, as the input behind a switch often cannot. */
export const isLabelOfUsableControl = (element: Element): boolean =>
  element instanceof HTMLLabelElement &&
  !!element.control &&
  isRendered(element.control) &&
  (inputOf(element) !== 'tick' || !isCovered(element.control));

const isScrolledAway = (element: Element): boolean =>
  ancestorsOf(element).some((box) => {
    const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
    return box.scrollHeight > box.clientHeight && (inner.top < outer.top || inner.bottom > outer.bottom);
  });

function containerSizeOf(element: Element, texts: readonly string[]): number | undefined {
  const holdsAll = (box: Element): boolean => {
    const text = (box.textContent ?? '').toLowerCase();
    return texts.every((wanted) => text.includes(wanted.toLowerCase()));
  };
  return texts.length > 0 ? ancestorsOf(element).find(holdsAll)?.textContent?.trim().length : undefined;
}

/** What a trial needs to know of an element beyond its description. */
export function widgetFacts(
  element: Element,
  { testIdAttribute, containerTexts, use }: WideSearchRequest,
): Partial<WideCandidate> {
  const hooksOf = (each: Element): string[] => [
    ...Object.values(attributesOf(each, testIdAttribute)),
    ...classesOf(each),
  ];
  const above = ancestorsOf(element).slice(0, LEVELS_ABOVE);
  const control = controlOf(element);
  const isShown = isRendered(element);
  return {
    hooksAbove: above.map((each) => [each.localName, ...hooksOf(each)].join(' ')),
    rolesAbove: above.flatMap((each) => roleOf(each) ?? []),
    hooksInside: [...new Set(partsOf(element).flatMap(hooksOf))],
    testIdsInside: partsOf(element).flatMap((part) => part.getAttribute(testIdAttribute) ?? []),
    control: control && { role: roleOf(control), name: nameOf(control) },
    declaredStates: [...DECLARED_STATES, 'data-state'].flatMap((name) => {
      const value = element.getAttribute(name) ?? 'false';
      return value !== 'false' && /^[a-z-]+$/.test(value) ? `[${name}="${value}"]` : [];
    }),
    ...(use.needs === 'option' && opensList(element) && { accepts: 'option' }),
    isNew: isNew(element, use.kind) || undefined,
    isCovered: (isShown && isCovered(element)) || undefined,
    isClickable: isClickable(element) || undefined,
    submitsForm: is(element, 'form :is(button:not([type]), [type=submit])') || undefined,
    opensPopup: is(element, '[aria-haspopup]:not([aria-haspopup=false])') || undefined,
    isHeader: !!element.closest('thead') || !!element.querySelector(':scope > [role=columnheader]') || undefined,
    containerSize: containerSizeOf(element, containerTexts),
  };
}
