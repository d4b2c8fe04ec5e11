import { describe, expect, it } from 'vitest';
import { match } from '../../src/match/match.ts';
import { cautionFor } from '../../src/policy/caution.ts';
import { permit, reasonNotHealed } from '../../src/steps/heal/permit.ts';
import { PRESENCE, situation } from '../match/facts.js';

const effect = { writes: [{ method: 'POST', path: '/api/rota' }] };

describe('what a step may do with what was found', () => {
  const ask = ({ step, isOwn = true, options = {}, finding, ...given }) => {
    const [, sought, sighting] = situation(given);
    return permit(
      { sought, match: match(sought, sighting), ...finding },
      { step: { effect, ...step }, isOwn },
      options,
    );
  };
  const named = (name) => ({ now: { name, text: name, attributes: { id: 'p' } }, was: { attributes: { id: 'p' } } });

  it.each([
    ['automatic', undefined, {}],
    ['automatic', undefined, { use: PRESENCE, finding: { isCheck: true } }],
    ['review', 'not-respelled', { use: PRESENCE, finding: { isCheck: true, notRespelled: 'it lost a word' } }],
    ['review', 'name-differs', named('Publish rota')],
    ['review', 'role-differs', { now: { role: 'link' } }],
    ['review', 'no-effect', { step: { effect: {} } }],
    ['review', 'no-memory', { isOwn: false }],
    ['review', 'needs-review', { ...named('Publish now'), options: { names: 'exact' } }],
    ['none', 'optional', { step: { optional: true } }],
  ])('%s, for the reason %s', (decision, reason, given) => {
    const permission = ask(given);
    expect([permission.decision, permission.reason]).toEqual([decision, reason]);
  });

  it.each([
    ['heal', 'too-late'],
    ['suggest', 'suggested'],
  ])('puts an allowed heal that was not made in the mode %s down to %s', (mode, reason) =>
    expect(reasonNotHealed(ask({}), mode)).toBe(reason),
  );
});

describe('bulk approval', () => {
  const tried = {
    isCheck: false,
    repeatedEffect: true,
    sameRole: true,
    oldName: 'Save draft',
    newName: 'Save',
    doubts: [],
  };

  it('takes an action that repeated its effect, with its role and no word more', () =>
    expect(cautionFor(tried)).toBeUndefined());

  it.each([
    [{ oldName: 'Email', newName: "Friend's email" }, `"Email" became "Friend's email"`],
    [{ oldName: 'Log in', newName: 'Sign in' }, 'says more, or something else'],
    [{ oldName: 'Gate 🟦', newName: 'Gate 🟧' }, 'says more, or something else'],
    [{ oldName: 'Billing email', newName: 'Email', onlySetField: true }, 'any field takes a value'],
    [{ newName: '' }, 'no name'],
    [{ sameRole: false }, 'another role'],
    [{ repeatedEffect: false }, 'no remembered effect'],
    [{ doubts: ['another-section'] }, 'another section'],
    [{ isCheck: true, notRespelled: 'its locator has lost the word "paid"' }, 'lost the word "paid"'],
    [{ isCheck: true }, 'a check'],
  ])('leaves out %j', (change, caution) => expect(cautionFor({ ...tried, ...change })).toContain(caution));
});
