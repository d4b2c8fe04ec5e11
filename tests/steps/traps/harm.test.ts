import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button, list } from './markup.js';

const CLICK = `await page.locator('#was-a').click();`;
const SEND = button('Send', 'send', 'was-a');
const ORDER = `<label>Name <input id="was-b" sends="name" on="input"></label>${SEND}`;
const FILL_AND_SEND = `await page.locator('#was-b').fill('Ines'); ${OK} ${CLICK} await page.waitForResponse('**/api/done');`;
const FINISH = `<script>$('button').addEventListener('click', () => setTimeout(() => send('done', 'GET'), 400))</script>`;
const NO_ERRORS = `page.on('pageerror', (error) => expect.soft(error.message).toBe(''));`;

/** A page whose own script takes over `globals`, and that tells its server if anything else uses them. */
const takesOver = (id, globals) => ({
  id,
  want: 'heal',
  old: `${ORDER}${FINISH}<script>const used = () => { send('used'); throw new Error('not yours'); }; ${globals}</script>`,
  before: NO_ERRORS,
  test: FILL_AND_SEND,
  calls: ['name', 'send'],
});
const classes = (names) => names.map((name) => `class ${name} { constructor() { used(); } }`).join(' ');

const autosave = `<script>addEventListener('load', () =>
  new MutationObserver(() => send('autosave')).observe($('main'), { attributes: true, childList: true, subtree: true }))</script>`;
const guests = (className) => list(className, ['Ana', 'Bo']);

// Our code in the page neither depends on the app nor shows to it.
const TRAPS = [
  takesOver('own-dom-classes', classes(['Event', 'CustomEvent', 'Node', 'Text', 'Element', 'CSS', 'MutationObserver'])),
  takesOver('own-language-classes', classes(['Map', 'Set', 'Proxy', 'Symbol', 'Reflect', 'JSON', 'WeakRef'])),
  takesOver(
    'own-variables',
    `var confirm = $('input'), scrollX = 'left', performance = 7, getComputedStyle = used; let crypto = 'coins';`,
  ),
  takesOver(
    'patched-prototypes',
    `Array.from = Array.prototype.flatMap = Array.prototype.toJSON = Object.entries = Element.prototype.matches = used;`,
  ),
  {
    id: 'elements-named-as-parts-of-the-document',
    want: 'heal',
    old: `<img name="body" alt=""><img name="createTreeWalker" alt=""><form name="title"></form>${SEND}`,
    test: `${CLICK} ${OK}`,
  },
  {
    id: 'dialog-function-stays-the-same',
    want: 'heal',
    old: `<script>const before = confirm</script><button id="was-a" runs="send(before === confirm ? 'same' : 'other')">Send</button>`,
    test: `${CLICK} ${OK}`,
    calls: ['same'],
  },
  {
    id: 'dialog-is-lost',
    want: 'red',
    why: 'unproven',
    old: `<button id="was-a" runs="alert('Sent to the office')">Send</button>`,
    now: `<button id="new-a">Send</button>`,
    test: CLICK,
  },
  {
    id: 'timer-is-seen-after-the-document-is-rewritten',
    want: 'native',
    old: SEND,
    now: `${button('Send', 'decoy', 'other')}<script>onload = () => setTimeout(() => {
      const html = document.body.innerHTML.replace(/<script[^]*script>/, '');
      document.open(); document.write(html); document.close();
      setTimeout(() => show('${SEND}'), 2000);
    })</script>`,
    test: `${CLICK} ${OK}`,
  },
  {
    id: 'socket-of-an-app-with-its-own-map',
    want: 'heal',
    old: `<button id="was-a" runs="live.send('ping'); tell('OK')">Send</button>
      <script>class Map { constructor(tiles) { this.size = tiles.length; } }
      const live = new WebSocket(location.href.replace('http', 'ws') + 'api/live'); live.onopen = () => tell('Ready');</script>`,
    before: `const sent = page.waitForEvent('websocket').then((socket) => socket.waitForEvent('framesent'));`,
    test: `await expect(page.locator('#told')).toHaveText('Ready'); ${CLICK} ${OK} expect((await sent).payload).toBe('ping');`,
  },
  { id: 'autosave-sees-nothing', want: 'heal', old: SEND + autosave, test: `${CLICK} ${OK}`, calls: ['send'] },
  {
    id: 'in-a-shadow-root-in-a-frame',
    want: 'heal',
    old: {
      '': '<iframe src="inner"></iframe>',
      inner: `<div id="host"></div><script>$('#host').attachShadow({ mode: 'open' }).innerHTML = '${SEND}'</script>`,
    },
    test: `const frame = page.frameLocator('iframe'); await frame.locator('#was-a').click();
      await expect(frame.locator('#told')).toHaveText('OK');`,
  },
  {
    id: 'under-a-strict-policy',
    want: 'heal',
    old: {
      '': {
        main: SEND,
        headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
      },
    },
    test: `${CLICK} ${OK}`,
  },
  {
    id: 'without-javascript',
    want: 'heal',
    use: { javaScriptEnabled: false },
    old: '<label>Name <input id="was-a"></label>',
    test: `await page.locator('#was-a').fill('Ines'); await expect(page.getByLabel('Name')).toHaveValue('Ines');`,
  },
  ...[true, false].map((javaScriptEnabled) => ({
    id: `read-in-the-world-of-the-app-${javaScriptEnabled ? 'with' : 'without'}-javascript`,
    ...(javaScriptEnabled ? { want: 'heal' } : { want: 'red', why: 'while JavaScript is disabled' }),
    use: { javaScriptEnabled },
    old: guests('guest-name'),
    now: guests('guestName'),
    test: `expect(await page.locator('.guest-name').allTextContents()).toEqual(['Ana', 'Bo']);`,
  })),
];

runTraps(TRAPS, { picturesWhileRecording: true });
