import { describe, expect, test } from 'vitest';
import { claimsOfKind } from '../../src/match/chain/segment.ts';
import { branchesOf } from '../../src/match/chain/segments.ts';
import { chooseForTrial } from '../../src/match/trial/choose.ts';
import { cluesOf, fingerprintFrom } from '../../src/match/trial/clues.ts';
import { rankForTrial } from '../../src/match/trial/rank.ts';
import { withoutHiddenWords } from '../../src/match/trial/hidden-words.ts';
import { hasRenamedContainer, isPlacedByMarkup, isScreenAsRemembered } from '../../src/match/trial/screen.ts';
import { risksWrongWrite } from '../../src/match/trial/write-risks.ts';
import { asTestedInTrial, withKeptStates } from '../../src/match/trial/written.ts';
import { link, printChain } from '../../src/model/chain.ts';
import { chainOf, CLICK, SCREEN, TEXT } from './facts.js';

const FILL = { action: 'fill', kind: 'action', needs: 'text' };
const control = (role, name, more) => ({ tag: 'button', role, name, text: name, isClickable: true, ...more });
const button = (name, more) => control('button', name, more);
const field = (name, more) => ({ tag: 'input', role: 'textbox', accepts: 'text', name, isClickable: true, ...more });
const text = (shown, classes, more) => ({ tag: 'p', text: shown, classes, ...more });
const byRole = (role, name) => [link('getByRole', role, { name })];
const BYSTANDERS = ['Help', 'Imprint', 'Language', 'Feedback'].map((name) => button(name));

/** Ranks `elements` for a broken locator. `was` is the remembered element, if there is one. */
function trial(locator, elements, { use = CLICK, was, effect, asserted = [], matches, ...sources } = {}) {
  const [broken] = branchesOf(chainOf(locator));
  const clues = cluesOf(broken, {
    testIdAttribute: 'data-testid',
    names: [],
    replacements: [],
    classes: [],
    ...sources,
  });
  const fingerprint = was ? { ...was, screen: SCREEN } : fingerprintFrom(clues, SCREEN);
  const sought = { fingerprint, use, broken: matches ? [] : broken, clues, hasMemory: !!was, asserted, variants: [] };
  const candidates = elements.map((element, ref) => ({ ref, ...element }));
  const ranked = rankForTrial(sought, { screen: SCREEN, candidates, remainingTexts: [] });
  const { outcome, triable = [] } = chooseForTrial(ranked, sought, effect);
  const of = (ref) => ranked.find(({ candidate }) => candidate.ref === ref);
  return {
    outcome,
    tried: triable.map(({ candidate }) => candidate.ref),
    first: triable[0],
    of,
    broken,
    clues,
    ranked,
    sought,
  };
}

describe('without memory, a candidate is found', () => {
  test.each([
    ['by the words of a hook, in its name', '#publish-btn', button('Publish'), {}, 'words'],
    [
      'by the words of a hook, in another hook',
      '.rota-export',
      button('', { classes: ['Rota_export__x8f2k'] }),
      {},
      'words',
    ],
    ['by a word of the address, beside one of its own', '#rota_publish', button('Publish'), {}, 'words'],
    ['by some of the words', '#draft_publish', button('Publish'), {}, 'guess'],
    ['by words that were one', '#login', button('Log in'), {}, 'words'],
    ['by a name that has grown', byRole('link', 'Shifts'), button('Shifts this week'), {}, 'words'],
    ['by a synonym', byRole('button', 'Sign out'), button('Log out'), {}, 'guess'],
    ['by its variable', '#b17x', button('Swap shift'), { names: ['swapShiftButton'] }, 'guess'],
    [
      'by the commit that replaced its hook',
      '#go',
      button('Onwards', { attributes: { id: 'step' } }),
      { replacements: [{ old: 'go', new: 'step', commit: 'a1b2c3d', file: 'app.js' }] },
      'commit',
    ],
  ])('%s', (_, locator, element, sources, backing) => {
    const { tried, first } = trial(locator, [element, ...BYSTANDERS], sources);
    expect({ tried, backing: first?.backing }).toEqual({ tried: [0], backing });
  });

  test('by the kind of the action, where few elements could take it', () => {
    expect(trial('#q', [field('Find'), ...BYSTANDERS], { use: FILL }).tried).toEqual([0]);
    expect(trial('#q', BYSTANDERS).outcome).toBe('no-candidate');
  });

  test('and the commit outranks the words, and is named', () => {
    const replacements = [{ old: 'save-btn', new: 'profile-keep', commit: 'a1b2c3d', file: 'app.js' }];
    const { tried, first } = trial('.save-btn', [button('Save'), button('Keep', { classes: ['profile-keep'] })], {
      replacements,
    });
    expect(tried).toEqual([1]);
    expect(first.evidence).toContain('`save-btn` became `profile-keep` in a1b2c3d');
  });

  test('and a prefix that many classes share is no word of the element', () => {
    const classes = ['row', 'card', 'tag', 'menu', 'tab', 'list', 'form', 'icon'].map((name) => `kit-${name}`);
    expect(trial('.kit-pager-next', [], { classes }).clues.words).toEqual(['pager', 'next']);
    expect(trial('.kit-pager-next', [], { classes: classes.slice(4) }).clues.words).toEqual(['kit', 'pager', 'next']);
  });
});

describe('the writes after a guess', () => {
  const areStopped = (locator, element, { was, effect, names = [] } = {}) => {
    const { first, broken, clues } = trial(locator, [element], { was, effect, names, use: element.accepts && FILL });
    const sought = { fingerprint: was, broken, clues, hasMemory: !!was, variants: [] };
    return risksWrongWrite({ ...first, isClear: true, effect }, sought);
  };
  const filled = (name) => ({ was: field(name), effect: { change: { field: 'value' } } });

  test.each([
    ['a name that says more than the written one', byRole('button', 'Delete'), button('Delete rota')],
    ['a name that says more than the hook', '#reset-btn', button('Reset database')],
    ['a name and a hook that both say more', '.delete', button('Delete rota', { classes: ['delete-rota'] })],
    ['the same command in another card', '#early-shift .drop', button('Drop', { hooksAbove: ['div late-shift'] })],
    ['a link in another card', '#early-shift .edit', control('link', 'Edit', { hooksAbove: ['div late-shift'] })],
    ['a field with another name', '#nick', field('New owner'), filled('Nickname')],
    ['a field whose name lost a word', '#mail', field('Email'), filled('Billing email')],
  ])('are stopped for %s', (_, ...given) => expect(areStopped(...given)).toBe(true));

  test.each([
    ['the words of the hook', '#publish-btn', button('Publish')],
    ['words that were one', '#login', button('Log in')],
    ['a respelled hook', '#save-btn', button('Save changes', { attributes: { id: 'save-button' } })],
    ['words that the test has too', '#swap', button('Swap shift'), { names: ['swapShiftButton'] }],
    ['a link whose name has grown', byRole('link', 'Shifts'), control('link', 'Shifts this week')],
    ['a respelled container', '#early-shift .drop', button('Drop', { hooksAbove: ['li earlyShift'] })],
    ['a field with its remembered name', '#mail', field('Email'), filled('Email')],
  ])('go through for %s', (_, ...given) => expect(areStopped(...given)).toBe(false));
});

test('the page as a whole is never clicked in place of a control', () => {
  expect(trial('#reset', [{ tag: 'body', text: 'Rota Reset' }]).outcome).toBe('no-candidate');
});

test('the words of a private value in a locator are not told one by one', () => {
  const [locator, shown] = ['Otter-plums7', '{{typed}}'].map((key) => chainOf(`[data-key="${key}"]`));
  const told = 'known by "key", "otter", "plum", "7"';
  expect(withoutHiddenWords(told, locator, shown)).toBe('known by "key", "…"');
  expect(withoutHiddenWords(told, locator, locator)).toBe(told);
});

describe('a candidate is ruled out', () => {
  const CHECKED = { action: 'toBeChecked', kind: 'check' };
  test.each([
    ['by a conflicting name', byRole('button', 'Publish rota'), button('Unpublish rota'), CLICK, 'name-conflicts'],
    ['by the opposite of a hook', '#shares-buy', button('Sell shares'), CLICK, 'name-conflicts'],
    ['by the opposite outcome', '.toast-error', text('Done', ['toast-success']), TEXT, 'state-differs'],
    ['by the number of another record', '#order-17', button('Order 18'), CLICK, 'value-missing'],
    [
      'by another position',
      [link('locator', '.shift'), link('first')],
      button('Shift', { position: { fromStart: 1 } }),
      CLICK,
      'position-differs',
    ],
    ['where it takes no text', '#note', button('Note'), FILL, 'cannot-act'],
    ['where it is disabled', '#publish', button('Publish', { disabled: true }), CLICK, 'cannot-act'],
    ['where it has no tick to check', '#terms', text('Terms'), CHECKED, 'cannot-act'],
  ])('%s', (_, locator, element, use, veto) => {
    const { outcome, of } = trial(locator, [element], { use });
    expect({ outcome, veto: of(0).veto }).toEqual({ outcome: 'no-candidate', veto });
  });

  test('where its kin has the state that the locator names', () => {
    const tabs = [control('tab', 'Active'), control('tab', 'Past', { declaredStates: ['[aria-selected="true"]'] })];
    expect(trial('.tab-active', tabs, { use: TEXT, asserted: ['Active'] }).tried).toEqual([1]);
  });

  test('where it is another entry of a list whose entries are their own names', () => {
    const entry = (name) => button(name, { classes: ['person'], item: { texts: [name], own: true } });
    expect(trial('#ines', [entry('Omar')], { was: entry('Ines') }).of(0).veto).toBe('another-item');
    expect(trial('#ines', [button('Ines')], { was: entry('Ines') }).tried).toEqual([0]);
  });

  test('where it is in another row', () => {
    const inRow = (name) => button('Remove', { item: { texts: [name], outline: 'tr' } });
    expect(trial('.del', [inRow('Omar')], { was: inRow('Ines') }).of(0).veto).toBe('another-item');
  });
});

describe('a widget of another library', () => {
  const inRow = { item: { texts: ['Ines'], outline: 'tr' } };
  const entry = (more) => control('menuitem', 'Remove', { rolesAbove: ['menu'], ...more });

  test("may draw a row's menu outside the row, if the last action opened it", () => {
    const tried = (element) => trial('.remove', [element], { was: button('Remove', inRow) }).tried;
    expect(tried(entry({ isNew: true }))).toEqual([0]);
    expect(trial('.remove', [entry({ isNew: true })], { was: button('Remove', inRow) }).first.doubts).not.toEqual([]);
    expect(tried(entry({}))).toEqual([]);
    expect(tried(entry({ isNew: true, item: { texts: ['Omar'], outline: 'tr' } }))).toEqual([]);
  });

  test('may give every page the class `active`, and declare the current one', () => {
    const pages = [undefined, ['[aria-current="page"]']].map((declaredStates, index) =>
      button(`${index + 1}`, { classes: ['pager-item', 'kit-active'], declaredStates }),
    );
    expect(trial('.pager-item.active', pages, { use: TEXT, asserted: ['1'] }).tried).toEqual([1]);
  });

  test('may put the word of a message on the box around its field', () => {
    const box = { tag: 'div', classes: ['field-error'], control: { role: 'textbox' } };
    expect(trial('.field-error', [box, text('Required', ['error'])], { use: TEXT }).tried).toEqual([1]);
  });

  test('is doubted where it has made a text field of a date field', () => {
    const was = field('Due', { attributes: { type: 'date' } });
    expect(trial('#due', [field('Due')], { use: FILL, was }).first.doubts).toEqual(['state-differs']);
  });

  test('has one field, not a field and its label', () => {
    const label = { tag: 'label', text: 'Rate', accepts: 'text', control: { role: 'textbox', name: 'Rate' } };
    const use = { action: 'toHaveValue', kind: 'check' };
    expect(trial('#rate', [label, field('Rate')], { use }).tried).toEqual([1]);
  });

  test('may move a column, which keeps its header', () => {
    const cell = (column, more) => ({ tag: 'td', role: 'cell', column, ...inRow, ...more });
    const third = [link('locator', '.rota td'), link('nth', 2)];
    const cells = ['Ward', 'Hours'].map((column) => cell(column, { rank: { fromStart: 1 } }));
    expect(trial(third, cells, { use: TEXT, was: cell('Hours') }).tried).toEqual([1]);
  });

  test.each([
    ['date', 0],
    ['password', 1],
  ])('need not keep [type=%s]: %i conditions are left', (type, count) => {
    const [broken] = branchesOf(chainOf(`input[type="${type}"]`));
    expect(claimsOfKind(asTestedInTrial(broken, true), 'state')).toHaveLength(count);
  });
});

test('a doubt lowers the rank, and does not end the search', () => {
  const was = button('Publish', { dialog: 'Rota' });
  const moved = button('Publish');
  expect(trial('#go', [moved], { was })).toMatchObject({ tried: [0], first: { doubts: ['another-dialog'] } });
  expect(trial('#go', [moved, was], { was }).tried[0]).toBe(1);
});

test('a whole name is clearly ahead of a longer one', () => {
  const { tried, of } = trial(byRole('button', 'Save'), [button('Save as'), button('Save')]);
  expect(tried[0]).toBe(1);
  expect(of(0).score).toBeLessThan(0.9 * of(1).score);
});

test('a role counts as a word, and the one new message may be the subject of a check of text', () => {
  const check = (locator, more) => trial(locator, [text('Done', [], more)], { use: TEXT, asserted: ['Done'] }).tried;
  expect(check('.status-line', { role: 'status' })).toEqual([0]);
  expect(check('.flash', { announced: true, isNew: true })).toEqual([0]);
  expect(check('.flash', { announced: true })).toEqual([]);
});

test('a live region without a message ranks below one that has one', () => {
  const regions = [
    text('', [], { role: 'status', announced: true }),
    text('No room', [], { role: 'alert', announced: true, ariaHidden: true }),
  ];
  expect(trial('.toast', regions, { use: TEXT, asserted: ['Booked'] }).tried).toEqual([1]);
});

test('what every row has ranks below what stands alone, where the locator names no row', () => {
  const inRow = (name) => button('Export', { item: { texts: [name] } });
  const { tried, of } = trial('.export', [inRow('Ines'), inRow('Omar'), button('Export')]);
  expect([tried[0], of(0).doubts]).toEqual([2, ['another-item']]);
});

test('half of a test id is a lead, unless it only repeats the role', () => {
  const tried = (old, testId) =>
    trial([link('getByTestId', old)], [button('Ines', { attributes: { testId } }), ...BYSTANDERS]).tried;
  expect(tried('user-menu', 'account-menu')).toEqual([0]);
  expect(tried('user-button', 'print-button')).toEqual([]);
});

test('a role of another family is a doubt, and a weak guess is not worth a run after a candidate that keeps the words', () => {
  expect(trial(byRole('button', 'Find'), [field('Find')]).first.doubts).toEqual(['role-differs']);
  expect(trial('#export-rota', [button('Export rota'), button('Print rota')]).tried).toEqual([0]);
});

test('a check that named a test id goes to the widget that has one, if its text allows', () => {
  const card = text('Open shifts 4', [], { attributes: { testId: 'kpi' }, hooksInside: ['count'] });
  const elements = [card, text('4', ['shift-count'], { inside: [0] })];
  const tried = (use) => trial([link('getByTestId', 'shift-count')], elements, { use, asserted: ['4'] }).tried;
  expect([tried({ ...TEXT, partial: ['4'] }), tried(TEXT)]).toEqual([[0], [1]]);
});

test('the button that submits a form is told from a link and a heading of its name', () => {
  const elements = [
    control('link', 'Sign in'),
    { tag: 'h1', role: 'heading', name: 'Sign in' },
    button('Sign in', { submitsForm: true }),
  ];
  expect(trial('#login-submit', elements)).toMatchObject({ tried: [2], first: { backing: 'words' } });
});

test('a click goes to the control, unless only its part has the words', () => {
  const part = (name) => ({ tag: 'span', hostRole: 'link', classes: [name], inside: [0], isNew: true });
  expect(trial('#rota', [control('link', 'Rota 2'), part('rota')]).tried).toEqual([0]);
  expect(trial('.close', [control('link', 'Rota', { hooksInside: ['close'] }), part('close')]).tried).toEqual([1]);
});

test('another entry of a menu is no stand-in for one that is gone', () => {
  const entries = ['Edit', 'Share'].map((name) => control('menuitem', name, { classes: ['menu-entry'] }));
  const locator = [link('locator', '.menu-entry', { hasText: 'Duplicate' })];
  expect(trial(locator, entries, { names: ['menuEntry'] }).outcome).toBe('no-candidate');
});

test('a lesser candidate is no stand-in for the element itself, which is disabled', () => {
  const elements = [button('Publish rota', { disabled: true }), button('Print rota')];
  expect(trial('#publish-rota', elements).outcome).toBe('no-candidate');
});

test('a click may have several candidates, but neither a value nor a write goes to one of two alike', () => {
  expect(trial('.more', [button('More shifts'), button('More staff')]).tried).toHaveLength(2);
  expect(trial('#name', [field('First name'), field('Last name')], { use: FILL }).outcome).toBe('ambiguous');
  expect(trial('.remove', [button('Remove'), button('Remove')]).outcome).toBe('ambiguous');
});

describe('a check never chooses its subject by the asserted value', () => {
  const check = (elements) => trial('.order-total', elements, { use: TEXT, asserted: ['54 pounds'] });

  test('it gets the one subject that the locator speaks for', () => {
    expect(check([text('0 pounds', ['Order_total']), text('54 pounds', ['order-note'])]).tried).toEqual([0]);
  });

  test('two subjects that differ only in their value are equal, and neither is tried', () => {
    const { outcome, of } = check([text('Order total 54 pounds'), text('Order total 60 euros')]);
    expect(of(0).score).toBe(of(1).score);
    expect(outcome).toBe('ambiguous');
  });

  test('a word of the locator does not count where it is the value', () => {
    expect(trial('.paid', [text('Paid')], { use: TEXT, asserted: ['Paid'] }).outcome).toBe('no-candidate');
  });

  test('of two that its own locator matches, it gets neither', () => {
    const twice = [text('Ines', ['guest']), text('Ines', ['guest'])];
    expect(trial('.guest', twice, { use: TEXT, matches: true }).outcome).toBe('ambiguous');
  });

  test('a caption is not the value that it labels', () => {
    expect(check([text('Order total'), text('0 pounds', [], { label: 'Order total' })]).tried).toEqual([1]);
  });
});

test('of a bare box and the alert around it, the alert is taken', () => {
  const elements = [
    { tag: 'div', role: 'alert', text: 'Saved', announced: true },
    text('Saved', ['message'], { inside: [0] }),
  ];
  expect(trial('.message', elements, { use: TEXT, asserted: ['Saved'] }).tried).toEqual([0]);
});

test.each([
  [{ role: 'tab', declaredStates: ['[aria-selected="true"]'] }, `and(getByRole('tab', { selected: true }))`],
  [{ declaredStates: ['[aria-current="page"]'] }, `and(locator('[aria-current="page"]'))`],
  [{ classes: ['is-active'] }, `and(locator('.is-active'))`],
])('a state that a check names is asked of the new subject too: %j', (element, asked) => {
  const { broken, clues } = trial('.pager-active', []);
  const { baseClaims } = withKeptStates(broken[0], { tag: 'a', ...element }, clues);
  expect(printChain([baseClaims.at(-1).link])).toBe(asked);
});

test('a screen is as remembered while it keeps its address, its heading and most of its classes', () => {
  const remembered = { screen: SCREEN, lookAlikes: [{ classes: ['bar', 'tool'] }] };
  const isSame = (screen, classes) =>
    isScreenAsRemembered(remembered, [], { screen: { ...SCREEN, ...screen }, classes });
  expect(isSame({}, ['bar', 'tool'])).toBe(true);
  expect([isSame({ path: '/login' }, ['bar']), isSame({ heading: 'Oops' }, ['bar']), isSame({}, ['new'])]).toEqual([
    false,
    false,
    false,
  ]);
});

test.each([
  ['in a container that keeps some words', '.shift-notes-box b:has-text("Late")', {}, true],
  ['in another container', '.shift-notes-box b:has-text("Late")', { hooksAbove: ['legend'] }, false],
  ['hidden', '.shift-notes-box b:has-text("Late")', { hidden: true }, false],
  ['not the same', '.shift-notes-box b:has-text("Swapped")', {}, false],
  ['in the neighbour of a numbered record', '#notes-7 b:has-text("Late")', {}, false],
  ['in the neighbour of a named record', '.notes:has-text("Ada") b:has-text("Late")', {}, false],
])("a container counts as renamed, or not, where the locator's text is %s", (_, locator, more, isRenamed) => {
  const now = { tag: 'b', text: 'Late', hooksAbove: ['shift-notes-view'], ...more };
  const { ranked, sought } = trial(locator, [now], { use: TEXT, was: { tag: 'b', text: 'Late' } });
  expect(hasRenamedContainer(ranked, sought)).toBe(isRenamed);
});

test.each([
  ['a place among repeated items', { position: { fromStart: 1 } }, false],
  ['a place among elements of its make', { position: { fromStart: 0 }, rank: { fromStart: 1 } }, false],
  ['a count of nested matches', { position: { fromStart: 0 }, rank: { fromStart: 0 } }, true],
])('a written position rests on the markup, or not, where it was %s', (_, place, isByMarkup) => {
  const second = [link('locator', 'span:has-text("Late")'), link('nth', 1)];
  const { sought } = trial(second, [], { use: TEXT, was: { tag: 'span', text: 'Late', ...place } });
  expect(isPlacedByMarkup(sought)).toBe(isByMarkup);
});

test.each([
  ['is the only one with it', 'print-view', 0],
  ['shares it with another', 'fold-drawer', 1],
])('a nameless control ranks by a remembered attribute value, or not, where it %s', (_, rivalValue, first) => {
  const nameless = (value, classes) => button('', { attributes: { 'data-widget': value }, classes });
  const elements = [nameless('folddrawer'), nameless(rivalValue, ['panel-help'])];
  const was = button('Show less', { attributes: { 'data-toggle': 'fold-drawer' } });
  const { ranked } = trial('.panel-switch', [...elements, ...BYSTANDERS], { was });
  expect(ranked[0].candidate.attributes).toEqual(elements[first].attributes);
});
