import { expect, test } from 'vitest';
import { socketMessage } from '../../src/browser/sockets.js';
import { unreadBodyFacts } from '../../src/match/body-facts.js';
import { isSameWrite } from '../../src/match/writes.js';

test('bytes that encode a text are read as that', () => {
  expect(socketMessage('/', Buffer.from('{"op":"prüfen"}\n'))).toEqual({ url: '/', text: '{"op":"prüfen"}\n' });
});

test('other bytes are the same message only if each is equal', () => {
  const sent = (...bytes) => ({
    method: 'SOCKET',
    path: '/',
    body: unreadBodyFacts(socketMessage('/', Buffer.from(bytes)).bytes),
  });
  expect([sent(8, 1), sent(8, 2), sent()].map((each) => isSameWrite(sent(8, 1), each))).toEqual([true, false, false]);
});
