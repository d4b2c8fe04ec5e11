import type { Chain } from './chain.js';
import type { Inventory, ListedElement } from './inventory.js';

/** An element on show, in its tree. */
export interface ViewElement extends Omit<ListedElement, 'parent'> {
  readonly view: View;
  readonly index: number;
  /** The index after its last descendant. */
  readonly end: number;
  readonly parent?: ViewElement | undefined;
  readonly children: readonly ViewElement[];
}

/** One frame, as it was at one moment. */
export interface View {
  readonly title: string;
  /** From the page to the frame. Empty for the main frame. */
  readonly frame: Chain;
  readonly elements: readonly ViewElement[];
}

export function viewOf({ title, elements: entries }: Inventory, frame: Chain): View {
  const elements: (ViewElement & { end: number; children: ViewElement[] })[] = [];
  const view = { title, frame, elements };
  for (const [index, entry] of entries.entries()) {
    const parent = elements[entry.parent ?? -1];
    const element = { ...entry, view, index, end: index + 1, parent, children: [] };
    elements.push(element);
    parent?.children.push(element);
  }
  for (const element of elements.toReversed()) element.end = element.children.at(-1)?.end ?? element.end;
  return view;
}

/** The element and all that it holds. */
export const under = (element: ViewElement): readonly ViewElement[] =>
  element.view.elements.slice(element.index, element.end);

export const holds = (outer: ViewElement, inner: ViewElement): boolean =>
  outer.view === inner.view && outer.index <= inner.index && inner.index < outer.end;

/** The element, then its ancestors. */
export const lineOf = (element: ViewElement): ViewElement[] =>
  element.parent ? [element, ...lineOf(element.parent)] : [element];

export const innermost = (elements: readonly ViewElement[]): ViewElement[] =>
  elements.filter((element, at) => !(elements[at + 1] && holds(element, elements[at + 1] as ViewElement)));

export const outermost = (elements: readonly ViewElement[]): ViewElement[] => {
  const all = new Set(elements);
  return elements.filter((element) => !lineOf(element).some((outer) => outer !== element && all.has(outer)));
};

export const hasRole = (element: ViewElement, roles: string): boolean => roles.split(' ').includes(element.role ?? '-');

export const isField = (element: ViewElement): boolean =>
  element.accepts !== undefined || hasRole(element, 'combobox slider');

/** A control by its role. */
export const isWidget = (element: ViewElement): boolean =>
  isField(element) ||
  element.tag === 'summary' ||
  hasRole(element, 'button link tab menuitem menuitemcheckbox menuitemradio option treeitem checkbox radio switch');

export const isOperable = (element: ViewElement): boolean => isWidget(element) || element.clickable === true;

export const widgetAround = (element: ViewElement): ViewElement | undefined => lineOf(element).find(isWidget);

/** What the markup calls it: its id, test id, name and classes. */
export const markupOf = ({ attributes = {}, classes = [] }: ViewElement): string =>
  [attributes.testId, attributes['data-test'], attributes.id, attributes.name, ...classes].filter(Boolean).join(' ');

/** Navigation, and the rest of what surrounds a page's own content. */
export const isChrome = (element: ViewElement): boolean =>
  lineOf(element).some(
    (outer) =>
      hasRole(outer, 'navigation menu menubar tablist toolbar') ||
      (['header', 'footer'].includes(outer.tag) &&
        !lineOf(outer).some(
          (each) => /^(?:main|article|dialog|li)$/.test(each.tag) || (each.tag === 'section' && outer.tag === 'header'),
        )) ||
      (outer.parent !== undefined &&
        /(?:^|\s)(?:nav|navbar|navbar-nav|sidebar|pagination|breadcrumbs?)(?:\s|$)/i.test(markupOf(outer))),
  );

export const rowAround = (element: ViewElement): ViewElement | undefined =>
  lineOf(element).find((outer) => /^(?:tr|li|article)$/.test(outer.tag) || hasRole(outer, 'row listitem'));

export const openDialog = (view: View): ViewElement | undefined =>
  view.elements.findLast((element) => element.isDialog && element.text);

/** The heading that names the screen. */
export function mainHeading(elements: readonly ViewElement[]): ViewElement | undefined {
  const headings = elements.filter((element) => element.level && element.text);
  const own = headings.filter((heading) => !isChrome(heading));
  const pool =
    own.some((heading) => heading.level === 1) || !headings.some((heading) => heading.level === 1)
      ? own
      : headings.filter((heading) => !under(heading).some(isWidget));
  return pool.toSorted((a, b) => (a.level ?? 0) - (b.level ?? 0))[0];
}
