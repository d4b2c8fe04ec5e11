import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { MendwrightOptions } from '../../model/options.js';
import { fieldsOf, literal, stringOf, UNDEFINED, within, type Fact } from '../fact.js';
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
  tryToFollow(() => (value = machine.freeze(defaultExport(machine, exportsOf(module)))));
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

const inProject = (config: Config, path: string): string =>
  path.startsWith('/project') ? posix.relative('/project', path) : posix.join(posix.dirname(config.file), path);

/** The project's scripts that a config names without importing them: global set-up, teardown and reporters. */
export function scriptsOf(project: Project, config: Config): string[] {
  const fields = fieldsOf(config.value);
  const paths = within(
    ...['globalSetup', 'globalTeardown', 'reporter'].flatMap((name) => fields.get(name) ?? []),
  ).flatMap((part) => stringOf(part) ?? []);
  return paths.flatMap((path) => project.resolve(`./${inProject(config, path)}`, 'config') ?? []);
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

/** The names of the config's projects that run a test. A filter that cannot be resolved lets it through. */
export function projectsRunning(config: Config, test: Trace): string[] {
  const shared = fieldsOf(config.value);
  const projects = shared.get('projects');
  const anyOf = (patterns: Fact | undefined, fits: (pattern: Fact) => boolean): boolean | undefined => {
    const list = patterns?.form === 'array' ? patterns.parts : [patterns ?? UNDEFINED];
    return list.every((pattern) => pattern.form === 'regex' || stringOf(pattern)) ? list.some(fits) : undefined;
  };
  const fitsFile = (pattern: Fact): boolean => {
    const glob = stringOf(pattern);
    return glob
      ? picomatch.isMatch(test.file, glob.startsWith('**/') ? glob : `**/${glob}`, { dot: true, nocase: true })
      : matches(pattern, `/${test.file}`);
  };
  const fitsTitle = (pattern: Fact): boolean =>
    matches(pattern, [posix.basename(test.file), ...test.titles, ...test.tags].join(' '));
  return (projects?.form === 'array' && projects.parts.length > 0 ? projects.parts : [UNDEFINED]).flatMap(
    (project, index) => {
      const own = new Map([...shared, ...fieldsOf(project)]);
      const folder = inProject(config, stringOf(own.get('testDir')) ?? '.');
      const runs =
        !posix.relative(`/${folder}`, `/${test.file}`).startsWith('../') &&
        anyOf(own.get('testMatch') ?? USUAL_TEST_MATCH, fitsFile) !== false &&
        anyOf(own.get('testIgnore'), fitsFile) !== true &&
        anyOf(own.get('grep'), fitsTitle) !== false &&
        anyOf(own.get('grepInvert'), fitsTitle) !== true;
      return runs ? [stringOf(fieldsOf(project).get('name')) ?? String(index)] : [];
    },
  );
}
