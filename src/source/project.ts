import type { SourceLocation } from '../model/chain.js';
import type { Site } from './fact.js';
import { isSourceFile, lineFinder, parseSource, type ParsedSource } from './parse.js';
import type { ProjectView } from './project-view.js';
import { importResolver } from './resolve-import.js';

/** A view of a project, with its files parsed and its imports resolved on demand. */
export interface Project extends ProjectView {
  parsed(file: string): ParsedSource | undefined;
  resolve(specifier: string, from: string): string | undefined;
  /** What a file imports, as written. */
  specifiersOf(file: string): readonly string[];
  /** The given files, and all that import them through any number of others. */
  dependentsOf(files: readonly string[]): Set<string>;
  locate(site: Site): SourceLocation;
}

// Parsing a whole suite only to learn its imports takes too long. A match too many costs nothing but time.
const IMPORT = /\b(?:from|import|require)\s*(?:\/\*.*?\*\/\s*)?\(?\s*['"`]([^'"`\n]+)['"`]/g;

// An import of types runs nothing, and one of the product's can reach all of it. One from Playwright marks a page object.
const TYPE_IMPORT = /\b(?:import|export)\s+type\s+(?:\{[^}]*\}|\w+|\*(?: as \w+)?)\s*from\s*['"](?!@?playwright)/g;

/** `sibling` is another version of the project, whose syntax trees serve for the files that are equal. */
export function openProject(view: ProjectView, sibling?: Project): Project {
  const trees = new Map<string, ParsedSource | undefined>();
  const resolve = importResolver(view);
  let importers: Map<string, string[]> | undefined;

  function parsed(file: string): ParsedSource | undefined {
    if (!trees.has(file)) {
      const text = view.read(file);
      const shared = sibling?.read(file) === text ? sibling?.parsed(file) : undefined;
      trees.set(file, text === undefined ? undefined : (shared ?? parseSource(file, text)));
    }
    return trees.get(file);
  }

  const specifiers = new Map<string, readonly string[]>();
  function specifiersOf(file: string): readonly string[] {
    const text = view.read(file);
    const found =
      specifiers.get(file) ??
      (sibling && sibling.read(file) === text
        ? sibling.specifiersOf(file)
        : Array.from((text ?? '').replace(TYPE_IMPORT, '').matchAll(IMPORT), ([, specifier = '']) => specifier));
    specifiers.set(file, found);
    return found;
  }

  function findImporters(): Map<string, string[]> {
    const found = new Map<string, string[]>();
    for (const file of view.files().filter(isSourceFile)) {
      for (const target of specifiersOf(file).map((specifier) => resolve(specifier, file))) {
        if (target) (found.get(target) ?? found.set(target, []).get(target))?.push(file);
      }
    }
    return found;
  }

  const importersOf = (file: string): string[] => (importers ??= findImporters()).get(file) ?? [];

  return {
    ...view,
    parsed,
    resolve,
    specifiersOf,
    dependentsOf(files) {
      const reached = new Set(files);
      for (const file of reached) for (const importer of importersOf(file)) reached.add(importer);
      return reached;
    },
    locate: ({ file, start }) => lineFinder(file, view.read(file) ?? '')(start),
  };
}
