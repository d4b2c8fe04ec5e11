import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BRIEF_PATIENCE, FULL_PATIENCE, PageSettling, WITHOUT_PUSH } from '../../src/browser/settling.js';

beforeEach(() => void vi.useFakeTimers().setTimerTickMode('nextTimerAsync'));
afterEach(() => void vi.useRealTimers());

/** Returns a function that waits on a page whose state follows the time since that wait began, and says for how long. */
function waiterOn(stateAt) {
  let [started, waits] = [0, 0];
  const state = () => stateAt(performance.now() - started, waits);
  const activity = () => ({ quietFor: Infinity, timers: [], animations: [], ...state() });
  const page = { mainFrame: () => ({ page: () => page }), workers: () => [] };
  const network = {
    happenings: [],
    unanswered: async () => state().requests ?? [],
    openStreams: () => state().streams ?? [],
  };
  const settling = new PageSettling(network, async () => activity());
  return async (patience, limits = {}) => {
    [started, waits] = [performance.now(), waits + 1];
    await settling.wait(() => page, patience, { leastMs: 0, mostMs: 20_000, ...limits });
    return Math.floor((performance.now() - started) / 100) * 100;
  };
}

const timeout = (delay) => (now, wait) => ({ timers: now < delay ? [{ id: `${wait}`, delay }] : [] });
const request = () => ({ url: () => '/api/search' });
const slow = request();

test.each([
  ['a page at rest', () => ({}), [0, 0, 0]],
  ['a debounce', timeout(300), [300, 300, 300]],
  ['a long timeout', timeout(4_000), [4_000, 4_000, 0]],
  ["a session's timeout", timeout(30_000), [0, 0, 0]],
  [
    'a clock',
    (now) => ({ timers: [{ id: `${Math.floor(now / 200)}`, delay: 200, repeats: true }] }),
    [200, 200, 1_000],
  ],
  ['a slow answer', (now) => ({ requests: now < 5_000 ? [slow] : [] }), [5_000, 5_000, 3_000]],
  ['an open stream', () => ({ streams: ['/news'] }), [8_000, 0, 0]],
  ['a page that never rests', () => ({ quietFor: 0 }), [3_000, 3_000, 1_000]],
])('each patience waits its own time for %s', async (_, stateAt, expected) => {
  const waited = [];
  for (const patience of [FULL_PATIENCE, WITHOUT_PUSH, BRIEF_PATIENCE]) waited.push(await waiterOn(stateAt)(patience));
  expect(waited).toEqual(expected);
});

test('between sentences, a debounce is never taken for a clock', async () => {
  const wait = waiterOn(timeout(300));
  for (let round = 0; round < 4; round++) expect(await wait(BRIEF_PATIENCE)).toBe(300);
});

test('a request that outlasted a wait is passed over, but not the next one to its address', async () => {
  const next = request();
  const wait = waiterOn((now, waits) => ({ requests: waits === 3 && now < 500 ? [slow, next] : [slow] }));
  expect([await wait(BRIEF_PATIENCE), await wait(BRIEF_PATIENCE), await wait(BRIEF_PATIENCE)]).toEqual([3_000, 0, 500]);
});

test('the limit runs from when the caller was last held up, within its timeout', async () => {
  const wait = waiterOn(() => ({ loading: true }));
  const limits = { mostMs: 1_500, timeoutMs: 10_000 };
  const until = performance.now() + 2_000;
  expect(await wait(WITHOUT_PUSH, { ...limits, isHeldUp: () => performance.now() <= until })).toBe(3_500);
  expect(await wait(WITHOUT_PUSH, { ...limits, isHeldUp: () => true })).toBe(10_000);
});
