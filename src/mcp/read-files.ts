// For an agent that has no tool of its own to read with, as a Codex role without its shell.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { caseFilesIn, specsFolder } from '../cases/read-cases.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { RepairProject } from '../repair/repair-project.js';
import type { FoundConfig } from '../runner/find-config.js';
import { isSourceFile } from '../source/parse.js';
import { projectPath } from '../store/paths.js';
import { readText } from '../store/read-text.js';

/** The text of cases and test code. Without `files`, the names of the files of cases. */
export function readFiles(config: FoundConfig, files: readonly string[] = []): string {
  const { root } = config;
  const cases = caseFilesIn(specsFolder(root)).map((path) => projectPath(root, path));
  if (files.length === 0) return cases.join('\n') || 'There are no cases in specs/.';
  const project = new RepairProject(config, {});
  const read = (given: string): string => {
    const path = resolve(root, given.replace(/#.*|(?::\d+)+$/, ''));
    const text = cases.includes(projectPath(root, path)) || isSourceFile(path) ? readText(path) : undefined;
    const file = text === undefined ? '' : projectPath(realpathSync(root), realpathSync(path));
    if (!cases.includes(file) && !(file && project.mayEdit(file)))
      throw new UserError(`${plainText(given)} is neither a file of cases in specs/ nor test code of this project.`);
    return `${file}:\n${text}`;
  };
  return files.map(read).join('\n\n');
}
