import { strictest } from '../policy/decide.js';
import { isSourceFile } from '../source/parse.js';
import { diskView, overlay, type ProjectView } from '../source/project-view.js';
import { openProject } from '../source/project.js';
import { traceHelpers, type Trace } from '../source/suite/trace.js';
import { compareHelpers, type Helpers } from './compare-helpers.js';
import { compareTests } from './compare-tests.js';
import { affectedBy, filesNaming } from './files/affected.js';
import { compareCommands, holdsCommands } from './files/compare-commands.js';
import { configChanges } from './files/compare-configs.js';
import {
  addsSnapshot,
  compareDataFile,
  compareRunner,
  compareSnapshot,
  compareVariables,
  isSnapshot,
  type FileEdit,
} from './files/compare-files.js';
import { filterFinder } from './files/filters.js';
import { compareMemory, isMemoryFile, recallFrom } from './files/memory.js';
import { isInSnapshotFolder, policyOf, scriptsOf } from '../source/suite/read-config.js';
import { filesBehind, openSuite, specsAmong, type Suite } from '../source/suite/suite.js';
import { startOf, unresolved, type Observation, type Review, type Tally } from './findings/finding.js';
import { compareStrayChecks } from './stray-checks.js';
import { toFindings } from './findings/to-findings.js';

export interface ReviewScope {
  /** The files that may differ. By default, all are compared. */
  readonly changed?: readonly string[];
  /** Files that count as test code even if nothing in them shows it. */
  readonly named?: readonly string[];
  /** Playwright configs with unusual names. */
  readonly configs?: readonly string[];
}

/** Reviews the files under `root` against the same with some texts replaced. Paths are relative to `root`. */
export function reviewPatches(root: string, patches: ReadonlyMap<string, string | undefined>): Review {
  const disk = diskView(root);
  return reviewChange(disk, overlay(disk, patches), { changed: [...patches.keys()] });
}

/** Judges the change from one version of a project to another. Options and memory come from the old one. */
export function reviewChange(oldView: ProjectView, newView: ProjectView, scope: ReviewScope = {}): Review {
  const {
    named = [],
    configs = [],
    changed: candidates = [...new Set([...oldView.files(), ...newView.files()])],
  } = scope;
  const edits = candidates
    .map((file) => ({ file, before: oldView.read(file), after: newView.read(file) }))
    .filter(
      ({ file, before, after }) =>
        named.includes(file) || before?.replaceAll('\r\n', '\n') !== after?.replaceAll('\r\n', '\n'),
    );
  const before = openSuite(openProject(oldView), named, configs);
  const after = openSuite(openProject(newView, before.project), named, configs, before);
  const files = edits.map(({ file }) => file);
  const affected = affectedBy(files, before, after);
  const broken = syntaxErrors(files, before, after, affected);
  const unreadable = new Set([before, after].flatMap(({ project }) => [...project.dependentsOf([...broken.keys()])]));
  const readable = [...affected].filter((file) => !unreadable.has(file));
  const [oldSpecs, newSpecs] = [specsAmong(before, readable), specsAmong(after, readable)];
  const helpersOf = (suite: Suite, specs: readonly string[]): Helpers => ({
    traces: files
      .filter((file) => isHelper(suite, file) && !unreadable.has(file))
      .flatMap((file) => traceHelpers(suite.project, file)),
    entered: new Set(specs.flatMap((spec) => [...suite.trace(spec).entered])),
    imported: filesBehind(
      suite,
      specs.filter((spec) => suite.trace(spec).tests.length > 0),
    ),
  });
  const [oldHelpers, newHelpers] = [helpersOf(before, oldSpecs), helpersOf(after, newSpecs)];
  const isTestCode = (file: string): boolean =>
    !unreadable.has(file) && [before, after].some(({ testCode }) => testCode.has(file) && isSourceFile(file));
  const observations = [
    ...broken.values(),
    ...newSpecs
      .filter((spec) => !after.trace(spec).isComplete)
      .map((spec) => ({ ...unresolved('The file loops or nests too far to be followed.'), sites: [startOf(spec)] })),
    ...compareTests(testsOf(before, oldSpecs), testsOf(after, newSpecs), {
      recall: (test) => recallFrom(before, test),
      filteredOut: filterFinder(before, after),
      addsSnapshot: addsSnapshot(edits),
    }),
    ...compareHelpers(oldHelpers, newHelpers),
    ...compareStrayChecks(before.project, after.project, files.filter(isTestCode), [
      ...testsOf(before, oldSpecs),
      ...oldHelpers.traces.filter(({ node }) => !node || !oldHelpers.entered.has(node)),
    ]),
    ...configChanges(before, after, new Set(readable), unreadable),
    ...edits
      .filter(({ file }) => !isSourceFile(file))
      .flatMap((edit) => fileChanges(edit, edits, before, after, affected, oldHelpers.imported)),
  ];
  const findings = toFindings(
    observations,
    { before: before.project, after: after.project, changed: new Set(files) },
    policyOf(before.configs),
  );
  return {
    decision: strictest(findings.map(({ decision }) => decision)),
    findings,
    skipped: tally(['skip', 'fixme'], before, after, affected),
    expectedToFail: tally(['fail'], before, after, affected),
  };
}

const testsOf = (suite: Suite, specs: readonly string[]): Trace[] => specs.flatMap((spec) => suite.trace(spec).tests);

const isHelper = (suite: Suite, file: string): boolean =>
  isSourceFile(file) &&
  suite.project.read(file) !== undefined &&
  !suite.configs.some((config) => config.file === file) &&
  (suite.testCode.has(file) || suite.configs.some((config) => scriptsOf(suite.project, config).includes(file))) &&
  !(suite.isSpec(file) && suite.trace(file).tests.length > 0);

/** What a file that does not parse would do is unknown, and so is all that imports it. */
function syntaxErrors(
  files: readonly string[],
  before: Suite,
  after: Suite,
  affected: ReadonlySet<string>,
): Map<string, Observation> {
  const errors = new Map<string, Observation>();
  for (const suite of [before, after]) {
    const { project, testCode } = suite;
    const imported = filesBehind(suite, specsAmong(suite, affected));
    const matters = (file: string): boolean =>
      [...project.dependentsOf([file])].some((user) => testCode.has(user) || before.testCode.has(user));
    for (const file of [...new Set([...files, ...imported])].filter(isSourceFile)) {
      const source = matters(file) ? project.parsed(file) : undefined;
      if (!source?.problem) continue;
      const { message, line, column, offset } = source.problem;
      const found = unresolved(
        `The ${suite === after ? '' : 'old '}file does not parse at ${line}:${column} (${message}), so what its tests check is unknown.`,
      );
      errors.set(file, { ...found, [suite === after ? 'sites' : 'oldSites']: [startOf(file, offset)] });
    }
  }
  return errors;
}

function fileChanges(
  edit: FileEdit,
  edits: readonly FileEdit[],
  before: Suite,
  after: Suite,
  affected: ReadonlySet<string>,
  followed: ReadonlySet<string>,
): Observation[] {
  const { file } = edit;
  if (isMemoryFile(file))
    return compareMemory(edit, { before: before.project, after: after.project }, (spec) => affected.has(spec));
  if (isSnapshot(file) || after.configs.some((config) => isInSnapshotFolder(config, file)))
    return compareSnapshot(edit, edits, after.project);
  if (/(^|\/)\.env[\w.-]*$/.test(file)) return compareVariables(edit, after);
  const isData = edit.before !== undefined && !followed.has(file);
  return [
    ...compareRunner(edit),
    ...(holdsCommands(file) ? compareCommands(edit, edits, before.project) : []),
    ...(isData ? compareDataFile(edit, filesNaming(after, file)) : []),
  ];
}

/** Counts marked tests. Only files that name a mark are followed, and those that the change cannot affect only once. */
function tally(marks: readonly string[], before: Suite, after: Suite, affected: ReadonlySet<string>): Tally {
  const mention = new RegExp(`\\.\\s*(${marks.join('|')})\\b`);
  const count = (suite: Suite, fits: (file: string) => boolean): number => {
    const marked = [
      ...suite.project.dependentsOf([...suite.testCode].filter((file) => mention.test(suite.project.read(file) ?? ''))),
    ];
    const tests = testsOf(suite, specsAmong(suite, marked.filter(fits)));
    return tests.filter(({ steps }) => steps.some(({ kind, name }) => kind === 'mark' && marks.includes(name))).length;
  };
  const elsewhere = count(before, (file) => !affected.has(file));
  return {
    before: elsewhere + count(before, (file) => affected.has(file)),
    after: elsewhere + count(after, (file) => affected.has(file)),
  };
}
