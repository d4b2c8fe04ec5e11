import type { BrowserContext } from '@playwright/test';

const KEPT = 200;

/** The latest of what pages have printed and thrown. */
export class ConsoleLog {
  /** Each starts with its level. */
  readonly messages: string[] = [];
  /** Without the browser's repeats of failed requests. */
  readonly errors: string[] = [];
  readonly thrown: Error[] = [];

  listenTo(context: BrowserContext): void {
    context.on('weberror', (fault) => keep(this.thrown, fault.error()));
    context.on('console', (message) => {
      const [type, text] = [message.type(), message.text()];
      keep(this.messages, `${type}: ${text}`);
      if (type === 'error' && !text.startsWith('Failed to load resource')) keep(this.errors, text);
    });
  }
}

function keep<Entry>(list: Entry[], entry: Entry): void {
  if (list.push(entry) > KEPT) list.shift();
}
