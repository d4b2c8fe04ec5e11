import type { Age } from '../model/route-api.js';
import { elementsUnder, isRendered } from './tree.js';

interface Stamp extends Age {
  readonly content: readonly unknown[];
}

const stamps = new WeakMap<Element, Stamp>();

/** Its own nodes and their texts. A text that was written again, though equal, is a new node. */
function contentOf(element: Element): unknown[] {
  const content: unknown[] = [isRendered(element), (element as HTMLInputElement).value];
  for (let node = element.firstChild; node; node = node.nextSibling) content.push(node, node.nodeValue);
  return content;
}

export function stamp(step: number): void {
  for (const element of elementsUnder(document)) {
    const [known, content] = [stamps.get(element), contentOf(element)];
    if (known?.content.length === content.length && content.every((part, at) => part === known.content[at])) continue;
    stamps.set(element, { content, writtenBy: step, shownBy: known?.content[0] ? known.shownBy : step });
  }
}

export function ageOf(element: Element): Age | null {
  const own = stamps.get(element);
  if (!own) return null;
  const writtenBy = elementsUnder(element).reduce(
    (last, part) => Math.max(last, stamps.get(part)?.writtenBy ?? 0),
    own.writtenBy,
  );
  return { shownBy: own.shownBy, writtenBy };
}
