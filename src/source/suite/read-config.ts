import { posix } from 'node:path';
import picomatch from 'picomatch';
import { getOrInsert } from '../../model/get-or-insert.js';
import type { MendwrightOptions } from '../../model/options.js';
import { allOf, fieldsOf, literal, not, record, startOf, stringOf, UNDEFINED, within, type Fact } from '../fact.js';
import { isSourceFile } from '../parse.js';
import { PROJECT_ROOT } from '../project-view.js';
import { followFile, tryToFollow } from './follow-file.js';
import { defaultExport, exportsOf } from '../interpreter/modules.js';
import { POLICY_KEY } from '../playwright/packages.js';
import type { Project } from '../project.js';
import type { Step } from '../step.js';
import type { Trace } from './trace.js';
import { matches } from '../match-pattern.js';

export interface Config {
  readonly file: string;
  readonly value: Fact;
  /** What loading it does. */
  readonly steps: readonly Step[];
  /** The files that it imports, itself included. */
  readonly modules: readonly string[];
}

export const isConfigFile = (file: string): boolean =>
  /(^|\/)([\w.-]*[.-])?playwright([.-][\w.-]+)?\.config([.-][\w.-]+)?\.[cm]?[jt]s$/.test(file);

export function readConfig(project: Project, file: string): Config {
  const { machine, module, modules, declarations } = followFile(project, file);
  let value = UNDEFINED;
  tryToFollow(machine, startOf(file), () => (value = machine.factOf(defaultExport(machine, exportsOf(module)))));
  return { file, value, steps: declarations.group.steps, modules: [...modules.keys()] };
}

/** The tightest options among the configs. One that cannot be resolved counts as tight. */
export function policyOf(configs: readonly Config[]): MendwrightOptions {
  const given = configs.flatMap(({ value }) => fieldsOf(value).get(POLICY_KEY) ?? []);
  const isTightened = (name: string, usual: string | boolean): boolean =>
    given.some(
      (options) => options.form !== 'object' || (fieldsOf(options).get(name) ?? literal(usual)).value !== usual,
    );
  return {
    names: isTightened('names', 'equivalent') ? 'exact' : 'equivalent',
    assertionSubjects: !isTightened('assertionSubjects', true),
  };
}

/** The folders in which a run may start. */
export const rootsOf = (configs: readonly Config[]): string[] => [
  ...new Set(['.', ...configs.map(({ file }) => posix.dirname(file))]),
];

export const inProject = (config: Config, path: string): string =>
  posix.isAbsolute(path) ? posix.relative(PROJECT_ROOT, path) : posix.join(posix.dirname(config.file), path);

/** The project's files that some options of a config name, such as `globalSetup` or `reporter`. */
export function filesNamedBy(project: Project, config: Config, options: readonly string[]): string[] {
  const fields = fieldsOf(config.value);
  const paths = within(...options.flatMap((name) => fields.get(name) ?? [])).flatMap((part) => stringOf(part) ?? []);
  return paths
    .flatMap(
      (path) => project.resolve(`./${inProject(config, path)}`, 'config') ?? project.resolve(path, config.file) ?? [],
    )
    .filter(isSourceFile);
}

/** Whether a file lies in a folder that the config names for snapshots. */
export function isInSnapshotFolder({ value }: Config, file: string): boolean {
  const paths = within(value).filter(
    ({ form, name }) => form === 'field' && /^(snapshotDir|(snapshotP|p)athTemplate)$/.test(name),
  );
  const folders = paths.flatMap(
    ({ parts }) =>
      stringOf(parts[0])
        ?.split('/')
        .findLast((part) => /^\w[\w-]*$/.test(part)) ?? [],
  );
  return folders.some((folder) => file.split('/').slice(0, -1).includes(folder));
}

const USUAL_TEST_MATCH = literal('**/*.@(spec|test).?(c|m)[jt]s?(x)');

/** The entries of a list. One that is there only under conditions has them as its field `condition`. */
export function entriesOf(value: Fact, conditions: readonly Fact[] = []): Fact[] {
  const { form, name, parts } = value;
  const [first = UNDEFINED, yes = UNDEFINED, no = UNDEFINED] = parts;
  if (form === 'array' || (form === 'operator' && name === '...'))
    return parts.flatMap((part) => entriesOf(part, conditions));
  if (form === 'choice')
    return [...entriesOf(yes, [...conditions, first]), ...entriesOf(no, [...conditions, not(first)])];
  if (form === 'operator' && name === 'maybe')
    return entriesOf(parts.at(-1) ?? UNDEFINED, [...conditions, ...parts.slice(0, -1)]);
  return [
    form === 'object' && conditions.length > 0 ? record([...fieldsOf(value), ['condition', allOf(conditions)]]) : value,
  ];
}

/** The options of each project, with those that it inherits. */
export function projectsIn({ value }: Config): Map<string, Fact>[] {
  const shared = fieldsOf(value);
  const projects = shared.get('projects');
  const listed = projects?.form === 'array' && projects.parts.length > 0 ? entriesOf(projects) : [UNDEFINED];
  return listed.map((project) => new Map([...shared, ['name', UNDEFINED], ...fieldsOf(project)]));
}

/** Undefined where a pattern cannot be resolved. */
function anyOf(patterns: Fact | undefined, fits: (pattern: Fact) => boolean): boolean | undefined {
  const list = patterns?.form === 'array' ? patterns.parts : [patterns ?? UNDEFINED];
  return list.every((pattern) => pattern.form === 'regex' || stringOf(pattern)) ? list.some(fits) : undefined;
}

const globs = new Map<string, (file: string) => boolean>();

function fitsFile(pattern: Fact, file: string): boolean {
  const glob = stringOf(pattern);
  if (!glob) return matches(pattern, `/${file}`);
  const isMatch = getOrInsert(globs, glob, () =>
    picomatch(glob.startsWith('**/') ? glob : `**/${glob}`, { dot: true, nocase: true }),
  );
  return isMatch(file.replace(/^(\.\.\/)+/, ''));
}

export const isInFolder = (folder: string, file: string): boolean =>
  folder === '.' || folder === ''
    ? !file.startsWith('../')
    : /^[./]+$/.test(folder) || `${file}/`.startsWith(`${folder.replace(/\/$/, '')}/`);

/** Whether a project takes its tests from a file. Undefined where its options cannot be resolved. */
export function takesFile(config: Config, project: ReadonlyMap<string, Fact>, file: string): boolean | undefined {
  const isOpen = config.value.form !== 'object' || ['...', 'projects'].some((name) => isUnknown(project.get(name)));
  const folder = project.has('testDir') ? stringOf(project.get('testDir')) : isOpen ? undefined : '.';
  const isInside = folder === undefined ? undefined : isInFolder(inProject(config, folder), file);
  if (isInside === false && !isUnknown(project.get('projects'))) return false;
  const patterns = project.get('testMatch') ?? (isOpen ? undefined : USUAL_TEST_MATCH);
  const fits = anyOf(patterns, (pattern) => fitsFile(pattern, file));
  if (isUnknown(project.get('projects'))) return (isInside && fits) || undefined;
  return fits === false ? false : isInside && fits;
}

export const isOutput = (config: Config, file: string): boolean =>
  projectsIn(config).some((project) => {
    const folder = stringOf(project.get('outputDir'));
    return folder !== undefined && isInFolder(inProject(config, folder), file);
  });

const isUnknown = (value: Fact | undefined): boolean =>
  value !== undefined && !(value.form === 'array' && entriesOf(value).every(({ form }) => form === 'object'));

export const ignoresFile = (project: ReadonlyMap<string, Fact>, file: string): boolean =>
  anyOf(project.get('testIgnore'), (pattern) => fitsFile(pattern, file)) === true;

/** The names of the config's projects that run a test. A filter that cannot be resolved lets it through. */
export function projectsRunning(config: Config, test: Trace): string[] {
  const fitsTitle = (pattern: Fact): boolean =>
    matches(pattern, [posix.basename(test.file), ...test.titles, ...test.tags].join(' '));
  return projectsIn(config).flatMap((project, index) => {
    const runs =
      takesFile(config, project, test.file) !== false &&
      !ignoresFile(project, test.file) &&
      anyOf(project.get('grep'), fitsTitle) !== false &&
      anyOf(project.get('grepInvert'), fitsTitle) !== true;
    return runs ? [stringOf(project.get('name')) ?? String(index)] : [];
  });
}

/** Whether a file's tests run only to prepare others: every project that takes it is a dependency of another. */
export function isSetUpSpec(configs: readonly Config[], file: string): boolean {
  return configs.some((config) => {
    const projects = projectsIn(config);
    const needed = projects.flatMap((project) => project.get('dependencies')?.parts.map(({ text }) => text) ?? []);
    const own = projects.filter((project) => takesFile(config, project, file) && !ignoresFile(project, file));
    return own.length > 0 && own.every((project) => needed.includes(project.get('name')?.text ?? ''));
  });
}

/** What a config gives to playwright-bdd. */
const bddOptions = ({ value }: Config): Fact[] =>
  within(
    ...within(value)
      .filter(({ form, name }) => form === 'call' && name.startsWith('defineBdd'))
      .flatMap(({ parts }) => parts.slice(1)),
  );

/** Tells the files that hold a config's Gherkin scenarios and their step definitions. */
export function bddFileMatcher(config: Config): (file: string) => boolean {
  const paths = bddOptions(config).flatMap((part) => stringOf(part) ?? []);
  const patterns = paths.map((path) => inProject(config, path)).filter(Boolean);
  const isMatch = picomatch(patterns, { dot: true });
  return (file) => isMatch(file) || patterns.some((folder) => isInFolder(folder, file));
}

/** Whether a scenario with a step that nothing defines is skipped, where it would otherwise fail. */
export const skipsUndefinedSteps = (config: Config): boolean =>
  bddOptions(config).some(({ name, parts }) => name === 'missingSteps' && !stringOf(parts[0])?.startsWith('fail'));

/** Whether a config runs a feature. One whose options cannot be resolved may run any. */
export const takesFeature = (config: Config, file: string): boolean =>
  bddFileMatcher(config)(file) || bddOptions(config).some(({ form }) => form === 'name');
