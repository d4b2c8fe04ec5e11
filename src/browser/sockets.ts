import { createHash } from 'node:crypto';
import type { BrowserContext, Page, WebSocket } from '@playwright/test';
import { isHeartbeat } from '../match/body-facts.js';
import { bodyFields } from '../match/body-fields.js';

export interface SocketMessage {
  readonly url: string;
  /** Undefined for bytes that do not encode a text. */
  readonly text: string | undefined;
  /** A hash of such bytes. */
  readonly bytes?: string | undefined;
}

export function socketMessage(url: string, payload: string | Buffer): SocketMessage {
  const text = payload.toString();
  const isText = typeof payload === 'string' || (text !== '' && !/[^\P{Cc}\s]|\ufffd/u.test(text));
  return isText ? { url, text } : { url, text: undefined, bytes: createHash('sha1').update(payload).digest('hex') };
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
