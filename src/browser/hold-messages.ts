export interface HeldMessage {
  readonly url: string;
  /** A text, or bytes. */
  readonly data: string | number[];
}

/** Keeps a document's socket messages back until each is sent or dropped. */
export interface MessageHold {
  /** Resolves with the waiting messages, once there are any or the hold has ended. */
  waiting(): Promise<HeldMessage[]>;
  /** Sends or drops the oldest messages. */
  release(allowed: readonly boolean[]): void;
  /** Holds no more once those that are waiting have been released. */
  end(): void;
}

/** Runs in the page. Sockets that are open already cannot be routed, but they all send through one prototype. */
export function holdMessages(): MessageHold {
  type Method = (this: WebSocket, ...args: unknown[]) => void;
  const { prototype } = WebSocket;
  const [send, close] = [Reflect.get(prototype, 'send') as Method, Reflect.get(prototype, 'close') as Method];
  const queue: { socket: WebSocket; args: unknown[]; closings: unknown[][] }[] = [];
  let isEnding = false;
  let wake: (() => void) | undefined;
  const isOver = (): boolean => isEnding && queue.length === 0;
  const heldSend: Method = function (...args) {
    if (isOver() || this.readyState !== 1) return send.apply(this, args);
    const [data] = args;
    // The app may reuse its buffer as soon as `send` has returned.
    const bytes = ArrayBuffer.isView(data) && new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    queue.push({ socket: this, args: bytes ? [bytes] : args, closings: [] });
    wake?.();
  };
  const heldClose: Method = function (...args) {
    const last = queue.findLast(({ socket }) => socket === this);
    if (last) last.closings.push(args);
    else close.apply(this, args);
  };
  Object.assign(prototype, { send: heldSend, close: heldClose });
  const restore = (): void => {
    if (isOver() && Reflect.get(prototype, 'send') === heldSend) Object.assign(prototype, { send, close });
  };
  return {
    async waiting() {
      if (queue.length === 0 && !isEnding) await new Promise<void>((resolve) => (wake = resolve));
      // The browser does not show a Blob to the network log, so memory has none to compare it with.
      return queue.map(({ socket, args: [data] }) => ({
        url: socket.url,
        data: typeof data === 'object' ? [...new Uint8Array(data as ArrayBuffer)] : String(data as string),
      }));
    },
    release(allowed) {
      for (const [index, { socket, args, closings }] of queue.splice(0, allowed.length).entries()) {
        if (allowed[index]) send.apply(socket, args);
        for (const closing of closings) close.apply(socket, closing);
      }
      restore();
    },
    end() {
      isEnding = true;
      restore();
      wake?.();
    },
  };
}
