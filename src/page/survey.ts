import type { Box } from '../model/fingerprint.js';
import type { Survey } from '../model/survey.js';
import { childNodesOf, elementsUnder, is } from './tree.js';

const HOLDS_NO_TEXT = /^(?:button|submit|reset|image|checkbox|radio|range|color|hidden)$/;

export const isInView = ({ right, bottom, left, top, width, height }: DOMRect): boolean =>
  width > 0 && height > 0 && right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;

export const toBox = ({ x, y, width, height }: DOMRect): Box => [
  Math.round(x),
  Math.round(y),
  Math.round(width),
  Math.round(height),
];

function isFilled(element: Element): boolean {
  if (element instanceof HTMLInputElement)
    return !HOLDS_NO_TEXT.test(element.type) && (element.value !== '' || element.validity.badInput);
  if (element instanceof HTMLTextAreaElement) return element.value !== '';
  if (element instanceof HTMLElement && element.isContentEditable) return element.textContent.trim() !== '';
  return is(element, 'iframe, frame, object, embed');
}

/** A custom element with no content that we can see may have a closed shadow root. */
const isOpaque = (element: Element): boolean =>
  element.localName === 'canvas' ||
  (element.localName.includes('-') && !element.shadowRoot && element.childNodes.length === 0);

/** What a control shows that is in no text node with a box. */
function wordingOf(control: HTMLSelectElement | HTMLInputElement): string {
  if (control instanceof HTMLSelectElement) return control.textContent;
  return /^(?:button|submit|reset)$/.test(control.type) ? control.value : control.placeholder;
}

function textsInView(): Survey['texts'] {
  const texts: [string, Box][] = [];
  const range = document.createRange();
  const visit = (node: Node): void => {
    if (node instanceof HTMLSelectElement || node instanceof HTMLInputElement) {
      const rect = node.getBoundingClientRect();
      if (isInView(rect)) texts.push([wordingOf(node), toBox(rect)]);
    } else if (node instanceof Element) {
      for (const child of Array.from(childNodesOf(node))) visit(child);
    } else if (node instanceof Text && node.data.trim()) {
      range.selectNodeContents(node);
      const rect = range.getBoundingClientRect();
      if (isInView(rect)) texts.push([node.data, toBox(rect)]);
    }
  };
  visit(document.documentElement);
  return texts;
}

export function survey(): Survey {
  const shown = elementsUnder(document).flatMap((element) => {
    const rect = element.getBoundingClientRect();
    return isInView(rect) ? [{ element, box: toBox(rect) }] : [];
  });
  return {
    url: location.href,
    size: [innerWidth, innerHeight],
    scroll: [scrollX, scrollY],
    zoomed: (visualViewport?.scale ?? 1) !== 1,
    elements: shown.map(({ element, box }) => [element.localName, box]),
    texts: textsInView(),
    filled: shown.filter(({ element }) => isFilled(element)).map(({ box }) => box),
    opaque: shown.filter(({ element }) => isOpaque(element)).map(({ box }) => box),
  };
}
