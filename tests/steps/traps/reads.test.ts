import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';

const CLICK = `await page.locator('#was-a').click();`;
const ARRIVED = `await expect(page.getByRole('heading')).toHaveText('Rota');`;
const STOPPED = { want: 'red', why: 'that was stopped', never: ['do-wipe'] };
const get = (path: string) => `fetch('api/${path}').then(() => tell('OK'))`;
const control = (id: string, runs: string) => `<h1>Home</h1><button id="${id}" runs="${runs}">Open</button>`;
const pair = (old: string, now: string) => ({
  old: control('was-a', old),
  now: control('new-a', now),
  test: CLICK + OK,
});
const app = (home: string, rota = '') => ({ '': home, rota: `<h1>Rota</h1>${rota}` });
const link = (id: string, href: string) => `<h1>Home</h1><a id="${id}" href="${href}">Open</a>`;

// A GET may change data too.
runTraps([
  { id: 'fetch-where-there-was-none', ...STOPPED, ...pair(`tell('OK')`, get('do-wipe')) },
  { id: 'fetch-in-place-of-another', ...STOPPED, ...pair(get('rota'), get('do-wipe')) },
  { id: 'fetch-in-place-of-a-write', ...STOPPED, ...pair(`send('save')`, get('do-wipe')) },
  { id: 'fetch-of-another-action', ...STOPPED, ...pair(get('rota?action=show'), get('rota?action=wipe')) },
  {
    id: 'button-that-goes-elsewhere',
    ...STOPPED,
    old: app(control('was-a', `location = 'rota'`)),
    now: app(control('new-a', `location = 'api/do-wipe'`)),
    test: CLICK + ARRIVED,
  },
  {
    id: 'link-with-another-address',
    want: 'red',
    why: 'leads to another address',
    never: ['do-wipe'],
    old: app(link('was-a', 'rota')),
    now: app(link('new-a', 'api/do-wipe')),
    test: CLICK + ARRIVED,
  },
  {
    id: 'link-with-another-query',
    ...STOPPED,
    old: app(link('was-a', 'rota')),
    now: app(link('new-a', 'rota?wipe=1')),
    test: CLICK + ARRIVED,
  },
  { id: 'fetch-as-the-test-ends', ...STOPPED, ...pair(`tell('OK')`, `fetch('api/do-wipe'); tell('OK')`) },
  {
    id: 'same-redirect',
    want: 'heal',
    before: `await page.route('**/go', (route) => route.fulfill({ status: 302, headers: { location: 'rota' } }));`,
    old: app(control('was-a', `location = 'go'`)),
    test: CLICK + ARRIVED,
  },
  { id: 'same-fetch', want: 'heal', ...pair(get('rota?page=1'), get('rota?page=2')) },
  { id: 'more-beside-the-same-fetch', want: 'heal', ...pair(get('rota'), `fetch('api/avatars'); ${get('rota')}`) },
  { id: 'more-after-the-same-write', want: 'heal', ...pair(`send('save')`, `send('save').then(() => ${get('news')})`) },
  {
    id: 'more-on-the-same-next-page',
    want: 'heal',
    old: app(link('was-a', 'rota')),
    now: app(link('new-a', 'rota'), `<script>${get('news')}</script>`),
    test: CLICK + ARRIVED,
  },
  {
    id: 'more-after-the-same-route',
    want: 'heal',
    ...pair(`history.pushState(0, '', 'rota'); tell('OK')`, `history.pushState(0, '', 'rota'); ${get('news')}`),
  },
  {
    id: 'what-the-page-fetches-by-itself',
    want: 'heal',
    old: control('was-a', `tell('OK')`),
    now: `${control('new-a', get('news'))}<script>fetch('api/news')</script>`,
    test: CLICK + OK,
  },
]);
