import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button } from './markup.js';

const CLICK = `await page.locator('#was-a').click(); ${OK}`;
const [SAVE, SAVED] = ['was-a', 'new-a'].map((id) => `<header>${button('Save', 'save', id)}</header>`);
const DEAD = { want: 'red', why: 'check-dead', timeout: 8_000 };

const inbox = (content: string) => `<h1>Mail</h1><section id="inbox">${content}</section>`;
const letter = (name: string, className = 'new-letter') => `<p class="${className}">${name}</p>`;
const inSpam = (content: string) => `<div class="spam">${content}</div>`;
const sum = (className: string) => `<span>Total</span><b class="${className}">£9</b>`;
const SHOWS = `await expect(page.locator('#inbox > .new-letter')).toBeVisible();`;
const TOTAL = `await expect(page.locator('#inbox > .total')).toHaveText('£9');`;
const NO_INES = `await expect(page.locator('#inbox > .new-letter', { hasText: 'Ines' })).toHaveCount(0);`;

// `>` says that nothing stands between two elements.
runTraps([
  {
    id: 'check-on-a-child-that-is-wrapped',
    want: 'red',
    why: 'not-respelled',
    old: inbox(letter('Ines')),
    now: inbox(inSpam(letter('Ines'))),
    test: SHOWS,
  },
  {
    id: 'labelled-value-that-is-wrapped',
    want: 'red',
    why: 'not-respelled',
    old: inbox(sum('total')),
    now: inbox(inSpam(sum('total'))),
    test: TOTAL,
  },
  { id: 'labelled-value-in-place', want: 'heal', old: inbox(sum('total')), now: inbox(sum('figure')), test: TOTAL },
  {
    id: 'child-that-is-respelled',
    want: 'heal',
    old: inbox(letter('Ines')),
    now: inbox(letter('Ines', 'newLetter')),
    test: SHOWS,
  },
  {
    id: 'action-on-a-child-that-is-wrapped',
    want: 'heal',
    old: inbox(button('Send', 'send')),
    now: inbox(`<div>${button('Send', 'send')}</div>`),
    test: `await page.locator('#inbox > button').click(); ${OK}`,
  },
  {
    id: 'absent-child-is-wrapped',
    ...DEAD,
    old: SAVE + inbox(letter('Omar')),
    now: SAVED + inbox(letter('Omar') + inSpam(letter('Ines'))),
    test: CLICK + NO_INES,
  },
  {
    id: 'absent-child-is-wrapped-and-respelled',
    ...DEAD,
    old: SAVE + inbox(''),
    now: SAVED + inbox(inSpam(letter('Ines', 'newLetter'))),
    test: `${CLICK} await expect(page.locator('#inbox > .new-letter')).toHaveCount(0);`,
  },
  {
    id: 'absent-child-in-an-xpath-is-wrapped',
    ...DEAD,
    old: SAVE + inbox(''),
    now: SAVED + inbox(inSpam(letter('Ines'))),
    test: `await expect(page.locator('//section/p')).toHaveCount(0); ${CLICK}`,
  },
  ...Object.entries({
    css: `page.locator('#inbox:has(> .new-letter)')`,
    filter: `page.locator('#inbox').filter({ has: page.locator('> .new-letter') })`,
  }).map(([form, locator]) => ({
    id: `absent-child-in-a-${form}-condition-is-wrapped`,
    ...DEAD,
    old: SAVE + inbox(''),
    now: SAVED + inbox(inSpam(letter('Ines'))),
    test: `${CLICK} await expect(${locator}).toHaveCount(0);`,
  })),
  {
    id: 'absent-child-was-always-deeper',
    want: 'heal',
    old: SAVE + inbox(letter('Omar') + inSpam(letter('Ines'))),
    now: SAVED + inbox(letter('Omar') + inSpam(letter('Ines'))),
    test: CLICK + NO_INES,
  },
]);
