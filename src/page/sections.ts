import { isDialog, isHeading } from './role.js';
import { chunksIn, joinChunks, textOf, tidy } from './text.js';
import { ancestorsOf, isRendered, lineOf, perLook, queryMarkup, is } from './tree.js';

const MAX_SECTIONS = 3;
/** Headings outside these do not govern what is inside. */
const SELF_CONTAINED =
  'main, nav, aside, [role=main], [role=navigation], [role=complementary], [role=banner], [role=contentinfo], body > header, body > footer';
const LANDMARK = 'main, nav, aside, header, footer';
const TITLE_CHILD: Readonly<Record<string, string>> = {
  fieldset: 'legend',
  table: 'caption',
  details: 'summary',
  figure: 'figcaption',
};

export const visibleHeadings = perLook((_root: Document): Element[] =>
  queryMarkup('h1, h2, h3, h4, h5, h6, [role=heading]').filter((heading) => isHeading(heading) && isRendered(heading)),
);

/** For each element that holds a heading, the first one. */
const headingHolders = perLook((root: Document): Map<Element, Element> => {
  const holders = new Map<Element, Element>();
  for (const heading of visibleHeadings(root)) {
    for (const node of lineOf(heading)) {
      if (holders.has(node)) break;
      holders.set(node, heading);
    }
  }
  return holders;
});

export const levelOf = (heading: Element): number =>
  Number(heading.ariaLevel ?? /\d/.exec(heading.localName)?.[0] ?? 2);

/** Titles of the sections that an element stands in, innermost first. */
export function sectionsOf(element: Element): string[] {
  const titles = new Set<string>();
  let level = isHeading(element) ? levelOf(element) : Infinity;
  for (const node of lineOf(element)) {
    if (isDialog(node)) break;
    if (node !== element && isHeading(node)) {
      titles.add(joinChunks(chunksIn(node, { limit: 8, skip: (part) => part === element })));
      level = levelOf(node);
    } else if (node !== element) {
      titles.add(declaredTitle(node, element));
    }
    if (is(node, SELF_CONTAINED)) break;
    for (let sibling = node.previousElementSibling; sibling && level > 1; sibling = sibling.previousElementSibling) {
      const heading = headingHolders(document).get(sibling);
      if (!heading || levelOf(heading) >= level || !introduces(sibling, heading, node)) continue;
      titles.add(textOf(heading));
      level = levelOf(heading);
    }
    // A button in a title bar belongs to that title, on whichever side of it the button stands.
    const bar = node.parentElement;
    const title = bar && level === Infinity && isTitleBar(bar) ? headingHolders(document).get(bar) : undefined;
    if (title && !node.contains(title) && bar && bar.childElementCount <= 4) {
      titles.add(textOf(title));
      level = levelOf(title);
    }
  }
  return [...titles].filter(Boolean).slice(0, MAX_SECTIONS);
}

const isTitleBar = (element: Element): boolean =>
  is(element, 'header, hgroup') || /head|title|toolbar/i.test(element.getAttribute('class') ?? '');

/** Whether a sibling is the header of what follows it, and no section in its own right. */
function introduces(sibling: Element, heading: Element, node: Element): boolean {
  if (sibling === heading) return true;
  if (
    sibling.localName === node.localName &&
    sibling.className === node.className &&
    headingHolders(document).has(node)
  )
    return false;
  if (isTitleBar(sibling)) return true;
  if (is(sibling, 'section, article, form, li, nav, aside, fieldset') || isDialog(sibling)) return false;
  return (
    chunksIn(sibling, { limit: 2, skip: (part) => part === heading }).length < 2 &&
    !sibling.querySelector('input, select, textarea')
  );
}

function declaredTitle(container: Element, element: Element): string {
  if (is(container, 'a, button, label, td, th, tr, li, [role=row], [role=button], [role=link], [role=gridcell]'))
    return '';
  const titleTag = TITLE_CHILD[container.localName];
  const root = container.isConnected ? (container.getRootNode() as Document | ShadowRoot) : document;
  const title =
    root.getElementById(container.getAttribute('aria-labelledby')?.split(/\s+/)[0] ?? '') ??
    (container.firstElementChild?.localName === titleTag ? container.firstElementChild : null);
  if (title) return title.contains(element) || element.contains(title) ? '' : textOf(title);
  return tidy(container.getAttribute('aria-label') ?? '');
}

export const dialogAround = (element: Element): Element | undefined => lineOf(element).find(isDialog);

export function dialogTitle(dialog: Element, element: Element): string {
  const heading = headingHolders(document).get(dialog);
  const isTitle = heading && (heading.contains(element) || element === dialog);
  return declaredTitle(dialog, element) || (heading && !isTitle ? textOf(heading) : '');
}

export const landmarkOf = (element: Element): string | undefined =>
  ancestorsOf(element).findLast((node) => is(node, LANDMARK))?.localName;

export function columnOf(element: Element): string | undefined {
  const cell = lineOf(element)
    .slice(0, 5)
    .find((node) => is(node, 'td, [role=cell], [role=gridcell]'));
  const table = cell?.closest('table, [role=table], [role=grid], [role=treegrid]');
  const headerRow = table?.querySelector(
    'thead th, th[scope=col], tr:first-child > th + th, [role=columnheader]',
  )?.parentElement;
  if (!cell?.parentElement || !headerRow || headerRow.childElementCount !== cell.parentElement.childElementCount)
    return undefined;
  const header = headerRow.children[Array.from(cell.parentElement.children).indexOf(cell)];
  return header && header !== cell ? textOf(header) : undefined;
}
