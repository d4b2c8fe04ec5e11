import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { getOrInsert } from '../model/get-or-insert.js';
import type { ProjectView } from './project-view.js';

type Targets = string | readonly Targets[] | { readonly [condition: string]: Targets };

interface Settings {
  readonly name?: string;
  readonly main?: string;
  readonly exports?: Targets;
  readonly imports?: Readonly<Record<string, Targets>>;
  readonly extends?: string | readonly string[];
  readonly references?: readonly { readonly path?: string }[];
  readonly compilerOptions?: { readonly baseUrl?: string; readonly paths?: Readonly<Record<string, Targets>> };
}

/** Patterns such as `@pages/*`, each with the paths that it stands for. */
type Aliases = readonly (readonly [pattern: string, targets: readonly string[]])[];

const EXTENSIONS = ['.js', '.ts', '.jsx', '.tsx', '.cjs', '.mjs', '.cts', '.mts', '.json'];

/** Finds the project's own file behind an import: relative paths, tsconfig aliases, `#imports` and workspace packages. */
export function importResolver(view: ProjectView): (specifier: string, from: string) => string | undefined {
  const settingsOf = (file: string): Settings => (parse(view.read(file) ?? '{}') as Settings | null | undefined) ?? {};
  const aliasesByFolder = new Map<string, Aliases>();
  const resolved = new Map<string, string | undefined>();
  let packages: Aliases | undefined;

  const existing = (path: string): string | undefined =>
    [
      path,
      path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'),
      path.replace(/\.js$/, '.tsx'),
      ...EXTENSIONS.map((extension) => path + extension),
      ...EXTENSIONS.map((extension) => posix.join(path, `index${extension}`)),
    ].find((file) => view.read(file) !== undefined);

  function tsconfigAliases(file: string, seen: readonly string[] = []): Aliases {
    if (seen.includes(file)) return [];
    const { compilerOptions, extends: parents = [], references = [] } = settingsOf(file);
    const folder = posix.dirname(file);
    const base = posix.join(folder, String(compilerOptions?.baseUrl ?? '.'));
    const others = [parents, [references].flat().map((reference) => reference?.path ?? '')].flat(2).map(String);
    return [
      ...aliasesIn(compilerOptions?.paths, base),
      ...others.flatMap((other) =>
        tsconfigAliases(posix.join(folder, other.replace(/(\.json)?$/, '.json')), [...seen, file]),
      ),
      ...(compilerOptions?.baseUrl === undefined ? [] : aliasesIn({ '*': '*' }, base)),
    ];
  }

  const aliasesFor = (folder: string): Aliases =>
    getOrInsert(aliasesByFolder, folder, () => [
      ...tsconfigAliases(posix.join(folder, 'tsconfig.json')),
      ...tsconfigAliases(posix.join(folder, 'jsconfig.json')),
      ...aliasesIn(settingsOf(posix.join(folder, 'package.json')).imports, folder),
      ...(folder === '.' ? [] : aliasesFor(posix.dirname(folder))),
    ]);

  function packageAliases(file: string): Aliases {
    const { name, main = 'index', exports = [] } = settingsOf(file);
    if (typeof name !== 'string' || /^(@playwright\/|playwright(-core)?$|mendwright$)/.test(name)) return [];
    const subpaths = Object.entries(exports ?? {}).filter(([subpath]) => subpath.startsWith('./'));
    const named = Object.fromEntries(subpaths.map(([subpath, target]) => [name + subpath.slice(1), target as Targets]));
    return aliasesIn({ [name]: [main, exports, 'src/index'], [`${name}/*`]: '*', ...named }, posix.dirname(file));
  }

  function find(specifier: string, folder: string): string | undefined {
    if (specifier.startsWith('.')) return existing(posix.join(folder, specifier));
    packages ??= view
      .files()
      .filter((file) => posix.basename(file) === 'package.json')
      .flatMap(packageAliases);
    return [...aliasesFor(folder), ...packages]
      .flatMap((alias) => expand(alias, specifier))
      .map(existing)
      .find(Boolean);
  }

  return (specifier, from) => {
    const folder = posix.dirname(from);
    return getOrInsert(resolved, `${folder}\n${specifier}`, () => find(specifier, folder));
  };
}

const flatten = (targets: Targets): string[] =>
  typeof targets === 'string' ? [targets] : Object.values(targets ?? {}).flatMap(flatten);

const aliasesIn = (map: Readonly<Record<string, Targets>> | undefined, folder: string): Aliases =>
  Object.entries(map ?? {})
    .sort(([a], [b]) => b.length - a.length)
    .map(([pattern, targets]) => [pattern, flatten(targets).map((target) => posix.join(folder, target))]);

function expand([pattern, targets]: Aliases[number], specifier: string): readonly string[] {
  const [prefix = '', suffix] = pattern.split('*');
  if (suffix === undefined) return pattern === specifier ? targets : [];
  if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
  const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
  return targets.map((target) => posix.normalize(target.replace('*', () => middle)));
}
