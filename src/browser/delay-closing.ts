import type { BrowserContext, Page } from '@playwright/test';

/**
 * Runs `work` before a page or its context begins to close, until the returned function is called. Once `close` has
 * been called, Playwright runs no route handler, so a request that comes to a write guard would hang.
 */
export function delayClosing(page: Page, work: () => Promise<void>): () => void {
  const undos = [page, page.context()].map((target: Page | BrowserContext) => {
    const own = Object.getOwnPropertyDescriptor(target, 'close');
    const close = target.close.bind(target);
    const value = (options?: { reason?: string }): Promise<void> => work().then(() => close(options));
    Object.defineProperty(target, 'close', { value, configurable: true, writable: true });
    return () => (own ? Object.defineProperty(target, 'close', own) : Reflect.deleteProperty(target, 'close'));
  });
  return () => undos.forEach((undo) => undo());
}
