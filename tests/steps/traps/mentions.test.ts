import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button } from './markup.js';

const CLICK = `await page.locator('#was-a').click(); ${OK}`;
const [SAVE, SAVED] = ['was-a', 'new-a'].map((id) => `<header>${button('Save', 'save', id)}</header>`);
const DEAD = { want: 'red', why: 'check-dead', timeout: 8_000 };

const files = (href: string, name: string, runs = "$('a').remove()") =>
  `<h1>Files</h1><p><a href="${href}">${name}</a></p><section><button id="bin" runs="${runs}">Bin</button></section>`;
const BIN = `await page.locator('#bin').click();`;
const NO_ADDRESS = `await expect(page.locator('a[href="/files/rota"]')).toHaveCount(0);`;
const NO_NAME = `await expect(page.getByRole('link', { name: 'Week rota' })).toBeHidden();`;
const DENIES_NAME = `await expect(page.locator('body')).not.toContainText('Week rota');`;
const DENIES_ADDRESS = `await expect(page.getByRole('link')).not.toHaveAttribute('href', '/files/rota');`;
const RELINK = "$('a').href = '/bin'";
const upload = (tag: string, runs: string) =>
  `<${tag} id="bar"></${tag}><section><button id="bin" runs="${runs}">Cancel</button></section>`;
const NO_PROGRESS = `await expect(page.locator('progress')).toHaveCount(0);`;
const MENU = `<section><button id="bin" runs="this.after($('template').content)">Bin</button></section>
  <template><div role="menu" aria-labelledby="bin" onclick="this.className = 'shut'; this.remove()"><p role="menuitem">Empty</p></div></template>`;
const NO_ADMIN = `await expect(page.locator('a[href="/admin"]')).toHaveCount(0);`;
const menu = (href: string, isShown: boolean) =>
  `<script>if (${isShown}) show('<nav><a href="${href}">Admin</a></nav>')</script>`;
const editor = (title: string, runs: string) =>
  `<button runs="$('dialog').show()">Edit profile</button>` +
  `<dialog aria-labelledby="t"><h2 id="t">${title}</h2><button id="done" runs="${runs}">Done</button></dialog>`;
const EDIT = `await page.getByRole('button', { name: 'Edit profile' }).click(); await page.locator('#done').click();
  await expect(page.getByRole('dialog', { name: 'Edit profile' })).toBeHidden();`;
const offer = (name: string, runs: string) => `<aside><button runs="${runs}">${name}</button></aside>`;
const DECLINE = `const decline = page.getByRole('button', { name: 'Decline the offer' });
  await decline.click(); await expect(decline).toBeHidden();`;

// A negative check must stay able to fail, whatever it names its subject by.
runTraps([
  {
    id: 'address-moved',
    ...DEAD,
    old: SAVE + files('/files/rota', 'Week rota'),
    now: SAVED + files('/docs/rota', 'Week rota', 'void 0'),
    test: CLICK + BIN + NO_ADDRESS,
  },
  {
    id: 'address-that-never-matched-moved',
    ...DEAD,
    old: SAVE + menu('/admin', false),
    now: SAVED + menu('/manage', true),
    test: CLICK + NO_ADMIN,
  },
  { id: 'address-in-the-code', want: 'heal', old: SAVE + menu('/admin', false), test: CLICK + NO_ADMIN },
  {
    id: 'name-reworded',
    ...DEAD,
    old: SAVE + files('/files/rota', 'Week rota'),
    now: SAVED + files('/files/rota', 'Shift plan', 'void 0'),
    test: BIN + NO_NAME + CLICK,
  },
  {
    id: 'name-left-only-on-another-role',
    ...DEAD,
    old: SAVE + editor('Edit profile', "$('dialog').close()"),
    now: SAVED + editor('Your details', 'void 0'),
    test: CLICK + EDIT,
  },
  {
    id: 'address-and-name-gone-before-the-heal',
    want: 'heal',
    old: SAVE + files('/files/rota', 'Week rota'),
    test: BIN + NO_ADDRESS + NO_NAME + CLICK,
  },
  {
    id: 'subject-that-comes-late',
    want: 'heal',
    old: SAVE + files('/files/rota', 'Week rota'),
    now: `${SAVED}<template>${files('/files/rota', 'Week rota')}</template><script>setTimeout(() => show($('template').innerHTML), 600)</script>`,
    test: BIN + NO_NAME + CLICK,
  },
  {
    id: 'denied-wording-reworded',
    ...DEAD,
    old: SAVE + files('/files/rota', 'Week rota'),
    now: SAVED + files('/files/rota', 'Shift plan', 'void 0'),
    test: CLICK + BIN + DENIES_NAME,
  },
  {
    id: 'denied-wording-in-another-case',
    ...DEAD,
    old: SAVE + files('/files/rota', 'Week rota'),
    now: SAVED + files('/files/rota', 'Week Rota', 'void 0'),
    test: CLICK + BIN + DENIES_NAME,
  },
  { id: 'denied-address-that-never-matched', want: 'heal', old: SAVE + files('/a', 'A'), test: CLICK + DENIES_ADDRESS },
  {
    id: 'denied-wording-gone-before-the-heal',
    want: 'heal',
    old: SAVE + files('/files/rota', 'Week rota'),
    test: BIN + CLICK + DENIES_NAME,
  },
  {
    id: 'denied-address-moved',
    ...DEAD,
    old: SAVE + files('/files/rota', 'Week rota', RELINK),
    now: SAVED + files('/docs/rota', 'Week rota', 'void 0'),
    test: CLICK + BIN + DENIES_ADDRESS,
  },
  {
    id: 'denied-address-in-place',
    want: 'heal',
    old: SAVE + files('/files/rota', 'Week rota', RELINK),
    test: CLICK + BIN + DENIES_ADDRESS,
  },
  {
    id: 'tag-replaced',
    ...DEAD,
    old: SAVE + upload('progress', "$('#bar').remove()"),
    now: SAVED + upload('meter', 'void 0'),
    test: CLICK + BIN + NO_PROGRESS,
  },
  {
    id: 'tag-in-place',
    want: 'heal',
    old: SAVE + upload('progress', "$('#bar').remove()"),
    test: BIN + NO_PROGRESS + CLICK,
  },
  {
    id: 'labelled-menu-that-has-left-the-page',
    want: 'heal',
    old: SAVE + MENU,
    test: `${BIN} await page.getByRole('menuitem').click(); ${CLICK}`,
  },
  { id: 'name-that-never-matched', want: 'heal', old: SAVE, test: CLICK + NO_NAME },
  {
    id: 'state-that-never-matched',
    want: 'heal',
    old: SAVE,
    test: `${CLICK} await expect(page.locator('button[disabled], [aria-busy=true], [role=alert]')).toHaveCount(0);`,
  },
  {
    id: 'name-that-healed',
    want: 'heal',
    old: offer('Decline the offer', `this.remove(); send('no')`),
    now: offer('Decline offer', `this.remove(); send('no')`),
    test: DECLINE,
  },
  {
    id: 'reworded-name-alone-changes-no-result',
    want: 'native',
    old: files('/files/rota', 'Week rota'),
    now: files('/docs/rota', 'Shift plan'),
    test: BIN + NO_NAME + NO_ADDRESS,
  },
]);
