import picomatch from 'picomatch';
import { stringOf, within, type Fact } from '../fact.js';
import { inProject, isInFolder, type Config } from './read-config.js';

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
