import type { CallExpression, Expression, Node, Program } from 'oxc-parser';
import { nodesOf } from './parse.js';

export const WRAPPER = 'withMendwright';

export type TopLevel = Program['body'][number];

export interface ConfigExport {
  readonly statement: TopLevel;
  readonly value: Expression;
  readonly syntax: 'module' | 'commonjs';
}

/** A statement that loads the package, with everything it binds. */
export interface WrapperImport {
  readonly statement: TopLevel;
  readonly bindings: readonly Node[];
  readonly binding: Node;
  readonly localName: string;
}

/** The expression that a config file exports, if it is written in that file. */
export function findConfigExport(program: Program): ConfigExport | undefined {
  return program.body.flatMap((statement) => exportOf(statement, program) ?? []).at(-1);
}

function exportOf(statement: TopLevel, program: Program): ConfigExport | undefined {
  switch (statement.type) {
    case 'ExportDefaultDeclaration': {
      const value = statement.declaration;
      return /Declaration$|^TSDeclare/.test(value.type)
        ? undefined
        : { statement, value: value as Expression, syntax: 'module' };
    }
    case 'ExportNamedDeclaration': {
      const name = nameOf(statement.specifiers.find(({ exported }) => nameOf(exported) === 'default')?.local);
      // With a third mention, the config may be changed after it is declared.
      const mentions = nodesOf(program).filter((node) => node.type === 'Identifier' && node.name === name);
      const declared = !statement.source && mentions.length === 2 && findVariable(program, name);
      return declared ? { ...declared, syntax: 'module' } : undefined;
    }
    case 'TSExportAssignment':
      return { statement, value: statement.expression, syntax: 'commonjs' };
    case 'ExpressionStatement': {
      const { expression } = statement;
      if (expression.type !== 'AssignmentExpression') return undefined;
      const exported = ['module.exports', 'exports.default', 'module.exports.default'].includes(
        pathOf(expression.left),
      );
      return exported ? { statement, value: expression.right, syntax: 'commonjs' } : undefined;
    }
    default:
      return undefined;
  }
}

/** Playwright awaits what a config exports, but the wrapper needs the config itself. */
export function isPromise(value: Node, program: Program): boolean {
  const resolved = (node: Node): Node =>
    program.body.find((each) => each.type === 'FunctionDeclaration' && each.id?.name === nameOf(node)) ??
    findVariable(program, nameOf(node))?.value ??
    node;
  const made = resolved(value);
  if (made.type !== 'CallExpression' && made.type !== 'NewExpression') return false;
  const callee = resolved(made.callee);
  return ('async' in callee && callee.async) || /^Promise\b|\.then$/.test(pathOf(callee));
}

export function findWrapperImport(program: Program): WrapperImport | undefined {
  for (const statement of program.body.filter((each) => nameOf(loadedModule(each)) === 'mendwright')) {
    const bindings = bindingsOf(statement);
    for (const binding of bindings) {
      const [imported, local] =
        binding.type === 'ImportSpecifier'
          ? [binding.imported, binding.local]
          : binding.type === 'Property'
            ? [binding.key, binding.value]
            : [undefined, binding.type === 'ImportNamespaceSpecifier' ? binding.local : binding];
      if (imported && nameOf(imported) !== WRAPPER) continue;
      return { statement, bindings, binding, localName: imported ? pathOf(local) : `${pathOf(local)}.${WRAPPER}` };
    }
  }
  return undefined;
}

export function findWrapperCalls(program: Program): CallExpression[] {
  const localName = findWrapperImport(program)?.localName;
  const isWrapper = (path: string): boolean => path === localName || path.split('.').at(-1) === WRAPPER;
  return nodesOf(program).flatMap((node) =>
    node.type === 'CallExpression' && isWrapper(pathOf(node.callee)) ? [node] : [],
  );
}

/** The module name of an `import`, or of a `const … = require(…)`. */
export function loadedModule(statement: TopLevel): Node | undefined {
  if (statement.type === 'ImportDeclaration') return statement.source;
  if (statement.type !== 'VariableDeclaration' || statement.declarations.length !== 1) return undefined;
  const init = statement.declarations[0]?.init;
  return init?.type === 'CallExpression' && pathOf(init.callee) === 'require' ? init.arguments[0] : undefined;
}

function bindingsOf(statement: TopLevel): readonly Node[] {
  if (statement.type === 'ImportDeclaration') return statement.specifiers;
  if (statement.type !== 'VariableDeclaration') return [];
  return statement.declarations.flatMap(({ id }): Node[] => (id.type === 'ObjectPattern' ? id.properties : [id]));
}

function findVariable(program: Program, name: string | undefined): Omit<ConfigExport, 'syntax'> | undefined {
  for (const statement of program.body) {
    if (name === undefined || statement.type !== 'VariableDeclaration') continue;
    const value = statement.declarations.find(({ id }) => nameOf(id) === name)?.init;
    if (value) return { statement, value };
  }
  return undefined;
}

const nameOf = (node: Node | undefined): string | undefined =>
  node?.type === 'Identifier' ? node.name : node?.type === 'Literal' ? String(node.value) : undefined;

const pathOf = (node: Node): string =>
  node.type === 'MemberExpression' ? `${pathOf(node.object)}.${pathOf(node.property)}` : (nameOf(node) ?? '');
