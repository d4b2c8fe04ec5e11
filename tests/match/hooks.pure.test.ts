import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { deniedContent, deniedHooks } from '../../src/hook/negated-matchers.ts';
import { throughWrappers } from '../../src/match/chain/children.ts';
import { codePatterns } from '../../src/match/hooks/code-patterns.ts';
import { outlineOf } from '../../src/match/hooks/outline.ts';
import { deadHookOf, onlyChoosesBranch } from '../../src/match/hooks/dead-hook.ts';
import { isRespellingOf, whyEditIsNoRespelling, whyNotRespelled } from '../../src/match/hooks/lost-word.ts';
import { isAmong, mentionsIn, mustBeShownLive } from '../../src/match/hooks/mentions.ts';
import { respelledLocators } from '../../src/match/hooks/respell.ts';
import { hookWords } from '../../src/match/hooks/words.ts';
import { certainHooksIn, hooksIn, hooksInPatterns } from '../../src/match/hooks/written-hooks.ts';
import { link, printChain } from '../../src/model/chain.ts';
import { printHook } from '../../src/model/hook.ts';
import { chainOf, COUNT, PRESENCE, SCREEN, situation, TEXT } from './facts.js';

const TEST_ID = 'data-testid';
const byTestId = (id) => [link('getByTestId', id)];

/** `.a`, `#a` or `name=a`. */
const hook = (text) => {
  const [, sign, name, value] = /^(?:([.#])|([\w-]+)=)(.*)$/.exec(text);
  return { attribute: sign ? (sign === '.' ? 'class' : 'id') : name, value };
};

const respellings = (locator, onPage, { remembered, ...more } = {}) =>
  respelledLocators(chainOf(locator), {
    testIdAttribute: TEST_ID,
    onPage: onPage.map(hook),
    inCode: [],
    prefixed: [],
    remembered: {
      tag: 'p',
      screen: SCREEN,
      classes: hooksIn(chainOf(locator), TEST_ID).map(({ value }) => value),
      ...remembered,
    },
    ...more,
  }).map((chain) => printChain(chain));

describe('the words of a hook', () => {
  it.each([
    ['.Trip_length__q7Wd2', 'trip length'],
    ['.Trip_length__x8f2k', 'trip length'],
    ['.Trip_length__kqzvw', 'trip length'],
    ['.Trip_state__ready', 'trip state ready'],
    ['._tripLength_1hx7q_12', 'trip length'],
    ['.css-1x2y3z', ''],
    ['.menu__title', 'menu title'],
    ['.menu__step2', 'menu step 2'],
    ['.plan-b2b', 'plan b 2 b'],
    ['.webcam-1080p', 'webcam 1080 p'],
    ['.year-2024', 'year 2024'],
    ['#parseHTMLText', 'parse html text'],
    ['data-testid=order-a1b2c3', 'order a 1 b 2 c 3'],
    ['data-sort=asc', 'sort asc'],
    ['data-paid=true', 'paid'],
  ])('%s says "%s"', (text, words) => expect(hookWords(hook(text)).join(' ')).toBe(words));
});

describe('the hooks of a locator', () => {
  const names = (hooks) => hooks.map((each) => (each.negated ? '!' : '') + printHook(each) + (each.partial ? '…' : ''));

  it.each([
    ['ul#crew > li.row.md\\:wide[data-kind="a b"][type=button]', ['#crew', '.row', '.md:wide', '[data-kind="a b"]']],
    ['li:not(.done):has-text(".txt") [class*=note]', ['!.done', '.note…']],
    ['//li[contains(@class, "row") and not(@id="x")]/a[@href="#top"]', ['.row…', '!#x']],
    [`//li[contains(concat(' ', normalize-space(@class), ' '), ' row ')]`, ['.row…']],
    ['li:is(.row, #top):has(a:NOT(.off)) .w-1\\/2.\\31 0', ['.row', '#top', '!.off', '.w-1/2', '.10']],
    ['[data-note="a \\"]\\" b"] /* .aside */', ['[data-note="a \\"]\\" b"]']],
    ['text=a.b >> data-testid=crew', ['[data-testid="crew"]']],
    [[link('locator', 'li', { hasNot: { chain: byTestId('busy') } })], ['![data-testid="busy"]']],
  ])('%j', (locator, hooks) => expect(names(hooksIn(chainOf(locator), TEST_ID))).toEqual(hooks));

  it('is certain of none among alternatives', () => {
    expect(certainHooksIn(chainOf('.a, .b'), TEST_ID)).toEqual([]);
    expect(certainHooksIn(chainOf('li:is(:not(.a), .b)'), TEST_ID)).toEqual([]);
    expect(names(certainHooksIn(chainOf('li:is(.a):not(.b, .c)'), TEST_ID))).toEqual(['.a']);
    expect(names(certainHooksIn(chainOf('.a:not(.b)'), TEST_ID))).toEqual(['.a']);
  });

  it.each([
    ['to.have.class', undefined, { regexSource: '(^|\\s)is-on\\b|lit' }, ['.is-on…', '.lit…']],
    ['to.contain.class', undefined, { string: 'on lit' }, ['.on', '.lit']],
    ['to.have.attribute.value', 'data-sea', { string: 'choppy' }, ['[data-sea="choppy"]']],
    ['to.have.attribute.value', 'href', { string: '/' }, []],
    ['to.have.text', undefined, { string: 'on' }, []],
  ])('not %s %s %j denies %j', (expression, argument, text, hooks) =>
    expect(names(deniedHooks(expression, argument, [text]))).toEqual(hooks),
  );

  it.each([
    ['to.have.text', undefined, { string: 'Free trial' }, ['getByText(/^Free\\s+trial$/)']],
    ['to.have.text', undefined, { string: '$5', matchSubstring: true, ignoreCase: true }, ['getByText(/\\$5/i)']],
    ['to.contain.text.array', undefined, { regexSource: '^free', regexFlags: 'i' }, ['getByText(/^free/i)']],
    ['to.have.text', undefined, { string: '' }, []],
    ['to.have.attribute.value', 'href', { string: '/a' }, [`locator('[href="/a"]')`]],
    ['to.have.attribute.value', 'src', { regexSource: 'blank' }, [`locator('[src*="blank"]')`]],
    ['to.have.attribute.value', 'aria-busy', { string: 'true' }, []],
    ['to.have.class', undefined, { string: 'on' }, []],
  ])('not %s %s %j denies the content %j', (expression, argument, text, locators) =>
    expect(deniedContent(expression, argument, [text]).map((chain) => printChain(chain))).toEqual(locators),
  );

  it.each([
    ['li:has(> .due)', "locator('li:has( .due)')"],
    ['li:not(:has(> .due))', undefined],
    ['li:has-text("a > b")', undefined],
  ])('%s matches through wrappers as %s', (selector, loose) => {
    const chain = throughWrappers(chainOf(selector));
    expect(chain && printChain(chain).replace(/ +/g, ' ')).toBe(loose);
  });
});

describe('respelling', () => {
  it.each([
    ['.trip-length', ['.Trip_length__q7Wd2'], `locator('[class*="Trip_length__"]')`],
    ['#greeting', ['data-testid=greeting'], `locator('[data-testid="greeting"]')`],
    [byTestId('free-post'), ['data-testid=freePost'], `getByTestId('freePost')`],
    ['.save-button', ['.button_save'], `locator('.button_save')`],
    ['.logbook', ['.log-book'], `locator('.log-book')`],
    ['.tag-urgent', ['.tag', 'data-level=urgent'], `locator('.tag[data-level="urgent"]')`],
    ['.tab.selected', ['.tab', 'aria-selected=true'], `locator('.tab[aria-selected="true"]')`],
    ['div.list > .fare', ['.list', '.fare'], `locator('.list > .fare')`],
    ['.list > div > .fare', ['.list', '.fare'], `locator('.list > * > .fare')`],
    ['.list div .fare', ['.list', '.fare'], `locator('.list .fare')`],
    ['p:is(.fare-due,  .gone)', ['.fareDue'], `locator('p:is(.fareDue,  .gone)')`],
    ['//p[@id="fare-due"]', ['#fareDue'], `locator('//p[@id="fareDue"]')`],
  ])('%j among %j is %s', (locator, onPage, written) => expect(respellings(locator, onPage)).toEqual([written]));

  it.each([
    ['a word is replaced', '.hull-sound', ['.hull-cracked']],
    ['a word inside :is() is replaced', 'p:is(.hull-sound, .keel-sound)', ['.hull-cracked', '.keel-cracked']],
    ['only a `>` is in the way', '.list > .fare', ['.list', '.fare']],
    ['a word is added', '.sound', ['.not-sound']],
    ['a word is lost', '.hull-sound', ['.hull']],
    ['a number changes', '.gale-8', ['.gale-9']],
    ['words change sides', byTestId('eur-to-usd'), ['data-testid=usd-to-eur']],
    ['two words of one kind change sides', byTestId('eur-usd'), ['data-testid=usd-eur']],
    ['numbers change sides', byTestId('score-1-2'), ['data-testid=score-2-1', 'data-testid=2-score-1']],
    ['the flag is off', '.selected', ['aria-selected=false']],
    ['the attribute says something else', '[data-from=Vigo]', ['data-to=Vigo']],
    ['the hook has no word', '.css-1x2y3z', ['.css-9a8b7c']],
  ])('there is none where %s', (_, locator, onPage) => expect(respellings(locator, onPage)).toEqual([]));

  it('does not take a word that stood beside a class all along', () => {
    const remembered = { attributes: { 'data-tab': 'dredged' } };
    expect(respellings('.dredged', ['data-tab=dredged'], { remembered })).toEqual([]);
    expect(respellings('.dredged', ['data-tab=dredged'])).toHaveLength(1);
  });

  it('does not take a flag for a class that the styles still know', () =>
    expect(respellings('.selected', ['aria-selected=true'], { inCode: ['.selected'] })).toEqual([]));

  describe('a prefix', () => {
    const prefixed = ['kit-menu', 'kit-panel'];
    const renamed = ['.zed-note', '.zed-menu', '.zed-panel'];

    it('is no word once it has changed on several other hooks', () =>
      expect(respellings('.kit-note', [...renamed, '.kit-left-over'], { prefixed })).toEqual([`locator('.zed-note')`]));

    it.each([
      ['it changed on one other only', ['.zed-note', '.zed-menu'], { prefixed }],
      ['the old one is still in use', [...renamed, '.kit-menu'], { prefixed }],
      ['the styles still know the old class', renamed, { prefixed, inCode: ['.kit-note'] }],
      ['nothing is remembered of the others', renamed, {}],
    ])('is a word where %s', (_, onPage, more) => expect(respellings('.kit-note', onPage, more)).toEqual([]));
  });
});

describe('a check on what was found another way', () => {
  const base = { tag: 'dd', text: '£20' };
  const why = (given) => whyNotRespelled(...situation({ base, ...given }).slice(0, 2));
  const deposit = { locator: '.deposit', was: { classes: ['deposit'], label: 'Deposit' } };
  const labelled = { classes: ['figure'], label: 'Deposit' };

  it('may find a word in the label or the column header of a value', () => {
    expect(why({ ...deposit, use: TEXT, now: labelled })).toBeUndefined();
    expect(why({ ...deposit, locator: ':is(.deposit)', use: TEXT, now: labelled })).toBeUndefined();
    expect(why({ ...deposit, use: TEXT, now: { column: 'Deposit' } })).toBeUndefined();
  });

  it('must still stand directly in what a `>` names', () => {
    const child = { locator: 'dl > .deposit', use: TEXT, was: { ...deposit.was, trail: ['dl', 'main'] } };
    expect(why({ ...child, now: { ...labelled, trail: ['dl', 'main'] } })).toBeUndefined();
    expect(why({ ...child, now: { ...labelled, trail: ['div', 'dl', 'main'] } })).toContain('directly in');
    expect(whyEditIsNoRespelling(chainOf('.list > .fare'), chainOf('.list .fare'))).toContain('directly in');
  });

  it('may keep its wording in other punctuation', () => {
    const locator = [link('getByLabel', 'Town:')];
    expect(why({ locator, use: { action: 'toHaveValue', kind: 'check' }, now: { name: 'Town' } })).toBeUndefined();
  });

  it.each([
    ['lost the word "deposit"', { ...deposit, use: PRESENCE, now: labelled }],
    ['lost the word "deposit"', { ...deposit, use: COUNT, now: labelled }],
    ['lost the word "deposit"', { ...deposit, use: TEXT, now: labelled, classesInCode: ['deposit'] }],
    ['say something else', { locator: [link('getByLabel', 'Town *')], use: TEXT, now: { name: 'Town' } }],
    ['lost the word "paid"', { locator: '.deposit-paid', use: TEXT, now: labelled }],
    ['lost the word "paid"', { locator: '.deposit:is(.paid)', use: TEXT, now: labelled }],
    ['lost the word "paid"', { locator: ':is(.deposit, .paid)', use: TEXT, now: labelled }],
    ['lost the word "strong"', { locator: ':is(strong).deposit', use: TEXT, now: labelled }],
    ['say something else', { locator: '.deposit:is(strong, em)', use: TEXT, now: labelled }],
    ['lost the word "strong"', { locator: 'strong.deposit', use: TEXT, now: labelled }],
    ['lost the word "paid"', { locator: '.paid .deposit', use: TEXT, now: { ...labelled, trail: ['div.due'] } }],
    ['gain the word "guessed"', { ...deposit, use: TEXT, now: { ...labelled, classes: ['deposit-guessed'] } }],
    [
      'gain the word "torn"',
      { locator: byTestId('flag'), use: PRESENCE, respelled: true, now: { attributes: { testId: 'flag-torn' } } },
    ],
    ['no longer names this element alone', { use: PRESENCE, broken: [] }],
  ])('has %s', (reason, given) => expect(why(given)).toContain(reason));

  it.each([
    ['#trip-length', byTestId('tripLength'), undefined],
    ['#hull-sound', byTestId('hull-cracked'), 'its locator has lost the word "sound"'],
    ['#hull', byTestId('hull-cracked'), 'its locator would gain the word "cracked"'],
    ['#town', [link('getByLabel', 'Town')], undefined],
  ])('an edit from %s to %j: %s', (before, after, reason) =>
    expect(whyEditIsNoRespelling(chainOf(before), after)).toBe(reason),
  );
});

it.each([
  ['li .trip-length', 'li [class*="Trip_length__"]', true],
  ['#greeting', byTestId('greeting'), true],
  ['.total', '[class*=total]', false],
  ['li .total', '.Total', false],
  ['.hull-sound', '.hull-cracked', false],
])('takes an edit from %s to %j for a respelling: %s', (before, after, answer) =>
  expect(isRespellingOf(chainOf(before), chainOf(after))).toBe(answer),
);

it('never takes a hook with a replaced word for a respelling', () => {
  const word = fc.oneof(fc.stringMatching(/^[a-z]{1,9}$/), fc.stringMatching(/^[1-9][0-9]{0,4}$/));
  const spelling = fc.constantFrom(
    (words) => words.join('-'),
    (words) => words.join('_').toUpperCase(),
    (words) => `${words.join('_')}__q7Wd2`,
  );
  const attribute = fc.constantFrom('.', '#', 'data-testid=', 'data-kind=');
  fc.assert(
    fc.property(
      fc.uniqueArray(word, { minLength: 2, maxLength: 5 }),
      fc.nat(),
      spelling,
      attribute,
      fc.constantFrom(PRESENCE, TEXT, COUNT),
      ([other, ...rest], place, spell, now, use) => {
        const words = ['hull', ...rest];
        const next = hook(now + spell(words.with(place % words.length, other)));
        const locator = `.${words.join('-')}`;
        fc.pre(other !== 'hull' && other !== 'kind');
        // The whole page has changed its prefix too.
        const onPage = [`${now}${next.value}`, '.zed-menu', '.zed-panel'];
        expect(respellings(locator, onPage, { prefixed: ['kit-menu', 'kit-panel'] })).toEqual([]);
        const facts =
          next.attribute === 'class' ? { classes: [next.value] } : { attributes: { [next.attribute]: next.value } };
        expect(
          whyNotRespelled(...situation({ base: { tag: 'p' }, now: facts, locator, use }).slice(0, 2)),
        ).toBeDefined();
      },
    ),
    { seed: 20261229, numRuns: 2_000 },
  );
});

describe('what a locator mentions', () => {
  const page = {
    texts: ['Week rota', 'Edit profile'],
    roles: [{ role: 'link', name: 'Week rota' }],
    tags: ['a'],
    values: [hook('href=/files/rota')],
  };
  const byRole = (role, name) => [link('getByRole', role, { name })];

  it.each([
    [byRole('link', 'week  ROTA'), [true]],
    [byRole('link', { regex: '^week', flags: 'i' }), [true]],
    [byRole('dialog', 'Edit profile'), [false]],
    [[link('getByText', 'Edit')], [true]],
    [[link('getByText', 'Edit', { exact: true })], [false]],
    [[link('getByText', 'Edit profile', { exact: true })], [true]],
    [
      [link('getByRole', 'link'), link('filter', { hasText: 'Omar' })],
      [true, false],
    ],
    ['a[href^="/files"]', [true, true]],
    ['div > progress', [false]],
    ['//a[@href="/docs/rota"]', [true, false]],
    ['.row#top[data-kind=a][type=button][disabled][aria-busy=true]', []],
    [byTestId('row'), []],
  ])('%j is on the page: %j', (locator, found) =>
    expect(mentionsIn(chainOf(locator), TEST_ID).map((each) => isAmong(each, page))).toEqual(found),
  );

  it('must be on the page if it ever was, and a value else in its code', () => {
    const [name, value] = [byRole('link', 'Admin'), chainOf('[href="/admin"]')].flatMap((each) =>
      mentionsIn(each, TEST_ID),
    );
    expect([name, value].map((each) => mustBeShownLive(each, true))).toEqual(['on-page', 'on-page']);
    expect([name, value].map((each) => mustBeShownLive(each, false))).toEqual([undefined, 'in-code']);
  });
});

describe('a negative check', () => {
  const check = { hooks: [hook('.row')], matchedWhenGreen: [], checkedElsewhere: [], isCondition: false };
  const matched = { matchedWhenGreen: ['.row'] };

  it.each([
    ['live', 'its hook is on the page', matched, ['.row'], []],
    ['live', 'it was checked on what was re-found', { ...matched, checkedElsewhere: ['.row'] }, [], []],
    ['live', 'its hook never matched, and the code has it', {}, [], ['.row']],
    ['live', 'it is a condition whose hook never matched', { isCondition: true }, [], []],
    ['dead', 'its hook used to match, whatever the code has', matched, ['.rows'], ['.row']],
    ['dead', 'its hook never matched, and the code lacks it', {}, [], []],
    ['dead', 'it is a condition whose hook is gone altogether', { ...matched, isCondition: true }, [], []],
  ])('is %s where %s', (state, _, facts, seen, inCode) =>
    expect(deadHookOf({ ...check, ...facts }, seen.map(hook), inCode) ? 'dead' : 'live').toBe(state),
  );

  it.each([
    ['.row', 'style', 'ul .row:hover', true],
    ['.row', 'style', '.row-wide, [data-row]', false],
    ['data-kind=row', 'style', '[data-kind="row"]', true],
    ['data-is-open=', 'script', 'p.dataset.isOpen', true],
    ['.row-wide', 'script', 'const name = "row-wide"', true],
    ['.error', 'script', 'h("p", { className: bad ? "note error" : "note" })', true],
    ['.error', 'script', "p.classList.add('error')", true],
    ['data-testid=error', 'script', '{"data-testid":"error"}', true],
    ['.error', 'script', 'console.error(e); addEventListener("error", f); const error = 1', false],
    ['.error', 'script', 'class A { run() { console.error(e) } }', false],
  ])('finds %s in the %s "%s": %s', (text, kind, code, occurs) =>
    expect(new RegExp(codePatterns(hook(text))[kind], 'u').test(code)).toBe(occurs),
  );

  it('names the parts that a pattern for a test id spells out', () =>
    expect(hooksInPatterns([link('getByTestId', { regex: '^fault-\\d+', flags: '' })], TEST_ID)).toEqual([
      { attribute: TEST_ID, value: 'fault-', partial: true },
    ]));

  it.each([
    [[link('locator', '#crew .row', { hasText: 'Ines' }), link('locator', 'a')], `locator('#crew .row')`],
    [[link('getByRole', 'row'), link('filter', { hasText: 'Ines' })], `getByRole('row')`],
    [[link('locator', '.row'), link('filter', { visible: true })], undefined],
  ])('%j has the outline %s', (chain, outline) =>
    expect(outlineOf(chain) && printChain(outlineOf(chain))).toBe(outline),
  );

  it.each([
    [['if (await tip.isVisible()) await tip.click();', 'await expect(a).toBeVisible();'], true],
    [['while (await more.count()) {', 'await more.click();'], true],
    [['if (await fault.isVisible()) throw new Error("fault");'], false],
    [['if (await fault.isVisible()) {', 'throw new Error("fault");'], false],
    [['if (strict) expect(await fault.count()).toBe(0);'], false],
    [['const shown = await tip.isVisible();'], false],
  ])('%j only chooses a branch: %s', (lines, answer) => expect(onlyChoosesBranch(lines)).toBe(answer));
});
