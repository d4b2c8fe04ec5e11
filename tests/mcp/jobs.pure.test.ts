import { afterEach, expect, test, vi } from 'vitest';
import { Jobs } from '../../src/mcp/jobs.js';
import { replacementsFor } from '../../src/mcp/patch-texts.js';
import { printShownDiff } from '../../src/source/shown-diff.js';

afterEach(() => vi.useRealTimers());
const callerOf = (stop = new AbortController()) => ({ signal: stop.signal, onProgress() {} });

test('three minutes of work come in replies that each take under a minute', async () => {
  vi.useFakeTimers();
  const jobs = new Jobs(45_000);
  const work = (_, tell) =>
    new Promise((resolve) => (tell('running the tests'), setTimeout(resolve, 170_000, 'verdicts')));
  const replies = [];
  for (let asked = jobs.start(work, callerOf()); replies.length < 4; asked = jobs.wait(1, callerOf())) {
    await vi.advanceTimersByTimeAsync(45_000);
    replies.push(await asked);
  }
  const running = { status: 'running', job: 1, progress: 'running the tests' };
  expect(replies).toMatchObject([running, running, running, 'verdicts']);
});

test('a job outlives the call that started it, until it is cancelled', async () => {
  const [jobs, client] = [new Jobs(1), new AbortController()];
  const work = (signal) => new Promise((_, reject) => (signal.onabort = () => reject(new Error('stopped'))));
  const { job } = await jobs.start(work, callerOf(client));
  client.abort();
  expect(await jobs.wait(job, callerOf())).toMatchObject({ status: 'running' });
  jobs.cancel(job);
  await expect(jobs.wait(job, callerOf())).rejects.toThrow('stopped');
  expect(() => jobs.wait(7, callerOf())).toThrow('there is no job 7');
});

const SOURCE = `test('signs in', async ({ page }) => {
  await page.goto('/in');
  await page.locator('.form').locator('#pw').fill('hunter2…');
  await page.locator('.go').click();
});
`;

function patchOf(source, id, old, text, status = 'ready') {
  const start = source.indexOf(old);
  return {
    id,
    status,
    diff: printShownDiff(() => source, [{ file: 'a.spec.ts', start, end: start + old.length, text }]),
  };
}

test.each([SOURCE, SOURCE.replaceAll('\n', '\r\n')])(
  'patches get back the strings that their diffs left out',
  (source) => {
    const patches = [
      patchOf(source, 'a', "locator('#pw')", "getByLabel('Password')"),
      patchOf(source, 'b', '.form', '.panel'),
      patchOf(source, 'c', '.go', '.next', 'proposed'),
    ];
    expect(patches[0].diff).not.toContain('hunter2');
    const expected = source.replace("locator('#pw')", "getByLabel('Password')").replace('.form', '.panel');
    expect(replacementsFor(['a', 'b'], patches, () => source)).toEqual([
      { file: 'a.spec.ts', old: source, new: expected },
    ]);
    expect(() => replacementsFor(['c'], patches, () => source)).toThrow('waits for a person');
    expect(() => replacementsFor(['d'], patches, () => source)).toThrow('has no patch "d"');
    expect(() => replacementsFor(['a'], patches, () => expected)).toThrow('no longer fits');
  },
);
