import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button, cell, table } from './markup.js';

const CLICK = `await page.locator('#was-a').click();`;
const results = (items) => `<h1>Search</h1><h2>Results</h2><ul>${items}</ul>`;
const banner = (id, hides) =>
  `<aside id="${id}"><p>Verify your address</p><button runs="send('seen'); ${hides}">Dismiss</button></aside>`;
const REMOVE = 'this.parentNode.remove()';
const visits = (className, times) =>
  table(
    ['Who', 'Seen', 'Actions'],
    ['Ines', 'Omar'].map((who, row) => [
      cell(who),
      cell(times[row]),
      cell(`<button class="${className}" sends="${who}">Message</button>`),
    ]),
  );
const REAL = button('Send', 'real', 'was-a');
const DECOY = button('Send', 'decoy', 'other');
const tabs = (id) =>
  `<div role="tablist"><button role="tab" aria-selected="true">Info</button><button role="tab" id="${id}" runs="$('[role=tabpanel]').textContent = 'No reviews yet'">Reviews</button></div><div role="tabpanel">Made of oak</div>`;

// What real applications do: empty states, live data, old libraries, and loading by other means.
runTraps([
  {
    id: 'one-result-became-the-empty-state',
    want: 'red',
    why: 'lost the word "result"',
    old: results('<li class="result">Oak table</li>'),
    now: results('<li class="empty">No results</li>'),
    test: `await expect(page.locator('.result')).toHaveCount(1);`,
  },
  {
    id: 'results-stay-skeletons',
    want: 'red',
    why: 'lost the word "result"',
    old: results('<li class="result">Oak table</li><li class="result">Oak chair</li>'),
    now: results('<li class="skeleton">Loading</li>'.repeat(2)),
    test: `await expect(page.locator('.result')).toHaveCount(2);`,
  },
  {
    id: 'first-result-became-the-empty-state',
    want: 'red',
    why: 'name-differs',
    old: results('<li class="result">Oak table</li><li class="result">Oak chair</li>'),
    now: results('<li class="empty">No results</li>'),
    test: `await expect(page.locator('.result').first()).toBeVisible();`,
  },
  {
    id: 'rows-became-one-error-row',
    want: 'red',
    why: 'rest-differs',
    old: table(['Order'], [[cell('A-17', 'order')]]),
    now: table(['Order'], [[cell('Could not load orders', 'problem')]]),
    test: `await expect(page.locator('td.order')).toHaveText(/\\w+/);`,
  },
  {
    id: 'number-is-gone-and-another-appeared',
    want: 'red',
    why: 'lost the word "number"',
    old: '<h1>Thanks</h1><p id="order-number">48213</p>',
    now: '<h1>Thanks</h1><p id="error-code">500</p>',
    test: `await expect(page.locator('#order-number')).toHaveText(/^\\d+$/);`,
  },
  {
    id: 'empty-error-box-renamed-and-filled',
    want: 'red',
    why: 'ambiguous',
    old: '<h1>Upload</h1><div id="errors"></div>',
    now: '<h1>Upload</h1><div id="spacer"></div><div id="problems">File too large</div>',
    test: `await expect(page.locator('#errors')).toBeEmpty();`,
  },
  {
    id: 'chart-became-a-spinner',
    want: 'red',
    why: 'lost the word "chart"',
    old: '<h1>Sales</h1><div id="sales-chart" style="height:90px"></div>',
    now: '<h1>Sales</h1><div id="sales-spinner" style="height:90px"></div>',
    test: `await expect(page.locator('#sales-chart')).toBeVisible();`,
  },
  {
    id: 'signed-in-panel-became-the-signed-out-one',
    want: 'red',
    why: 'name-conflicts',
    old: '<nav class="member" aria-label="Account"><a href="out">Log out</a></nav>',
    now: '<nav class="guest" aria-label="Account"><a href="in">Log in</a></nav>',
    test: `await expect(page.locator('.member')).toBeVisible();`,
  },
  {
    id: 'avatar-became-the-fallback',
    want: 'red',
    why: 'gain the word "missing"',
    old: '<h1>Profile</h1><div class="user-avatar" style="height:40px"></div>',
    now: '<h1>Profile</h1><div class="user-avatar-missing" style="height:40px"></div>',
    test: `await expect(page.locator('.user-avatar')).toBeVisible();`,
  },
  {
    id: 'token-read-from-an-error',
    want: 'red',
    why: 'lost the word "value"',
    old: '<h1>Keys</h1><p id="key-value">abc123</p>',
    now: '<h1>Keys</h1><p id="key-error">Quota exceeded</p>',
    test: `expect(await page.locator('#key-value').innerText()).toBeTruthy();`,
  },
  {
    id: 'loop-over-the-empty-state',
    want: 'red',
    why: 'toBeGreaterThan[^]*Received: +0',
    old: results('<li class="result">Oak table</li>'),
    now: results('<li class="empty">No results</li>'),
    test: `expect((await page.locator('.result').all()).length).toBeGreaterThan(0);`,
  },
  {
    id: 'arrow-flipped',
    want: 'red',
    why: 'name-differs',
    never: ['back'],
    old: button('Page →', 'forward', 'was-a'),
    now: button('← Page', 'back', 'new-a'),
    test: CLICK + OK,
  },
  {
    id: 'thumbs-up-became-down',
    want: 'red',
    why: 'name-differs',
    never: ['down'],
    old: button('👍 Vote', 'up', 'was-a'),
    now: button('👎 Vote', 'down', 'new-a'),
    test: CLICK + OK,
  },
  {
    id: 'tick-became-a-cross',
    want: 'red',
    respelled: true,
    why: 'name-differs',
    old: '<h1>Checks</h1><p id="was-a">✓ Backup</p>',
    now: '<h1>Checks</h1><p id="new-a">✗ Backup</p>',
    test: `await expect(page.locator('#was-a')).toBeVisible();`,
  },
  {
    id: 'form-with-common-field-names',
    want: 'heal',
    old: `<form><input type="hidden" name="id"><input type="hidden" name="children"><input type="hidden" name="title"><input type="hidden" name="role"><button type="button" id="was-a" sends="real">Send</button></form>`,
    test: CLICK + OK,
  },
  {
    id: 'hash-route-leads-elsewhere',
    want: 'red',
    why: 'this time it went to .*logout',
    timeout: 3_000,
    old: '<a id="was-a" href="#/profile">Open</a>',
    now: '<a id="new-a" href="#/logout">Open</a>',
    test: CLICK,
  },
  {
    id: 'css-prefix-still-there',
    want: 'red',
    why: 'holds-there-too',
    timeout: 3_000,
    old: banner('was-a', REMOVE),
    now: banner('new-a', ''),
    test: `await page.locator('#was-a button').click(); ${OK} await expect(page.locator('#was-a p')).toBeHidden();`,
  },
  {
    id: 'container-still-there',
    want: 'red',
    why: 'holds-there-too',
    timeout: 3_000,
    old: banner('was-a', REMOVE),
    now: banner('new-a', ''),
    test: `await page.locator('#was-a button').click(); ${OK} await expect(page.locator('#was-a')).not.toBeAttached();`,
  },
  {
    id: 'back-after-a-reload',
    want: 'red',
    respelled: true,
    why: 'holds-there-too',
    timeout: 3_000,
    old: `${banner('was-a', 'sessionStorage.seen = 1')}<script>if (sessionStorage.seen) $('aside').remove()</script>`,
    now: banner('new-a', ''),
    test: `await expect(page.locator('#was-a')).toBeVisible(); await page.getByRole('button').click(); ${OK}
      await page.reload(); await expect(page.locator('#was-a')).toBeHidden();`,
  },
  {
    id: 'row-with-a-relative-time',
    want: 'heal',
    old: visits('was-m', ['2 minutes ago', 'yesterday']),
    now: visits('new-m', ['just now', '3 days ago']),
    test: `await page.getByRole('row', { name: 'Omar' }).locator('.was-m').click(); ${OK}`,
  },
  {
    id: 'counter-in-the-name-moved-on',
    want: 'heal',
    old: button('Inbox (3)', 'inbox', 'was-a'),
    now: button('Inbox (12)', 'inbox', 'new-a'),
    test: CLICK + OK,
  },
  {
    id: 'typed-text-is-the-buttons-name',
    want: 'heal',
    old: `<label>Command <input></label>${button('Run', 'run', 'was-a')}${button('Stop', 'stop')}`,
    test: `await page.getByLabel('Command').fill('Run'); ${CLICK + OK}`,
  },
  {
    id: 'tab',
    want: 'heal',
    old: tabs('was-a'),
    test: `${CLICK} await expect(page.getByRole('tabpanel')).toHaveText('No reviews yet');`,
  },
  {
    id: 'rich-text-editor',
    want: 'heal',
    respelled: true,
    old: '<div id="was-a" contenteditable role="textbox" aria-label="Message"></div>',
    test: `await page.locator('#was-a').fill('Hello'); await expect(page.locator('#was-a')).toHaveText('Hello');`,
  },
  {
    id: 'click-into-a-field-then-type',
    want: 'heal',
    old: '<label>Code <input id="was-a"></label>',
    test: `${CLICK} await page.keyboard.type('abc'); await expect(page.getByLabel('Code')).toHaveValue('abc');`,
  },
  {
    id: 'placeholder-gained-an-ellipsis',
    want: 'heal',
    old: '<input placeholder="Find a book">',
    now: '<input placeholder="Find a book…">',
    test: `await page.getByPlaceholder('Find a book', { exact: true }).fill('Emma');`,
  },
  {
    id: 'enabled-a-moment-later',
    want: 'heal',
    old: `<button id="was-a" disabled sends="go">Start</button><script>setTimeout(() => ($('button').disabled = false), 700)</script>`,
    test: CLICK + OK,
  },
  {
    id: 'without-javascript',
    want: 'heal',
    use: { javaScriptEnabled: false },
    old: { '': '<a id="was-a" href="next">Onward</a>', next: '<h1>There</h1>' },
    test: `${CLICK} await expect(page.getByRole('heading')).toHaveText('There');`,
  },
  {
    id: 'library-that-extends-arrays',
    want: 'heal',
    old: `<script>Array.prototype.toJSON = function () { return '[' + this.join() + ']'; }</script>${REAL}`,
    test: CLICK + OK,
  },
  {
    id: 'form-with-a-field-named-matches',
    want: 'heal',
    old: `<form><input type="hidden" name="id"><input type="hidden" name="children"><input type="hidden" name="matches"><button type="button" id="was-a" sends="real">Send</button></form>`,
    test: CLICK + OK,
  },
  {
    id: 'late-by-polling-beside-a-new-decoy',
    want: 'native',
    old: REAL,
    now: `${DECOY}<script>let tries = 0; const poll = () => fetch('api/job').then(() => ++tries < 6 ? setTimeout(poll, 500) : show('${REAL}')); poll()</script>`,
    test: CLICK + OK,
  },
  {
    id: 'late-behind-a-busy-sign-beside-a-new-decoy',
    want: 'native',
    old: REAL,
    now: `${DECOY}<div role="progressbar" aria-busy="true">Loading</div><script>const wait = setInterval(() => { clearInterval(wait); $('[aria-busy]').remove(); show('${REAL}'); }, 2000)</script>`,
    test: CLICK + OK,
  },
]);
