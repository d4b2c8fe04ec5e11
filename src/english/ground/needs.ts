import type { Found, Need } from './find.js';
import { FIT } from './fit.js';
import { isItem, itemAround, linkOf, titleOf } from './items.js';
import { isTitle, sectionOf } from './scopes.js';
import {
  hasRole,
  holds,
  isField,
  isOperable,
  isWidget,
  lineOf,
  under,
  widgetAround,
  type ViewElement,
} from '../../model/view.js';

/** Text that nothing marks as clickable ranks below any control that the words name. */
const PLAIN_TEXT = 5.5;

export const less = (found: Found, points: number): Found => ({ ...found, score: found.score - points });

/** A part of what was found. */
export const partOf = (found: Found, element: ViewElement): Found =>
  element === found.element ? found : { element, score: found.score, path: [...found.path, found] };

/** The row or card that a text is the title of, or that was asked for itself. */
function itemNamed(found: Found, fit: number): Found | undefined {
  const { element } = found;
  if (isItem(element) && (found.among || found.anchor || found.path.at(-1)?.element === element)) return found;
  const item = element.hasOwnText && fit >= FIT.part ? itemAround(element) : undefined;
  const title = item && titleOf(item);
  if (!item || !title) return undefined;
  // Ada's own row comes before one that only mentions her.
  return holds(title, element) || fit >= FIT.decorated
    ? less({ ...found, element: item, anchor: element }, holds(title, element) ? 0 : PLAIN_TEXT)
    : undefined;
}

export const toPress: Need = (found, { fit }) => {
  const { element } = found;
  if (
    !isOperable(element) ||
    (isField(element) && element.accepts !== 'tick') ||
    (!isWidget(element) && widgetAround(element))
  )
    return [];
  // A clickable box that holds much text is not named by a word in it.
  if (!isWidget(element) && fit === FIT.part && (element.text?.length ?? 0) > 60) return [];
  return [less(found, isWidget(element) ? 0 : 0.25)];
};

export const toClick: Need = (found, by) => {
  const { element } = found;
  if (isField(element))
    return [less(found, by.kind ? 0 : element.accepts !== 'tick' ? 2.25 : element.name ? 0 : PLAIN_TEXT + 0.25)];
  if ((found.among || by.kind?.container) && !isWidget(element)) {
    if (!found.among && !/^(?:row|card)$/.test(by.kind?.id ?? '')) return by.name ? [less(found, PLAIN_TEXT)] : [];
    const link = element.role === 'row' || by.kind?.id === 'heading' ? undefined : linkOf(element);
    return [link ? partOf(found, link) : found];
  }
  if (isOperable(element)) return toPress(found, by);
  if (by.kind) return [less(found, 1)];
  const isInert =
    lineOf(element).some((outer) => isOperable(outer) || outer.level || outer.labelFor !== undefined) ||
    under(element).some(isWidget);
  return element.hasOwnText && !isInert && by.fit >= FIT.decorated ? [less(found, PLAIN_TEXT)] : [];
};

export const toOpen: Need = (found, by) => {
  const { element } = found;
  if (isOperable(element) && (isWidget(element) || !linkOf(element))) {
    if (isField(element)) return element.accepts === 'tick' ? [] : [less(found, by.kind ? 0 : 3.5)];
    return toPress(found, by).map((each) => less(each, hasRole(element, 'link tab menuitem') ? 0 : 0.25));
  }
  const item = widgetAround(element) ? undefined : itemNamed(found, by.fit);
  const link = item && linkOf(item.element);
  if (item && link) return [less(partOf(item, link), found.among ? 0 : 0.75)];
  return item && (found.among || by.kind) ? [item] : toClick(found, by);
};

export const toPoint: Need = (found, by) => {
  const { element } = found;
  if (isOperable(element) || by.kind || found.among)
    return widgetAround(element) && !isWidget(element) && !by.kind ? [] : [found];
  return !widgetAround(element) && (element.hasOwnText || element.role === 'img') ? [less(found, 1)] : [];
};

/** A field of some kind: the one named, or the only one in the row or group named. */
const fieldThat =
  (takes: (element: ViewElement) => boolean): Need =>
  (found, by) => {
    const { element } = found;
    if (takes(element)) return [found];
    if (isField(element) || element.labelFor !== undefined || widgetAround(element)?.role === 'button') return [];
    const titled = isTitle(element) && by.fit >= FIT.synonym && element.level !== 1 && !itemNamed(found, by.fit);
    if (titled) {
      const { root, elements } = sectionOf(element);
      const [only, ...others] = elements.filter(takes);
      return only && others.length === 0 && only.accepts !== 'tick'
        ? [less(partOf({ ...found, element: root, anchor: element }, only), 3.5)]
        : [];
    }
    const holder = by.kind?.container ? found : itemNamed(found, by.fit);
    if (!holder) return [];
    const fields = under(holder.element).filter(takes);
    // The second line of a form is not a row: a field there has a name of its own.
    return fields.length === 1 || by.kind ? fields.map((field) => less(partOf(holder, field), 0.75)) : [];
  };

export const toType = fieldThat((element) => element.accepts === 'text');
export const toTick = fieldThat((element) => element.accepts === 'tick');
export const toSet = fieldThat(
  (element) => isField(element) && element.accepts !== 'tick' && element.accepts !== 'file',
);
