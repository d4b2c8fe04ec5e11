import { posix } from 'node:path';
import { isFeature } from '../../cases/read-feature.js';
import { UserError } from '../../model/user-error.js';
import { startOf, stringOf } from '../../source/fact.js';
import { ENGLISH_TESTS } from '../../source/playwright/packages.js';
import { PROJECT_ROOT } from '../../source/project-view.js';
import { takesFeature } from '../../source/suite/bdd-config.js';
import { isInFolder, rootsOf } from '../../source/suite/read-config.js';
import { specsAmong, type Suite } from '../../source/suite/suite.js';
import type { Trace } from '../../source/suite/trace.js';
import { unresolved, type Observation } from '../findings/finding.js';
import { directCallsIn } from '../runs/calls.js';
import { wordsIn } from '../runs/shell.js';
import { readScenarios, type Scenario } from './read-scenarios.js';
import { skipFinder } from './undefined-steps.js';

const mayHoldScenarios = (file: string): boolean =>
  /\.(md|markdown|txt|feature)$/i.test(file) && !/(^|\/)readme\.\w+$|-snapshots\//i.test(file);

const mentions = ({ testCode, project }: Suite, text: string): string[] =>
  [...testCode].filter((file) => project.read(file)?.includes(text));

/** The files and folders that `englishTests` and `mendwright run` are given. */
function pathsThatRun(suite: Suite): string[] {
  const declared = specsAmong(suite, suite.dependentsOf(mentions(suite, ENGLISH_TESTS)))
    .flatMap((spec) => suite.trace(spec).tests.flatMap(({ steps }) => steps))
    .filter(({ name }) => name === ENGLISH_TESTS)
    .map(({ site, args: [path] }) => {
      const written = stringOf(path) ?? '..';
      return posix.isAbsolute(written)
        ? posix.relative(PROJECT_ROOT, written)
        : posix.join(posix.dirname(site.file), written);
    });
  const commanded = directCallsIn(suite.project)
    .filter(({ call }) => /^mendwright\S* run/.test(call))
    .flatMap(({ holder, call }) =>
      wordsIn(call)
        .slice(2)
        .filter((word) => /^[\w.]/.test(word))
        .flatMap((word) =>
          [posix.dirname(holder), '.'].map((folder) => posix.join(folder, word.replace(/\/?[^/]*\*.*/, ''))),
        ),
    );
  return [...declared, ...commanded];
}

/** The scenarios in some files, if those are tests or cases. Markdown that nothing runs or links to is left alone. */
function scenariosIn(
  suite: Suite,
  files: readonly string[],
  isRemembered: (file: string) => boolean,
  isObeyed: (tag: string) => boolean,
): Map<string, Scenario[] | UserError> {
  const { project, configs } = suite;
  const present = files.filter((file) => mayHoldScenarios(file) && project.read(file) !== undefined);
  if (present.length === 0) return new Map();
  const running = pathsThatRun(suite);
  const context = { isObeyed, skips: skipFinder(suite) };
  const roots = rootsOf(configs);
  const hasCases = mentions(suite, 'mendwright').length > 0;
  return new Map(
    present.flatMap((file): [string, Scenario[] | UserError][] => {
      const isGherkin =
        isFeature(file) && (configs.length === 0 || configs.some((config) => takesFeature(config, file)));
      const runs = isGherkin || running.some((path) => isInFolder(path, file)) || isRemembered(file);
      const root = roots.find((folder) => isInFolder(posix.join(folder, 'specs'), file));
      if (!runs && root === undefined) return [];
      const scenarios = readScenarios(file, project.read(file) ?? '', context);
      const isLinked = runs || mentions(suite, posix.relative(root ?? '.', file)).length > 0;
      if (scenarios instanceof UserError) return isLinked || hasCases ? [[file, scenarios]] : [];
      if (runs) return [[file, scenarios]];
      return isLinked || hasCases || scenarios.some(({ isCase }) => isCase)
        ? [[file, scenarios.filter(({ isDraft }) => !isDraft)]]
        : [];
    }),
  );
}

export interface ChangedScenarios {
  readonly before: readonly Trace[];
  readonly after: readonly Trace[];
  /** The changed files that hold them. */
  readonly files: ReadonlySet<string>;
  readonly problems: readonly Observation[];
}

/** The tests in words that a change touches: Gherkin, plain English and cases. */
export function changedScenarios(
  files: readonly string[],
  before: Suite,
  after: Suite,
  isRemembered: (file: string) => boolean,
): ChangedScenarios {
  let commands: string | undefined;
  const isObeyed = (tag: string): boolean =>
    (commands ??= directCallsIn(after.project)
      .map(({ holder }) => after.project.read(holder))
      .join('\n')).includes(tag) || [before, after].some((suite) => mentions(suite, tag).length > 0);
  const old = scenariosIn(before, files, isRemembered, isObeyed);
  const now = scenariosIn(after, files, isRemembered, isObeyed);
  const tracesOf = (all: typeof old): Trace[] =>
    [...all.values()].flatMap((each) => (each instanceof UserError ? [] : each));
  const problems = [...now].flatMap(([file, read]) => {
    if (!(read instanceof UserError)) return [];
    const message = `The file cannot be read, so what its tests check is unknown: ${read.message}`;
    return { ...unresolved(message), sites: [startOf(file)] };
  });
  return { before: tracesOf(old), after: tracesOf(now), files: new Set([...old.keys(), ...now.keys()]), problems };
}

/** Whether a feature may have a step that a definition answers to: one with all the plain words of its pattern. */
export function isDefinitionUsed({ project }: Suite, { titles }: Trace): boolean {
  const pattern = titles.join(' ');
  const words = pattern.includes('|')
    ? []
    : (pattern.replace(/\{[^}]*\}|\([^)]*\)|\[[^\]]*\]|\\.|\S*\w\/\w\S*|\/\w*$|.[?*]/g, ' ').match(/\p{L}{3,}/gu) ??
      []);
  const features = project.files().filter(isFeature);
  const hasWords = (line: string): boolean => words.every((word) => line.toLowerCase().includes(word.toLowerCase()));
  return features.length === 0 || features.some((file) => project.read(file)?.split('\n').some(hasWords));
}
