// GitHub on loopback: one real repository behind git's own HTTP server, and the part of the REST API that the action
// uses. Paths, fields, statuses and paging follow GitHub's OpenAPI description, version 2022-11-28.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { createFolder } from '../../support/folder.js';

export const REPOSITORY_NAME = 'acme/shop';
export const BOT = { login: 'github-actions[bot]', type: 'Bot' };
export const person = (login) => ({ login, type: 'User' });

const TOKENS = {
  'token-that-writes': { user: BOT, writes: true },
  'token-that-reads': { user: BOT, writes: false },
  'token-of-a-person': { user: person('release-manager'), writes: true },
};
const LONGEST_BODY = 65_536;
const IDENTITY = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', '-c', 'commit.gpgsign=false'];

export const git = (cwd, ...args) =>
  execFileSync('git', [...IDENTITY, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trimEnd();

/** `access` maps a login to its permission. `requests` lists the calls of the API, and `pushes` counts pushes. */
export async function startGitHub() {
  const store = createFolder();
  const bare = store.path(REPOSITORY_NAME);
  git(store.root, 'init', '--bare', '--initial-branch=main', bare);
  git(bare, 'config', 'uploadpack.allowAnySHA1InWant', 'true');
  const server = createServer((request, response) => {
    const serve = request.url.startsWith('/api/') ? serveApi : serveGit;
    serve(github, request, response).catch((error) => response.writeHead(500).end(String(error)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const github = {
    url: `http://127.0.0.1:${server.address().port}`,
    folder: store.root,
    bare,
    defaultBranch: 'main',
    mayOpenPulls: true,
    access: {},
    pulls: [],
    comments: [],
    reviews: [],
    requests: [],
    pushes: 0,
    git: (...args) => git(bare, ...args),
    writes: () => github.requests.filter((request) => !request.startsWith('GET')),
    /** The pull request as the API and an event give it now. A fork's commits are under refs/pull. */
    pull(number) {
      const { head, base, isFork, ...pull } = github.pulls[number - 1];
      const side = (ref, id, at = `refs/heads/${ref}`) => ({ ref, sha: git(bare, 'rev-parse', at), repo: { id } });
      return { ...pull, head: isFork ? side(head, 2, `refs/pull/${number}/head`) : side(head, 1), base: side(base, 1) };
    },
    open(fields) {
      const number = github.pulls.length + 1;
      github.pulls.push({ number, state: 'open', base: 'main', user: person('author'), ...fields });
      return number;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return github;
}

async function serveGit(github, request, response) {
  const { pathname, search } = new URL(request.url, github.url);
  const { authorization = '', 'content-type': type = '', 'content-encoding': encoding = '' } = request.headers;
  const token = TOKENS[atob(authorization.replace(/^Basic /, '')).split(':')[1]];
  if (!token) return void response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end();
  if (request.url.endsWith('git-receive-pack') && !token.writes) return void response.writeHead(403).end();
  if (pathname.endsWith('git-receive-pack')) github.pushes++;
  const backend = spawn('git', ['http-backend'], {
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: github.folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
      REMOTE_USER: token.user.login,
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: type,
      HTTP_CONTENT_ENCODING: encoding,
    },
  });
  request.pipe(backend.stdin.on('error', () => {}));
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = String(output.subarray(0, end)).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(Number.parseInt(Status), headers).end(output.subarray(end + 4));
}

const NOT_FOUND = [404, { message: 'Not Found' }];
const FORBIDDEN = [403, { message: 'Resource not accessible by integration' }];
const invalid = (message) => [422, { message: 'Validation Failed', errors: [{ code: 'custom', message }] }];

async function serveApi(github, request, response) {
  const { pathname, searchParams } = new URL(request.url, github.url);
  const call = `${request.method} ${pathname.replace(/^\/api/, '').replace(`/repos/${REPOSITORY_NAME}`, '~')}`;
  github.requests.push(call);
  const token = TOKENS[request.headers.authorization?.replace(/^Bearer /, '')];
  const body = JSON.parse((await text(request)) || '{}');
  const query = Object.fromEntries(searchParams);
  const [status, json] = refusalOf(request, token, body) ?? answer(github, call, token.user, query, body);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
}

function refusalOf({ method, headers }, token, { body = '' }) {
  if (!headers['user-agent']) return [403, { message: 'Request forbidden by administrative rules' }];
  if (!token) return [401, { message: 'Bad credentials' }];
  if (method !== 'GET' && !token.writes) return FORBIDDEN;
  return body.length > LONGEST_BODY ? invalid('Body is too long (maximum is 65536 characters)') : undefined;
}

function answer(github, call, user, query, body) {
  const size = Math.min(Number(query.per_page ?? 30), 100);
  const pageOf = (items) => [200, items.slice(size * ((query.page ?? 1) - 1)).slice(0, size)];
  const number = Number(/\/(\d+)(?:\/|$)/.exec(call)?.[1]);
  const update = (item) => (item ? [200, Object.assign(item, body)] : NOT_FOUND);
  const routes = {
    'GET /user': () => (user.type === 'Bot' ? FORBIDDEN : [200, user]),
    'GET ~': () => [200, { default_branch: github.defaultBranch }],
    'GET ~/collaborators/LOGIN/permission': () => {
      const permission = github.access[call.split('/')[2]];
      return permission ? [200, { permission }] : NOT_FOUND;
    },
    'GET ~/issues/N/comments': () => pageOf(github.comments.filter(({ issue }) => issue === number)),
    'POST ~/issues/N/comments': () => {
      github.comments.push({ id: 9_000 + github.comments.length, issue: number, user, body: body.body });
      return [201, github.comments.at(-1)];
    },
    'PATCH ~/issues/comments/N': () => update(github.comments.find(({ id }) => id === number)),
    'GET ~/pulls': () =>
      pageOf(
        github.pulls
          .filter(({ state, base }) => state === (query.state ?? 'open') && base === (query.base ?? base))
          // GitHub ignores a `head` that lacks its owner.
          .filter(
            ({ head, isFork }) => !query.head?.includes(':') || query.head === `${isFork ? 'fork' : 'acme'}:${head}`,
          )
          .map((pull) => github.pull(pull.number)),
      ),
    'GET ~/pulls/N': () => [200, github.pull(number)],
    'GET ~/pulls/N/reviews': () => pageOf(github.reviews),
    'PATCH ~/pulls/N': () => update(github.pulls[number - 1]),
    'POST ~/pulls': () => {
      const { head, base } = body;
      if (!github.mayOpenPulls)
        return [403, { message: 'GitHub Actions is not permitted to create or approve pull requests.' }];
      if (github.pulls.some((pull) => pull.state === 'open' && pull.head === head && pull.base === base))
        return invalid(`A pull request already exists for acme:${head}.`);
      if (!body.title || !github.git('rev-list', `refs/heads/${base}..refs/heads/${head}`))
        return invalid(`No commits between ${base} and ${head}`);
      return [201, github.pull(github.open({ ...body, user }))];
    },
  };
  const route = call.replace(/(?<=collaborators\/)[^/]+/, 'LOGIN').replace(/\/\d+/, '/N');
  return routes[route]?.() ?? NOT_FOUND;
}
