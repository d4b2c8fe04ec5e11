import type { Frame, Request } from '@playwright/test';
import { orUndefined } from '../model/or-undefined.js';

const READ_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const OPERATION_NAME = /^[\w./:-]{1,80}$/;

/** Traffic that carries the app's work, unlike pictures, styles and prefetches. */
export function isAppTraffic(request: Request): boolean {
  const headers = request.headers();
  const isPrefetch =
    /prefetch|prerender/.test(`${headers['sec-purpose']} ${headers['purpose']}`) || 'next-router-prefetch' in headers;
  return (
    !isPrefetch &&
    (['document', 'xhr', 'fetch'].includes(request.resourceType()) || !READ_METHODS.has(request.method()))
  );
}

/** A service worker's request has no frame, and nor has a popup's first until it is answered. */
export const frameOf = (request: Request): Frame | undefined => orUndefined(() => request.frame());

interface Operation {
  readonly operationName?: unknown;
  readonly query?: unknown;
  readonly method?: unknown;
}

const operationsIn = (request: Request): Operation[] =>
  [orUndefined((): unknown => JSON.parse(request.postData() ?? ''))]
    .flat()
    .filter((entry): entry is Operation => typeof entry === 'object' && entry !== null);

/** The operation's name is the only part of a body or query that is ever kept. */
export function classify(request: Request): { readonly isWrite: boolean; readonly operation: string | undefined } {
  const operations = operationsIn(request);
  const nameOf = (entry: Operation): unknown =>
    entry.operationName ??
    (typeof entry.query === 'string'
      ? /^\s*(?:query|mutation)\b\s*(?:\{\s*)?(\w+)/.exec(entry.query)?.[1]
      : undefined) ??
    ('jsonrpc' in entry || 'params' in entry ? entry.method : undefined);
  const names = [...operations.map(nameOf), URL.parse(request.url())?.searchParams.get('operationName')].filter(
    (name): name is string => typeof name === 'string' && OPERATION_NAME.test(name),
  );
  const isQuery = ({ query }: Operation): boolean =>
    typeof query === 'string' && /^\s*(?:query\b[^{]*)?\{/.test(query) && !/\bmutation\b/.test(query);
  return {
    isWrite: !READ_METHODS.has(request.method()) && !(operations.length > 0 && operations.every(isQuery)),
    operation: [...new Set(names)].join() || undefined,
  };
}
