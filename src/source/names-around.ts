import type { Node } from 'oxc-parser';
import { asCallSite, nodesAround, textOf } from './call-sites.js';
import type { ParsedSource } from './parse.js';

/** What the source calls the code at an offset, nearest first: its variable or property, its method, and its `test.step`. */
export function namesAround(source: ParsedSource, offset: number): string[] {
  const around = nodesAround(source, offset);
  const names = around.flatMap((node, index) => {
    // What a test or a fixture is called says nothing about one of its elements.
    const isInCallback = around.slice(0, index).some((inner, place) => isCallback(inner, around[place + 1]));
    return stepTitleOf(source, node) ?? (isInCallback ? [] : (nameGivenBy(node) ?? []));
  });
  return [...new Set(names)].filter((name) => name !== 'constructor');
}

const isCallback = (node: Node, parent: Node | undefined): boolean =>
  node.type.endsWith('FunctionExpression') && parent?.type === 'CallExpression';

function nameGivenBy(node: Node): string | undefined {
  switch (node.type) {
    case 'VariableDeclarator':
    case 'FunctionDeclaration':
      return nameOf(node.id);
    case 'AssignmentExpression':
      return nameOf(node.left.type === 'MemberExpression' ? node.left.property : node.left);
    case 'Property':
    case 'PropertyDefinition':
    case 'MethodDefinition':
      return node.computed ? undefined : nameOf(node.key);
    default:
      return undefined;
  }
}

const nameOf = (node: Node | null): string | undefined =>
  node?.type === 'Identifier' || node?.type === 'PrivateIdentifier' ? node.name : undefined;

function stepTitleOf(source: ParsedSource, node: Node): string | undefined {
  const site = asCallSite(source, node);
  const title = site?.method === 'step' ? site.call.arguments[0] : undefined;
  if (title?.type === 'TemplateLiteral') return title.quasis.map(({ value }) => value.cooked).join(' ');
  return title?.type === 'Literal' ? textOf(source, title).slice(1, -1) : undefined;
}
