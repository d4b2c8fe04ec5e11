// Tests that import the product import most of it. Following the changed names is far quicker than following each test.
import type { ImportDeclarationSpecifier, Node } from 'oxc-parser';
import { LINKS, MOCKS, WAITING_CHECKS } from '../../source/playwright/methods.js';
import type { Project } from '../../source/project.js';
import { AWAITS, NAMED_AS_CHECK } from '../../source/suite/product-calls.js';
import type { Suite } from '../../source/suite/suite.js';

/** Stands for every name of a file. */
const ANY = '*';

/** Each changed name, with whether it is a function that waits, which is one step unless it is given the page or code. */
type Changed = Map<string, boolean>;

interface Statement {
  readonly node: Node;
  readonly text: string;
  /** What it declares or exports. */
  readonly names: readonly string[];
  readonly isOneStep: boolean;
}

const nameOf = (node: Node): string => (node.type === 'Identifier' ? node.name : ANY);

function namesOf(node: Node): string[] {
  if (node.type === 'ExportDefaultDeclaration')
    return ['default', ...namesOf(node.declaration).filter((name) => name !== ANY)];
  if (node.type === 'ExportNamedDeclaration')
    return node.declaration ? namesOf(node.declaration) : node.specifiers.map(({ exported }) => nameOf(exported));
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local.name);
  if (node.type === 'VariableDeclaration') return node.declarations.map(({ id }) => nameOf(id));
  return 'id' in node && node.id ? [nameOf(node.id)] : [ANY];
}

function isAsync(node: Node | null | undefined): boolean {
  if (node?.type === 'ExportNamedDeclaration') return isAsync(node.declaration);
  if (node?.type === 'VariableDeclaration') return node.declarations.every(({ init }) => isAsync(init));
  return !!node && 'async' in node && node.async;
}

const isType = (node: Node): boolean =>
  /^TS(TypeAlias|Interface)Declaration$/.test(node.type) || ('exportKind' in node && node.exportKind === 'type');

/** A function that drives a page is given one, under whatever name. */
const DRIVES_PAGE = new RegExp(`\\.(?:${[...LINKS, ...MOCKS, ...WAITING_CHECKS].join('|')})\\(`);

function statementsOf(project: Project, file: string): Statement[] {
  const nodes = (project.parsed(file)?.program.body ?? []).filter((node) => !isType(node));
  return nodes.map((node) => {
    const [text, names] = [project.textAt({ file, start: node.start, end: node.end }), namesOf(node)];
    const waits = isAsync(node) && AWAITS.test(text);
    return {
      node,
      text,
      names,
      isOneStep: waits && !DRIVES_PAGE.test(text) && !names.some((name) => NAMED_AS_CHECK.test(name)),
    };
  });
}

const declared = ({ names, isOneStep }: Statement): (readonly [string, boolean])[] =>
  names.map((name) => [name, isOneStep]);

/** Notes a name, and says whether that is news. */
function note(changed: Changed, name: string, isOneStep: boolean): boolean {
  const isNews = !changed.has(name) || (changed.get(name) === true && !isOneStep);
  if (isNews) changed.set(name, isOneStep);
  return isNews;
}

const GIVES_TEST = String.raw`\s*\((?:[^()]|\([^()]*\))*?(?:\b(?:page|context|browser|request|testInfo|locator|function)\b|=>)`;

const uses = (text: string, changed: Changed): boolean =>
  [...changed].some(
    ([name, isOneStep]) =>
      name === ANY ||
      (text.includes(name) &&
        new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}${isOneStep ? GIVES_TEST : '(?![\\w$])'}`).test(text)),
  );

function outerNameOf(specifier: ImportDeclarationSpecifier): string {
  if (specifier.type === 'ImportSpecifier') return nameOf(specifier.imported);
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : ANY;
}

/** The names by which a file knows the changed names of one that it imports. */
function importedNames(project: Project, importer: string, file: string, changed: Changed): Changed {
  const sources = statementsOf(project, importer)
    .map(({ node }) => node)
    .filter(
      (node) =>
        'source' in node &&
        node.source?.type === 'Literal' &&
        project.resolve(String(node.source.value), importer) === file,
    );
  const take = (outer: string, local: string): [string, boolean][] =>
    outer === ANY || changed.has(ANY) || changed.has(outer) ? [[local, changed.get(outer) ?? false]] : [];
  const entries = sources.flatMap((node): [string, boolean][] => {
    if (node.type === 'ExportAllDeclaration') return node.exported ? take(ANY, nameOf(node.exported)) : [...changed];
    if (node.type === 'ExportNamedDeclaration')
      return node.specifiers.flatMap(({ local, exported }) => take(nameOf(local), nameOf(exported)));
    return node.type === 'ImportDeclaration'
      ? node.specifiers.flatMap((each) => take(outerNameOf(each), each.local.name))
      : [];
  });
  return new Map(sources.length === 0 ? [[ANY, false]] : entries);
}

/** The files of the tests whose meaning an edit of a product file may have changed. */
export function usersOfProduct(before: Suite, after: Suite, edited: string): string[] {
  const { project } = after;
  const [old, now] = [statementsOf(before.project, edited), statementsOf(project, edited)];
  const changes = new Map<string, Changed>();
  const users = new Set<string>();
  function spread(file: string, given: Iterable<readonly [string, boolean]>): void {
    const changed = changes.get(file) ?? new Map<string, boolean>();
    changes.set(file, changed);
    const noteAll = (names: Iterable<readonly [string, boolean]>): boolean =>
      [...names].filter(([name, isOneStep]) => note(changed, name, isOneStep)).length > 0;
    if (!noteAll(given)) return;
    const own = statementsOf(project, file).filter(({ node }) => node.type !== 'ImportDeclaration');
    while (noteAll(own.filter(({ text }) => uses(text, changed)).flatMap(declared)));
    for (const importer of after.importersOf(file)) {
      const text = project.read(importer) ?? '';
      const mayUse =
        changed.has(ANY) ||
        changed.has('default') ||
        /\*\s*(as|from)\b/.test(text) ||
        [...changed.keys()].some((name) => text.includes(name));
      const names = mayUse ? importedNames(project, importer, file, changed) : new Map<string, boolean>();
      if (names.size === 0) continue;
      if (after.isProduct(importer)) spread(importer, names);
      else if (uses(text, names) || /\bexport\s*[*{]/.test(text)) users.add(importer);
    }
  }
  const onlyIn = (own: readonly Statement[], other: readonly Statement[]): Statement[] =>
    own.filter(({ text }) => !other.some((each) => each.text === text));
  const differing = [...onlyIn(old, now), ...onlyIn(now, old)];
  // An import that gains a name leaves its other names as they were.
  const bindings = (all: readonly Statement[]): string[][] =>
    all.flatMap(({ node }) =>
      node.type === 'ImportDeclaration'
        ? node.specifiers.map((each) => [
            each.local.name,
            'imported' in each ? nameOf(each.imported) : each.type,
            node.source.value,
          ])
        : [],
    );
  const kept = new Set(bindings(old).map(String));
  const rebound = bindings(now).flatMap((binding) =>
    kept.has(String(binding)) ? [] : [[binding[0] ?? ANY, false] as const],
  );
  spread(edited, [...rebound, ...differing.filter(({ node }) => node.type !== 'ImportDeclaration').flatMap(declared)]);
  return [...users];
}
