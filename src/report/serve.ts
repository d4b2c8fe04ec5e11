import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, isAbsolute, relative, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { messageOf, UserError } from '../model/user-error.js';
import { type Choice, type Decided, printDecided, reject } from '../repair/decide-proposals.js';
import { proveAndApprove } from '../repair/prove-owed.js';
import type { FoundConfig } from '../runner/find-config.js';
import { buildReport } from './build-report.js';
import { printHtml } from './output/html.js';
import { type Report, TOKEN_HEADER } from './report.js';

const MAX_BODY_BYTES = 100_000;
const TEXT = 'text/plain; charset=utf-8';
/** Nothing else is served, and nothing that a browser would run. */
const FILE_TYPES: Readonly<Record<string, string>> = {
  '.md': TEXT,
  '.txt': TEXT,
  '.feature': TEXT,
  '.png': 'image/png',
  '.zip': 'application/zip',
};
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' };
const CHOICE = z.object({ ids: z.array(z.string()).min(1), reason: z.string().optional() });

type Decide = (config: FoundConfig, choice: Choice) => Promise<Decided>;

const DECISIONS = new Map<string, Decide>([
  ['/approve', proveAndApprove],
  ['/reject', ({ root }, choice) => reject(root, choice)],
]);

interface Site extends FoundConfig {
  readonly host: string;
  readonly token: string;
  /** As the page last got it. */
  report: Report;
  /** Told of each decision, with the report after it. */
  readonly decided: (printed: string, report: Report) => void;
}

type Reply = readonly [status: number, body: string | Buffer, type?: string];

/** Serves the report on loopback until the process ends. Returns its address, which holds the token. */
export async function serveReport(config: FoundConfig, report: Report, decided: Site['decided']): Promise<string> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const site: Site = { ...config, host, token: randomBytes(24).toString('base64url'), report, decided };
  server.on('request', (request, response) => {
    void answer(site, request)
      .catch((error: unknown): Reply => [error instanceof UserError ? 409 : 500, messageOf(error)])
      .then(([status, body, type = TEXT]) =>
        response.writeHead(status, { ...HEADERS, 'content-type': type }).end(body),
      );
  });
  return `http://${host}/?token=${site.token}`;
}

/** Any web page can send requests to loopback, or rebind its own name to it. */
function objectionTo({ host, token }: Site, { method, headers }: IncomingMessage, url: URL): string | undefined {
  if (headers.host !== host) return 'wrong Host';
  if (headers.origin !== `http://${host}` && (method !== 'GET' || headers.origin)) return 'wrong Origin';
  const given = Buffer.from(String((method === 'GET' ? url.searchParams.get('token') : headers[TOKEN_HEADER]) ?? ''));
  const isRight = given.length === token.length && timingSafeEqual(given, Buffer.from(token));
  return isRight ? undefined : 'no valid token';
}

async function answer(site: Site, request: IncomingMessage): Promise<Reply> {
  const url = new URL(request.url ?? '/', `http://${site.host}`);
  const objection = objectionTo(site, request, url);
  if (objection) return [403, `Refused: ${objection}. Use the address that "mendwright report --open" printed.`];
  const decide = request.method === 'POST' ? DECISIONS.get(url.pathname) : undefined;
  if (decide) return decideOn(site, request, decide);
  if (request.method === 'GET' && url.pathname === '/file') return linkedFile(site, url.searchParams.get('path') ?? '');
  if (request.method !== 'GET' || url.pathname !== '/') return [404, 'Not found.'];
  site.report = buildReport(site.root, site.report.since);
  const data = { report: site.report, fileBase: `file?token=${site.token}&path=`, served: true };
  return [200, printHtml(site.root, data), 'text/html; charset=utf-8'];
}

async function decideOn(site: Site, request: IncomingMessage, decide: Decide): Promise<Reply> {
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) return [413, 'The request is too long.'];
  const { data } = CHOICE.safeParse(await json(request).catch(() => undefined));
  if (!data) return [400, 'Expected JSON such as { "ids": ["1a2b3c4d"] }.'];
  const decided = await decide(site, data);
  site.report = buildReport(site.root, site.report.since);
  site.decided(printDecided(decided), site.report);
  if (decided.unproven.length > 0) return [409, printDecided(decided)];
  return [200, JSON.stringify(site.report), 'application/json'];
}

function linkedFile({ root, report }: Site, file: string): Reply {
  const path = relative(root, resolve(root, file));
  const isInside = !isAbsolute(path) && !path.startsWith('..');
  const isLinked = report.entries.some(({ links }) => links.some((link) => link.file === file));
  const type = FILE_TYPES[extname(file)];
  return isInside && isLinked && type ? [200, readFileSync(resolve(root, file)), type] : [404, 'Not found.'];
}
