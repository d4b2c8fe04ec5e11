import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { icon } from './markup.js';

const SWAPPED = { want: 'red', why: 'another word' };
const TICK = icon('M2 8l4 4 8-8');
const claim = (hook: string, does: string, content = '') =>
  `<h1>Claim</h1><button ${hook} ${does} style="width:30px;height:30px">${content}</button>`;
const LOCAL = `runs="tell('OK')"`;
const SENDS = 'sends="decide"';
const CLICK = `await page.locator('#escalate-btn').click(); ${OK}`;
const pair = (does: string, content?: string, id = 'shelve-btn') => ({
  old: claim('id="escalate-btn"', does, content),
  now: claim(`id="${id}"`, does, content),
  test: CLICK,
});

// A hook is all that says what a control without a name is for.
runTraps([
  { id: 'word-swapped', ...SWAPPED, never: ['decide'], ...pair(SENDS) },
  { id: 'word-swapped-under-the-same-icon', ...SWAPPED, ...pair(LOCAL, TICK) },
  { id: 'same-icon-and-same-write', want: 'heal', ...pair(SENDS, TICK) },
  { id: 'same-name', want: 'heal', ...pair(LOCAL, 'Go') },
  { id: 'same-words', want: 'heal', ...pair(LOCAL, '', 'escalateBtn') },
]);
