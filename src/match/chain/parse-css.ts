// oxlint-disable-next-line layout/imports -- It only defers the loading of a pure library.
import { createRequire } from 'node:module';
import type { Attribute, ClassName, Identifier, Node, Root } from 'postcss-selector-parser';
import { orUndefined } from '../../model/or-undefined.js';

const require = createRequire(import.meta.url);

/** Undefined for what is not CSS. The parser is loaded on first use, which keeps it off the start-up of a worker. */
export function parseCss(selector: string): Root | undefined {
  const parser = require('postcss-selector-parser') as typeof import('postcss-selector-parser');
  return orUndefined(() => parser().astSync(selector));
}

/** A node as it was written, without the space around it. */
export const written = (node: Node): string => String(node).trim();

/** Rewrites classes, ids and attributes at any depth. What `edit` gives nothing for stays as it was written. */
export function editCss(
  selector: string,
  edit: (part: ClassName | Identifier | Attribute) => string | undefined,
): string {
  const root = parseCss(selector);
  root?.walk((node) => {
    const next = node.type === 'class' || node.type === 'id' || node.type === 'attribute' ? edit(node) : undefined;
    if (next !== undefined) node.toString = () => node.rawSpaceBefore + next + node.rawSpaceAfter;
  });
  return root?.toString() ?? selector;
}

/** The pseudo-classes that hold a node, such as `:not`, in lower case and with the number of their arguments. */
export function pseudosAround({ parent }: Node): { readonly name: string; readonly length: number }[] {
  const outer = parent as Node | undefined;
  const own = outer?.type === 'pseudo' ? [{ name: outer.value.toLowerCase(), length: outer.length }] : [];
  return outer ? [...own, ...pseudosAround(outer)] : [];
}
