// What differs between machines and runs. It can be deleted at any time.
import { join } from 'node:path';
import type { Chain } from '../model/chain.js';
import type { Layout } from '../model/fingerprint.js';
import { parseVersioned } from './json-lines.js';
import { runsFolder, storedName } from './paths.js';
import { readText } from './read-text.js';

export const CACHE_VERSION = 1;

export interface EarlierHeal {
  /** Sums up the element that the step healed to. */
  readonly signature: string;
  readonly better: Chain;
}

export const cachePath = (root: string, ...names: string[]): string => join(runsFolder(root), 'cache', ...names);

export const healCachePath = (root: string): string => cachePath(root, 'heals.json');

export const layoutCachePath = (root: string, spec: string): string => cachePath(root, 'layout', storedName(spec));

export const readEntries = <Value, Key = string>(path: string): Map<Key, Value> =>
  new Map(parseVersioned<{ entries: [Key, Value][] }>(readText(path), CACHE_VERSION)?.entries);

/** The text of a file that holds the last `most` entries. */
export const printEntries = (entries: ReadonlyMap<unknown, unknown>, most = Infinity): string =>
  JSON.stringify({ version: CACHE_VERSION, entries: [...entries].slice(-most) });

export const readEarlierHeals = (root: string): Map<string, EarlierHeal> => readEntries(healCachePath(root));

/** By fingerprint id. */
export const readLayouts = (root: string, spec: string): Map<string, Layout> =>
  readEntries(layoutCachePath(root, spec));
