// The projects of a config, and which files and tests each of them runs.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { getOrInsert } from '../../model/get-or-insert.js';
import { allOf, fieldsOf, literal, not, record, stringOf, UNDEFINED, type Fact } from '../fact.js';
import { matches } from '../match-pattern.js';
import { inProject, isInFolder, type Config } from './read-config.js';
import type { Trace } from './trace.js';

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
