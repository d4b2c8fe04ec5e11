import { describe, expect, test } from 'vitest';
import { link } from '../../src/model/chain.ts';
import { changedValueOf } from '../../src/repair/draft-assertion.ts';
import { signatureOf } from '../../src/triage/run-facts.ts';
import { reachesStoppedWrite, usableHeals } from '../../src/triage/usable-heals.ts';
import { diagnose } from '../../src/triage/verdicts/diagnose.ts';
import { heal, refusal } from '../support/records.js';
import { facts, mismatch, NOT_FOUND, ranStep, run, TIMED_OUT, trial } from '../support/runs.js';

const [SAVE, NEXT, HEADING] = [ranStep('click', '#save'), ranStep('click', '#next'), ranStep('toHaveText', 'h1')];
const TOAST = ranStep('toBeVisible', [link('getByText', 'Saved')]);
const GONE = ranStep('toBeHidden', '.error');
const HEADING_KEY = { phase: 'body', action: 'toHaveText', locator: HEADING.locator, occurrence: 0 };
const TOTAL = { tag: 'dd', label: 'Total', screen: { path: '/' } };
const BROKEN_API = [{ request: 'POST /api/save', status: 500 }];

const refused = run({ error: TIMED_OUT, stuck: SAVE, refusals: [refusal('#save')] });
const tried = (outcome, fields = {}, seen = {}) =>
  facts(refused, {
    again: run({
      error: TIMED_OUT,
      stuck: SAVE,
      refusals: fields.hasMemory === false ? [] : [refusal('#save')],
      trials: [trial(SAVE, outcome, fields)],
      ...seen,
    }),
  });
const says = (expected, received, seen = {}) =>
  run({ error: mismatch('toHaveText', `"${expected}"`, `"${received}"`), stuck: HEADING, ...seen });
const HIDDEN = run({ error: mismatch('toBeVisible', 'visible', 'hidden'), stuck: TOAST });
const unproven = (failure, fields = {}) => ({
  ...heal('#save'),
  proven: false,
  proof: 'it did not',
  failure,
  ...fields,
});
const disproved = (failure, fields, seen = {}) => run({ error: 'x', heals: [unproven(failure, fields)], ...seen });
const inItsPlace = (present) =>
  facts(refused, {
    again: disproved(
      'lost',
      { present, effect: { writes: [{ method: 'POST', path: '/api/save' }] } },
      { trials: [trial(SAVE, 'effect-lost', { backing: 'guess' })] },
    ),
  });
const afterStep = (fields) => says('£54', '£0', { heals: [heal('#save')], trials: [trial(SAVE, 'passed', fields)] });
const replacedBy = (actual) => {
  const stuck = ranStep('toBeVisible', [link('getByText', 'No shifts found')]);
  return facts(run({ error: NOT_FOUND, stuck, trials: [trial(stuck, 'no-candidate', { actual })] }));
};
const mended = (fields, healed = heal('#save')) =>
  facts(run({ error: TIMED_OUT, stuck: SAVE }), {
    again: run({ heals: [healed], trials: [trial(SAVE, 'passed', { backing: 'words', ...fields })] }),
  });

describe('a product bug needs evidence', () => {
  test.each([
    ['a server error', facts(says('a', 'b', { failedRequests: BROKEN_API })), 'POST /api/save answered 500.'],
    [
      "an error for the test's own request",
      facts(run({ error: 'Error: apiRequestContext.get: 503 Busy' })),
      'with 503',
    ],
    ['an element that used to show', facts(HIDDEN), 'got hidden'],
    [
      'another amount in a text that a commit reworded',
      facts(says('Total 54', 'Sum 0'), { replacements: [{ old: 'Total', new: 'Sum' }] }),
      'got "Sum 0"',
    ],
    ['a text that contradicts the missing one', replacedBy('3 shifts found'), 'got "3 shifts found"'],
    [
      'a wrong value beside its label, in new markup',
      facts(
        says('£54', '£0', {
          heals: [{ ...unproven(), key: HEADING_KEY, remembered: TOTAL, present: TOTAL }],
          trials: [trial(HEADING, 'check-failed', { backing: 'words', screen: 'changed' })],
        }),
      ),
      'got "£0"',
    ],
    ['a failed write to another site', facts(disproved('error', { proof: 'PUT /a answered 5xx' })), 'answered 5xx.'],
    ['a control in whose place is only a cell', inItsPlace({ tag: 'td', role: 'cell' }), 'button "Save" is gone'],
    [
      'a negative check that fails on a re-found element',
      facts(run({ error: mismatch('toBeHidden', 'hidden', 'visible'), stuck: GONE, late: GONE, heals: [heal('#a')] })),
      'got visible',
    ],
    [
      "a server error after a step that kept its locator's words",
      facts(refused, {
        again: says('a', 'b', {
          failedRequests: BROKEN_API,
          trials: [trial(SAVE, 'passed', { backing: 'words', hasMemory: false })],
        }),
      }),
      'answered 500.',
    ],
    ['a wrong value', facts(says('£54', '£0')), `toHaveText fails on locator('h1'): expected "£54", got "£0".`],
    ['a text of another meaning', facts(says('Order placed', 'Order failed')), 'got "Order failed"'],
    ['a negated text', facts(says('Saved', 'Not saved')), 'got "Not saved"'],
    ['a text with another amount', facts(says('2 items', '2 of 3 items')), 'got "2 of 3 items"'],
    ['a wrong value after a step with its effect', facts(afterStep({ backing: 'guess' })), 'got "£0"'],
    [
      'too few items',
      facts(run({ error: mismatch('toHaveCount', 3, 2), stuck: ranStep('toHaveCount', 'li') })),
      'expected 3, got 2',
    ],
    [
      'wrong data outside the page',
      facts(
        run({ error: 'Error: expect(received).toEqual(expected)\n\n- Expected  - 1\n+ Received  + 0', steps: [SAVE] }),
      ),
      'The test fails with "expect(received).toEqual(expected)"',
    ],
    [
      'a wrong value on the remembered subject',
      facts(says('£54', '£0', { trials: [trial(HEADING, 'check-failed', { backing: 'memory' })] })),
      'got "£0"',
    ],
    ['a healed step that lost its write', facts(disproved('lost')), 'button "Save" was re-found, but it did not.'],
    [
      'a step that lost its write without a heal',
      facts(run({ error: NOT_FOUND, stuck: TOAST }), { lostWrites: ['POST /api/save'] }),
      'used to send POST /api/save',
    ],
    ['a late element', facts(run({ error: NOT_FOUND, stuck: TOAST, late: TOAST })), 'only after its deadline'],
    [
      'a control that stays disabled',
      facts(run({ error: `${TIMED_OUT}\n - element is not enabled`, stuck: SAVE })),
      'stays disabled',
    ],
    ['an element that is gone from its remembered screen', tried('no-candidate'), 'button "Save" is on the page, but'],
    [
      'a page error with nothing to stand in',
      tried('no-candidate', { hasMemory: false, screen: 'unknown' }, { pageErrors: ['x is undefined'] }),
      'the page threw "x is undefined"',
    ],
    [
      'an absence that was untrue',
      facts(run({ error: 'x', refusals: [{ ...refusal('#save'), reason: 'absence-untrue' }] })),
      'said that it was absent',
    ],
    [
      'an error that does not recur',
      facts(says('a', 'b', { failedRequests: BROKEN_API }), { again: run() }),
      'failed once, and not again',
    ],
  ])('%s is one', (_, given, summary) =>
    expect(diagnose(given)).toMatchObject({ verdict: 'product-bug', summary: expect.stringContaining(summary) }),
  );

  test.each([
    [
      'a missing element without memory',
      tried('no-candidate', { hasMemory: false, screen: 'unknown' }),
      'nothing shows',
    ],
    ['a missing element on a redesigned screen', tried('no-candidate', { screen: 'changed' }), 'changed too much'],
    ['a text that is much like the missing one', replacedBy('No matching shifts'), 'nothing shows'],
    ['candidates that fit equally', tried('ambiguous'), 'several fit equally well'],
    [
      'a reworded button that also saves',
      facts(refused, { again: disproved('extra-write', {}, { aborted: ['PUT /api/docs'] }) }),
      'it would also have sent PUT /api/docs',
    ],
    [
      'a control that sends something else',
      facts(refused, { again: disproved('other-write', {}, { aborted: ['POST /api/wipe'] }) }),
      'it would have sent POST /api/wipe',
    ],
    ['a page that redraws in another way', facts(disproved('page-differs')), 'may now be button "Save"'],
    [
      'a guess without the effect',
      facts(refused, { again: disproved('lost', {}, { trials: [trial(SAVE, 'effect-lost', { backing: 'guess' })] }) }),
      'but it did not',
    ],
    [
      'a wrong value on a guessed subject',
      facts(says('£54', '£0', { trials: [trial(HEADING, 'check-failed', { backing: 'guess' })] })),
      'does not find its element',
    ],
    [
      'no text at all on a re-found subject',
      facts(says('Enter a name', '', { trials: [trial(HEADING, 'check-failed', { backing: 'memory' })] })),
      'does not find its element',
    ],
    ['a wrong value after a guess', facts(afterStep({ backing: 'words', hasMemory: false })), 'nothing shows'],
    [
      'a server error that a guess caused',
      facts(refused, {
        again: run({
          error: 'x',
          failedRequests: BROKEN_API,
          trials: [trial(SAVE, 'effect-lost', { backing: 'guess' })],
        }),
      }),
      'does not find its element',
    ],
    [
      'a server error that passing tests have too',
      facts(run({ error: NOT_FOUND, stuck: TOAST, failedRequests: BROKEN_API }), {
        usualErrors: ['POST /api/save answered 500'],
      }),
      'nothing shows',
    ],
    [
      'a page error that passing tests have too',
      facts(run({ error: NOT_FOUND, stuck: TOAST, pageErrors: ['noise'] }), { usualErrors: ['noise'] }),
      'nothing shows',
    ],
    [
      'a write that went to another address',
      facts(run({ error: NOT_FOUND, stuck: TOAST }), { lostWrites: ['POST /api/save'], hasNewWrite: true }),
      'nothing shows',
    ],
    [
      'a count of nothing',
      facts(run({ error: mismatch('toHaveCount', 3, 0), stuck: ranStep('toHaveCount', 'li') })),
      'nothing shows',
    ],
    [
      'a count that is right but for hidden copies',
      facts(run({ error: mismatch('toHaveCount', 2, 4), stuck: ranStep('toHaveCount', 'li'), shownCount: 2 })),
      'also counts elements that are hidden',
    ],
    [
      'a probe that found nothing',
      facts(run({ error: mismatch('toBe', 3, 0), steps: [ranStep('count', 'li')] })),
      'nothing shows',
    ],
    [
      'a class that is gone',
      facts(run({ error: mismatch('toHaveClass', '/on/', '"lit"'), stuck: ranStep('toHaveClass', 'li') })),
      'nothing shows',
    ],
    [
      'a locator that finds several',
      facts(run({ error: `Error: strict mode violation: locator('h1') resolved to 2 elements:`, stuck: SAVE })),
      'now finds 2 elements',
    ],
    ['a hidden element without memory', facts(HIDDEN, { wasGreen: false }), 'nothing shows'],
    [
      'what follows a write that was stopped after an automatic heal',
      facts(
        says('Done', '', {
          heals: [unproven('other-write', { proof: 'it tried to send PUT /b; that was stopped' })],
          pageErrors: ['Failed to fetch'],
        }),
      ),
      'it would have sent PUT /b.',
    ],
    [
      'a control of another kind with the same name',
      inItsPlace({ tag: 'a', role: 'link', name: 'Save' }),
      'may now be',
    ],
    ['an error in the test', facts(run({ error: 'TypeError: x is not a function' })), 'TypeError'],
  ])('%s is undecided', (_, given, summary) =>
    expect(diagnose(given)).toMatchObject({ verdict: 'undecided', summary: expect.stringContaining(summary) }),
  );
});

test.each([
  ['a heal in the first run', facts(run({ heals: [heal('#save')] })), 'test-defect'],
  ['a trial without memory', mended({ hasMemory: false, reason: 'no-memory' }), 'test-defect'],
  ['another name', mended({}), 'intent-change'],
  [
    'another name than the locator spells',
    mended({ hasMemory: false, reason: 'no-memory' }, { ...heal('#save'), present: { tag: 'button', name: 'Store' } }),
    'intent-change',
  ],
  ['a text that keeps its words', facts(says('Saved', 'Changes saved')), 'intent-change'],
  [
    'a text that a commit replaced',
    facts(says('Saved', 'All done'), { replacements: [{ old: 'Saved', new: 'All done', commit: 'a1b2c3d' }] }),
    'intent-change',
  ],
  [
    'a reworded text beside a lost write',
    facts(says('Saved', 'Draft saved'), { lostWrites: ['PUT /a'] }),
    'product-bug',
  ],
  [
    'a dead check',
    facts(run({ error: 'x', refusals: [{ ...refusal('#save'), reason: 'check-dead' }] })),
    'intent-change',
  ],
  [
    'a pattern whose words a commit replaced',
    facts(run({ error: mismatch('toHaveText', '/Saved/', '"All done."'), stuck: HEADING }), {
      replacements: [{ old: 'Saved', new: 'All done' }],
    }),
    'intent-change',
  ],
  ['a failure that does not recur', facts(says('a', 'b'), { again: run() }), 'flake'],
  ['a known bug that passes', facts(run({ result: { isKnownBug: true } })), 'product-fixed'],
])('%s', (_, given, verdict) => expect(diagnose(given).verdict).toBe(verdict));

test('an isolation defect names the other test and the value', () => {
  const other = run({ result: { file: 'tests/unsteady.spec.ts', titles: ['joins'] } });
  const given = facts(says('Done', 'No'), {
    again: run(),
    interference: { other, value: 'Grace', isReproduced: true },
  });
  expect(diagnose(given)).toMatchObject({
    verdict: 'isolation-defect',
    summary: 'The test passes alone, and fails with "tests/unsteady.spec.ts › joins", which enters "Grace".',
  });
});

test('a known bug is quiet until it fails in another way', () => {
  const known = says('£54', '£0', { result: { isKnownBug: true } });
  const defect = { file: 'defects/total.md', signatures: [signatureOf(known)] };
  expect(diagnose(facts(known, { again: undefined, defect }))).toBeUndefined();
  const gone = run({ error: NOT_FOUND, stuck: HEADING, refusals: [refusal('h1')], result: { isKnownBug: true } });
  expect(diagnose(facts(gone, { again: undefined, defect }))).toMatchObject({
    verdict: 'product-bug',
    summary: expect.stringContaining('The known bug defects/total.md now fails in another way'),
  });
});

describe('a new expected value', () => {
  test('is what the check received', () => {
    expect(changedValueOf(facts(says('Saved', 'Saved \\"A\\"')))).toEqual({ before: 'Saved', after: 'Saved "A"' });
    const replaced = trial(TOAST, 'no-candidate', { actual: 'All stored' });
    const toast = run({ error: NOT_FOUND, stuck: TOAST, trials: [replaced] });
    expect(changedValueOf(facts(toast))).toEqual({ before: 'Saved', after: 'All stored' });
  });

  test.each([
    ['beside a server error', facts(says('Saved', 'Changes saved', { failedRequests: BROKEN_API }))],
    [
      'beside a request without an answer',
      facts(says('Saved', 'Saved here', { failedRequests: [{ request: 'PUT /a' }] })),
    ],
    ['beside a page error', facts(says('Saved', 'Changes saved', { pageErrors: ['boom'] }))],
    ['beside a lost write', facts(says('Saved', 'Changes saved'), { lostWrites: ['POST /api/save'] })],
    ['beside a failed proof', facts(says('Saved', 'Changes saved', { heals: [unproven('lost')] }))],
    ['where it varies', facts(says('Saved', 'Saved 10:01'), { again: says('Saved', 'Saved 10:02') })],
    ['where it holds what the test typed', facts(says('Saved', 'Saved {{typed}}'))],
    ['where it is empty', facts(says('Saved', ''))],
    ['for a pattern', facts(run({ error: mismatch('toHaveText', '/Saved/', '"No"'), stuck: HEADING }))],
    ['for an absence', facts(run({ error: mismatch('toHaveCount', 0, 1), stuck: { ...HEADING, kind: 'absence' } }))],
  ])('is not offered %s', (_, given) => expect(changedValueOf(given)).toBeUndefined());
});

describe('the heals of a run that failed', () => {
  const [save, next] = [heal('#save'), heal('#next')];
  const backed = (step, backing, fields) => trial(step, 'passed', { backing, ...fields });

  test('are offered as far as the last one that is no guess', () => {
    const offered = (...trials) => usableHeals(run({ error: 'x', heals: [save, next], trials })).fixes;
    expect(offered()).toEqual([save, next]);
    expect(offered(backed(NEXT, 'guess'))).toEqual([save]);
    expect(offered(backed(SAVE, 'guess'), backed(NEXT, 'words'))).toEqual([save, next]);
  });

  test('become a question from the first guess that leads to a stopped write', () => {
    const stopped = { ...next, proven: false, failure: 'other-write' };
    const given = (...trials) => usableHeals(run({ error: 'x', heals: [save, stopped], aborted: ['PUT /a'], trials }));
    expect(given()).toEqual({ fixes: [save], unjudged: [stopped] });
    expect(given(backed(SAVE, 'guess'))).toEqual({ fixes: [], unjudged: [save, stopped] });
    expect(given(backed(NEXT, 'guess', { hasMemory: false })).unjudged).toEqual([stopped]);
    expect(given(backed(NEXT, 'guess')).unjudged).toEqual([]);
  });
});

test('a test reaches its stopped write only if every step up to it is patched', () => {
  const [save, stopped] = [heal('#save'), { ...heal('#next'), proven: false, failure: 'other-write' }];
  const given = run({ error: 'x', heals: [save, stopped], aborted: ['PUT /a'] });
  expect(reachesStoppedWrite(given, () => true)).toBe(true);
  expect(reachesStoppedWrite(given, (each) => each === save)).toBe(false);
  expect(reachesStoppedWrite(given, (each) => each === stopped)).toBe(false);
  expect(reachesStoppedWrite(disproved('lost'), () => true)).toBe(false);
});

test('a heal that had no time to act, and holds in the second run, is a drift and no flake', () => {
  const verdictAfter = (failure) =>
    diagnose(facts(disproved(failure), { again: run({ heals: [heal('#save')] }) })).verdict;
  expect([verdictAfter('not-done'), verdictAfter('lost')]).toEqual(['test-defect', 'flake']);
});
