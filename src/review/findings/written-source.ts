import { visitorKeys, type Node } from 'oxc-parser';
import type { Site } from '../../source/fact.js';
import { isSourceFile } from '../../source/parse.js';
import type { Project } from '../../source/project.js';

const LONGEST_STATEMENT = 240;

const childrenOf = (node: Node): Node[] =>
  (visitorKeys[node.type] ?? [])
    .flatMap((key) => (node as unknown as Record<string, Node | (Node | null)[] | null>)[key] ?? [])
    .filter((child) => child !== null);

/** The nodes around a site, outermost first. */
function pathTo(node: Node, site: Site): Node[] {
  const inner = childrenOf(node).find(({ start, end }) => start <= site.start && site.end <= end);
  return inner ? [inner, ...pathTo(inner, site)] : [];
}

const isStatement = ({ type }: Node): boolean =>
  /(?<!Block)Statement$|Declaration$|^(Property|Method)Definition$/.test(type);

/** Where the first block of code in a node starts, after a site. */
function blockAfter(node: Node, from: number): number | undefined {
  if (node.type === 'BlockStatement' && node.start >= from) return node.start;
  for (const child of childrenOf(node)) {
    const start = child.end > from ? blockAfter(child, from) : undefined;
    if (start !== undefined) return start;
  }
  return undefined;
}

/**
 * The statement around a site. Of one that holds a block, such as an `if` or a test, that is its head, and of a long
 * one the entry in which the site lies. `headOnly` leaves out a block that lies within the site too.
 */
export function statementAt(project: Project, site: Site, headOnly = false): Site {
  const program = isSourceFile(site.file) ? project.parsed(site.file)?.program : undefined;
  const path = program ? pathTo(program, site) : [];
  const at = path.findLastIndex(isStatement);
  const statement = path[at];
  if (!statement) return site;
  const isShort = ({ start, end }: Node): boolean => end - start <= LONGEST_STATEMENT;
  const isEntry = (node: Node, index: number): boolean =>
    index > at && isShort(node) && (node.type === 'Property' || path[index - 1]?.type === 'ArrayExpression');
  const node = isShort(statement) ? statement : (path.find(isEntry) ?? statement);
  const hasBody = /^(If|For|ForOf|ForIn|While)Statement$/.test(node.type) && !isShort(node);
  const block = headOnly || hasBody ? blockAfter(node, headOnly ? site.start : site.end) : undefined;
  return { file: site.file, start: node.start, end: block === undefined ? node.end : block + 1 };
}

/** Source on one line, without the `await` and semicolon that nearly every step has. */
export function sourceAt(project: Project, site: Site): string {
  return project
    .textAt(site)
    .replace(/^\s*\/\/.*$/gm, '')
    .replace(/(?<=[([])\s*\n\s*|,?\s*\n\s*(?=[)\]])|\s*\n\s*(?=\.\w)/g, '')
    .replace(/\s*\n\s*/g, ' ')
    .trim()
    .replace(/^await |[;,]$/g, '');
}

/** Source line by line. */
export const linesAt = (project: Project, site: Site): string[] =>
  project.textAt(site).match(/\S(?:[^\r\n]*\S)?/g) ?? [];
