// What `heal` hands to `publish`. Tests ran on the machine that wrote it, so `publish` checks it like any input.
import { join } from 'node:path';
import { z } from 'zod';
import { orUndefined } from '../model/or-undefined.js';
import { readText } from '../store/read-text.js';
import { writeText } from '../store/write-text.js';
import { folderOf, type Job } from './job.js';

const VERSION = 1;

/** By its path from the repository's root, the whole new text of each file. */
const Texts = z.record(z.string(), z.string());

const Repairs = z.object({
  /** By path, git's id of the content that was repaired. */
  bases: z.record(z.string(), z.string()),
  commits: z.array(
    z.object({
      patches: z.array(
        z.object({ id: z.string().regex(/^\w{1,64}$/), old: z.string(), new: z.string(), tests: z.number() }),
      ),
      texts: Texts,
    }),
  ),
  memory: Texts,
});
export type Repairs = z.infer<typeof Repairs>;

const Result = z.object({
  markdown: z.string(),
  isNews: z.boolean(),
  hasProposals: z.boolean(),
  /** Absent where none were asked for or can be offered. Without commits, none is needed. */
  repairs: Repairs.optional(),
});
export type Result = z.infer<typeof Result>;

const pathOf = (job: Job): string => join(folderOf(job, 'result'), 'result.json');

export const writeResult = (job: Job, result: Result): void =>
  writeText(pathOf(job), JSON.stringify({ version: VERSION, ...result }));

export const readResult = (job: Job): Result | undefined =>
  orUndefined(() => Result.extend({ version: z.literal(VERSION) }).parse(JSON.parse(readText(pathOf(job)) ?? '')));
