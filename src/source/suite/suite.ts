import { getOrInsert } from '../../model/get-or-insert.js';
import type { Fact } from '../fact.js';
import { isSourceFile } from '../parse.js';
import { importGraph, withImporters, type Project } from '../project.js';
import { findSpecs, SPEC_NAME, usesPlaywright } from './find-specs.js';
import { productFinder } from './product-files.js';
import { filesNamedBy, isConfigFile, readConfig, type Config } from './read-config.js';
import { traceReuser } from './reuse-traces.js';
import { snapshotPathMatcher } from './snapshot-paths.js';
import { traceSpec, type TracedSpec } from './trace.js';

/** The Playwright tests of one version of a project. */
export interface Suite {
  readonly project: Project;
  readonly configs: readonly Config[];
  /** The configs, the specs, set-up files and reporters that they name, and all that those import. */
  readonly files: ReadonlySet<string>;
  /** Those of them that use Playwright, themselves or through their imports. */
  readonly testCode: ReadonlySet<string>;
  /** The global set-up and teardown. */
  readonly setUpFiles: readonly string[];
  /** A file that Playwright takes tests or step definitions from. */
  isSpec(file: string): boolean;
  /** A file that the product uses too. */
  readonly isProduct: (file: string) => boolean;
  /** A path that leads to where a config keeps snapshots. */
  readonly isSnapshotPath: (path: Fact) => boolean;
  /** The suite's files that import a file. */
  importersOf(file: string): readonly string[];
  /** The given files, and those of the suite that import them through any number of others. */
  dependentsOf(files: Iterable<string>): Set<string>;
  trace(file: string): TracedSpec;
}

const DEFINES_CONFIG = /\bdefineConfig\b[^;]*['"]@playwright\/[^]*\bexport default\b/;

/** `named` are files that count as test code whatever they import. `earlier` is the version before this one. */
export function openSuite(
  project: Project,
  named: readonly string[],
  namedConfigs: readonly string[],
  earlier?: Suite,
): Suite {
  const reuse = earlier && traceReuser(earlier.project, project, (file) => earlier.trace(file));
  const exists = (file: string): boolean => project.read(file) !== undefined;
  const isConfig = (file: string): boolean =>
    isConfigFile(file) ||
    namedConfigs.includes(file) ||
    (/conf/i.test(file) && DEFINES_CONFIG.test(project.read(file) ?? ''));
  const sources = project.files().filter(isSourceFile);
  const configs = sources.filter((file) => isConfig(file) && exists(file)).map((file) => readConfig(project, file));
  const specs = new Set(
    [...findSpecs(project, configs, sources), ...named].filter((file) => exists(file) && !isConfig(file)),
  );
  const setUpFiles = configs.flatMap((config) => filesNamedBy(project, config, ['globalSetup', 'globalTeardown']));
  const roots = [
    ...specs,
    ...setUpFiles,
    ...configs.flatMap((config) => [config.file, ...filesNamedBy(project, config, ['reporter'])]),
    // With no config to go by, page objects may be all that there is.
    ...(configs.length === 0 && specs.size === 0 ? sources.filter((file) => usesPlaywright(project, file)) : []),
  ];
  const importers = importGraph(project, roots);
  const importersOf = (file: string): string[] => importers.get(file) ?? [];
  const dependentsOf = (files: Iterable<string>): Set<string> => withImporters(importers, files);
  const files = new Set(importers.keys());
  const testCode = dependentsOf([
    ...roots,
    ...[...files].filter((file) => isSourceFile(file) && usesPlaywright(project, file)),
  ]);
  const isOwnProduct = productFinder(project, (file) => files.has(file), testCode);
  // A change cannot turn a helper into product code by importing it there.
  const isProduct = (file: string): boolean =>
    earlier?.project.read(file) === undefined ? isOwnProduct(file) : !testCode.has(file) && earlier.isProduct(file);
  const isSnapshotPath = snapshotPathMatcher(configs);
  const traces = new Map<string, TracedSpec>();
  const trace = (file: string): TracedSpec =>
    reuse?.(file) ??
    traceSpec(project, file, { isProduct, isSnapshotPath }, earlier?.isSpec(file) ? earlier.trace(file) : undefined);
  return {
    project,
    configs,
    files,
    testCode,
    setUpFiles,
    isSpec: (file) => specs.has(file),
    isProduct,
    isSnapshotPath,
    importersOf,
    dependentsOf,
    trace: (file) => getOrInsert(traces, file, trace),
  };
}

/** The specs among some files. One that another imports is followed there, as Playwright would. */
export function specsAmong(suite: Suite, files: Iterable<string>): string[] {
  const specs = [...files].filter((file) => suite.isSpec(file));
  const isImported = (file: string): boolean =>
    suite.importersOf(file).length > 0 && specs.some((spec) => spec !== file && suite.trace(spec).files.includes(file));
  return specs.filter((file) => SPEC_NAME.test(file) || !isImported(file)).sort();
}

/** The specs, and all that they import or read. */
export const filesBehind = (suite: Suite, specs: readonly string[]): Set<string> =>
  new Set(specs.flatMap((spec) => suite.trace(spec).files));
