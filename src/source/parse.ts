import { parseSync, type Comment, type Node, type Program } from 'oxc-parser';
import { walk } from 'oxc-walker';
import type { SourceLocation } from '../model/chain.js';
import { getOrInsert } from '../model/get-or-insert.js';
import { LIMITS, SOURCE_TOO_LARGE } from '../model/limits.js';
import { isScript } from '../store/paths.js';

interface SyntaxProblem extends SourceLocation {
  readonly message: string;
  readonly offset: number;
}

export interface ParsedSource {
  readonly file: string;
  readonly text: string;
  /** An ESTree without nodes for parentheses. `start` and `end` index into `text`. */
  readonly program: Program;
  readonly comments: readonly Comment[];
  /** The first syntax error. The program is incomplete when there is one. */
  readonly problem: SyntaxProblem | undefined;
  locate(offset: number): SourceLocation;
}

export const isSourceFile = (file: string): boolean => isScript(file) && !/\.d\.[cm]?ts$/.test(file);

/** Parses JavaScript or TypeScript, by the file's extension. Never throws and never runs the code. */
export function parseSource(file: string, text: string): ParsedSource {
  const lang = /\.[cm]?ts$/.test(file) ? 'ts' : file.endsWith('.tsx') ? 'tsx' : 'jsx';
  const isTooLarge = text.length > LIMITS.sourceFileLength;
  const result = parseSync(file, isTooLarge ? '' : text, { lang, sourceType: 'unambiguous', preserveParens: false });
  const locate = lineFinder(file, text);
  const [error] = isTooLarge ? [{ message: SOURCE_TOO_LARGE, labels: [] }] : result.errors;
  const offset = error?.labels[0]?.start ?? 0;
  return {
    file,
    text,
    program: result.program,
    comments: result.comments,
    problem: error && { ...locate(offset), offset, message: error.message },
    locate,
  };
}

/** Turns offsets in a text into lines and columns. */
export function lineFinder(file: string, text: string): (offset: number) => SourceLocation {
  let lineStarts: number[] | undefined;
  return (offset) => {
    lineStarts ??= [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    const index = lineStarts.findLastIndex((start) => start <= offset);
    return { file, line: index + 1, column: offset - (lineStarts[index] ?? 0) + 1 };
  };
}

const nodeLists = new WeakMap<Program, readonly Node[]>();

/** Outer nodes come before inner ones. */
export const nodesOf = (program: Program): readonly Node[] =>
  getOrInsert(nodeLists, program, () => {
    const nodes: Node[] = [];
    walk(program, { enter: (node) => void nodes.push(node) });
    return nodes;
  });
