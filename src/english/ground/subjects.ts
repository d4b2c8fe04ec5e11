import type { Extent } from '../read/intent.js';
import type { Found, Need } from './find.js';
import { columnOf, fieldOf, isColumnHeader } from './cells.js';
import { FIT, fitText, wording } from './fit.js';
import { isItem, itemAround, titleOf } from './items.js';
import { less, partOf } from './needs.js';
import { isTitle, sectionOf } from './scopes.js';
import {
  innermost,
  isChrome,
  isField,
  isOperable,
  isWidget,
  lineOf,
  mainHeading,
  openDialog,
  under,
  widgetAround,
  type ViewElement,
} from '../../model/view.js';

/** The words before the value in a text such as "Total: £5". */
export const labelIn = (text = ''): string => /^[^:\d$£€(]*/.exec(text)?.[0].trim() ?? '';

const withText = (elements: readonly ViewElement[]): ViewElement[] => elements.filter((element) => element.text);

/** The value that a label stands beside: the next text, or the other of two in a box. */
export function valueBeside(label: ViewElement): ViewElement | undefined {
  const box = lineOf(label).findLast((outer) => outer.text === label.text) ?? label;
  const siblings = withText(box.parent?.children ?? []);
  // In a table without columns, one row may hold several labels, each with its value.
  const next = box.parent?.children[box.parent.children.indexOf(box) + 1];
  if (box.tag === 'th' && next?.tag === 'td' && !next.column && (siblings.length > 2 || !next.text))
    return next.parent?.children.every(({ tag }, at) => tag === (at % 2 ? 'td' : 'th')) ? next : undefined;
  if (box.parent?.role === 'row' && siblings.length > 2) return undefined;
  const value =
    siblings[siblings.indexOf(box) + 1] ??
    (siblings.length === 2 && /\d/.test(siblings[0]?.text ?? '') ? siblings[0] : undefined);
  const isPeer = value && isItem(value) && isItem(box) && box.tag === 'li';
  if (
    !value ||
    isPeer ||
    isPartOfSentence(box, value) ||
    under(value).some(isField) ||
    (value.text?.length ?? 0) > 120 ||
    (isOperable(value) && !/^d[td]$/.test(box.tag))
  )
    return undefined;
  return value;
}

/** In "<b>Total:</b> £5 <small>with tax</small>", the next element is not what follows the label. */
const isPartOfSentence = ({ parent, text = '', index }: ViewElement, value: ViewElement): boolean =>
  parent?.hasOwnText === true &&
  value.index > index &&
  /[\p{L}\p{N}]/u.test(parent.text?.split(text)[1]?.split(value.text ?? '')[0] ?? '');

/** What is less likely to be the element whose value is meant loses more points. */
const DISCOUNT = { beside: 0.25, ownLabel: 0.5, cell: 0.75, container: 1, control: 2.25, row: 1.5 } as const;

/** The element whose text or value a check is about. It is chosen without knowing the expected value. */
export const toRead = (extent: Extent): Need => Object.assign(subject(extent), { readsColumns: true });

const subject =
  (extent: Extent): Need =>
  (found, { fit, kind, name }) => {
    const { element } = found;
    if (isField(element))
      return element.accepts === 'tick' || (!kind && fit === FIT.part && !element.name) ? [] : [found];
    if (kind?.id === 'heading' && !name && !found.among) return element === headingOf(found) ? [found] : [];
    if (found.among || kind?.container)
      return [extent === 'whole' && isItem(element) ? partOf(found, titleOf(element) ?? element) : found];
    const column = name && columnOf(element);
    if (column && fitText(wording(name), column) >= FIT.synonym)
      return [less(partOf(found, fieldOf(element) ?? element), DISCOUNT.cell)];
    if (element.column && name) return rowNamed(found, extent);
    if (kind) return kind.id === 'column' ? [] : [found];
    if (widgetAround(element) && !isWidget(element)) return fit === FIT.markup && element.text ? [found] : [];
    if (fit === FIT.markup) return element.parent && !isOperable(element) ? [less(found, element.text ? 0 : 1)] : [];
    if (
      isColumnHeader(element) ||
      element.labelFor !== undefined ||
      (element.tag === 'th' && element.parent?.children.every(({ tag }) => tag === 'th'))
    )
      return [];
    const label = labelIn(element.text);
    const ownLabel = label && label !== element.text?.replace(/\W+$/, '') ? fitText(wording(name), label) : FIT.none;
    if (isOperable(element))
      return fit >= FIT.synonym || ownLabel
        ? [less({ ...found, namedBy: ownLabel ? element : undefined }, DISCOUNT.control)]
        : [];
    if (ownLabel >= FIT.synonym && element.hasOwnText)
      return [{ ...found, score: ownLabel - DISCOUNT.ownLabel, namedBy: element }];
    if (!element.hasOwnText && !element.level)
      return element.name && fit >= FIT.synonym ? [less(found, DISCOUNT.container)] : [];
    if (fit < FIT.synonym && (element.text?.length ?? 0) > 30) return [];
    const value = valueBeside(element);
    const section = isTitle(element) && (extent !== 'whole' || !value) ? sectionOf(element) : undefined;
    if (section)
      return extent === 'whole'
        ? []
        : [less({ ...found, element: section.root, elements: section.elements, anchor: element }, DISCOUNT.container)];
    return value ? namedBy(found, value) : rowNamed(found, extent);
  };

const namedBy = ({ element, score, path }: Found, value: ViewElement): Found[] => [
  { element: value, namedBy: element, score: score - DISCOUNT.beside, path },
];

function rowNamed(found: Found, extent: Extent): Found[] {
  const { element } = found;
  const value = element.column ? valueBeside(element) : undefined;
  if (value) return namedBy(found, value);
  const item = extent === 'part' ? itemAround(element) : undefined;
  return item && item.text !== element.text ? [less({ ...found, element: item, anchor: element }, DISCOUNT.row)] : [];
}

function headingOf({ element, path }: Found): ViewElement | undefined {
  const root = path.at(-1)?.element ?? openDialog(element.view);
  return (
    (root && mainHeading(under(root))) ??
    (path.length === 0 && element.view.frame.length === 0 ? mainHeading(element.view.elements) : undefined)
  );
}

const PRICE = /\p{Sc}\s?[\d.,]+/gu;

const hasOneNumber = (text = ''): boolean => (text.replace(PRICE, '').match(/\d[\d,]*(?:\.\d+)?/g) ?? []).length === 1;

/** The counter or badge of the element named: "Cart 2", "Cart (2 items)", or a number beside "Cart". */
export const toCounter: Need = (found, { fit, name }) => {
  const { element } = found;
  if (isField(element) || (widgetAround(element) && !isWidget(element) && fit !== FIT.markup)) return [];
  const isOwn =
    fit >= FIT.synonym ||
    fit === FIT.markup ||
    fitText(wording(name), labelIn(element.text ?? element.name)) >= FIT.synonym;
  if (!isOwn || (!isChrome(element) && !isOperable(element) && under(element).some(isItem))) return [];
  const isShort =
    (element.text?.length ?? 99) < 40 && (fit !== FIT.markup || /^\W*\d+(?: \w+)?\W*$/.test(element.text ?? ''));
  if (isShort && hasOneNumber(element.text)) return [found];
  const siblings = element.parent?.children ?? [];
  const next = fit === FIT.markup ? undefined : siblings[siblings.indexOf(element) + 1];
  return next && !isOperable(next) && /^\W*\d+(?: items?)?\W*$/.test(next.text ?? '')
    ? namedBy(found, innermost(withText(under(next)))[0] ?? next)
    : [];
};
