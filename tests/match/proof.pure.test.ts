import { describe, expect, test } from 'vitest';
import { isOnSiteOf } from '../../src/browser/sites.js';
import { isAbbreviation } from '../../src/match/abbreviation.js';
import { bodyFacts, isHeartbeat, type ValueSources } from '../../src/match/body-facts.js';
import { bodyFields, queryFields } from '../../src/match/body-fields.js';
import { answeredNames, numbersInAddress, numbersInMarkup } from '../../src/match/body-numbers.js';
import { neighbouringWrites } from '../../src/match/neighbouring-writes.js';
import { isToAppApi } from '../../src/match/other-sites.js';
import { isOutdatedEffect, isProvable, prove, toRememberedEffect } from '../../src/match/proof.js';
import { backgroundName, type Tolerance, withoutBodies, withoutPolls } from '../../src/match/writes.js';
import type { Effect, RequestFacts } from '../../src/model/effect.js';
import type { RememberedStep } from '../../src/model/memory.js';

const SOURCES: ValueSources = {
  varies: (text) => text.startsWith('typed'),
  isMadeUp: (text) => text.startsWith('typed'),
  wasGiven: (text) => text.startsWith('given') || text === '42' || text === 'seat=3',
  isWritten: (text) => text.endsWith('written') || text === '70415',
};
const NONE: Tolerance = { background: new Set() };

const post = (body: unknown = '', { path = '/api', type = '', query = '' } = {}): RequestFacts => {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const fields = [...queryFields(`http://app.test/?${query}`), ...bodyFields(text, type)];
  return { method: 'POST', path, body: bodyFacts(fields, SOURCES) };
};
const message = (text: string): RequestFacts => ({
  method: 'SOCKET',
  path: '/live',
  body: bodyFacts(bodyFields(text), SOURCES, true),
});
const multipart = (value: string, file: string): RequestFacts =>
  post(
    `--x\r\nContent-Disposition: form-data; name="mode"\r\n\r\n${value}\r\n` +
      `--x\r\nContent-Disposition: form-data; name="photo"; filename="${file}"\r\n\r\n${file}\r\n--x--\r\n`,
    { type: 'multipart/form-data; boundary=x' },
  );
const remember = (effect: Effect, background: string[] = []): Effect =>
  JSON.parse(JSON.stringify(toRememberedEffect(effect, new Set(background)))) as Effect;
const proofOf = (green: Effect, now: Effect, tolerance = NONE): string => {
  const { state, detail } = prove(remember(green), now, tolerance);
  return `${state}: ${detail}`;
};
const OTHER = post('', { path: '/other' });

describe('the body of a write', () => {
  test.each([
    ['JSON', post({ choice: 'keep' }), post({ choice: 'drop' }), 'choice'],
    ['a flag', post({ user: { admin: false } }), post({ user: { admin: true } }), 'user.admin'],
    ['a number', post({ tier: 2 }), post({ tier: 5 }), 'tier'],
    ['a number as a flag', post({ granted: 0 }), post({ granted: 1 }), 'granted'],
    ['a round amount', post({ amount: 2500 }), post({ amount: 25000 }), 'amount'],
    ['a number in a form', post('state=2'), post('state=3'), 'state'],
    ['a digit that was given for something else', post({ tier: 3 }), post({ tier: 4 }), 'tier'],
    ['a number that the test spells', post({ id: 70415 }), post({ id: 70416 }), 'id'],
    ['a list', post({ tags: ['new'] }), post({ tags: ['new', 'hidden'] }), 'tags[]'],
    ['a form', post('mode=keep&n=1'), post('mode=drop&n=1'), 'mode'],
    ['JSON in a form', post('data={"mode":"keep"}'), post('data={"mode":"drop"}'), 'data.mode'],
    ['multipart', multipart('keep', 'a'), multipart('drop', 'a'), 'mode'],
    ['plain text', post('keep 12'), post('drop 12'), 'first word'],
    ['the query', post('', { query: 'mode=keep' }), post('', { query: 'mode=drop' }), '?mode'],
    ['a framed message', message('42["lock",{"room":1}]'), message('42["erase",{"room":1}]'), '[0]'],
    ['a hidden action', post({ intent: 'given-keep' }), post({ intent: 'given-drop' }), 'intent'],
    ['an id that the test spells', post({ planId: 'given-written' }), post({ planId: 'other' }), 'planId'],
  ])('another constant in %s fails, and is named', (_, green, now, key) => {
    expect(proofOf({ writes: [green] }, { writes: [green] })).toMatch(/^proven/);
    expect(proofOf({ writes: [green] }, { writes: [now] })).toBe(
      `failed: it sent ${now.method} ${now.path} with another value for "${key}"`,
    );
  });

  test.each([
    ['a typed value', { name: 'typed one' }, { name: 'typed two' }],
    ['a count', { itemCount: 3 }, { itemCount: 4 }],
    ['a number that was given for its key', { seats: 3 }, { seats: 4 }],
    ['a number that was given', { project: 42 }, { project: 43 }],
    ['an id', { projectId: 7 }, { projectId: 8 }],
    ['a version', { version: 1 }, { version: 2 }],
    ['a time', { sent: 1930000012345, durationMs: 20 }, { sent: 1930000054321, durationMs: 30 }],
    ['a random number', { pick: 0.7312, draw: 483 }, { pick: 0.1, draw: 12 }],
    ['a number without a name', [1, { x: 2 }], [2, { x: 3 }]],
    ['a date', { on: '2031-03-09' }, { on: '2031-03-10' }],
    ['a random value', { x: 'f3a9c1' }, { x: 'abcdef' }],
    ['a random value of letters', { x: 'aBcDeFgHiJ' }, { x: 'other' }],
    ['a value that the page was given', { from: 'given-one' }, { from: 'given-two' }],
    ['a token', { csrfToken: 'kadobe' }, { csrfToken: 'limura' }],
    ['the length of a list', { ids: [1] }, { ids: [1, 2] }],
    ['a key that is data', { rows: { 17: true } }, { rows: { 18: true } }],
    ['the order of keys', { a: 'keep', b: true }, { b: true, a: 'keep' }],
  ])('%s may differ', (_, green, now) => {
    expect(proofOf({ writes: [post(green)] }, { writes: [post(now)] })).toBe('proven: sent POST /api');
  });

  test('an uploaded file may differ', () => {
    expect(proofOf({ writes: [multipart('keep', 'a')] }, { writes: [multipart('keep', 'b')] })).toMatch(/^proven/);
  });

  test.each([
    [{ name: 'typed' }, 'name'],
    [{ name: 'typed', due: 1, force: 1 }, 'due, force, name'],
    ['', 'none'],
  ])('other keys fail: %j', (now, listed) => {
    expect(proofOf({ writes: [post({ name: 'typed', due: 1 })] }, { writes: [post(now)] })).toBe(
      `failed: it sent POST /api with other fields than before (now ${listed})`,
    );
  });

  test('memory holds no key or value in clear, and stays small', () => {
    const keys = 'abcdefghijklmnopqrstuvwxyz'
      .split('')
      .flatMap((a) => 'aeiou'.split('').map((b) => `secret${a}${b}Flag`));
    const body = { verdict: 'confidential', ...Object.fromEntries(keys.map((key) => [key, true])) };
    const stored = JSON.stringify(remember({ writes: [post(body), post(body, { path: '/b' })] }));
    expect(stored).not.toMatch(/secret|verdict|confidential/);
    expect(stored.length).toBeLessThan(600);
  });

  test('an effect without its bodies takes any', () => {
    const remembered = withoutBodies(remember({ writes: [post({ choice: 'keep' })] }));
    expect(prove(remembered, { writes: [post({ other: 1 })] }, NONE).state).toBe('proven');
  });
});

describe('where a value came from', () => {
  test.each([
    [['total'], 17, false, ['17']],
    [['id'], 7, true, ['7']],
    [['id'], 7, false, ['shelv=7']],
    [['owner', 'id'], 7, false, ['owner=7', 'shelv=7']],
    [['status'], 1, true, ['statu=1']],
  ])('an answer with %j = %d', (path, value, isToWrite, names) => {
    expect(answeredNames({ path, value }, { path: '/shelves', isToWrite })).toEqual(names);
  });

  test('an address gives its numbers, but not its host', () => {
    expect(numbersInAddress('http://10.0.0.1:80/v2/rooms/7?floor=3#/bed/12')).toEqual(['7', '3', '12']);
  });

  test('a document gives its data, but not its code or layout', () => {
    const html = `<a href="/rooms/17/edit" data-room-id="18" tabindex="1" onclick="go({tier:2})"><script>s={"rev":19}</script>`;
    expect(numbersInMarkup(html).map(({ value }) => value)).toEqual(['17', '18', '19']);
  });

  test.each([
    ['BK', true],
    ['B.K.', true],
    ['bkilura', true],
    ['Bad', true],
    ['KB', false],
    ['block', false],
    ['', false],
  ])('is "%s" short for a typed name: %s', (text, expected) => {
    expect(isAbbreviation(text, ['badoke', 'kilura'])).toBe(expected);
  });
});

describe('how often a write is sent', () => {
  const COUNTS = { ...NONE, countsWrites: true };
  const [once, twice] = [{ writes: [post()] }, { writes: [post(), post()] }];

  test('a second one fails', () => {
    expect(proofOf(once, twice, COUNTS)).toBe('failed: it sent POST /api once more than the remembered step did');
  });

  test('each of two writes to one address is counted by itself', () => {
    const [keep, drop] = [post({ choice: 'keep' }), post({ choice: 'drop' })];
    expect(proofOf({ writes: [keep, drop] }, { writes: [drop, keep] }, COUNTS)).toMatch(/^proven/);
    expect(proofOf({ writes: [keep, drop] }, { writes: [drop, keep, keep] }, COUNTS)).toMatch(/^failed/);
  });

  const failed = { ...post(), error: '5xx' as const };
  test.each<[string, Effect, Effect, Tolerance]>([
    ['it repeated when green', twice, { writes: [post(), post(), post()] }, COUNTS],
    ['it is retried', { writes: [failed, post()] }, { writes: [failed, failed, failed, post()] }, COUNTS],
    ['a field before it saves itself so', once, twice, { ...COUNTS, neighbouring: [post()] }],
    ['the page polls with it', once, twice, { ...COUNTS, background: new Set(['POST /api']) }],
    ['the step is not counted', once, twice, NONE],
  ])('it may repeat where %s', (_, green, now, tolerance) => {
    expect(proofOf(green, now, tolerance)).toMatch(/^proven/);
  });

  test('a poll is not asked for, unless nothing else would be', () => {
    const polled = new Set(['POST /other']);
    expect(withoutPolls({ writes: [post(), OTHER] }, polled).writes).toEqual([post()]);
    expect(withoutPolls({ writes: [OTHER] }, polled).writes).toEqual([OTHER]);
  });
});

describe('the writes of a step', () => {
  test('each must be repeated', () => {
    expect(proofOf({ writes: [post(), OTHER] }, { writes: [post()] })).toMatch(
      /^pending: it used to have sent POST \/other/,
    );
  });

  test.each([
    ['request', OTHER],
    ['operation', { ...post(), operation: 'Erase' }],
    ['message', message('erase')],
    ['request to another site', { ...OTHER, crossSite: true as const }],
  ])('one more %s fails', (_, extra) => {
    expect(proofOf({ writes: [post()] }, { writes: [post(), extra] })).toMatch(
      /^failed: .*the remembered step did not/,
    );
  });

  test('a new error status fails, and a remembered one is asked for', () => {
    const refused = { writes: [{ ...post(), error: '4xx' as const }] };
    expect(proofOf({ writes: [post()] }, refused)).toBe('failed: POST /api answered 4xx');
    expect(proofOf(refused, refused)).toMatch(/^proven/);
    expect(proofOf(refused, { writes: [post()] })).toMatch(/^pending/);
  });

  test('a read that newly fails does too', () => {
    const failedReads = [{ method: 'GET', path: '/list', error: '5xx' as const }];
    expect(proofOf({ writes: [post()] }, { writes: [post()], failedReads })).toBe('failed: GET /list answered 5xx');
  });

  test('what the page sends by itself is neither remembered nor held against the step', () => {
    expect(remember({ writes: [OTHER] }, ['POST /other']).writes).toEqual([]);
    const background = new Set(['POST /other']);
    expect(proofOf({ writes: [post()] }, { writes: [OTHER, post()] }, { background })).toMatch(/^proven/);
  });

  test.each([
    [post({ action: 'poll' }), post({ action: 'erase' })],
    [message('{"type":"cursor"}'), message('{"type":"erase"}')],
  ])("the page's own traffic excuses no other action at its address", (own, other) => {
    const background = new Set([backgroundName(own)]);
    expect(proofOf({ writes: [OTHER] }, { writes: [OTHER, own] }, { background })).toMatch(/^proven/);
    expect(proofOf({ writes: [OTHER] }, { writes: [OTHER, other] }, { background })).toMatch(/^failed/);
  });

  test('a late write may come with a neighbouring step', () => {
    const [one, both] = [{ writes: [post()] }, { writes: [post(), OTHER] }];
    expect(proofOf(one, both, { ...NONE, neighbouring: [OTHER] })).toMatch(/^proven/);
    expect(proofOf(both, one, { ...NONE, sentBefore: [OTHER] })).toMatch(/^proven/);
  });

  test('only a field has neighbours', () => {
    const step = (action: string, path?: string) =>
      ({ action, effect: { writes: path ? [{ method: 'POST', path }] : [] } }) as unknown as RememberedStep;
    const steps = [step('click', '/a'), step('fill', '/b'), step('click', '/c'), step('click', '/d')];
    const paths = steps.map((_, index) => neighbouringWrites(steps, index).writes.map(({ path }) => path));
    expect(paths).toEqual([[], ['/c'], ['/b'], []]);
    expect(neighbouringWrites([step('fill'), step('click', '/c')], 1).followsEntry).toBe(true);
    expect(neighbouringWrites(steps, 3).followsEntry).toBe(false);
  });

  test.each([
    ['2', true],
    ['{"type":"ping"}', true],
    ['[null,"7","phoenix","heartbeat",{}]', true],
    ['{"type":"say","text":"ping"}', false],
    ['erase', false],
  ])('is %s a heartbeat: %s', (text, expected) => {
    expect(isHeartbeat(text, bodyFields(text))).toBe(expected);
  });
});

describe('an effect from before bodies were recorded', () => {
  const old: Effect = { writes: [{ method: 'POST', path: '/api' }] };

  test('is outdated', () => {
    expect([old, {}, remember(old), undefined].map(isOutdatedEffect)).toEqual([true, true, false, false]);
  });

  test('is not failed for what it could not know', () => {
    const writes = [post({ choice: 'keep' }), message('lock'), { ...OTHER, crossSite: true as const }];
    expect(prove(old, { writes }, NONE).state).toBe('proven');
  });

  test('still allows no other write to its own site', () => {
    expect(prove(old, { writes: [post(), OTHER] }, NONE).state).toBe('failed');
  });
});

describe('what else a step does', () => {
  test.each<[string, Effect, Effect]>([
    ['navigation', { navigations: ['/done'] }, { navigations: ['/error'] }],
    ['popup', { popups: ['/help'] }, { popups: ['/terms'] }],
    ['download', { downloads: ['a.csv'] }, { downloads: ['a.pdf'] }],
    ['shown text', { change: { shown: ['Saved'] } }, { change: { shown: ['Discarded'] } }],
    ['hidden text', { change: { hidden: ['Draft'] } }, { change: { hidden: ['Inbox'] } }],
    ['order', { change: { reordered: 'Ada' } }, { change: { reordered: 'Zoe' } }],
    ['dialog', { change: { dialog: 'Leave?' } }, { change: { dialog: 'Erase?' } }],
    ['field', { change: { field: 'checked' } }, { change: { field: 'unchecked' } }],
    ['state', { change: { states: ['+tab-open'] } }, { change: { states: ['-tab-open'] } }],
  ])('its %s must be repeated', (_, green, other) => {
    expect([proofOf(green, green), proofOf(green, other)].map((proof) => proof.split(':')[0])).toEqual([
      'proven',
      'pending',
    ]);
  });

  test('a step that only changed the page may not navigate', () => {
    const change = { shown: ['Saved'] };
    expect(proofOf({ change }, { change, navigations: ['/away'] })).toMatch(/^failed: it went to \/away/);
  });

  test('a step that did nothing has no proof', () => {
    expect(isProvable({ version: 2 })).toBe(false);
  });
});

describe('other sites', () => {
  const plain = { method: 'POST', resourceType: 'fetch', headers: {}, reportsPage: false };
  const json = { 'content-type': 'application/json' };
  const readable = { 'access-control-allow-origin': '*', 'content-length': '2' };

  test.each([
    ['credentials', { headers: { authorization: 'x' }, reportsPage: true }, true],
    ['another method', { method: 'DELETE' }, true],
    ['an operation', { operation: 'Save' }, true],
    ['a submitted form', { resourceType: 'document' }, true],
    ['JSON', { headers: json }, true],
    ['an answer that the page can read', { answerHeaders: readable }, true],
    ['a beacon', { resourceType: 'ping', headers: json }, false],
    ['a report of the page', { headers: json, reportsPage: true, answerHeaders: readable }, false],
    ['an empty answer', { answerHeaders: { ...readable, 'content-length': '0' } }, false],
    ['nothing', {}, false],
  ])("is a write with %s the app's", (_, evidence, expected) => {
    expect(isToAppApi({ ...plain, ...evidence })).toBe(expected);
  });

  test.each([
    ['https://api.shop.co.uk/', 'https://www.shop.co.uk/', true],
    ['https://one.github.io/', 'https://two.github.io/', false],
    ['http://localhost:1/', 'http://localhost:2/', true],
    ['http://127.0.0.1/', 'http://10.0.0.1/', false],
  ])('is %s on the site of %s: %s', (url, page, expected) => {
    expect(isOnSiteOf(url, [page])).toBe(expected);
  });
});
