import type { SourceLocation } from '../model/chain.js';
import { getOrInsert } from '../model/get-or-insert.js';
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
  textAt(site: Site): string;
}

// Parsing a whole suite only to learn its imports takes too long. A match too many costs nothing but time.
const IMPORT = /\b(?:from|import|require)\s*(?:\/\*.*?\*\/\s*)?\(?\s*['"`]([^'"`\n]+)['"`]/g;

// An import of types runs nothing, and one of the product's can reach all of it. One from Playwright marks a page object.
const TYPE_IMPORT = /\b(?:import|export)\s+type\s+(?:\{[^}]*\}|\w+|\*(?: as \w+)?)\s*from\s*['"](?!@?playwright)/g;

/** `sibling` is another version of the project, whose syntax trees serve for the files that are equal. */
export function openProject(view: ProjectView, sibling?: Project): Project {
  const trees = new Map<string, ParsedSource | undefined>();

  const specifiers = new Map<string, readonly string[]>();
  let importers: Map<string, string[]> | undefined;
  const sharing = (file: string): Project | undefined =>
    sibling?.read(file) === view.read(file) ? sibling : undefined;

  function parse(file: string): ParsedSource | undefined {
    const text = view.read(file);
    return text === undefined ? undefined : (sharing(file)?.parsed(file) ?? parseSource(file, text));
  }

  function findSpecifiers(file: string): readonly string[] {
    const shared = sharing(file)?.specifiersOf(file);
    return (
      shared ??
      Array.from((view.read(file) ?? '').replace(TYPE_IMPORT, '').matchAll(IMPORT), ([, specifier = '']) => specifier)
    );
  }

  const project: Project = {
    ...view,
    parsed: (file) => getOrInsert(trees, file, parse),
    resolve: importResolver(view),
    specifiersOf: (file) => getOrInsert(specifiers, file, findSpecifiers),
    dependentsOf: (files) =>
      withImporters((importers ??= importGraph(project, view.files().filter(isSourceFile))), files),
    textAt: ({ file, start, end }) => view.read(file)?.slice(start, end) ?? '',
    locate: ({ file, start }) => lineFinder(file, view.read(file) ?? '')(start),
  };
  return project;
}

/** The given files, and all that import them in an `importGraph` through any number of others. */
export function withImporters(graph: ReadonlyMap<string, readonly string[]>, files: Iterable<string>): Set<string> {
  const reached = new Set(files);
  for (const file of reached) for (const importer of graph.get(file) ?? []) reached.add(importer);
  return reached;
}

/** The given files and all that they import, each with its importers among them. */
export function importGraph(project: Project, roots: readonly string[]): Map<string, string[]> {
  const importers = new Map(roots.map((root): [string, string[]] => [root, []]));
  for (const file of importers.keys()) {
    for (const specifier of isSourceFile(file) ? project.specifiersOf(file) : []) {
      const target = project.resolve(specifier, file);
      if (target) getOrInsert(importers, target, () => []).push(file);
    }
  }
  return importers;
}
