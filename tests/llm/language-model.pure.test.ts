import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { LanguageModel } from '../../src/llm/language-model.js';
import { modelSettings } from '../../src/llm/settings.js';
import { startServer } from '../support/server.js';

let server;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.close());

const answer = (content) => ({ json: { choices: [{ message: { content }, finish_reason: 'stop' }] } });
const settings = (more = {}) => ({ url: server.url, model: 'm', timeout: 20_000, budget: 10, ...more });
const question = { instructions: 'Choose.', data: {}, schema: z.object({ best: z.enum(['0']) }) };

test.each([
  [answer('Sure! I would click it.'), {}, /gave an answer that does not fit the schema: Sure!/],
  [answer('{"best":"7"}'), {}, /does not fit the schema/],
  ['<html>Welcome</html>', {}, /does not fit the schema: <html>/],
  [
    { status: 401, json: { error: { message: 'bad key sk-123' } } },
    { key: 'sk-123' },
    /status 401: bad key …\. Check MENDWRIGHT_MODEL_KEY/,
  ],
  [{ delay: 1000 }, { timeout: 100 }, /did not answer within 100 ms/],
  [answer('{"best":"0"}'), { budget: 0 }, /budget of 0 calls is spent/],
])('an endpoint that answers %j gives a clear error', async (reply, more, message) => {
  server.pages = { '*': reply };
  await expect(new LanguageModel(settings(more)).ask(question)).rejects.toThrow(message);
});

test('an endpoint that is down gives a clear error', async () => {
  const gone = await startServer();
  await gone.close();
  await expect(new LanguageModel(settings({ url: gone.url })).ask(question)).rejects.toThrow(/cannot be reached/);
});

test('ranking puts the choice first and keeps the rest', async () => {
  server.pages = { '*': answer('{"best":"2"}') };
  expect(await new LanguageModel(settings()).rank('Save', ['a', 'b', 'c'])).toEqual([2, 0, 1]);
});

test('a half-made setting is refused', () => {
  expect(modelSettings({})).toBeUndefined();
  expect(() => modelSettings({ MENDWRIGHT_MODEL: 'm' })).toThrow(/needs both/);
  expect(() =>
    modelSettings({ MENDWRIGHT_MODEL: 'm', MENDWRIGHT_MODEL_URL: 'http://a', MENDWRIGHT_MODEL_BUDGET: 'x' }),
  ).toThrow(/whole number/);
});

const refusal = (message) => ({ status: 400, json: { error: { message } } });
const RIGHT = answer('{"best":"0"}');

test.each([
  [
    'refuses a limit and a temperature',
    (body) => ('max_tokens' in body || 'temperature' in body ? refusal('temperature') : RIGHT),
  ],
  ['takes no schema', (body) => (body.response_format?.type === 'json_schema' ? refusal('unavailable') : RIGHT)],
  ['takes no format at all', (body) => (body.response_format ? refusal('unknown field') : RIGHT)],
  [
    'ignores the schema',
    (body) => (JSON.stringify(body.messages).includes('answerSchema') ? RIGHT : answer('The first.')),
  ],
  ['thinks aloud', () => answer('It is {"best":"7"}, or not.</think>\n```json\n{"best":"0"}\n```')],
  ['is busy once', (_, count) => (count === 1 ? { status: 429, headers: { 'retry-after-ms': '1' } } : RIGHT)],
])('a server that %s gets a request that it can answer', async (_, reply) => {
  const own = await startServer({ '*': () => reply(JSON.parse(own.requests.at(-1).body), own.requests.length) });
  expect(await new LanguageModel(settings({ url: own.url })).ask(question)).toEqual({ best: '0' });
  await own.close();
});

test("an address's query is kept apart from its path", () => {
  const env = { MENDWRIGHT_MODEL: 'm', MENDWRIGHT_MODEL_URL: 'https://a.test/v1/chat/completions?api-version=1' };
  expect(modelSettings(env)).toMatchObject({ url: 'https://a.test/v1', query: { 'api-version': '1' } });
});
