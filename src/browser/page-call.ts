import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Frame, Locator } from '@playwright/test';
import type { Inventory } from '../model/inventory.js';
import { OverLimit } from '../model/limits.js';
import { PAGE_API_KEY, type PageApi } from '../model/page-api.js';
import { evaluateIsolated, loadIsolated } from './isolated-world.js';
import { within } from './time.js';

/** A look at the page hangs while a dialog is open. */
const PATIENCE_MS = 5_000;

let script: string | undefined;

type Message = readonly [key: string, method: string, argument: string];
type Entry = (method: string, elements: readonly Element[], argument: string) => string;

const callEntry = (elements: Element[], [key, method, argument]: Message): string | undefined =>
  (Reflect.get(globalThis, Symbol.for(key)) as Entry | undefined)?.(method, elements, argument);

/** Undefined where the page gave no answer: it is closed, navigating or blocked. */
export const ask = <T>(question: Promise<T>, patience = PATIENCE_MS): Promise<T | undefined> =>
  within(
    patience,
    question.catch(() => undefined),
  );

/** Calls the page script, injecting it on first use. `elements` must lie in `frame`. Undefined as for `ask`. */
export async function callPage<Method extends keyof PageApi>(
  frame: Frame,
  method: Method,
  argument: Parameters<PageApi[Method]>[1],
  elements?: Locator,
  patience?: number,
): Promise<ReturnType<PageApi[Method]> | undefined> {
  const message: Message = [PAGE_API_KEY, method, JSON.stringify(argument)];
  const send = (): Promise<string | undefined> => evaluateIsolated(frame, elements, callEntry, message);
  const inject = async (): Promise<string | undefined> => {
    script ??= readFileSync(createRequire(import.meta.url).resolve('#page-script'), 'utf8');
    await loadIsolated(frame, script);
    return send();
  };
  const reply = await ask(
    send().then((answer) => answer ?? inject()),
    patience,
  );
  if (reply === undefined) return undefined;
  const { answer, fault, limit } = JSON.parse(reply) as {
    answer: ReturnType<PageApi[Method]>;
    fault?: string;
    limit?: string;
  };
  if (limit) throw new OverLimit(limit);
  if (fault) throw new Error(`the page script failed: ${fault}`);
  return answer;
}

/** Everything that a frame shows. A large page takes long to list, but is not kept waiting by a frame inside it. */
export const inventoryOf = (frame: Frame, testIdAttribute: string): Promise<Inventory | undefined> =>
  callPage(frame, 'inventory', testIdAttribute, undefined, frame.parentFrame() ? PATIENCE_MS : 4 * PATIENCE_MS);
