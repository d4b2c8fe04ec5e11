import { Visitor, type Span } from 'oxc-parser';
import type { ParsedSource } from '../../source/parse.js';
import { BUILT_IN_FIXTURES } from '../../source/playwright/methods.js';
import type { Suite } from '../../source/suite/suite.js';

/** A part of a file that runs only for the tests that ask for its fixture, or never. */
interface LazyPart extends Span {
  readonly fixture?: string;
}

const mentionOf = (names: Iterable<string>): RegExp =>
  new RegExp(`(?<![\\w$])(?:${[...names].join('|').replaceAll('$', '\\$')})(?![\\w$])`, 'g');

function lazyPartsOf({ program }: ParsedSource): LazyPart[] {
  const parts: LazyPart[] = [];
  const never = (node: Span): void => void parts.push(node);
  new Visitor({
    ImportDeclaration: never,
    TSTypeAliasDeclaration: never,
    TSInterfaceDeclaration: never,
    TSTypeParameterInstantiation: never,
    CallExpression({ callee, arguments: [fixtures] }) {
      if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return;
      if (callee.property.name !== 'extend' || fixtures?.type !== 'ObjectExpression') return;
      for (const field of fixtures.properties) {
        if (field.type !== 'Property' || field.computed || field.key.type !== 'Identifier') continue;
        // One with options may be automatic.
        if (field.value.type.endsWith('FunctionExpression') && !BUILT_IN_FIXTURES.has(field.key.name))
          parts.push({ start: field.start, end: field.end, fixture: field.key.name });
      }
    },
  }).visit(program);
  return parts;
}

/**
 * One file of fixtures makes every spec import every page object. Playwright sets a fixture up only for code that names
 * it, so where `fixturesFile` uses `file` in fixtures alone, these are the files that can meet it. Undefined where any
 * may.
 */
export function usersThroughFixtures(suite: Suite, fixturesFile: string, file: string): string[] | undefined {
  const { project, testCode } = suite;
  const source = project.parsed(fixturesFile);
  if (!source || source.problem || !source.text.includes('.extend')) return undefined;
  const isFile = (specifier: string): boolean => project.resolve(specifier, fixturesFile) === file;
  const imports = source.program.body.flatMap((node) =>
    node.type === 'ImportDeclaration' && isFile(node.source.value) ? [node] : [],
  );
  const names = imports.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  if (names.length === 0 || imports.length < project.specifiersOf(fixturesFile).filter(isFile).length) return undefined;

  const parts = lazyPartsOf(source);
  const words = new Set(names);
  for (const word of words) {
    for (const { index } of source.text.matchAll(mentionOf([word]))) {
      const part = parts.find(({ start, end }) => start <= index && index < end);
      if (!part) return undefined;
      if (part.fixture) words.add(part.fixture);
    }
  }
  const mention = mentionOf(words);
  const naming = [...testCode].filter(
    (user) => user !== fixturesFile && (project.read(user) ?? '').search(mention) >= 0,
  );
  const dependents = suite.dependentsOf([fixturesFile]);
  // Fixtures that are defined elsewhere may ask for these too.
  const definesOthers = (user: string): boolean => !dependents.has(user) && /\.extend\b/.test(project.read(user) ?? '');
  return naming.some(definesOthers) ? undefined : naming.filter((user) => dependents.has(user));
}
