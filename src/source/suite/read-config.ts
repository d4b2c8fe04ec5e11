import { posix } from 'node:path';
import type { MendwrightOptions } from '../../model/options.js';
import { fieldsOf, literal, startOf, stringOf, UNDEFINED, within, type Fact } from '../fact.js';
import { isSourceFile } from '../parse.js';
import { PROJECT_ROOT } from '../project-view.js';
import { followFile, tryToFollow } from './follow-file.js';
import { defaultExport, exportsOf } from '../interpreter/modules.js';
import { POLICY_KEY } from '../playwright/packages.js';
import type { Project } from '../project.js';
import type { Step } from '../step.js';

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

export const isInFolder = (folder: string, file: string): boolean =>
  folder === '.' || folder === ''
    ? !file.startsWith('../')
    : /^[./]+$/.test(folder) || `${file}/`.startsWith(`${folder.replace(/\/$/, '')}/`);
