import { expect, test } from 'vitest';
import { classKind } from '../../src/locators/class-kinds.js';
import { Ranking } from '../../src/locators/ranking.js';
import { link, printChain } from '../../src/model/chain.js';

const use = (facts = {}) => ({ tags: 1, family: [], familyShare: 0.1, isInText: false, declarations: [], ...facts });
const family = (prefix) => ['list', 'row', 'title', 'price', 'footer', 'note'].map((part) => `${prefix}-${part}`);
const css = (selector) => [link('locator', selector)];
const role = (name, options?) => [link('getByRole', name, ...(options ? [options] : []))];

test.each([
  ['total', use({ declarations: ['font-weight: bold'] }), 'meaningful'],
  ['error', use({ declarations: ['color: var(--error)'] }), 'meaningful'],
  ['basket-row', use({ family: family('basket'), isInText: true }), 'meaningful'],
  ['zed-row', use({ family: ['zed-row', 'zed-list'] }), 'meaningful'],
  ['zed-row', use({ family: family('zed') }), 'library'],
  ['el-row', use({ family: family('el'), isInText: true }), 'library'],
  [
    'ZedRow-root',
    use({ family: family('Zed').map((name) => name.replace(/-./, (s) => s[1].toUpperCase())) }),
    'library',
  ],
  ['text-center', use({ declarations: ['text-align: center'] }), 'styling'],
  ['w-full', use({ declarations: ['width: 100%'] }), 'styling'],
  ['rounded', use({ tags: 4 }), 'styling'],
  ['mt-4', undefined, 'styling'],
  ['Cart_total__*', undefined, 'generated'],
  ['Cart_total__x8f2k', undefined, 'generated'],
  ['tab-active', undefined, 'state'],
  ['field-has-value', undefined, 'state'],
])('the class %s, used as %j, is %s', (name, evidence, kind) => expect(classKind(name, evidence)).toBe(kind));

const classes = Object.fromEntries(['zed-row', 'zed-title'].map((name) => [name, use({ family: family('zed') })]));

test.each([
  [css('.line'), [...css('ul'), link('first')], 'position'],
  [[...css('.line'), link('first')], [...role('listitem'), link('first')], undefined],
  [css('.line'), css('[data-index="2"]'), 'position'],
  [css('.line'), [link('getByTestId', 'line-2')], 'position'],
  [css('#row-2'), [link('getByTestId', 'line-2')], undefined],
  [css('.line'), css('.open'), 'state'],
  [css('.line'), css('[data-state="closed"]'), 'state'],
  [css('.line'), css('[data-busy="true"]'), 'state'],
  [css('.line.completed'), css('.entry.is-done'), undefined],
  [css('.line'), css('[class*="Cart_line__"]'), 'generated'],
  [css('.line'), css('.zed-row'), 'library'],
  [css('.line'), [...css('.zed-row'), ...role('button', { name: 'Save' })], 'library'],
  [css('.zed-line'), css('.zed-title'), undefined],
  [css('.old-row'), css('.zed-row'), undefined],
  [css('.old-row'), css('.zed-title'), 'library'],
  [css('.value'), [link('getByTitle', 'Large')], 'asserted-text'],
  [css('.value'), css('.size-large'), 'asserted-text'],
  [css('.value'), [...role('row'), link('filter', { hasText: 'large' }), ...role('cell')], 'asserted-text'],
  [css('.value'), [link('getByLabel', 'Larger pots')], undefined],
  [css('.large'), [link('getByTestId', 'large')], undefined],
])('in place of %j, %j has the flaw %s', (written, chain, flaw) =>
  expect(new Ranking({ written, classes, asserted: ['Large'] }).flawOf(chain)).toBe(flaw),
);

test('a check that something is there needs more than a tag, unless it keeps a filter', () => {
  const filter = link('filter', { hasText: 'Saved' });
  const ranking = new Ranking({ written: [...css('.toast'), filter], isPresenceCheck: true });
  expect(ranking.flawOf(css('p'))).toBe('says-nothing');
  expect(ranking.flawOf([...css('p'), filter])).toBeUndefined();
});

const WAYS = {
  testId: [link('getByTestId', 'keep')],
  name: role('button', { name: 'Save' }),
  text: [link('getByText', 'Save')],
  class: css('.keeper'),
  successor: css('.save-control'),
  attribute: css('[data-cy="keep"]'),
  tag: css('button'),
  variant: css('.btn-primary'),
};

test.each([
  [css('#go'), 'testId name text class successor attribute tag variant'],
  [css('.save-btn'), 'successor testId name text class attribute tag variant'],
  [css('[data-cy="save"]'), 'attribute testId name text class successor tag variant'],
  [[link('getByText', 'Store')], 'text testId name class successor attribute tag variant'],
  [role('button', { name: 'Store' }), 'name testId text class successor attribute tag variant'],
])('the order in place of %j', (written, order) => {
  const ranking = new Ranking({ written, classLists: [['btn', 'btn-primary', 'keeper', 'save-control']] });
  const names = Object.keys(WAYS).sort((a, b) => ranking.rankOf(WAYS[a]) - ranking.rankOf(WAYS[b]));
  expect(names.join(' ')).toBe(order);
});

test('a class that the others only extend is no variant', () => {
  const ranking = new Ranking({ written: css('.chosen'), classLists: [['picker-text', 'picker-text-filled']] });
  const [stem, tag, variant] = ['.picker-text', 'div', '.picker-text-filled'].map((each) => ranking.rankOf(css(each)));
  expect([stem < tag, tag < variant]).toEqual([true, true]);
});

test('a name in a container comes before a class alone, and the better container first', () => {
  const ranking = new Ranking({ written: css('#go') });
  const best = [WAYS.name, [...WAYS.testId, ...WAYS.name], [...css('form'), ...WAYS.name], WAYS.class];
  const sorted = best.toReversed().sort((a, b) => ranking.rankOf(a) - ranking.rankOf(b));
  expect(sorted.map((chain) => printChain(chain))).toEqual(best.map((chain) => printChain(chain)));
});
