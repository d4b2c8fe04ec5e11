// The one list of what a page shows. English steps, the planner, agents and routes all read it.
import type { Inventory, ListedElement } from '../model/inventory.js';
import { attributesOf, classesOf, statesOf } from './attributes.js';
import { iconOf } from './icon.js';
import { itemOf } from './items.js';
import { labelOf } from './neighbours.js';
import { chosenIn } from './read.js';
import { refOf } from './refs.js';
import { inputOf, isControl, isDialog, isDisabled, isHeading, nameOf, roleOf } from './role.js';
import { columnOf, dialogAround, dialogTitle, levelOf, sectionsOf } from './sections.js';
import { textOf, tidy } from './text.js';
import { childNodesOf, elementsUnder, isRendered, parentOf, is } from './tree.js';

const WITHOUT_PARTS = new Set(['svg', 'select', 'textarea', 'iframe']);
const NAMED =
  '[aria-label], [aria-labelledby], fieldset, table, figure, img, th, [role=img], [role=columnheader], [role=treeitem]';
const STATES = ['selected', 'pressed', 'checked', 'current', 'expanded', 'haspopup', 'required'];

/** A longer text is more than the name of what is clicked, and may change while the element stays. */
const SHORT_TEXT = 80;

export function inventory(testIdAttribute: string): Inventory {
  // This refuses a page that is over the limit.
  elementsUnder(document);
  const places = new Map<Element, number>();
  const shown: (readonly [Element, parent: number | undefined])[] = [];
  const visit = (element: Element, parent: number | undefined): void => {
    const listed = isOnShow(element) || isOperatedUnseen(element);
    if (!listed && getComputedStyle(element).display === 'none') return;
    if (listed) places.set(element, shown.push([element, parent]) - 1);
    if (WITHOUT_PARTS.has(element.localName)) return;
    for (const child of Array.from(childNodesOf(element)))
      if (child instanceof Element) visit(child, places.get(element) ?? parent);
  };
  if (document.body) visit(document.body, undefined);
  return {
    title: document.title,
    elements: shown.map(([element, parent]) => ({ parent, ...factsOf(element, testIdAttribute, places) })),
  };
}

export function isOnShow(element: Element): boolean {
  if (!isRendered(element) || is(element, 'input[aria-hidden=true]')) return false;
  const { width, height } = element.getBoundingClientRect();
  // A box without a size can still hold others that float out of it, unless it clips them.
  return (
    (width > 0 && height > 0) ||
    element === document.body ||
    ((element.childElementCount > 0 || element.shadowRoot !== null) && !roleOf(element)) ||
    isDialog(element) ||
    is(element, 'ul, ol, table, tbody, [role=list]') ||
    (!!roleOf(element) && getComputedStyle(element).display === 'contents')
  );
}

const labelsOf = (element: Element): Element[] => Array.from((element as HTMLInputElement).labels ?? []);

function isOperatedUnseen(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  return element.type === 'file' || (inputOf(element) === 'tick' && labelsOf(element).some(isOnShow));
}

function factsOf(element: Element, testIdAttribute: string, places: ReadonlyMap<Element, number>): ListedElement {
  const style = getComputedStyle(element);
  const isLabel = element instanceof HTMLLabelElement;
  const insideEditor = (parentOf(element) as HTMLElement | undefined)?.isContentEditable;
  const accepts = isLabel || insideEditor ? undefined : inputOf(element);
  const clickable = isClickable(element);
  const control = accepts !== undefined || isOperated(element);
  const operable = accepts !== undefined || clickable || isControl(element) || roleOf(element) === 'combobox';
  const name = operable || isHeading(element) || is(element, NAMED) ? nameOf(element) : '';
  const hasOwnText = Array.from(childNodesOf(element)).some((node) => node instanceof Text && /\S/.test(node.data));
  const [red = 0, green = 0, blue = 0] = hasOwnText ? (style.color.match(/[\d.]+/g) ?? []).map(Number) : [];
  const expanded =
    element.localName === 'summary' ? String(parentOf(element)?.hasAttribute('open')) : element.ariaExpanded;
  const root = element.getRootNode();
  const unlabelled = !name || name === element.getAttribute('placeholder');
  return {
    ref: refOf(element),
    tag: element.localName,
    role: roleOf(element),
    name: name || undefined,
    text: textOf(element) || undefined,
    label:
      (accepts || roleOf(element) === 'combobox') && unlabelled
        ? (labelsOf(element).map(textOf)[0] ?? labelOf(element))
        : undefined,
    icon: operable ? iconOf(element).filter((icon) => !icon.startsWith('#')) : undefined,
    attributes: attributesOf(element, testIdAttribute),
    classes: classesOf(element),
    column: is(element, 'td, [role=cell], [role=gridcell]') ? columnOf(element) : undefined,
    hasOwnText: (hasOwnText && !accepts && !insideEditor) || undefined,
    accepts,
    isControl: control || undefined,
    wording: isDialog(element) ? dialogTitle(element, element) : control || clickable ? wordingOf(element) : undefined,
    value: accepts && valueOf(element),
    states: control ? [...new Set(statesOf(element))] : undefined,
    hidden: (accepts && !isOnShow(element)) || undefined,
    options: element instanceof HTMLSelectElement ? Array.from(element.options, (option) => option.label) : undefined,
    clickable: clickable || undefined,
    disabled: (operable && isDisabled(element)) || undefined,
    isDialog: isDialog(element) || undefined,
    floats: style.position === 'fixed' || undefined,
    labelFor: isLabel && element.control ? places.get(element.control) : undefined,
    covered: (accepts === 'tick' && isCovered(element, style)) || undefined,
    declares:
      operable || element.hasAttribute('role')
        ? STATES.filter((state) => element.hasAttribute(`aria-${state}`))
        : undefined,
    expanded: expanded ? expanded === 'true' && !element.classList.contains('collapsed') : undefined,
    host:
      root instanceof ShadowRoot && (element.localName === 'slot' || element.querySelector('slot'))
        ? places.get(root.host)
        : undefined,
    level: isHeading(element) ? levelOf(element) : undefined,
    recased: (hasOwnText && style.textTransform !== 'none') || undefined,
    focused: is(element, ':focus') || undefined,
    href:
      element instanceof HTMLAnchorElement && !/^(?:#?$|javascript:)/.test(element.getAttribute('href') ?? '')
        ? element.href
        : undefined,
    submits: is(element, 'form button:not([type]), form [type=submit]') || undefined,
    red: (red > 150 && green < red * 0.45 && blue < red * 0.45) || undefined,
    middle: middleOf(element),
  };
}

function middleOf(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2 + scrollX), Math.round(y + height / 2 + scrollY)];
}

const isOperated = (element: Element): boolean =>
  isControl(element) || /^(?:combobox|slider|treeitem)$/.test(roleOf(element) ?? '') || element.localName === 'summary';

/** A pointer is inherited, so it marks only the outermost element on show that has it. */
function isClickable(element: Element): boolean {
  if (is(element, 'summary, [onclick], [aria-sort]')) return true;
  const hasPointer = (node: Element): boolean => getComputedStyle(node).cursor === 'pointer';
  const parent = parentOf(element);
  return (
    hasPointer(element) &&
    element.localName !== 'label' &&
    !(parent && hasPointer(parent) && (!roleOf(parent) || isOnShow(parent)))
  );
}

const wordingOf = (element: Element): string =>
  nameOf(element) ||
  textOf(element) ||
  element.getAttribute('title') ||
  iconOf(element).find((name) => !name.startsWith('#')) ||
  labelOf(element) ||
  '';

function valueOf(field: Element): string | undefined {
  if (field instanceof HTMLSelectElement) return chosenIn(field);
  if (inputOf(field) !== 'text') return undefined;
  const value = (field as HTMLInputElement).value ?? (field as HTMLElement).innerText;
  return is(field, '[type=password]') && value ? '(filled)' : tidy(value);
}

function isCovered(element: Element, style: CSSStyleDeclaration): boolean {
  const { width, height } = element.getBoundingClientRect();
  return (
    labelsOf(element).some(isOnShow) && (style.opacity === '0' || width <= 1 || height <= 1 || !isRendered(element))
  );
}

/** What an element is about, to notice one that was reused for another row. */
export function identify(element: Element): string {
  const isNamed =
    isOperated(element) || !!inputOf(element) || (isClickable(element) && textOf(element).length <= SHORT_TEXT);
  const dialog = dialogAround(element);
  return JSON.stringify([
    isNamed ? wordingOf(element) : labelOf(element),
    itemOf(element, false)?.texts[0],
    columnOf(element),
    dialog ? dialogTitle(dialog, element) : sectionsOf(element)[0]?.replace(/\(\d+\)/, ''),
  ]);
}
