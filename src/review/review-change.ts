import { strictest } from '../policy/decide.js';
import { codeOf } from '../source/code-of.js';
import { isSourceFile } from '../source/parse.js';
import type { ProjectView } from '../source/project-view.js';
import { openProject } from '../source/project.js';
import { isInSnapshotFolder, policyOf } from '../source/suite/read-config.js';
import { openSuite, type Suite } from '../source/suite/suite.js';
import { compareCode } from './compare-code.js';
import { compareTests } from './compare-tests.js';
import { countMarks } from './count-marks.js';
import { affectedBy, filesNaming } from './files/affected.js';
import {
  addsSnapshot,
  compareDataFile,
  compareRunner,
  compareSnapshots,
  compareToolSettings,
  compareVariables,
  isSnapshot,
  type FileEdit,
} from './files/compare-files.js';
import { compareMemory } from './files/compare-memory.js';
import { comparePackages } from './files/compare-packages.js';
import { isMemoryFile, rememberedIn } from './files/memory.js';
import { compareSubmodules } from './files/unseen-code.js';
import { versionsOf } from './findings/changed-lines.js';
import type { Observation, Review } from './findings/finding.js';
import { toFindings } from './findings/to-findings.js';
import { comparePathSetting, reviewedFiles, withoutEdits } from './limit-paths.js';
import { configsNamedIn, isNamedByRun } from './runs/calls.js';
import { compareRuns } from './runs/compare-runs.js';
import { changedScenarios } from './scenarios/changed-scenarios.js';

export interface ReviewScope {
  /** The files that may differ. By default, all are compared. */
  readonly changed?: readonly string[];
  /** Files that count as test code even if nothing in them shows it. */
  readonly named?: readonly string[];
  /** Playwright configs with unusual names. */
  readonly configs?: readonly string[];
  /** The folders of the submodules that changed, each with its new commit. */
  readonly submodules?: ReadonlyMap<string, string>;
  /** Whether to obey `reviewPaths`. It limits the gate, and not what an agent may write. */
  readonly limitsPaths?: boolean;
}

/** Judges the change from one version of a project to another. Options and memory come from the old one. */
export function reviewChange(oldView: ProjectView, newView: ProjectView, scope: ReviewScope = {}): Review {
  const {
    named = [],
    changed = [...new Set([...oldView.files(), ...newView.files()])],
    submodules = new Map(),
  } = scope;
  const allEdits = changed
    .map((file) => ({ file, before: oldView.read(file), after: newView.read(file) }))
    .filter(({ before, after }) => before?.replaceAll('\r\n', '\n') !== after?.replaceAll('\r\n', '\n'));
  const open = (view: ProjectView): Suite => {
    const project = openProject(view);
    return openSuite(project, named, [...(scope.configs ?? []), ...configsNamedIn(project)]);
  };
  const whole = open(oldView);
  const isReviewed = scope.limitsPaths ? reviewedFiles(whole, newView) : () => true;
  const ignored = allEdits.filter(({ file }) => !isReviewed(file));
  const [oldSide, newSide] = withoutEdits(oldView, newView, ignored);
  const before = ignored.length === 0 ? whole : open(oldSide);
  const base = before.project;
  const configs = before.configs.map(({ file }) => file);
  const after = openSuite(openProject(newSide, base), named, [...(scope.configs ?? []), ...configs], before);
  const isRestyled = (file: string): boolean =>
    before.files.has(file) && codeOf(base, file) === codeOf(after.project, file);
  const edits = allEdits.filter(({ file }) => isReviewed(file) && !isRestyled(file));
  const files = edits.map(({ file }) => file);
  // A file that is named may be as it was, and still import something else.
  const judged = [...new Set([...files, ...named])];
  const versions = versionsOf(base, after.project, new Set(judged));
  const affected = affectedBy(judged, before, after);
  const code = compareCode({ before, after, versions, files: judged, affected, addsSnapshot: addsSnapshot(edits) });
  const observations = [
    ...code.observations,
    ...compareOtherFiles(edits, before, after, affected, code.followed),
    ...compareRuns(files, before, after),
    ...comparePackages(edits, before),
    ...compareSubmodules(new Map([...submodules].filter(([folder]) => isReviewed(folder))), before),
    ...allEdits.flatMap(comparePathSetting),
  ];
  const findings = toFindings(observations, versions, policyOf(before.configs));
  return {
    decision: strictest(findings.map(({ decision }) => decision)),
    findings,
    skipped: countMarks(['skip', 'fixme'], before, after, affected),
    expectedToFail: countMarks(['fail'], before, after, affected),
  };
}

/** Judges the files that no test imports as code: scenarios, snapshots, memory, settings and data. */
function compareOtherFiles(
  edits: readonly FileEdit[],
  before: Suite,
  after: Suite,
  affected: ReadonlySet<string>,
  followed: ReadonlySet<string>,
): Observation[] {
  const isOfSnapshots = ({ file }: FileEdit): boolean =>
    !isSourceFile(file) &&
    !isMemoryFile(file) &&
    (isSnapshot(file) || after.configs.some((config) => isInSnapshotFolder(config, file)));
  const others = edits.filter((edit) => !isOfSnapshots(edit));
  const scenarios = changedScenarios(
    others.map(({ file }) => file),
    before,
    after,
    (file) => rememberedIn(before, file).length > 0,
  );
  function compareFile(edit: FileEdit): Observation[] {
    const { file } = edit;
    if (isMemoryFile(file))
      return compareMemory(edit, { before: before.project, after: after.project }, (spec) => affected.has(spec));
    const isSample = /\.(example|sample|template|dist)$/.test(file) && !isNamedByRun(before.project, file);
    if (/(^|\/)\.env[\w.-]*$/.test(file)) return isSample ? [] : compareVariables(edit, before);
    const isCode = isSourceFile(file) && (before.files.has(file) || after.files.has(file));
    const isData = edit.before !== undefined && !isCode && !followed.has(file) && !scenarios.files.has(file);
    const users = isData ? filesNaming(after, file) : [];
    return [
      ...compareRunner(edit),
      ...compareToolSettings(edit, before),
      ...compareDataFile(edit, users.length > 0 && isSourceFile(file) && before.isProduct(file) ? [] : users),
    ];
  }
  return [
    ...scenarios.problems,
    ...compareTests(scenarios.before, scenarios.after, {
      recall: () => () => undefined,
      filteredOut: () => undefined,
      addsSnapshot: false,
      isSetUp: () => false,
      unfollowed: () => [],
    }),
    ...compareSnapshots(edits.filter(isOfSnapshots), after.project),
    ...others.flatMap(compareFile),
  ];
}
