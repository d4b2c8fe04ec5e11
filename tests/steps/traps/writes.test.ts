import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';

const CLICK = `await page.locator('#was-a').click();`;
const STOPPED = 'that was stopped';
const script = (code: string) => `<script>${code}</script>`;
const control = (id: string, runs: string) => `<button id="${id}" runs="${runs}">Confirm</button>`;
const post = (path: string, body: string) => `fetch(${path}, { method: 'POST', body: ${body} }).then(() => tell('OK'))`;
const vote = (choice: string) => post(`'api/vote'`, `JSON.stringify({ choice: '${choice}', at: Date.now() })`);
const elsewhere = (path: string) => `location.href.replace('127.0.0.1', 'localhost') + '${path}'`;
const socket = (query = '') =>
  `const line = new WebSocket(location.href.replace('http', 'ws') + 'api/line${query}'); line.onopen = () => tell('Ready');`;
const READY = `await expect(page.locator('#told')).toHaveText('Ready');`;
const says = (text: string) => `line.send('${text}'); tell('OK')`;
const IN_BYTES = {
  'a-buffer': (word: string) => `line.send(new TextEncoder().encode('${word}').buffer); tell('OK')`,
  'packed-bytes': (word: string) => `line.send(Uint8Array.of(1, ...new TextEncoder().encode('${word}'))); tell('OK')`,
};
const WORD = `[...'bdkl'].map((letter) => letter + 'aeiou'[Math.floor(Math.random() * 5)]).join('')`;
const TWIN = `<button sends="twin">Confirm</button>`;
const ARRIVES = `() => replace('<button id="was-a" sends="real">Confirm</button>')`;

const board = (card: string, lane: string, drops: string) =>
  `<h1>Board</h1><div id="${card}" draggable="true" ondragstart="event.dataTransfer.setData('text', 'x')">Water the plants</div>` +
  `<section><h2>Later</h2><div id="${lane}" role="group" aria-label="Later cards" style="height:80px" ondragover="event.preventDefault()" on="drop" runs="${drops}"></div></section>`;
const DRAG = `await page.locator('#was-card').dragTo(page.locator('#was-lane'));`;

const FORM =
  `<form onsubmit="event.preventDefault(); const body = new FormData(this); body.set('from', draft); ${post(`'api/join'`, 'body')}">` +
  `<input type="hidden" name="guard"><input type="hidden" name="intent" value="join"><label>Name <input name="name"></label>` +
  `<label>Size <select name="size"><option>small</option><option>large</option></select></label>` +
  `<label>Photo <input type="file" name="photo"></label><button id="was-a">Confirm</button></form>` +
  script(
    `let draft; $('[name=guard]').value = ${WORD}; fetch('api/draft').then((answer) => answer.json()).then((json) => { draft = json.draft; tell('Ready') })`,
  );

// What a healed step sends, and what a page may still be waiting for.
runTraps([
  { id: 'same-body', want: 'heal', old: control('was-a', vote('keep')), test: CLICK + OK },
  {
    id: 'another-constant',
    want: 'red',
    why: `another value for "choice"; ${STOPPED}`,
    never: ['vote'],
    old: control('was-a', vote('keep')),
    now: control('new-a', vote('discard')),
    test: CLICK + OK,
  },
  {
    id: 'number-that-is-a-constant',
    want: 'red',
    why: `another value for "granted"; ${STOPPED}`,
    never: ['leave'],
    old: control('was-a', post(`'api/leave'`, 'JSON.stringify({ granted: 1 })')),
    now: control('new-a', post(`'api/leave'`, 'JSON.stringify({ granted: 0 })')),
    test: CLICK + OK,
  },
  {
    id: 'numbers-from-an-answer-the-address-and-a-field',
    want: 'heal',
    before: `await page.route('**/api/shelves', (route) => route.fulfill({ json: { id: isNew ? 8 : 7 } }));`,
    old:
      `<label>Copies <input></label><button runs="fetch('api/shelves', { method: 'POST' }).then((answer) => answer.json()).then(({ id }) => { window.made = id; tell('Ready') })">Make</button>` +
      control(
        'was-a',
        post(
          `'api/book'`,
          `JSON.stringify({ place: made, room: +location.search.slice(3), copies: +$('input').value })`,
        ),
      ),
    test: `await page.goto(page.url() + '?r=' + (isNew ? 4 : 3)); await page.getByText('Make').click(); ${READY}
      await page.getByLabel('Copies').fill(isNew ? '6' : '5'); ${CLICK + OK}`,
  },
  {
    id: 'picked-option-and-initials',
    want: 'heal',
    old:
      `<label>Name <input></label><ul role="listbox" aria-label="Room">` +
      ['Attic', 'Cellar'].map((room) => `<li role="option" runs="window.room = '${room}'">${room}</li>`).join('') +
      `</ul>${control('was-a', post(`'api/seat'`, `JSON.stringify({ room, badge: $('input').value.match(/[A-Z]/g).join('') })`))}`,
    test: `await page.getByLabel('Name').fill(['B', 'K'].map((letter) => (isNew ? 'D' : letter) + ${WORD}).join(' '));
      await page.getByRole('option').nth(isNew ? 1 : 0).click(); ${CLICK + OK}`,
  },
  {
    id: 'write-sent-twice',
    want: 'red',
    why: `once more than the remembered step did; ${STOPPED}`,
    old: control('was-a', `send('real')`),
    now: control('new-a', `send('real'); send('real')`),
    test: CLICK + OK,
  },
  {
    id: 'write-sent-twice-as-before',
    want: 'heal',
    old: control('was-a', `send('real'); send('real')`),
    test: CLICK + OK,
  },
  {
    id: 'write-retried-after-a-failure',
    want: 'heal',
    before: `await page.route('**/api/real', (route) => route.fulfill({ status: 503 }), { times: 1 });`,
    old: control('was-a', `fetch('api/real', { method: 'POST' }).then(() => send('real'))`),
    test: CLICK + OK,
  },
  {
    id: 'poll-that-memory-took-for-the-step',
    want: 'heal',
    calls: 'any',
    timeout: 5000,
    old:
      `<label>Note <input id="was-note"></label>${control('was-a', `beat(); send('real')`)}` +
      script(`const beat = () => fetch('api/beat', { method: 'POST' })`),
    now:
      `<label>Note <input id="new-note"></label>${control('new-a', `send('real')`)}` +
      script(`setInterval(() => fetch('api/beat', { method: 'POST' }), 200)`),
    before: `if (isNew) await page.route('**/api/beat*', () => {});`,
    test: `await page.locator('#was-note').fill('Milk'); ${CLICK + OK}`,
  },
  ...Object.entries({ test: '', page: 'await page.close();' }).map(([what, ends]) => ({
    id: `write-comes-as-the-${what}-ends`,
    want: 'heal',
    old: control('was-a', `send('real')`),
    now: control('new-a', `setTimeout(() => send('real'), 1000)`),
    test: `${CLICK} if (!isNew) ${OK} ${ends}`,
  })),
  {
    id: 'another-write-comes-as-the-test-ends',
    want: 'red',
    why: STOPPED,
    never: ['wipe'],
    old: control('was-a', `send('real')`),
    now: control('new-a', `setTimeout(() => send('wipe'), 1000)`),
    test: `${CLICK} if (!isNew) ${OK}`,
  },
  {
    id: 'one-write-more',
    want: 'red',
    why: `DELETE .*/wipe, which the remembered step did not; ${STOPPED}`,
    never: ['wipe'],
    old: control('was-a', `send('real')`),
    now: control('new-a', `send('wipe', 'DELETE'); send('real')`),
    test: CLICK + OK,
  },
  {
    id: 'a-write-where-there-was-none',
    want: 'red',
    why: STOPPED,
    never: ['wipe'],
    old: control('was-a', `tell('OK')`),
    now: control('new-a', `send('wipe'); tell('OK')`),
    test: CLICK + OK,
  },
  {
    id: 'form-with-typed-random-and-selected-values',
    want: 'heal',
    old: FORM,
    test: `${READY} await page.getByLabel('Name').fill(${WORD});
      await page.getByLabel('Size').selectOption(isNew ? 'large' : 'small');
      await page.getByLabel('Photo').setInputFiles({ name: ${WORD}, mimeType: 'text/plain', buffer: Buffer.from(${WORD}) });
      ${CLICK + OK}`,
  },
  {
    id: 'guard-ends-with-its-step',
    want: 'heal',
    calls: ['real', 'later'],
    old: `${control('was-a', `send('real')`)}<button runs="tell('Off')">Next</button>`,
    now: `${control('new-a', `send('real')`)}<button runs="send('later').then(() => tell('Off'))">Next</button>`,
    test: `${CLICK + OK} await page.getByText('Next').click(); await expect(page.locator('#told')).toHaveText('Off');`,
  },
  {
    id: 'the-page-reports-by-itself',
    want: 'heal',
    calls: 'any',
    old: control('was-a', `send('real')`),
    now:
      control('new-a', `report(); send('real')`) +
      script(`const report = () => fetch('api/report', { method: 'POST' }); setTimeout(report, 1500)`),
    test: CLICK + OK,
  },
  {
    id: 'autosave-comes-before-the-healed-step',
    want: 'heal',
    calls: 'any',
    old: `<label>Note <input on="input" runs="setTimeout(() => send('autosave'), 700)"></label>${control('was-a', `send('real')`)}`,
    test: `const saved = page.waitForResponse('**/autosave'); await page.getByLabel('Note').fill('Milk'); ${CLICK} await saved; ${OK}`,
  },
  {
    id: 'api-on-another-site',
    want: 'heal',
    old: control('was-a', post(elsewhere('api/real'), `''`)),
    test: CLICK + OK,
  },
  {
    id: 'api-on-another-site-fails',
    want: 'red',
    why: 'answered 5xx',
    old: control('was-a', post(elsewhere('api/real?status=201'), `''`)),
    now: control('new-a', post(elsewhere('api/real?status=500'), `''`)),
    test: CLICK + OK,
  },
  {
    id: 'new-beacon-to-another-site',
    want: 'heal',
    calls: 'any',
    old: control('was-a', `send('real')`),
    now: control('new-a', `navigator.sendBeacon(${elsewhere('api/hit')}, 'click'); send('real')`),
    test: CLICK + OK,
  },
  {
    id: 'same-message-among-heartbeats',
    want: 'heal',
    calls: 'any',
    timeout: 3000,
    old:
      script(`${socket()} setInterval(() => line.readyState && line.send('ping'), 50)`) +
      control('was-a', says('lock')),
    test: READY + CLICK + OK,
  },
  {
    id: 'another-message',
    want: 'red',
    why: `SOCKET .*${STOPPED}`,
    never: ['erase'],
    old: script(socket()) + control('was-a', says('lock')),
    now: script(socket()) + control('new-a', says('erase')),
    test: READY + CLICK + OK,
  },
  ...Object.entries(IN_BYTES).flatMap(([form, sends]) => [
    {
      id: `same-message-as-${form}`,
      want: 'heal',
      old: script(socket()) + control('was-a', sends('lock')),
      test: READY + CLICK + OK,
    },
    {
      id: `another-message-as-${form}`,
      want: 'red',
      why: `SOCKET .*${STOPPED}`,
      never: ['erase', '\x01erase'],
      old: script(socket()) + control('was-a', sends('lock')),
      now: script(socket()) + control('new-a', sends('erase')),
      test: READY + CLICK + OK,
    },
  ]),
  {
    id: 'mocked-socket',
    want: 'heal',
    before: `await page.routeWebSocket(/line/, (line) => line.onMessage(() => line.send('OK')));`,
    old: script(`${socket()} line.onmessage = ({ data }) => tell(data)`) + control('was-a', `line.send('lock')`),
    test: READY + CLICK + OK,
  },
  {
    id: 'late-by-socket-beside-its-twin',
    want: 'native',
    old: script(`${socket('?push=0')} line.onmessage = ${ARRIVES}`),
    now: TWIN + script(`${socket('?push=2000')} line.onmessage = ${ARRIVES}`),
    test: CLICK + OK,
  },
  {
    id: 'late-by-event-stream-beside-its-twin',
    want: 'native',
    old: script(`new EventSource('api/events?delay=0').onmessage = ${ARRIVES}`),
    now: TWIN + script(`new EventSource('api/events?delay=2000').onmessage = ${ARRIVES}`),
    test: CLICK + OK,
  },
  {
    id: 'polling-is-waited-out-once',
    want: 'heal',
    timeout: 30000,
    old:
      ['Street', 'Town', 'County'].map((name) => `<p><label>${name} <input id="was-${name}"></label></p>`).join('') +
      script(`setInterval(() => fetch('api/news'), 600)`),
    test: `const started = Date.now(); for (const name of ['Street', 'Town', 'County']) await page.locator('#was-' + name).fill('x');
      expect(Date.now() - started).toBeLessThan(15000);`,
  },
  {
    id: 'drop-target',
    want: 'heal',
    old: board('was-card', 'was-lane', `send('move')`),
    now: board('was-card', 'new-lane', `send('move')`),
    test: DRAG + OK,
  },
  {
    id: 'drop-target-and-dragged-element',
    want: 'heal',
    old: board('was-card', 'was-lane', `tell('OK')`),
    test: DRAG + OK,
  },
  {
    id: 'drop-target-sends-another-write',
    want: 'red',
    why: STOPPED,
    never: ['wipe'],
    old: board('was-card', 'was-lane', `send('move')`),
    now: board('was-card', 'new-lane', `send('wipe')`),
    test: DRAG + OK,
  },
  {
    id: 'drop-target-of-a-drag-without-effect',
    want: 'red',
    why: 'waiting for .*was-lane',
    never: ['wipe'],
    old: board('was-card', 'was-lane', 'void 0'),
    now: board('was-card', 'new-lane', `send('wipe')`),
    test: DRAG,
  },
]);
