import { join } from 'node:path';
import { orUndefined } from '../model/or-undefined.js';
import { namesIn, readText } from './read-text.js';

/** A line that a killed writer left unfinished, or that has another version, is counted and skipped. */
export function readJsonLines<T>(path: string, version: number): { readonly entries: T[]; readonly skipped: number } {
  const lines = (readText(path) ?? '').split('\n').filter((line) => line.trim());
  const entries = lines.flatMap((line) => parseVersioned<T>(line, version) ?? []);
  return { entries, skipped: lines.length - entries.length };
}

export function parseVersioned<T>(text: string | undefined, version: number): T | undefined {
  const entry = orUndefined(() => JSON.parse(text ?? '') as (T & { version?: unknown }) | null);
  return entry?.version === version ? entry : undefined;
}

/** The JSON files in a folder, by name. Those that are damaged or have another version are left out. */
export const readJsonFolder = <T>(folder: string, version: number): T[] =>
  namesIn(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => parseVersioned<T>(readText(join(folder, name)), version) ?? []);
