import { expect, test } from 'vitest';
import { socketMessage } from '../../src/browser/sockets.js';

test.each([
  ['JSON', Buffer.from('{"op":"prüfen"}\n'), { text: '{"op":"prüfen"}\n' }],
  ['a packed map', Buffer.from('\x81\xa6action\xa7approve', 'latin1'), { words: '["action","approve"]' }],
  ['a packed id', Buffer.from('\x0a\x08face1bad'), {}],
  ['numbers', Buffer.of(8, 1, 16, 200), {}],
])('reads the bytes of %s', (_, bytes, read) => expect(socketMessage('/', bytes)).toEqual({ url: '/', ...read }));
