import type { CallExpression, Node } from 'oxc-parser';
import { printString, type SourceLocation } from '../model/chain.js';
import { nodesOf, type ParsedSource } from './parse.js';

/** A call of the form `receiver.method(…)`. */
export interface CallSite {
  readonly source: ParsedSource;
  readonly call: CallExpression;
  readonly receiver: Node;
  readonly method: string;
  /** Where the method's name starts. */
  readonly start: number;
}

export const textOf = ({ text }: ParsedSource, { start, end }: Pick<Node, 'start' | 'end'>): string =>
  text.slice(start, end);

export function asCallSite(source: ParsedSource, call: Node | undefined): CallSite | undefined {
  if (call?.type !== 'CallExpression' || call.callee.type !== 'MemberExpression') return undefined;
  const { object, property, computed } = call.callee;
  if (computed || property.type !== 'Identifier') return undefined;
  return { source, call, receiver: object, method: property.name, start: property.start };
}

/** The call that a stack trace points at. */
export function callAt(source: ParsedSource | undefined, { line, column }: SourceLocation): CallSite | undefined {
  if (!source || source.problem) return undefined;
  const offset = offsetAt(source, line, column);
  return nodesOf(source.program)
    .flatMap((node) => (node.start <= offset && offset < node.end ? (asCallSite(source, node) ?? []) : []))
    .find(({ start, method }) => start - 1 <= offset && offset < start + method.length + 1);
}

export function offsetAt({ text }: ParsedSource, line: number, column: number): number {
  const end = [...text.matchAll(/\r\n?|\n/g)][line - 2];
  return (end ? end.index + end[0].length : 0) + column - 1;
}

/** The nodes around an offset, innermost first. */
export const nodesAround = (source: ParsedSource, offset: number): Node[] =>
  nodesOf(source.program)
    .filter(({ start, end }) => start <= offset && offset < end)
    .reverse();

export const isFunction = (node: Node): node is Extract<Node, { params: unknown; async: boolean }> =>
  node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression' || node.type === 'FunctionDeclaration';

/** The statement around an offset that stands in a block, so that another can go before it. */
export function statementAround(source: ParsedSource, offset: number): Node | undefined {
  const around = nodesAround(source, offset);
  return around.find((_, index) => around[index + 1]?.type === 'BlockStatement');
}

/** A text as a string in the file's own quotes. */
export function quoterFor(source: ParsedSource): (text: string) => string {
  const quotes = nodesOf(source.program).flatMap((node) =>
    node.type === 'Literal' && typeof node.value === 'string' ? source.text.charAt(node.start) : [],
  );
  const [usual, other] =
    quotes.filter((quote) => quote === '"').length * 2 > quotes.length ? (['"', "'"] as const) : (["'", '"'] as const);
  return (text) => printString(text, text.includes(usual) && !text.includes(other) ? other : usual);
}

/** What names the page at a place in the source, if anything does. */
export function pageInScope(source: ParsedSource, offset: number): string | undefined {
  const around = nodesAround(source, offset);
  const takesPage = (node: Node): boolean =>
    isFunction(node) &&
    node.params.some((parameter) => /(?<![\w$])page(?![\w$]|\s*:\s*[a-z])/.test(textOf(source, parameter)));
  if (around.some(takesPage)) return 'page';
  const inClass = around.find(({ type }) => type === 'ClassBody');
  return inClass && /\bthis\.page\b|\b(?:readonly|private|protected|public) page\b/.test(textOf(source, inClass))
    ? 'this.page'
    : undefined;
}
