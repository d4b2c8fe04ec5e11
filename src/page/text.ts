import { perMarkup } from './markup-cache.js';
import { childNodesOf, isRendered, perLook, queryMarkup, shadowRootsOf } from './tree.js';

/** Longer than any stored text, so that a typed value is replaced before the text is cut. */
const MAX_TEXT_LENGTH = 400;
const MAX_SIBLINGS = 60;
const WITHOUT_TEXT = new Set([
  'script',
  'style',
  'template',
  'noscript',
  'textarea',
  'select',
  'head',
  'title',
  'desc',
  'iframe',
]);

const UNTIDY = /[^ -~]| {2}|^ | $/;

export const tidy = (text: string): string =>
  text.length <= MAX_TEXT_LENGTH && !UNTIDY.test(text)
    ? text
    : text
        .slice(0, MAX_TEXT_LENGTH * 4)
        .replace(/[\u200b\u00ad\ue000-\uf8ff]/g, '')
        .replace(/\s+/g, ' ')
        .trim()
        .slice(0, MAX_TEXT_LENGTH);

export const hasLetters = (text: string): boolean => /\p{L}/u.test(text);

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** A run of text between two elements. */
export interface Chunk {
  readonly text: string;
  readonly parent: Element;
}

export interface ChunkOptions {
  readonly limit?: number;
  readonly skip?: (element: Element) => boolean;
  readonly includeHidden?: boolean;
  readonly backwards?: boolean;
}

export function chunksIn(root: Element, options: ChunkOptions = {}): Chunk[] {
  const chunks: Chunk[] = [];
  if (!holdsNoText(root)) collect(root, childNodesOf(root), options, chunks);
  return chunks;
}

/** The chunks of `parent` that come before (closest first) or after its child. */
export function chunksBeside(parent: Element, child: Element, options: ChunkOptions): Chunk[] {
  const direction = options.backwards ? 'previousSibling' : 'nextSibling';
  const nodes: Node[] = [];
  for (let node = child[direction]; node && nodes.length < MAX_SIBLINGS; node = node[direction]) nodes.push(node);
  const chunks: Chunk[] = [];
  collect(parent, options.backwards ? nodes.reverse() : nodes, options, chunks);
  return chunks;
}

function collect(parent: Element, nodes: ArrayLike<Node>, options: ChunkOptions, chunks: Chunk[]): void {
  const { limit = Infinity, skip, includeHidden, backwards } = options;
  let run = '';
  const flush = (): void => {
    const text = /\S/.test(run) ? tidy(run) : '';
    run = '';
    if (text && chunks.length < limit && (includeHidden || isRendered(parent))) chunks.push({ text, parent });
  };
  for (let index = 0; index < nodes.length && chunks.length < limit; index++) {
    const node = nodes[backwards ? nodes.length - 1 - index : index] as Node;
    if (node.nodeType === Node.TEXT_NODE) {
      run = backwards ? (node as Text).data + run : run + (node as Text).data;
    } else if (node.nodeType === Node.ELEMENT_NODE) {
      if (run) flush();
      const element = node as Element;
      if (!holdsNoText(element) && !skip?.(element)) collect(element, childNodesOf(element), options, chunks);
    }
  }
  if (run) flush();
}

/** The texts of all chunks that are on show. The same as `chunksIn(document.body)`, at a third of the cost. */
export function visibleTexts(): string[] {
  if (shadowRootsOf(document).length > 0 || queryMarkup('[contenteditable]').length > 0) {
    return chunksIn(document.documentElement).map(({ text }) => text);
  }
  return plainChunks(document.documentElement)
    .filter(({ parent }) => isRendered(parent))
    .map(({ text }) => text);
}

const plainChunks = perMarkup((root: Element): Chunk[] => {
  const chunks: Chunk[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode() as Text | null; node; node = walker.nextNode() as Text | null) {
    let run = node.data;
    for (let next = node.nextSibling; next && next.nodeType !== Node.ELEMENT_NODE; next = next.nextSibling) {
      if (next.nodeType === Node.TEXT_NODE) run += ((walker.currentNode = next) as Text).data;
    }
    const parent = /\S/.test(run) ? node.parentElement : null;
    if (parent && !WITHOUT_TEXT.has(parent.localName) && parent.localName !== 'option')
      chunks.push({ text: tidy(run), parent });
  }
  return chunks;
});

/** What is typed into a field is never read. */
const holdsNoText = (element: Element): boolean =>
  WITHOUT_TEXT.has(element.localName) ||
  (element.hasAttribute('contenteditable') && (element as HTMLElement).isContentEditable);

export const joinChunks = (chunks: readonly Chunk[]): string => tidy(chunks.map(({ text }) => text).join(' '));

export const textOf = perLook((element: Element): string =>
  joinChunks(chunksIn(element, { limit: 40, includeHidden: !isRendered(element) })),
);

export function hasOwnText(element: Element): boolean {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE && /\S/.test((node as Text).data)) return true;
  }
  return false;
}
