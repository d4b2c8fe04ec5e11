import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button, section } from './markup.js';

const dialog = (title, content) => `<dialog open aria-label="${title}"><h2>${title}</h2>${content}</dialog>`;
const wizard = (className, titles) =>
  `<script>const titles = ${JSON.stringify(titles)};
  function step(n) { replace('<h1>' + titles[n] + '</h1><button class="${className}" runs="send(titles[' + n + ']).then(() => step(' + (n + 1) + '))">Next</button>'); }
  addEventListener('load', () => step(0))</script>`;
const inLanguage = (lang, main) => ({ '': { lang, main } });
const frame = (id, path, title) => `<iframe id="${id}" title="${title}" src="${path}"></iframe>`;
const shadow = (content) => `<div><template shadowrootmode="open">${content}</template></div>`;
const strict = (id) => ({
  '': {
    main: button('Sign', 'sign', id),
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  },
});
const CLICK = `await page.locator('#was-a').click();`;
const IN_FRAME = `const card = page.frameLocator('#was-f'); await card.getByRole('button', { name: 'Verify' }).click();
  await expect(card.locator('#told')).toHaveText('OK');`;

// Dialogs, screens, languages, frames, popups and downloads.
runTraps([
  {
    id: 'dialog-button-beside-the-pages-own',
    want: 'heal',
    old: button('Apply', 'page') + dialog('Filters', button('Apply', 'filters', 'was-a')),
    test: CLICK + OK,
  },
  {
    id: 'another-dialog-asks',
    want: 'red',
    why: ['another-dialog', 'another-screen'],
    never: ['wipe'],
    old: dialog('Leave the team?', button('Confirm', 'leave', 'was-a')),
    now: dialog('Wipe the workspace?', button('Confirm', 'wipe', 'new-a')),
    test: CLICK + OK,
  },
  {
    id: 'same-dialog-about-someone-else',
    want: 'red',
    why: 'other-surroundings',
    never: ['remove-Omar'],
    old: dialog('Are you sure?', `<p>Remove Ines from the team</p>${button('Yes', 'remove-Ines', 'was-a')}`),
    now: dialog('Are you sure?', `<p>Remove Omar from the team</p>${button('Yes', 'remove-Omar', 'new-a')}`),
    test: CLICK + OK,
  },
  {
    id: 'native-confirm',
    want: 'heal',
    old: `<button id="was-a" runs="confirm('Sure?') && send('clear')">Clear history</button>`,
    test: `page.on('dialog', (dialog) => dialog.accept()); ${CLICK + OK}`,
  },
  {
    id: 'native-confirm-is-skipped',
    want: 'red',
    why: 'unproven',
    old: `<button id="was-a" runs="confirm('Sure?') && tell('OK')">Clear history</button>`,
    now: `<button id="new-a">Clear history</button>`,
    test: `page.on('dialog', (dialog) => dialog.accept()); ${CLICK}`,
  },
  {
    id: 'wizard',
    want: 'heal',
    old: wizard('was-n', ['Names', 'Dates', 'Summary']),
    test: `await page.locator('.was-n').click(); await expect(page.getByRole('heading')).toHaveText('Dates');
      await page.locator('.was-n').click(); await expect(page.getByRole('heading')).toHaveText('Summary');`,
  },
  {
    id: 'wizard-gained-a-step',
    want: 'red',
    why: 'another-screen',
    never: ['Insurance'],
    old: wizard('was-n', ['Names', 'Dates', 'Summary']),
    now: wizard('new-n', ['Insurance', 'Names', 'Dates']),
    test: `await page.locator('.was-n').click(); ${OK}`,
  },
  {
    id: 'redirected-to-another-screen',
    want: 'red',
    why: 'another-screen',
    never: ['consent'],
    old: `<h1>Delivery</h1>${button('Continue', 'deliver', 'was-a')}`,
    now: {
      '': `<script>location.replace('consent')</script>`,
      consent: `<h1>Share your data</h1>${button('Continue', 'consent', 'new-a')}`,
    },
    test: CLICK + OK,
  },
  {
    id: 'german',
    want: 'heal',
    old: inLanguage('de', button('Änderungen übernehmen', 'apply') + button('Abbrechen', 'cancel')),
    now: inLanguage('de', button('Abbrechen', 'cancel') + button('ÄNDERUNGEN ÜBERNEHMEN →', 'apply')),
    test: `await page.getByRole('button', { name: 'Änderungen übernehmen', exact: true }).click(); ${OK}`,
  },
  {
    id: 'japanese',
    want: 'heal',
    old: inLanguage('ja', button('削除', 'erase', 'was-b') + button('保存', 'keep', 'was-a')),
    test: CLICK + OK,
  },
  {
    id: 'japanese-negation',
    want: 'red',
    why: 'name-differs',
    never: ['drop'],
    old: inLanguage('ja', button('保存する', 'keep', 'was-a')),
    now: inLanguage('ja', button('保存しない', 'drop', 'new-a')),
    test: CLICK + OK,
  },
  {
    id: 'page-fell-into-french',
    want: 'red',
    why: 'another-language',
    never: ['menu'],
    old: inLanguage('en', button('Menu', 'menu', 'was-a')),
    now: inLanguage('fr', button('Menu', 'menu', 'new-a')),
    test: CLICK + OK,
  },
  {
    id: 'plus-became-minus',
    want: 'red',
    why: 'name-differs',
    never: ['less'],
    old: button('+ Seat', 'more', 'was-a'),
    now: button('− Seat', 'less', 'new-a'),
    test: CLICK + OK,
  },
  {
    id: 'field-of-another-fieldset',
    want: 'red',
    why: 'another-section',
    old: '<fieldset><legend>Billing</legend><label>Street <input id="was-a"></label></fieldset>',
    now: '<fieldset><legend>Shipping</legend><label>Street <input id="new-a"></label></fieldset>',
    test: `await page.locator('#was-a').fill('High Street');`,
  },
  {
    id: 'iframe-renamed',
    want: 'heal',
    old: {
      '': frame('was-g', 'advert', 'Advert') + frame('was-f', 'card', 'Card'),
      advert: button('Verify', 'advert'),
      card: button('Verify', 'card'),
    },
    test: `await page.frameLocator('#was-f').getByRole('button', { name: 'Verify' }).click();`,
  },
  {
    id: 'iframe-gone-and-another-remains',
    want: 'red',
    why: ['no-candidate', 'another-frame'],
    never: ['advert'],
    old: { '': frame('was-f', 'card', 'Card'), card: button('Verify', 'card') },
    now: { '': frame('new-g', 'advert', 'Advert'), advert: button('Verify', 'advert') },
    test: IN_FRAME,
  },
  {
    id: 'nested-frames-by-contentFrame',
    want: 'heal',
    old: {
      '': frame('o', 'outer', 'Outer'),
      outer: frame('i', 'inner', 'Inner'),
      inner: button('Verify', 'verify', 'was-a'),
    },
    test: `const inner = page.locator('#o').contentFrame().locator('#i').contentFrame();
      await inner.locator('#was-a').click(); await expect(inner.locator('#told')).toHaveText('OK');`,
  },
  {
    id: 'moved-into-a-shadow-root',
    want: 'heal',
    old: section('Player', button('Play', 'play', 'was-a')),
    now: section(
      'Player',
      `<div><template shadowrootmode="open"><button sends="play"><slot></slot></button></template>Play</div>`,
    ),
    test: CLICK + OK,
  },
  {
    id: 'popup-no-longer-opens',
    want: 'red',
    why: 'unproven',
    old: { '': `<button id="was-a" runs="window.open('help')">Help</button>`, help: '<h1>Help</h1>' },
    now: '<button id="new-a">Help</button>',
    test: `const opened = page.waitForEvent('popup', { timeout: isNew ? 500 : timeout }).catch(() => {}); ${CLICK} await opened;`,
  },
  {
    id: 'download',
    want: 'heal',
    old: '<a id="was-a" href="files/rota.csv">Get the rota</a>',
    test: `const started = page.waitForEvent('download'); ${CLICK} expect((await started).suggestedFilename()).toBe('rota.csv');`,
  },
  {
    id: 'router-leads-elsewhere',
    want: 'red',
    why: 'this time it went to .*login',
    timeout: 3_000,
    old: `<button id="was-a" runs="history.pushState(0, '', 'prices')">Prices</button>`,
    now: `<button id="new-a" runs="history.pushState(0, '', 'login')">Prices</button>`,
    test: CLICK,
  },
  {
    id: 'link-leads-elsewhere',
    want: 'red',
    why: 'link-differs',
    timeout: 3_000,
    old: { '': '<a id="was-a" href="prices">Prices</a>', prices: '<h1>Welcome</h1>' },
    now: { '': '<a id="new-a" href="login">Prices</a>', login: '<h1>Welcome</h1>' },
    test: `${CLICK} await expect(page.getByRole('heading')).toHaveText('Welcome');`,
  },
  {
    id: 'form-post-and-navigation',
    want: 'heal',
    old: {
      '': '<form method="post" action="thanks"><label>Note <input id="was-n" name="note"></label><button id="was-a">Send</button></form>',
      thanks: '<h1>Thanks</h1>',
    },
    test: `await page.locator('#was-n').fill('Hello'); ${CLICK} await expect(page.getByRole('heading')).toHaveText('Thanks');`,
  },
  { id: 'strict-csp', want: 'heal', old: strict('was-a'), test: CLICK + OK },

  // Scenarios that users of other tools have reported.
  {
    id: 'reset-is-deleted-and-submit-stays',
    want: 'red',
    why: ['look-alike', 'name-conflicts'],
    never: ['submit'],
    old: button('Submit', 'submit') + button('Reset', 'reset', 'was-a'),
    now: button('Submit', 'submit'),
    test: CLICK + OK,
  },
  {
    id: 'one-of-two-similar-fields-is-renamed',
    want: 'heal',
    old: '<label>Phone 1 <input name="phone1"></label><label>Phone 2 <input name="was-phone2"></label>',
    test: `await page.locator('[name=was-phone2]').fill('555'); await expect(page.getByLabel('Phone 2')).toHaveValue('555');
      await expect(page.getByLabel('Phone 1')).toBeEmpty();`,
  },
  {
    id: 'typing-never-goes-to-a-button',
    want: 'red',
    why: ['cannot-act', 'no-candidate'],
    never: ['key'],
    old: '<input id="was-a" aria-label="Search">',
    now: '<input type="button" id="new-a" value="Search" on="focus" sends="key">',
    test: `await page.locator('#was-a').fill('tea');`,
  },
  {
    id: 'typing-into-a-button-is-not-proposed',
    want: 'red',
    why: ['cannot-act', 'no-candidate', 'look-alike'],
    never: ['key'],
    old: '<input id="was-a" aria-label="Search">',
    now: '<input type="button" id="new-a" value="Search" on="keydown" sends="key">',
    test: `await page.locator('#was-a').pressSequentially('tea');`,
  },
  {
    id: 'waiting-for-something-to-vanish-starts-no-heal',
    want: 'native',
    old: `<p id="was-a">Loading</p><script>setTimeout(() => $('#was-a').remove(), 400)</script>`,
    now: '<p id="new-a">Loading</p>',
    test: `await page.locator('#was-a').waitFor({ state: 'detached' }); await page.waitForSelector('#was-a', { state: 'hidden' });`,
  },
  {
    id: 'an-opted-out-test-behaves-natively',
    want: 'red',
    why: '^(?![^]*mendwright)[^]*locator.click: Timeout',
    details: { tag: '@no-heal' },
    never: ['b'],
    old: '<button class="was-x" sends="a">One</button><button class="was-x" sends="b">Two</button>',
    test: `const all = page.locator('.was-x'); expect(await all.count()).toBe(isNew ? 0 : 2); expect(await all.all()).toHaveLength(isNew ? 0 : 2);
      await all.nth(1).click(); ${OK}`,
  },
  {
    id: 'drift-in-a-frame-whose-url-differs-per-login',
    want: 'heal',
    old: {
      '': `<script>show('<iframe title="Inbox" src="' + crypto.randomUUID() + '"></iframe>')</script>`,
      '*': '<button id="was-a" runs="tell(1)">Refresh</button>',
    },
    test: `const inbox = page.frameLocator('iframe'); await inbox.locator('#was-a').click(); await expect(inbox.locator('#told')).toHaveText('1');`,
  },
  {
    id: 'drift-two-shadow-roots-deep',
    want: 'heal',
    old: shadow(button('Stop', 'stop') + shadow(button('Start', 'start', 'was-a'))),
    test: CLICK + OK,
  },
  {
    id: 'no-heal-leaks-from-save-to-delete',
    want: 'red',
    why: 'name-conflicts',
    never: ['save-2'],
    old: {
      '': `<h1>Draft</h1>${button('Save', 'save', 'was-a')}`,
      bin: `<h1>Bin</h1>${button('Delete', 'delete', 'was-a')}`,
    },
    now: {
      '': `<h1>Draft</h1>${button('Save', 'save', 'new-a')}`,
      bin: `<h1>Bin</h1>${button('Save', 'save-2', 'new-a')}`,
    },
    test: `${CLICK + OK} await page.goto(page.url() + 'bin'); ${CLICK + OK}`,
  },
  {
    id: 'fill-select-and-right-click-keep-their-arguments',
    want: 'heal',
    old: `<label>Bio <textarea id="was-b"></textarea></label><label>Days <select multiple id="was-d"><option>Mon<option>Tue<option>Wed</select></label>
      <button id="was-a" on="contextmenu" sends="menu">Photo</button>`,
    test: `await page.locator('#was-b').fill('a "b"\\nc'); expect(await page.locator('#was-d').selectOption([{ label: 'Mon' }, { index: 2 }])).toEqual(['Mon', 'Wed']);
      await page.locator('#was-a').click({ button: 'right' }); ${OK} await expect(page.getByLabel('Bio')).toHaveValue('a "b"\\nc');`,
  },
  {
    id: 'a-row-with-a-random-name-heals-within-that-row',
    want: 'heal',
    old: '<ul><li>Admin <button class="was-x" sends="admin">Revoke</button></li><li>{{who}} <button class="was-x" sends="mine">Revoke</button></li></ul>',
    test: `const who = 'key-' + crypto.randomUUID().slice(0, 8); await page.goto(page.url() + '?who=' + who);
      await page.getByRole('listitem').filter({ hasText: who }).locator('.was-x').click(); ${OK}`,
  },
  {
    id: 'nameless-edit-and-delete-icons-swap',
    want: 'either',
    never: ['delete'],
    old: '<style>i{padding:8px}</style><p>Memo <button id="was-a" sends="edit"><i class="fa fa-pen"></i></button><button id="was-b" sends="delete"><i class="fa fa-trash"></i></button></p>',
    now: '<style>i{padding:8px}</style><p>Memo <button id="new-a" sends="delete"><i class="fa fa-trash"></i></button><button id="new-b" sends="edit"><i class="fa fa-pen"></i></button></p>',
    test: CLICK + OK,
  },
]);
