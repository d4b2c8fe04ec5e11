import { elementsUnder, is, lineOf, shadowRootsOf } from './tree.js';

/** Past this, reading the whole page again is as quick. */
const MAX_CHANGES = 300;

const ALL_CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };

let last:
  | { readonly reader: string; readonly observer: MutationObserver; readonly changes: MutationRecord[] }
  | undefined;

/** A row or a button is named by what it holds, so a change also concerns the elements around it. */
const touchedBy = ({ target, addedNodes }: MutationRecord): Element[] => [
  ...[target instanceof Element ? target : target.parentElement].flatMap((element) => (element ? lineOf(element) : [])),
  ...Array.from(addedNodes).flatMap((node) => (node instanceof Element ? [node, ...elementsUnder(node)] : [])),
];

/** Every element on a reader's first call, and after that those which have changed since its last. */
export function unreadElements(reader: string): readonly Element[] {
  const since = last?.reader === reader ? [...last.changes, ...last.observer.takeRecords()] : undefined;
  last?.observer.disconnect();
  const changes: MutationRecord[] = [];
  const observer = new MutationObserver((records) => {
    if (changes.push(...records.slice(0, MAX_CHANGES + 1)) > MAX_CHANGES) observer.disconnect();
  });
  observer.observe(document, ALL_CHANGES);
  last = { reader, observer, changes };
  if (!since || since.length > MAX_CHANGES || shadowRootsOf(document).length > 0) return elementsUnder(document);
  const touched = [...new Set(since.flatMap(touchedBy))];
  // A label names a field that may be anywhere.
  return touched.some((element) => is(element, 'label, legend')) ? elementsUnder(document) : touched;
}
