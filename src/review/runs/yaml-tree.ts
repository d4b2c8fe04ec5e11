import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';

// Most changes touch no workflow, so they do not pay for loading the parser.
const yaml = (): typeof Yaml => createRequire(import.meta.url)('yaml') as typeof Yaml;

/** A scalar, a list or a mapping. The entries of a list have an empty key. */
export interface Tree {
  readonly key: string;
  readonly value: string | undefined;
  readonly isList: boolean;
  readonly entries: readonly Tree[];
  readonly text: string;
  readonly offset: number;
  /** The text of the whole file. */
  readonly source: string;
}

const DEEPEST = 12;

export function treeOf(source: string): Tree | undefined {
  const { isAlias, isMap, isNode, isPair, isScalar, isSeq, parseDocument } = yaml();
  const document = parseDocument(source, { uniqueKeys: false });
  function convert(given: unknown, key: string, from: number | undefined, depth: number): Tree {
    const node = isAlias(given) ? given.resolve(document) : given;
    const [start = 0, end = 0] = (isNode(given) && given.range) || [];
    const offset = from ?? start;
    const items = depth > DEEPEST || !(isMap(node) || isSeq(node)) ? [] : node.items;
    const entries = items.map((item) => {
      if (!isPair(item)) return convert(item, '', undefined, depth + 1);
      return convert(item.value, String(item.key), isNode(item.key) ? item.key.range?.[0] : undefined, depth + 1);
    });
    const value = isScalar(node) ? (node.source ?? '') : undefined;
    return {
      key,
      value,
      isList: isSeq(node),
      entries,
      offset,
      source,
      text: source.slice(offset, Math.max(end, offset)).trim(),
    };
  }
  return document.errors.length > 0 ? undefined : convert(document.contents, '', undefined, 0);
}

export const entryOf = (tree: Tree, key: string): Tree | undefined => tree.entries.find((entry) => entry.key === key);

export const flat = ({ key, value, entries }: Tree): string => `${key}:${value ?? `[${entries.map(flat).join()}]`}`;
