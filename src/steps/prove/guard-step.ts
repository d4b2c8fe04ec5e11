import type { Frame, Request } from '@playwright/test';
import { openSockets, type SocketMessage } from '../../browser/sockets.js';
import { WriteGuard } from '../../browser/write-guard.js';
import { isSameWrite, objectionToRepeat, objectionToWrite, type Tolerance } from '../../match/writes.js';
import type { Effect, RequestFacts } from '../../model/effect.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import type { ReadGuard } from './read-guard.js';
import { messageFacts, writeFacts } from './request-facts.js';

/** Stops each write that would fail the step's proof, and each GET that `reads` objects to. */
export function guardStep(
  frame: Frame,
  readOptions: ReadOptions,
  remembered: Effect,
  tolerance: Tolerance,
  reads?: ReadGuard,
): Promise<WriteGuard> {
  const pageUrls = [frame.url(), frame.page().url()];
  const passed = new Map<Request | SocketMessage, RequestFacts>();
  const objection = (sent: Request | SocketMessage, write: RequestFacts | undefined): string | undefined => {
    // A request comes by twice: on the page's route and on the context's.
    if (!write || passed.has(sent)) return undefined;
    const found =
      objectionToWrite(write, remembered, tolerance) ??
      objectionToRepeat(write, [...passed.values()], remembered, tolerance);
    if (!found) passed.set(sent, write);
    if (!found && remembered.writes?.some((own) => isSameWrite(own, write))) reads?.noteOwnWrite();
    return found;
  };
  // A socket that the test answers itself has no connection, and memory holds nothing of it.
  const isConnected = ({ url }: SocketMessage): boolean => openSockets(frame.page()).some((each) => each.url() === url);
  return WriteGuard.start(frame.page(), {
    toRequest: (request) =>
      request.method() === 'GET'
        ? reads?.objectionTo(request)
        : objection(request, writeFacts(readOptions, request, { pageUrls, remembered })),
    toMessage: (message) => (isConnected(message) ? objection(message, messageFacts(readOptions, message)) : undefined),
    noteFailure: (request) => void passed.delete(request),
  });
}
