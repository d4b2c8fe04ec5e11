// What the runner tells a step: the inputs of action.yml, and the event.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../model/user-error.js';

const Inputs = z.object({
  command: z.enum(['review', 'restore', 'heal', 'publish'], 'must be review, restore, heal or publish'),
  name: z
    .string()
    .regex(/^[A-Za-z\d][\w-]*$/, 'may hold only letters, digits, "-" and "_"')
    .default('mendwright'),
  directory: z.string().default('.'),
  config: z.string().optional(),
  blobs: z.string().optional(),
  repair: z.stringbool('must be true or false').default(false),
  'fail-on': z.enum(['review', 'blocked'], 'must be review or blocked').default('review'),
  token: z.string().default(''),
  'merge-problem': z.string().optional(),
});

export const CommitId = z.string().regex(/^[\da-f]{40,64}$/);

const Side = z.object({ ref: z.string(), sha: CommitId, repo: z.object({ id: z.number() }).nullable() });

export const PullRequest = z.object({
  number: z.number(),
  state: z.string(),
  user: z.object({ login: z.string() }).nullable(),
  head: Side,
  base: Side,
});
export type PullRequest = z.infer<typeof PullRequest>;

const Runner = z.object({
  GITHUB_API_URL: z.string(),
  GITHUB_EVENT_NAME: z.string(),
  GITHUB_EVENT_PATH: z.string(),
  GITHUB_REF: z.string(),
  GITHUB_REPOSITORY: z.string(),
  GITHUB_RUN_ID: z.string(),
  GITHUB_SERVER_URL: z.string(),
  GITHUB_SHA: z.string(),
  RUNNER_TEMP: z.string(),
});

export interface Job {
  readonly inputs: z.infer<typeof Inputs>;
  readonly event: string;
  readonly pull: PullRequest | undefined;
  /** Of a pull request, its head. The branch is undefined for a tag, and in a merge queue. */
  readonly commit: string;
  readonly branch: string | undefined;
  /** As `owner/name`. */
  readonly repository: string;
  readonly apiUrl: string;
  readonly repositoryUrl: string;
  readonly runUrl: string;
  readonly temporaryFolder: string;
}

export function readJob(env: NodeJS.ProcessEnv): Job {
  const given = Object.keys(Inputs.shape).map((name) => [
    name,
    env[`INPUT_${name.toUpperCase().replace('-', '_')}`] || undefined,
  ]);
  const inputs = Inputs.safeParse(Object.fromEntries(given));
  if (!inputs.success)
    throw new UserError(inputs.error.issues.map(({ path, message }) => `"${path.join()}" ${message}.`).join(' '));
  const runner = Runner.parse(env);
  const payload: unknown = JSON.parse(readFileSync(runner.GITHUB_EVENT_PATH, 'utf8'));
  const pull = z.object({ pull_request: PullRequest.optional() }).parse(payload).pull_request;
  const branch = pull?.head.ref ?? /^refs\/heads\/(.+)/s.exec(runner.GITHUB_REF)?.[1];
  const repositoryUrl = `${runner.GITHUB_SERVER_URL}/${runner.GITHUB_REPOSITORY}`;
  return {
    inputs: inputs.data,
    event: runner.GITHUB_EVENT_NAME,
    pull,
    commit: pull?.head.sha ?? runner.GITHUB_SHA,
    branch: runner.GITHUB_EVENT_NAME === 'merge_group' ? undefined : branch,
    repository: runner.GITHUB_REPOSITORY,
    apiUrl: runner.GITHUB_API_URL,
    repositoryUrl,
    runUrl: `${repositoryUrl}/actions/runs/${runner.GITHUB_RUN_ID}`,
    temporaryFolder: runner.RUNNER_TEMP,
  };
}

/** These events give a stranger's commit the repository's secrets and the default branch's cache. */
const PRIVILEGED_EVENTS = ['pull_request_target', 'workflow_run', 'issue_comment'];

export function checkEvent({ inputs: { command }, event, pull }: Job): void {
  if (command === 'review' && !pull)
    throw new UserError(`review judges a pull request, and the event ${event} has none. Run it on pull_request.`);
  if (command !== 'review' && PRIVILEGED_EVENTS.includes(event)) {
    throw new UserError(
      `${command} does not run on ${event}, where a fork's tests would get this repository's secrets. Run it on pull_request, push or schedule.`,
    );
  }
}

/** A fork that has been deleted has no repository. */
export const isFromFork = ({ pull }: Job): boolean => !!pull && pull.head.repo?.id !== pull.base.repo?.id;

/** action.yml downloads to these folders, and uploads from them. */
export const folderOf = ({ temporaryFolder, inputs }: Job, kind: 'blobs' | 'result'): string =>
  join(temporaryFolder, `${inputs.name}-${kind}`);
