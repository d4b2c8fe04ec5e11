import { chromium } from '@playwright/test';
import fc from 'fast-check';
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

const NAMES = ['Anvil', 'Bench vice', 'Chisel', 'Drill', 'Easel', 'File set'];
const STATUSES = ['New', 'Paid', 'Sent', 'Lost'];

const each = (records, print) => records.map(print).join('');
const table = (records, status) =>
  `<table><thead><tr><th>Name<th>Status<th>Price</thead><tbody>${each(records, (record) => `<tr><th scope=row><a href=#>${record.name}</a><td>${status(record)}<td>£${record.price}.00`)}</table>`;

const LAYOUTS = {
  table: (records) => table(records, ({ status }) => status),
  selects: (records) =>
    table(
      records,
      ({ status }) =>
        `<select>${each(STATUSES, (one) => `<option ${one === status ? 'selected' : ''}>${one}`)}</select>`,
    ),
  cards: (records) =>
    `<div>${each(records, ({ name, status, price }) => `<div class=card><h3><a href=#>${name}</a></h3><p>Status: ${status}<p>Price: £${price}.00</div>`)}</div>`,
};

/** All around the records stand the words that the checks use: in a menu, a heading, a counter, a toolbar and a select. */
const pageOf = (layout, records) =>
  `<nav><table><tr><th scope=row><a href=#>Products</a><td><a href=#>Add</a></table><ul><li><a href=#>Results</a><li><a href=#>Help</a></ul></nav>
  <main><h1>Products</h1><ul class=actions><li><a href=#>Add product</a></ul>
  <label>Jump to <select><option>…${each(NAMES, (name) => `<option>${name}`)}</select></label>
  <p>${records.length} results</p>${records.length > 0 ? LAYOUTS[layout](records) : ''}</main>`;

const swapped = ([first, second, ...rest], field) => [
  { ...first, [field]: second[field] },
  { ...second, [field]: first[field] },
  ...rest,
];
const CHANGES = {
  'the row comes back': (records, gone) => [...records, gone],
  'the row goes': (records) => records.slice(1),
  'the list empties': () => [],
  'the status moves to the next row': (records) => swapped(records, 'status'),
  'the price moves to the next row': (records) => swapped(records, 'price'),
  'two rows change places': ([first, second, ...rest]) => [second, first, ...rest],
};

/** By the change that makes them false. `a` and `b` are the first two records. */
const checksOf = ([a, b], gone, count) => ({
  'the row comes back': [
    `${gone.name} should be gone from the list`,
    `${gone.name} is not listed`,
    `the results do not include ${gone.name}`,
    `Zither and ${gone.name} are not in the list`,
    `there are ${count} products`,
  ],
  'the row goes': [`${a.name} is listed`, `the list contains ${a.name}`, `${b.name} and ${a.name} are in the results`],
  'the list empties': [
    'there should be at least 1 result',
    'a product should be listed',
    'the list is not empty',
    'the products are shown',
    'every product contains £',
  ],
  'the status moves to the next row': [
    `the status of ${a.name} is ${a.status}`,
    `${a.name} should have the status ${a.status}`,
    `${a.name} should be in the list with status ${a.status}`,
    `the first item contains ${a.status}`,
    `${a.name} does not have the status ${b.status}`,
  ],
  'the price moves to the next row': [
    `${a.name} costs £${a.price}`,
    `${a.name} is cheaper than ${b.name}`,
    `the price of ${a.name} is at most ${a.price}`,
    'the products are sorted by price',
  ],
  'two rows change places': [`${a.name} comes before ${b.name}`, `${a.name} is listed first`],
});

const CASES = Object.entries(checksOf([{}, {}], {}, 0)).flatMap(([change, checks]) =>
  checks.map((_, at) => [change, at]),
);

test.each(CASES)('when %s, check %i passes neither afresh nor from memory', async (change, at) => {
  const drawn = fc.record({
    layout: fc.constantFrom(...Object.keys(LAYOUTS)),
    names: fc.shuffledSubarray(NAMES, { minLength: 3, maxLength: 5 }),
    statuses: fc.shuffledSubarray(STATUSES, { minLength: 4 }),
    lowest: fc.integer({ min: 1, max: 98 }),
  });
  const property = fc.asyncProperty(drawn, async ({ layout, names, statuses, lowest }) => {
    const [gone, ...records] = names.map((name, place) => ({
      name,
      status: statuses[place % 4],
      price: lowest + place,
    }));
    const [step] = readSteps([{ text: checksOf(records, gone, records.length)[change][at], line: 1, expected: true }]);
    const options = { timeout: 10_000 };
    const session = new EnglishSession(page, options);
    await page.setContent(pageOf(layout, records));
    const remembered = await session.resolve(step);
    await page.setContent(pageOf(layout, CHANGES[change](records, gone)));
    options.timeout = 50;
    const failure = /expect\(|not so|nothing on the page|the page (?:says|shows|lists)|not a page|no one value|fits \d/;
    await expect(session.resolve(step), step.text).rejects.toThrow(failure);
    if (!remembered.afresh)
      await expect(session.replay(step, remembered, false), step.text).rejects.toThrow(/expect\(/);
    session.close();
  });
  // GUESS_RUNS=20 looks harder.
  await fc.assert(property, {
    seed: 19 + at + change.length,
    numRuns: Number(process.env.GUESS_RUNS ?? 2),
    endOnFailure: true,
  });
});
