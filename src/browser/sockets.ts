import type { BrowserContext, Page, WebSocket } from '@playwright/test';
import { isHeartbeat } from '../match/body-facts.js';
import { bodyFields } from '../match/body-fields.js';

export interface SocketMessage {
  readonly url: string;
  /** Undefined for bytes that do not encode a text. */
  readonly text: string | undefined;
  /** What can be read of such bytes, as a JSON list. */
  readonly words?: string | undefined;
}

const MAX_READ_BYTES = 100_000;
/** Four letters in a row seldom come by chance, except in a hexadecimal id. */
const WORD_IN_BYTES = /(?![a-f]+(?![a-z]))[a-z][a-z_]{3,}/gi;

/** Bytes are read as the text that they encode. Of a format such as protobuf, only the words can be read. */
export function socketMessage(url: string, payload: string | Buffer): SocketMessage {
  if (typeof payload === 'string') return { url, text: payload };
  const text = payload.length > MAX_READ_BYTES ? '' : payload.toString();
  if (text && !/[^\P{Cc}\s]|\ufffd/u.test(text)) return { url, text };
  const words = text.match(WORD_IN_BYTES);
  return { url, text: undefined, words: words ? JSON.stringify(words) : undefined };
}

const sockets = new WeakMap<Page, Set<WebSocket>>();
const tracked = new WeakSet<BrowserContext>();

/** Playwright tells of a socket only as it opens, which is long before a step breaks. A mocked one is not told of. */
export function trackSockets(context: BrowserContext): void {
  if (tracked.has(context)) return;
  tracked.add(context);
  const track = (page: Page): void => {
    const open = new Set<WebSocket>();
    sockets.set(page, open);
    page.on('websocket', (socket) => void open.add(socket.on('close', () => open.delete(socket))));
  };
  context.pages().forEach(track);
  context.on('page', track);
}

export const openSockets = (page: Page): WebSocket[] => [...(sockets.get(page) ?? [])];

export const isWrite = ({ text }: SocketMessage): boolean => text === undefined || !isHeartbeat(text, bodyFields(text));
