import type { Node } from 'oxc-parser';
import { isSourceFile } from '../parse.js';
import type { Project } from '../project.js';

/** What loading a statement does, if that is no more than importing a file or defining a name. */
function outlineOf(node: Node): string | undefined {
  switch (node.type) {
    case 'ImportDeclaration':
      return node.source.value;
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return node.declaration ? outlineOf(node.declaration)?.concat(' ', node.type) : undefined;
    case 'ClassDeclaration': {
      const isPlain = node.body.body.every(
        (member) => 'key' in member && !member.static && !member.computed && member.decorators.length === 0,
      );
      return isPlain && (node.superClass?.type ?? 'Identifier') === 'Identifier' ? `class ${node.id?.name}` : undefined;
    }
    case 'FunctionDeclaration':
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
      return `${node.type} ${node.id?.name}`;
    default:
      return undefined;
  }
}

/** The imports and names of a file whose loading does nothing else. */
function definitionsOf(project: Project, file: string): string[] | undefined {
  const outlines = isSourceFile(file) ? project.parsed(file)?.program.body.map(outlineOf) : undefined;
  return outlines?.every((outline) => outline !== undefined) ? outlines : undefined;
}

/** Whether both versions of a file load the same files and define the same names, and do nothing else. */
export function onlyDefines(before: Project, after: Project, file: string): boolean {
  const [old, now] = [before, after].map((project) => definitionsOf(project, file)?.join());
  return old !== undefined && old === now;
}
