import type { ListedElement } from '../../model/inventory.js';

/** One control, heading, table or text that is on show. */
export interface OutlineEntry extends Pick<ListedElement, 'ref' | 'value' | 'options' | 'states'> {
  /** Its role, or `text`. */
  readonly kind: string;
  readonly wording: string;
  /** Names the row or list item that it stands in. */
  readonly row?: number | undefined;
}

/** A text this short is a label with its value, and the value deserves a ref of its own. */
const SHORT_TEXT = 80;

const isRow = ({ tag, role }: ListedElement): boolean =>
  /^(?:tr|li)$/.test(tag) || /^(?:row|listitem)$/.test(role ?? '');
const isTable = ({ tag, role }: ListedElement): boolean =>
  tag === 'table' || /^(?:table|(?:tree)?grid)$/.test(role ?? '');

/** An inventory in short: every control, and each text once. */
export function outlineEntries(elements: readonly ListedElement[]): OutlineEntry[] {
  const childrenOf = elements.map((): ListedElement[] => []);
  const labels = new Map<number | undefined, ListedElement>();
  for (const element of elements) {
    childrenOf[element.parent ?? -1]?.push(element);
    labels.set(element.labelFor, element);
  }
  /** What each element hands down. `isTold`: an entry above already has the text. */
  const around: { row?: number | undefined; isTold?: boolean; isInField?: boolean }[] = [];
  return elements.flatMap((element, index) => {
    const outer = around[element.parent ?? -1] ?? {};
    const row = isRow(element) ? element.ref : outer.row;
    const isTold = !!outer.isTold || element.labelFor !== undefined;
    const entry = outer.isInField ? undefined : entryOf(element, childrenOf[index] ?? [], isTold);
    const { kind, wording = '' } = entry ?? {};
    const tellsAll = kind === 'text' ? wording.length > SHORT_TEXT : kind !== 'table' && kind !== 'dialog' && !!wording;
    around.push({ row, isTold: isTold || tellsAll, isInField: !!outer.isInField || element.accepts === 'text' });
    // A tick box that is not on show takes its clicks through its label.
    const { ref } = (element.hidden && element.accepts === 'tick' && labels.get(index)) || element;
    return entry ? { ...entry, ref, row } : [];
  });
}

function entryOf(
  element: ListedElement,
  children: readonly ListedElement[],
  isTold: boolean,
): Omit<OutlineEntry, 'ref'> | undefined {
  const { role, name = '', text = '', wording = '', value, options, states } = element;
  if (element.isDialog) return { kind: 'dialog', wording };
  if (isTable(element)) return { kind: 'table', wording: name };
  if (element.isControl) return { kind: kindOf(element), wording, value, options, states };
  if (element.level) return { kind: 'heading', wording: text };
  if (isTold) return undefined;
  // Text that stands in a slot has no element on show but the one around it.
  const holdsText = !!text && (element.hasOwnText || !children.some((child) => child.text));
  const isSmall = !isRow(element) && children.length <= 2 && text.length <= SHORT_TEXT;
  if (element.clickable && (isSmall || !text)) return { kind: 'clickable', wording };
  if (role === 'img' && name) return { kind: 'img', wording: name };
  if (holdsText) return { kind: role === 'alert' ? role : 'text', wording: text };
  // The parts of a card or row speak for themselves.
  return element.clickable ? { kind: 'clickable', wording: '' } : undefined;
}

function kindOf({ role, accepts, attributes }: ListedElement): string {
  if (accepts === 'file') return 'upload';
  return attributes?.['type']?.toLowerCase() === 'password' ? 'password' : (role ?? (accepts ? 'textbox' : 'button'));
}
