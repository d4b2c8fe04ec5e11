import type { BrowserContext } from '@playwright/test';
import { PAGE_EVENTS } from '../model/page-api.js';
import { registerEngineIn } from './isolated-world.js';
import { ask } from './page-call.js';

interface Timer {
  readonly delay: number;
  readonly due: number;
  readonly repeats: boolean;
}

/**
 * Runs in the app's world, before the app, and tells the page script of timers, frames and dialogs. It takes what it needs
 * at once: later, any global, method or iterator may be the app's own.
 */
function watchGlobals(events: typeof PAGE_EVENTS): void {
  const { apply } = Reflect;
  const Message = CustomEvent;
  const now = performance.now.bind(performance);
  const listen = addEventListener.bind(window);
  const dispatch = dispatchEvent.bind(window);
  const tell = (type: string, detail: string): void => void dispatch(new Message(type, { detail }));
  const wrap = (name: string, around: (call: () => unknown, args: unknown[]) => unknown): void => {
    const handler: ProxyHandler<() => unknown> = {
      apply: (original, self, args: unknown[]) => around(() => apply(original, self, args) as unknown, args),
    };
    Object.setPrototypeOf(handler, null);
    Reflect.set(window, name, new Proxy(Reflect.get(window, name) as () => unknown, handler));
  };

  const timers = Object.create(null) as Record<string, Timer>;
  let noted = 0;
  let frameWantedUntil = 0;
  const forgetPast = (): void => {
    for (const id in timers) if (!timers[id]?.repeats && (timers[id]?.due ?? 0) <= now()) delete timers[id];
  };
  const tellTimers = (): void => {
    forgetPast();
    let list = '';
    for (const id in timers) {
      const { delay, due, repeats } = timers[id] as Timer;
      list += `${list && ','}{"id":${id},"delay":${delay},"dueIn":${due - now()},"repeats":${repeats}}`;
    }
    tell(events.timers, `{"timers":[${list}],"wantsFrame":${now() < frameWantedUntil}}`);
  };
  for (const repeats of [false, true]) {
    wrap(repeats ? 'setInterval' : 'setTimeout', (call, args) => {
      const id = call();
      const delay = args[1];
      if (typeof id !== 'number' || typeof delay !== 'number' || !(delay >= 100 && delay < 2 ** 31)) return id;
      if (++noted % 200 === 0) forgetPast();
      timers[id] = { delay, due: now() + delay, repeats };
      // `document.open` removes every listener.
      listen(events.timersWanted, tellTimers);
      return id;
    });
    wrap(repeats ? 'clearInterval' : 'clearTimeout', (call, args) => {
      const id = args[0];
      if (typeof id === 'number' || typeof id === 'string') delete timers[id];
      return call();
    });
  }

  // A loop asks again with each frame, which on a busy machine can take this long.
  const longestFrameMs = 300;
  for (const name of ['requestAnimationFrame', 'requestIdleCallback'])
    if (name in window)
      wrap(name, (call) => {
        frameWantedUntil = now() + longestFrameMs;
        listen(events.timersWanted, tellTimers);
        return call();
      });

  // A listener on the Playwright side would stop dialogs from being dismissed.
  for (const name of ['alert', 'confirm', 'prompt'])
    wrap(name, (call, args) => {
      // The text is made once, since the app's own `toString` may run for it.
      tell(events.dialog, args[0] === undefined || args[0] === null ? name : (args[0] = `${args[0] as string}`));
      return call();
    });
}

const prepared = new WeakSet<BrowserContext>();

/** Lets the page script run in the context's pages, and know what only the app's world can know. */
export async function prepareContext(context: BrowserContext): Promise<void> {
  if (prepared.has(context)) return;
  prepared.add(context);
  await Promise.all([ask(registerEngineIn(context)), ask(context.addInitScript(watchGlobals, PAGE_EVENTS))]);
}
