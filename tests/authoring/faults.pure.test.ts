import { expect, test } from 'vitest';
import { faultIn } from '../../src/authoring/explore/faults.js';

const ORIGIN = 'http://app.test';

function failure(text, type = 'fetch') {
  const [method, path, status] = text.split(' ');
  const url = new URL(path, method === 'SOCKET' ? 'ws://app.test' : ORIGIN).href;
  const request = {
    method: () => method,
    url: () => url,
    headers: () => ({}),
    postData: () => null,
    resourceType: () => type,
    isNavigationRequest: () => type === 'document',
  };
  return { method, url, status: status && Number(status), request: method === 'SOCKET' ? undefined : request };
}

test.each([
  ['a server error', [], failure('GET /api 500'), 'GET /api answers 500'],
  ['a server error that came before too', [failure('GET /api 500')], failure('GET /api 500'), 'GET /api answers 500'],
  ['a missing page', [], failure('GET /gone 404', 'document'), 'GET /gone answers 404'],
  ['a broken connection', [], failure('GET /api'), 'GET /api fails'],
  ['a refused socket', [], failure('SOCKET /live'), 'SOCKET /live fails'],
  ['a refused value', [], failure('GET /api 422'), undefined],
  ["another site's error", [], failure('GET //ads.test/ 500'), undefined],
  ['a socket that was failing already', [failure('SOCKET /live?try=1')], failure('SOCKET /live?try=2'), undefined],
  ['a write that exploring stopped', [], failure('POST /api'), undefined],
])('the planner judges %s', (_, before, now, fault) => {
  expect(faultIn([...before, now], before.length, ORIGIN, {})).toBe(fault);
});
