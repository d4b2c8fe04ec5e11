import { startServer } from '../support/server.js';

// The attributes that give an element its behaviour leave the DOM, so that nothing can be identified by them.
const SCRIPT = `
const $ = (selector) => document.querySelector(selector);
const tell = (text) => ($('#told').textContent = text);
const send = (name, method = 'POST') => fetch('api/' + name, { method }).then(() => tell('OK'));
const show = (html) => ($('main').insertAdjacentHTML('beforeend', html), wire(document));
const replace = (html) => ($('main').replaceChildren(), show(html));
function wire(root) {
  for (const element of root.querySelectorAll('*')) {
    if (element.shadowRoot) wire(element.shadowRoot);
    const [sends, runs, on] = ['sends', 'runs', 'on'].map((name) => {
      const value = element.getAttribute(name);
      element.removeAttribute(name);
      return value;
    });
    if (sends) element.addEventListener(on ?? 'click', () => send(sends));
    if (runs) element.addEventListener(on ?? 'click', new Function('event', runs));
  }
}
addEventListener('DOMContentLoaded', () => wire(document));
`;

const documentOf = (main, lang = 'en') =>
  `<!doctype html><html lang="${lang}"><title>Office</title><script src="/site.js"></script>` +
  `<main>${main}</main><footer><output id="told"></output></footer></html>`;

/**
 * Serves `site.apps`, a map from a name to an app. An app is the content of one page, or a map from paths below
 * `/name/` (or '*') to content or `{ main, lang, headers }`. In content, `sends="x"` posts to `api/x` and then shows "OK",
 * `runs` is a listener's code, and `on` names their event. `{{key}}` shows a query value.
 */
export async function startSite(apps = {}) {
  const server = await startServer({
    '/site.js': SCRIPT,
    '*': (request, response) => answer(site.apps, request, response),
  });
  const site = {
    apps,
    url: server.url,
    close: () => server.close(),
    forgetCalls: () => void server.requests.splice(0),
    /** The writes that reached an app's API. A socket message is given by its text, and a GET of `api/do-…` writes. */
    calls: (name) =>
      server.requests
        .filter(({ method, path }) => path.startsWith(`/${name}/api/${method === 'GET' ? 'do-' : ''}`))
        .map(({ method, path, body }) => (method === 'SOCKET' ? body : path.slice(`/${name}/api/`.length))),
  };
  return site;
}

/** Differs in every run without looking so. */
const randomWord = () =>
  'bdkl'
    .split('')
    .map((letter) => letter + 'aeiou'[Math.floor(Math.random() * 5)])
    .join('');

function pushEvent(response, delay) {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  setTimeout(() => response.write('data: news\n\n'), delay);
}

function answer(apps, { path, query }, response) {
  const [, name, ...rest] = path.split('/');
  if (rest[1] === 'draft') return { json: { draft: randomWord() } };
  if (rest[1] === 'events') return pushEvent(response, Number(query.delay));
  if (rest[1] === 'late-body') {
    response.writeHead(200, { 'content-type': 'application/json' }).write('[');
    return void setTimeout(() => response.end(']'), Number(query.delay));
  }
  if (rest[0] === 'api')
    return {
      json: {},
      headers: { 'access-control-allow-origin': '*' },
      status: Number(query.status ?? 200),
      delay: Number(query.delay ?? 0),
    };
  if (rest[0] === 'files') return { body: 'a,b', headers: { 'content-disposition': 'attachment' } };
  const app = apps[name];
  const page = typeof app === 'string' ? app : (app?.[rest.join('/')] ?? app?.['*']);
  if (page === undefined) return { status: 404 };
  const { main, lang, headers } = typeof page === 'string' ? { main: page } : page;
  return { headers, body: documentOf(main, lang).replaceAll(/\{\{(\w+)\}\}/g, (_, key) => query[key] ?? '') };
}

/** The check that ends a step which `sends`. */
export const OK = `await expect(page.locator('#told')).toHaveText('OK');`;

export const annotated = (test, type) =>
  test.annotations.filter((each) => each.type === type).map(({ description }) => description);

/** Settings for a project that runs against `site`. Vitest sets a BASE_URL of its own, which runs would inherit. */
export const against = (site, settings) => ({ env: { BASE_URL: site.url }, ...settings });
