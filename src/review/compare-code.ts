import { startOf } from '../source/fact.js';
import { isSourceFile } from '../source/parse.js';
import { isSetUpSpec } from '../source/suite/config-projects.js';
import { filesBehind, specsAmong, type Suite } from '../source/suite/suite.js';
import { traceHelpers, type Trace } from '../source/suite/trace.js';
import { compareDefinitions, compareHelpers, type Helpers } from './compare-helpers.js';
import { compareModuleState } from './compare-module-state.js';
import { compareTests } from './compare-tests.js';
import { configChanges } from './files/compare-configs.js';
import { filterFinder } from './files/filters.js';
import { recallFrom } from './files/recall.js';
import { loadedUnseen, reporterChange, reporterFiles, unfollowed } from './files/unseen-code.js';
import type { Versions } from './findings/changed-lines.js';
import { unresolved, type Observation } from './findings/finding.js';
import { isDefinitionUsed } from './scenarios/changed-scenarios.js';
import { compareStrayChecks } from './stray-checks.js';

export interface CodeChange {
  readonly before: Suite;
  readonly after: Suite;
  readonly versions: Versions;
  /** The changed files. */
  readonly files: readonly string[];
  /** The files whose meaning they may have changed. */
  readonly affected: ReadonlySet<string>;
  readonly addsSnapshot: boolean;
}

/** What a changed file that does not parse would do is unknown, and so is all that imports it. */
function syntaxErrors({ before, after, files }: CodeChange): Map<string, Observation> {
  const errors = new Map<string, Observation>();
  for (const suite of [before, after]) {
    for (const file of files.filter((each) => isSourceFile(each) && suite.files.has(each))) {
      const problem = suite.project.parsed(file)?.problem;
      if (!problem || before.isProduct(file)) continue;
      const { message, line, column, offset } = problem;
      const found = unresolved(
        `The ${suite === after ? '' : 'old '}file does not parse at ${line}:${column} (${message}), so what its tests check is unknown.`,
      );
      errors.set(file, { ...found, [suite === after ? 'sites' : 'oldSites']: [startOf(file, offset)] });
    }
  }
  return errors;
}

/** Judges the changes to specs, helpers, configs and reporters. `followed` are the files that the old tests were seen to read. */
export function compareCode(change: CodeChange): { observations: Observation[]; followed: ReadonlySet<string> } {
  const { before, after, versions, files, affected, addsSnapshot } = change;
  const broken = syntaxErrors(change);
  const unreadable = new Set([before, after].flatMap((suite) => [...suite.dependentsOf(broken.keys())]));
  const readable = [...affected].filter((file) => !unreadable.has(file));
  const [oldSpecs, newSpecs] = [specsAmong(before, readable), specsAmong(after, readable)];
  const reporters = reporterFiles(before);
  const unseen = loadedUnseen(before, files);
  const isJudged = (file: string): boolean =>
    isSourceFile(file) &&
    !unreadable.has(file) &&
    !reporters.has(file) &&
    (unseen.includes(file) || [before, after].some((suite) => suite.testCode.has(file)));
  const isHelper = (suite: Suite, file: string): boolean => {
    if (!isJudged(file) || suite.project.read(file) === undefined) return false;
    if (suite.configs.some((config) => config.file === file)) return false;
    return !suite.isSpec(file) || suite.trace(file).tests.length + suite.trace(file).definitions.length === 0;
  };
  // What a set-up file imports is followed through it, as what a spec imports is through the spec.
  const setUpFiles = (suite: Suite): string[] => suite.setUpFiles.filter((file) => affected.has(file));
  const helpersOf = (suite: Suite, specs: readonly string[]): Helpers => ({
    traces: [...new Set([...files, ...setUpFiles(suite)])]
      .filter((file) => isHelper(suite, file))
      .flatMap((file) => traceHelpers(suite.project, file, suite)),
    entered: new Set(specs.flatMap((spec) => [...suite.trace(spec).entered])),
    imported: filesBehind(
      suite,
      specs.filter((spec) => suite.trace(spec).tests.length > 0),
    ),
  });
  const [oldHelpers, newHelpers] = [helpersOf(before, oldSpecs), helpersOf(after, newSpecs)];
  const traced = (suite: Suite, specs: readonly string[], kind: 'tests' | 'definitions'): Trace[] =>
    specs.flatMap((spec) => suite.trace(spec)[kind]);
  const [oldTests, newTests] = [traced(before, oldSpecs, 'tests'), traced(after, newSpecs, 'tests')];
  const oldDefinitions = traced(before, oldSpecs, 'definitions');
  const newDefinitions = traced(after, newSpecs, 'definitions');
  const ifReached = (old: Trace | undefined, now: Trace): Observation[] => {
    const obstacle = now.obstacle ?? old?.obstacle;
    return obstacle ? unfollowed(versions, after, now, obstacle, !now.obstacle) : [];
  };
  const wholeFile = (suite: Suite, file: string): Trace => {
    const obstacle = suite.isSpec(file) ? suite.trace(file).obstacle : undefined;
    return { file, titles: [], tags: [], site: startOf(file), steps: [], obstacle };
  };
  const observations = [
    ...broken.values(),
    ...newSpecs.flatMap((file) => ifReached(wholeFile(before, file), wholeFile(after, file))),
    ...files.filter((file) => reporters.has(file) && !broken.has(file) && !before.isProduct(file)).map(reporterChange),
    ...compareTests(oldTests, newTests, {
      recall: (test) => recallFrom(before, test),
      filteredOut: filterFinder(before, after),
      addsSnapshot,
      isSetUp: ({ file }) => isSetUpSpec(after.configs, file),
      unfollowed: ifReached,
    }),
    ...compareModuleState(before, after, newSpecs),
    ...compareDefinitions(
      oldDefinitions,
      newDefinitions,
      (definition) => isDefinitionUsed(after, definition),
      ifReached,
    ),
    ...compareHelpers(oldHelpers, newHelpers, ifReached),
    ...compareStrayChecks(before.project, after.project, files.filter(isJudged), [
      ...oldTests,
      ...oldDefinitions,
      ...oldHelpers.traces.filter(({ node }) => !node || !oldHelpers.entered.has(node)),
    ]),
    ...configChanges(before, after, new Set(readable), unreadable),
  ];
  return { observations, followed: oldHelpers.imported };
}
