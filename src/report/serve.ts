import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, isAbsolute, relative, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { messageOf, UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import { readTargets } from '../store/targets.js';
import { buildReport } from './build-report.js';
import { DECIDE, type Decide, REQUEST } from './decide-request.js';
import { printHtml } from './output/html.js';
import { type Answer, type Report, TOKEN_HEADER } from './report.js';

const MAX_BODY_BYTES = 100_000;
const TEXT = 'text/plain; charset=utf-8';
const JSON_TYPE = 'application/json';
/** Nothing else is served, and nothing that a browser would run. */
const FILE_TYPES: Readonly<Record<string, string>> = {
  '.md': TEXT,
  '.txt': TEXT,
  '.feature': TEXT,
  '.png': 'image/png',
  '.zip': 'application/zip',
};
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' };

interface ServerState {
  readonly config: FoundConfig;
  readonly host: string;
  readonly token: string;
  /** As the page last got it. */
  report: Report;
  /** What the run of a decision is doing, in words. */
  progress: string;
  /** Decisions take turns, since their runs would share the app. */
  latest: Promise<unknown>;
  /** Told of each decision, with the report after it. */
  readonly decided: (printed: string, report: Report) => void;
}

export interface Serving {
  /** It holds the token. */
  readonly address: string;
  close(): void;
}

type Reply = readonly [status: number, body: string | Buffer, type?: string];

/** Serves the report on loopback. */
export async function serveReport(
  config: FoundConfig,
  report: Report,
  decided: ServerState['decided'],
): Promise<Serving> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const token = randomBytes(24).toString('base64url');
  const state: ServerState = { config, host, token, report, progress: '', latest: Promise.resolve(), decided };
  server.on('request', (request, response) => {
    void answer(state, request)
      .catch((error: unknown): Reply => [error instanceof UserError ? 409 : 500, messageOf(error)])
      .then(([status, body, type = TEXT]) =>
        response.writeHead(status, { ...HEADERS, 'content-type': type }).end(body),
      );
  });
  return { address: `http://${host}/?token=${token}`, close: () => server.close().closeAllConnections() };
}

/** Any web page can send requests to loopback, or rebind its own name to it. */
function objectionTo({ host, token }: ServerState, { method, headers }: IncomingMessage, url: URL): string | undefined {
  if (headers.host !== host) return 'wrong Host';
  if (headers.origin !== `http://${host}` && (method !== 'GET' || headers.origin)) return 'wrong Origin';
  const given = Buffer.from(String((method === 'GET' ? url.searchParams.get('token') : headers[TOKEN_HEADER]) ?? ''));
  const isRight = given.length === token.length && timingSafeEqual(given, Buffer.from(token));
  return isRight ? undefined : 'no valid token';
}

async function answer(state: ServerState, request: IncomingMessage): Promise<Reply> {
  const url = new URL(request.url ?? '/', `http://${state.host}`);
  const objection = objectionTo(state, request, url);
  if (objection) return [403, `Refused: ${objection}. Use the address that "mendwright report --open" printed.`];
  const decide = request.method === 'POST' ? new Map(Object.entries(DECIDE)).get(url.pathname.slice(1)) : undefined;
  if (decide) return decideOn(state, request, decide);
  const [{ root }, file] = [state.config, url.searchParams.get('path') ?? ''];
  switch (`${request.method} ${url.pathname}`) {
    case 'GET /file':
      return linkedFile(state, file);
    case 'GET /targets':
      return [200, JSON.stringify(readTargets(root, file) ?? null), JSON_TYPE];
    case 'GET /progress':
      return [200, state.progress];
    case 'GET /':
      state.report = buildReport(root, state.report.since);
      return [200, printHtml(root, { report: state.report, served: true }), 'text/html; charset=utf-8'];
    default:
      return [404, 'Not found.'];
  }
}

async function decideOn(state: ServerState, request: IncomingMessage, decide: Decide): Promise<Reply> {
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) return [413, 'The request is too long.'];
  const { data } = REQUEST.safeParse(await json(request).catch(() => undefined));
  if (!data) return [400, 'Expected JSON such as { "ids": ["1a2b3c4d"] }.'];
  const onProgress = (step: string, done = 0, total?: number): void => {
    state.progress = total ? `${step}: ${done} of ${total} done` : step;
  };
  const turn = state.latest.then(() => decide(state.config, data, { onProgress })).finally(() => (state.progress = ''));
  state.latest = turn.catch(() => undefined);
  // The page may be out of date, as after a decision in another tab, so a refusal carries the report too.
  const { printed, ...result } = await turn.catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    return { printed: `mendwright: ${error.message}`, ids: [], problem: error.message };
  });
  state.report = buildReport(state.config.root, state.report.since);
  state.decided(printed, state.report);
  const reply: Answer = { ...result, report: state.report };
  return [reply.problem ? 409 : 200, JSON.stringify(reply), JSON_TYPE];
}

function linkedFile({ config: { root }, report }: ServerState, file: string): Reply {
  const path = relative(root, resolve(root, file));
  const isInside = !isAbsolute(path) && !path.startsWith('..');
  const isLinked = report.entries.some(
    ({ links, choice }) => choice?.picture === file || links.some((link) => link.file === file),
  );
  const type = FILE_TYPES[extname(file)];
  return isInside && isLinked && type ? [200, readFileSync(resolve(root, file)), type] : [404, 'Not found.'];
}
