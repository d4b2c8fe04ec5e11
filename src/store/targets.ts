import { resolve } from 'node:path';
import type { PictureTargets } from '../model/choice.js';
import { parseVersioned } from './json-lines.js';
import { readText } from './read-text.js';
import { writeText } from './write-text.js';

const TARGETS_VERSION = 1;

/** A picture is embedded in the report, so a stored path must not name just any file. */
export const isEvidence = (file: string): boolean => /^\.mendwright\/runs\/evidence\/[\w-]+\.png$/.test(file);

export const targetsPath = (picture: string): string => picture.replace(/\.png$/, '.json');

export const saveTargets = (picture: string, targets: PictureTargets): void =>
  writeText(targetsPath(picture), JSON.stringify({ version: TARGETS_VERSION, ...targets }));

export const readTargets = (root: string, picture: string | undefined): PictureTargets | undefined =>
  picture && isEvidence(picture)
    ? parseVersioned<PictureTargets>(readText(resolve(root, targetsPath(picture))), TARGETS_VERSION)
    : undefined;
