import { type Chain, isPattern, type Pattern } from '../../model/chain.js';

/** The text by which a locator finds its own element. */
export function wordsOf(locator: Chain): Pattern | undefined {
  const own = locator.findLast(({ method }) => !/^(?:filter|first|and)$/.test(method));
  const [words] = own?.method === 'getByText' ? own.args : [];
  return words !== undefined && isPattern(words) ? words : undefined;
}

/**
 * Runs in the page. Playwright calls a toast visible while it waits at zero opacity or off the page, and finds an element
 * by the text of its hidden parts. Null where there is no element.
 */
export function anyCanBeSeen(elements: Element[], words: Pattern | undefined): boolean | null {
  const isFolded = (box: Element | null): boolean =>
    box !== null &&
    box !== document.body &&
    ((box.clientHeight * box.clientWidth <= 1 &&
      /hidden|clip/.test(getComputedStyle(box).overflow) &&
      !/inline$|contents/.test(getComputedStyle(box).display)) ||
      (getComputedStyle(box).position !== 'fixed' && isFolded(box.parentElement)));
  const isOffPage = (element: Element): boolean => {
    const { left, right, top, bottom, width } = element.getBoundingClientRect();
    let [across, down, isFixed, scrolls] = [0, 0, false, false];
    for (let box: Element | null = element; box; box = box.assignedSlot ?? box.parentElement) {
      const { position, overflowY } = getComputedStyle(box);
      across += Math.abs(box.scrollLeft);
      down += Math.abs(box.scrollTop);
      scrolls ||= !isFixed && box !== element && /auto|scroll/.test(overflowY);
      isFixed ||= position === 'fixed';
    }
    const isOffScreen = right <= 0 || left >= innerWidth || (!scrolls && (bottom <= 0 || top >= innerHeight));
    const isOutOfReach = (right + across <= 0 && document.dir !== 'rtl') || (!scrolls && bottom + down <= 0);
    return width > 0 && (isFixed ? isOffScreen : isOutOfReach);
  };
  const isTransparent = (element: Element): boolean =>
    element.checkVisibility() && !element.checkVisibility({ opacityProperty: true });
  const textOnShow = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
    const { display, visibility } = getComputedStyle(node);
    return display === 'none' || visibility === 'hidden' ? '' : Array.from(node.childNodes, textOnShow).join('');
  };
  const says = (text: string): boolean => !!words && new RegExp(words.regex, words.flags).test(text);
  const hidesWords = (element: Element): boolean => says(element.textContent) && !says(textOnShow(element));
  return elements.length === 0
    ? null
    : elements.some(
        (element) =>
          element.localName === 'input' ||
          !(isTransparent(element) || isFolded(element) || isOffPage(element) || hidesWords(element)),
      );
}
