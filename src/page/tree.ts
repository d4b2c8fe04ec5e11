// The tree as it is rendered: through open shadow roots and slots.
import { LIMITS, OverLimit, TOO_DEEP, TOO_MANY_ELEMENTS } from '../model/limits.js';
import { perMarkup } from './markup-cache.js';

export function parentOf(node: Element): Element | undefined {
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
}

export function childNodesOf(element: Element): ArrayLike<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

/** From the parent outwards, without `body`. */
export function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (
    let node = parentOf(element);
    node && node !== document.body && node !== document.documentElement;
    node = parentOf(node)
  ) {
    if (ancestors.push(node) > LIMITS.nesting) throw new OverLimit(TOO_DEEP);
  }
  return ancestors;
}

export const lineOf = (element: Element): Element[] => [element, ...ancestorsOf(element)];

export function childrenOf(parent: ParentNode | null): Element[] {
  const children: Element[] = [];
  for (let node = parent?.firstElementChild; node; node = node.nextElementSibling) children.push(node);
  return children;
}

export const siblingsOf = (element: Element): Element[] =>
  childrenOf(element.parentNode).filter((node) => node !== element);

/** On a form, `matches` may be one of its fields. */
export const is = (element: Element, selector: string): boolean => Element.prototype.matches.call(element, selector);

/** A function whose answers last until `forgetAll`, that is, for one call from the test. */
export function perLook<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  caches.push(answers);
  return (key) => {
    if (!answers.has(key)) answers.set(key, compute(key));
    return answers.get(key) as Value;
  };
}

const caches: { clear(): void }[] = [];

export function forgetAll(): void {
  for (const cache of caches) cache.clear();
}

const walk = perMarkup((root: ParentNode): { readonly elements: Element[]; readonly shadowRoots: ShadowRoot[] } => {
  const elements: Element[] = [];
  const shadowRoots: ShadowRoot[] = [];
  const enter = (shadowRoot: ShadowRoot | null): void => {
    if (!shadowRoot) return;
    shadowRoots.push(shadowRoot);
    visit(shadowRoot);
  };
  const visit = (parent: ParentNode): void => {
    const walker = document.createTreeWalker(parent, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode() as Element | null; node; node = walker.nextNode() as Element | null) {
      if (elements.push(node) > LIMITS.elementsInFrame) throw new OverLimit(TOO_MANY_ELEMENTS);
      enter(node.shadowRoot);
    }
  };
  if (root instanceof Element) enter(root.shadowRoot);
  visit(root);
  return { elements, shadowRoots };
});

export const elementsUnder = (root: ParentNode): readonly Element[] => walk(root).elements;

export const shadowRootsOf = (root: Document): readonly ShadowRoot[] => walk(root).shadowRoots;

export const queryAll = (selector: string): Element[] =>
  [document, ...shadowRootsOf(document)].flatMap((root) => Array.from(root.querySelectorAll(selector)));

/** For selectors that name no state, such as `:checked`. */
export const queryMarkup = perMarkup((selector: string): readonly Element[] => queryAll(selector));

export function isRendered(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = parentOf(element);
  return parent !== undefined && getComputedStyle(element).display === 'contents' && isRendered(parent);
}
