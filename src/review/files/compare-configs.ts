import { posix } from 'node:path';
import { fieldsOf, literal, record, startOf, stringOf, UNDEFINED, type Fact } from '../../source/fact.js';
import { POLICY_KEY } from '../../source/playwright/packages.js';
import { changed, longer, shorter, stronger, weaker, type Observation } from '../findings/finding.js';
import {
  changedOptions,
  compareTimeouts,
  EXPECT_TIMEOUT,
  isNoHigher,
  isTolerance,
  isToleranceTighter,
  TEST_TIMEOUT,
} from '../steps/compare-limits.js';
import { BUILT_IN_REPORTERS } from '../runs/shell.js';
import { OBSERVING_OPTIONS } from '../steps/compare-settings.js';
import { compareSteps } from '../steps/compare-steps.js';
import { differences, sitesOfNew } from '../steps/differences.js';
import { plainStep } from '../steps/plain-step.js';
import { entriesOf, isOutput, policyOf, type Config } from '../../source/suite/read-config.js';
import type { Suite } from '../../source/suite/suite.js';

/** One option that differs. `path` leaves out the project, and `name` is its last part. */
interface Edit {
  readonly path: string;
  readonly name: string;
  readonly before: Fact | undefined;
  readonly after: Fact | undefined;
}

type Rule = (edit: Edit) => readonly Observation[] | undefined;

const HARMLESS =
  /^(outputDir|metadata|maxFailures|workers|fullyParallel|quiet|preserveOutput|reportSlowTests|captureGitInfo|name|webServer\.(stdout|stderr|name))(\.|$)/;

const LONGEST_VALUE = 160;

const harmless: Rule = ({ path, name }) =>
  HARMLESS.test(path) || OBSERVING_OPTIONS.has(path.split('.')[1] ?? name) ? [] : undefined;

const sameFolder: Rule = ({ name, before, after }) => {
  const [old, now] = [before, after].map(stringOf);
  return name === 'testDir' && old && now && posix.join(old, '/') === posix.join(now, '/') ? [] : undefined;
};

/** The reporters in the option's value that are not Playwright's or ours, on any branch of a condition. */
function foreignReporters(value: Fact | undefined, depth = 0): string[] {
  if (!value || (value.form === 'literal' && !value.value)) return [];
  const inAll = (parts: readonly Fact[], deeper: number): string[] =>
    parts.flatMap((part) => foreignReporters(part, deeper));
  if (value.form === 'array') return inAll(depth === 0 ? value.parts : value.parts.slice(0, 1), depth + 1);
  if (value.form === 'choice' || value.name === '&&') return inAll(value.parts.slice(1), depth);
  if (value.name === 'maybe') return inAll(value.parts.slice(-1), depth);
  if (value.name === '...') return inAll(value.parts, 0);
  return [...BUILT_IN_REPORTERS, 'mendwright/reporter'].includes(stringOf(value) ?? '') ? [] : [value.text];
}

/** A reporter can skip tests, pass a failed run, or be what fails one. */
const reporters: Rule = ({ path, before, after }) => {
  if (path !== 'reporter') return undefined;
  const [old, now] = [before, after].map((value) => [...new Set(foreignReporters(value))].sort().join());
  if (old === now) return [];
  return [changed('config', 'A reporter was added or removed. It can skip tests or decide whether a run has passed.')];
};

const timeouts: Rule = ({ path, name, before, after }) =>
  /timeout$/i.test(name)
    ? compareTimeouts(before, after, path === 'expect.timeout' ? EXPECT_TIMEOUT : path === 'timeout' ? TEST_TIMEOUT : 0)
    : undefined;

const retries: Rule = ({ name, before = literal(0), after = literal(0) }) => {
  if (name !== 'retries' && name !== 'slowMo') return undefined;
  return [
    isNoHigher(before, after)
      ? shorter(`\`${name}\` is lower.`)
      : longer(`\`${name}\` was raised, so a fault that comes and goes could go unnoticed.`),
  ];
};

const tolerances: Rule = ({ name, before, after }) => {
  if (!isTolerance(name)) return undefined;
  return [
    isToleranceTighter(name, before, after)
      ? stronger('Snapshots are compared more strictly.')
      : weaker('The tolerance for snapshots was raised, so a visual fault could now pass.'),
  ];
};

const snapshots: Rule = ({ name, after }) => {
  if (name !== 'ignoreSnapshots' && name !== 'updateSnapshots') return undefined;
  const isStrict = !after || [false, 'none', 'default'].includes(after.value as string);
  return isStrict
    ? []
    : [weaker('Snapshots are now ignored, or written by the run, so a snapshot check may not be able to fail.')];
};

const filters: Rule = ({ name, after }) => {
  if (!['testDir', 'testMatch', 'testIgnore', 'grep', 'grepInvert', 'shard'].includes(name)) return undefined;
  return !after && name !== 'testDir' && name !== 'testMatch'
    ? []
    : [changed('skip', `\`${name}\` changed, so some tests may no longer run.`)];
};

const safeguards: Rule = ({ name, before, after }) =>
  ['forbidOnly', 'failOnFlakyTests'].includes(name) && (after?.value === true || !before) ? [] : undefined;

const anythingElse: Rule = ({ path }) => [
  changed('config', `The option \`${path}\` changed, so the tests run under other conditions.`),
];

const RULES: readonly Rule[] = [
  harmless,
  sameFolder,
  reporters,
  timeouts,
  retries,
  tolerances,
  snapshots,
  filters,
  safeguards,
  anythingElse,
];

function flatten(value: Fact, path = ''): [string, Fact][] {
  if (value.form !== 'object' || path === 'shard') return value.text === UNDEFINED.text ? [] : [[path, value]];
  return [...fieldsOf(value)].flatMap(([key, field]) => flatten(field, path ? `${path}.${key}` : key));
}

/** The options of each project, with those that it inherits. */
function projectsOf({ value }: Config): Map<string, Map<string, Fact>> {
  const fields = fieldsOf(value);
  const projects = fields.get('projects');
  const entries = projects?.form === 'array' ? entriesOf(projects) : [];
  const names = entries.flatMap((entry) => stringOf(fieldsOf(entry).get('name')) ?? []);
  // Two branches of a condition may each have a project of one name.
  const isListed =
    projects?.form === 'array' &&
    entries.every(({ form }) => form === 'object') &&
    new Set(names).size === names.length;
  const shared =
    value.form === 'object'
      ? flatten(record([...fields].filter(([key]) => key !== POLICY_KEY && (key !== 'projects' || !isListed))))
      : flatten(value, 'config');
  const listed = isListed && entries.length > 0 ? entries : [record([])];
  return new Map(
    listed.map((project, index) => [
      stringOf(fieldsOf(project).get('name')) ?? String(index),
      new Map([...shared, ...flatten(project)]),
    ]),
  );
}

function compareOptions(before: ReadonlyMap<string, Fact>, after: ReadonlyMap<string, Fact>): Observation[] {
  return changedOptions(before, after).flatMap((path) => {
    const edit = { path, name: path.split('.').at(-1) ?? path, before: before.get(path), after: after.get(path) };
    // Of a long value, such as a list of servers, only the parts that differ are shown.
    const parts =
      edit.before && edit.after && edit.after.text.length > LONGEST_VALUE
        ? differences(edit.before, edit.after)
        : [edit];
    const [old, now] = (['before', 'after'] as const).map(
      (side) => edit[side] && parts.map((part) => `${path}: ${part[side]?.text}`).join('\n'),
    );
    const sites = edit.after ? [...sitesOfNew([edit.before ?? UNDEFINED], [edit.after]), edit.after.site] : [];
    const found = RULES.map((rule) => rule(edit)).find((result) => result !== undefined) ?? [];
    return found.map((each) => ({ ...each, before: old, after: now, sites, oldSites: [edit.before?.site] }));
  });
}

function compareConfigs(before: Config, after: Config): Observation[] {
  const [old, now] = [projectsOf(before), projectsOf(after)];
  const fresh = [...now].filter(([name]) => !old.has(name)).map(([, options]) => options);
  const projects = [...old].flatMap(([name, options]) => {
    const closest = fresh.map((other) => compareOptions(options, other)).sort((a, b) => a.length - b.length)[0];
    const successor = now.get(name);
    if (successor) return compareOptions(options, successor);
    return (
      closest ?? [
        {
          ...changed('skip', `The project "${name}" was removed, so its tests no longer run there.`),
          oldSites: [options.get('name')?.site],
        },
      ]
    );
  });
  const [oldPolicy, newPolicy] = [policyOf([before]), policyOf([after])];
  const isLooser =
    (oldPolicy.names === 'exact' && newPolicy.names !== 'exact') ||
    (!oldPolicy.assertionSubjects && newPolicy.assertionSubjects);
  const policy = isLooser
    ? [
        {
          ...changed('config', "Mendwright's policy was loosened, so more changes will pass without review."),
          before: JSON.stringify(oldPolicy),
          after: JSON.stringify(newPolicy),
        },
      ]
    : [];
  const steps = compareSteps(before.steps.map(plainStep), after.steps.map(plainStep)).map((found) => ({
    ...found,
    ...changed('config', 'Loading the config does something else, so the tests may run under other conditions.'),
  }));
  return [...projects, ...policy, ...steps].map((found) => ({ ...found, testSite: startOf(after.file) }));
}

/** A project's name and its metadata change nothing by themselves, but a test may skip or expect by them. */
function labelsThatTestsRead({ testCode, project }: Suite, before: Config, after: Config): Observation[] {
  const isRead = (pattern: RegExp): boolean => [...testCode].some((file) => pattern.test(project.read(file) ?? ''));
  const successors = projectsOf(after);
  const isRenamed =
    [...projectsOf(before).keys()].some((name) => !successors.has(name)) && successors.size >= projectsOf(before).size;
  const metadataOf = (options: ReadonlyMap<string, Fact>): string =>
    record([...options].filter(([path]) => path.startsWith('metadata'))).text;
  const hasOtherMetadata = [...projectsOf(before)].some(
    ([name, options]) => metadataOf(options) !== metadataOf(successors.get(name) ?? options),
  );
  return [
    ...(isRenamed && isRead(/\bproject\.name\b/) ? ["A project's name"] : []),
    ...(hasOtherMetadata && isRead(/\b(config|project)\.metadata\b/) ? ['`metadata`'] : []),
  ].map((what) => ({
    ...changed('config', `${what} changed. Tests read it, so they may be skipped or expect another value.`),
    sites: [startOf(after.file)],
    showsLines: true,
  }));
}

/** Playwright empties `outputDir` before it looks for tests. */
function erasedTests(before: Suite, after: Suite, config: Config): Observation[] {
  const erases = (suite: Suite): boolean =>
    suite.configs.some(
      (each) => each.file === config.file && [...before.testCode].some((file) => isOutput(each, file)),
    );
  const message = '`outputDir` now holds tests, which each run deletes.';
  return erases(after) && !erases(before) ? [{ ...changed('skip', message), sites: [startOf(config.file)] }] : [];
}

/** Compares each affected config with its successor. */
export function configChanges(
  before: Suite,
  after: Suite,
  affected: ReadonlySet<string>,
  unreadable: ReadonlySet<string>,
): Observation[] {
  const fresh = after.configs.filter(({ file }) => !before.configs.some((old) => old.file === file));
  const edited = before.configs.flatMap((old) => {
    if (!affected.has(old.file)) return [];
    const now = after.configs.find(({ file }) => file === old.file) ?? fresh.shift();
    if (now)
      return unreadable.has(now.file) ? [] : [...compareConfigs(old, now), ...labelsThatTestsRead(before, old, now)];
    return [
      { ...changed('config', 'A config was removed, so its tests may no longer run.'), oldSites: [startOf(old.file)] },
    ];
  });
  // Playwright takes one config from a folder, so a new one beside another may take its place.
  const stem = (file: string): string => file.replace(/\.\w+$/, '');
  const hadSpecs = before.configs.length === 0 && [...before.testCode].some((file) => before.isSpec(file));
  const first = hadSpecs ? fresh.flatMap((now) => compareConfigs({ ...now, value: record([]), steps: [] }, now)) : [];
  return [
    ...edited,
    ...first,
    ...after.configs.filter(({ file }) => affected.has(file)).flatMap((config) => erasedTests(before, after, config)),
    ...fresh.flatMap((now) =>
      before.configs.filter((old) => stem(old.file) === stem(now.file)).flatMap((old) => compareConfigs(old, now)),
    ),
  ];
}
