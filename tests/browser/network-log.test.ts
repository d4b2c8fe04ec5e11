import { chromium } from '@playwright/test';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { CaseTraffic } from '../../src/authoring/generate/case-traffic.js';
import { NetworkLog } from '../../src/browser/network-log.js';
import { WriteGuard } from '../../src/browser/write-guard.js';
import { browserPath } from '../support/browser.js';
import { startServer } from '../support/server.js';

let browser, server, page, network, endBody;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: browserPath });
  server = await startServer({
    '/never': () => undefined,
    '/cut': (_, response) => void response.destroy(),
    '/down': { status: 500, body: 'Down' },
    '/empty': { status: 204 },
    '/slow-body': (_, response) => {
      response.writeHead(200, { 'content-type': 'application/json' }).write('[');
      endBody = (isWhole) => (isWhole ? response.end(']') : response.destroy());
    },
    '*': '<h1>Page</h1>',
  });
});
afterAll(() => Promise.all([browser.close(), server.close()]));
beforeEach(async () => {
  page = await (await browser.newContext({ baseURL: server.url })).newPage();
  network = new NetworkLog();
  network.listenFromNow(page);
  await page.goto('/');
});
afterEach(() => page.context().close());

const poll = (read) => expect.poll(read, { timeout: 15_000 });
const pathOf = (url) => new URL(url).pathname;
const send = (path, method = 'GET') =>
  page.evaluate(
    ([url, init]) =>
      void fetch(url, init)
        .then((answer) => answer.text())
        .catch(() => {}),
    [path, { method }],
  );
const unanswered = async () => (await network.unanswered(page)).map((request) => pathOf(request.url()));
const failures = () => network.failures.map(({ method, url, status }) => `${method} ${pathOf(url)} ${status}`);

test('a broken connection, a refused socket and the error page of a popup are failures, and a cancelled request is none', async () => {
  await page.evaluate(() => fetch('/never', { signal: AbortSignal.timeout(50) }).catch(() => {}));
  await send('/cut');
  // The server has no TLS, so the handshake fails.
  await page.evaluate(() => new WebSocket(`wss://${location.host}/live`).url);
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open('/down'))]);
  await poll(() => failures().sort()).toEqual(['GET /cut undefined', 'GET /down 500', 'SOCKET /live undefined']);
  expect([network.statusOf(page), network.statusOf(popup), network.hasPush]).toEqual([200, 500, true]);
});

test('a request is awaited through a change of address, but not once its document is gone', async () => {
  await send('/never');
  await poll(unanswered).toEqual(['/never']);
  await page.goto('/#below');
  expect(await unanswered()).toEqual(['/never']);
  await page.goto('/other');
  expect(await unanswered()).toEqual([]);
});

test.each([
  [true, []],
  [false, ['GET /slow-body undefined']],
])('an answer is open until its last byte (whole: %s)', async (isWhole, failed) => {
  await send('/slow-body');
  await poll(() => network.openStreams(page).map(pathOf)).toEqual(['/slow-body']);
  expect(await unanswered()).toEqual([]);
  endBody(isWhole);
  await poll(() => network.unfinished()).toEqual([]);
  expect(failures()).toEqual(failed);
});

test('a log that starts late finds what is unanswered or still arriving, and nothing that has ended', async () => {
  const early = await page.context().browser().newPage();
  await early.goto(server.url);
  await early.evaluate(() => fetch('/slow-body').then((answer) => void answer.text()));
  await early.evaluate(() =>
    fetch('/data')
      .then((answer) => answer.text())
      .then(() => void fetch('/never')),
  );
  await poll(() => server.requests.at(-1).path).toBe('/never');
  const late = new NetworkLog();
  await poll(async () => (await late.unanswered(early)).map((request) => pathOf(request.url()))).toEqual(['/never']);
  await poll(() => late.openStreams(early).map(pathOf)).toEqual(['/slow-body']);
  endBody(true);
  await poll(() => late.openStreams(early)).toEqual([]);
  await early.close();
});

test('the write guard hears of a refused write, and not of one whose answer is empty', async () => {
  const heard = [];
  const noteFailure = (request) => heard.push(pathOf(request.url()));
  await WriteGuard.start(page, { toRequest: () => undefined, toMessage: () => undefined, noteFailure });
  await page.evaluate(() => fetch('/empty', { method: 'POST' }).then(() => {}));
  await send('/down', 'POST');
  await poll(() => heard).toEqual(['/down']);
});

test("a generated test waits for no answer that never came, or that was a popup's", async () => {
  const traffic = new CaseTraffic({ page });
  traffic.startClause(0);
  await send('/cut', 'POST');
  await page.evaluate(() => void open('/down'));
  await poll(() => traffic.failedRequests.sort()).toEqual(['GET /down → 500', 'POST /cut → failed']);
  await Promise.all([page.waitForResponse('/list'), send('/list')]);
  const [{ answer }] = traffic.withAnswers([{ calls: [{ kind: 'action' }] }]);
  expect(answer.regex).toBe('\\/list(?:\\?|$)');
});
