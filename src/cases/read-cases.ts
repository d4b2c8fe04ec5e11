import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../model/user-error.js';
import { projectPath } from '../store/paths.js';
import { namesIn, readText } from '../store/read-text.js';
import type { CaseFile } from './case.js';
import { parseCases } from './parse-cases.js';

export const specsFolder = (root: string): string => join(root, 'specs');

/** `path` is absolute, or relative to `root`. */
export function readCaseFile(root: string, path: string): CaseFile {
  const absolute = resolve(root, path);
  const file = projectPath(root, absolute);
  const text = statSync(absolute, { throwIfNoEntry: false })?.isFile() ? readText(absolute) : undefined;
  if (text === undefined) throw new UserError(`there is no file ${file}.`);
  if (text.includes('\0') || text.includes('\ufffd'))
    throw new UserError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  return parseCases(text, file);
}

export const isCaseFile = (name: string): boolean => /\.(?:md|markdown|txt|feature)$/i.test(name);

/** The absolute paths of the files in a folder, and below it, that can hold cases. */
export const caseFilesIn = (folder: string): string[] =>
  namesIn(folder, true)
    .filter(isCaseFile)
    .filter((name) => !/(?:^|[/\\])(?:\.|node_modules[/\\]|readme\.\w+$)/i.test(name))
    .map((name) => resolve(folder, name));
