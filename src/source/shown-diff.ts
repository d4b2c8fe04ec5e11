import type { Node } from 'oxc-parser';
import type { Edit } from '../model/patch.js';
import { printDiff, type ReadFile } from './edits.js';
import { isSourceFile, nodesOf, parseSource } from './parse.js';
import { covered, withEllipses } from '../secrets/source-strings.js';

type Range = Pick<Edit, 'start' | 'end'>;

const MAKES_LOCATOR = /^(?:getBy\w+|locator|frameLocator|filter)$/;

/**
 * A diff to show or store. Any string near an edit may be a password, so it leaves out all but those that the edits touch,
 * locators, titles and imports. Files that are not source get no context.
 */
export function printShownDiff(read: ReadFile, edits: readonly Edit[]): string {
  return [...new Set(edits.map(({ file }) => file))]
    .sort()
    .map((file) => {
      const [own, text] = [edits.filter((edit) => edit.file === file), read(file)];
      if (text === undefined || !isSourceFile(file)) return printDiff(read, own, 0);
      const shown = covered(text, stringsToHide(file, text, own));
      return withEllipses(printDiff(() => shown, own));
    })
    .join('');
}

function stringsToHide(file: string, text: string, edits: readonly Range[]): Range[] {
  const nodes = nodesOf(parseSource(file, text).program);
  const kept = [...edits, ...nodes.flatMap(harmlessIn)];
  return nodes
    .flatMap((node) => contentOf(node, text) ?? [])
    .filter(({ start, end }) => !kept.some((range) => range.start < end && start < range.end));
}

function contentOf(node: Node, text: string): Range | undefined {
  if (node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string'))
    return { start: node.start + 1, end: node.end - 1 };
  const isPattern = node.type === 'Literal' && 'regex' in node;
  return isPattern ? { start: node.start + 1, end: text.lastIndexOf('/', node.end - 1) } : undefined;
}

function harmlessIn(node: Node): readonly Range[] {
  if (node.type === 'ImportDeclaration') return [node];
  if (node.type !== 'CallExpression') return [];
  const { callee, arguments: given } = node;
  const method =
    callee.type === 'MemberExpression' && callee.property.type === 'Identifier' ? callee.property.name : '';
  if (MAKES_LOCATOR.test(method)) return given.filter(({ type }) => !type.endsWith('FunctionExpression'));
  return given.length > 1 && given.at(-1)?.type.endsWith('FunctionExpression') ? given.slice(0, 1) : [];
}
