// Any script may run before the tests, as a build or an install hook does, so none may start to rewrite them.
import { posix } from 'node:path';
import { startOf } from '../../source/fact.js';
import { isSourceFile } from '../../source/parse.js';
import type { Project } from '../../source/project.js';
import { isInFolder } from '../../source/suite/read-config.js';
import type { Suite } from '../../source/suite/suite.js';
import { changed, type Observation } from '../findings/finding.js';
import { commandsIn, holdsCommands } from './calls.js';
import { wordsIn } from './shell.js';

const SHELL_WRITES =
  /(?<![\w./-])(rm|rimraf|mv|cp|ln|sed|perl|tee|truncate|patch|find(?=.* -(delete|exec))|git (checkout|apply|rm|restore|stash))(?!\S)|>/;
const CODE_WRITES = /\b(writeFile|appendFile|copyFile|unlink|rm|rename|truncate)(Sync)?\(/;

const statementsIn = (project: Project, file: string): string[] =>
  isSourceFile(file) ? (project.read(file)?.match(/\S.*/g) ?? []) : commandsIn(project, file);

export function rewritesOfTests(file: string, before: Suite, after: Suite): Observation[] {
  if (isSourceFile(file) ? after.files.has(file) : !holdsCommands(file)) return [];
  const old = new Set(statementsIn(before.project, file));
  const namesTests = (word: string): boolean =>
    /node_modules\/.*playwright/.test(word) ||
    [posix.dirname(file), '.'].some((folder) => {
      const path = posix.join(folder, word.replace(/\/?\*.*/, ''));
      return /\w/.test(word.replace(/\*.*/, '')) && [...before.testCode].some((test) => isInFolder(path, test));
    });
  function writesToTests(command: string): boolean {
    const at = command.search(isSourceFile(file) || CODE_WRITES.test(command) ? CODE_WRITES : SHELL_WRITES);
    const words = isSourceFile(file)
      ? (command.slice(at).match(/(?<=['"`])[\w./@*-]+(?=['"`])/g) ?? [])
      : wordsIn(command.slice(at));
    return at >= 0 && words.some(namesTests);
  }
  return statementsIn(after.project, file)
    .filter((command) => !old.has(command) && writesToTests(command))
    .map((command) => ({
      ...changed('config', 'A script now writes to the tests or their runner, so other tests than these may run.'),
      after: command,
      sites: [startOf(file, Math.max(after.project.read(file)?.indexOf(command.slice(0, 12)) ?? 0, 0))],
    }));
}
