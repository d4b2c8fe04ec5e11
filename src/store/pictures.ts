import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { printChain } from '../model/chain.js';
import type { ElementFacts, Fingerprint } from '../model/fingerprint.js';
import type { StepKey } from '../model/memory.js';
import type { ObservedRecord, Shot } from '../model/observations.js';
import { contentHash } from './content-hash.js';
import { inOrder, type Log, readLog, writeLog } from './log.js';
import { runsFolder } from './paths.js';
import { namesIn } from './read-text.js';
import { writeText } from './write-text.js';

const MAX_PICTURES = 500;
/** A name comes from a blob report or a log, and becomes a path. */
const PICTURE_NAME = /^[\w-]+$/;

interface LoggedShot extends Omit<Shot, 'takenAt'> {
  readonly time: string;
  readonly key: string;
}

export const SHOT_LOG: Log<LoggedShot> = {
  name: 'shots.jsonl',
  version: 1,
  limit: 20_000,
  isWhole: ({ picture, size, box }) =>
    PICTURE_NAME.test(picture) && [size[0], size[1], ...(box ?? [])].every(Number.isFinite),
};

const picturesFolder = (root: string): string => join(runsFolder(root), 'pictures');

export const picturePath = (root: string, name: string): string => join(picturesFolder(root), `${name}.png`);

/** Names an element as it was when its test was green. */
export const thenKey = (variant: string, { locator }: StepKey, { screen, tag, dialog }: Fingerprint): string =>
  contentHash(JSON.stringify([variant, printChain(locator), screen.path, tag, dialog !== undefined]), 16);

/** Names what stands in its place now. */
export const nowKey = (variant: string, key: StepKey, remembered: Fingerprint, present?: ElementFacts): string =>
  contentHash(JSON.stringify([thenKey(variant, key, remembered), present?.tag, present?.role]), 16);

/** The latest shot of each element wins. The oldest pictures go first. */
export function savePictures(root: string, records: readonly ObservedRecord[]): void {
  const fresh = records
    .flatMap(({ shots = {} }) => Object.entries(shots))
    .map(([key, { takenAt, ...shot }]) => ({ time: takenAt, key, ...shot }))
    .filter(({ picture }) => PICTURE_NAME.test(picture));
  if (fresh.length === 0) return;
  const all = [...readLog(root, SHOT_LOG).entries, ...fresh].sort((a, b) =>
    inOrder(a.time + a.picture, b.time + b.picture),
  );
  const latest = new Set(new Map(all.map((shot) => [shot.key, shot])).values());
  const names = [...new Set(all.filter((shot) => latest.has(shot)).map(({ picture }) => picture))];
  const kept = new Set(names.slice(-MAX_PICTURES));

  for (const [name, base64] of records.flatMap(({ pictures = {} }) => Object.entries(pictures))) {
    const path = picturePath(root, name);
    if (kept.has(name) && !existsSync(path)) writeText(path, Buffer.from(base64, 'base64'));
  }
  writeLog(
    root,
    SHOT_LOG,
    [...latest].filter(({ picture }) => kept.has(picture)),
  );
  for (const file of namesIn(picturesFolder(root))) {
    if (!kept.has(file.replace(/\.png$/, ''))) rmSync(join(picturesFolder(root), file), { force: true });
  }
}
