import { describe, expect, it } from 'vitest';
import { withPresentToken } from '../../src/match/address-token.ts';
import { match } from '../../src/match/match.ts';
import { RULES } from '../../src/match/rules/rules.ts';
import { link } from '../../src/model/chain.ts';
import { BUTTON, CLICK, PRESENCE, SCREEN, situation, TEXT } from './facts.js';

const NAMESAKE = [{}];
const FIRST = [link('locator', '.gone'), link('first')];
const NOTE = { tag: 'p', text: 'Your card was accepted' };
const near = (before, now, more) => ({ was: { near: [before], ...more }, now: { near: [now], ...more } });
const classes = (locator, before, now) => ({ locator, was: { classes: before }, now: { classes: now } });
const address = (before, now, heading = 'Rota') => ({
  was: { screen: { path: before, heading } },
  screen: { path: now, heading },
});

const nameless = (locator, before, now, more) => ({
  base: { tag: 'button', role: 'button', ...more },
  ...classes(locator, before, now),
});
const hrefs = (before, now) => ({ was: { attributes: { href: before } }, now: { attributes: { href: now } } });
const inKit = (prefix) => ({ classes: [`${prefix}-switch`], trail: [`div.${prefix}-field`, `form.${prefix}-form`] });

/** For each rule: what it answers, and when. */
const CASES = {
  anotherLanguage: [
    ['doubt another-language', { was: { screen: { ...SCREEN, language: 'en' } }, screen: { language: 'fr' } }],
    ['nothing', { screen: { language: 'fr' } }],
  ],
  anotherFrame: [
    ['doubt another-frame', { screen: { frame: 'frame' } }],
    ['nothing', {}],
  ],
  anotherScreen: [
    ['doubt another-screen', address('/rota', '/bin')],
    ['doubt another-screen', { screen: { heading: 'Payroll' } }],
    [
      'doubt another-screen',
      { ...address('/t/kwbrzd/rota', '/t/hqmtvx/rota'), screen: { path: '/t/hqmtvx/rota', heading: 'Bin' } },
    ],
    ['doubt another-screen', address('/account/billing', '/account/security')],
    ['doubt another-screen', { ...address('/t/summer/rota', '/t/winter/rota'), writtenInPath: ['summer'] }],
    ['nothing', address('/t/kwbrzd/rota', '/t/hqmtvx/rota')],
    ['nothing', address('/t/:id', '/t/hqmtvxaa')],
    ['nothing', { screen: { heading: 'Team rota' } }],
  ],
  conflictingName: [
    ['veto name-conflicts', { now: { name: 'Unpublish', text: 'Unpublish' } }],
    ['nothing', { now: { name: 'Release', text: 'Release' } }],
  ],
  roleLost: [
    ['doubt role-lost', { locator: [link('getByRole', 'button')], now: { role: undefined } }],
    ['doubt role-lost', { locator: [link('getByRole', 'button')], now: { ariaHidden: true } }],
    ['nothing', { now: { role: undefined } }],
  ],
  wrongKindOfField: [
    ['veto cannot-act', { use: { ...CLICK, needs: 'text' } }],
    ['nothing', { use: { ...CLICK, needs: 'text' }, now: { accepts: 'text' } }],
  ],
  hookWordSwapped: [
    ['doubt hook-swapped', nameless('.escalate-btn', ['escalate-btn'], ['shelve-btn'])],
    ['doubt hook-swapped', nameless('.escalate-btn', ['escalate-btn'], ['shelve-btn'], { icon: ['#a'] })],
    ['doubt hook-swapped', nameless('.escalate', ['escalate'], ['shelve'], { item: { texts: ['Ines'] } })],
    ['doubt hook-swapped', nameless('.kit-switch', ['kit-switch'], ['zed-switch'])],
    ['nothing', { ...nameless('.kit-switch'), was: inKit('kit'), now: inKit('zed') }],
    ['nothing', nameless('.escalate', ['escalate'], ['tool'], { icon: ['#a'] })],
    ['nothing', nameless('.escalate-btn', ['escalate-btn'], ['btn-escalate-large'])],
    ['nothing', nameless('.sales-chart', ['sales-chart'], ['Chart_root'])],
    ['nothing', nameless('.escalate-btn', ['escalate-btn'], ['shelve-btn'], { attributes: { testId: 'raise' } })],
    ['nothing', classes('.escalate-btn', ['escalate-btn'], ['shelve-btn'])],
  ],
  leadsElsewhere: [
    ['doubt link-differs', hrefs('/rota', '/rota/wipe')],
    ['nothing', { ...hrefs('/rota', '/rota/wipe'), use: PRESENCE }],
    ['nothing', hrefs('/rota', '/rota')],
    [
      'nothing',
      {
        ...hrefs('/t/kwbrzd/help', '/t/hqmtvx/help'),
        was: { attributes: { href: '/t/kwbrzd/help' }, screen: { path: '/t/kwbrzd' } },
        screen: { path: '/t/hqmtvx' },
      },
    ],
  ],
  anotherDialog: [
    ['doubt another-dialog', { was: { dialog: 'Leave the team?' }, now: { dialog: 'Wipe everything?' } }],
    ['doubt another-dialog', { was: { dialog: 'Remove rota' }, now: { dialog: 'Remove rota and staff' } }],
    ['doubt another-dialog', { now: { dialog: '' } }],
    ['doubt another-dialog', { was: { dialog: 'Share rota' }, now: { dialog: '' }, others: NAMESAKE }],
    ['nothing', { was: { dialog: 'Share rota' }, now: { dialog: '' } }],
  ],
  anotherRecord: [
    ['veto another-item', { was: { item: { texts: ['Ines'] } }, now: { item: { texts: ['Omar'] } } }],
    ['doubt unidentifiable', { was: { item: { texts: [], vague: true } } }],
    ['nothing', { was: { item: { texts: ['Ines Mota'] } }, now: { item: { texts: ['Ines', 'Mota'] } } }],
  ],
  joinedRecord: [
    ['doubt another-item', { now: { item: { texts: ['Omar'] } } }],
    ['nothing', { was: { near: ['Omar'] }, now: { item: { texts: ['Omar'] } } }],
  ],
  rememberedLookAlike: [
    [
      'veto look-alike',
      {
        was: { lookAlikes: [{ ...BUTTON, name: 'Preview', text: 'Preview' }] },
        now: { name: 'Preview', text: 'Preview' },
      },
    ],
    ['nothing', { was: { lookAlikes: [{ ...BUTTON, name: 'Preview', text: 'Preview' }] } }],
  ],
  anotherSection: [
    ['doubt another-section', { was: { sections: ['Billing'] }, now: { sections: ['Shipping'] } }],
    ['doubt another-section', { was: { sections: ['Billing'] }, screen: { headings: ['Billing'] } }],
    ['doubt another-section', { was: { sections: ['Billing'] }, others: NAMESAKE }],
    [
      'doubt another-section',
      { was: { sections: ['Billing'] }, now: { sections: ['Billing details'] }, others: NAMESAKE },
    ],
    ['nothing', { was: { sections: ['Billing'] } }],
    ['nothing', { was: { sections: ['Billing'] }, now: { sections: ['Billing details'] } }],
  ],
  anotherColumn: [
    ['doubt another-column', { was: { column: 'In stock' }, now: { column: 'Ordered' } }],
    ['nothing', { was: { column: 'In stock' }, now: { column: 'IN STOCK' } }],
  ],
  otherSurroundings: [
    ['veto other-surroundings', near('Remove Ines from the team', 'Remove Omar from the team', { dialog: '' })],
    ['doubt other-surroundings', near('Remove Ines from the team', 'Remove Omar from the team')],
    ['doubt other-surroundings', near('Ines', 'Omar')],
    ['doubt other-surroundings', near('Nobody is told about it', 'Your data will be lost', { dialog: '' })],
    [
      'doubt other-surroundings',
      { ...near('Nobody is told about it', 'Drafts stay private for now'), others: NAMESAKE },
    ],
    ['nothing', near('Nobody is told about it', 'Drafts stay private for now')],
    ['nothing', { was: { near: ['Nobody is told about it'] } }],
  ],
  positionDiffers: [
    [
      'veto position-differs',
      { locator: FIRST, was: { position: { fromStart: 0 } }, now: { position: { fromStart: 1 } } },
    ],
    [
      'nothing',
      { locator: FIRST, was: { position: { fromStart: 0 } }, now: { position: { fromStart: 0, fromEnd: 4 } } },
    ],
  ],
  rankDiffers: [
    ['veto position-differs', { locator: FIRST, was: { rank: { fromStart: 0 } }, now: { rank: { fromStart: 2 } } }],
    [
      'nothing',
      {
        locator: FIRST,
        was: { rank: { fromStart: 0 } },
        now: { rank: { fromStart: 2 }, rankInScope: { fromStart: 0 } },
      },
    ],
  ],
  oneOfTwoClassesGone: [
    ['doubt state-differs', classes('.line.idle', ['line', 'idle'], ['line', 'engaged'])],
    ['doubt state-differs', { locator: '.line.idle button', now: { ancestorStates: ['line'] } }],
    ['nothing', classes('.line.idle', ['line', 'idle'], ['phone', 'free'])],
    ['nothing', { ...classes('.line.idle', ['line', 'idle'], ['line', 'Idle']), respelled: true }],
  ],
  classStaysOnOthers: [
    ['doubt state-differs', { ...classes('.idle', ['idle'], ['engaged']), others: [{ classes: ['idle'] }] }],
    ['nothing', { ...classes('.idle', ['idle'], ['engaged']), others: [{ classes: ['engaged'] }] }],
  ],
  recordLeftItsClass: [
    ['doubt state-differs', { locator: 'tr.late button', was: { trail: ['td', 'tr.late'] }, classesInCode: ['late'] }],
    ['nothing', { locator: 'tr.late button', was: { trail: ['td', 'tr.late'] } }],
    ['nothing', { locator: '.bar button', was: { trail: ['div.bar'] }, classesInCode: ['bar'] }],
  ],
  testIdRenumbered: [
    ['doubt state-differs', { locator: [link('getByTestId', 'shift-9')], now: { attributes: { testId: 'shift-10' } } }],
    ['nothing', { locator: [link('getByTestId', 'shift-9')], now: { attributes: { testId: 'turn-9' } } }],
    ['nothing', { locator: '#field-9', now: { attributes: { id: 'field-10' } } }],
  ],
  hookTurnedOpposite: [
    ['doubt state-differs', classes('.mail-unread', ['mail-unread'], ['mail-read'])],
    ['nothing', classes('.mail-unread', ['mail-unread'], ['letter-unread'])],
  ],
  restDiffers: [
    [
      'veto rest-differs',
      { base: NOTE, use: { ...TEXT, partial: ['accepted'] }, now: { text: 'Your card was not accepted' } },
    ],
    [
      'doubt rest-differs',
      { base: NOTE, use: { ...TEXT, partial: ['accepted'] }, now: { text: 'Your voucher was accepted' } },
    ],
    ['nothing', { base: NOTE, use: { ...TEXT, partial: ['accepted'] } }],
  ],
  classDropped: [
    ['doubt class-dropped', classes('.paid', ['task', 'paid'], ['task'])],
    ['doubt class-dropped', { locator: '.paid button', was: { trail: ['li.task.paid'] }, now: { trail: ['li.task'] } }],
    ['nothing', classes('.paid', ['task', 'paid'], ['task', 'settled'])],
  ],
  dataDiffers: [
    ['doubt state-differs', { locator: '[data-sea=glassy]', now: { attributes: { 'data-sea': 'choppy' } } }],
    ['doubt state-differs', { locator: '[data-sea=glassy]' }],
    ['nothing', { locator: '[data-sea=glassy]', now: { attributes: { 'data-water': 'glassy' } } }],
    ['nothing', { locator: '[data-action=publish]' }],
  ],
  postedUnderAnotherName: [
    [
      'doubt field-renamed',
      { was: { attributes: { name: 'port' } }, now: { attributes: { name: 'quay' }, isPosted: true } },
    ],
    ['nothing', { was: { attributes: { name: 'port' } }, now: { attributes: { name: 'port' }, isPosted: true } }],
    ['nothing', { was: { attributes: { name: 'port' } }, now: { attributes: { name: 'quay' } } }],
  ],
  liveValueMissing: [
    ['doubt value-missing', { values: ['4711'] }],
    ['nothing', { values: ['4711'], now: { item: { texts: ['Order 4711'] } } }],
  ],
  unreadableSelector: [
    ['doubt unidentifiable', { locator: 'engine=thing' }],
    ['nothing', {}],
  ],
  unidentifiable: [
    [
      'doubt unidentifiable',
      { base: { tag: 'div' }, use: PRESENCE, ...classes('.sales-chart', ['sales-chart'], ['sales-spinner']) },
    ],
    ['nothing', { base: { tag: 'div' }, use: PRESENCE, ...classes('.sales-chart', ['sales-chart'], ['Chart_root']) }],
  ],
};

it('has cases for every rule', () =>
  expect(Object.keys(CASES).toSorted()).toEqual(RULES.map(({ name }) => name).toSorted()));

describe.each(RULES.filter(({ name }) => name in CASES).map((rule) => [rule.name, rule]))('%s', (name, rule) => {
  it.each(CASES[name])('gives %s for %j', (answer, given) => {
    const objection = rule(...situation(given));
    expect(objection ? `${objection.veto ? 'veto' : 'doubt'} ${objection.reason}` : 'nothing').toBe(answer);
  });
});

describe('ranking', () => {
  const matchIn = (given) => match(...situation(given).slice(1));

  it('prefers a namesake without a doubt', () => {
    const result = matchIn({
      was: { sections: ['Billing'] },
      now: { sections: ['Shipping'] },
      others: [{ sections: ['Billing'] }],
    });
    expect(result).toMatchObject({ outcome: 'found', best: { candidate: { ref: 2 }, doubts: [] } });
  });

  it('offers one with a doubt where there is no other', () => {
    const result = matchIn({ was: { sections: ['Billing'] }, now: { sections: ['Shipping'] } });
    expect(result).toMatchObject({ outcome: 'found', best: { doubts: ['another-section'] } });
  });

  it('does not offer what has another name and another place', () => {
    const result = matchIn({
      was: { sections: ['Billing'] },
      now: { sections: ['Shipping'], name: 'Publish it', text: 'Publish it' },
    });
    expect(result).toMatchObject({ outcome: 'none', reason: 'another-section' });
  });

  it('doubts a namesake while another element has the remembered id', () => {
    const id = { attributes: { id: 'publish' } };
    const result = matchIn({ was: id, others: [{ ...id, tag: 'p', role: undefined, name: undefined, text: 'Soon' }] });
    expect(result).toMatchObject({ best: { doubts: ['identity-elsewhere'] } });
  });

  it.each([
    ['ambiguous', { others: NAMESAKE }],
    ['cannot-act', { now: { disabled: true } }],
    ['no-candidate', { now: { tag: 'img', role: 'img', name: 'Logo', text: undefined } }],
  ])('refuses with %s', (reason, given) => expect(matchIn(given)).toMatchObject({ reason }));
});

it("expects this run's token in a remembered write", () => {
  const step = {
    fingerprint: { ...BUTTON, screen: { ...SCREEN, path: '/t/kwbrzd/rota' } },
    effect: { writes: [{ method: 'POST', path: '/t/kwbrzd/save' }] },
  };
  expect(withPresentToken(step, { ...SCREEN, path: '/t/hqmtvx/rota' }).effect.writes[0].path).toBe('/t/hqmtvx/save');
});
