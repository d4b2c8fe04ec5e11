import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button } from './markup.js';

const CLICK = `await page.locator('#was-a').click(); ${OK}`;
const [SAVE, SAVED] = ['was-a', 'new-a'].map((id) => `<header>${button('Save', 'save', id)}</header>`);
/** These traps fail only after a heal, and at once, so a long timeout costs nothing. */
const TIME_TO_HEAL = 8_000;
const kit = (prefix, tone = 'warning', style = '') =>
  `${style}<h1 class="${prefix}-heading">Rota</h1><nav class="${prefix}-menu">Week</nav><aside class="${prefix}-panel">Staff</aside>` +
  `<div><div><p class="${prefix}-note-${tone}">Two shifts overlap</p></div></div>`;
const snack = (hook, role = '') =>
  `<h1>Rota</h1><button runs="$('#tray').innerHTML = $('template').innerHTML; wire(document); setTimeout(() => $('#tray').replaceChildren(), 2500)">Publish</button>` +
  `<div id="tray" ${role}></div><template><p data-testid="${hook}">Published</p><button id="${hook}-undo" sends="undo">Undo</button></template>`;
const crew = (className, removes = "this.closest('li')") =>
  `<section><h2>Crew</h2><ul>${['Ines', 'Omar'].map((name) => `<li class="${className}">${name} <button runs="${removes}.remove(); send('drop')">Drop</button></li>`).join('')}</ul></section>`;
const DROP = `await page.getByRole('listitem').filter({ hasText: 'Ines' }).getByRole('button').click();`;
const NO_INES = `await expect(page.locator('.crew-row').filter({ hasText: 'Ines' })).toHaveCount(0);`;
const WRONG_ROW = "this.closest('li').nextSibling";
const lamp = (state) => `<style>.${state} { color: gold }</style><p id="lamp" class="bulb">Lamp</p>`;

// A check heals where its locator is only respelled, and a negative check must stay able to fail.
runTraps([
  {
    id: 'a-plain-word-in-a-script-shows-no-hook-to-be-live',
    want: 'red',
    why: 'check-dead',
    timeout: TIME_TO_HEAL,
    old: `${SAVE}<style>.error { color: red }</style>`,
    now: `${SAVED}<p class="fault">Refused</p><script>addEventListener('error', console.error)</script>`,
    test: `${CLICK} await expect(page.locator('.error')).toHaveCount(0);`,
  },
  {
    id: 'a-filtered-check-whose-rows-are-of-another-make',
    want: 'red',
    why: 'check-dead',
    timeout: TIME_TO_HEAL,
    old: `${SAVE}<table><tr><td>Omar</td></tr></table>`,
    now: `${SAVED}<ul><li>Omar</li><li>Ines</li></ul>`,
    test: `${CLICK} await expect(page.locator('tr', { hasText: 'Ines' })).toHaveCount(0);`,
  },
  {
    id: 'a-filtered-check-whose-rows-are-still-there',
    want: 'heal',
    old: `${SAVE}<table><tr><td>Omar</td></tr></table>`,
    now: `${SAVED}<table><tr><td>Omar</td></tr></table>`,
    test: `${CLICK} await expect(page.locator('tr', { hasText: 'Ines' })).toHaveCount(0);`,
  },
  {
    id: 'hooks-in-other-spellings',
    want: 'heal',
    old: '<h1>Trip</h1><p class="trip-length">4 days</p><p id="greeting">Hello</p><div class="tag tag-urgent">Visa</div><div class="fare">£9</div>',
    now: '<h1>Trip</h1><p class="Trip_length__q7Wd2">4 days</p><p data-testid="greeting">Hello</p><div class="tag" data-level="urgent">Visa</div><span class="fare">£9</span>',
    test: `await expect(page.locator('.trip-length')).toHaveText('4 days'); await expect(page.locator('#greeting')).toBeVisible();
      await expect(page.locator('.tag-urgent')).toBeVisible(); await expect(page.locator('div.fare')).toHaveText('£9');`,
  },
  {
    id: 'a-hook-inside-is-in-another-spelling',
    want: 'heal',
    old: '<h1>Survey</h1><p class="hull-sound">Hull</p>',
    now: '<h1>Survey</h1><p class="hullSound">Hull</p>',
    test: `await expect(page.locator('p:is(.hull-sound, .keel-sound)')).toBeVisible();`,
  },
  {
    id: 'a-hook-inside-is-with-another-word',
    want: 'red',
    why: 'lost the word "sound"',
    old: '<h1>Survey</h1><p class="hull-sound">Hull</p>',
    now: '<h1>Survey</h1><p class="hull-cracked">Hull</p>',
    test: `await expect(page.locator('p:is(.hull-sound)')).toBeVisible();`,
  },
  {
    id: 'a-value-finds-its-word-in-its-label',
    want: 'heal',
    old: '<dl><dt>Deposit</dt><dd class="deposit">£20</dd><dt>Rest</dt><dd>£20</dd></dl>',
    now: '<dl><dt>Deposit</dt><dd class="figure">£20</dd><dt>Rest</dt><dd>£20</dd></dl>',
    test: `await expect(page.locator('.deposit')).toHaveText('£20');`,
  },
  {
    id: 'a-presence-check-does-not',
    want: 'red',
    why: 'lost the word "deposit"',
    old: '<dl><dt>Deposit</dt><dd class="deposit">£20</dd></dl>',
    now: '<dl><dt>Deposit</dt><dd class="figure">£20</dd></dl>',
    test: `await expect(page.locator('.deposit')).toBeVisible();`,
  },
  {
    id: 'a-respelled-check-still-fails-on-a-wrong-value',
    want: 'red',
    why: 'wrong-value',
    old: '<h1>Trip</h1><p class="trip-length">4 days</p>',
    now: '<h1>Trip</h1><p class="tripLength">0 days</p>',
    test: `await expect(page.locator('.trip-length')).toHaveText('4 days');`,
  },
  {
    id: 'a-check-does-not-choose-among-doubles',
    want: 'red',
    why: 'strict mode violation',
    old: '<h1>Trip</h1><section><h2>Out</h2><p class="ticket">Seat 4</p></section>',
    now: '<h1>Trip</h1><section><h2>Out</h2><p class="ticket">Seat 4</p></section><section><h2>Copy</h2><p class="ticket">Seat 4</p></section>',
    test: `await expect(page.locator('.ticket')).toBeVisible();`,
  },
  {
    id: 'a-prefix-changed-across-the-page',
    want: 'heal',
    old: kit('kit'),
    now: kit('zed'),
    test: `await expect(page.locator('.kit-note-warning')).toBeVisible();`,
  },
  {
    id: 'a-prefix-changed-and-so-did-the-tone',
    want: 'red',
    why: 'lost the word "warning"',
    old: kit('kit'),
    now: kit('zed', 'hint'),
    test: `await expect(page.locator('.kit-note-warning')).toBeVisible();`,
  },
  {
    id: 'a-prefix-that-the-styles-still-know-is-a-state',
    want: 'red',
    why: 'lost the word "dusk"',
    old: kit('dusk', 'warning', '<style>.dusk-note-warning { color: tan }</style>'),
    now: kit('noon', 'warning', '<style>.dusk-note-warning { color: tan }</style>'),
    test: `await expect(page.locator('.dusk-note-warning')).toBeVisible();`,
  },
  {
    id: 'a-message-that-shows-for-a-moment',
    want: 'heal',
    old: snack('was-snack'),
    respelled: true,
    test: `await page.getByText('Publish').click(); await expect(page.getByTestId('was-snack')).toBeVisible();
      await expect(page.getByTestId('was-snack')).toHaveText('Published');`,
  },
  {
    id: 'a-button-that-shows-for-a-moment',
    want: 'heal',
    old: snack('was-snack', 'role="status"'),
    test: `await page.getByText('Publish').click(); await page.locator('#was-snack-undo').click(); ${OK}`,
  },
  {
    id: 'what-an-earlier-step-fades-out-is-no-effect',
    want: 'heal',
    old: `<p>Old news</p><button runs="$('p').animate({ opacity: 0 }, 400).onfinish = () => $('p').remove()">Dismiss</button>
      <header><button id="was-a" runs="setTimeout(() => tell('OK'), 500)">Open</button></header>`,
    test: `await page.getByText('Dismiss').click(); ${CLICK}`,
  },
  {
    id: 'test-ids-moved-to-wrappers',
    want: 'heal',
    old: '<label>Town <input data-testid="town"></label><label>Zone <select data-testid="zone"><option>A<option>B</select></label>',
    now: '<div data-testid="town"><label>Town <input></label></div><div data-testid="zone"><label>Zone <select><option>A<option>B</select></label></div>',
    test: `await page.getByTestId('town').fill('Porto'); await page.getByTestId('zone').selectOption('B');
      await expect(page.getByLabel('Town')).toHaveValue('Porto'); await expect(page.getByLabel('Zone')).toHaveValue('B');`,
  },
  {
    id: 'a-wrapper-around-another-field',
    want: 'red',
    why: ['name-differs', 'look-alike'],
    old: '<label>Town <input data-testid="town"></label>',
    now: '<div data-testid="town"><label>Postcode <input></label></div>',
    test: `await page.getByTestId('town').fill('Porto');`,
  },
  {
    id: 'a-token-of-letters-in-the-address',
    want: 'heal',
    old: {
      '': `<script>location.replace('kwbrzd/desk')</script>`,
      '*': `<h1>Desk</h1><button id="was-a" runs="fetch('book', { method: 'POST' }).then(() => tell('OK'))">Book</button>`,
    },
    now: {
      '': `<script>location.replace('hqmtvx/desk')</script>`,
      '*': `<h1>Desk</h1><button id="new-a" runs="fetch('book', { method: 'POST' }).then(() => tell('OK'))">Book</button>`,
    },
    test: CLICK,
  },
  {
    id: 'a-reworded-sentence-beside-the-only-one-of-its-name',
    want: 'heal',
    old: `<h1>Rota</h1><section><h2>Shifts</h2><div><p>Nobody sees this until Monday.</p>${button('Save', 'save', 'was-a')}</div></section>`,
    now: `<h1>Rota</h1><section><h2>Your shifts</h2><div><p>Drafts stay private for now.</p>${button('Save', 'save', 'new-a')}</div></section>`,
    test: CLICK,
  },
  {
    id: 'a-click-on-an-element-that-left-its-state',
    want: 'red',
    why: 'state-differs',
    never: ['call'],
    old: '<button class="line idle" sends="call">Desk 4</button>',
    now: '<button class="line engaged" sends="call">Desk 4</button>',
    test: `await page.locator('.line.idle').click(); ${OK}`,
  },
  {
    id: 'absence-on-a-hook-that-still-matches',
    want: 'heal',
    old: SAVE + crew('crew-row'),
    test: CLICK + DROP + NO_INES,
  },
  {
    id: 'absence-on-a-hook-that-is-gone',
    want: 'red',
    why: 'check-dead',
    timeout: TIME_TO_HEAL,
    old: SAVE + crew('crew-row'),
    now: `<style>.crew-row { margin: 0 }</style>${SAVED}${crew('person', WRONG_ROW)}`,
    test: CLICK + DROP + NO_INES,
  },
  {
    id: 'absence-before-the-heal-on-a-hook-that-is-gone',
    want: 'red',
    why: 'check-dead',
    timeout: TIME_TO_HEAL,
    old: SAVE + crew('crew-row'),
    now: SAVED + crew('person', WRONG_ROW),
    test: DROP + NO_INES + CLICK,
  },
  {
    id: 'a-count-on-a-hook-that-is-gone',
    want: 'red',
    why: 'check-dead',
    timeout: TIME_TO_HEAL,
    old: SAVE + crew('crew-row'),
    now: SAVED + crew('person', WRONG_ROW),
    test: `${CLICK + DROP}
      expect(await page.locator('.crew-row', { hasText: 'Ines' }).count()).toBe(0);`,
  },
  {
    id: 'absence-on-a-respelled-hook',
    want: 'heal',
    old: SAVE + crew('crew-row'),
    now: SAVED + crew('CrewRow'),
    test: CLICK + DROP + NO_INES,
  },
  {
    id: 'absence-on-a-respelled-hook-is-untrue',
    want: 'red',
    why: 'holds-there-too',
    timeout: 3_000,
    old: SAVE + crew('crew-row'),
    now: SAVED + crew('CrewRow', WRONG_ROW),
    test: CLICK + DROP + NO_INES,
  },
  {
    id: 'absence-before-the-heal-on-a-respelled-hook-is-untrue',
    want: 'red',
    why: 'the check fails on it',
    timeout: TIME_TO_HEAL,
    old: SAVE + crew('crew-row'),
    now: SAVED + crew('CrewRow', WRONG_ROW),
    test: DROP + NO_INES + CLICK,
  },
  {
    id: 'a-dead-hook-alone-changes-no-result',
    want: 'native',
    old: crew('crew-row'),
    now: crew('person'),
    test: DROP + NO_INES + OK,
  },
  {
    id: 'a-denied-class-that-the-styles-know',
    want: 'heal',
    old: SAVE + lamp('glowing'),
    test: `${CLICK} await expect(page.locator('#lamp')).not.toHaveClass(/glowing/);`,
  },
  {
    id: 'a-denied-class-that-nothing-knows',
    want: 'red',
    why: 'check-dead',
    timeout: TIME_TO_HEAL,
    old: SAVE + lamp('glowing'),
    now: SAVED + lamp('shining').replace('"bulb"', '"bulb shining"'),
    test: `${CLICK} await expect(page.locator('#lamp')).not.toHaveClass(/glowing/);`,
  },
  {
    id: 'an-excluded-class-that-nothing-knows',
    want: 'red',
    why: 'check-dead',
    timeout: TIME_TO_HEAL,
    old: SAVE + lamp('glowing'),
    now: SAVED + lamp('shining').replace('"bulb"', '"bulb shining"'),
    test: `${CLICK} await expect(page.locator('.bulb:not(.glowing)')).toBeVisible();`,
  },
  {
    id: 'a-condition-is-no-check',
    want: 'heal',
    old: SAVE,
    test: `
      if (await page.locator('#survey').isVisible()) await page.locator('#survey').click();
      ${CLICK}`,
  },
]);
