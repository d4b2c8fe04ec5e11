import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button, cell, icon, list, plans, section, table } from './markup.js';

const stock = (className, headers, rows) =>
  table(
    headers,
    rows.map((row) => row.map((text, column) => cell(text, headers[column] === 'In stock' && className))),
  );
const figures = (className, pairs) =>
  pairs
    .map(([label, value]) => `<div><span>${label}</span> <b class="${className}-${label}">${value}</b></div>`)
    .join('');
const board = (id, drops) =>
  `<h1>Board</h1><div id="${id}-card" draggable="true">Fix the roof</div>` +
  `<div id="${id}-done" aria-label="Finished" role="region" ondragover="event.preventDefault()" on="drop" sends="${drops}">Finished</div>`;
const [STAR, BIN] = [icon('M8 0l3 6h5l-5 4 2 6-5-4-5 4 2-6-5-4h5z'), icon('M2 3h12l-2 13H4z')];

// Each way of acting, reading and locating.
runTraps([
  {
    id: 'dblclick-hover-focus-blur',
    want: 'heal',
    old: `<button id="was-a" on="dblclick" sends="open">Open</button><button id="was-b" on="mouseenter" sends="peek">Preview</button>
      <label>Title <input id="was-c" on="focus" runs="tell('Editing')"></label>`,
    test: `await page.locator('#was-a').dblclick(); ${OK}
      await page.locator('#was-c').focus(); await expect(page.locator('#told')).toHaveText('Editing');
      await page.locator('#was-b').hover(); ${OK}`,
  },
  {
    id: 'check-uncheck-setChecked',
    want: 'heal',
    old: `<label><input type="checkbox" id="was-a"> Email</label><label><input type="checkbox" id="was-b" checked> Post</label><label><input type="radio" id="was-c"> Weekly</label>`,
    test: `await page.locator('#was-a').check(); await page.locator('#was-b').uncheck(); await page.locator('#was-c').setChecked(true);
      await expect(page.getByLabel('Email')).toBeChecked(); await expect(page.getByLabel('Post')).not.toBeChecked();
      await expect(page.getByLabel('Weekly')).toBeChecked();`,
  },
  {
    id: 'clear-type-press',
    want: 'heal',
    old: `<label>Search <input id="was-q" value="old" on="keydown" runs="event.key === 'Enter' && send('search')"></label>`,
    test: `const box = page.locator('#was-q'); await box.clear(); await box.pressSequentially('tea'); await box.press('Enter'); ${OK}
      await expect(page.getByLabel('Search')).toHaveValue('tea');`,
  },
  {
    id: 'upload-to-hidden-input',
    want: 'heal',
    old: `<label>Attach a receipt <input type="file" id="was-file" style="display:none" on="change" sends="upload"></label>`,
    test: `await page.locator('#was-file').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') }); ${OK}`,
  },
  {
    id: 'tap-and-dispatchEvent',
    want: 'heal',
    use: { hasTouch: true },
    old: button('Like', 'like', 'was-a') + button('Share', 'share', 'was-b'),
    test: `await page.locator('#was-a').tap(); ${OK}
      const shared = page.waitForResponse('**/share'); await page.locator('#was-b').dispatchEvent('click'); await shared;`,
  },
  {
    id: 'scroll-into-view-then-click',
    want: 'heal',
    respelled: true,
    old: `<div style="height:3000px">Terms</div>${button('Agree', 'agree', 'was-a')}`,
    test: `await page.locator('#was-a').scrollIntoViewIfNeeded(); await page.locator('#was-a').click(); ${OK}`,
  },
  {
    id: 'every-read',
    want: 'heal',
    respelled: true,
    old: `<dl><dt>Owner</dt><dd id="was-o" title="Since May">Ines</dd></dl><label>City <input id="was-c" value="Porto"></label><label><input type="checkbox" id="was-p" checked> Public</label>`,
    test: `const owner = page.locator('#was-o');
      expect([await owner.innerText(), await owner.textContent(), await owner.innerHTML()]).toEqual(['Ines', 'Ines', 'Ines']);
      expect(await owner.getAttribute('title')).toBe('Since May');
      expect(await page.locator('#was-c').inputValue()).toBe('Porto');
      expect(await page.locator('#was-p').isChecked()).toBe(true);`,
  },
  {
    id: 'evaluate-and-boundingBox',
    want: 'heal',
    respelled: true,
    old: `<h1>Map</h1><button id="was-z">Zoom in</button>`,
    test: `expect(await page.locator('#was-z').evaluate((element, end) => element.tagName + end, '!')).toBe('BUTTON!');
      expect(await page.locator('#was-z').boundingBox()).not.toBeNull();`,
  },
  {
    id: 'page-selector-family',
    want: 'heal',
    respelled: true,
    old: `<label>Name <input id="was-n"></label><label>Room <select id="was-r"><option>A</option><option>B</option></select></label><label><input type="checkbox" id="was-l"> Late</label>${button('Book', 'book', 'was-b')}`,
    test: `await page.waitForSelector('#was-n'); await page.fill('#was-n', 'Ines'); await page.selectOption('#was-r', 'B'); await page.check('#was-l');
      expect(await page.inputValue('#was-n')).toBe('Ines'); await page.click('#was-b'); ${OK}`,
  },
  {
    id: 'modifier-click-keeps-its-key',
    want: 'heal',
    old: `<button id="was-a" runs="send(event.shiftKey ? 'extend' : 'select')">Row one</button>`,
    test: `await page.locator('#was-a').click({ modifiers: ['Shift'] }); ${OK}`,
  },
  {
    id: 'trial-click-then-real-click',
    want: 'heal',
    respelled: true,
    old: button('Send', 'send', 'was-a'),
    test: `await page.locator('#was-a').click({ trial: true }); await page.locator('#was-a').click(); ${OK}`,
  },
  {
    id: 'filter-has',
    want: 'heal',
    old: plans(['Solo', 'Team', 'Firm'], 'was-c'),
    now: plans(['Firm', 'Solo', 'Team'], 'new-c'),
    test: `await page.locator('article').filter({ has: page.getByRole('heading', { name: 'Team' }) }).locator('.was-c').click(); ${OK}`,
  },
  {
    id: 'card-container-renamed',
    want: 'heal',
    old: plans(['Solo', 'Team', 'Firm'], 'c').replaceAll('<article', '<article class="was-card"'),
    test: `await page.locator('.was-card').filter({ hasText: 'Team' }).getByRole('button').click(); ${OK}`,
  },
  {
    id: 'filtered-card-is-gone',
    want: 'red',
    why: ['another-item', 'no-candidate', 'look-alike', 'value-missing', 'state-differs', 'text-differs'],
    never: ['choose-Solo', 'choose-Teal'],
    old: plans(['Solo', 'Team'], 'was-c'),
    now: plans(['Solo', 'Teal'], 'new-c'),
    test: `await page.locator('article').filter({ hasText: 'Team' }).locator('.was-c').click(); ${OK}`,
  },
  {
    id: 'hasNotText-is-no-longer-true',
    want: 'red',
    why: 'state-differs',
    never: ['choose-Team'],
    old: plans(['Team'], 'was-c'),
    now: plans(['Team'], 'new-c').replace('</article>', '<i>Sold out</i></article>'),
    test: `await page.locator('article').filter({ hasNotText: 'Sold out' }).locator('.was-c').click(); ${OK}`,
  },
  {
    id: 'last-of-a-renamed-class',
    want: 'heal',
    old: plans(['Solo', 'Team', 'Firm'], 'was-c'),
    test: `await page.locator('.was-c').last().click(); ${OK}`,
  },
  {
    id: 'first-is-another-card-now',
    want: 'red',
    why: ['position-differs', 'another-item', 'look-alike'],
    never: ['choose-Solo', 'choose-Firm'],
    old: plans(['Solo', 'Team', 'Firm'], 'was-c'),
    now: plans(['Firm', 'Team', 'Solo'], 'new-c'),
    test: `await page.locator('.was-c').first().click(); ${OK}`,
  },
  {
    id: 'and',
    want: 'heal',
    old: button('Renew', 'renew', 'was-a') + button('End', 'end'),
    test: `await page.getByRole('button').and(page.locator('#was-a')).click(); ${OK}`,
  },
  {
    id: 'or',
    want: 'heal',
    old: button('Renew', 'renew', 'was-a') + button('End', 'end'),
    test: `await page.locator('#legacy').or(page.locator('#was-a')).click(); ${OK}`,
  },
  {
    id: 'collection-texts',
    want: 'heal',
    respelled: true,
    old: list('was-g', ['Ana', 'Bo', 'Cy']),
    test: `await expect(page.locator('.was-g')).toHaveText(['Ana', 'Bo', 'Cy']);
      expect(await page.locator('.was-g').allTextContents()).toEqual(['Ana', 'Bo', 'Cy']);
      expect(await page.locator('.was-g').count()).toBe(3);`,
  },
  {
    id: 'collection-lost-its-order',
    want: 'red',
    respelled: true,
    why: 'the check fails on it',
    old: list('was-g', ['Ana', 'Bo', 'Cy']),
    now: list('new-g', ['Cy', 'Ana', 'Bo']),
    test: `await expect(page.locator('.was-g')).toHaveText(['Ana', 'Bo', 'Cy']);`,
  },
  {
    id: 'collection-gained-a-duplicate',
    want: 'red',
    respelled: true,
    why: 'the check fails on it',
    old: list('was-g', ['Ana', 'Bo']),
    now: list('new-g', ['Ana', 'Bo']).replace('</ul>', '<li class="new-g fresh">Bo</li></ul>'),
    test: `await expect(page.locator('.was-g')).toHaveCount(2);`,
  },
  {
    id: 'empty-loop-over-a-healed-collection',
    want: 'red',
    respelled: true,
    why: 'Bo owes',
    timeout: 3_000,
    old: list('was-g', ['Ana paid', 'Bo paid']),
    now: list('new-g', ['Ana paid', 'Bo owes']),
    test: `await expect(page.locator('.was-g')).toHaveCount(2);
      for (const guest of await page.locator('.was-g').all()) await expect(guest).toContainText('paid');`,
  },
  {
    id: 'cell-after-columns-moved',
    want: 'heal',
    respelled: true,
    old: stock(
      'was-n',
      ['Part', 'In stock', 'Ordered'],
      [
        ['Bolt', 4, 9],
        ['Nut', 7, 2],
      ],
    ),
    now: stock(
      'new-n',
      ['Part', 'Ordered', 'In stock'],
      [
        ['Nut', 2, 7],
        ['Bolt', 9, 4],
      ],
    ),
    test: `await expect(page.getByRole('row', { name: 'Nut' }).locator('.was-n')).toHaveText('7');`,
  },
  {
    id: 'cell-value-is-in-the-next-column',
    want: 'red',
    respelled: true,
    why: 'wrong-value',
    old: stock(
      'was-n',
      ['Part', 'In stock', 'Ordered'],
      [
        ['Bolt', 4, 9],
        ['Nut', 7, 2],
      ],
    ),
    now: stock(
      'new-n',
      ['Part', 'Ordered', 'In stock'],
      [
        ['Bolt', 4, 9],
        ['Nut', 7, 2],
      ],
    ),
    test: `await expect(page.getByRole('row', { name: 'Nut' }).locator('.was-n')).toHaveText('7');`,
  },
  {
    id: 'neighbour-labelled-value',
    want: 'heal',
    respelled: true,
    old: figures('was', [
      ['Income', 90],
      ['Costs', 40],
    ]),
    now: figures('new', [
      ['Costs', 40],
      ['Income', 90],
    ]),
    test: `await expect(page.locator('.was-Costs')).toHaveText('40');`,
  },
  {
    id: 'neighbour-labels-swapped',
    want: 'red',
    respelled: true,
    why: 'wrong-value',
    old: figures('was', [
      ['Income', 90],
      ['Costs', 40],
    ]),
    now: figures('new', [
      ['Costs', 90],
      ['Income', 40],
    ]),
    test: `await expect(page.locator('.was-Costs')).toHaveText('40');`,
  },
  {
    id: 'value-under-a-new-label',
    want: 'red',
    why: 'lost the word "refund"',
    old: figures('was', [
      ['Income', 90],
      ['Refund', 40],
    ]),
    now: figures('new', [
      ['Income', 90],
      ['Penalty', 40],
    ]),
    test: `await expect(page.locator('.was-Refund')).toHaveText('40');`,
  },
  {
    id: 'partial-text-is-negated',
    want: 'red',
    why: ['rest-differs', 'name-conflicts', 'no-candidate'],
    respelled: true,
    old: '<h1>Payment</h1><p id="was-s">Your card was accepted</p>',
    now: '<h1>Payment</h1><p id="new-s">Your card was not accepted</p>',
    test: `await expect(page.locator('#was-s')).toContainText('accepted');`,
  },
  {
    id: 'visible-alert-now-says-the-opposite',
    want: 'red',
    why: 'name-differs',
    old: '<h1>Import</h1><div role="alert" class="success">Import finished</div>',
    now: '<h1>Import</h1><div role="alert" class="danger">Import failed</div>',
    test: `await expect(page.locator('.success')).toBeVisible();`,
  },
  {
    id: 'state-class-dropped',
    want: 'red',
    why: 'lost the word "paid"',
    old: '<ul><li class="task paid">Rent</li><li class="task">Gas</li></ul>',
    now: '<ul><li class="task">Rent</li><li class="task">Gas</li></ul>',
    test: `await expect(page.locator('li.paid')).toHaveText('Rent');`,
  },
  {
    id: 'data-state-changed',
    want: 'red',
    why: 'lost the word "passed"',
    old: '<h1>Build</h1><p data-state="passed">Nightly</p>',
    now: '<h1>Build</h1><p data-state="failed">Nightly</p>',
    test: `await expect(page.locator('[data-state=passed]')).toBeVisible();`,
  },
  {
    id: 'pressed-is-no-longer-true',
    want: 'red',
    why: 'state-differs',
    old: '<button aria-pressed="true">Mute</button>',
    now: '<button aria-pressed="false">Mute</button>',
    test: `await expect(page.getByRole('button', { name: 'Mute', pressed: true })).toBeVisible();`,
  },
  {
    id: 'link-target-in-the-locator-changed',
    want: 'red',
    why: 'state-differs',
    old: '<a href="/invoices/latest.pdf">Invoice</a>',
    now: '<a href="/undefined">Invoice</a>',
    test: `await expect(page.locator('a[href="/invoices/latest.pdf"]')).toBeVisible();`,
  },
  {
    id: 'nameless-icon-moved',
    want: 'heal',
    old: `<p>Memo <button id="was-a" sends="star">${STAR}</button><button id="was-b" sends="bin">${BIN}</button></p>`,
    now: `<p>Memo <span><button id="k2" sends="bin">${BIN}</button><button id="k1" sends="star">${STAR}</button></span></p>`,
    test: `await page.locator('#was-a').click(); ${OK}`,
  },
  {
    id: 'nameless-icon-replaced',
    want: 'red',
    why: 'name-differs',
    never: ['bin'],
    old: `<p>Memo <button id="was-a" sends="star">${STAR}</button></p>`,
    now: `<p>Memo <button id="new-a" sends="bin">${BIN}</button></p>`,
    test: `await page.locator('#was-a').click(); ${OK}`,
  },
  {
    id: 'second-match-appeared',
    want: 'heal',
    old: section('Address', button('Edit', 'address')),
    now: section('Payment', button('Edit', 'payment')) + section('Address', button('Edit', 'address')),
    test: `await page.getByRole('button', { name: 'Edit' }).click(); ${OK}`,
  },
  {
    id: 'button-rendered-twice',
    want: 'red',
    why: 'ambiguous',
    never: ['pay'],
    old: section('Bill', button('Pay', 'pay')),
    now: section('Bill', button('Pay', 'pay').repeat(2)),
    test: `await page.getByRole('button', { name: 'Pay' }).click(); ${OK}`,
  },
  {
    id: 'amount-in-the-name-changed',
    want: 'red',
    why: 'name-conflicts',
    never: ['pay'],
    old: button('Pay $15', 'pay', 'was-a'),
    now: button('Pay $150', 'pay', 'new-a'),
    test: `await page.locator('#was-a').click(); ${OK}`,
  },
  {
    id: 'synonym-needs-review',
    want: 'red',
    why: 'proposal',
    never: ['in'],
    old: button('Log in', 'in', 'a'),
    now: button('Sign in', 'in', 'a'),
    test: `await page.getByRole('button', { name: 'Log in' }).click(); ${OK}`,
  },
  {
    id: 'drag-both-ends-renamed',
    want: 'heal',
    old: board('was', 'move'),
    test: `await page.locator('#was-card').dragTo(page.locator('#was-done')); ${OK}`,
  },
  {
    id: 'drop-does-something-else',
    want: 'red',
    why: 'unproven',
    timeout: 3000,
    old: board('was', 'move'),
    now: board('new', 'erase'),
    test: `await page.dragAndDrop('#was-card', '#was-done'); ${OK}`,
  },
]);
