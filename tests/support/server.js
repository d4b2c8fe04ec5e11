import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';

const CONTENT_TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json' };

/**
 * An app on a free port. `pages` maps `'/path'`, `'POST /path'` or `'*'` to one of
 * - text, served as HTML unless the path ends in .js, .css or .json;
 * - `{ status, headers, body, json, delay }`, all optional;
 * - a function of `(request, response)` that returns either, or answers through Node's `response` and returns nothing.
 *
 * Change or replace `server.pages` between runs. `server.requests` lists `{ method, path, query, headers, body }`.
 * Any path takes a WebSocket. Its short messages are listed with the method SOCKET, and `?push=ms` sends one back.
 */
export async function startServer(pages = {}) {
  const http = createServer((incoming, response) => {
    respond(server, incoming, response).catch((error) => {
      if (!response.headersSent) response.writeHead(500);
      response.end(String(error));
    });
  });
  http.on('upgrade', (incoming, socket) => acceptSocket(server, incoming, socket));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const server = {
    url: `http://127.0.0.1:${http.address().port}`,
    pages,
    requests: [],
    async close() {
      http.close().closeAllConnections();
      await once(http, 'close');
    },
  };
  return server;
}

const HANDSHAKE = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const [TEXT_FRAME, BINARY_FRAME] = [0x81, 0x82];

function acceptSocket(server, { url, headers }, socket) {
  const { pathname: path, searchParams } = new URL(url, server.url);
  const accept = createHash('sha1')
    .update(headers['sec-websocket-key'] + HANDSHAKE)
    .digest('base64');
  socket.write(
    `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  if (searchParams.has('push'))
    setTimeout(() => socket.write(Buffer.from([TEXT_FRAME, 0])), Number(searchParams.get('push')));
  socket.on('error', () => {}).on('end', () => socket.destroy());
  socket.on('data', (data) => {
    for (let rest = data; rest.length > 0;) {
      if (rest[0] !== TEXT_FRAME && rest[0] !== BINARY_FRAME) return void socket.destroy();
      const end = 6 + (rest[1] & 0x7f);
      const body = String(rest.subarray(6, end).map((byte, index) => byte ^ rest[2 + (index % 4)]));
      server.requests.push({ method: 'SOCKET', path, query: {}, headers, body });
      rest = rest.subarray(end);
    }
  });
}

async function respond(server, incoming, response) {
  const { method, headers } = incoming;
  const { pathname: path, searchParams } = new URL(incoming.url, server.url);
  if (path === '/favicon.ico') return void response.writeHead(204).end();
  const request = { method, path, query: Object.fromEntries(searchParams), headers, body: await text(incoming) };
  server.requests.push(request);

  const page = server.pages[`${method} ${path}`] ?? server.pages[path] ?? server.pages['*'] ?? { status: 404 };
  const answer = typeof page === 'function' ? await page(request, response) : page;
  if (answer === undefined || answer === response) return;
  const reply = typeof answer === 'string' ? { body: answer } : answer;
  if (reply.delay) await new Promise((resolve) => setTimeout(resolve, reply.delay));
  const type = 'json' in reply ? 'application/json' : (CONTENT_TYPES[extname(path)] ?? 'text/html');
  response.writeHead(reply.status ?? 200, { 'content-type': `${type}; charset=utf-8`, ...reply.headers });
  response.end('json' in reply ? JSON.stringify(reply.json) : reply.body);
}
