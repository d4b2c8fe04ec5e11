import { join } from 'node:path';
import type { Proposal } from '../model/patch.js';
import { readJsonFolder } from './json-lines.js';
import { fileOfId, runsFolder } from './paths.js';
import type { StoredTriage } from './triage.js';
import type { FileChange } from './write-text.js';

const REPLACED_VERSION = 1;

/** What `heal` had said before a person chose another element. Undoing the choice brings it back. */
export interface Replaced extends Pick<StoredTriage, 'failures' | 'patches'> {
  /** Of the patch that was written. */
  readonly id: string;
  /** Of the proposal or the failure that the person answered. */
  readonly askedAs: string;
  readonly proposal?: Proposal | undefined;
}

const replacedFolder = (root: string): string => join(runsFolder(root), 'replaced');

export const readReplaced = (root: string): Replaced[] =>
  readJsonFolder<Replaced>(replacedFolder(root), REPLACED_VERSION);

/** Without `replaced`, the change removes the file. */
export const replacedFile = (root: string, id: string, replaced?: Replaced): FileChange => ({
  path: fileOfId(replacedFolder(root), id),
  text: replaced && JSON.stringify({ version: REPLACED_VERSION, ...replaced }),
});
