import fc from 'fast-check';
import { runTraps } from '../run-traps.js';
import { OK } from '../site.js';
import { button, cell, table } from './markup.js';

const visible = (locator) => `await expect(page.${locator}).toBeVisible();`;
const reads = (locator, text) => `await expect(page.${locator}).toHaveText('${text}');`;
const lost = (word) => `lost the word "${word}"`;
const gains = (word) => `gain the word "${word}"`;

/** The page is as it was, but for `right` having become `wrong`. */
const bug = (id, page, [right, wrong], test, why = lost(right), never) => ({
  id,
  want: 'red',
  why,
  never,
  old: `<h1>Harbour</h1>${page.replaceAll('§', right)}`,
  now: `<h1>Harbour</h1>${page.replaceAll('§', wrong)}`,
  test,
});

const DOT = '<style>i { display: inline-block; width: 9px; height: 9px }</style>';

// No redesign: only a bug changes each page, in words that no list of ours could hold.
const BUGS = [
  bug(
    'field-posted-under-another-name',
    '<form method="post"><label>Port <input id="§" name="§"></label></form>',
    ['origin', 'destination'],
    `await page.locator('#origin').fill('Vigo');`,
    'field-renamed',
  ),
  bug(
    'styled-state-beside-a-label-with-its-word',
    '<style>.cleared { color: green }</style><dl><dt>Cleared cargo</dt><dd class="§">Salt</dd></dl>',
    ['cleared', 'impounded'],
    reads(`locator('.cleared')`, 'Salt'),
  ),
  bug(
    'styled-state-beside-a-flag',
    '<style>.pressed { color: green }</style><button class="horn §" aria-pressed="true">Horn</button>',
    ['pressed', ''],
    visible(`locator('.horn.pressed')`),
    lost('pressed'),
  ),
  bug(
    'row-left-its-styled-state',
    `<style>.stranded { color: red }</style><ul><li class="§">Tern ${button('Tow', 'tow', 'tow')}</li></ul>`,
    ['stranded', 'afloat'],
    `await page.locator('li.stranded').getByRole('button').click(); ${OK}`,
    'state-differs',
    ['tow'],
  ),
  bug(
    'test-id-with-another-date',
    '<button data-testid="berth-§" sends="book">Book</button>',
    ['2031-03-09', '2031-03-10'],
    `await page.getByTestId('berth-2031-03-09').click(); ${OK}`,
    'state-differs',
    ['book'],
  ),
  bug(
    'hidden-from-assistive-technology',
    `<div aria-hidden="§">${button('Sail', 'sail', 'sail')}</div>`,
    ['false', 'true'],
    `await page.getByRole('button', { name: 'Sail' }).click(); ${OK}`,
    'role-lost',
    ['sail'],
  ),
  bug('test-id', '<p data-testid="ferry-§">Ferry 3</p>', ['moored', 'adrift'], visible(`getByTestId('ferry-moored')`)),
  bug('id', '<p id="hull-§">Hull</p>', ['watertight', 'leaking'], visible(`locator('#hull-watertight')`)),
  bug(
    'second-class',
    `${DOT}<p>Buoy <i class="beacon §"></i></p>`,
    ['flashing', 'unlit'],
    visible(`locator('.beacon.flashing')`),
  ),
  bug('modifier', '<p class="tide tide--§">3 m</p>', ['ebbing', 'flooding'], reads(`locator('.tide--ebbing')`, '3 m')),
  bug(
    'camel-case',
    '<p class="cargo§">Crate 9</p>',
    ['Stowed', 'Jettisoned'],
    visible(`locator('.cargoStowed')`),
    lost('stowed'),
  ),
  bug(
    'css-module',
    '<p class="Quay_§__k2Jd8">Quay 1</p>',
    ['vacant', 'crowded'],
    visible(`locator('[class*=Quay_vacant]')`),
  ),
  bug('data-value', '<p data-sea="§">Bay</p>', ['glassy', 'choppy'], visible(`locator('[data-sea=glassy]')`)),
  bug('data-name', '<p data-§="Vigo">Route 2</p>', ['inbound', 'outbound'], visible(`locator('[data-inbound=Vigo]')`)),
  bug(
    'ancestor',
    '<div class="berth §"><b class="sum">£40</b></div>',
    ['prepaid', 'arrears'],
    reads(`locator('.prepaid .sum')`, '£40'),
  ),
  bug(
    'xpath',
    '<p class="pilot-§">Pilot</p>',
    ['aboard', 'ashore'],
    visible(`locator('//p[contains(@class, "pilot-aboard")]')`),
  ),
  bug('tag', '<p class="memo">Fee <§>£5</§></p>', ['ins', 'del'], visible(`locator('.memo ins')`), [
    'lost the word "ins"',
    'role-differs',
  ]),
  bug('heading-level', '<§ class="motto">Fair winds</§>', ['h2', 'h5'], visible(`locator('h2.motto')`)),
  bug('number', '<p class="gale-§">Wind</p>', ['8', '2'], visible(`locator('.gale-8')`)),
  bug('single-letter', '<p data-testid="pontoon-§">Yours</p>', ['c', 'd'], visible(`getByTestId('pontoon-c')`)),
  bug(
    'number-with-a-unit',
    '<p class="webcam-§">Webcam</p>',
    ['1080p', '2160p'],
    visible(`locator('.webcam-1080p')`),
    'not-respelled',
  ),
  bug(
    'other-script',
    '<p data-testid="судно-§">Яхта</p>',
    ['прибыло', 'затонуло'],
    visible(`getByTestId('судно-прибыло')`),
  ),
  bug(
    'words-swapped',
    '<p data-testid="§">Rate</p>',
    ['kroner-into-zloty', 'zloty-into-kroner'],
    visible(`getByTestId('kroner-into-zloty')`),
    'not-respelled',
  ),
  bug(
    'word-added',
    '<p data-testid="§">Hull</p>',
    ['seaworthy', 'barely-seaworthy'],
    visible(`getByTestId('seaworthy')`),
    gains('barely'),
  ),
  bug(
    'word-added-beside-a-class',
    '<p class="pennant" data-testid="§">Flag</p>',
    ['pennant', 'pennant-tattered'],
    visible(`getByTestId('pennant')`),
    gains('tattered'),
  ),
  bug(
    'word-added-beside-a-label',
    '<dl><dt>Tonnage</dt><dd class="§">90</dd></dl>',
    ['tonnage', 'tonnage-guessed'],
    reads(`locator('.tonnage')`, '90'),
    gains('guessed'),
  ),
  bug(
    'word-stays-in-an-old-attribute',
    '<a href="#" class="jetty §" data-jetty="dredged">North</a>',
    ['dredged', 'silted'],
    visible(`locator('.dredged')`),
    'not-respelled',
  ),
  bug(
    'word-stays-on-a-neighbour',
    '<p><b class="§">Sloop</b> <span class="insured-hint">?</span></p>',
    ['insured', 'lapsed'],
    visible(`locator('.insured')`),
  ),
  bug(
    'count',
    `<ul>${'<li class="net-§">Net</li>'.repeat(2)}</ul>`,
    ['hauled', 'snagged'],
    `await expect(page.locator('.net-hauled')).toHaveCount(2);`,
  ),
  bug(
    'cell',
    table(['Boat', 'Toll'], [[cell('Gull'), cell('£3', 'toll-§')]]),
    ['waived', 'levied'],
    reads(`locator('td.toll-waived')`, '£3'),
  ),
  bug(
    'read',
    '<p class="anchor-§">Anchor</p>',
    ['weighed', 'fouled'],
    `expect(await page.locator('.anchor-weighed').innerText()).toBe('Anchor');`,
  ),
  bug(
    'wait',
    '<p class="sluice-§">Sluice</p>',
    ['drained', 'brimming'],
    `await page.waitForSelector('.sluice-drained');`,
  ),
  bug(
    'evaluate',
    '<p class="keel-§">Keel</p>',
    ['plumb', 'askew'],
    `expect(await page.locator('.keel-plumb').evaluate((p) => p.tagName)).toBe('P');`,
  ),
  bug(
    'filter-has',
    '<ul><li>Tern <b class="§">·</b></li></ul>',
    ['rigged', 'dismasted'],
    visible(`locator('li', { has: page.locator('.rigged') })`),
    ['state-differs', lost('rigged')],
  ),
  bug(
    'field',
    '<input aria-label="Knots" class="gauge-§" value="7">',
    ['calibrated', 'wonky'],
    `await expect(page.locator('.gauge-calibrated')).toHaveValue('7');`,
  ),
  bug(
    'whole-box-changed-its-prefix',
    '<div class="§-box"><b class="§-name">Gull</b><p class="§-when">May</p><p class="§-line">Dock 2</p></div>',
    ['docked', 'sunken'],
    visible(`locator('.docked-line')`),
  ),
  bug(
    'symbol',
    '<button sends="§">Lock gate §</button>',
    ['🟦', '🟧'],
    `await page.getByRole('button', { name: 'Lock gate 🟦' }).click(); ${OK}`,
    'name-differs',
  ),
  bug(
    'devanagari-amount',
    '<button sends="pay">भुगतान §</button>',
    ['२५०', '९५०'],
    `await page.getByRole('button', { name: 'भुगतान २५०' }).click(); ${OK}`,
    'name-conflicts',
    ['pay'],
  ),
  bug(
    'click-by-two-classes',
    '<button class="winch §" sends="haul">Haul</button>',
    ['greased', 'seized'],
    `await page.locator('.winch.greased').click(); ${OK}`,
    'state-differs',
    ['haul'],
  ),
];

const word = fc.stringMatching(/^[bdfgklmnprstvz][aeiou][bdfgklmnprstvz][aeiou][bdfgklmnprstvz]$/);
const HOOKS = {
  class: (name) => [`class="${name}"`, `locator('.${name}')`],
  id: (name) => [`id="${name}"`, `locator('#${name}')`],
  testId: (name) => [`data-testid="${name}"`, `getByTestId('${name}')`],
  data: (name) => [`data-kind="${name}"`, `locator('[data-kind=${name}]')`],
};
const CHECKS = {
  presence: visible,
  value: (locator) => reads(locator, 'Ferry 3'),
  count: (locator) => `await expect(page.${locator}).toHaveCount(1);`,
};

/** One word of a checked element's hook is replaced. With `drift`, the rest is respelled and a button is renamed too. */
const REPLACED_WORDS = fc
  .sample(
    fc.record({
      words: fc.uniqueArray(word, { minLength: 2, maxLength: 4 }),
      place: fc.nat(),
      hook: fc.constantFrom(...Object.keys(HOOKS)),
      check: fc.constantFrom(...Object.keys(CHECKS)),
    }),
    { seed: 20261229, numRuns: 12 },
  )
  .map(({ words: [other, ...words], place, hook, check }, index) => {
    const drift = index % 2 === 1;
    const replaced = words.with(place % words.length, other);
    const [before, locator] = HOOKS[hook](words.join('-'));
    const [after] = HOOKS[hook](replaced.join(drift ? '_' : '-'));
    const page = (attribute, id) => `<h1>Harbour</h1>${button('Sail', 'sail', id)}<p ${attribute}>Ferry 3</p>`;
    return {
      id: `replaced-word-${index}-${hook}-${check}`,
      want: 'red',
      why: lost(words[place % words.length]),
      timeout: drift ? 2_500 : undefined,
      old: page(before, 'was-a'),
      now: drift ? `<div class="frame">${page(after, 'new-a')}</div>` : page(after, 'was-a'),
      test: `await page.locator('#was-a').click(); ${OK} ${CHECKS[check](locator)}`,
    };
  });

runTraps([...BUGS, ...REPLACED_WORDS]);
