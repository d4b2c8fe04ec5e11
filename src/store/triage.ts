import { join } from 'node:path';
import type { Failure, Triage, TriagedPatch } from '../model/triage.js';
import { makeRunsFolder } from './journal.js';
import { parseVersioned } from './json-lines.js';
import { runsFolder } from './paths.js';
import { readText } from './read-text.js';
import { type FileChange, writeChange } from './write-text.js';

const TRIAGE_VERSION = 1;

/** Set on what an earlier `heal` found, and a later one on other tests kept. An ISO date. */
export interface Kept {
  readonly judgedAt?: string | undefined;
}

export interface StoredTriage extends Triage {
  readonly failures: readonly (Failure & Kept)[];
  readonly patches: readonly (TriagedPatch & Kept)[];
}

export const triagePath = (root: string): string => join(runsFolder(root), 'triage.json');

/** What `mendwright heal` last said of each test. */
export const readTriage = (root: string): StoredTriage | undefined =>
  parseVersioned<StoredTriage>(readText(triagePath(root)), TRIAGE_VERSION);

export const triageFile = (root: string, triage: StoredTriage): FileChange => ({
  path: triagePath(root),
  text: `${JSON.stringify({ version: TRIAGE_VERSION, ...triage }, null, 2)}\n`,
});

export function saveTriage(root: string, triage: StoredTriage): void {
  makeRunsFolder(root);
  writeChange(triageFile(root, triage));
}
