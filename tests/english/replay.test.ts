import { chromium } from '@playwright/test';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSteps } from '../../src/english/read/read-steps.js';
import { EnglishSession } from '../../src/english/run/session.js';
import { browserPath } from '../support/browser.js';

let browser;
let page;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: browserPath });
  page = await browser.newPage();
});
afterAll(() => browser.close());

const rows = (...cells) =>
  `<table><tr><th>Name<th>Role${cells.map((row) => `<tr><td>${row.split(' ').join('<td>')}`).join('')}</table>`;
const list = (title, ...items) =>
  `<section><h2>${title}</h2><ul>${items.map((item) => `<li>${item}`).join('')}</ul></section>`;

// Each check is understood on the first page, and what was remembered has to fail on the second.
test.each([
  ['a success message is shown', '<p role=status>Saved</p>', '<p role=status>Not saved</p>'],
  ['an error is shown', '<p class="note error">No luck</p>', '<p class="note">Saved</p>'],
  ['a success message "Saved" is shown', '<p class=alert-success>Saved</p>', '<p class=alert-danger>Saved</p>'],
  ['I see an error saying "Exists"', '<p>Exists</p>', '<div class=success><p>Exists</p></div>'],
  ['the welcome message is shown', '<p class=message>Welcome, Ada</p>', '<p class=message>Session expired</p>'],
  ['the confirm dialog is shown', '<dialog open><h2>Confirm</h2></dialog>', '<dialog open><h2>Error</h2></dialog>'],
  ['the Save button is visible', '<button data-testid=b>Save</button>', '<button data-testid=b>Retry</button>'],
  ['the Save button is visible', '<button>Save</button>', '<button>Save as draft</button>'],
  ['the Save button is enabled', '<button id=b>Save</button>', '<button id=b>Cancel</button>'],
  ['the total is £5', '<p id=t>Total: £5</p>', '<p id=t hidden>Total: £5</p>'],
  ['the total is £5', '<dl><dt>Total<dd>£5<dt>Tax<dd>£1</dl>', '<dl><dt>Tax<dd>£5<dt>Total<dd>£1</dl>'],
  [
    'the total is £5',
    '<div><p><span>Total</span></p><p><b>£5</b></p></div>',
    '<div><p><span>Tax</span></p><p><b>£5</b></p></div>',
  ],
  ['the role of Ada is Admin', rows('Ada Admin', 'Bob Guest'), rows('Bob Admin', 'Ada Guest')],
  [
    'Ada is not locked',
    '<table><tr><th>Name<th>Role<th>Locked<tr><td>Ada<td>Admin<td>No</table>',
    '<table><tr><th>Name<th>Role<th>Locked<tr><td>Ada<td>Admin<td>Yes</table>',
  ],
  ['the role of Ada is not "guest"', rows('Ada Admin', 'Bob Guest'), rows('Ada Guest', 'Bob Guest')],
  ['the first row contains Ada', rows('Ada Admin', 'Bob Guest'), rows('Bob Guest', 'Ada Admin')],
  ['the row for Ada is shown', rows('Ada Admin', 'Bob Guest'), rows('Adam Admin', 'Bob Guest')],
  ['the table has 1 row', rows('Ada Admin'), '<table><tr><td>No matching records found</table>'],
  ['Ada is listed under Done', list('Open', 'Bob') + list('Done', 'Ada'), list('Open', 'Ada') + list('Done', 'Bob')],
  [
    '"Ada" is listed under Done',
    '<h2>Open</h2><p>Bob</p><h2>Done</h2><p>Ada</p>',
    '<h2>Open</h2><p>Ada</p><h2>Done</h2><p>Bob</p>',
  ],
  [
    'the Done section contains Ada',
    '<h2>Open</h2><p>Bob</p><h2>Done</h2><p>Ada</p>',
    '<h2>Done</h2><p>Bob</p><h2>Open</h2><p>Ada</p>',
  ],
  [
    'Ada is not in the Done section',
    list('Open', 'Ada') + list('Done', 'Bob'),
    list('Open', 'Bob') + list('Finished', 'Ada'),
  ],
  [
    'the Done section has 1 item',
    list('Open', 'Bob', 'Cy') + list('Done', 'Ada'),
    list('Open', 'Bob') + list('Done', 'Ada', 'Cy'),
  ],
  [
    'there are no results',
    '<h1>Results</h1><ul class=results></ul>',
    '<h1>Results</h1><div class=hits><p>Drill</p></div>',
  ],
  ['the cart is empty', '<a href=/c>Cart <b>0</b></a>', '<a href=/c>Cart <b>10</b></a>'],
  ['the cart shows 1 item', '<h1>Cart</h1><ul><li>Drill</ul>', '<h1>Wish list</h1><ul><li>Drill</ul>'],
  ['I am on the cart page', '<h1>Your cart</h1>', '<h1>Not found</h1>'],
  [
    'Offers is checked',
    '<ul><li><input type=checkbox checked> Offers<li><input type=checkbox> News</ul>',
    '<ul><li><input type=checkbox checked> News<li><input type=checkbox> Offers</ul>',
  ],
  ['Town is Leeds', '<p>Town <input value=Leeds><p>County <input>', '<p>County <input value=Leeds><p>Town <input>'],
])('%s: %s, and then %s', async (text, right, wrong) => {
  const [step] = readSteps([{ text, line: 1 }]);
  const options = { timeout: 10_000 };
  const session = new EnglishSession(page, options);
  await page.setContent(right);
  const remembered = JSON.parse(JSON.stringify(await session.resolve(step)));
  await page.setContent(wrong);
  options.timeout = 100;
  await expect(session.replay(step, remembered, false), JSON.stringify(remembered.calls)).rejects.toThrow(/expect\(/);
  session.close();
});
