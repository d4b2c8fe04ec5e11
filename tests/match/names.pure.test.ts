import { describe, expect, it } from 'vitest';
import { compareNames } from '../../src/match/names.ts';
import { decide } from '../../src/policy/decide.ts';

describe('names', () => {
  it.each([
    ['Save changes', 'Save', 'equivalent'],
    ['Log in', 'LOGIN', 'equivalent'],
    ['E-mail:', 'Email *', 'equivalent'],
    ['Next', 'Next →', 'equivalent'],
    ['Inbox (3)', 'Inbox (12)', 'equivalent'],
    ['Save', 'Save (Ctrl+S)', 'equivalent'],
    ['Subscribe', 'Unsubscribe', 'conflicting'],
    ['Saved', 'Not saved', 'conflicting'],
    ['Delete', 'Delete all', 'conflicting'],
    ['Pay $15', 'Pay $150', 'conflicting'],
    ['Pay $15', 'Pay €15', 'conflicting'],
    ['Balance 5', 'Balance -5', 'conflicting'],
    ['Pay ۵۰٬۰۰۰', 'Pay ۵۰۰٬۰۰۰', 'conflicting'],
    ['Pay ๑๕', 'Pay ๑๖', 'conflicting'],
    ['Pay ٢٥', 'Pay 25', 'equivalent'],
    ['Inbox (٣)', 'Inbox (١٢)', 'equivalent'],
    ['2. Delivery', 'Delivery', 'equivalent'],
    ['+ Seat', '− Seat', 'different'],
    ['Gate 🟦', 'Gate 🟧', 'different'],
    ['Page →', '← Page', 'different'],
    ['Hotel ★★★', 'Hotel ★★', 'different'],
    ['Hotel ★★☆', 'Hotel ★☆☆', 'different'],
    ['Place order', 'Review order', 'conflicting'],
    ['Pay monthly', 'Pay yearly', 'conflicting'],
    ['Plan A', 'Plan', 'different'],
    ['C++', 'C#', 'different'],
    ['Authorize', 'Apply credentials', 'different'],
  ])('"%s" and "%s" are %s', (before, after, relation) => {
    expect(compareNames(before, after)).toBe(relation);
    expect(compareNames(after, before)).toBe(relation);
  });

  it('takes a counter that the test wrote as part of the name', () => {
    expect(compareNames('Delete (1)', 'Delete (250)', { written: 'Delete (1)' })).toBe('conflicting');
    expect(compareNames('Delete (١)', 'Delete (٢)', { written: 'Delete (١)' })).toBe('conflicting');
    expect(compareNames('2. Delivery', '3. Delivery', { written: '2. Delivery' })).toBe('conflicting');
  });

  it('knows no filler words in another language', () => {
    expect(compareNames('Les changes', 'Les', { language: 'fr' })).toBe('different');
  });
});

describe('the policy', () => {
  const moved = { kind: 'locator', use: 'action', basis: 'memory', name: 'equivalent', sameRole: true };

  it.each([
    [{}, {}, 'automatic'],
    [{ name: 'different' }, {}, 'review'],
    [{ sameRole: false }, {}, 'review'],
    [{ basis: 'model' }, {}, 'review'],
    [{ basis: 'none' }, {}, 'review'],
    [{}, { names: 'exact' }, 'review'],
    [{ use: 'subject' }, {}, 'automatic'],
    [{ use: 'subject', notRespelled: 'it lost a word' }, {}, 'review'],
    [{ use: 'subject' }, { assertionSubjects: false }, 'review'],
    [{ kind: 'assertion', direction: 'weaker' }, {}, 'blocked'],
  ])('decides %j with options %j as %s', (change, options, decision) => {
    expect(decide({ ...moved, ...change }, options).decision).toBe(decision);
  });
});
