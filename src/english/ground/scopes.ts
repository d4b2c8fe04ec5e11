import { FIT, fitText, namesOf, type Wording } from './fit.js';
import { isInNotice } from './collections.js';
import { itemAround, titleOf } from './items.js';
import {
  holds,
  isChrome,
  isField,
  isWidget,
  lineOf,
  mainHeading,
  markupOf,
  under,
  widgetAround,
  type ViewElement,
} from '../../model/view.js';

/** A container on the way to an element, and what the sentence said of it. A locator repeats the way. */
export interface Waypoint {
  readonly element: ViewElement;
  /** It was chosen for this text in it. */
  readonly anchor?: ViewElement | undefined;
  /** The sentence's words for it, or for its anchor. */
  readonly said?: string | undefined;
  /** It was chosen for its place among these: from 0, or from -1 for the last. */
  readonly among?: readonly ViewElement[] | undefined;
  readonly position?: number | undefined;
}

/** The part of a page to look in. */
export interface Scope {
  readonly elements: readonly ViewElement[];
  readonly path: readonly Waypoint[];
}

export const inside = (
  { path }: Pick<Scope, 'path'>,
  waypoint: Waypoint,
  elements = under(waypoint.element),
): Scope => ({
  elements,
  path: path.at(-1)?.element === waypoint.element ? path : [...path, waypoint],
});

export const isTitle = (element: ViewElement): boolean =>
  element.text !== undefined &&
  (element.level !== undefined ||
    /^(?:legend|caption|summary)$/.test(element.tag) ||
    (element.hasOwnText === true &&
      /(?:card|panel|section|box|modal|dialog)[_-]+(?:title|header|heading)(?:\s|$)/.test(markupOf(element))));

/** The title that a text is part of. */
export const titleAround = (text: ViewElement): ViewElement | undefined => lineOf(text).slice(0, 3).find(isTitle);

/** What a title stands over: its box, up to the next title of its rank. */
export function sectionOf(title: ViewElement): {
  readonly root: ViewElement;
  readonly elements: readonly ViewElement[];
} {
  const isHeader = (box: ViewElement): boolean =>
    box.tag === 'header' ||
    /head|title|toolbar/i.test(box.classes?.join(' ') ?? '') ||
    !box.view.elements
      .slice(title.end, box.end)
      .some((element) => element.hasOwnText || isWidget(element) || element.role === 'list');
  const line = lineOf(title).slice(1);
  // A bar with the page's title and a few buttons is a header too.
  const isMain = title === mainHeading(title.view.elements);
  const holdsLittle = (box: ViewElement): boolean =>
    isMain &&
    under(box).filter((element) => element.hasOwnText && !widgetAround(element)).length < 3 &&
    !under(box).some(isField) &&
    !/^(?:main|section|article|form)$/.test(box.tag);
  const root =
    line.find((box) => box.isDialog || box.tag === 'main' || !(isHeader(box) || holdsLittle(box))) ??
    line.at(-1) ??
    title;
  const ends = (other: ViewElement): boolean =>
    isTitle(other) && (title.level ? (other.level ?? 9) <= title.level : other.tag === title.tag);
  const next = title.view.elements
    .slice(title.end, root.end)
    .find((other) => ends(other) && (other.parent === title.parent || other.classes?.join() === title.classes?.join()));
  const earlier = title.view.elements.slice(root.index, title.index).some(ends);
  const elements = title.view.elements.slice(earlier ? title.index : root.index, next?.index ?? root.end);
  return { root, elements: root.parent ? elements : elements.filter((element) => !isChrome(element)) };
}

/** What a text stands for, such as Ada's row. Each has its scopes from the narrowest to the widest. */
export interface Anchored {
  readonly anchor: ViewElement;
  readonly fit: number;
  readonly item?: ViewElement | undefined;
  readonly scopes: readonly Scope[];
}

const MAX_WIDENINGS = 2;

export function anchoredBy(sought: Wording, scope: Scope): Anchored[] {
  const anchors = scope.elements.flatMap((anchor) => {
    if (
      !(anchor.hasOwnText || anchor.level || anchor.attributes?.alt) ||
      (widgetAround(anchor)?.role === 'button' && !lineOf(anchor).some(isTitle))
    )
      return [];
    const fit = Math.max(0, ...namesOf(anchor).map((name) => fitText(sought, name)));
    return fit > FIT.none ? [{ anchor, fit }] : [];
  });
  const all = anchors.map(({ anchor, fit }) => {
    const title = titleAround(anchor);
    const around = itemAround(anchor);
    const item =
      around &&
      scope.elements.includes(around) &&
      !(title && holds(around, sectionOf(title).root) && titleOf(around) !== title)
        ? around
        : undefined;
    const named = item && titleOf(item);
    // Ada's own row comes before one that only mentions her, and both before a menu entry or a message.
    const rank =
      isChrome(anchor) || isInNotice(anchor)
        ? 0
        : (named && (holds(named, anchor) || holds(anchor, named))) || title
          ? 3
          : item
            ? 2
            : 1;
    return {
      anchor,
      fit,
      item,
      rank: rank * FIT.exact + fit,
      scopes: scopesAround({ anchor, said: sought.text }, item, title, scope),
    };
  });
  const best = Math.max(...all.map(({ rank }) => rank));
  const top = all.filter(({ rank }) => rank === best);
  return top.filter(
    (each, at) => top.findIndex((other) => other.scopes[0]?.elements[0] === each.scopes[0]?.elements[0]) === at,
  );
}

function scopesAround(
  by: { anchor: ViewElement; said: string },
  item: ViewElement | undefined,
  title: ViewElement | undefined,
  scope: Scope,
): Scope[] {
  const { anchor } = by;
  if (item) return [inside(scope, { element: item, ...by })];
  if (title) {
    const { root, elements } = sectionOf(title);
    return [inside(scope, { element: root, ...by }, elements)];
  }
  const boxes = lineOf(anchor).filter((box) => box.parent && box.tag !== 'main' && scope.elements.includes(box));
  const growing = boxes.filter(
    (box, at) =>
      at === 0 ||
      box.text !== boxes[at - 1]?.text ||
      under(box).filter(isWidget).length > under(boxes[at - 1] as ViewElement).filter(isWidget).length,
  );
  return growing
    .slice(0, MAX_WIDENINGS + 1)
    .filter((box, at) => at < 2 || !repeatsLabel(box, anchor))
    .map((box) => inside(scope, { element: box, ...by }));
}

/** Whether a box holds another text with the anchor's tag and classes, whose controls are not the anchor's. */
const repeatsLabel = (box: ViewElement, anchor: ViewElement): boolean =>
  under(box).some(
    (other) =>
      other !== anchor &&
      other.hasOwnText &&
      other.tag === anchor.tag &&
      other.classes?.join() === anchor.classes?.join(),
  );
