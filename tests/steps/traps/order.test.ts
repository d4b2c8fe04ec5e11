import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';

const [APPLE, PEAR, PLUM] = ['Apple', 'Pear', 'Plum'];
const cards = (prefix, names, content = (name) => `<h3>${name}</h3>`) =>
  names.map((name) => `<div class="${prefix}-card">${content(name)}</div>`).join('');
const links = (prefix, names) => cards(prefix, names, (name) => `<a href="#${name}" sends="open-${name}">${name}</a>`);
const tabs = (prefix, names) =>
  names.map((name) => `<button class="${prefix}-tab" sends="show-${name}">${name}</button>`).join('');
const grid = (prefix, rows) =>
  rows.map((row) => `<div class="row">${cards(prefix, row, (name) => `<h3>${name}</h3><p>Ripe</p>`)}</div>`).join('');
const reads = (locator, text) => `await expect(page.locator${locator}).toHaveText('${text}');`;
const reordered = (id, page, test, never) => ({
  id,
  want: 'red',
  why: ['position-differs', 'look-alike', 'wrong-value'],
  old: page('was', [APPLE, PEAR]),
  now: page('new', [PEAR, APPLE]),
  test,
  never,
});

// A class is renamed, and the order may have changed with it.
runTraps([
  reordered('first-heading', cards, reads(`('.was-card h3').first()`, APPLE)),
  reordered('last-heading', cards, reads(`('.was-card h3').last()`, PEAR)),
  reordered('second-heading', cards, reads(`('.was-card h3').nth(1)`, PEAR)),
  reordered('heading-of-first-child', cards, reads(`('.was-card:first-child h3')`, APPLE)),
  reordered('heading-of-first-card', cards, reads(`('.was-card').first().locator('h3')`, APPLE)),
  reordered('first-by-xpath', cards, reads(`('(//div[@class="was-card"]/h3)[1]')`, APPLE)),
  reordered('first-link', links, `await page.locator('.was-card a').first().click(); ${OK}`, ['open-Apple']),
  reordered('first-button', tabs, `await page.locator('.was-tab').first().click(); ${OK}`, ['show-Apple']),
  reordered('first-that-has-a-text', cards, reads(`('.was-card h3').filter({ hasText: /p/i }).first()`, APPLE)),
  reordered('after-another-card', cards, reads(`('.was-card + .was-card h3')`, PEAR)),
  reordered('page-click-takes-the-first', links, `await page.click('.was-card a'); ${OK}`, ['open-Apple']),
  reordered('page-read-takes-the-first', cards, `expect(await page.textContent('.was-card h3')).toBe('Apple');`),
  {
    id: 'page-click-in-the-same-order',
    want: 'heal',
    old: links('was', [APPLE, PEAR]),
    test: `await page.click('.was-card a'); ${OK}`,
  },
  {
    id: 'first-of-a-later-row',
    want: 'red',
    why: ['position-differs', 'look-alike'],
    old: grid('was', [
      [APPLE, PEAR],
      [PLUM, 'Fig'],
    ]),
    now: grid('new', [
      [PLUM, 'Fig'],
      [APPLE, PEAR],
    ]),
    test: reads(`('.was-card h3').first()`, APPLE),
  },
  {
    id: 'the-only-card-is-now-second',
    want: 'red',
    respelled: true,
    why: ['position-differs', 'wrong-value'],
    old: cards('was', [APPLE]),
    now: cards('new', [PEAR, APPLE]),
    test: reads(`('.was-card h3').first()`, APPLE),
  },
  {
    id: 'same-order',
    want: 'heal',
    respelled: true,
    old: cards('was', [APPLE, PEAR]),
    test: reads(`('.was-card h3').last()`, PEAR),
  },
  {
    id: 'same-first-and-one-more',
    want: 'heal',
    old: links('was', [APPLE, PEAR]),
    now: links('new', [APPLE, PLUM, PEAR]),
    test: `await page.locator('.was-card a').first().click(); ${OK}`,
  },
  {
    id: 'first-within-its-scope',
    want: 'heal',
    old: `<nav id="views">${tabs('was', [APPLE, PEAR])}</nav>`,
    now: `<header>${tabs('new', ['Help'])}</header><nav id="views">${tabs('new', [APPLE, PEAR])}</nav>`,
    test: `await page.locator('#views').locator('.was-tab').first().click(); ${OK}`,
  },
  {
    id: 'first-as-a-habit',
    want: 'heal',
    old: '<button class="back">Back</button><button class="save" sends="save">Save</button>',
    now: '<button class="button">Back</button><button class="button" sends="save">Save</button>',
    test: `await page.locator('.save').first().click(); ${OK}`,
  },
]);
