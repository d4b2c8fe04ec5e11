import { posix } from 'node:path';
import { escapePattern } from '../../model/escape-pattern.js';
import { isSourceFile } from '../../source/parse.js';
import { onlyDefines } from '../../source/suite/definitions.js';
import { usersThroughFixtures } from './fixture-users.js';
import { isMemoryFile } from './memory.js';
import { resolvesAnew } from '../../source/suite/reuse-traces.js';
import type { Suite } from '../../source/suite/suite.js';

/** The test code that names a file, as in `setInputFiles('photo.png')`. */
export const filesNaming = ({ testCode, project }: Suite, file: string): string[] => {
  const quoted = new RegExp(`['"\`/]${escapePattern(posix.basename(file))}['"\`]`);
  return /(^|\/)package\.json$/.test(file) ? [] : [...testCode].filter((user) => quoted.test(project.read(user) ?? ''));
};

/** The files whose meaning edits of some may have changed. */
export function affectedBy(files: readonly string[], before: Suite, after: Suite): Set<string> {
  const users = files
    .filter((file) => !isSourceFile(file) && !isMemoryFile(file))
    .flatMap((file) => filesNaming(after, file));
  const rerouted = files.some((file) => /(config[\w.-]*|package)\.json$/.test(file))
    ? [...before.testCode].filter((file) => resolvesAnew(before.project, after.project, file))
    : [];
  const isDefinitions = (file: string): boolean =>
    onlyDefines(before.project, after.project, file) && !resolvesAnew(before.project, after.project, file);
  const definitions = new Set(files.filter(isDefinitions));
  const reached = [...files.filter((file) => !definitions.has(file)), ...users, ...rerouted];
  for (const file of definitions) {
    for (const importer of after.project.importersOf(file)) {
      if (isDefinitions(importer)) definitions.add(importer);
      else reached.push(...(usersThroughFixtures(after, importer, file) ?? [importer]));
    }
  }
  return new Set([...definitions, ...[before, after].flatMap(({ project }) => [...project.dependentsOf(reached)])]);
}
