// Memory is one flat folder. Git reports a conflict when a file is added to a folder that another branch has moved, and
// it ignores every folder that is named like an ignored one.
import { posix } from 'node:path';
import { keyText } from '../match/align.js';
import { identityText } from '../match/merge-memory.js';
import type { StepKey, TestIdentity } from '../model/memory.js';
import { contentHash } from './content-hash.js';

const NAME = /^([a-z\d-]+-[\da-f]{8})--[a-z\d-]+\.json$/;

/** Short, in lower case and without dots, so that every file system takes it. The hashes tell equal slugs apart. */
const slug = (text: string, length: number, otherwise: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, length)
    .replace(/^-|-$/g, '') || otherwise;

/** What the names of one spec's files begin with. */
export const specPrefix = (spec: string): string =>
  `${slug(posix.basename(spec).split('.')[0] ?? '', 20, 'spec')}-${contentHash(spec)}`;

/** Undefined for any other file, such as one of format 1, which was named after its spec's path. */
export const prefixOfName = (name: string): string | undefined => NAME.exec(name)?.[1];

/** Hooks that tests share have no titles. */
export const isShared = ({ titles }: TestIdentity): boolean => titles.length === 0;

export const testFileName = (spec: string, test: TestIdentity): string =>
  `${specPrefix(spec)}--${slug(test.titles.at(-1) ?? '', 32, 'test')}-${contentHash(identityText(test))}.json`;

/** Each step of a shared hook has a file, since two branches may each add a hook to one spec. */
export const sharedStepFileName = (spec: string, hooks: TestIdentity, step: StepKey): string =>
  `${specPrefix(spec)}--hook-${contentHash(identityText(hooks) + keyText(step))}.json`;
