import { dirname, posix, resolve } from 'node:path';
import MagicString from 'magic-string';
import type { CallExpression, Node } from 'oxc-parser';
import { walk } from 'oxc-walker';
import type { Case } from '../../cases/case.js';
import { readSeed, type SeedSource } from '../../runner/seeded-spec.js';
import { printString } from '../../model/chain.js';
import { plainText } from '../../model/plain-text.js';
import { lineEndOf } from '../../source/edits.js';
import { nodesOf } from '../../source/parse.js';
import { projectPath } from '../../store/paths.js';
import type { Seed } from '../seed/seed.js';
import type { PerformedCase } from './performed-case.js';
import { printSteps } from './print-steps.js';
import { withUniqueVariable } from './unique-data.js';

/** The seed's own file, with its imports, hooks and fixtures, where its test goes on into the case's steps. */
export function testSource(
  seed: Seed,
  scenario: Case,
  file: string,
  { clauses, uniqueWord }: Pick<PerformedCase, 'clauses' | 'uniqueWord'>,
): string {
  const { root } = seed.config;
  const read = readSeed(resolve(root, seed.file));
  const { text, first, others } = read;
  const source = new MagicString(text);
  for (const { call } of others) source.remove(call.start, call.end + Number(text[call.end] === ';'));
  moveImports(source, read, projectPath(dirname(resolve(root, file)), dirname(resolve(root, seed.file))));
  importExpect(source, read);

  const group = printString(plainText(scenario.group ?? posix.parse(scenario.file).name));
  const test = testLines(
    read,
    scenario,
    withUniqueVariable(printSteps(clauses, /\.[cm]?tsx?$/.test(file)), uniqueWord),
  );
  const describeTitle = describeAround(read)?.arguments[0];
  if (describeTitle) source.overwrite(describeTitle.start, describeTitle.end, group);
  const callee = text.slice(first.call.callee.start, first.call.callee.end);
  const lines = describeTitle
    ? test
    : [`${callee}.describe(${group}, () => {`, ...indented(test, '  ').with(-1, '  });'), '})'];
  const margin = /[ \t]*$/.exec(text.slice(0, first.call.start))?.[0] ?? '';
  source.overwrite(first.call.start, first.call.end, indented(lines, margin).join('\n').trimStart());
  source.prepend(`// spec: ${plainText(scenario.file)}\n// seed: ${plainText(seed.file)}\n\n`);
  return `${source.toString().trimEnd()}\n`.replace(/\r?\n/g, lineEndOf(text));
}

const indented = (lines: readonly string[], margin: string): string[] => lines.map((line) => line && margin + line);

function testLines({ text, first: { call, body } }: SeedSource, { title }: Case, steps: readonly string[]): string[] {
  const slice = ({ start, end }: { start: number; end: number }): string => text.slice(start, end);
  const [fixtures, ...rest] = body.params;
  const named = fixtures?.type === 'ObjectPattern' ? fixtures.properties.map(slice) : [];
  const parameters = [`{ ${[...new Set(['page', ...named])].join(', ')} }`, ...rest.map(slice)].join(', ');
  const start = [
    printString(plainText(title)),
    ...call.arguments.slice(1, -1).map(slice),
    `async (${parameters}) => {`,
  ];
  return [`${slice(call.callee)}(${start.join(', ')}`, ...indented([...setUpOf(text, body), ...steps], '  '), '})'];
}

function setUpOf(text: string, { body }: SeedSource['first']['body']): string[] {
  // A seed that holds only a comment has nothing to hand on.
  if (!body || (body.type === 'BlockStatement' && body.body.length === 0)) return [];
  if (body.type !== 'BlockStatement') return [...dedented(`await ${text.slice(body.start, body.end)};`), ''];
  const lines = dedented(text.slice(body.start + 1, body.end - 1));
  let returns = false;
  walk(body, {
    enter(node) {
      if (/Function/.test(node.type)) this.skip();
      returns ||= node.type === 'ReturnStatement';
    },
  });
  // The seed's `return` would end the test before its steps, and leave it green.
  return returns ? ['await (async () => {', ...indented(lines, '  '), '})();', ''] : [...lines, ''];
}

function dedented(code: string): string[] {
  const lines = code
    .replace(/^\s*\n/, '')
    .trimEnd()
    .split(/\r?\n/);
  const margin = /^\s*/.exec(lines[0] ?? '')?.[0] ?? '';
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
}

function describeAround({ text, program, first }: SeedSource): CallExpression | undefined {
  const isAround = (node: Node): node is CallExpression =>
    node.type === 'CallExpression' && node.start < first.call.start && first.call.end < node.end;
  return nodesOf(program)
    .filter(isAround)
    .findLast(
      ({ callee, arguments: given }) => given.length > 1 && /\bdescribe\b/.test(text.slice(callee.start, callee.end)),
    );
}

/** `way` leads from the new file's folder to the seed's. */
function moveImports(source: MagicString, { text, program }: SeedSource, way: string): void {
  if (!way) return;
  for (const node of nodesOf(program)) {
    if (node.type !== 'Literal' || typeof node.value !== 'string' || !/^\.\.?(?:\/|$)/.test(node.value)) continue;
    if (!/(?:\bfrom|\bimport\(?|\brequire\()\s*$/.test(text.slice(0, node.start))) continue;
    source.overwrite(node.start, node.end, printString(posix.join(way, node.value).replace(/^(?!\.\.?\/)/, './')));
  }
}

function importExpect(source: MagicString, { text, program }: SeedSource): void {
  const binds = program.body.some(
    (node) =>
      (node.type === 'ImportDeclaration' && node.specifiers.some(({ local }) => local.name === 'expect')) ||
      (node.type === 'VariableDeclaration' &&
        node.declarations.some(({ id }) => /\bexpect\b/.test(text.slice(id.start, id.end)))),
  );
  if (binds) return;
  const imports = program.body.filter((node) => node.type === 'ImportDeclaration');
  const beside = imports
    .find((node) => node.source.value === '@playwright/test' && node.importKind !== 'type')
    ?.specifiers.find(({ type }) => type === 'ImportSpecifier');
  if (beside) source.prependLeft(beside.start, 'expect, ');
  else
    source.prepend(
      imports.length > 0
        ? "import { expect } from '@playwright/test';\n"
        : "const { expect } = require('@playwright/test');\n",
    );
}
