import { z } from 'zod';
import { UserError } from '../model/user-error.js';
import type { Job } from './job.js';

const PAGE_SIZE = 100;
const TIMEOUT_MS = 60_000;

const Refusal = z.object({
  message: z.string(),
  errors: z.array(z.union([z.string(), z.object({ message: z.string().optional() })])).default([]),
});

class ApiError extends UserError {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** Calls GitHub's REST API. A path without a leading slash lies under the job's repository. */
export async function request(job: Job, method: string, path: string, body?: object): Promise<unknown> {
  const fullPath = path.startsWith('/') ? path : `/repos/${job.repository}/${path}`;
  const response = await fetch(job.apiUrl + fullPath, {
    method,
    headers: {
      accept: 'application/vnd.github+json',
      authorization: `Bearer ${job.inputs.token}`,
      'content-type': 'application/json',
      'user-agent': 'mendwright',
      'x-github-api-version': '2022-11-28',
    },
    body: body ? JSON.stringify(body) : null,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    throw new ApiError(`GitHub did not answer ${method} ${fullPath}: ${error.message}.`, 0);
  });
  if (response.ok) return response.json();
  const { message, errors = [] } = Refusal.safeParse(await response.json().catch(() => undefined)).data ?? {};
  const reasons = [message, ...errors.map((error) => (typeof error === 'string' ? error : error.message))];
  const reason = reasons.filter(Boolean).join(': ') || response.statusText;
  throw new ApiError(`GitHub answered ${method} ${fullPath} with ${response.status}: ${reason}.`, response.status);
}

/** Every page of a list. */
export async function list<Item>(
  job: Job,
  path: string,
  item: z.ZodType<Item>,
  query: Readonly<Record<string, string>> = {},
): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; items.length === (page - 1) * PAGE_SIZE; page++) {
    const search = new URLSearchParams({ ...query, per_page: String(PAGE_SIZE), page: String(page) });
    items.push(...z.array(item).parse(await request(job, 'GET', `${path}?${search}`)));
  }
  return items;
}

/** For `catch`: adds what to do where the token lacks a right. */
export const advising =
  (advice: string) =>
  (error: unknown): never => {
    throw error instanceof ApiError && error.status === 403 ? new ApiError(`${error.message} ${advice}`, 403) : error;
  };

/** For `catch`: takes these statuses as "no". */
export const noneOn =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (error instanceof ApiError && statuses.includes(error.status)) return undefined;
    throw error;
  };

/** It is null for an account that has been deleted. */
export const Account = z.object({ login: z.string(), type: z.string() }).nullable();
